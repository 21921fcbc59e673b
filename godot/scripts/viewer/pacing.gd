class_name Pacing
extends Node
## Spends no more of the machine than the picture needs. A paused world is only redrawn when
## something changes. A window without the focus, as on a second screen, plays on at fewer frames.

const UNFOCUSED_FPS: int = 20
## After this long with no input and nothing to draw, a paused window looks up less often.
const DOZE_AFTER_SECONDS: float = 1.0
const DOZING_USEC: int = 100_000

@export var world: WealdWorld

var _awake_usec: int = OS.low_processor_usage_mode_sleep_usec
var _frames_drawn: int = 0
var _quiet_seconds: float = 0.0


func _process(delta: float) -> void:
	OS.low_processor_usage_mode = world.paused
	_quiet_seconds = _quiet_seconds + delta if Engine.get_frames_drawn() == _frames_drawn else 0.0
	_frames_drawn = Engine.get_frames_drawn()
	var dozing: bool = world.paused and _quiet_seconds > DOZE_AFTER_SECONDS
	OS.low_processor_usage_mode_sleep_usec = DOZING_USEC if dozing else _awake_usec


func _input(_event: InputEvent) -> void:
	_quiet_seconds = 0.0


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_APPLICATION_FOCUS_OUT when is_processing():
			Engine.max_fps = UNFOCUSED_FPS
		NOTIFICATION_APPLICATION_FOCUS_IN:
			Engine.max_fps = 0
		NOTIFICATION_EXIT_TREE:
			Engine.max_fps = 0
			OS.low_processor_usage_mode = false
			OS.low_processor_usage_mode_sleep_usec = _awake_usec
