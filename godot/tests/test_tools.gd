extends WhatIfCase
## The tools that change a world, and their previews.

const MIDDLE: Vector2 = Vector2(16.0, 16.0)


func _count(species: String) -> int:
	return world.get_head_counts()[species]


func _first_deer() -> int:
	return world.read_frame().ids[0]


func test_a_release_is_previewed_under_the_pointer_and_starts_a_branch() -> void:
	await launch(SMALL + " --tick 100")
	var untouched: String = world.get_hash()
	var wolves: int = _count("wolf")
	await take_up("Release")
	await press("Wolf", what_if.toolbox.panel)
	await point_at(MIDDLE)
	var foretold: PackedVector2Array = what_if.toolbox.aim.preview.animals
	check("8 young adults" in text_of(what_if.toolbox.panel), text_of(what_if.toolbox.panel))
	check_equal(what_if.toolbox.marks.marked, 8, "the rings on the land")
	check_equal(world.get_hash(), untouched, "the hash after a preview")
	await use_at(MIDDLE)
	check_equal(_count("wolf"), wolves + 8, "wolves")
	for place: Vector2 in foretold:
		check(world.find_nearest(place, 0.3) != 0, "one stands where it was foretold")
	check_equal(branch_names(), ["Untouched", "8 wolves released"], "the branches")
	await press("Untouched")
	await arrival()
	check_equal(world.get_hash(), untouched, "the hash one click away")


func test_a_cull_takes_as_many_as_it_foretold_and_only_of_the_chosen_sex() -> void:
	await launch()
	await take_up("Cull")
	await press("Males")
	var slider: HSlider = what_if.toolbox.panel.options.get_node("Share/Slider")
	drag(middle_of(slider), middle_of(slider) + Vector2(300.0, 0.0))
	var frame: WealdFrame = world.read_frame()
	var males: Array = Array(frame.ids).filter(
		func(id: int) -> bool:
			return world.read_animal(id).species == "deer" and world.read_animal(id).sex == "male"
	)
	var deer: int = _count("deer")
	await until_it_says(what_if.toolbox.panel, "%d deer will be taken away." % males.size())
	await press("Do it")
	check(not males.is_empty(), "there were males")
	check_equal(_count("deer"), deer - males.size(), "deer")
	check_equal(branch_names()[1], "100% of deer culled", "the name")


func test_one_animal_is_removed_others_are_scared_and_a_carcass_is_laid() -> void:
	await launch()
	var id: int = _first_deer()
	await take_up("Remove")
	await point_at(world.locate(id))
	id = what_if.toolbox.aim.change.id
	check(world.read_animal(id).alive, "it points at an animal")
	click(stage.to_pixel(what_if.toolbox.aim.place))
	check_equal(world.read_animal(id).alive, false, "whether that animal lives")

	await take_up("Scare")
	id = _first_deer()
	await point_at(world.locate(id))
	check(what_if.toolbox.aim.preview.count > 0, "some will bolt")
	await use_at(world.locate(id))
	check_equal(world.read_animal(id).activity, "flee", "what the nearest does")

	await take_up("Carcass")
	await point_at(MIDDLE)
	var foretold: Vector2 = what_if.toolbox.aim.preview.animals[0]
	await use_at(MIDDLE)
	check_equal(world.read_carcasses()[-1].position, foretold, "where the carcass lies")
	check_equal(branch_names().size(), 2, "branches, since no time passed between the three")


func test_the_land_tools_change_the_tiles_that_they_mark() -> void:
	await launch()
	var grounds: Dictionary = {"Pond": "water", "Clear": "grass", "Road": "dirt", "Fence": "rock"}
	for tool: String in grounds:
		await take_up(tool)
		if tool in ["Road", "Fence"]:
			await use_at(MIDDLE - Vector2(3.0, 2.0))
		await point_at(MIDDLE)
		var tiles: PackedVector2Array = what_if.toolbox.aim.preview.tiles
		check(tiles.size() > 4 and what_if.toolbox.marks.marked == tiles.size(), tool + " marks")
		await use_at(MIDDLE)
		for tile: Vector2 in tiles:
			check_equal(world.get_ground(tile), grounds[tool], "the ground after " + tool)
	var kinds: Array = world.read_changes(1, 0).map(func(it: WealdChange) -> String: return it.kind)
	check_equal(kinds, ["pond", "clearing", "road", "fence"], "the changes")


