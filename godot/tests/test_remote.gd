extends Case
## The viewer against a real `weald serve` on loopback.

const WORLD: String = "--seed 7 --size 32"
const ROOMY: Vector2i = Vector2i(960, 600)

var _process_id: int = 0
var _address: String = "0"
var _folder: DirAccess = DirAccess.create_temp("weald-served")


func _exit_tree() -> void:
	_kill()


func test_a_follower_has_the_servers_hash_and_outlasts_a_restart() -> void:
	var main: Main = await _watch(WORLD, "follow", ROOMY)
	var world: WealdWorld = main.world
	await until(func() -> bool: return world.get_connection()["frames"] >= 3, "hashes come")
	check_equal(world.get_hash(), _run(WORLD, world.get_tick())["hash"], "the hash")
	# On a slow machine the animals that it opened on have walked away by now.
	main.stage.look_at_life()
	main.stage.paint()
	check(main.stage.animals_drawn > 0, "animals are drawn")
	main.remote.card.refresh()
	check_equal(main.remote.card.state.text, "Live", "the card")
	for fact: String in ["Following", "ms round trip", "kB used"]:
		check(fact in main.remote.card.detail.text, "the card says " + fact)
	for refusal: String in [world.scare(Vector2.ONE, 9.0), world.seek(0)]:
		check("can only be watched" in refusal, "it can change nothing")

	_kill()
	await until(_is_in.bind(world, "retrying"), "it notices the server go")
	main.remote.card.refresh()
	check(main.remote.card.state.text.begins_with("Trying again"), "the card says so")
	_serve(WORLD)
	await until(_is_in.bind(world, "live"), "it joins again", 60.0)
	var tick: int = world.get_tick()
	await until(func() -> bool: return world.get_tick() > tick + 30, "it plays on")
	check_equal(world.get_hash(), _run(WORLD, world.get_tick())["hash"], "the hash afterwards")
	var connection: Dictionary = world.get_connection()
	check_equal([connection["joins"], connection["desyncs"]], [2, 0], "joins and desyncs")


func test_asking_what_if_of_a_shared_world_gives_a_private_copy() -> void:
	var usual_folder: String = WorldKeeper.folder
	WorldKeeper.folder = _folder.get_current_dir().path_join("worlds")
	_serve(WORLD)
	for mode: String in ["follow", "frames"]:
		var main: Main = await open_viewer("--watch %s --mode %s" % [_address, mode], ROOMY)
		var world: WealdWorld = main.world
		for code: Key in [KEY_I, KEY_TAB, KEY_ENTER]:
			tap_key(code)
		await until(func() -> bool: return not world.is_watching(), "it leaves the server", 60.0)
		world.paused = true
		# The second copy also shows that the first one's cull did not reach the server.
		check_equal(world.get_hash(), _run(WORLD, world.get_tick())["hash"], "the copy's hash")
		await frames(3)
		var questions: Node = main.interface.what_if.toolbox.panel.get_node("%Questions")
		click((questions.get_child(0) as Control).get_global_rect().get_center())
		check_equal(world.get_head_counts()["wolf"], 0, "wolves in the copy")
		check(world.read_branches()[0].untouched, "the shared history is its trunk")
		check(main.history.keeper.get_open_id() != 0, "it is kept")
		main.free()
	WorldKeeper.folder = usual_folder


func test_a_wrong_hash_is_counted_and_healed() -> void:
	var main: Main = await _watch(WORLD, "follow")
	var world: WealdWorld = main.world
	var wrong: PackedByteArray = [4, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8]
	wrong.encode_u32(1, snappedi(world.get_connection()["tick"] + 30, 15))
	main.remote.set_process(false)
	world.deliver(wrong)
	await until(func() -> bool: return world.get_connection()["desyncs"] == 1, "it is counted")
	main.remote.set_process(true)
	await world.world_changed
	check_equal(world.get_connection()["joins"], 1, "connections")
	check_equal(world.get_hash(), _run(WORLD, world.get_tick())["hash"], "the hash")


