extends ColorRect
## The first scene. Opens the viewer once the simulation's library is there: builds it if it is
## missing, and otherwise says what to do.

const Library = preload("res://scripts/boot/library.gd")

const VIEWER: String = "res://scenes/main.tscn"
const CLASS_CACHE: String = "res://.godot/global_script_class_cache.cfg"

const NOT_IMPORTED: String = """Run `cargo xtask play`, \
or open this project in the Godot editor and press play."""
const NO_RUST: String = """Weald's simulation is written in Rust, and is built on the first play.

1. Install Rust from https://rustup.rs
2. Close this window and press play again."""
const BUILDING: String = "The first build takes a few minutes. The forest opens when it is done."
const BUILD_FAILED: String = """The compiler's messages are below. \
If they ask for a newer Rust, run `rustup update`. Then press play again."""
const REBUILD: String = """The file %s is damaged or was built for another system.

Delete it and press play again, or run `cargo xtask play`."""
const REINSTALL: String = """The library weald_godot is missing, damaged, or too new for this system.

Unpack the whole download again, and keep its files together. \
REQUIREMENTS.txt, among them, names the oldest system that can run it."""

var _cargo: Dictionary = {}

@onready var _title: Label = %Title
@onready var _advice: RichTextLabel = %Advice
@onready var _output: RichTextLabel = %Output


func _ready() -> void:
	set_process(false)
	if OS.has_feature("editor") and not FileAccess.file_exists(CLASS_CACHE):
		_give_up("Weald's art has not been imported", NOT_IMPORTED)
	elif Library.is_loaded():
		_open_viewer()
	elif Library.has_sources() and not Library.exists():
		_start_build()
	else:
		_explain_failed_load()


func _process(_delta: float) -> void:
	var pid: int = _cargo["pid"]
	var running: bool = OS.is_process_running(pid)
	for pipe: FileAccess in [_cargo["stdio"], _cargo["stderr"]]:
		_output.add_text(pipe.get_buffer(pipe.get_length()).get_string_from_utf8())
	if running:
		return
	set_process(false)
	_cargo = {}
	if OS.get_process_exit_code(pid) != 0:
		_give_up("The simulation did not build", BUILD_FAILED)
	elif Library.load_extension():
		_open_viewer()
	else:
		_explain_failed_load()


func _start_build() -> void:
	var cargo: String = Library.find_cargo()
	if not cargo.is_empty():
		var xtask: Array = ["run", "--manifest-path", Library.manifest(), "--package", "xtask"]
		_cargo = OS.execute_with_pipe(cargo, xtask + ["--", "build"], false)
	if _cargo.is_empty():
		_give_up("Weald needs Rust", NO_RUST)
		return
	_title.text = "Building the simulation"
	_advice.text = BUILDING
	set_process(true)


func _open_viewer() -> void:
	get_tree().change_scene_to_file.call_deferred(VIEWER)


func _explain_failed_load() -> void:
	var advice: String = REBUILD % Library.path() if Library.has_sources() else REINSTALL
	_give_up("The simulation could not be loaded", advice)


func _give_up(title: String, advice: String) -> void:
	_title.text = title
	_advice.text = advice
	printerr(title, ". ", advice, "\n", _output.get_parsed_text())
	# A script that waits for the viewer to quit must not hang on a screen that nobody reads.
	var options: String = " ".join(OS.get_cmdline_user_args())
	if options.contains("--frames") or options.contains("--screenshot"):
		get_tree().quit(1)
