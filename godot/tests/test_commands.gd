extends Case
## What the node offers to other people's games: saves, commands and seeking.

const MIDDLE: Vector2 = Vector2(12, 12)


func _world() -> WealdWorld:
	var world: WealdWorld = WealdWorld.new()
	world.size = 24
	world.paused = true
	add_child(world)
	return world


func _deer(world: WealdWorld) -> Dictionary:
	return world.get_census()["species"]["deer"]


func test_a_save_has_the_same_future_and_spoilt_bytes_change_nothing() -> void:
	var world: WealdWorld = _world()
	var other: WealdWorld = _world()
	world.step(300)
	var bytes: PackedByteArray = world.save_bytes()
	check_equal(other.load_bytes(bytes), "", "loading")
	var flipped: PackedByteArray = bytes.duplicate()
	flipped[200] ^= 1
	for spoilt: PackedByteArray in [PackedByteArray(), bytes.slice(0, 99), flipped]:
		check(other.load_bytes(spoilt).contains("save"), "spoilt bytes are refused")
	world.step(300)
	other.step(300)
	check_equal(other.get_hash(), world.get_hash(), "the hash")


func test_commands_happen_at_their_ticks_are_counted_and_are_replayed() -> void:
	var world: WealdWorld = _world()
	var count: int = _deer(world)["count"]
	var ids: PackedInt64Array = world.get_frame()["ids"]
	check_equal(world.remove_animal(ids[0]), "", "removing")
	check_equal(world.release_animals("deer", MIDDLE, 3, 10), "", "releasing")
	check_equal(world.scare(MIDDLE, 64.0, 20), "", "scaring")
	world.step(9)
	check_equal([_deer(world)["count"], _deer(world)["deaths"]["removed"]], [count - 1, 1], "at 9")
	world.step(1)
	check_equal([_deer(world)["count"], _deer(world)["released"]], [count + 2, 3], "at 10")
	world.step(11)
	check_equal(world.inspect(ids[1])["activity"], "flee", "at 21")
	check_equal(world.get_code(), "", "a commanded world's code")

	world.step(79)
	var before: String = world.get_hash()
	for tick: int in [5, 100]:
		world.seek(tick)
		check(await world.seek_finished, "the seek to %d arrives" % tick)
	check_equal(world.get_hash(), before, "the hash after a replay")
	world.scare(MIDDLE, 64.0, 150)
	world.cancel_commands()
	world.step(51)
	var scared: int = world.get_frame()["activities"].count(
		WealdWorld.get_activity_names().find("flee")
	)
	check(scared < world.get_frame()["ids"].size() / 2.0, "a cancelled scare does not happen")


func test_nonsense_is_refused_and_changes_nothing() -> void:
	var idle: WealdWorld = WealdWorld.new()
	idle.autostart = false
	add_child(idle)
	var world: WealdWorld = _world()
	world.step(5)
	var before: PackedByteArray = world.save_bytes()
	var refusals: Array[String] = [
		idle.scare(MIDDLE, 1.0),
		idle.seek(5),
		world.scare(Vector2(NAN, 1.0), 1.0),
		world.scare(MIDDLE, INF),
		world.scare(MIDDLE, 1.0, 5),
		world.scare(MIDDLE, 1.0, -1),
		world.remove_animal(1 << 40),
		world.remove_animal(99999),
		world.release_animals("elk", MIDDLE, 1),
		world.release_animals("deer", MIDDLE, -1),
		world.release_animals("deer", Vector2(-1, 99), 1),
		world.change_settings(["grass.growth"]),
		world.change_settings(["grass.growth=2", "map.size=9"]),
		world.seek(-1),
	]
	check_equal(refusals.find(""), -1, "the first that was accepted")
	check_equal(world.save_bytes(), before, "the save")
	check(world.get_record(9, -9, -9)["ticks"].is_empty(), "a backward range is empty")
	check(WealdWorld.read_code("é".repeat(9999)).has("problem"), "so is a code")


func test_a_library_never_saves_another_world_over_the_open_one() -> void:
	var folder: DirAccess = DirAccess.create_temp("weald")
	var library: WealdLibrary = WealdLibrary.at(folder.get_current_dir())
	var world: WealdWorld = _world()
	world.step(7)
	check_equal(library.add("Mine", world), "", "adding")
	world.start()
	library.autosave(world)
	library.close()
	world.world_changed.connect(library.get_worlds)
	check_equal(library.open(1, world)["problem"], "", "opening, with a handler that calls back")
	check_equal(world.get_tick(), 7, "the tick")
	library.close()
