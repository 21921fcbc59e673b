extends Case
## The typed objects, beside the dictionaries that hold the same values.

## A script sets these up, and so they are no records.
const TOOLS: Array[StringName] = [
	&"WealdPainter",
	&"WealdChange",
	&"WealdReruns",
	&"WealdAnimalCanvas",
	&"WealdSettings",
	&"WealdSpeciesSettings"
]


func _world(world_name: String, size: int, overrides: PackedStringArray = []) -> WealdWorld:
	var world: WealdWorld = WealdWorld.new()
	world.world = world_name
	world.size = size
	world.overrides = overrides
	world.paused = true
	add_child(world)
	return world


## Checks that a record, or a list of them, has every value of its plain form.
func _check_same(typed: Variant, plain: Variant, what: String) -> void:
	if typed is Object:
		check(not plain.is_empty(), what + " has keys")
		for field: String in plain:
			_check_same(typed.get(field), plain[field], what + "." + field)
	elif typed is Array:
		var entries: Array = plain.values() if plain is Dictionary else plain
		if check_equal(typed.size(), entries.size(), what + "'s length"):
			for index: int in entries.size():
				_check_same(typed[index], entries[index], what)
	else:
		check_equal(typed, plain, what)


func _check_pairs(pairs: Dictionary[String, Array]) -> void:
	for what: String in pairs:
		check(not pairs[what][1].is_empty(), "there is some " + what)
		_check_same(pairs[what][0], pairs[what][1], what)


func test_objects_hold_what_the_dictionaries_do() -> void:
	var world: WealdWorld = _world("forest", 32)
	var events: Array[Array] = [[], []]
	world.event_occurred.connect(events[0].append)
	world.event_happened.connect(events[1].append)
	world.step(WealdWorld.TICKS_PER_MONTH)
	var frame: WealdFrame = world.read_frame()
	for index: int in frame.ids.size():
		if frame.species[index] == 1:
			world.remove_animal(frame.ids[index])
	world.step(3)
	var living: int = world.read_frame().ids[0]
	var dead: int = frame.ids[-1]
	var view: Rect2 = Rect2(0, 0, 500, 500)
	var code: String = _world("forest", 16).get_code()
	_check_pairs(
		{
			"event": events,
			"species": [world.read_species(), world.get_species()],
			"calendar": [world.read_calendar(), world.get_calendar()],
			"census": [world.read_census(), world.get_census()],
			"food web": [world.read_food_web(), world.get_food_web()],
			"frame": [world.read_frame(), world.get_frame()],
			"living animal": [world.read_animal(living), world.inspect(living)],
			"dead animal": [world.read_animal(dead), world.inspect(dead)],
			"record": [world.read_record(0, 9999, 9), world.get_record(0, 9999, 9)],
			"milestone": [world.read_milestones(), world.get_milestones()],
			"post-mortem": [world.read_post_mortems(), world.get_post_mortems()],
			"code": [WealdWorld.parse_code(code), WealdWorld.read_code(code)],
			"picture":
			[
				WealdPainter.new().paint_picture(world, view, 1.0),
				WealdPainter.new().paint(world, view, 1.0)
			],
		}
	)
	check_equal(world.read_census().find_species("wolf").count, 0, "wolves, found by name")
	check(world.read_census().find_species("yeti") == null, "an unknown species is null")
	check(not world.inspect(dead).has("motive"), "a dictionary leaves out what is not known")
	check_equal(world.read_animal(dead).motive, "", "an object has it empty")
	check(world.read_animal(0) == null and world.read_seek() == null, "nothing is null")


func test_every_property_is_read_only() -> void:
	var properties: int = 0
	for title: StringName in ClassDB.get_inheriters_from_class(&"RefCounted"):
		if title.begins_with("Weald") and title not in TOOLS:
			for property: Dictionary in ClassDB.class_get_property_list(title, true):
				var setter: StringName = ClassDB.class_get_property_setter(title, property["name"])
				check(setter.is_empty(), "%s.%s has no setter" % [title, property["name"]])
				check(property["type"] != TYPE_NIL, "%s.%s has a type" % [title, property["name"]])
				properties += 1
	check(properties > 100, "the records' classes were found")


func test_a_record_can_be_made_from_its_dictionary() -> void:
	var world: WealdWorld = _world("forest", 16)
	var fields: Dictionary = world.inspect(world.read_frame().ids[0])
	_check_same(WealdAnimal.from_dictionary(fields), fields, "animal")
	var event: WealdEvent = WealdEvent.from_dictionary({"age_months": 3, "id": [], "x": 1})
	check_equal([event.age_months, event.id], [3.0, 0], "what fits is taken, and the rest left")
