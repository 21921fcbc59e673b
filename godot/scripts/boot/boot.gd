extends ColorRect
## The first scene. Opens the viewer if the simulation's library is there, and otherwise says what
## to do about it.

const Library = preload("res://scripts/boot/library.gd")

const VIEWER: String = "res://scenes/main.tscn"
const CLASS_CACHE: String = "res://.godot/global_script_class_cache.cfg"


func _ready() -> void:
	var imported: bool = not OS.has_feature("editor") or FileAccess.file_exists(CLASS_CACHE)
	if imported and Library.is_loaded():
		get_tree().change_scene_to_file.call_deferred(VIEWER)
	elif not Library.has_sources():
		_explain(
			tr("The simulation could not be loaded"),
			tr(
				(
					"Its library is missing, damaged, or too new for this system.\n\n"
					+ "Unpack the whole download again, and keep its files together. "
					+ "REQUIREMENTS.txt, among them, names the oldest system that can run it."
				)
			)
		)
	elif imported and Library.exists():
		var advice: String = tr(
			(
				"The file {path} is damaged or was built for another system.\n\n"
				+ "Delete it and press play again, or run `cargo xtask play`."
			)
		)
		_explain(tr("The simulation could not be loaded"), advice.format({"path": Library.path()}))
	elif Library.find_cargo().is_empty():
		_explain(
			tr("Weald needs Rust"),
			tr(
				(
					"Weald's simulation is written in Rust, and is built on the first play.\n\n"
					+ "1. Install Rust from https://rustup.rs\n"
					+ "2. Close this window and press play again."
				)
			)
		)
	else:
		_explain(
			tr("Weald is not built yet"),
			tr("Run `cargo xtask play`, or open this project in the Godot editor and press play.")
		)


func _explain(title: String, advice: String) -> void:
	%Title.text = title
	%Advice.text = advice
	printerr(title, ". ", advice)
	# A script that waits for the viewer to quit must not hang on a screen that nobody reads.
	var options: String = " ".join(OS.get_cmdline_user_args())
	if options.contains("--frames") or options.contains("--screenshot"):
		get_tree().quit(1)
