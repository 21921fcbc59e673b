extends AddonCase
## A game's player among the animals, and what it can do to them.

const HERE: Vector2 = Vector2(20.5, 11.5)


func _hungry_wolf(world: WealdWorld) -> int:
	world.change_settings(["species.wolf.hunting.below_hunger=1"])
	return add_animal(world, "wolf", HERE + Vector2(7, 0))


func _prey() -> WealdPresence:
	var presence: WealdPresence = WealdPresence.new()
	presence.is_prey = true
	return presence


func test_deer_run_from_a_threat_for_as_long_as_its_node_is_there() -> void:
	var world: WealdWorld = meadow()
	var flees: Callable = func() -> bool:
		var deer: int = add_animal(world, "deer", HERE + Vector2(2, 0))
		seconds(world, 0.5)
		return world.read_animal(deer).activity == "flee"
	var presence: WealdPresence = WealdPresence.new()
	var body: Node2D = carry(presence, HERE)
	seconds(world, 20)
	check(flees.call(), "in plain sight")
	presence.visibility = 0.2
	check(not flees.call(), "hidden")
	presence.noise = 4.0
	check(flees.call(), "hidden and loud")
	presence.is_threat = false
	check(not flees.call(), "no threat")
	presence.is_threat = true
	presence.world = meadow()
	check(not flees.call(), "in another world")
	presence.world.free()
	check(presence.world == null and not flees.call(), "in a world that has gone")
	presence.world = world
	check(flees.call(), "in this world")
	body.free()
	check(not flees.call(), "gone")


func test_wolves_bite_prey_in_2d_and_3d_until_a_fire_is_lit() -> void:
	for is_3d: bool in [false, true]:
		var world: WealdWorld = meadow()
		var presence: WealdPresence = _prey()
		var body: Node = carry(presence, HERE)
		if is_3d:
			body = Node3D.new()
			body.position = Vector3(HERE.x, 50.0, HERE.y) * TILE
			add_child(body)
			presence.reparent(body)
		var bites: Array[Array] = []
		presence.bitten.connect(
			func(id: int, species: String) -> void:
				bites.append([id, species, world.locate(id).distance_to(HERE) < 1.0])
		)
		var wolf: int = _hungry_wolf(world)
		seconds(world, 8)
		check(bites.size() > 1 and bites[0] == [wolf, "wolf", true], "bites: %s" % [bites])
		body.add_child(WealdZone.new())
		seconds(world, 4)
		bites.clear()
		seconds(world, 30)
		check(bites.is_empty() and world.locate(wolf).distance_to(HERE) > 4.5, "kept off")
		body.free()


func test_the_wolves_of_each_generated_world_bite_with_no_transform_set() -> void:
	for world_name: String in ["forest", "planet", "wilderness", "valley"]:
		var world: WealdWorld = unstarted()
		world.world = world_name
		world.size = 64
		world.overrides = ["species.wolf.hunting.below_hunger=1"]
		add_child(world)
		var place: Vector2 = world.locate(world.find_most_watchable())
		Array(world.read_frame().ids).map(world.remove_animal)
		world.release("wolf", place, 1)
		var presence: WealdPresence = _prey()
		var biters: Array[String] = []
		presence.bitten.connect(func(_id: int, species: String) -> void: biters.append(species))
		var body: Node2D = carry(presence, place / TILE)
		seconds(world, 5)
		check("wolf" in biters, "wolves bite in the " + world_name)
		body.free()


func test_a_zone_attracts_only_the_species_that_it_names() -> void:
	var world: WealdWorld = meadow()
	var zone: WealdZone = WealdZone.new()
	zone.attracts = true
	zone.radius = 12.0
	zone.species = ["deer"]
	carry(zone, HERE)
	world.change_settings(["species.wolf.hunting.below_hunger=0"])
	var deer: int = add_animal(world, "deer", HERE + Vector2(9, 0))
	add_animal(world, "wolf", HERE - Vector2(9, 0))
	seconds(world, 15)
	check_equal(world.find_in_radius(HERE, 4.0), PackedInt64Array([deer]), "those that came")


