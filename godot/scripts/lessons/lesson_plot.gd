class_name LessonPlot
extends PointedPlot
## Draws a [WealdChart]. What a run is held against is dashed and records are dots, so that colour
## is never the only cue. Pointing at it, or the arrow keys, read off a year.

const KEY_ROW: float = 15.0
const SAMPLE: float = 16.0
## The colour of whatever is no species.
const PLANTS: int = 4
## On a class's chart, the strength of everyone's lines, and of the others' beside a chosen student.
const CROWD: Vector2 = Vector2(0.6, 0.22)

## The student whose runs stand out, or -1.
var student: int = -1:
	set(value):
		student = value
		queue_redraw()
var chart: WealdChart

## The watcher's own counts, as points of a year and a number.
var _counted: PackedVector2Array = []
## The role of each name in the key.
var _key: Dictionary[String, String] = {}
## The values at the foot and the top of the upright axis.
var _range: Vector2 = Vector2.DOWN
var _area: Rect2


func _gui_input(event: InputEvent) -> void:
	if chart == null or chart.bar_width > 0.0:
		return
	var year: float = _pointed
	if event is InputEventMouse:
		year = remap(event.position.x, _area.position.x, _area.end.x, chart.span.x, chart.span.y)
	var way: int = take_arrow(event)
	if way != 0:
		year = chart.span.x if is_nan(year) else year + way
	if not is_nan(year):
		_pointed = clampf(roundf(year), chart.span.x, chart.span.y)
		queue_redraw()


func _draw() -> void:
	draw_focus()
	if chart == null:
		return
	_area = get_area().grow_side(SIDE_TOP, -_draw_key())
	_draw_axes()
	if chart.parting >= 0.0:
		var x: float = _place(Vector2(chart.parting, 0.0)).x
		draw_rect(Rect2(x, _area.position.y, 1.0, _area.size.y), Color(Palette.muted, 0.5))
	for role: String in ["main", "control", "record"]:
		for series: WealdChartSeries in chart.series:
			if series.role == role and (series.student != student or student < 0):
				_draw_series(series)
	for series: WealdChartSeries in chart.series:
		if series.student == student and student >= 0:
			_draw_series(series)
	_draw_marks("counted", Array(_counted).map(_place), 1.0)
	if not is_nan(_pointed):
		draw_reading(_place(Vector2(_pointed, 0.0)).x, _read_off())


func show_chart(shown: WealdChart, counted: PackedVector2Array) -> void:
	chart = shown
	_counted = Array(counted).filter(func(point: Vector2) -> bool: return point.x <= shown.span.y)
	_key = {}
	for series: WealdChartSeries in chart.series:
		if not _is_a_record():
			_key[series.name] = series.role
	if not _counted.is_empty():
		_key[tr("Your counts")] = "counted"
	queue_redraw()


## A record that has a chart to itself is a line, and needs no key.
func _is_a_record() -> bool:
	return chart.series.size() == 1 and chart.series[0].role == "record"


func _place(point: Vector2) -> Vector2:
	return Vector2(
		remap(point.x, chart.span.x, chart.span.y, _area.position.x, _area.end.x),
		remap(point.y, _range.x, _range.y, _area.end.y, _area.position.y)
	)


## Returns the height that it takes.
func _draw_key() -> float:
	var at: Vector2 = Vector2(0.0, TOP)
	for title: String in _key:
		var width: float = SAMPLE + 5.0 + measure(title)
		if at.x > 0.0 and at.x + width > size.x:
			at = Vector2(0.0, at.y + KEY_ROW)
		var ends: PackedVector2Array = [at, at + Vector2(SAMPLE, 0.0)]
		var is_a_line: bool = _key[title] in ["main", "control"]
		_draw_marks(_key[title], ends if is_a_line else [ends[0].lerp(ends[1], 0.5)], 1.0)
		write(title, ends[1] + Vector2(5.0, 0.0), 0.0, Palette.text)
		at.x += width + 14.0
	return 0.0 if _key.is_empty() else at.y + KEY_ROW - 2.0


