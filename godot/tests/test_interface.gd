extends InterfaceCase
## The clock, the keys, the layout and the preferences.


func test_the_clock_shows_the_date_and_head_counts() -> void:
	await open()
	await until_it_says(watching.clock, "April | Year 1 · morning")
	world.step(10 * WealdWorld.TICKS_PER_MONTH)
	await until_it_says(watching.clock, "February | Year 2")
	check_equal(Words.date(world.get_tick()), "February, year 2", "the same date from a tick")
	var counts: Dictionary = world.get_head_counts()
	await until_it_says(watching.clock, "Deer  %d | Wolf  %d" % [counts["deer"], counts["wolf"]])


func test_time_obeys_buttons_and_keys() -> void:
	await open()
	await press("Play")
	check(not world.paused, "the button plays")
	await press("Faster")
	check_equal(world.speed, 2.0, "one step faster")
	tap_key(KEY_SPACE)
	check(world.paused and world.speed == 2.0, "Space pauses, and presses no clicked button again")
	for step: int in 12:
		tap_key(KEY_PERIOD)
	check_equal(world.speed, INF, "the top speed")
	world.paused = true
	await until_it_says(watching.clock, "Max")
	for step: int in 12:
		tap_key(KEY_COMMA)
	check_equal(world.speed, 0.25, "the lowest speed")
	tap_key(KEY_1)
	check_equal(world.speed, 1.0, "normal speed")


func test_every_button_is_reached_by_tab_and_escape_lets_go() -> void:
	await open()
	for code: Key in [KEY_C, KEY_N]:
		tap_key(code)
	await frames(3)
	var unreached: Array[Node] = shown(interface).filter(
		func(node: Control) -> bool: return node is Button and not node.disabled
	)
	check(unreached.size() > 20, "many buttons are on show")
	for step: int in 2 * unreached.size():
		tap_key(KEY_TAB)
		unreached.erase(get_viewport().gui_get_focus_owner())
	check_equal(unreached, [] as Array[Node], "buttons that Tab missed")
	while get_viewport().gui_get_focus_owner() != button("Pack borders"):
		tap_key(KEY_TAB)
	tap_key(KEY_ENTER)
	check(stage.territories.visible, "Enter presses the button")
	tap_key(KEY_ESCAPE)
	check(get_viewport().gui_get_focus_owner() == null, "Escape frees the keyboard")
	check(stage.selected != 0, "and does nothing else")


func test_help_lists_every_key_and_keeps_the_keyboard() -> void:
	await open()
	tap_key(KEY_F1)
	await frames(2)
	var listed: Array[StringName] = []
	for keys: KeyLabel in dialog().find_children("*", "KeyLabel"):
		check(keys.is_visible_in_tree(), "%s is on show" % keys.text)
		listed.append_array(keys.actions)
	for action: StringName in InputMap.get_actions():
		if action.get_slice("_", 0) not in ["ui", "camera", "timeline"]:
			check(action in listed, "it lists %s" % action)
	check("A year back or on | Shift+[  ]" in text_of(dialog()), "a pair of keys")
	tap_key(KEY_C)
	check(not watching.charts.visible, "keys do not reach what is behind")
	for step: int in 4:
		tap_key(KEY_TAB)
		check(dialog().is_ancestor_of(get_viewport().gui_get_focus_owner()), "Tab stays inside")
	tap_key(KEY_ESCAPE)
	check(not interface.has_dialog(), "Escape closes it")


func test_one_key_hides_everything_and_a_finger_brings_it_back() -> void:
	await open()
	await frames(2)
	var with_interface: Image = screenshot()
	tap_key(KEY_H)
	await frames(2)
	check_equal(text_of(interface), "", "what is left on screen")
	var corner: Vector2i = Vector2i(20, 60)
	check(screenshot().get_pixelv(corner) != with_interface.get_pixelv(corner), "the world shows")
	touch(Vector2(480, 400))
	await frames(2)
	touch(middle_of(button("Show the interface")))
	check(not interface.is_hidden, "it is back")


