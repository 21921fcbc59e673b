class_name Case
extends Node
## What a test file extends. Each test gets a new one, and its children are freed with it.

## Small, because a software renderer pays for every pixel.
const WINDOW: Vector2i = Vector2i(640, 360)

var failures: PackedStringArray = []
var checks: int = 0
var is_finished: bool = false


func run(method: String) -> void:
	Preferences.file = "user://test_preferences.json"
	DirAccess.remove_absolute(Preferences.file)
	await call(method)
	is_finished = true


## Returns [param condition], so that a test can stop when the rest would make no sense.
func check(condition: bool, promise: String) -> bool:
	checks += 1
	if not condition:
		failures.append(promise)
	return condition


func check_equal(actual: Variant, expected: Variant, what: String) -> bool:
	var equal: bool = typeof(actual) == typeof(expected) and actual == expected
	return check(
		equal, "%s: expected %s, got %s" % [what, var_to_str(expected), var_to_str(actual)]
	)


func check_near(actual: float, expected: float, tolerance: float, what: String) -> bool:
	var near: bool = absf(actual - expected) <= tolerance
	return check(near, "%s: expected %s ± %s, got %s" % [what, expected, tolerance, actual])


## Opens the real main scene with a command line such as "--size 24 --speed 0". The default
## window is too small for the interface, which is then hidden.
func open_viewer(command_line: String, window: Vector2i = WINDOW) -> Main:
	get_window().size = window
	var main: Main = load("res://scenes/main.tscn").instantiate()
	main.options = ViewerOptions.new(command_line.split(" ", false))
	add_child(main)
	if window == WINDOW:
		main.interface.is_hidden = true
	if not main.is_open:
		await main.opened
	await frames(2)
	return main


func frames(count: int) -> void:
	for frame: int in count:
		await get_tree().process_frame


## Waits until [param condition] returns true, and fails the test if that takes too long.
func until(condition: Callable, promise: String, seconds: float = 20.0) -> bool:
	var deadline: int = Time.get_ticks_msec() + int(seconds * 1000.0)
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	return check(condition.call(), promise)


func screenshot() -> Image:
	return Report.capture(get_viewport())


## Sends an event the way the window would. Positions are in pixels of the window.
func send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func mouse_button(button: MouseButton, at: Vector2, pressed: bool, twice: bool = false) -> void:
	var event: InputEventMouseButton = InputEventMouseButton.new()
	event.button_index = button
	event.position = at
	event.global_position = at
	event.pressed = pressed
	event.double_click = twice
	send(event)


func move_mouse(to: Vector2) -> void:
	var event: InputEventMouseMotion = InputEventMouseMotion.new()
	event.position = to
	event.global_position = to
	event.button_mask = Input.get_mouse_button_mask()
	send(event)


func click(at: Vector2, button: MouseButton = MOUSE_BUTTON_LEFT) -> void:
	move_mouse(at)
	mouse_button(button, at, true)
	mouse_button(button, at, false)


func drag(from: Vector2, to: Vector2) -> void:
	move_mouse(from)
	mouse_button(MOUSE_BUTTON_LEFT, from, true)
	move_mouse(from.lerp(to, 0.5))
	move_mouse(to)
	mouse_button(MOUSE_BUTTON_LEFT, to, false)


func key(code: Key, pressed: bool) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.pressed = pressed
	send(event)


func tap_key(code: Key) -> void:
	key(code, true)
	key(code, false)