func _draw_axes() -> void:
	var values: Array = Array(_counted).map(func(point: Vector2) -> float: return point.y)
	for series: WealdChartSeries in chart.series:
		values.append_array(Array(series.points).map(func(point: Vector2) -> float: return point.y))
	# Room to spare keeps a histogram's axis from jumping as its bars do.
	var highest: float = (values + [25.0 if chart.bar_width > 0.0 else 1.0]).max()
	var lowest: float = 0.0
	if not chart.starts_at_zero and not values.is_empty():
		lowest = minf(values.min(), 95.0)
		highest = maxf(highest, 110.0)
	var step: float = round_step((highest - lowest) / clampf(_area.size.y / 22.0, 2.0, 6.0))
	_range = Vector2(floorf(lowest / step), ceilf(highest / step)) * step
	draw_levels(_area, _range.x, _range.y, step)
	var apart: float = (chart.span.y - chart.span.x) * 46.0 / maxf(_area.size.x, 46.0)
	var stride: int = maxi(int(round_step(apart)), 1)
	for mark: int in range(ceili(chart.span.x / stride) * stride, int(chart.span.y) + 1, stride):
		write(str(mark), Vector2(_place(Vector2(mark, 0.0)).x, _area.end.y + 10.0), 0.5)


func _draw_series(series: WealdChartSeries) -> void:
	var points: PackedVector2Array = Array(series.points).map(_place)
	var strength: float = 1.0
	if series.student >= 0 and series.student != student:
		strength = CROWD.x if student < 0 else CROWD.y
	if chart.bar_width > 0.0:
		_draw_bars(series.role, points)
		return
	if _is_a_record() and points.size() > 1:
		draw_polyline(points, Palette.text, 1.2, true)
		return
	_draw_marks(series.role, points, strength)
	if series.role == "main" and series.student < 0 and not points.is_empty():
		draw_circle(points[-1], 3.0, _ink(), true, -1.0, true)


func _draw_bars(role: String, tops: PackedVector2Array) -> void:
	var half: float = _area.size.x * chart.bar_width / (chart.span.y - chart.span.x) / 2.0
	var outline: PackedVector2Array = []
	for top: Vector2 in tops:
		var bar: Rect2 = Rect2(top.x - half, top.y, 2.0 * half, _area.end.y - top.y)
		if role == "main":
			draw_rect(bar.grow_individual(-0.5, 0.0, -0.5, 0.0), Color(_ink(), 0.85))
		var foot: Vector2 = Vector2(bar.position.x, bar.end.y)
		# Two bars that touch have no wall between them.
		if not outline.is_empty() and outline[-1].distance_to(foot) < 0.5:
			outline.remove_at(outline.size() - 1)
		else:
			outline.append(foot)
		outline.append_array([bar.position, Vector2(bar.end.x, top.y), bar.end])
	if role == "control":
		_draw_marks(role, outline, 1.0)


func _draw_marks(role: String, points: PackedVector2Array, strength: float) -> void:
	if role == "main" and points.size() > 1:
		draw_polyline(points, Color(_ink(), strength), 1.0 + strength, true)
	elif role == "control" and points.size() > 1:
		draw_multiline(dashes(points), Color(Palette.text, strength), 1.2, true)
	elif role == "counted":
		draw_counted(points, Palette.text)
	elif role == "record":
		var radius: float = 3.5 if points.size() < 25 else 2.0
		for point: Vector2 in points:
			draw_circle(point, radius + 1.2, Palette.panel, true, -1.0, true)
			draw_circle(point, radius, Color.WHITE, true, -1.0, true)


func _ink() -> Color:
	return Palette.series(PLANTS if chart.species < 0 else chart.species)


func _read_off() -> PackedStringArray:
	var texts: PackedStringArray = [str(int(_pointed))]
	for series: WealdChartSeries in chart.series:
		for point: Vector2 in series.points:
			if point.x == _pointed and series.student in [-1, student]:
				texts.append("%s  %s" % [series.name, Words.number(snappedf(point.y, 0.1))])
	return texts