func test_panels_keep_clicks_and_the_wheel_from_the_world() -> void:
	await open()
	tap_key(KEY_N)
	settle()
	await frames(2)
	var view: Rect2 = stage.camera.get_view()
	var on_panel: Vector2 = watching.clock.global_position + Vector2(30, 30)
	click(on_panel)
	click(on_panel, MOUSE_BUTTON_WHEEL_UP)
	touch(on_panel)
	settle()
	check(stage.selected != 0, "the selection stays")
	check_equal(stage.camera.get_view(), view, "the view")
	click(Vector2(480, 100), MOUSE_BUTTON_WHEEL_UP)
	settle()
	check(stage.camera.get_view().size.x < view.size.x, "between panels the wheel zooms")


func test_eight_species_fit_every_window() -> void:
	var path: String = ProjectSettings.globalize_path("user://eight.toml")
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	for species: String in ["elk", "hare", "mountain_ibex", "boar"]:
		file.store_line('[species.%s]\nlike = "deer"' % species)
	for species: String in ["lynx", "fox"]:
		file.store_line('[species.%s]\nlike = "wolf"' % species)
	file.close()
	await open("--size 32 --speed 0 --tick 2000 --world " + path)
	await until_it_says(watching.clock, "Mountain ibex")
	tap_key(KEY_C)
	await press("Lynx", watching.clock)
	check_equal(world.inspect(stage.selected)["species"], "lynx", "whom its head count leads to")
	check_equal(watching.charts.grazers.get_lines().size(), 5, "lines of grazers")
	check_equal(watching.charts.hunters.get_lines().size(), 3, "lines of hunters")
	check_equal(watching.narrator.names.noun("elk", "male", 1.0), "elk", "one in a borrowed sprite")
	var windows: Dictionary[Vector2i, float] = {
		SMALLEST: 1.0,
		Vector2i(1920, 1080): 1.25,
		Vector2i(3840, 2160): 2.5,
		Vector2i(1170, 2532): 1.0
	}
	for window: Vector2i in windows:
		get_window().size = window
		await frames(5)
		check_equal(get_window().content_scale_factor, windows[window], "the scale at %s" % window)
		_check_layout(window)
		var was_open: bool = stage.grazing.visible
		await press("Grazing")
		check(stage.grazing.visible != was_open, "a click lands at %s" % window)


func test_dense_screens_magnify_as_far_as_there_is_room() -> void:
	check_equal(Scaling.factor(Vector2(2880, 1620), 2.0, 1.0), 2.0, "a laptop")
	check_equal(Scaling.factor(Vector2(1920, 1080), 2.0, 1.0), 2.0, "a small window on it")
	check_equal(Scaling.factor(Vector2(2532, 1170), 3.0, 1.0), 3.0, "a phone on its side")
	check_equal(Scaling.factor(Vector2(960, 540), 1.0, 1.5), 1.0, "the largest size, with no room")


func test_preferences_are_remembered() -> void:
	await open(SMALL_WORLD, Vector2i(1280, 720))
	for code: Key in [KEY_C, KEY_M, KEY_P]:
		tap_key(code)
	await press("Pause on fights")
	await press("Large")
	await open(SMALL_WORLD, Vector2i(1280, 720))
	check(watching.charts.visible and not watching.minimap.visible, "the panels are as they were")
	check(Topics.pauses(interface.preferences, "fights"), "it still pauses on fights")
	check_equal(get_window().content_scale_factor, 1.25, "the interface's size")
	check_equal(interface.get_toast(), "", "the welcome, a second time")


func test_damaged_preferences_give_the_defaults() -> void:
	for text: String in ["{ not json", "[1]", '{"size": "big", "show_feed": 3, "chart": 99}']:
		var file: FileAccess = FileAccess.open(Preferences.file, FileAccess.WRITE)
		file.store_string(text)
		file.close()
		await open("--size 24 --speed 0")
		tap_key(KEY_C)
		check(watching.charts.visible and watching.minimap.visible, "it works with " + text)


