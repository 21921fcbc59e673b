class_name Preferences
extends RefCounted
## The watcher's choices, kept from one run to the next.

signal changed(key: String)

static var file: String = "user://preferences.json"

var _values: Dictionary = {}
var _is_kept: bool


## Unless [param is_kept], it starts from the defaults and saves nothing. So does a damaged file.
func _init(is_kept: bool) -> void:
	_is_kept = is_kept
	var json: JSON = JSON.new()
	if is_kept and FileAccess.file_exists(file):
		if json.parse(FileAccess.get_file_as_string(file)) == OK and json.data is Dictionary:
			_values = json.data


## A bool, a float or a String: [param fallback] unless one of its type was stored.
func read(key: String, fallback: Variant) -> Variant:
	var value: Variant = _values.get(key)
	return value if typeof(value) == typeof(fallback) else fallback


func write(key: String, value: Variant) -> void:
	_values[key] = value
	if _is_kept:
		var draft: FileAccess = FileAccess.open(file + ".new", FileAccess.WRITE)
		if draft != null and draft.store_string(JSON.stringify(_values, "\t")):
			draft.close()
			DirAccess.rename_absolute(file + ".new", file)
		else:
			push_warning("The preferences cannot be saved in %s" % file)
	changed.emit(key)
