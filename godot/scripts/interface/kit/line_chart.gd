class_name LineChart
extends Plot
## Lines over time on one axis from zero. Pointing at it, or the arrow keys, read off their values.

## The key of more lines than this would lie across some of them, so it goes above.
const KEYED_INSIDE: int = 2
const KEY_ROW: float = 13.0
## Lines carry their markers this many pixels apart, so that they can be told apart without colour.
const MARKERS_APART: float = 64.0

## Without axes the lines fill the control, each to its own scale, and nothing is read off.
var has_axes: bool = true
## A chart that stands on another of the same ticks can leave the dates to that one.
var has_dates: bool = true
## Otherwise the upright axis spans only the values, for lines that vary by little.
var starts_at_zero: bool = true
## The level axis runs at least to this tick.
var reach: int = 0
var _ticks: PackedInt64Array = []
var _lines: Array[Line] = []
var _pointed: int = -1
## The value at the foot of the upright axis.
var _foot: float = 0.0


class Line:
	extends RefCounted

	var title: String
	var values: PackedFloat32Array
	## Picks its colour and its marker.
	var index: int
	var highest: float = 0.0
	## The watcher's own counts, as points of a tick and a number.
	var counted: PackedVector2Array = []

	## [param numbers] is any array, with a number for each of the chart's ticks.
	func _init(line_title: String, numbers: Variant, series_index: int) -> void:
		var plain: Array = Array(numbers)
		title = line_title
		values = PackedFloat32Array(plain)
		index = series_index
		highest = 0.0 if plain.is_empty() else plain.max()

	func lay_over(points: PackedVector2Array) -> void:
		counted = points
		for point: Vector2 in points:
			highest = maxf(highest, point.y)


func _ready() -> void:
	focus_mode = FOCUS_ALL


func _notification(what: int) -> void:
	if what == NOTIFICATION_MOUSE_EXIT or what == NOTIFICATION_FOCUS_EXIT:
		_point_at(-1)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouse and has_axes and _ticks.size() > 1:
		var area: Rect2 = get_area()
		var share: float = clampf((event.position.x - area.position.x) / area.size.x, 0.0, 1.0)
		var tick: float = lerpf(_ticks[0], _last_tick(), share) - Words.ticks_per_month / 2.0
		_point_at(mini(_ticks.bsearch(int(tick)), _ticks.size() - 1))
	var way: int = take_arrow(event)
	if way != 0 and has_axes and _ticks.size() > 1:
		_point_at(
			_ticks.size() - 1 if _pointed < 0 else clampi(_pointed + way, 0, _ticks.size() - 1)
		)


func _draw() -> void:
	draw_focus()
	var area: Rect2 = get_area() if has_axes else Rect2(Vector2.ZERO, size).grow(-1.0)
	if _ticks.is_empty() or _last_tick() == _ticks[0]:
		if has_axes:
			write(tr("Too early to tell"), size / 2.0, 0.5)
		return
	var top: float = _draw_axes(area) if has_axes else 0.0
	for line: Line in _lines:
		var points: PackedVector2Array = _trace(line, area, top if has_axes else line.highest)
		if points.size() > 1:
			draw_polyline(points, Palette.series(line.index), 1.3, true)
		var ink: Color = Palette.text if _lines.size() == 1 else Palette.series(line.index)
		draw_counted(Array(line.counted).map(_place_reading.bind(area, top)), ink)
	if _lines.size() > 1:
		_mark_lines(area, top)
	if has_axes:
		var marked: int = _ticks.size() - 1 if _pointed < 0 else mini(_pointed, _ticks.size() - 1)
		for line: Line in _lines:
			draw_marker(line.index, _place(line, marked, area, top), Palette.series(line.index))
		_draw_key(area, top)
		if marked == _pointed:
			_draw_reading(area)


## A line for each species of [param record].
static func head_counts(record: WealdSeries) -> Array[Line]:
	var lines: Array[Line] = []
	for species: WealdSpeciesSeries in record.species:
		lines.append(Line.new(AnimalNames.title(species.name), species.count, lines.size()))
	return lines


func get_area() -> Rect2:
	var key: float = _key_places()[-1].y + KEY_ROW + 3.0 if _lines.size() > KEYED_INSIDE else 0.0
	return super().grow_individual(0.0, -key, 0.0, 0.0 if has_dates else BOTTOM - TOP)


## [param ticks] rise.
func show_lines(ticks: PackedInt64Array, lines: Array[Line]) -> void:
	_ticks = ticks
	_lines = lines
	queue_redraw()


