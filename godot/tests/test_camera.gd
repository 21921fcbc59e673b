extends Case
## The camera, driven through the real scene by input events.

const MIDDLE: Vector2 = Vector2(WINDOW) / 2.0
const CORNER: Vector2 = Vector2(500, 90)

var _main: Main
var _camera: StageCamera


func _open(command_line: String = "--size 48 --speed 0") -> void:
	_main = await open_viewer(command_line)
	_camera = _main.stage.camera
	_camera.jump_to(Vector2.ONE * _main.world.get_map_size() / 2.0)


## Runs the camera's easing to its end without waiting for frames to be drawn.
func _settle() -> void:
	for frame: int in 200:
		_camera._process(1.0 / 60.0)


func _touch(finger: int, at: Vector2, pressed: bool) -> void:
	var event: InputEventScreenTouch = InputEventScreenTouch.new()
	event.index = finger
	event.position = at
	event.pressed = pressed
	send(event)


func _slide(finger: int, to: Vector2) -> void:
	var event: InputEventScreenDrag = InputEventScreenDrag.new()
	event.index = finger
	event.position = to
	send(event)


func _pinch(factor: float, at: Vector2) -> void:
	var event: InputEventMagnifyGesture = InputEventMagnifyGesture.new()
	event.factor = factor
	event.position = at
	send(event)


func _swipe(delta: Vector2, with_control: bool) -> void:
	var event: InputEventPanGesture = InputEventPanGesture.new()
	event.delta = delta
	event.position = CORNER
	event.command_or_control_autoremap = with_control
	send(event)


## Brings an animal with no close neighbour on screen, and returns its id.
func _find_loner() -> int:
	var frame: Dictionary = _main.world.get_frame()
	var places: Array = Array(frame["positions"])
	for index: int in places.size():
		var near: Callable = func(other: Vector2) -> bool:
			return other.distance_to(places[index]) < 1.2
		if places.filter(near).size() == 1:
			_camera.jump_to(places[index] + Vector2(1.0, 0.0))
			_main.stage.paint()
			return frame["ids"][index]
	return -1


func _body_of(id: int) -> Vector2:
	return _camera.to_screen(_main.world.locate(id)) + Vector2(0, -15)


func test_wheel_pinch_and_trackpad_ease_in_on_the_cursor() -> void:
	await _open()
	var ways: Dictionary[String, Callable] = {
		"wheel": click.bind(CORNER, MOUSE_BUTTON_WHEEL_UP),
		"pinch": _pinch.bind(1.2, CORNER),
		"control and swipe": _swipe.bind(Vector2(0, -2), true),
	}
	for way: String in ways:
		var under_cursor: Vector2 = _camera.to_picture(CORNER)
		var before: float = _camera.zoom.x
		ways[way].call()
		_camera._process(1.0 / 60.0)
		var early: float = _camera.zoom.x
		_settle()
		check(before < early and early < _camera.zoom.x, way + " zooms in, over several frames")
		check_near(_camera.to_picture(CORNER).distance_to(under_cursor), 0.0, 1.0, way + " drift")


func test_dragging_swiping_and_keys_pan() -> void:
	await _open()
	var grabbed: Vector2 = _camera.to_picture(MIDDLE)
	drag(MIDDLE, CORNER)
	check_near(_camera.to_picture(CORNER).distance_to(grabbed), 0.0, 0.1, "the ground slips")
	check_equal(_main.stage.selected, 0, "selection after a drag")

	var before: Vector2 = _camera.position
	_swipe(Vector2(2, 3), false)
	check_equal((_camera.position - before).sign(), Vector2.ONE, "direction of a swipe")

	var keys: Dictionary[Key, Vector2] = {KEY_LEFT: Vector2.LEFT, KEY_S: Vector2.DOWN}
	for code: Key in keys:
		before = _camera.position
		key(code, true)
		await frames(2)
		key(code, false)
		await frames(2)
		_settle()
		check_equal((_camera.position - before).round().sign(), keys[code], "direction of a key")
	tap_key(KEY_MINUS)
	await until(func() -> bool: return _camera.zoom.x < 1.0, "the minus key zooms out")


