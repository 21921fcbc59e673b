class_name ActionButton
extends Button
## A button whose tooltip names the key that does the same. With no text, its tooltip is also its
## name for screen readers.

## The action of the input map that does what the button does, if there is one.
@export var action: StringName


func _ready() -> void:
	set_title(tooltip_text)


func _get_tooltip(_at_position: Vector2) -> String:
	var is_fixed: bool = tooltip_auto_translate_mode == AUTO_TRANSLATE_MODE_ALWAYS
	var title: String = tr(tooltip_text) if is_fixed else atr(tooltip_text)
	return title if action.is_empty() else KeyNames.after(title, action)


func set_title(title: String) -> void:
	tooltip_text = title
	if text.is_empty():
		accessibility_name = title
