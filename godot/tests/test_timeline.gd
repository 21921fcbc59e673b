extends HistoryCase
## Seeking, skipping and post-mortems, in the real scene and against the command line.

const SMALL: String = "--seed 7 --size 24"
const NO_PREY: String = SMALL + " --set species.deer.founders=0"


func _check_hash(options: String = SMALL) -> void:
	var tick: int = main.world.get_tick()
	var expected: Dictionary = weald("run %s --ticks %d" % [options, tick])
	check_equal(main.world.get_hash(), expected.get("hash"), "the hash at tick %d" % tick)


func test_dragging_shows_the_world_that_the_command_line_has_at_that_tick() -> void:
	await launch(SMALL + " --tick 30000")
	var track: TimelineTrack = main.history.timeline.track
	var area: Rect2 = track.get_global_rect()
	check(get_viewport().get_visible_rect().encloses(area), "the track is inside the window")
	var at: Callable = func(tick: int) -> Vector2:
		return area.position + Vector2(track.chart.x_of(tick), area.size.y - 15.0)
	drag(at.call(29000), at.call(12345))
	await arrival()
	check_near(main.world.get_tick(), 12345, 50, "the tick under the pointer")
	_check_hash()
	check_equal(main.world.get_history_end(), 30000, "what followed is remembered")
	check_equal(track.chart.record.ticks[-1], 29700, "and still charted")
	tap_key(KEY_END)
	await arrival()
	check_equal(main.world.get_tick(), 30000, "End returns to the present")
	_check_hash()


func test_the_keyboard_reaches_any_tick() -> void:
	await launch(SMALL + " --tick 20000")
	tap_key(KEY_BRACKETLEFT)
	tap_key(KEY_T)
	for held: String in ["shift_pressed", "ctrl_pressed"]:
		var event: InputEventKey = InputEventKey.new()
		event.keycode = KEY_LEFT
		event.pressed = true
		event.set(held, true)
		send(event)
		key(KEY_LEFT, false)
	await arrival()
	check_equal(main.world.get_tick(), 20000 - 900 - YEAR - 1, "a month, a year and a tick back")
	_check_hash()
	var chart: TimelineChart = main.history.timeline.track.chart
	tap_key(KEY_UP)
	check(chart.last - chart.first < YEAR, "Up zooms in")
	tap_key(KEY_HOME)
	await arrival()
	check_equal([main.world.get_tick(), chart.first], [0, 0], "Home, with the view following")


func test_a_skip_shows_progress_stops_where_it_is_and_gives_an_account() -> void:
	await launch(SMALL)
	tap_key(KEY_J)
	await enter("0")
	check(dialog_text().contains("from 1 to"), "0 years are refused")
	await enter("10000")
	await until(func() -> bool: return main.history.travel.card.visible, "progress shows")
	await until(func() -> bool: return main.world.get_history_end() > YEAR, "frames keep coming")
	tap_key(KEY_ESCAPE)
	await frames(2)
	check(main.world.get_tick() > YEAR, "what was skipped so far is kept")
	check(dialog() is AccountDialog and dialog_text().contains("passed"), "an account follows")
	_check_hash()


func test_a_cancelled_rewind_leaves_the_world_alone() -> void:
	await launch(SMALL + " --tick 5000")
	var before: String = main.world.get_hash()
	main.history.travel.go_to(2000)
	tap_key(KEY_ESCAPE)
	await frames(3)
	check_equal(main.world.get_hash(), before, "the hash")


func test_an_extinction_opens_the_report_of_weald_why_and_can_be_watched_again() -> void:
	var expected: Dictionary = weald("why %s --years 3" % NO_PREY)["extinctions"][0]
	var replay: String = expected["replay"].get_slice(" -- ", 1)
	await launch(replay)
	check(main.world.get_head_counts()["wolf"] > 0, "the printed command opens before the end")
	var opening: String = main.world.get_hash()
	main.world.step(int(expected["tick"]) - main.world.get_tick())
	if not check(dialog() is PostMortemDialog, "the report opens by itself"):
		return
	for part: String in ["headline", "diagnosis"]:
		check(dialog_text().contains(expected[part]), "it has the command line's %s" % part)
	main.world.seek_finished.connect(main.world.set_process.bind(false).unbind(1))
	await press("Watch it happen")
	await arrival()
	check_equal(main.world.get_hash(), opening, "the replay begins where the command does")
	check_equal(main.world.inspect(main.stage.selected).get("species"), "wolf", "it follows")
	var chart: TimelineChart = main.history.timeline.track.chart
	click(chart.global_position + Vector2(chart.x_of(int(expected["tick"])), 9.0))
	check(dialog() is PostMortemDialog, "its badge on the timeline opens the report again")


func test_a_save_is_branched_as_the_command_line_branches_it() -> void:
	var save: String = scratch("start.weald")
	var saved: Dictionary = weald("run %s --ticks 2000 --save %s" % [SMALL, save])
	var branch: String = "--load %s --set grass.growth=2" % save
	await launch(branch + " --tick 5000")
	check_equal(main.world.get_hash(), weald("run %s --ticks 3000" % branch)["hash"], "the hash")
	check_equal(main.world.get_milestones()[0]["kind"], "change", "the timeline marks it")
	await launch(branch + " --tick 700")
	_check_hash()
	await launch("--code %s --tick 2000" % saved["code"].to_lower())
	check_equal(main.world.get_hash(), saved["hash"], "the hash from its code")


func test_options_that_cannot_be_met_name_the_cause() -> void:
	var world: WealdWorld = WealdWorld.new()
	world.autostart = false
	add_child(world)
	var save: String = scratch("start.weald")
	weald("run %s --ticks 1 --save %s" % [SMALL, save])
	var causes: Dictionary[String, String] = {
		"--load %s --seed 8" % save: "seed 7, not 8",
		"--load %s --size 48" % save: "size 24, not 48",
		"--load %s --set map.size=48" % save: "map.size",
		"--load %s.gone" % save: "cannot read",
		"--load res://icon.svg": "not a Weald save",
		"--code 0000-0000-0000": "typo",
		"--code 0000-0000-0000 --seed 3": "cannot be used with --seed",
	}
	for line: String in causes:
		var options: ViewerOptions = ViewerOptions.new(line.split(" "))
		options.configure(world)
		var problem: String = WorldSource.from_options(world, options)
		check(problem.contains(causes[line]), "`%s` gives `%s`" % [line, problem])
