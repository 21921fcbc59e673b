extends InterfaceCase
## The inspector, following, and the names.


func _name_of(id: int) -> String:
	return watching.narrator.names.name_of(id)


func test_a_clicked_animal_is_described() -> void:
	await open()
	check(not watching.inspector.visible, "it starts closed")
	var id: int = world.find_most_watchable()
	click(stage.camera.to_screen(world.locate(id)) - Vector2(0, 15))
	var animal: WealdAnimal = world.read_animal(stage.selected)
	if not check(animal != null, "the click selected an animal"):
		return
	for text: String in [
		_name_of(animal.id),
		Words.age(animal.age_months) + " old",
		Words.sentence(watching.narrator.doing(animal)),
		"Hunger",
		"wariness",
		"Pack" if animal.species == "wolf" else "Herd",
	]:
		await until_it_says(watching.inspector, text)
	await press("Close", watching.inspector)
	check(stage.selected == 0 and not watching.inspector.visible, "the cross lets go")


func test_links_lead_to_mother_young_and_pack() -> void:
	await open(SMALL_WORLD, Vector2i(1280, 720))
	var birth: WealdEvent = step_to(
		func(event: WealdEvent) -> bool: return event.kind == "birth" and event.species == "wolf"
	)
	stage.selected = birth.id
	await until_it_says(watching.inspector, "pup, under a month old")
	await press(_name_of(birth.mother), watching.inspector)
	check_equal(stage.selected, birth.mother, "the mother")
	settle()
	var distance: float = stage.camera.get_centre().distance_to(world.locate(birth.mother))
	check(distance < 1.0, "the camera went to her")
	var mother: Dictionary = world.inspect(birth.mother)
	await until_it_says(watching.inspector, watching.narrator.names.pack_name(mother["group"]))
	await press(_name_of(mother["young"][0]), watching.inspector)
	check_equal(stage.selected, mother["young"][0], "her young")
	var mate: int = world.inspect(stage.selected)["group_members"][0]
	await press(_name_of(mate), watching.inspector)
	check_equal(stage.selected, mate, "the eldest of the pack")


func test_the_dead_show_their_cause_and_killer() -> void:
	await open()
	var death: WealdEvent = step_to(
		func(event: WealdEvent) -> bool: return event.cause == "predation"
	)
	await open(SMALL_WORLD + " --tick %d" % (death.tick - 10))
	stage.selected = death.id
	await until_it_says(watching.inspector, "Hunger")
	world.step(20)
	await until_it_says(watching.inspector, "was killed by " + _name_of(death.killer))
	check("Hunger" not in text_of(watching.inspector), "the dead have no hunger")
	await press(_name_of(death.killer), watching.inspector)
	check_equal(stage.selected, death.killer, "the killer")


func test_illness_is_shown_and_then_named_as_the_cause_of_death() -> void:
	await open()
	var disease: String = (
		"species.wolf.disease={contact=1, spread=0, from_outside=10, ill_months=0.3,"
		+ " fatal=1, fatal_to_frail=1, immune_months=1}"
	)
	check_equal(world.change_settings([disease]), "", "the disease is switched on")
	world.step(90)
	var sick: Array = Array(world.read_frame().ids).filter(
		func(id: int) -> bool: return world.read_animal(id).ill
	)
	if not check(not sick.is_empty(), "some wolf is ill"):
		return
	stage.selected = sick[0]
	await until_it_says(watching.inspector, "Ill")
	world.step(450)
	await until_it_says(watching.inspector, "died of disease")


func test_keys_alone_choose_and_follow_animals() -> void:
	await open()
	var seen: Dictionary[int, bool] = {}
	for step: int in 6:
		tap_key(KEY_N)
		seen[stage.selected] = true
	check_equal(seen.size(), 6, "different animals")
	tap_shifted(KEY_N)
	check_equal(stage.selected, seen.keys()[4], "the one before")
	check_equal(stage.camera.following, stage.selected, "whom it follows")
	check(watching.inspector.follow_button.button_pressed, "the button shows it")
	tap_key(KEY_F)
	check_equal(stage.camera.following, 0, "whom it follows after F")
	await press("Follow")
	check_equal(stage.camera.following, stage.selected, "whom it follows after the button")
	tap_key(KEY_ESCAPE)
	check(stage.selected == 0 and stage.camera.following == 0, "Escape lets go")


func test_a_seek_to_before_its_birth_closes_the_inspector_and_empties_the_feed() -> void:
	await open()
	var birth: WealdEvent = step_to(func(event: WealdEvent) -> bool: return event.kind == "birth")
	watching.feed.tell(birth)
	tap_shifted(KEY_R)
	check(watching.inspector.visible, "it shows the newborn")
	world.seek(0)
	await until(func() -> bool: return world.get_tick() == 0, "the seek ends")
	await frames(2)
	check(not watching.inspector.visible, "the inspector has closed")
	check(watching.feed.get_events().is_empty(), "the feed is empty")


func test_names_are_rarely_shared_and_follow_the_seed() -> void:
	await open()
	var names: Dictionary[String, bool] = {}
	for id: int in range(1, 1001):
		names[_name_of(id)] = true
	check(names.size() >= 990, "%d names among 1,000 animals" % names.size())
	var first: String = _name_of(1)
	world.seed = "2"
	world.start()
	check(_name_of(1) != first, "another world has other names")
	world.seed = "1"
	world.start()
	check_equal(_name_of(1), first, "the name in the same world again")


func test_every_activity_has_words() -> void:
	for activity: String in WealdWorld.get_activity_names():
		check(Phrases.new().activities(false).has(activity), activity)
