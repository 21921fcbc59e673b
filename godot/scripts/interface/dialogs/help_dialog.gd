class_name HelpDialog
extends Dialog
## Every key and gesture, by group.

const COLUMN_WIDTH: float = 270.0

@onready var _columns: HBoxContainer = %Columns
@onready var _touch: Label = %Touch


func _shortcut_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"open_help"):
		accept_event()
		close()


## Leaves out the keys that do nothing in this viewer, and the columns that have no room.
func setup(shortcuts: Shortcuts) -> void:
	_touch.visible = Phone.is_in_use()
	for keys: KeyLabel in find_children("*", "KeyLabel"):
		keys.get_parent_control().visible = keys.actions.all(shortcuts.has)
	var count: int = maxi(int((size.x - 80.0) / COLUMN_WIDTH), 1)
	for column: Control in _columns.get_children().slice(count):
		for group: Control in column.get_children():
			group.reparent(_columns.get_child(count - 1))
		column.hide()
