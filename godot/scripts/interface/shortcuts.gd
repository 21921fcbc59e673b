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


## The key itself; then the character typed, since a symbol may need Shift or AltGr; and then,
## unless it is a Latin letter or has a use, what a US keyboard has in its place.
func _readings_of(event: InputEventKey) -> Array[InputEventKey]:
	var typed: InputEventKey = event.duplicate()
	typed.keycode = event.unicode as Key
	typed.shift_pressed = false
	if event.alt_pressed and event.unicode != event.physical_keycode:
		typed.alt_pressed = false
		typed.ctrl_pressed = false
	var is_letter: bool = event.keycode >= KEY_A and event.keycode <= KEY_Z
	var is_named: bool = event.keycode > KEY_SPECIAL and event.keycode != KEY_UNKNOWN
	if is_letter or is_named or CameraGestures.KEYS.keys().any(event.is_action):
		return [event, typed]
	var by_place: InputEventKey = event.duplicate()
	by_place.keycode = event.physical_keycode
	return [event, typed, by_place]
