extends LineEdit
## A line to type in. Escape closes the dialog around it, and not only the editing.


func _ready() -> void:
	context_menu_enabled = not OS.has_feature("web")


func _gui_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		unedit()
