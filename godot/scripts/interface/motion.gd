class_name Motion
extends RefCounted
## The setting for less motion. Whatever glides, spins or drifts for show asks here first.

const KEY: String = "less_motion"

static var is_reduced: bool = false


## Until the watcher chooses, it is as their system has it.
static func follow(preferences: Preferences) -> void:
	is_reduced = preferences.read(KEY, _system_asks_for_less())


static func _system_asks_for_less() -> bool:
	if OS.has_feature("web"):
		return bool(JavaScriptBridge.eval("matchMedia('(prefers-reduced-motion: reduce)').matches"))
	return DisplayServer.accessibility_should_reduce_animation() == 1
