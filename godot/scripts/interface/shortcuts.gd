class_name Shortcuts
extends Node
## Joins the actions of the input map to what they do. Keys and the toolbar both go through it.

var _handlers: Dictionary[StringName, Callable] = {}


func bind(action: StringName, handler: Callable) -> void:
	_handlers[action] = handler


## Whether [param action] does anything in this viewer. A server's world has no past, for example.
func has(action: StringName) -> bool:
	return _handlers.has(action)


func perform(action: StringName) -> void:
	_handlers[action].call()


## Returns whether [param event] was a shortcut.
func handle(event: InputEventKey) -> bool:
	for reading: InputEventKey in _readings_of(event):
		for action: StringName in _handlers:
			if reading.is_action_pressed(action, false, true):
				perform(action)
				return true
	return false


## The key itself; then the character typed, since which symbols need Shift depends on the
## keyboard; and for a letter of another alphabet, the Latin one in its place.
func _readings_of(event: InputEventKey) -> Array[InputEventKey]:
	var typed: InputEventKey = event.duplicate()
	typed.keycode = event.unicode as Key
	typed.shift_pressed = false
	if event.keycode > KEY_NONE and event.keycode <= KEY_ASCIITILDE:
		return [event, typed]
	var by_place: InputEventKey = event.duplicate()
	by_place.keycode = event.physical_keycode
	var is_named: bool = event.keycode > KEY_SPECIAL and event.keycode != KEY_UNKNOWN
	return [event, typed, event if is_named else by_place]
