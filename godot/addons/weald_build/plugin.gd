@tool
extends EditorPlugin
## Makes the play buttons build the library when it is missing or older than its sources.

const Library = preload("res://scripts/boot/library.gd")
const Curtain = preload("res://addons/weald_build/curtain.gd")
const UncompiledScripts = preload("res://addons/weald_build/uncompiled_scripts.gd")

const BUILD_FAILED: String = """The compiler's messages are in the Output panel.
If they ask for a newer Rust, run `rustup update`. Then press play again."""

var _stand_in: UncompiledScripts


func _enter_tree() -> void:
	if not Library.exists():
		print("Weald's library is not built yet. Press play (F5) to build it.")
	_add_stand_in()
	GDExtensionManager.extension_loaded.connect(_renew_stand_in.unbind(1))
	EditorInterface.get_resource_filesystem().script_classes_updated.connect(_renew_stand_in)


func _exit_tree() -> void:
	_remove_stand_in()


## A game cannot take in the library once it has started, so this holds the game back.
func _build() -> bool:
	var cargo: String = Library.find_cargo()
	# Without Rust, the game's first screen says what to install.
	if cargo.is_empty() or not Library.has_sources() or not Library.needs_building():
		return true
	if not _run_build(cargo):
		_report_failure()
		return false
	if not Library.is_loaded():
		GDExtensionManager.load_extension(Library.EXTENSION)
	return true


func _run_build(cargo: String) -> bool:
	var xtask: Array = ["run", "--manifest-path", Library.manifest(), "--package", "xtask"]
	var process: Dictionary = OS.execute_with_pipe(cargo, xtask + ["--", "build"], false)
	if process.is_empty():
		return false
	var curtain: Curtain = Curtain.new(EditorInterface.get_base_control())
	var output: PackedByteArray = []
	var running: bool = true
	while running:
		running = OS.is_process_running(process["pid"])
		for pipe: FileAccess in [process["stderr"], process["stdio"]]:
			output.append_array(pipe.get_buffer(pipe.get_length()))
		curtain.show_progress(output.get_string_from_utf8())
	var built: bool = OS.get_process_exit_code(process["pid"]) == 0
	if not built:
		printerr(output.get_string_from_utf8())
	return built


func _report_failure() -> void:
	var dialog: AcceptDialog = AcceptDialog.new()
	dialog.title = "The simulation did not build"
	dialog.dialog_text = BUILD_FAILED
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	EditorInterface.popup_dialog_centered(dialog)


func _add_stand_in() -> void:
	if _stand_in == null and not Library.is_loaded():
		_stand_in = UncompiledScripts.new()
		ResourceLoader.add_resource_format_loader(_stand_in, true)


func _remove_stand_in() -> void:
	if _stand_in != null:
		ResourceLoader.remove_resource_format_loader(_stand_in)
		_stand_in = null


## Deferred, because the editor drops every scripted loader just after it has listed the classes.
func _renew_stand_in() -> void:
	_remove_stand_in()
	_add_stand_in.call_deferred()
