extends InterfaceCase
## The interface is scenes, one theme and the input map, as the editor shows them.

const ProjectFiles = preload("res://tools/project_files.gd")


func test_each_panel_and_dialog_runs_alone_in_the_theme() -> void:
	var paths: PackedStringArray = ["res://scenes/interface.tscn"]
	for folder: String in ["kit", "panels", "dialogs"]:
		paths.append_array(ProjectFiles.under("res://scenes/" + folder, "tscn"))
	check(paths.size() > 40, "%d scenes were found" % paths.size())
	for path: String in paths:
		var scene: Node = (load(path) as PackedScene).instantiate()
		add_child(scene)
		await frames(2)
		check(scene is not Control or scene.theme == Palette.THEME, path + " has the theme")
		for node: Node in [scene] + scene.find_children("*"):
			_check_node(node, "%s in %s" % [node.name, path])
		check(
			"theme_override" not in FileAccess.get_file_as_string(path), path + " overrides nothing"
		)
		scene.free()


func test_no_script_builds_or_styles_a_control() -> void:
	var made: RegEx = RegEx.create_from_string(r"\b(\w+)\.new\(")
	var bases: Dictionary[String, String] = {}
	for entry: Dictionary in ProjectSettings.get_global_class_list():
		bases[entry["class"]] = entry["base"]
	for folder: String in ["interface", "history", "remote", "what_if", "lessons"]:
		for path: String in ProjectFiles.under("res://scripts/" + folder, "gd"):
			var source: String = FileAccess.get_file_as_string(path)
			check("add_theme_" not in source, path + " overrides nothing")
			for found: RegExMatch in made.search_all(source):
				var base: String = found.get_string(1)
				while bases.has(base):
					base = bases[base]
				var is_control: bool = (
					ClassDB.class_exists(base) and ClassDB.is_parent_class(base, &"Control")
				)
				check(not is_control, "%s makes no %s" % [path, found.get_string(1)])


## One such name stops the whole viewer from compiling in a browser.
func test_no_script_names_a_class_that_a_small_web_template_lacks() -> void:
	var lacking: RegEx = RegEx.create_from_string(r"\b(RegEx\w*|Crypto|AudioStream(Ogg|MP3)\w*)\b")
	for path: String in ProjectFiles.under("res://scripts", "gd"):
		check(lacking.search(FileAccess.get_file_as_string(path)) == null, path + " names none")


func test_each_shortcut_is_an_action_with_a_key_of_its_own() -> void:
	await open()
	var uses: Dictionary[String, StringName] = {}
	for action: StringName in InputMap.get_actions():
		if action.get_slice("_", 0) in ["ui", "camera", "timeline"]:
			continue
		check(interface.shortcuts.has(action), "%s does something" % action)
		for event: InputEvent in InputMap.action_get_events(action):
			check_equal(uses.get_or_add(event.as_text(), action), action, "what its key does")


func test_a_key_that_is_changed_in_the_input_map_works_and_is_named() -> void:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = KEY_U
	InputMap.action_erase_events(&"toggle_charts")
	InputMap.action_add_event(&"toggle_charts", event)
	await open()
	tap_key(KEY_C)
	check(not watching.charts.visible, "the old key does nothing")
	tap_key(KEY_U)
	check(watching.charts.visible, "the new key works")
	check_equal(button("Charts").get_tooltip(), "Charts (U)", "the tooltip")
	tap_key(KEY_F1)
	check("Charts | U" in text_of(dialog()), "the help names it")
	InputMap.load_from_project_settings()


func test_shortcuts_work_on_other_keyboards() -> void:
	await open()
	_type("с".to_upper().unicode_at(0) as Key, KEY_C, "с", false)
	check(watching.charts.visible, "a Cyrillic letter counts as the Latin one in its place")
	_type(KEY_J, KEY_C, "j", false)
	check(watching.charts.visible and dialog() is SkipDialog, "a Latin letter counts as itself")
	tap_key(KEY_ESCAPE)
	_type(KEY_AMPERSAND, KEY_1, "1", true)
	check(not world.paused, "a digit that needs Shift counts")
	_type(KEY_COMMA, KEY_M, "?", true)
	check(dialog() is HelpDialog and world.speed == 1.0, "and so does a symbol")


func test_a_narrow_window_gets_all_the_help_in_fewer_columns() -> void:
	await open(SMALL_WORLD, Vector2i(720, 540))
	tap_key(KEY_F1)
	await frames(4)
	check("Full screen | F11" in text_of(dialog()), "the last group is there")
	for label: Control in shown(dialog()):
		check(label.get_global_rect().end.x <= 720.0, "`%s` is inside the window" % label.text)


func _type(code: Key, place: Key, letter: String, shifted: bool) -> void:
	for pressed: bool in [true, false]:
		var event: InputEventKey = InputEventKey.new()
		event.keycode = code
		event.physical_keycode = place
		event.unicode = letter.unicode_at(0)
		event.shift_pressed = shifted
		event.pressed = pressed
		send(event)


func _check_node(node: Node, what: String) -> void:
	if node is Control and not node.theme_type_variation.is_empty():
		var base: StringName = Palette.THEME.get_type_variation_base(node.theme_type_variation)
		check(not base.is_empty(), "the theme has the variation of " + what)
	if node is ActionButton and not node.action.is_empty():
		check(InputMap.has_action(node.action), "the input map has the action of " + what)
	for each: Dictionary in node.get_signal_list():
		for connection: Dictionary in node.get_signal_connection_list(each["name"]):
			if connection["flags"] & CONNECT_PERSIST:
				var handler: Callable = connection["callable"]
				var exists: bool = handler.get_object().has_method(handler.get_method())
				check(exists, "`%s` of %s has its handler" % [each["name"], what])
