extends Case
## WealdWorld on its own, as another game would use it.


func _world(size: int = 32, seed_text: String = "1") -> WealdWorld:
	var world: WealdWorld = WealdWorld.new()
	world.size = size
	world.seed = seed_text
	add_child(world)
	return world


func test_it_starts_and_plays_with_no_viewer() -> void:
	var world: WealdWorld = _world()
	await until(func() -> bool: return world.get_tick() > 5, "it plays by itself")
	var frame: Dictionary = world.get_frame()
	var counts: Dictionary = world.get_head_counts()
	check(counts["deer"] > 0 and counts["wolf"] > 0, "both species live")
	for column: String in frame:
		check_equal(frame[column].size(), counts["deer"] + counts["wolf"], column)
	var animal: Dictionary = world.inspect(frame["ids"][3])
	check_equal(animal["position"], frame["positions"][3], "inspected position")
	check_equal(
		animal["activity"], WealdWorld.get_activity_names()[frame["activities"][3]], "doing"
	)
	check_equal(world.find_nearest(animal["position"], 0.1), animal["id"], "nearest animal")


func test_handlers_can_query_the_world_and_signals_match_the_census() -> void:
	var world: WealdWorld = _world(48)
	var heard: Dictionary[String, int] = {"births": 0, "deaths": 0, "hunts": 0, "events": 0}
	world.born.connect(
		func(id: int, species: String, _position: Vector2, _mother: int) -> void:
			heard["births"] += int(world.inspect(id)["species"] == species)
	)
	world.died.connect(
		func(id: int, _species: String, _position: Vector2, cause: String) -> void:
			var dead: Dictionary = world.inspect(id)
			heard["deaths"] += int(not dead["alive"] and dead["cause"] == cause)
	)
	world.hunt_began.connect(
		func(_id: int, _species: String, _position: Vector2, prey: int) -> void:
			heard["hunts"] += int(not world.get_hash().is_empty() and prey > 0)
	)
	world.event_happened.connect(func(_event: Dictionary) -> void: heard["events"] += 1)
	world.step(WealdWorld.TICKS_PER_YEAR * 3 / 2)

	var counted: Dictionary[String, int] = {"births": 0, "deaths": 0, "hunts": 0}
	for row: Dictionary in world.get_census()["species"].values():
		counted["births"] += row["births"]
		counted["hunts"] += row["hunts"]
		for deaths: int in row["deaths"].values():
			counted["deaths"] += deaths
	for kind: String in counted:
		check(counted[kind] > 0, "there were " + kind)
		check_equal(heard[kind], counted[kind], kind)
	check(heard["events"] > heard["births"] + heard["deaths"] + heard["hunts"], "other events came")


func test_a_handler_can_replace_the_world() -> void:
	var world: WealdWorld = _world()
	world.event_happened.connect(
		func(_event: Dictionary) -> void:
			world.seed = "2"
			world.start()
	)
	world.step(WealdWorld.TICKS_PER_YEAR)
	check_equal(world.get_tick(), 0, "the new world is not stepped for the old one")
	check_equal(world.get_hash(), _world(32, "2").get_hash(), "hash")


func test_the_largest_seeds_survive() -> void:
	var hashes: Dictionary[String, bool] = {}
	for text: String in [
		"9007199254740992", "9007199254740993", "18446744073709551614", "18446744073709551615"
	]:
		var world: WealdWorld = _world(16, text)
		check_equal(JSON.parse_string(JSON.stringify(world.seed)), text, "seed through JSON")
		hashes[world.get_hash()] = true
	check_equal(hashes.size(), 4, "different worlds")


func test_bad_properties_are_named_and_the_old_world_carries_on() -> void:
	var cases: Array[Array] = [
		["seed", "18446744073709551616", "seed"],
		["seed", "-1", "seed"],
		["size", -4, "size"],
		["size", 1 << 40, "size"],
		["world", "tundra", "tundra"],
		["world", "res://missing.toml", "missing.toml"],
		["overrides", PackedStringArray(["map.size"]), "KEY=VALUE"],
		["overrides", PackedStringArray(["map.sise=4"]), "sise"],
	]
	for bad: Array in cases:
		var world: WealdWorld = _world(16)
		var before: String = world.get_hash()
		world.set(bad[0], bad[1])
		var problem: String = world.start()
		check(problem.contains(bad[2]), "%s: `%s` names %s" % [bad[1], problem, bad[2]])
		check_equal(world.get_hash(), before, "the running world")


func test_no_argument_makes_it_fail() -> void:
	var idle: WealdWorld = WealdWorld.new()
	idle.autostart = false
	add_child(idle)
	var painter: WealdPainter = WealdPainter.new()
	for world: WealdWorld in [idle, _world(16)]:
		for number: float in [NAN, INF, -INF, -1.0, 0.0, 1e30]:
			world.speed = number
			world.advance(number)
			world.speed = 1.0
			world.frame_budget_ms = number
			world.advance(0.1)
			world.frame_budget_ms = 1.0
			world.find_nearest(Vector2.ONE * number, number)
			painter.paint(world, Rect2(number, -number, number, number), number)
			check_equal(painter.pick(Vector2.ONE * number, number), 0, "a pick with no models")
		for id: int in [-1, 0, 1 << 32, (1 << 32) + 1]:
			check(world.inspect(id).is_empty() and not world.locate(id).is_finite(), "nobody")
		world.step(-5)
		check_equal(world.get_ground(Vector2i(-1, 99)), "", "ground off the map")
		check_equal(world.get_census().is_empty(), world == idle, "census")
	check(painter.paint(null, Rect2(), 1.0).is_empty(), "a picture of no world")
	check(painter.set_models({"oak": "{"})["error"].contains("oak"), "a bad manifest is named")