func test_fingers_pan_pinch_and_tap() -> void:
	await _open()
	var grabbed: Vector2 = _camera.to_picture(MIDDLE)
	_touch(0, MIDDLE, true)
	_slide(0, CORNER)
	check_near(_camera.to_picture(CORNER).distance_to(grabbed), 0.0, 0.1, "the ground slips")
	_touch(1, CORNER - Vector2(100, 0), true)
	_slide(1, CORNER - Vector2(150, 0))
	_touch(0, CORNER, false)
	_touch(1, CORNER - Vector2(150, 0), false)
	_settle()
	check_near(_camera.zoom.x, 1.5, 0.01, "zoom after spreading two fingers by half")

	var id: int = _find_loner()
	_touch(0, _body_of(id), true)
	_touch(0, _body_of(id), false)
	check_equal(_main.stage.selected, id, "the tapped animal")


func test_a_click_selects_and_a_double_click_follows_until_a_drag() -> void:
	await _open()
	var id: int = _find_loner()
	click(_body_of(id))
	check_equal(_main.stage.selected, id, "the clicked animal")
	mouse_button(MOUSE_BUTTON_LEFT, _body_of(id), true, true)
	mouse_button(MOUSE_BUTTON_LEFT, _body_of(id), false)
	var start: Vector2 = _main.world.locate(id)
	for tries: int in 100:
		if _main.world.locate(id).distance_to(start) < 3.0:
			_main.world.step(30)
	check(_main.world.locate(id).distance_to(start) >= 3.0, "it walked off")
	_settle()
	check_near(_body_of(id).distance_to(MIDDLE), 0.0, 20.0, "its distance from the middle")
	drag(MIDDLE, CORNER)
	check_equal(_camera.following, 0, "followed after a drag")

	_camera.jump_to(Vector2.ZERO)
	_main.stage.paint()
	click(Vector2(MIDDLE.x, 20))
	check_equal(_main.stage.selected, 0, "selection after a click on the sky")


func test_it_opens_on_animals_and_keeps_to_a_map_of_any_size() -> void:
	for size: int in [8, 96, 400]:
		_main = await open_viewer("--size %d --speed 0" % size)
		_camera = _main.stage.camera
		check(_camera.zoom.x >= 1.0 and _main.stage.animals_drawn >= 2, "%d opens on life" % size)
		_camera.pan(Vector2(0, 1e7), true)
		check(_camera.get_centre().is_equal_approx(Vector2.ONE * size), "%d stops a pan" % size)
		_pinch(1e-6, MIDDLE)
		_settle()
		var shows_all: bool = _camera.get_view().size.x >= size * 128.0
		check_equal(shows_all, size < 400, "whether %d can be seen whole" % size)
		_main.free()


func test_no_run_of_pans_zooms_and_clicks_changes_the_world() -> void:
	await _open("--size 32 --seed 5 --speed 4")
	var random: RandomNumberGenerator = RandomNumberGenerator.new()
	random.seed = 1
	var selections: Array[int] = []
	_main.stage.selection_changed.connect(selections.append)
	for turn: int in 12:
		var at: Vector2 = Vector2(random.randf(), random.randf()) * Vector2(WINDOW)
		drag(MIDDLE, at)
		_pinch(random.randf_range(0.4, 2.0), at)
		click(_body_of(_find_loner()))
		click(at, MOUSE_BUTTON_WHEEL_DOWN)
		await frames(1)
	var unwatched: WealdWorld = WealdWorld.new()
	unwatched.size = 32
	unwatched.seed = "5"
	add_child(unwatched)
	unwatched.step(_main.world.get_tick())
	check(unwatched.get_tick() > 5 and not selections.is_empty(), "it played, and clicks landed")
	check_equal(_main.world.get_hash(), unwatched.get_hash(), "hash")
