extends HistoryCase
## What a newcomer meets, and what someone who comes back finds.


func _hints() -> HintCard:
	return main.watching.hints


## The lesson that is on screen once the pause between two has passed.
func _next_lesson() -> String:
	for turn: int in 2:
		if _hints().is_processing():
			_hints()._process(HintCard.PAUSE_SECONDS)
	return _hints().lesson if _hints().visible else ""


func test_a_first_launch_opens_the_valley_settled_and_a_hunt_begins_in_view() -> void:
	await launch()
	var world: WealdWorld = main.world
	check_equal(WealdWorld.parse_code(world.get_code()).world, "valley", "the world")
	check(world.get_tick() >= 90 * WealdWorld.TICKS_PER_SECOND, "it has settled")
	main.stage.paint()
	check(main.stage.animals_drawn >= 4, "%d animals are in view" % main.stage.animals_drawn)
	var corner: Vector2i = Vector2i(main.stage.camera.get_centre()) - Vector2i(3, 3)
	var wooded: int = 0
	for across: int in 8:
		for down: int in 8:
			wooded += int(world.get_cover(corner + Vector2i(across, down)) == "forest")
	check(wooded <= 16, "%d of the 64 tiles in the middle are wood" % wooded)
	var seen: Array[Array] = []
	world.hunt_began.connect(
		func(id: int, _species: String, _at: Vector2, prey: int) -> void:
			if prey == main.stage.camera.following:
				seen.append([id, prey])
	)
	var ended: Dictionary[int, Array] = {}
	world.hunt_ended.connect(
		func(_id: int, prey: int, _outcome: String, hunters: int, seconds: float) -> void:
			ended.get_or_add(prey, [hunters, seconds])
	)
	world.step(10 * WealdWorld.TICKS_PER_SECOND)
	if check(not seen.is_empty(), "the animal that the camera is on is hunted within ten seconds"):
		world.step(40 * WealdWorld.TICKS_PER_SECOND)
		check(ended[seen[0][1]].min() > 0, "the hunt's end gives its hunters and its seconds")
	await launch("--seed 1")
	check_equal(WealdWorld.parse_code(main.world.get_code()).world, "forest", "with a seed")


func test_dates_and_skips_follow_the_valleys_own_month() -> void:
	await launch("--world valley --size 32")
	var month: int = main.world.get_ticks_per_month()
	check(month != WealdWorld.TICKS_PER_MONTH, "its month is not the usual one")
	main.history.travel.skip(1)
	await arrival()
	check_equal(main.world.get_tick(), 12 * month, "the tick after a year")
	check("12 months passed. It is now April, year 2." in dialog_text(), dialog_text())
	dialog().close()
	main.history.travel.nudge_months(-1)
	await arrival()
	check_equal(main.world.read_calendar().month, 2, "the month before April")
	check_equal(Words.date(main.world.get_tick()), "March, year 2", "the date")


func test_hints_give_way_to_doing_and_never_come_back() -> void:
	await launch("--size 24")
	check_equal(_next_lesson(), "pan", "the first")
	drag(Vector2(480, 200), Vector2(540, 220))
	check_equal(_next_lesson(), "zoom", "after a drag")
	mouse_button(MOUSE_BUTTON_WHEEL_UP, Vector2(480, 200), true)
	mouse_button(MOUSE_BUTTON_WHEEL_UP, Vector2(480, 200), false)
	await launch("--size 24")
	check_equal(_next_lesson(), "click", "after a zoom and another launch")
	main.world.paused = false
	_hints()._process(HintCard.SHOWN_SECONDS)
	check_equal(_next_lesson(), "what_if", "after waiting")
	tap_key(KEY_I)
	await frames(2)
	await launch("--size 24")
	check_equal(_next_lesson(), "", "once all have been given")


func test_the_feed_is_filled_after_a_skip_a_seek_and_a_load() -> void:
	await launch_kept()
	var feed: Feed = main.watching.feed
	check(feed.get_events().is_empty(), "at first nothing has happened")
	main.history.travel.skip(3)
	await arrival()
	dialog().close()
	var late: Array = feed.get_events().map(func(it: WealdEvent) -> int: return it.tick)
	check(late.size() >= 8 and late[0] == late.max() and late[0] > 2 * YEAR, "after a skip")
	var file: String = scratch("bare.weald")
	FileAccess.open(file, FileAccess.WRITE).store_buffer(main.world.save_bytes())
	await launch()
	feed = main.watching.feed
	var again: Array = feed.get_events().map(func(it: WealdEvent) -> int: return it.tick)
	check_equal(again, late, "after reopening")
	main.history.travel.go_to(2 * YEAR)
	await arrival()
	check(feed.get_events()[0].tick in range(YEAR, 2 * YEAR + 1), "after a rewind")
	await launch("--load " + file)
	check(main.watching.feed.get_events().size() >= 4, "after loading a bare save")


func test_coming_back_restores_the_camera_the_selection_and_the_favourites() -> void:
	await launch_kept()
	var ids: PackedInt64Array = main.world.read_frame().ids
	main.stage.camera.jump_to(Vector2(5.0, 17.0), 1.6)
	main.stage.selected = ids[0]
	main.watching.favourites.toggle(ids[1])
	await launch()
	check_near(main.stage.camera.get_centre().distance_to(Vector2(5.0, 17.0)), 0.0, 0.01, "the way")
	check_near(main.stage.camera.zoom.x, 1.6, 0.001, "the zoom")
	check_equal(
		[main.stage.selected, main.watching.favourites.ids], [ids[0], ids.slice(1, 2)], "who"
	)
	var keeper: WorldKeeper = main.history.keeper
	keeper.create("Other", WorldSource.found.bind(main.world, "forest", "2", 24))
	check(main.watching.favourites.ids.is_empty(), "another world has no favourites")
	keeper.open(keeper.get_worlds()[1])
	check_equal(main.watching.favourites.ids, ids.slice(1, 2), "those of the first, reopened")
	for damaged: String in ["", "[1]", '{"x": "far", "y": 1, "zoom": 1, "favourites": 3}']:
		check(not ViewNotes.restore_view(damaged, main.stage), "`%s` is ignored" % damaged)
		ViewNotes.restore_favourites(damaged, main.watching.favourites)
		check(main.watching.favourites.ids.is_empty(), "and pins nobody")


func test_a_skip_follows_the_selected_animal_or_says_what_became_of_it() -> void:
	await launch("--seed 7 --size 24")
	var founders: Array = Array(main.world.read_frame().ids)
	main.world.step(YEAR)
	var id: int = founders.filter(func(it: int) -> bool: return main.world.read_animal(it).alive)[0]
	await launch("--seed 7 --size 24")
	main.stage.selected = id
	main.history.travel.skip(1)
	await arrival()
	dialog().close()
	check_equal(main.stage.camera.following, id, "whom the camera follows")
	check(main.stage.sees(main.world.locate(id)), "it is in view")
	main.history.travel.skip(20)
	await arrival()
	var death: WealdAnimal = main.world.read_animal(id)
	var told: String = main.watching.narrator.sequel(death).trim_suffix(".")
	check("%s in %s" % [told, Words.date(death.tick)] in dialog_text(), dialog_text())