func test_a_tool_holds_the_world_still_and_a_drought_then_stunts_the_plants() -> void:
	await launch()
	tap_key(KEY_SPACE)
	await take_up("Drought")
	check(world.paused, "the world waits")
	await until_it_says(what_if.toolbox.panel, "30% of their usual rate until April, year 3")
	var weather: float = world.read_census().weather
	await press("Do it")
	check(not world.paused and what_if.toolbox.aim.change == null, "it plays on")
	world.step(30)
	check_near(world.read_census().weather, 0.3 * weather, 0.05, "the growth")


func test_any_live_setting_is_found_described_checked_and_changed() -> void:
	await launch()
	await take_up("Setting")
	await type("sun meadow month")
	for fact: String in ["grass.growth", "Energy that the sun", "from 0 to 10000", "13.5 now"]:
		check(fact in text_of(dialog()), "it says " + fact)
	tap_key(KEY_ENTER)
	await type("-4")
	check("not -4" in text_of(dialog()) and button("Do it", dialog()).disabled, text_of(dialog()))
	await type("6")
	check("from 13.5 to 6" in text_of(dialog()), text_of(dialog()))
	tap_key(KEY_ENTER)
	await frames(2)
	check_equal(branch_names(), ["Untouched", "grass.growth = 6"], "the branches")
	var values: Array = world.read_live_settings().map(
		func(it: WealdSetting) -> String: return it.key + "=" + it.value
	)
	check("grass.growth=6" in values and "map.size=32" not in values, "the live settings")


func test_a_finger_aims_with_one_tap_and_acts_with_the_next() -> void:
	await launch()
	await take_up("Pond")
	stage.camera.jump_to(MIDDLE)
	stage.paint()
	var place: Vector2 = MIDDLE + Vector2(0.0, 1.0)
	touch(stage.to_pixel(place))
	await frames(3)
	check_equal([what_if.toolbox.aim.place, branch_names().size()], [place, 1], "after one tap")
	touch(stage.to_pixel(place))
	check_equal(branch_names().size(), 2, "branches after two")


func test_escape_steps_back_and_the_keyboard_alone_can_use_a_tool() -> void:
	await launch()
	await take_up("Fence")
	await use_at(MIDDLE)
	tap_key(KEY_ESCAPE)
	check(what_if.toolbox.aim.needs_anchor(), "the first corner is dropped")
	tap_key(KEY_ESCAPE)
	tap_key(KEY_ESCAPE)
	check(not what_if.toolbox.panel.visible and branch_names().size() == 1, "nothing was done")
	tap_key(KEY_I)
	for title: String in ["Release", "Do it"]:
		await frames(3)
		var wanted: Button = button(title, what_if.toolbox.panel)
		for stop: int in 60:
			if not wanted.has_focus():
				tap_key(KEY_TAB)
		tap_key(KEY_ENTER)
	check_equal(branch_names(), ["Untouched", "8 deer released"], "the branches")


func test_a_bad_change_from_a_script_is_refused_with_its_cause() -> void:
	await launch()
	var faults: Dictionary = {
		"no kind of change": {"kind": "flood"},
		"no species `bear`": {"kind": "release", "species": "bear", "count": 1},
		"-1 is no count": {"kind": "cull", "species": "deer", "count": -1},
		"`any` is no sex": {"kind": "cull", "species": "deer", "sex": "any"},
		"not on the map": {"kind": "scare", "at": Vector2(NAN, 1.0), "radius": 1.0},
	}
	for cause: String in faults:
		var change: WealdChange = WealdChange.new()
		for property: String in faults[cause]:
			change.set(property, faults[cause][property])
		check(cause in world.preview_change(change).problem, "the preview says " + cause)
		check(cause in world.make_change(change, ""), "the refusal says " + cause)
	check_equal(branch_names(), ["Untouched"], "the branches")
	check("itself" in world.keep_beside(world, 0).problem, "a world is not its own second view")
