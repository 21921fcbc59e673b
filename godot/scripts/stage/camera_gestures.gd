class_name CameraGestures
extends Node
## Steers a [StageCamera] by mouse, keys, trackpad and touch, with whatever input the interface
## leaves unhandled.

## A click or a tap that was no drag, at a point of the viewport.
signal clicked(at: Vector2, twice: bool)

## Stands for the mouse among the fingers, which are numbered from 0.
const MOUSE: int = -1
const DRAG_THRESHOLD: float = 7.0
const WHEEL_ZOOM: float = 1.18
const TRACKPAD_PIXELS: float = 18.0
const KEY_PIXELS_A_SECOND: float = 850.0
const KEY_ZOOM_A_SECOND: float = 4.0
## A drag that is let go while moving carries on as if for this long.
const FLING_SECONDS: float = 0.11
const FLING_GRACE_MSEC: int = 80
const KEYS: Dictionary[StringName, Vector3] = {
	&"camera_left": Vector3(-1, 0, 0),
	&"camera_right": Vector3(1, 0, 0),
	&"camera_up": Vector3(0, -1, 0),
	&"camera_down": Vector3(0, 1, 0),
	&"camera_zoom_in": Vector3(0, 0, 1),
	&"camera_zoom_out": Vector3(0, 0, -1),
}

@export var camera: StageCamera

var _pointers: Dictionary[int, Vector2] = {}
var _dragging: bool = false
var _twice: bool = false
var _velocity: Vector2 = Vector2.ZERO
var _moved_msec: int = 0
var _held: Dictionary[StringName, Vector3] = {}


func _process(delta: float) -> void:
	var push: Vector3 = Vector3.ZERO
	for action: StringName in _held.keys():
		push += _held[action]
		if not Input.is_action_pressed(action):
			_held.erase(action)
	if push.x != 0.0 or push.y != 0.0:
		camera.pan(Vector2(push.x, push.y).normalized() * KEY_PIXELS_A_SECOND * delta, false)
	if push.z != 0.0:
		var middle: Vector2 = camera.get_screen().get_center()
		camera.zoom_by(pow(KEY_ZOOM_A_SECOND, push.z * delta), middle)


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_OUT:
		_pointers.clear()


## A drag that began on the scene carries on, and ends, over the interface too.
func _input(event: InputEvent) -> void:
	if _pointers.is_empty() or event.device == InputEvent.DEVICE_ID_EMULATION:
		return
	if event is InputEventMouseMotion:
		_move(MOUSE, event.position, event.velocity)
	elif event is InputEventScreenDrag:
		_move(event.index, event.position, event.velocity)
	elif event is InputEventMouseButton and _is_drag_button(event) and not event.pressed:
		_release(MOUSE, event.position, event.button_index == MOUSE_BUTTON_LEFT)
	elif event is InputEventScreenTouch and not event.pressed:
		_release(event.index, event.position, not event.canceled)


func _unhandled_input(event: InputEvent) -> void:
	# A finger also arrives as a mouse, for the interface's sake.
	if event.device == InputEvent.DEVICE_ID_EMULATION and event is InputEventMouse:
		return
	if event is InputEventMouseButton and event.pressed:
		_press_button(event)
	elif event is InputEventScreenTouch and event.pressed:
		_press(event.index, event.position, event.double_tap)
	elif event is InputEventMagnifyGesture:
		camera.zoom_by(event.factor, event.position)
	elif event is InputEventPanGesture and event.is_command_or_control_pressed():
		camera.zoom_by(pow(WHEEL_ZOOM, -event.delta.y * 0.5), event.position)
	elif event is InputEventPanGesture:
		camera.pan(event.delta * TRACKPAD_PIXELS, true)
	elif event is InputEventKey and not event.is_command_or_control_pressed():
		for action: StringName in KEYS:
			if event.is_action_pressed(action):
				_held[action] = KEYS[action]


func _is_drag_button(event: InputEventMouseButton) -> bool:
	return event.button_index in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_MIDDLE, MOUSE_BUTTON_RIGHT]


func _press_button(event: InputEventMouseButton) -> void:
	# A precise wheel or a trackpad gives fractions of a notch; an ordinary wheel may give 0.
	var notches: float = minf(event.factor, 3.0) if event.factor > 0.0 else 1.0
	match event.button_index:
		MOUSE_BUTTON_WHEEL_UP:
			camera.zoom_by(pow(WHEEL_ZOOM, notches), event.position)
		MOUSE_BUTTON_WHEEL_DOWN:
			camera.zoom_by(pow(WHEEL_ZOOM, -notches), event.position)
		MOUSE_BUTTON_WHEEL_LEFT:
			camera.pan(Vector2.LEFT * notches * TRACKPAD_PIXELS * 3.0, false)
		MOUSE_BUTTON_WHEEL_RIGHT:
			camera.pan(Vector2.RIGHT * notches * TRACKPAD_PIXELS * 3.0, false)
		_:
			if _is_drag_button(event):
				_press(MOUSE, event.position, event.double_click)


func _press(pointer: int, at: Vector2, twice: bool) -> void:
	_pointers[pointer] = at
	_dragging = _pointers.size() > 1
	_twice = twice
	_velocity = Vector2.ZERO


func _move(pointer: int, to: Vector2, velocity: Vector2) -> void:
	if not _pointers.has(pointer):
		return
	var from: Vector2 = _pointers[pointer]
	if not _dragging and from.distance_to(to) < DRAG_THRESHOLD:
		return
	_dragging = true
	_pointers[pointer] = to
	_velocity = velocity if _pointers.size() == 1 else Vector2.ZERO
	_moved_msec = Time.get_ticks_msec()
	camera.pan((from - to) / _pointers.size(), true)
	if _pointers.size() == 2:
		var other: Vector2 = _pointers.values()[1 - _pointers.keys().find(pointer)]
		var spread: float = maxf(other.distance_to(to), 1.0) / maxf(other.distance_to(from), 1.0)
		camera.zoom_by(spread, (other + to) / 2.0)


func _release(pointer: int, at: Vector2, can_click: bool) -> void:
	if not _pointers.erase(pointer) or not _pointers.is_empty():
		return
	if not _dragging:
		if can_click:
			clicked.emit(at, _twice)
	elif Time.get_ticks_msec() - _moved_msec < FLING_GRACE_MSEC and not Motion.is_reduced:
		camera.pan(-_velocity * FLING_SECONDS, false)
