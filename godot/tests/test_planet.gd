extends InterfaceCase
## A world of many species: the food web, the words for them, and its scenarios.

const SCENARIO: String = "water-behind-u/deer/2"
const NINE: String = "user://nine.toml"


## The planet with a marten that wears the fox's sprites.
func _open_nine(options: String = "") -> void:
	var file: FileAccess = FileAccess.open(NINE, FileAccess.WRITE)
	file.store_line('base = "planet"\n[species.pine_marten]\nlike = "fox"')
	file.close()
	var path: String = ProjectSettings.globalize_path(NINE)
	await open("--size 48 --speed 0 --world %s %s" % [path, options])
	DirAccess.remove_absolute(NINE)


func _link(from: String, to: String) -> FoodWebLayout.Band:
	for band: FoodWebLayout.Band in watching.charts.food_web.layout.bands:
		if band.source.member.name == from and band.target.member.name == to:
			return band
	return null


func test_the_food_web_shows_each_member_apart_with_bands_by_flow() -> void:
	await _open_nine("--tick 1800")
	tap_key(KEY_X)
	await frames(4)
	var web: FoodWebChart = watching.charts.food_web
	check(web.is_visible_in_tree(), "its key opens it")
	check(interface.get_room().y >= watching.charts.get_rect().end.y, "it fits the least window")
	check_equal(web.layout.bars.size(), 12, "the sun, two plants and nine species")
	var taken: Array[Rect2] = []
	for placed: FoodWebLayout.Bar in web.layout.bars:
		var bar: Rect2 = placed.rect
		var row: Rect2 = bar.grow_individual(0, 6, 0, 6) if bar.size.y < 3.0 else bar
		check(Rect2(Vector2.ZERO, web.size).encloses(bar), placed.member.name + " is inside")
		check(not taken.any(row.intersects), placed.member.name + " stands apart")
		taken.append(row)
	check(_link("grass", "moose") == null and _link("hare", "pine_marten") != null, "diets")
	var grass: FoodWebLayout.Band = _link("sun", "grass")
	var grazed: FoodWebLayout.Band = _link("grass", "bison")
	check(grass.flow > grazed.flow and grazed.flow > 0.0, "bison eat some of the grass")
	var ratio: float = sqrt(grazed.flow / grass.flow)
	check_near(grazed.width / grass.width, ratio, 0.001, "their widths")

	var moose: FoodWebLayout.Bar = _link("trees", "moose").target
	move_mouse(web.global_position + moose.rect.get_center())
	check("trees 100%" in web.get_reading()[0], "pointing reads off: %s" % web.get_reading())
	world.step(600)
	var is_new: Callable = func() -> bool: return _link("grass", "bison").flow != grazed.flow
	await until(is_new, "it is live")
	tap_key(KEY_X)
	check(not web.is_visible_in_tree(), "its key closes it")


func test_nine_species_are_named_and_told_apart() -> void:
	await _open_nine()
	var narrator: Narrator = watching.narrator
	for case: Array in [
		["moose", "male", 1.0, "moose bull"],
		["fox", "male", 0.0, "fox cub"],
		["hare", "male", 0.0, "leveret"],
		["bison", "female", 1.0, "bison"],
		["pine_marten", "male", 1.0, "pine marten"],
		["pine_marten", "male", 0.0, "young pine marten"],
	]:
		var noun: String = narrator.names.noun(case[0], case[1], case[2])
		check_equal(noun, case[3], "the word for %s" % [case])
	var browses: bool = narrator.names.find_species("moose").browses
	check_equal(Phrases.new().activity("graze", "", true, browses), "browsing", "what a moose does")
	var hunt: WealdEvent = step_to(func(it: WealdEvent) -> bool: return it.kind == "hunt_began")
	var line: String = narrator.headline(hunt)
	check(
		" the %s gave chase" % AnimalNames.plain(hunt.species) in line, "it says who hunts: " + line
	)
	check_equal(
		range(9).map(Palette.series).count(Palette.series(8)), 1, "uses of the ninth colour"
	)

	tap_key(KEY_C)
	await press("Pine marten", watching.clock)
	await until_it_says(watching.inspector, "pine marten")
	var titles: Array = watching.charts.grazers.get_lines().map(
		func(it: LineChart.Line) -> String: return it.title
	)
	check_equal(titles, ["Bison", "Boar", "Deer", "Hare", "Moose"], "the plant-eaters' chart")
	check("of 9 species" in text_of(main.history.open_worlds()), "the list of worlds sums them up")


func test_a_scenario_plays_to_its_verdict_and_again_and_saves_nothing() -> void:
	var described: Dictionary = WealdScenario.describe(null, SCENARIO, "7")
	await open("--scenario %s --layout-seed 7 --speed 0" % SCENARIO)
	check_equal(stage.camera.following, described["subject"], "whom it follows")
	await until_it_says(watching.scenario, described["goal"])
	check("of %d seconds" % (described["limit"] / 15.0) in text_of(watching.scenario), "the limit")
	check("extinct" not in text_of(watching.clock), "species that it lacks are not listed")
	var start: Vector2 = world.locate(described["subject"])

	world.step(described["decided"] - 4)
	await frames(2)
	check("Passed" not in text_of(watching.scenario), "there is no verdict before its time")
	world.paused = false
	await until_it_says(watching.scenario, "Passed")
	check(world.paused, "it pauses at the verdict")
	check_equal(world.inspect(described["subject"])["activity"], "drink", "what the deer does")
	# The written controller fails none, so a failure has to be made up.
	watching.scenario.show_verdict(false, "did not drink in time")
	check("Failed: did not drink" in text_of(watching.scenario), "a failure says why")

	await press("Play again")
	await until(func() -> bool: return not world.paused, "it plays again")
	check(world.locate(described["subject"]).distance_to(start) < 1.0, "from the start")
	check_equal(watching.scenario.get_verdict(), "undecided", "the verdict")
	main.history.keeper.save_now()
	check_equal(main.history.keeper.get_open_id(), 0, "the world that is being kept")

	check_equal(WealdScenario.start(world, SCENARIO, ""), "", "the base layout's problem")
	check(world.locate(described["subject"]) != start, "the layout seed made a variation")
	main.history.keeper.switched.emit()
	check(not watching.scenario.visible, "its card goes when another world is opened")
