class_name HistoryCase
extends Case
## A [Case] with a library of its own, and ways to work the dialogs.

const SMALLEST: Vector2i = Vector2i(960, 540)
const YEAR: int = WealdWorld.TICKS_PER_YEAR

var main: Main

var _scratch: DirAccess = DirAccess.create_temp("weald")
var _usual_folder: String = WorldKeeper.folder


func _enter_tree() -> void:
	WorldKeeper.folder = scratch("worlds")
	Download.folder = scratch("")


func _exit_tree() -> void:
	WorldKeeper.folder = _usual_folder
	Download.folder = ""


func scratch(file: String) -> String:
	return _scratch.get_current_dir().path_join(file)


## Closes the viewer, if there is one, and opens it paused. The world itself is not drawn, since
## that is most of what a software renderer costs.
func launch(command_line: String = "") -> void:
	await close_viewer()
	get_window().size = SMALLEST
	main = load("res://scenes/main.tscn").instantiate()
	main.options = ViewerOptions.new(("--speed 0 " + command_line).split(" ", false))
	main.opened.connect(func() -> void: main.stage.hide())
	add_child(main)
	if not main.is_open:
		await main.opened
	await frames(2)


## Launches with a small world that is kept under the name "Small".
func launch_kept() -> void:
	await launch("--seed 7 --size 24")
	check_equal(main.history.keeper.keep("Small"), "", "keeping it")


func close_viewer() -> void:
	if main != null:
		main.queue_free()
		main = null
		await frames(2)


func arrival() -> void:
	await until(func() -> bool: return main.world.get_seek().is_empty(), "the seek ends", 60.0)
	await frames(2)


## The topmost dialog, or null.
func dialog() -> Dialog:
	var open: Array[Node] = main.interface.find_children("*", "Dialog", true, false)
	open = open.filter(func(found: Dialog) -> bool: return found.visible)
	return null if open.is_empty() else open[-1]


func dialog_text() -> String:
	var labels: Array[Node] = dialog().find_children("*", "Label", true, false)
	var shown: Array[Node] = labels.filter(
		func(label: Label) -> bool: return label.is_visible_in_tree()
	)
	return "\n".join(shown.map(func(label: Label) -> String: return label.text))


## Tabs to the button of the topmost dialog that has this text or tooltip, and presses Enter.
func press(title: String) -> void:
	await frames(1)
	for stop: int in 30:
		var button: Button = get_viewport().gui_get_focus_owner() as Button
		if button != null and (button.text.begins_with(title) or button.tooltip_text == title):
			var inside: bool = get_viewport().get_visible_rect().encloses(button.get_global_rect())
			check(inside, "`%s` is inside the window" % title)
			tap_key(KEY_ENTER)
			await frames(2)
			return
		tap_key(KEY_TAB)
	check(false, "Tab reaches `%s`" % title)


## Types over the field that has the keyboard, and presses Enter.
func enter(text: String) -> void:
	await frames(1)
	var field: LineEdit = get_viewport().gui_get_focus_owner() as LineEdit
	if check(field != null, "a field has the keyboard"):
		field.select_all()
	for letter: String in text:
		var event: InputEventKey = InputEventKey.new()
		event.unicode = letter.unicode_at(0)
		event.pressed = true
		send(event)
	tap_key(KEY_ENTER)
	await frames(2)


func names() -> Array:
	var cards: Array[WealdCard] = main.history.keeper.get_worlds()
	return cards.map(func(card: WealdCard) -> String: return card.name)


## What the command line prints as JSON. `cargo xtask test` builds it, and names it in WEALD.
func weald(command_line: String) -> Dictionary:
	var program: String = OS.get_environment("WEALD")
	if program.is_empty():
		program = ProjectSettings.globalize_path("res://../target/debug/weald")
	var output: Array = []
	var code: int = OS.execute(program, (command_line + " --json").split(" "), output)
	if not check_equal(code, 0, "the exit code of weald %s" % command_line):
		return {}
	return JSON.parse_string(output[0].strip_edges().rsplit("\n", false, 1)[-1])
