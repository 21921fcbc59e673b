class_name TimelineTrack
extends Control
## The world's life from left to right, with a handle at the tick that is shown.

signal sought(tick: int)
signal nudged(ticks: int)
## [param wants_reason] unless it is only being stepped to.
signal milestone_chosen(milestone: Dictionary, wants_reason: bool)

const KEYS: String = (
	"Left and Right move a month (Shift: a year, Ctrl: a tick). Up and Down zoom."
	+ " Page Up and Page Down go to notable events."
)
const YEAR: int = WealdWorld.TICKS_PER_YEAR
const NARROWEST: int = WealdWorld.TICKS_PER_MONTH / 2
const ZOOM: float = 1.5
## The world follows a drag whenever the pointer rests this long.
const REST_SECONDS: float = 0.1
const COUNTS_IN_A_ROW: int = 4

var chart: TimelineChart = TimelineChart.new()
var is_dragging: bool = false

var _world: WealdWorld
var _handle: Control = Control.new()
var _reading: Card = Card.new()
var _reading_title: Label = Parts.label(_reading.body, "", &"Heading")
var _reading_text: Label = Parts.label(_reading.body, "", &"Muted")
var _rest: Timer = Timer.new()
var _tick: int = 0
## The ticks in view, or 0 for the whole history.
var _span: int = 0
var _drawn: Array = []


func _init(world: WealdWorld) -> void:
	_world = world
	custom_minimum_size = Vector2(200, 52)
	size_flags_horizontal = Control.SIZE_EXPAND_FILL
	focus_mode = Control.FOCUS_ALL
	accessibility_name = "Timeline"
	accessibility_description = KEYS
	mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
	add_child(chart)
	_handle.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_handle.draw.connect(_draw_handle)
	add_child(_handle)
	_reading.hide()
	_reading.z_index = 2
	_reading.mouse_behavior_recursive = Control.MOUSE_BEHAVIOR_DISABLED
	_reading.body.add_theme_constant_override(&"separation", 0)
	add_child(_reading)
	_rest.one_shot = true
	_rest.timeout.connect(func() -> void: sought.emit(_tick))
	add_child(_rest)
	mouse_exited.connect(_reading.hide)
	resized.connect(read_record)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_press(event)
	elif event is InputEventMouseMotion:
		_point_at(event.position)
	elif event is InputEventMagnifyGesture:
		_zoom(event.factor, chart.tick_at(event.position.x))
	elif event is InputEventPanGesture:
		_zoom(pow(ZOOM, -event.delta.y * 0.3), chart.tick_at(event.position.x))
	elif not (event is InputEventKey and event.pressed and _steer(event)):
		return
	accept_event()


## Fits the view to the history, and draws the chart afresh.
func read_record() -> void:
	@warning_ignore("integer_division")
	var whole: int = (_world.get_history_end() / YEAR + 1) * YEAR
	if _span >= whole:
		_span = 0
	if not is_dragging:
		chart.first = clampi(chart.first, 0, whole - _span) if _span > 0 else 0
		chart.last = chart.first + _span if _span > 0 else whole
	var margin: int = WealdWorld.TICKS_PER_MONTH
	chart.record = _world.get_record(chart.first - margin, chart.last + margin, int(size.x / 1.5))


## Puts the handle at a tick, unless it is being dragged.
func show_tick(tick: int) -> void:
	if not is_dragging and tick != _tick:
		var was_in_view: bool = _tick >= chart.first and _tick <= chart.last
		_tick = tick
		if (tick < chart.first or tick > chart.last) and was_in_view:
			chart.first = tick - int(_span * 0.25)
			read_record()
	var end: int = _world.get_history_end()
	var state: Array = [roundi(chart.x_of(_tick)), roundi(chart.x_of(end)), has_focus(true), size]
	if state != _drawn:
		_drawn = state
		_handle.queue_redraw()


