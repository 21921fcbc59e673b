class_name FileChooser
extends Node
## Asks the watcher for a save, a world file or a picture, through the browser or the system.

## On the web the file is a copy, which lasts only until the handlers return.
signal chosen(path: String)

const PICKER: PackedScene = preload("res://scenes/dialogs/file_picker.tscn")
const LARGEST_ON_THE_WEB: int = 64 << 20
const CHOOSE_FILE: String = """
window.wealdChooseFile = (largest, done) => {
	const input = Object.assign(document.createElement('input'), { type: 'file' });
	input.accept = '.weald,.toml,.png,.jpg,.jpeg,.webp,.bmp';
	input.onchange = async () => {
		const [file] = input.files;
		done(file.name, await file.slice(0, largest).arrayBuffer());
	};
	input.click();
};
"""

## The page holds this only weakly.
var _on_file: JavaScriptObject


func ask() -> void:
	if OS.has_feature("web"):
		_on_file = JavaScriptBridge.create_callback(_receive)
		JavaScriptBridge.eval(CHOOSE_FILE, true)
		JavaScriptBridge.get_interface("window").wealdChooseFile(LARGEST_ON_THE_WEB, _on_file)
		return
	var picker: FileDialog = PICKER.instantiate()
	picker.current_dir = OS.get_system_dir(OS.SYSTEM_DIR_DOWNLOADS)
	picker.file_selected.connect(chosen.emit)
	add_child(picker)
	picker.popup_centered_ratio(0.8)


func _receive(arguments: Array) -> void:
	var path: String = "/tmp".path_join(str(arguments[0]).validate_filename())
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file != null:
		file.store_buffer(JavaScriptBridge.js_buffer_to_packed_byte_array(arguments[1]))
		file.close()
	chosen.emit(path)
	DirAccess.remove_absolute(path)
