class_name Pasting
extends Node
## Puts the text of the page's paste event in the field that has the focus. Godot's own paste reads
## the clipboard too late, and so inserts what it held the time before (godot 58992).

## The page holds this only weakly.
var _on_paste: JavaScriptObject = JavaScriptBridge.create_callback(_paste)


func _init(page: JavaScriptObject) -> void:
	page.onPaste = _on_paste


func _paste(arguments: Array) -> void:
	var text: String = arguments[0]
	var field: Control = get_viewport().gui_get_focus_owner()
	if field is LineEdit and field.editable:
		_paste_line(field, text.strip_escapes())
	elif field is TextEdit and field.editable:
		field.insert_text_at_caret(text)


func _paste_line(field: LineEdit, text: String) -> void:
	if field.has_selection():
		var from: int = field.get_selection_from_column()
		var to: int = field.get_selection_to_column()
		field.deselect()
		field.text = field.text.erase(from, to - from)
		field.caret_column = from
	field.insert_text_at_caret(text)
	field.text_changed.emit(field.text)
