extends WhatIfCase
## The viewer by keyboard alone, on other keyboards, and with less motion.


func test_tab_reaches_every_control_of_every_screen() -> void:
	await launch(SMALL + " --tick 2000", Vector2i(1280, 720))
	for code: Key in [KEY_C, KEY_N, KEY_I, KEY_F1, KEY_P, KEY_J, KEY_L]:
		tap_key(code)
		await _check_reach("after " + OS.get_keycode_string(code))
	for kind: String in ["cull", "setting", ""]:
		what_if.toolbox.take_up(kind)
		await _check_reach("the tool " + kind)
	await press("…there were no")
	world.paused = true
	await abreast()
	await _check_reach("a comparison")


func test_the_arrows_read_a_chart_and_scroll_the_help() -> void:
	await launch(SMALL + " --tick 4000")
	tap_key(KEY_C)
	await frames(3)
	var chart: LineChart = watching.charts.grazers
	chart.grab_focus()
	for step: int in 3:
		tap_key(KEY_LEFT)
	check_equal(chart._pointed, chart.get_lines()[0].values.size() - 3, "the month that is read")
	check(chart.has_focus(), "the chart keeps the keyboard")
	get_window().size = Vector2i(844, 390)
	tap_key(KEY_F1)
	await frames(4)
	tap_key(KEY_TAB)
	tap_key(KEY_DOWN)
	check((dialog().get_node("%Scroller") as Scroller).scroll_vertical > 0, "the help scrolls")


func test_each_line_of_a_chart_carries_its_own_shape() -> void:
	var chart: LineChart = LineChart.new()
	chart.size = Vector2(300, 200)
	add_child(chart)
	var ticks: PackedInt64Array = range(0, 30000, 300)
	var outlines: Array[Array] = []
	for series: int in 2:
		var level: Array = Array(ticks).map(func(_tick: int) -> int: return 50)
		var other: Array = Array(ticks).map(func(_tick: int) -> int: return 100)
		chart.show_lines(
			ticks, [LineChart.Line.new("", level, series), LineChart.Line.new("", other, 5)]
		)
		await frames(2)
		var picture: Image = screenshot()
		# The thickness of the line along a stretch far from its key and its end, whatever its colour.
		var middle: int = int(chart.get_area().get_center().y)
		var thickness: Array[int] = []
		for x: int in range(100, 200):
			var is_inked: Callable = func(y: int) -> bool: return picture.get_pixel(x, y).v > 0.55
			thickness.append(range(middle - 8, middle + 9).filter(is_inked).size())
		check(thickness.max() >= thickness.min() + 3, "the line has markers: %s" % [thickness])
		outlines.append(thickness)
	check(outlines[0] != outlines[1], "the two series differ in shape")


func test_azerty_reaches_the_keys_that_it_hides() -> void:
	await launch(SMALL + " --tick 3000")
	_type(KEY_BRACKETLEFT, KEY_5, "[", true)
	await arrival()
	check_equal(world.get_tick(), 2100, "the tick after AltGr and (")
	_type(KEY_DOLLAR, KEY_BRACKETRIGHT, "$", false)
	await arrival()
	check_equal(world.get_tick(), 3000, "the tick after the key in the place of ]")
	_type(KEY_PLUS, KEY_BRACKETLEFT, "+", false)
	check(world.read_seek() == null, "a key that zooms does nothing else")
	_type(KEY_AMPERSAND, KEY_1, "&", false)
	check(not world.paused, "the key in the place of 1 plays")
	world.paused = true
	var before: Vector2 = stage.camera.position
	_type(KEY_Z, KEY_W, "z", false, false)
	await until(func() -> bool: return stage.camera.position.y < before.y - 5.0, "Z pans up")
	_type(KEY_Z, KEY_W, "z", false)


func test_less_motion_cuts_in_place_of_gliding_and_is_remembered() -> void:
	for is_reduced: bool in [false, true]:
		await launch()
		check_equal(Motion.is_reduced, is_reduced, "the setting")
		stage.camera.jump_to(Vector2(8, 8))
		stage.camera.glide_to(Vector2(20, 20))
		stage.camera._process(1.0 / 60.0)
		var has_arrived: bool = stage.camera.get_centre().distance_to(Vector2(20, 20)) < 0.1
		check_equal(has_arrived, is_reduced, "whether the camera is there after a frame")
		tap_key(KEY_P)
		await press("Less motion")


func _check_reach(what: String) -> void:
	await frames(4)
	var layer: Node = dialog() if interface.has_dialog() else interface
	var unreached: Array[Node] = layer.find_children("*", "Control", true, false).filter(
		_is_operated
	)
	check(not unreached.is_empty(), "there are controls " + what)
	for step: int in 2 * unreached.size() + 10:
		tap_key(KEY_TAB)
		unreached.erase(get_viewport().gui_get_focus_owner())
	check(unreached.is_empty(), "Tab missed %s %s" % [unreached, what])
	if interface.has_dialog():
		dialog().close()
	get_viewport().gui_release_focus()


func _is_operated(control: Control) -> bool:
	if (
		not control.is_visible_in_tree()
		or control.get(&"disabled")
		or control.get(&"editable") == false
	):
		return false
	if control.mouse_filter == Control.MOUSE_FILTER_IGNORE:
		return false
	return [BaseButton, Slider, LineEdit, ItemList, LineChart, ComparisonPlot, TimelineTrack].any(
		func(kind: Variant) -> bool: return is_instance_of(control, kind)
	)


func _type(code: Key, place: Key, letter: String, with_altgr: bool, lets_go: bool = true) -> void:
	for pressed: bool in [true, false] if lets_go else [true]:
		var event: InputEventKey = InputEventKey.new()
		event.keycode = code
		event.physical_keycode = place
		event.unicode = letter.unicode_at(0)
		event.alt_pressed = with_altgr
		event.ctrl_pressed = with_altgr
		event.pressed = pressed
		send(event)
