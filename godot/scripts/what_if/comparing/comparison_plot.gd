class_name ComparisonPlot
extends PointedPlot
## One species' numbers on two branches, with the changes that parted them and the trials' bands.
## The first branch's line is dashed, so that colour is not the only cue.

const BADGE: float = 15.0

## For each branch, its censuses as points of a tick and a head count.
var lines: Array[PackedVector2Array] = []
## For each branch, the changes that the other has not had.
var changes: Array[Array] = []
## For each branch, the low and the high edge of its band at each of some ticks.
var bands: Array[PackedVector2Array] = []

var _span: Vector2i = Vector2i(0, 1)
var _titles: PackedStringArray = []
var _band_ticks: PackedInt64Array = []
var _inks: PackedColorArray = []
var _top: float = 1.0


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		_pointed = clampf(event.position.x, get_area().position.x, get_area().end.x)
		queue_redraw()
	var way: int = take_arrow(event)
	if way != 0:
		var from: float = get_area().get_center().x if is_nan(_pointed) else _pointed
		_pointed = clampf(from + way * DASH, get_area().position.x, get_area().end.x)
		queue_redraw()


func _draw() -> void:
	draw_focus()
	if lines.is_empty():
		return
	_draw_axes()
	for side: int in bands.size():
		_draw_band(bands[side], _inks[side])
	for side: int in 2:
		_draw_changes(changes[side], _inks[side])
	for side: int in [1, 0]:
		var points: PackedVector2Array = Array(lines[side]).map(_place)
		if points.size() > 1 and side == 0:
			draw_multiline(dashes(points), _inks[side], 1.3, true)
		elif points.size() > 1:
			draw_polyline(points, _inks[side], 1.6, true)
		if not points.is_empty():
			draw_circle(points[-1], 2.5, _inks[side], true, -1.0, true)
	if not is_nan(_pointed):
		draw_reading(_pointed, _read_off())


## [param span] has the first and the last tick, and [param species] is an index.
func show_lines(
	span: Vector2i, species: int, both: Array[PackedVector2Array], titles: PackedStringArray
) -> void:
	_span = span
	_inks = [Palette.text, Palette.series(species)]
	_titles = titles
	lines = both
	queue_redraw()


func show_bands(ticks: PackedInt64Array, edges: Array[PackedVector2Array]) -> void:
	_band_ticks = ticks
	bands = edges
	queue_redraw()


func _place(reading: Vector2) -> Vector2:
	var area: Rect2 = get_area()
	var x: float = remap(reading.x, _span.x, _span.y, area.position.x, area.end.x)
	return Vector2(x, area.end.y - area.size.y * reading.y / _top)


func _draw_axes() -> void:
	var highest: float = 1.0
	for points: PackedVector2Array in lines + bands:
		for point: Vector2 in points:
			highest = maxf(highest, point.y)
	var step: float = maxf(round_step(highest / clampf(get_area().size.y / 18.0, 2.0, 5.0)), 1.0)
	_top = ceilf(highest / step) * step
	draw_levels(get_area(), 0.0, _top, step)
	draw_dates(get_area(), _span.x, _span.y)


func _draw_band(edges: PackedVector2Array, ink: Color) -> void:
	var corners: PackedVector2Array = []
	var triangles: PackedInt32Array = []
	for row: int in edges.size():
		corners.append(_place(Vector2(_band_ticks[row], edges[row].x)) + Vector2.DOWN * 0.5)
		corners.append(_place(Vector2(_band_ticks[row], edges[row].y)) + Vector2.UP * 0.5)
		if row > 0:
			triangles.append_array(
				[2 * row - 2, 2 * row - 1, 2 * row, 2 * row - 1, 2 * row + 1, 2 * row]
			)
	if not triangles.is_empty():
		var wash: PackedColorArray = [Color(ink, 0.28)]
		RenderingServer.canvas_item_add_triangle_array(get_canvas_item(), triangles, corners, wash)


func _draw_changes(made: Array, ink: Color) -> void:
	var area: Rect2 = get_area()
	for change: WealdChange in made:
		if change.tick >= _span.x and change.tick <= _span.y:
			var top: Vector2 = Vector2(roundf(_place(Vector2(change.tick, 0.0)).x), area.position.y)
			draw_rect(Rect2(top, Vector2(1.0, area.size.y)), Color(ink, 0.5))
			draw_circle(top, BADGE / 2.0, Palette.panel, true, -1.0, true)
			var square: Rect2 = Rect2(top, Vector2.ZERO).grow(BADGE / 2.0)
			draw_texture_rect(ChangeWords.icon_of(change.kind), square, false, ink)


func _read_off() -> PackedStringArray:
	var area: Rect2 = get_area()
	var tick: int = int(remap(_pointed, area.position.x, area.end.x, _span.x, _span.y))
	var texts: PackedStringArray = [Words.date(tick)]
	for side: int in 2:
		var row: int = lines[side].bsearch(Vector2(tick + 1, 0.0)) - 1
		if row >= 0 and tick < lines[side][-1].x + Words.ticks_per_month:
			texts.append("%s  %s" % [_titles[side], Words.number(lines[side][row].y)])
		for change: WealdChange in changes[side]:
			if absf(_place(Vector2(change.tick, 0.0)).x - _pointed) < BADGE / 2.0:
				texts.append(ChangeWords.dated(change))
	return texts.slice(0, 6)
