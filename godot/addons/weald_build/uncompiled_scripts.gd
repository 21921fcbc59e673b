@tool
extends ResourceFormatLoader
## Loads the viewer's scripts without compiling them. The editor's first scan loads every script,
## and until the library is built, each that names one of its classes would report a parse error.

const NEED_NO_LIBRARY: Array[String] = ["res://addons/", "res://scripts/boot/"]


func _get_recognized_extensions() -> PackedStringArray:
	return ["gd"]


func _handles_type(type: StringName) -> bool:
	return type == &"Script" or type == &"GDScript"


func _recognize_path(path: String, _type: StringName) -> bool:
	return path.get_extension() == "gd" and not NEED_NO_LIBRARY.any(path.begins_with)


func _load(path: String, _original_path: String, _sub_threads: bool, _cache_mode: int) -> Variant:
	var script: GDScript = GDScript.new()
	script.source_code = FileAccess.get_file_as_string(path)
	return script
