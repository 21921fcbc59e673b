class_name WhatIfCase
extends InterfaceCase
## An [InterfaceCase] with a library and downloads of its own, and ways to work the tools.

const SMALL: String = "--seed 7 --size 32 --speed 0"

var what_if: WhatIf

var _scratch: DirAccess = DirAccess.create_temp("weald")
var _usual_folder: String = WorldKeeper.folder


func _enter_tree() -> void:
	super()
	WorldKeeper.folder = scratch("worlds")
	Download.folder = scratch("")


func _exit_tree() -> void:
	super()
	WorldKeeper.folder = _usual_folder
	Download.folder = ""


func scratch(file: String) -> String:
	return _scratch.get_current_dir().path_join(file)


func launch(command_line: String = SMALL, window: Vector2i = SMALLEST) -> void:
	await open(command_line, window)
	what_if = interface.what_if


## Opens the panel if need be, and chooses the tool with this title.
func take_up(tool: String) -> void:
	if what_if.toolbox.aim.change != null:
		await press("Back to the tools")
	if not what_if.toolbox.is_open:
		await press("What if?")
	await frames(3)
	what_if.toolbox.panel.scroller.ensure_control_visible(button(tool, what_if.toolbox.panel))
	await press(tool, what_if.toolbox.panel)


## Moves the mouse to a place on the land, and waits for the preview there.
func point_at(tile: Vector2) -> void:
	stage.camera.jump_to(tile)
	stage.camera.pan(Vector2(60.0, 0.0), true)
	stage.paint()
	move_mouse(stage.to_pixel(tile))
	var aim: ToolAim = what_if.toolbox.aim
	await until(func() -> bool: return aim.place.distance_to(tile) < 0.3, "the tool follows")
	await frames(2)


func use_at(tile: Vector2) -> void:
	await point_at(tile)
	click(stage.to_pixel(tile))
	await frames(2)


## Chooses a ready-made question, and pauses once both views show.
func ask(question: String) -> void:
	await press("What if?")
	await press(question)
	world.paused = true
	await abreast()


func arrival() -> void:
	await until(func() -> bool: return world.read_seek() == null, "the seek ends", 120.0)
	await frames(2)


func abreast() -> void:
	await arrival()
	await until(func() -> bool: return what_if.comparing.view.is_abreast, "the views agree", 120.0)


func branch_names() -> Array:
	return world.read_branches().map(BranchNames.of)


func type(text: String) -> void:
	await frames(1)
	get_viewport().gui_get_focus_owner().call(&"select_all")
	for letter: String in text:
		var event: InputEventKey = InputEventKey.new()
		event.unicode = letter.unicode_at(0)
		event.pressed = true
		send(event)
	await frames(2)


## The hash that a `weald` command ends with. Files that it names are in the downloads.
func hash_of(command: String) -> String:
	var words: PackedStringArray = []
	for word: String in command.trim_prefix("weald ").split(" "):
		words.append(scratch(word) if word.ends_with(".toml") else word)
	words.append("--json")
	var output: Array = []
	var code: int = OS.execute(OS.get_environment("WEALD"), words, output, true)
	if not check_equal(code, 0, "the exit code of %s, which says %s" % [command, output]):
		return ""
	return JSON.parse_string(output[0].strip_edges().rsplit("\n", false, 1)[-1])["hash"]
