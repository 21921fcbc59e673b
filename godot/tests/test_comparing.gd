extends WhatIfCase
## Two branches side by side, and the trials that weigh their difference.

## Short months make a trial of three years quick.
const QUICK: String = "--seed 7 --size 24 --speed 0 --set climate.month_seconds=20"


func test_two_clicks_run_a_world_without_wolves_beside_the_original() -> void:
	await launch(SMALL + " --tick 100")
	await press("What if?")
	await press("…there were no wolves?")
	check(not world.paused and world.speed > 1.0, "it runs")
	await until(func() -> bool: return world.get_tick() > 2000, "months pass", 120.0)
	check(not interface.has_dialog(), "no report on the wolves is in the way")
	world.paused = true
	await abreast()
	what_if.comparing.refresh()
	var other: WealdWorld = what_if.comparing.view.second.world
	check_equal(other.get_shown_time(), world.get_shown_time(), "the other view's moment")
	var command: String = "weald run --seed 7 --size 32 --ticks %d" % other.get_tick()
	check_equal(other.get_hash(), hash_of(command), "the other view's hash")
	check_equal(world.get_head_counts()["wolf"], 0, "wolves here")

	var card: ComparisonCard = what_if.comparing.card
	var plot: ComparisonPlot = card.charts[1].plot
	var wolves: int = other.get_head_counts()["wolf"]
	check(
		wolves > 0 and plot.lines[0][-1].y == wolves and plot.lines[1][-1].y == 0.0,
		"both lines are charted"
	)
	check_equal([plot.changes[0].size(), plot.changes[1][0].tick], [0, 101], "the marks")
	var sentence: String = "“Without wolves” has no wolves, and “Untouched” has %d." % wolves
	check(sentence in text_of(card), text_of(card))


func test_one_camera_serves_both_views_and_a_click_turns_to_the_other() -> void:
	await launch(SMALL + " --tick 100")
	await ask("…there were no wolves?")
	var second: Stage = what_if.comparing.view.second.stage
	stage.camera.jump_to(Vector2(16.0, 16.0))
	for from: Vector2 in [Vector2(380.0, 180.0), Vector2(700.0, 180.0)]:
		var before: Vector2 = stage.camera.position
		drag(from, from + Vector2(40.0, 10.0))
		click(from, MOUSE_BUTTON_WHEEL_DOWN)
		settle()
		check(stage.camera.position != before, "a drag in either view pans")
		check(second.camera.get_view().is_equal_approx(stage.camera.get_view()), "they look alike")
	var tick: int = world.get_tick()
	click(Vector2(380.0, 180.0))
	await abreast()
	check_equal([world.get_branch(), world.get_tick()], [0, tick], "the branch and the tick")
	check_equal(stage.camera.pane.position, Vector2.ZERO, "each branch keeps its side")
	check_equal(what_if.comparing.view.second.world.get_head_counts()["wolf"], 0, "wolves there")
	tap_shifted(KEY_I)
	await frames(2)
	check_equal(stage.camera.get_screen().size, Vector2(SMALLEST), "the one view that is left")


func test_both_views_are_drawn_alike_until_the_branches_part() -> void:
	await launch(SMALL + " --tick 100")
	await ask("…a drought came?")
	main.history.travel.go_to(50)
	await abreast()
	stage.look_at_life()
	interface.is_hidden = true
	await frames(3)
	stage.paint()
	var picture: Image = screenshot()
	var unlike: Array[int] = [0, 0]
	for y: int in range(20, 460, 8):
		for x: int in range(20, 440, 8):
			for shift: int in 2:
				var there: Color = picture.get_pixel(x + 480 + 9 * shift, y)
				unlike[shift] += int(absf(picture.get_pixel(x, y).g - there.g) > 0.03)
	check(unlike[0] < 30 and unlike[1] > 300, "unlike pixels, in place and shifted: %s" % [unlike])


func test_trials_join_the_bands_and_end_in_a_verdict() -> void:
	await launch(QUICK)
	await take_up("Cull")
	what_if.toolbox.aim.change.share = 1.0
	await press("Do it")
	await press("Compare with “Untouched”")
	var card: ComparisonCard = what_if.comparing.card
	await press("Try 20 times")
	if not check(button("Cancel", card) != null and " of 20" in text_of(card), text_of(card)):
		return
	await until(func() -> bool: return not card.reruns.is_running(), "the trials end", 280.0)
	await frames(2)
	check("After 20 trials it is clear." in text_of(card), text_of(card))
	check("fewer deer" in text_of(card) and "Clear: -" in text_of(card), text_of(card))
	var bands: Array[PackedVector2Array] = card.charts[0].plot.bands
	check_equal([bands[0].size(), bands[1][0]], [36, Vector2.ZERO], "the bands")


func test_trials_tell_the_time_left_and_can_be_cancelled() -> void:
	await launch("--seed 7 --speed 0")
	await ask("…there were no wolves?")
	var card: ComparisonCard = what_if.comparing.card
	await press("Try 20 times")
	await until(func() -> bool: return " to go" in text_of(card), "the time left is told")
	await press("Cancel", card)
	check(not card.reruns.is_running() and card.reruns.get_finished() < 20, "they have stopped")
	check("Try 20 times" in text_of(card) and " to go" not in text_of(card), text_of(card))


func test_everything_fits_the_smallest_window_and_a_phone() -> void:
	for window: Vector2i in [SMALLEST, Vector2i(720, 540), Vector2i(720, 1280)]:
		await launch(SMALL, window)
		await ask("…there were no wolves?")
		await _check_cards_apart()
		var is_stacked: bool = stage.camera.pane.position.y > 0.0
		check_equal(is_stacked, window.y > window.x, "whether the views are stacked")
		await take_up("Cull")
		await _check_cards_apart()
		check_equal(stage.camera.pane.has_area(), is_stacked, "whether two views are left")


func _check_cards_apart() -> void:
	await frames(5)
	var cards: Array = [watching.clock, what_if.toolbox.panel, what_if.comparing.card]
	cards.append_array([main.history.timeline] + what_if.comparing.view.find_children("*Tag"))
	cards = cards.filter(func(card: Control) -> bool: return card.is_visible_in_tree())
	for card: Control in cards:
		var place: Rect2 = card.get_global_rect()
		check(get_viewport().get_visible_rect().encloses(place), "%s is in the window" % card)
		for other: Control in cards.slice(cards.find(card) + 1):
			check(not place.intersects(other.get_global_rect()), "%s is off %s" % [card, other])
