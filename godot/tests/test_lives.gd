extends InterfaceCase
## Life stories, the family tree, favourites, and what the valley's mechanisms show.


func _name_of(id: int) -> String:
	return watching.narrator.names.name_of(id)


func _is_fathered(event: WealdEvent) -> bool:
	return event.kind == "birth" and world.read_animal(event.id).father != 0


func test_the_tree_leads_from_a_newborn_to_its_mother_and_her_story() -> void:
	await open(SMALL_WORLD, Vector2i(1280, 720))
	var birth: WealdEvent = step_to(_is_fathered)
	var father: int = world.read_animal(birth.id).father
	stage.selected = birth.id
	await until_it_says(watching.inspector, "Life and family")
	await press("Life and family")
	var born: String = "Born to %s and %s." % [_name_of(birth.mother), _name_of(father)]
	check("%s | %s" % [Words.date(birth.tick), born] in text_of(dialog()), text_of(dialog()))
	await press(_name_of(birth.mother), dialog())
	check_equal((dialog() as LifeDialog).id, birth.mother, "whose life it shows")
	check("Gave birth to" in text_of(dialog()), "her story has her young")
	for relative: int in [father, birth.id]:
		check(_name_of(relative) in text_of((dialog() as LifeDialog).tree), "so has her tree")
	await press("Follow", dialog())
	check_equal(stage.camera.following, birth.mother, "whom the camera follows")


func test_stories_tell_of_hunts_escapes_and_deaths() -> void:
	await open()
	var told: Callable = func(id: int) -> String:
		var chapters: Array = LifeStory.new(world, watching.narrator, id).get_chapters()
		return " ".join(chapters.map(func(it: LifeStory.Chapter) -> String: return it.text))
	var kill: WealdEvent = step_to(func(it: WealdEvent) -> bool: return it.outcome == "kill")
	check("and brought down 1." in told.call(kill.id), told.call(kill.id))
	check("was killed by" in told.call(kill.prey), told.call(kill.prey))
	var miss: WealdEvent = step_to(func(it: WealdEvent) -> bool: return it.outcome == "abandoned")
	check("Got away from" in told.call(miss.prey), told.call(miss.prey))


func test_a_favourite_is_starred_and_its_young_and_its_death_are_told() -> void:
	await open()
	var birth: WealdEvent = step_to(_is_fathered)
	var father: int = world.read_animal(birth.id).father
	await open(SMALL_WORLD + " --tick %d" % (birth.tick - 3), Vector2i(1280, 720))
	stage.selected = father
	await until_it_says(watching.inspector, "Pin")
	await press("Pin", watching.inspector)
	check_equal(stage.favourite_marks.ids, PackedInt64Array([father]), "who has a star")
	stage.selected = birth.mother
	await until_it_says(watching.inspector, "Pinned | " + _name_of(father))
	stage.selected = 0
	world.step(3)
	await frames(2)
	check(interface.get_toast().begins_with(_name_of(father) + " has had"), interface.get_toast())
	world.remove_animal(father)
	world.step(3)
	await frames(2)
	check(_name_of(father) + " was taken away in" in interface.get_toast(), interface.get_toast())


func test_the_valleys_conduct_is_put_into_words() -> void:
	await open("--world valley --size 72 --speed 0 --set species.deer.defence.stands=0.5")
	var unseen: Dictionary[String, String] = {
		"at_bay": "standing at bay", "denned": "den", "carrying_food": "carrying food"
	}
	var stands: int = WealdWorld.get_activity_names().find("fight")
	while not unseen.is_empty() and world.get_tick() < 2 * world.get_ticks_per_year():
		world.step(30)
		var frame: WealdFrame = world.read_frame()
		var ids: PackedInt64Array = frame.ids
		for at: int in range(frame.species.find(1), ids.size()) + [frame.activities.find(stands)]:
			var animal: WealdAnimal = world.read_animal(ids[at])
			if unseen.get(animal.conduct, "?") in watching.narrator.doing(animal):
				unseen.erase(animal.conduct)
	check_equal(unseen.keys(), [], "what was never told")
	var swimmer: WealdAnimal = WealdAnimal.from_dictionary(
		{"species": "deer", "activity": "flee", "motive": "fear", "conduct": "swimming"}
	)
	check(watching.narrator.doing(swimmer).begins_with("swimming, because"), "a swimmer")


func test_the_charts_show_the_slow_measures_that_a_world_has() -> void:
	await open("--world valley --size 64 --speed 0")
	world.step(world.get_ticks_per_year())
	while interface.has_dialog():
		tap_key(KEY_ESCAPE)
	tap_key(KEY_C)
	await press("More", watching.charts)
	var highest: Dictionary[String, float] = {}
	for turn: int in 8:
		var subject: Button = watching.charts.get_node("%Subject")
		highest[subject.text.get_slice("  ", 0)] = watching.charts.trend.get_lines()[0].highest
		await press(subject.text, watching.charts)
	var record: WealdSeries = world.read_record(0, world.get_tick(), 99)
	check_near(highest.get("Snow", 0.0), 100.0 * Array(record.snow).max(), 0.01, "the deepest snow")
	check(highest.get("Snow", 0.0) > 0.0 and highest.get("Saplings", 0.0) > 0.0, str(highest))
	check(not highest.has("Lichen"), "a measure that the world lacks is left out")
	check_near(highest.get("Deer traits, %", 0.0), 100.0, 10.0, "the deer's size")


func test_the_documentary_finds_a_hunt_in_the_valley_within_a_minute() -> void:
	await open("--world valley --speed 0 --tick 1500")
	tap_key(KEY_V)
	var seconds: float = 0.0
	while watching.director.shot != "hunt_began" and seconds < 60.0:
		world.advance(0.2)
		watching.director._process(0.2)
		seconds += 0.2
	check_equal(watching.director.shot, "hunt_began", "the shot after %d seconds" % seconds)