func get_lines() -> Array[Line]:
	return _lines


func _point_at(sample: int) -> void:
	if sample != _pointed:
		_pointed = sample
		queue_redraw()


func _last_tick() -> int:
	return maxi(_ticks[-1], reach)


func _x_of(tick: int, area: Rect2) -> float:
	return remap(tick, _ticks[0], _last_tick(), area.position.x, area.end.x)


func _place(line: Line, sample: int, area: Rect2, top: float) -> Vector2:
	return _place_reading(Vector2(_ticks[sample], line.values[sample]), area, top)


func _place_reading(reading: Vector2, area: Rect2, top: float) -> Vector2:
	var height: float = area.size.y * (reading.y - _foot) / maxf(top - _foot, 1e-6)
	return Vector2(_x_of(int(reading.x), area), area.end.y - height)


## Where samples outnumber pixels, each stretch keeps its lowest and highest, so no crash is lost.
func _trace(line: Line, area: Rect2, top: float) -> PackedVector2Array:
	var points: PackedVector2Array = []
	var stride: int = ceili(2.0 * _ticks.size() / maxf(area.size.x, 2.0))
	for first: int in range(0, _ticks.size() - 1, stride):
		var stretch: Array = Array(
			line.values.slice(first, mini(first + stride, _ticks.size() - 1))
		)
		var low: int = first + stretch.find(stretch.min())
		var high: int = first + stretch.find(stretch.max())
		points.append(_place(line, mini(low, high), area, top))
		if low != high:
			points.append(_place(line, maxi(low, high), area, top))
	points.append(_place(line, _ticks.size() - 1, area, top))
	return points


## Each line's markers are a little along from the last line's, so that none hides another.
func _mark_lines(area: Rect2, top: float) -> void:
	for order: int in _lines.size():
		var line: Line = _lines[order]
		var first: float = MARKERS_APART * (order + 0.5) / _lines.size()
		for x: int in range(int(first), int(area.size.x), int(MARKERS_APART)):
			var sample: int = _ticks.bsearch(int(lerpf(_ticks[0], _last_tick(), x / area.size.x)))
			if sample == _ticks.size():
				break
			var at: Vector2 = _place(line, sample, area, top if has_axes else line.highest)
			draw_marker(line.index, at, Palette.series(line.index), 11.0)


## Returns the value at the top of the upright axis.
func _draw_axes(area: Rect2) -> float:
	var highest: float = 1.0
	var lowest: float = 0.0 if starts_at_zero else INF
	for line: Line in _lines:
		highest = maxf(highest, line.highest)
		lowest = lowest if starts_at_zero else minf(lowest, Array(line.values).min() - 0.1)
	var step: float = round_step((highest - lowest) / clampf(area.size.y / 18.0, 2.0, 5.0))
	var top: float = ceilf(highest / step) * step
	_foot = floorf(lowest / step) * step
	draw_levels(area, _foot, top, step)
	if has_dates:
		draw_dates(area, _ticks[0], _last_tick())
	return top


## Where each title starts, from the first. They wrap into rows.
func _key_places() -> PackedVector2Array:
	var places: PackedVector2Array = []
	var next: Vector2 = Vector2.ZERO
	for line: Line in _lines:
		if next.x > 0.0 and LEFT + 14.0 + next.x + measure(line.title) > size.x:
			next = Vector2(0.0, next.y + KEY_ROW)
		places.append(next)
		next.x += measure(line.title) + 19.0
	return places


## Inside the axes it goes along the top or the foot: whichever the lines begin further from.
func _draw_key(area: Rect2, top: float) -> void:
	var start: float = 0.0
	for line: Line in _lines:
		start += line.values[0] / top / _lines.size()
	var y: float = area.position.y + 9.0 if start < 0.5 else area.end.y - 9.0
	var first: Vector2 = Vector2(LEFT + 14.0, TOP if _lines.size() > KEYED_INSIDE else y)
	var places: PackedVector2Array = Transform2D(0.0, first) * _key_places()
	for index: int in places.size():
		var series: int = _lines[index].index
		draw_marker(series, places[index] - Vector2(8.0, 0.0), Palette.series(series), 12.0)
	for index: int in places.size():
		write(_lines[index].title, places[index], 0.0, Palette.text)


func _draw_reading(area: Rect2) -> void:
	var texts: PackedStringArray = [Words.date(_ticks[_pointed])]
	for line: Line in _lines:
		texts.append("%s  %s" % [line.title, Words.number(line.values[_pointed])])
	draw_reading(_x_of(_ticks[_pointed], area), texts)
