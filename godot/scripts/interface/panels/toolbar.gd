class_name Toolbar
extends Card
## A button for each of the commonest actions. In a narrow window most of them go into a menu.

signal action_chosen(action: StringName)
signal menu_requested

const NEVER_FOLDED: Array[StringName] = [&"toggle_charts", &"toggle_sound"]
## The keyboard and the timeline's badges serve a desktop for these.
const ONLY_IN_MENU: Array[StringName] = [&"open_post_mortem"]

var is_folded: bool = false:
	set(value):
		is_folded = value
		_show_buttons()

var _buttons: Dictionary[StringName, ActionButton] = {}
var _withheld: Dictionary[StringName, bool] = {&"open_worlds": true, &"open_lessons": true}

@onready var _rule: Control = %Rule
@onready var _menu: ActionButton = %Menu


func _ready() -> void:
	for button: ActionButton in find_children("*", "ActionButton"):
		if button != _menu:
			_buttons[button.action] = button
	_show_buttons()


func set_lit(action: StringName, is_lit: bool) -> void:
	_buttons[action].set_pressed_no_signal(is_lit)


func set_offered(action: StringName, is_offered: bool) -> void:
	_withheld[action] = not is_offered
	_show_buttons()


func show_muted(is_muted: bool) -> void:
	_buttons[&"toggle_sound"].icon = Icons.named("muted" if is_muted else "sound")
	_buttons[&"toggle_sound"].set_title(tr("Turn sound on") if is_muted else tr("Turn sound off"))


## Those that are on offer but not on show.
func get_folded_buttons() -> Array[ActionButton]:
	var folded: Array[ActionButton] = []
	for action: StringName in _buttons:
		if not _buttons[action].visible and not _withheld.get(action, false):
			folded.append(_buttons[action])
	return folded


func _show_buttons() -> void:
	for action: StringName in _buttons:
		var has_room: bool = action in NEVER_FOLDED if is_folded else action not in ONLY_IN_MENU
		_buttons[action].visible = has_room and not _withheld.get(action, false)
	_rule.visible = not is_folded
	_menu.visible = is_folded


func _on_button_pressed(button: ActionButton) -> void:
	action_chosen.emit(button.action)


func _on_menu_pressed() -> void:
	menu_requested.emit()
