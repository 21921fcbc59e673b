extends InterfaceCase
## A torus: its ground, which has no edge, and its globe.

const TORUS: String = "--size 40 --speed 0 --set map.torus=true"
const GROUND: String = TORUS + " --view ground"
const MIDDLE: Vector2 = Vector2(SMALLEST) / 2.0


## The mean difference between two pictures, from 0 to 255.
func _difference(a: Image, b: Image) -> float:
	return a.compute_image_metrics(b, false)["mean"]


func _picture() -> Image:
	stage.paint()
	return screenshot()


func _on_screen(tile: Vector2) -> Vector2:
	return (stage.to_point(tile) - stage.camera.get_view().position) * stage.camera.zoom


func _tiles_between(a: Vector2, b: Vector2) -> float:
	return stage.camera.shape.shortest(a - b).length()


## An animal with no other near it, away from the poles.
func _loner() -> int:
	var frame: Dictionary = world.get_frame()
	var positions: Array = Array(frame["positions"])
	for at: int in positions.size():
		var is_near: Callable = func(it: Vector2) -> bool:
			return it.distance_to(positions[at]) < 1.0
		if positions.filter(is_near).size() == 1:
			return frame["ids"][at]
	check(false, "an animal stands apart")
	return 0


func test_the_ground_has_no_join_and_is_the_same_after_a_lap() -> void:
	await open(GROUND + " --at 0,0 --zoom 0.5", WINDOW)
	var home: Image = _picture()
	stage.sprites.hide()
	stage.atmosphere.hide()
	var ground: Image = screenshot()
	stage.sprites.show()
	stage.atmosphere.show()
	# The seams are the diagonals through the middle. Lines beside them say what a usual step is.
	var steps: Dictionary[int, float] = {}
	for beside: int in [0, -23, 17]:
		for x: int in range(-300, 300, 2):
			for slope: int in [-1, 1]:
				var at: Vector2i = WINDOW / 2 + Vector2i(x, slope * (x >> 1) + beside)
				var above: Color = ground.get_pixelv(at + Vector2i.UP * 2)
				var below: Color = ground.get_pixelv(at + Vector2i.DOWN)
				steps[beside] = steps.get(beside, 0.0) + absf(above.r - below.r)
	check(steps[0] < 1.3 * maxf(steps[-23], steps[17]), "the seam is like any line: %s" % steps)

	for step: int in 8:
		stage.camera.pan(WealdPainter.to_picture(Vector2(-15.0, 5.0)) * stage.camera.zoom, true)
		check(step == 7 or _difference(home, _picture()) > 5.0, "step %d moves the view" % step)
	check(_tiles_between(stage.camera.get_centre(), Vector2.ZERO) < 0.01, "it is back")
	stage.atmosphere.hide()
	stage.sprites.hide()
	check(_difference(ground, _picture()) < 0.5, "three laps west and one south, all is the same")


func test_clicking_following_and_gliding_cross_the_seam() -> void:
	await open(GROUND)
	var id: int = _loner()
	var tile: Vector2 = world.locate(id)
	stage.camera.jump_to(tile + Vector2(40.0, -80.0))
	stage.paint()
	click(MIDDLE + Vector2(0.0, -20.0))
	check_equal(stage.selected, id, "the animal clicked a lap away")

	stage.camera.jump_to(Vector2(39.0, 20.0))
	stage.camera.glide_to(Vector2(1.0, 20.0))
	for frame: int in 120:
		stage.camera._process(1.0 / 60.0)
		check(_tiles_between(stage.camera.get_centre(), Vector2(0.0, 20.0)) < 1.01, "the short way")
	check_near(stage.camera.get_centre().x, 1.0, 0.05, "where the glide ends")

	var crosser: Array = _step_to_a_crossing()
	world.seek(world.get_tick() - 5)
	await world.seek_finished
	stage.camera.jump_to(crosser[1])
	stage.camera.follow(crosser[0])
	for tick: int in 10:
		world.step(1)
		stage.camera._process(1.0 / 15.0)
		check(stage.sees(world.locate(crosser[0]), -150.0), "it stays in view at tick %d" % tick)


