class_name Toolbar
extends Card
## A button for each of the commonest actions.

signal action_chosen(action: StringName)

var _buttons: Dictionary[StringName, ActionButton] = {}


func _ready() -> void:
	for button: ActionButton in find_children("*", "ActionButton"):
		_buttons[button.action] = button
	set_offered(&"open_worlds", false)


func set_lit(action: StringName, is_lit: bool) -> void:
	_buttons[action].set_pressed_no_signal(is_lit)


func set_offered(action: StringName, is_offered: bool) -> void:
	_buttons[action].visible = is_offered


func _on_button_pressed(button: ActionButton) -> void:
	action_chosen.emit(button.action)
