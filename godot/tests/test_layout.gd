extends WhatIfCase
## No panel covers another at any supported size, and on a phone everything suits a finger.

const UPRIGHT: Vector2i = Vector2i(390, 844)
const SIDEWAYS: Vector2i = Vector2i(844, 390)
const WINDOWS: Array[Vector2i] = [
	UPRIGHT,
	SIDEWAYS,
	Vector2i(360, 740),
	Vector2i(740, 360),
	Vector2i(768, 1024),
	SMALLEST,
	Vector2i(1280, 720),
	Vector2i(1920, 1080),
]
const NOTICE: String = "Wolves died out in March, year 12. They starved, for want of prey."


func test_an_overlap_and_a_small_button_are_noticed() -> void:
	await launch(SMALL, UPRIGHT)
	await frames(5)
	check_equal(_faults(), PackedStringArray(), "faults at first")
	check(watching.minimap.visible, "the map is on show")
	watching.minimap.position = watching.clock.position
	button("Menu").custom_minimum_size = Vector2.ZERO
	button("Menu").size = Vector2.ZERO
	var faults: String = "\n".join(_faults())
	check("Minimap" in faults and "covers" in faults and "too small" in faults, faults)


func test_no_panel_covers_another_at_any_size() -> void:
	await launch(SMALL + " --tick 2000")
	watching.feed.tell(step_to(func(it: WealdEvent) -> bool: return it.kind == "hunt_began"))
	await until(
		func() -> bool: return main.find_child("HintCard", true, false).visible, "a hint shows"
	)
	await _check_windows("the opening", [watching.clock, watching.feed])
	tap_key(KEY_C)
	for page: Button in shown(watching.charts.get_node("%Page")):
		page.pressed.emit()
		await _check_windows("the chart " + page.name, [watching.charts])
	tap_key(KEY_N)
	await _check_windows("an animal", [watching.inspector])
	tap_key(KEY_I)
	await _check_windows("the tools", [what_if.toolbox.panel])
	what_if.toolbox.take_up("cull")
	await _check_windows("a cull", [what_if.toolbox.panel])
	what_if.toolbox.take_up("")
	stage.selected = 0
	tap_key(KEY_C)
	await press("…there were no")
	world.paused = true
	await abreast()
	await _check_windows("a comparison", [what_if.comparing.card])
	what_if.comparing.end()
	await _check_windows("branches", [main.history.timeline.branches])
	tap_key(KEY_V)
	await until(func() -> bool: return watching.caption.visible, "there is a caption")
	world.paused = true
	await _check_windows("the documentary", [watching.caption])


func test_eight_species_and_other_cards_fit() -> void:
	await launch("--world planet --size 48 --speed 0")
	interface.storage_notice.say(NOTICE, true)
	await _check_windows("a planet", [watching.clock, interface.storage_notice])
	await launch("--scenario water-behind-wall/deer/1 --speed 0")
	stage.selected = 0
	await _check_windows("a scenario", [watching.scenario])


func test_a_lesson_fits() -> void:
	await launch("--lesson selection --speed 0")
	var card: LessonCard = interface.lessons.player.card
	card.advance_requested.emit()
	await _check_windows("a lesson", [card, watching.clock])
	tap_key(KEY_I)
	await _check_windows("the tools in a lesson", [what_if.toolbox.panel])


func test_every_dialog_fits_a_phone() -> void:
	for window: Vector2i in [UPRIGHT, SIDEWAYS]:
		await launch("--size 24 --speed 0 --set species.deer.founders=0", window)
		main.history.travel.skip(2)
		await until(interface.has_dialog, "an account is given", 120.0)
		await _check_dialog()
		for code: Key in [KEY_Y, KEY_F1, KEY_P, KEY_J]:
			tap_key(code)
			await _check_dialog()
		main.history.keeper.create("Second", WorldSource.found.bind(world, "forest", "2", 24))
		watching.open_life(world.find_most_watchable())
		await _check_dialog()
		interface.lessons.open_list()
		await _check_dialog()
		await _tap("Menu")
		await _check_screen("the menu")
		await _tap("Worlds", dialog())
		for title: String in ["New world", "Enter a code", "Rename", "Delete"]:
			await _tap(title, dialog())
			check(dialog() is not WorldsDialog, "`%s` opens a dialog" % title)
			await _check_dialog()
		await _check_dialog()
		await _tap("What if?")
		what_if.toolbox.take_up("setting")
		await _check_dialog()