func test_frames_show_the_servers_animals_and_answer_a_click() -> void:
	const PLANET: String = "--world planet --seed 7 --size 48"
	var main: Main = await _watch(PLANET, "frames --view ground", ROOMY)
	var world: WealdWorld = main.world
	var first: int = world.get_tick()
	await until(func() -> bool: return world.get_tick() > first + 20, "frames are played")
	check_equal(world.get_hash(), "", "it runs no world, so the hash")

	# Between frames a place is only a guess. A viewer that has just joined stands on one.
	world.paused = true
	await until(_is_in.bind(world, "resting"), "it rests")
	world.paused = false
	await world.world_changed
	var native: WealdWorld = WealdWorld.new()
	native.world = "planet"
	native.seed = "7"
	native.size = 48
	native.paused = true
	add_child(native)
	native.step(roundi(world.get_shown_time()))
	var frame: Dictionary = world.get_frame()
	check(frame["ids"].size() > 20, "animals are known")
	var worst: float = 0.0
	for at: int in frame["ids"].size():
		var error: Vector2 = frame["positions"][at] - native.locate(frame["ids"][at])
		worst = maxf(worst, main.stage.camera.shape.shortest(error).length())
	check_near(worst, 0.0, 0.01, "the furthest that one is from its place")

	await frames(2)
	var id: int = world.find_most_watchable()
	main.stage.camera.jump_to(world.locate(id), 1.0)
	main.stage.paint()
	click(Vector2(ROOMY) / 2.0 - Vector2(0, 8))
	await frames(2)
	id = main.stage.selected
	check(id != 0, "a click selects")
	await until(func() -> bool: return world.inspect(id).has("motive"), "its details come")
	check_near(world.inspect(id)["age_months"], native.inspect(id)["age_months"], 0.5, "its age")
	check(main.watching.inspector.visible, "the inspector is shown")
	check(not world.get_food_web()["links"].is_empty(), "there is a food web")
	tap_key(KEY_C)
	await frames(3)


func test_a_paused_viewer_receives_nothing_and_then_rejoins_the_present() -> void:
	var main: Main = await _watch(WORLD, "frames")
	var world: WealdWorld = main.world
	tap_key(KEY_SPACE)
	await until(_is_in.bind(world, "resting"), "it rests")
	var before: Dictionary = world.get_connection()
	await get_tree().create_timer(1.0).timeout
	check_equal(world.get_connection(), before, "the connection")
	tap_key(KEY_SPACE)
	await until(_is_in.bind(world, "live"), "it joins again")
	check(world.get_tick() >= before["tick"] + 10, "it has left out the pause")


func test_a_served_wilderness_has_stand_ins_and_offers_no_shepherding() -> void:
	var main: Main = await _watch("--world wilderness --size 256", "follow", ROOMY)
	main.stage.selected = main.world.find_most_watchable()
	check(main.watching.inspector.visible, "an animal is inspected")
	check(not main.watching.inspector.shepherd_button.visible, "there is no button")
	check("can only be watched" in main.world.shepherd(main.stage.selected), "a script is refused")
	main.stage.camera.jump_to(Vector2.ZERO, 0.2)
	main.stage.paint()
	check(main.stage.animals_drawn > 0, "the far corner is alive")


func _is_in(world: WealdWorld, state: String) -> bool:
	return world.get_connection()["state"] == state


func _watch(world: String, mode: String, window: Vector2i = WINDOW) -> Main:
	_serve(world)
	return await open_viewer("--watch %s --mode %s" % [_address, mode], window)


func _serve(world: String) -> void:
	var store: String = _folder.get_current_dir().path_join("world.db")
	var arguments: PackedStringArray = ["serve", "--store", store, "--listen", _address]
	var started: Dictionary = OS.execute_with_pipe(
		OS.get_environment("WEALD"), arguments + world.split(" ")
	)
	_process_id = started["pid"]
	_address = started["stdio"].get_line().trim_prefix("serving http://").trim_suffix("/")


func _kill() -> void:
	if _process_id != 0:
		OS.kill(_process_id)
		_process_id = 0


func _run(world: String, ticks: int) -> Dictionary:
	var output: Array = []
	var arguments: String = "run --json --ticks %d %s" % [ticks, world]
	OS.execute(OS.get_environment("WEALD"), arguments.split(" "), output)
	return JSON.parse_string(output[0])
