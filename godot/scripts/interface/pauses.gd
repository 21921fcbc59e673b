class_name Pauses
extends Node
## Stops the world at the events that the watcher has chosen, and says why it has stopped.

@export var interface: Interface

var _world: WealdWorld
var _stage: Stage
var _narrator: Narrator


func setup(world: WealdWorld, stage: Stage, narrator: Narrator) -> void:
	_world = world
	_stage = stage
	_narrator = narrator
	world.limit_passed.connect(_on_limit_passed)
	interface.preferences.changed.connect(_name_events.unbind(1))
	_name_events()


## Pauses if [param event] is one that the watcher has chosen. Returns whether it did.
func stop_for(event: WealdEvent) -> bool:
	if _world.paused or event.kind not in _world.pausable_events:
		return false
	if interface.preferences.read("pause_in_view_only", false) and not _stage.sees(event.position):
		return false
	_world.paused = true
	_say(_narrator.headline(event))
	return true


## The world steps no further than one of these until it has been signalled.
func _name_events() -> void:
	_world.pausable_events = Topics.OF_KIND.keys().filter(
		func(kind: String) -> bool:
			return Topics.pauses(interface.preferences, Topics.OF_KIND[kind])
	)


func _say(reason: String) -> void:
	interface.toast(tr("Paused. {reason}").format({"reason": Words.full_sentence(reason)}))


func _on_limit_passed(message: String) -> void:
	# For whoever runs the viewer from a script, and sees no window.
	printerr("paused: ", message)
	_say(message)
