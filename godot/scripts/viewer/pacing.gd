class_name Pacing
extends Node
## Spends no more of the machine than the picture needs. A paused world is only redrawn when
## something changes. A window without the focus, as on a second screen, plays on at fewer frames.

const UNFOCUSED_FPS: int = 20

@export var world: WealdWorld


func _process(_delta: float) -> void:
	OS.low_processor_usage_mode = world.paused


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_APPLICATION_FOCUS_OUT when is_processing():
			Engine.max_fps = UNFOCUSED_FPS
		NOTIFICATION_APPLICATION_FOCUS_IN:
			Engine.max_fps = 0
		NOTIFICATION_EXIT_TREE:
			Engine.max_fps = 0
			OS.low_processor_usage_mode = false
