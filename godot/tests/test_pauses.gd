extends InterfaceCase
## Whatever pauses the world stops it on that very tick, at any speed.

const SPEEDS: Array[float] = [4.0, 64.0, INF]


func test_a_verdict_stops_the_world_on_its_tick_each_time_it_is_played() -> void:
	await open("--scenario water-out-of-spiral/deer/2 --speed 0")
	var decided: int = watching.scenario.trial.decided
	for speed: float in SPEEDS:
		_play_until_paused(speed)
		_check_stopped_at(decided, speed)
		await until_it_says(watching.scenario, "Passed")
		check("extinct" not in text_of(watching.clock), "the deer is alive beside its verdict")
		world.seek(1)
		await world.seek_finished
		await frames(2)


func test_a_chosen_event_stops_the_world_on_its_tick() -> void:
	for speed: float in SPEEDS:
		await open()
		interface.preferences.write("pause_on_deaths", true)
		var victim: int = world.find_most_watchable()
		check_equal(world.remove_animal(victim, 37), "", "ordering a death")
		_play_until_paused(speed)
		var death: WealdEvent = watching.feed.get_events()[0]
		check_equal([death.kind, death.id], ["death", victim], "the event that is told")
		_check_stopped_at(37, speed)
		check(interface.get_toast().begins_with("Paused. "), "it says why")


func test_an_event_out_of_view_can_be_let_pass() -> void:
	await open("--size 64 --speed 0")
	interface.preferences.write("pause_on_deaths", true)
	interface.preferences.write("pause_in_view_only", true)
	var near: int = world.find_most_watchable()
	var far: int = near
	for id: int in world.read_frame().ids:
		if _picture_distance(id, near) > _picture_distance(far, near):
			far = id
	stage.camera.jump_to(world.locate(near), 1.0)
	check(not stage.sees(world.locate(far), 300.0), "one of them is out of view")
	world.remove_animal(far, 4)
	world.remove_animal(near, 9)
	_play_until_paused(INF)
	check(not world.read_animal(far).alive, "the first has died")
	_check_stopped_at(9, INF)


func test_past_the_limit_on_animals_it_pauses_and_says_why() -> void:
	await _open_with_a_crowd_due_at(20)
	_play_until_paused(INF)
	_check_stopped_at(20, INF)
	check(_tells_of_the_limit(), "it says: " + interface.get_toast())
	interface.clear_toast()
	tap_key(KEY_SPACE)
	world.advance(0.25)
	_check_stopped_at(20, INF)
	check(_tells_of_the_limit(), "asked to play, it says so again")
	world.change_settings(["limits.animals=100000"])
	tap_key(KEY_SPACE)
	await until(func() -> bool: return world.get_tick() > 30, "with a higher limit it plays on")


func test_a_skip_stops_at_the_limit_on_animals() -> void:
	await _open_with_a_crowd_due_at(20)
	main.history.travel.skip(5)
	await world.seek_finished
	_check_stopped_at(20, 1.0)
	check(_tells_of_the_limit(), "it says: " + interface.get_toast())


func _open_with_a_crowd_due_at(tick: int) -> void:
	var founders: String = " --set species.deer.founders=20 --set species.wolf.founders=0"
	await open(SMALL_WORLD + founders + " --set limits.animals=100")
	for herd: int in 4:
		var place: Vector2 = Vector2.ONE * (8.0 + 8.0 * herd)
		check_equal(world.release_animals("deer", place, 30, tick), "", "ordering a release")


func _tells_of_the_limit() -> bool:
	var toast: String = interface.get_toast()
	return toast.begins_with("Paused. ") and toast.contains("limits.animals")


func _picture_distance(one: int, other: int) -> float:
	return WealdPainter.to_picture(world.locate(one) - world.locate(other)).length()


## In long frames, so that each would go well past the tick.
func _play_until_paused(speed: float) -> void:
	world.speed = speed
	world.frame_budget_ms = 200.0
	world.paused = false
	for frame: int in 2000:
		if not world.paused:
			world.advance(0.25)


func _check_stopped_at(tick: int, speed: float) -> void:
	check_equal(
		[world.paused, world.get_tick(), world.get_shown_time()],
		[true, tick, float(tick)],
		"paused, tick and time shown at speed %s" % speed
	)
