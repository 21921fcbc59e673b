class_name FileChooser
extends Node
## Asks the watcher for a file, through the browser or the system.

## On the web the file is a copy, which lasts only until the handlers return.
signal chosen(path: String)

const PICKER: PackedScene = preload("res://scenes/dialogs/file_picker.tscn")
const LARGEST_ON_THE_WEB: int = 64 << 20
const CHOOSE_FILE: String = """
window.wealdChooseFile = (accept, multiple, largest, done) => {
	const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
	input.onchange = async () => {
		for (const file of input.files) done(file.name, await file.slice(0, largest).arrayBuffer());
	};
	input.click();
};
"""

@export var endings: PackedStringArray = ["weald", "toml", "png", "jpg", "jpeg", "webp", "bmp"]
## Whether several can be chosen at once. Each is signalled in turn.
@export var takes_many: bool = false

## The page holds this only weakly.
var _on_file: JavaScriptObject


func ask() -> void:
	if OS.has_feature("web"):
		_on_file = JavaScriptBridge.create_callback(_receive)
		JavaScriptBridge.eval(CHOOSE_FILE, true)
		var window: JavaScriptObject = JavaScriptBridge.get_interface("window")
		window.wealdChooseFile("." + ",.".join(endings), takes_many, LARGEST_ON_THE_WEB, _on_file)
		return
	var picker: FileDialog = PICKER.instantiate()
	picker.current_dir = OS.get_system_dir(OS.SYSTEM_DIR_DOWNLOADS)
	picker.filters = ["*." + ", *.".join(endings)]
	if takes_many:
		picker.file_mode = FileDialog.FILE_MODE_OPEN_FILES
	picker.file_selected.connect(chosen.emit)
	picker.files_selected.connect(_emit_each)
	add_child(picker)
	picker.popup_centered_ratio(0.8)


func _emit_each(paths: PackedStringArray) -> void:
	for path: String in paths:
		chosen.emit(path)


func _receive(arguments: Array) -> void:
	var path: String = "/tmp".path_join(str(arguments[0]).validate_filename())
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file != null:
		file.store_buffer(JavaScriptBridge.js_buffer_to_packed_byte_array(arguments[1]))
		file.close()
	chosen.emit(path)
	DirAccess.remove_absolute(path)
