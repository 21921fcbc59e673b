class_name WorldLink
extends RefCounted
## A pasted code, or a link that holds one or a lesson.

var code: String
## 0 unless the link names one.
var tick: int = 0
## Empty unless the link has some.
var branches: String = ""
## Empty unless the link is to a lesson.
var lesson: String = ""


func _init(text: String) -> void:
	code = text
	if text.contains("lesson="):
		lesson = text.strip_edges().get_slice("lesson=", 1).get_slice("&", 0)
	if not text.contains("?"):
		return
	for field: String in text.strip_edges().get_slice("?", 1).get_slice("#", 0).split("&"):
		var value: String = field.get_slice("=", 1).uri_decode()
		if field.begins_with("code="):
			code = value
		elif field.begins_with("branches="):
			branches = value
		elif field.begins_with("tick=") and value.is_valid_int() and value.length() <= 15:
			tick = maxi(value.to_int(), 0)