func test_a_paused_interface_redraws_nothing() -> void:
	await open(SMALL_WORLD + " --tick 2000")
	for code: Key in [KEY_C, KEY_B, KEY_G, KEY_N]:
		tap_key(code)
	settle()
	await get_tree().create_timer(0.6).timeout
	var redrawn: Array[Node] = []
	for holder: Node in [interface, stage.ground_marks]:
		for item: CanvasItem in holder.find_children("*", "CanvasItem", true, false):
			item.draw.connect(func() -> void: redrawn.append(item))
	await get_tree().create_timer(1.5).timeout
	check_equal(redrawn, [] as Array[Node], "what was redrawn")
	world.step(WealdWorld.TICKS_PER_MONTH)
	await until(func() -> bool: return watching.charts.grazers in redrawn, "time redraws the chart")


func test_using_everything_leaves_the_world_alone() -> void:
	await open(SMALL_WORLD + " --tick 1000")
	var before: String = world.get_hash()
	for code: Key in [KEY_C, KEY_B, KEY_G, KEY_N, KEY_N, KEY_F, KEY_0, KEY_R, KEY_H, KEY_H]:
		tap_key(code)
		await frames(1)
	await press("Cycle")
	await press("Deaths")
	watching.director.is_on = true
	await frames(3)
	check(watching.director.subject != 0, "the documentary chose a subject")
	check_equal(world.get_hash(), before, "the hash")


func test_series_stay_apart_for_colour_blind_eyes() -> void:
	# Machado, Oliveira and Fernandes's matrices for protanopia, deuteranopia and tritanopia.
	var eyes: Array[Array] = [
		[
			Vector3(0.152, 1.053, -0.205),
			Vector3(0.115, 0.786, 0.099),
			Vector3(-0.004, -0.048, 1.052)
		],
		[Vector3(0.367, 0.861, -0.228), Vector3(0.28, 0.673, 0.047), Vector3(-0.012, 0.043, 0.969)],
		[
			Vector3(1.256, -0.077, -0.179),
			Vector3(-0.078, 0.931, 0.148),
			Vector3(0.005, 0.691, 0.304)
		],
	]
	for eye: Array in eyes:
		var seen: Array[Vector3] = []
		for colour: Color in range(Palette.SERIES).map(Palette.series) + [Palette.panel]:
			var light: Color = colour.srgb_to_linear()
			var cones: Vector3 = Vector3(light.r, light.g, light.b) * Basis(eye[0], eye[1], eye[2])
			var sensed: Color = Color(cones.x, cones.y, cones.z).clamp().linear_to_srgb()
			var point: Vector3 = Vector3(sensed.r, sensed.g, sensed.b)
			for other: Vector3 in seen:
				check(point.distance_to(other) > 0.15, "%s is distinct" % colour.to_html(false))
			seen.append(point)


func _check_layout(window: Vector2i) -> void:
	var taken: Array[Rect2] = []
	for dock: Control in [interface.left_dock, interface.right_dock, interface.bottom_dock]:
		for panel: Control in dock.get_children():
			if not panel.is_visible_in_tree():
				continue
			var place: Rect2 = panel.get_global_rect()
			var what: String = "%s at %s" % [place, window]
			check(get_viewport().get_visible_rect().encloses(place), what + " is on screen")
			check(not taken.any(place.intersects), what + " covers no other panel")
			taken.append(place)
	check(taken.size() >= 4, "the clock, the charts, the toolbar and the inspector are on show")


func test_dates_follow_the_length_of_the_month_and_hunts_tell_their_size() -> void:
	await open(SMALL_WORLD + " --set climate.month_seconds=20")
	# In months this short the wolves soon starve, so their hunt comes first.
	var hunt: WealdEvent = step_to(func(it: WealdEvent) -> bool: return it.kind == "hunt_ended")
	world.step(3000 - world.get_tick())
	check_equal(world.get_ticks_per_year(), 3600, "the year")
	check_equal(Words.date(world.get_tick()), "February, year 2", "the date")
	check(hunt.hunters > 0 and hunt.seconds > 0.0, "a hunt has its hunters and its length")
