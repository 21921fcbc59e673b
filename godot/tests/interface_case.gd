class_name InterfaceCase
extends Case
## What the tests of the interface share: the smallest window that it supports, and ways to use it
## as a person would.

const SMALLEST: Vector2i = Vector2i(960, 540)
const SMALL_WORLD: String = "--size 40 --speed 0"

var main: Main
var world: WealdWorld
var stage: Stage
var interface: Interface
var watching: Watching


## Frames are drawn only for screenshots, since a software renderer would take most of the time.
func _enter_tree() -> void:
	RenderingServer.render_loop_enabled = false


func _exit_tree() -> void:
	RenderingServer.render_loop_enabled = true


func open(command_line: String = SMALL_WORLD, window: Vector2i = SMALLEST) -> void:
	if main != null:
		main.free()
	main = await open_viewer(command_line, window)
	world = main.world
	stage = main.stage
	interface = main.interface
	watching = main.watching
	move_mouse(Vector2(window) / 2.0)
	await frames(2)


## Every label and button under [param parent] that can be seen.
func shown(parent: Node) -> Array[Node]:
	return parent.find_children("*", "Control", true, false).filter(
		func(node: Control) -> bool:
			return node.is_visible_in_tree() and (node is Label or node is Button)
	)


func text_of(parent: Node) -> String:
	return " | ".join(shown(parent).map(func(node: Control) -> String: return node.text))


## Waits for the panels' next turn.
func until_it_says(parent: Node, text: String) -> bool:
	await until(func() -> bool: return text in text_of(parent), "it says `%s`" % text, 5.0)
	return check(text in text_of(parent), "it says instead: " + text_of(parent))


## The button whose text, tooltip or name for screen readers begins with [param title].
func button(title: String, parent: Node = interface) -> Button:
	for node: Control in shown(parent):
		for text: String in [node.text, node.tooltip_text, node.accessibility_name]:
			if node is Button and text.begins_with(title):
				return node
	check(false, "there is a button `%s`" % title)
	return null


## In pixels of the window.
func middle_of(control: Control) -> Vector2:
	return control.get_global_rect().get_center() * get_window().content_scale_factor


func press(title: String, parent: Node = interface) -> void:
	await frames(2)
	click(middle_of(button(title, parent)))
	await frames(2)


func touch(at: Vector2) -> void:
	for pressed: bool in [true, false]:
		var event: InputEventScreenTouch = InputEventScreenTouch.new()
		event.position = at
		event.pressed = pressed
		send(event)


func tap_shifted(code: Key) -> void:
	for pressed: bool in [true, false]:
		var event: InputEventKey = InputEventKey.new()
		event.keycode = code
		event.shift_pressed = true
		event.pressed = pressed
		send(event)


## Steps until an event that [param is_wanted] accepts, and returns it.
func step_to(is_wanted: Callable) -> WealdEvent:
	var found: Array[WealdEvent] = []
	var listen: Callable = func(event: WealdEvent) -> void:
		if is_wanted.call(event):
			found.append(event)
	world.event_occurred.connect(listen)
	for tick: int in 3 * WealdWorld.TICKS_PER_YEAR:
		world.step(1)
		if not found.is_empty():
			break
	world.event_occurred.disconnect(listen)
	return found[0] if check(not found.is_empty(), "the event happened") else null


## Runs the camera's easing to its end.
func settle() -> void:
	for frame: int in 300:
		stage.camera._process(1.0 / 60.0)
	stage.paint()


func dialog() -> Dialog:
	var dialogs: Array[Node] = interface.find_children("*", "Dialog", true, false)
	return null if dialogs.is_empty() else dialogs[-1]
