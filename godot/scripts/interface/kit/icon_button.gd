class_name IconButton
extends Button
## A square button with one of [Icons], named by its tooltip.


func _init(icon_name: String, title: String, action: Callable = Callable()) -> void:
	theme_type_variation = &"IconButton"
	icon = Icons.named(icon_name)
	icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	tooltip_text = title
	accessibility_name = title
	size_flags_vertical = Control.SIZE_SHRINK_CENTER
	mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
	if action.is_valid():
		pressed.connect(action)