func _draw_handle() -> void:
	var area: Rect2 = chart.get_area()
	var x: float = roundf(chart.x_of(_tick))
	var shown: float = clampf(x, 0.0, size.x)
	var end: float = clampf(chart.x_of(_world.get_history_end()), shown, size.x)
	_handle.draw_rect(Rect2(shown, 0.0, end - shown, area.size.y), Color(Palette.PANEL, 0.45))
	_handle.draw_rect(Rect2(0.0, area.end.y - 1.0, end, 2.0), Palette.MUTED.darkened(0.4))
	_handle.draw_rect(Rect2(0.0, area.end.y - 1.0, shown, 2.0), Palette.TEXT)
	if x == shown:
		_handle.draw_rect(Rect2(x - 1.0, 0.0, 2.0, area.size.y), Palette.TEXT)
		_handle.draw_circle(Vector2(x, area.end.y), 5.0, Palette.TEXT, true, -1.0, true)
	if has_focus(true):
		_handle.draw_style_box(Look.focus_ring(), Rect2(Vector2.ZERO, size).grow(3.0))


func _press(event: InputEventMouseButton) -> void:
	var milestone: Dictionary = chart.milestone_at(event.position)
	match event.button_index:
		MOUSE_BUTTON_WHEEL_UP when event.pressed:
			_zoom(ZOOM, chart.tick_at(event.position.x))
		MOUSE_BUTTON_WHEEL_DOWN when event.pressed:
			_zoom(1.0 / ZOOM, chart.tick_at(event.position.x))
		MOUSE_BUTTON_LEFT when event.pressed and not milestone.is_empty():
			_reading.hide()
			milestone_chosen.emit(milestone, true)
		MOUSE_BUTTON_LEFT when event.pressed:
			is_dragging = true
			_point_at(event.position)
		MOUSE_BUTTON_LEFT when is_dragging:
			_point_at(event.position)
			is_dragging = false
			_rest.stop()
			_reading.hide()
			sought.emit(_tick)


func _point_at(point: Vector2) -> void:
	var tick: int = chart.tick_at(clampf(point.x, 0.0, size.x))
	tick = clampi(tick, 0, _world.get_history_end())
	var milestone: Dictionary = {} if is_dragging else chart.milestone_at(point)
	if is_dragging:
		_tick = tick
		_rest.start(REST_SECONDS)
	_reading_title.text = Words.date(milestone.get("tick", tick))
	var counts: PackedStringArray = chart.counts_at(tick)
	var rows: PackedStringArray = []
	for first: int in range(0, counts.size(), COUNTS_IN_A_ROW):
		rows.append("  ·  ".join(counts.slice(first, first + COUNTS_IN_A_ROW)))
	_reading_text.text = milestone["text"].left(110) if milestone else "\n".join(rows)
	if milestone.get("kind") in ["extinction", "crash"]:
		_reading_text.text += "\nClick to see why."
	_reading_text.visible = not _reading_text.text.is_empty()
	_reading.show()
	_reading.reset_size()
	var left: float = clampf(
		chart.x_of(tick) - _reading.size.x / 2.0, 0.0, size.x - _reading.size.x
	)
	_reading.position = Vector2(left, -_reading.size.y - 12.0)


## Returns whether the key was one of the track's.
func _steer(event: InputEventKey) -> bool:
	var stride: int = YEAR if event.shift_pressed else WealdWorld.TICKS_PER_MONTH
	if event.is_command_or_control_pressed():
		stride = 1
	match event.keycode:
		KEY_LEFT:
			nudged.emit(-stride)
		KEY_RIGHT:
			nudged.emit(stride)
		KEY_UP:
			_zoom(ZOOM * ZOOM, _tick)
		KEY_DOWN:
			_zoom(1.0 / (ZOOM * ZOOM), _tick)
		KEY_HOME:
			sought.emit(0)
		KEY_PAGEUP, KEY_PAGEDOWN:
			_step_to_milestone(event.keycode == KEY_PAGEDOWN)
		_:
			return false
	return true


func _step_to_milestone(forward: bool) -> void:
	# A playing world has already moved on from the one that was just stepped to.
	var grace: int = 0 if _world.paused else 5 * WealdWorld.TICKS_PER_SECOND
	var ahead: Array[Dictionary] = chart.milestones.filter(
		func(it: Dictionary) -> bool:
			return it["tick"] > _tick if forward else it["tick"] < _tick - grace
	)
	if not ahead.is_empty():
		milestone_chosen.emit(ahead[0 if forward else -1], false)


func _zoom(factor: float, about: int) -> void:
	var before: int = chart.last - chart.first
	_span = maxi(NARROWEST, roundi(before / clampf(factor, 0.1, 10.0)))
	chart.first = about - roundi(float(about - chart.first) * _span / before)
	read_record()
