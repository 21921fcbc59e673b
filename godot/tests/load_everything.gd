extends SceneTree
## Loads every script, scene, shader and resource, so that Godot reports the errors in those that
## no test happens to use.

const KINDS: Array[String] = ["gd", "gdshader", "tres", "tscn"]

var _loaded: int = 0
var _failed: int = 0


func _initialize() -> void:
	_load_under("res://")
	print("%d files loaded, %d failed" % [_loaded, _failed])
	quit(1 if _failed > 0 or _loaded == 0 else 0)


func _load_under(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() in KINDS:
			_load(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			_load_under(folder.path_join(child))


func _load(path: String) -> void:
	var resource: Resource = load(path)
	var script: GDScript = resource as GDScript
	# A script that does not compile still loads, but extends nothing.
	if resource == null or (script != null and script.get_instance_base_type().is_empty()):
		_failed += 1
	else:
		_loaded += 1