func test_the_verbs_act_on_the_ids_that_a_release_tells() -> void:
	var world: WealdWorld = meadow()
	var ids: PackedInt64Array = world.release("deer", HERE, 4).ids
	var wolf: int = world.release("wolf", Vector2(2, 2), 1).ids[0]
	var outcomes: Array[String] = [
		world.wound_animal(ids[0], 1.0),
		world.wound_animal(ids[1], 0.05, true),
		world.kill_animal(ids[2]),
		world.harvest_carcass(ids[2], 0.5),
		world.feed_animal(ids[3]),
		world.steer_animal(ids[3], Vector2(30, 4), "sprint"),
		world.order_animal(wolf, "ahead_walk"),
	]
	check_equal("".join(outcomes), "", "refusals")
	world.step(1)
	check_equal(world.read_animal(wolf).species, "wolf", "the second release")
	check(world.read_animal(ids[0]).injured, "wounded")
	check_near(world.read_animal(ids[2]).meat, 0.5, 0.01, "meat left")
	check(world.read_animal(ids[3]).hunger > world.read_animal(ids[0]).hunger + 0.05, "fed")
	seconds(world, 8)
	check_equal(world.read_animal(ids[1]).cause, "injury", "a fatal wound")
	check(world.locate(ids[3]).distance_to(Vector2(30, 4)) < 0.5, "steered")
	check_equal(world.read_animal(wolf).activity, "wander", "ordered")
	world.hand_back_animal(ids[3])
	seconds(world, 3)
	check(world.read_animal(ids[3]).activity != "idle", "handed back")

	for refused: Array in [
		[world.release("elk", HERE, 1).problem, "elk"],
		[world.release("deer", HERE, -1).problem, "-1"],
		[world.kill_animal(ids[2]), "no living animal"],
		[world.harvest_carcass(ids[0]), "no carcass"],
		[world.wound_animal(ids[0], NAN), "months"],
		[world.feed_animal(ids[0], 2.0), "from 0 to 1"],
		[world.steer_animal(ids[0], HERE, "gallop"), "stroll"],
		[world.steer_animal(ids[0], Vector2.INF), "not on the map"],
		[world.order_animal(ids[0], "sit"), "`sit`"],
	]:
		check(refused[0].contains(refused[1]), "`%s` names %s" % refused)


func test_queries_agree_with_a_search_of_the_frame() -> void:
	var world: WealdWorld = unstarted()
	world.overrides = []
	add_child(world)
	var frame: WealdFrame = world.read_frame()
	var box: Rect2 = Rect2(10, 20, 50, 30)
	for species: int in [-1, 0, 1]:
		var in_box: Array[int] = []
		var in_circle: Array[int] = []
		for index: int in frame.ids.size():
			if species in [-1, frame.species[index]] and box.has_point(frame.positions[index]):
				in_box.append(frame.ids[index])
			if species in [-1, frame.species[index]] and frame.positions[index].length() < 40.0:
				in_circle.append(frame.ids[index])
		var named: String = ["deer", "wolf", ""][species]
		var near: PackedInt64Array = world.find_in_radius(Vector2.ZERO, 40.0, named)
		check(world.locate(near[0]).length() < world.locate(near[-1]).length(), "nearest first")
		for pair: Array in [[world.find_in_rect(box, named), in_box], [near, in_circle]]:
			pair[0].sort()
			pair[1].sort()
			check(not pair[1].is_empty() and pair[0] == PackedInt64Array(pair[1]), named)


