class_name MenuDialog
extends Dialog
## The toolbar's buttons with their names, for a window that has no room for them all.

signal action_chosen(action: StringName)

const ITEM: PackedScene = preload("res://scenes/dialogs/menu_item.tscn")

@onready var _items: GridContainer = %Items


func setup(buttons: Array[ActionButton]) -> void:
	_items.columns = 2 if Phone.is_upright() else 3
	for button: ActionButton in buttons:
		var item: Button = Rows.add(_items, ITEM)
		item.text = button.tooltip_text
		item.icon = button.icon
		item.toggle_mode = button.toggle_mode
		item.set_pressed_no_signal(button.button_pressed)
		item.pressed.connect(_choose.bind(button.action))


func _choose(action: StringName) -> void:
	close()
	action_chosen.emit(action)
