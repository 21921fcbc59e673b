class_name TimelineTrack
extends Control
## The world's life from left to right, with a handle at the tick that is shown.

signal sought(tick: int)
signal nudged(ticks: int)
## [param wants_reason] unless it is only being stepped to.
signal milestone_chosen(milestone: WealdMilestone, wants_reason: bool)

const NARROWEST: int = 30 * WealdWorld.TICKS_PER_SECOND
const ZOOM: float = 1.5
const COUNTS_IN_A_ROW: int = 4
## The months that each of these actions moves by.
const NUDGES: Dictionary[StringName, int] = {
	&"timeline_month_back": -1,
	&"timeline_month_on": 1,
	&"timeline_year_back": -12,
	&"timeline_year_on": 12,
}

var is_dragging: bool = false
## The furthest tick of any branch, which the whole view takes in.
var reach: int = 0:
	set(tick):
		var has_outgrown: bool = tick >= chart.last and _span == 0
		var has_shrunk: bool = tick < reach
		reach = tick
		if has_outgrown or has_shrunk:
			read_record()

var _world: WealdWorld
var _tick: int = 0
## The ticks in view, or 0 for the whole history.
var _span: int = 0
var _drawn: Array = []

@onready var chart: TimelineChart = %Chart

@onready var _handle: Control = %Handle
@onready var _reading: Card = %Reading
@onready var _reading_title: Label = %ReadingDate
@onready var _reading_text: Label = %ReadingText
@onready var _rest: Timer = %RestTimer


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


func setup(world: WealdWorld) -> void:
	_world = world


## Fits the view to the history, and draws the chart afresh.
func read_record() -> void:
	if _world == null:
		return
	var year: int = _world.get_ticks_per_year()
	@warning_ignore("integer_division")
	var whole: int = (maxi(_world.get_history_end(), reach) / year + 1) * year
	if _span >= whole:
		_span = 0
	if not is_dragging:
		chart.first = clampi(chart.first, 0, whole - _span) if _span > 0 else 0
		chart.last = chart.first + _span if _span > 0 else whole
	var margin: int = Words.ticks_per_month
	chart.record = _world.read_record(chart.first - margin, chart.last + margin, int(size.x / 1.5))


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


func _on_rest_timer_timeout() -> void:
	sought.emit(_tick)


func _on_handle_draw() -> void:
	if _world == null:
		return
	var area: Rect2 = chart.get_area()
	var x: float = roundf(chart.x_of(_tick))
	var shown: float = clampf(x, 0.0, size.x)
	var end: float = clampf(chart.x_of(_world.get_history_end()), shown, size.x)
	_handle.draw_rect(Rect2(shown, 0.0, end - shown, area.size.y), Color(Palette.panel, 0.45))
	_handle.draw_rect(Rect2(0.0, area.end.y - 1.0, end, 2.0), Palette.muted.darkened(0.4))
	_handle.draw_rect(Rect2(0.0, area.end.y - 1.0, shown, 2.0), Palette.text)
	if x == shown:
		_handle.draw_rect(Rect2(x - 1.0, 0.0, 2.0, area.size.y), Palette.text)
		_handle.draw_circle(Vector2(x, area.end.y), 5.0, Palette.text, true, -1.0, true)
	if has_focus(true):
		_handle.draw_style_box(
			get_theme_stylebox(&"focus", &"Timeline"), Rect2(Vector2.ZERO, size).grow(3.0)
		)


func _press(event: InputEventMouseButton) -> void:
	var milestone: WealdMilestone = chart.milestone_at(event.position)
	match event.button_index:
		MOUSE_BUTTON_WHEEL_UP when event.pressed:
			_zoom(ZOOM, chart.tick_at(event.position.x))
		MOUSE_BUTTON_WHEEL_DOWN when event.pressed:
			_zoom(1.0 / ZOOM, chart.tick_at(event.position.x))
		MOUSE_BUTTON_LEFT when event.pressed and milestone != null:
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
	var milestone: WealdMilestone = null if is_dragging else chart.milestone_at(point)
	if is_dragging:
		_tick = tick
		_rest.start()
	_reading_title.text = Words.date(tick if milestone == null else milestone.tick)
	var counts: PackedStringArray = chart.counts_at(tick)
	var rows: PackedStringArray = []
	for first: int in range(0, counts.size(), COUNTS_IN_A_ROW):
		rows.append(Words.DOT.join(counts.slice(first, first + COUNTS_IN_A_ROW)))
	_reading_text.text = milestone.text.left(110) if milestone else "\n".join(rows)
	if milestone != null and Milestones.has_post_mortem(milestone):
		_reading_text.text += "\n" + tr("Click to see why.")
	_reading_text.visible = not _reading_text.text.is_empty()
	_reading.show()
	_reading.reset_size()
	var left: float = clampf(
		chart.x_of(tick) - _reading.size.x / 2.0, 0.0, size.x - _reading.size.x
	)
	_reading.position = Vector2(left, -_reading.size.y - 12.0)


## Returns whether the key was one of the track's.
func _steer(event: InputEventKey) -> bool:
	var handlers: Dictionary[StringName, Callable] = {
		&"timeline_zoom_in": _zoom.bind(ZOOM * ZOOM, _tick),
		&"timeline_zoom_out": _zoom.bind(1.0 / (ZOOM * ZOOM), _tick),
		&"timeline_tick_back": nudged.emit.bind(-1),
		&"timeline_tick_on": nudged.emit.bind(1),
		&"timeline_start": sought.emit.bind(0),
		&"timeline_milestone_back": _step_to_milestone.bind(false),
		&"timeline_milestone_on": _step_to_milestone.bind(true),
	}
	for action: StringName in NUDGES:
		handlers[action] = nudged.emit.bind(NUDGES[action] * _world.get_ticks_per_month())
	for action: StringName in handlers:
		if event.is_action_pressed(action, true, true):
			handlers[action].call()
			return true
	return false


func _step_to_milestone(forward: bool) -> void:
	# A playing world has already moved on from the one that was just stepped to.
	var grace: int = 0 if _world.paused else 5 * WealdWorld.TICKS_PER_SECOND
	var ahead: Array[WealdMilestone] = chart.milestones.filter(
		func(it: WealdMilestone) -> bool:
			return it.tick > _tick if forward else it.tick < _tick - grace
	)
	if not ahead.is_empty():
		milestone_chosen.emit(ahead[0 if forward else -1], false)


func _zoom(factor: float, about: int) -> void:
	var before: int = chart.last - chart.first
	_span = maxi(NARROWEST, roundi(before / clampf(factor, 0.1, 10.0)))
	chart.first = about - roundi(float(about - chart.first) * _span / before)
	read_record()