## The id of an animal that has just crossed the seam, and where it was before.
func _step_to_a_crossing() -> Array:
	world.step(10)
	for tick: int in 3000:
		var before: Dictionary = world.get_frame()
		world.step(1)
		var now: Dictionary = world.get_frame()
		for at: int in now["ids"].size() if now["ids"] == before["ids"] else 0:
			if now["positions"][at].distance_to(before["positions"][at]) > 20.0:
				return [now["ids"][at], before["positions"][at]]
	check(false, "an animal crosses the seam")
	return [0, Vector2.ZERO]


func test_a_torus_opens_on_a_globe_that_key_button_and_wheel_leave_and_regain() -> void:
	await open(TORUS)
	var hash_before: String = world.get_hash()
	check(stage.painter.on_globe, "it opens on the globe")
	var facing: Vector2 = stage.camera.get_centre()
	var wheel: Callable = func(notch: MouseButton) -> void:
		var was: bool = stage.camera.is_over_globe
		for turn: int in 40:
			if stage.camera.is_over_globe == was:
				click(MIDDLE, notch)
				settle()
	for way: Callable in [
		tap_key.bind(KEY_O),
		press.bind("Globe or ground"),
		wheel.bind(MOUSE_BUTTON_WHEEL_UP),
		wheel.bind(MOUSE_BUTTON_WHEEL_DOWN),
	]:
		var was_on_globe: bool = stage.painter.on_globe
		await way.call()
		settle()
		await frames(1)
		check_equal(stage.painter.on_globe, not was_on_globe, "on the globe")
		check_equal(button("Globe").button_pressed, not was_on_globe, "the button is down")
		check(_tiles_between(stage.camera.get_centre(), facing) < 0.01, "it keeps its place")
	check_equal(world.get_hash(), hash_before, "the world's hash")


func test_a_bounded_world_has_no_globe() -> void:
	await open(TORUS)
	world.overrides = []
	world.start()
	await frames(2)
	check(not stage.painter.on_globe, "a bounded world is shown on the ground")
	tap_key(KEY_O)
	check("no globe" in interface.get_toast() and not stage.camera.is_over_globe, "the key says so")


func test_dragging_turns_the_globe_and_clicks_inspect_and_land() -> void:
	await open(TORUS + " --at 20,20")
	drag(MIDDLE, MIDDLE + Vector2(40.0, 30.0))
	settle()
	var miss: float = _on_screen(Vector2(20.0, 20.0)).distance_to(MIDDLE + Vector2(40.0, 30.0))
	check(miss < 2.0, "the ground stays under the pointer: %.1f pixels off" % miss)

	var id: int = _loner()
	stage.look_at_globe(world.locate(id) + Vector2(1.5, -1.5))
	stage.paint()
	click(_on_screen(world.locate(id)) + Vector2(0.0, -8.0))
	check_equal(stage.selected, id, "the animal clicked")
	await until_it_says(watching.inspector, watching.narrator.names.name_of(id))
	check(stage.camera.is_over_globe, "inspecting stays on the globe")

	tap_key(KEY_ESCAPE)
	stage.look_at_globe(Vector2(20.0, 20.0))
	stage.paint()
	var spot: Vector2 = Vector2(23.0, 19.0)
	mouse_button(MOUSE_BUTTON_LEFT, _on_screen(spot), true, true)
	mouse_button(MOUSE_BUTTON_LEFT, _on_screen(spot), false)
	settle()
	check(not stage.painter.on_globe, "a double click lands")
	check(_tiles_between(stage.camera.get_centre(), spot) < 0.05, "on the spot clicked")