func test_a_finger_works_the_panels() -> void:
	for window: Vector2i in [UPRIGHT, SIDEWAYS]:
		await launch(SMALL, window)
		await _tap("Faster")
		check_equal([world.speed, world.paused], [2.0, false], "the pace")
		await _tap("Pause")
		await _tap("Wolf", watching.clock)
		check(watching.inspector.is_visible_in_tree(), "a head count leads to an animal")
		await _tap("Charts")
		check(watching.charts.visible and not watching.inspector.visible, "charts take its place")
		await _tap("Charts")
		await _tap("Menu")
		await _tap("Grazing", dialog())
		check(stage.grazing.visible and not interface.has_dialog(), "the menu switches an overlay")
		tap_key(KEY_G)
		await _tap("What if?")
		await _tap("…there were no")
		check_equal(what_if.comparing.pair.size(), 2, "the branches that are compared")
		world.paused = true
		await abreast()
		await _tap("Stop comparing", what_if.comparing.card)
		await _tap("More about “Without")
		await _check_dialog()


func test_a_dense_phone_shows_a_point_for_a_point() -> void:
	check_equal(Scaling.factor(Vector2(1170, 2532), 3.0, 1.0), 3.0, "upright")
	check_equal(Scaling.factor(Vector2(1170, 2532), 3.0, 0.875), 3.0, "targets never shrink")
	check_equal(Scaling.factor(Vector2(1080, 2400), 2.625, 1.0), 2.625, "an uneven density")


## A paused viewer dozes between frames, which would make these tests slow.
func launch(command_line: String = SMALL, window: Vector2i = SMALLEST) -> void:
	await super(command_line, window)
	main.get_node("Pacing").free()


func _tap(title: String, parent: Node = interface) -> void:
	await frames(4)
	var target: Button = button(title, parent)
	for scroller: ScrollContainer in parent.find_children("*", "ScrollContainer", true, false):
		if scroller.is_ancestor_of(target):
			scroller.ensure_control_visible(target)
	await frames(2)
	touch(middle_of(target))
	await frames(4)


func _check_dialog() -> void:
	if check(interface.has_dialog(), "a dialog is open"):
		await _check_screen(dialog().name)
		dialog().close()
		await frames(2)


## Resizing the window also turns a phone, and goes between its layout and the desktop's.
func _check_windows(what: String, needed: Array[Control]) -> void:
	for window: Vector2i in WINDOWS:
		get_window().size = window
		await frames(3)
		what_if.comparing.refresh()
		interface.toast(NOTICE)
		await _check_screen(what)
		for panel: Control in needed:
			check(panel.is_visible_in_tree(), "%s shows at %s" % [panel.name, window])


func _check_screen(what: String) -> void:
	await frames(8)
	check_equal(_faults(), PackedStringArray(), "%s at %s" % [what, get_window().size])
	if OS.has_environment("WEALD_PICTURES") and Phone.is_in_use():
		var file: String = "%d %s.png" % [get_window().size.x, what]
		screenshot().save_png(OS.get_environment("WEALD_PICTURES").path_join(file))


func _faults() -> PackedStringArray:
	var faults: PackedStringArray = []
	var window: Rect2 = get_viewport().get_visible_rect().grow(0.5)
	var layer: Node = dialog() if interface.has_dialog() else interface
	var taken: Dictionary[Control, Rect2] = {}
	for control: Control in layer.find_children("*", "Control", true, false):
		if not control.is_visible_in_tree():
			continue
		var place: Rect2 = control.get_global_rect()
		var is_target: bool = control is BaseButton or control is Slider or control is LineEdit
		if is_target and Phone.is_in_use() and minf(place.size.x, place.size.y) < 44.0:
			faults.append("%s is too small: %s" % [control.name, place.size])
		var is_inside: Callable = func(panel: Control) -> bool: return panel.is_ancestor_of(control)
		if (control is not Card and control is not Minimap) or taken.keys().any(is_inside):
			continue
		if not window.encloses(place):
			faults.append("%s leaves the window: %s" % [control.name, place])
		for other: Control in taken:
			if place.grow(-0.5).intersects(taken[other]):
				faults.append(
					"%s %s covers %s %s" % [control.name, place, other.name, taken[other]]
				)
		taken[control] = place
	return faults