func test_a_players_walk_replays_exactly_unless_no_log_is_kept() -> void:
	var hashes: Array[String] = []
	for keeps_log: bool in [true, false]:
		var world: WealdWorld = meadow()
		world.keeps_log = keeps_log
		var body: Node2D = carry(WealdPresence.new(), Vector2(5, 11))
		var deer: int = add_animal(world, "deer", HERE)
		for tick: int in 300:
			body.position.x += 0.08 * TILE
			world.step(1)
		check(world.locate(deer).distance_to(HERE) > 3.0, "the deer ran")
		hashes.append(world.get_hash())
		body.free()
		check_equal(world.seek(100).is_empty(), keeps_log, "a seek backward is taken")
		if keeps_log:
			await world.seek_finished
			world.step(201)
			check_equal(world.get_hash(), hashes[0], "the replay")
	check_equal(hashes[1], hashes[0], "the same life with no log")


func test_no_number_makes_a_node_fail() -> void:
	var world: WealdWorld = meadow()
	world.release("deer", Vector2(39, 21), 5)
	_hungry_wolf(world)
	var animals: WealdAnimals = WealdAnimals.new()
	var own: SpriteFrames = SpriteFrames.new()
	own.add_frame(&"default", PlaceholderTexture2D.new())
	animals.sprite_frames = {"deer": own, "wolf": own}
	animals.world = world
	add_child(animals)
	var presence: WealdPresence = _prey()
	var zone: WealdZone = WealdZone.new()
	var body: Node2D = carry(presence, Vector2(40, 22))
	body.add_child(zone)
	for number: float in [0.0, NAN, INF, -1.0, 1e30, 1e-30, 16.0]:
		for property: StringName in [&"noise", &"visibility", &"radius", &"animal_scale"]:
			for node: Node in [presence, zone, animals]:
				node.set(property, number)
			seconds(world, 2)
			await frames(1)
		world.tile_transform = Transform2D.IDENTITY.scaled(Vector2.ONE * number)
		world.longest_advance = number
		world.advance(number)
		world.find_in_rect(Rect2(number, number, number, -number))
		world.read_frame()
		await frames(1)
	check_equal(world.load_bytes(world.save_bytes()), "", "its save loads")
	await frames(2)
	check(animals.drawn > 0, "it draws again")


func test_a_handler_can_free_the_level() -> void:
	for signal_name: String in ["bitten", "event_occurred"]:
		for is_playing: bool in [false, true]:
			var level: Node = Node.new()
			add_child(level)
			var world: WealdWorld = meadow(level)
			var presence: WealdPresence = _prey()
			carry(presence, HERE, level)
			_hungry_wolf(world)
			world.release("deer", Vector2.ONE, 3)
			var calls: Array[int] = [0]
			var free_level: Callable = func(..._arguments: Array) -> void:
				calls[0] += 1
				level.free()
			(presence if signal_name == "bitten" else world).connect(signal_name, free_level)
			var nodes: Array[int] = [world.get_instance_id(), presence.get_instance_id()]
			world.speed = 30.0
			world.paused = not is_playing
			if not is_playing:
				seconds(world, 60)
			await until(func() -> bool: return not nodes.any(is_instance_id_valid), "all is freed")
			check_equal(calls[0], 1, "signals")


func test_a_save_keeps_the_milestones() -> void:
	var world: WealdWorld = meadow()
	var deer: int = add_animal(world, "deer", HERE)
	seconds(world, 70)
	world.kill_animal(deer)
	seconds(world, 1)
	var before: Array[Dictionary] = world.get_milestones()
	check(before.any(func(it: Dictionary) -> bool: return it["kind"] == "extinction"), "one came")
	var other: WealdWorld = meadow()
	other.load_bytes(world.save_bytes())
	check_equal(other.get_milestones(), before, "milestones")


func test_a_night_passes_in_one_call_if_the_game_allows_it() -> void:
	var world: WealdWorld = meadow()
	world.paused = false
	world.frame_budget_ms = 1000.0
	world.advance(60.0)
	check_equal(world.get_shown_time(), 3.75, "by default")
	world.longest_advance = INF
	world.advance(60.0)
	check_equal(world.get_shown_time(), 903.75, "with no limit")