func test_the_globe_turns_only_while_the_world_plays_and_nothing_is_selected() -> void:
	await open(TORUS)
	world.set_process(false)
	for state: Array in [[true, 0, false], [false, _loner(), false], [false, 0, true]]:
		world.paused = state[0]
		stage.selected = state[1]
		await frames(2)
		var before: Vector2 = stage.camera.get_centre()
		settle()
		settle()
		check_equal(_tiles_between(stage.camera.get_centre(), before) > 0.5, state[2], str(state))


func test_the_globe_draws_ponds_where_they_lie_in_the_light_of_the_hour() -> void:
	await open(TORUS + " --at 17,21 --set map.ponds=1", WINDOW)
	stage.paint()
	stage.set_process(false)
	var calls: int = 0
	var light: Array[float] = []
	for hour: float in [0.0, 0.18, 0.5]:
		stage.atmosphere.show_moment(hour, 0.5)
		var image: Image = screenshot()
		calls = get_viewport().get_render_info(
			Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
		)
		for left: int in [220, 360]:
			var side: Image = image.get_region(Rect2i(left, 130, 60, 100))
			side.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
			light.append(side.get_pixel(0, 0).get_luminance())
	check(calls > 0 and calls <= 4, "%d draw calls" % calls)
	# West and east, each as a share of its own light at noon.
	var shares: Array = range(4).map(func(at: int) -> float: return light[at] / light[4 + at % 2])
	check(maxf(shares[0], shares[1]) < 0.6, "night is dark: %s" % [shares])
	check(shares[3] > 1.5 * shares[2], "at dawn the east is lit: %s" % [shares])

	stage.sprites.hide()
	stage.atmosphere.hide()
	var noon: Image = screenshot()
	var tally: Dictionary[String, int] = {"water": 0, "grass": 0}
	for index: int in 40 * 40:
		@warning_ignore("integer_division")
		var tile: Vector2i = Vector2i(index % 40, index / 40)
		var at: Vector2 = _on_screen(Vector2(tile) + Vector2(0.5, 0.5))
		var ground: String = world.get_ground(tile)
		var is_inland: bool = [Vector2i.LEFT, Vector2i.RIGHT, Vector2i.UP, Vector2i.DOWN].all(
			func(step: Vector2i) -> bool: return world.get_ground(tile + step) == ground
		)
		if tally.has(ground) and is_inland and at.distance_to(WINDOW / 2) < 100.0:
			var colour: Color = noon.get_pixelv(at)
			check_equal(colour.b > colour.g, ground == "water", "tile %s is blue" % tile)
			tally[ground] += 1
	check(tally["water"] > 0 and tally["grass"] > 0, "both were in view: %s" % tally)


func test_overlays_show_across_the_seam_and_on_the_globe() -> void:
	await open(TORUS + " --tick 30", WINDOW)
	check(not world.get_territories().is_empty(), "a pack holds ground")
	var home: Vector2 = world.get_territories()[0]["centre"]
	var shape: MapShape = stage.camera.shape
	var bounds: Rect2 = Rect2(-100.0, -50.0, 200.0, 100.0)
	var laps: PackedVector2Array = shape.laps_showing(bounds, Rect2(-2600, 0, 5200, 1300))
	check_equal(Array(laps), [Vector2(0, 0), Vector2(-2560, 1280), Vector2(2560, 1280)], "laps")
	for zoom: float in [0.0, 0.3]:
		stage.camera.jump_to(home, zoom)
		for overlay: Key in [KEY_B, KEY_G]:
			var plain: Image = _picture()
			tap_key(overlay)
			await frames(2)
			check(_difference(plain, _picture()) > 0.1, "overlay %c at zoom %s" % [overlay, zoom])
			tap_key(overlay)


func test_the_documentary_comes_down_from_the_globe() -> void:
	await open(TORUS)
	tap_key(KEY_V)
	await until(func() -> bool: return stage.camera.following != 0, "it finds a subject")
	settle()
	check(not stage.painter.on_globe and watching.director.is_on, "it films on the ground")
	check(stage.sees(world.locate(watching.director.subject)), "its subject is in view")
	tap_key(KEY_O)
	check(stage.camera.is_over_globe and not watching.director.is_on, "rising ends it")
