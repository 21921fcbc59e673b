class_name Plot
extends Control
## What charts share: round axes, grid lines and small type.

const LEFT: float = 36.0
const BOTTOM: float = 18.0
const TOP: float = 7.0
const RIGHT: float = 6.0
const DASH: float = 5.0


## The least round number, such as 2, 25 or 500, that is at least [param rough].
static func round_step(rough: float) -> float:
	var power: float = pow(10.0, floorf(log(maxf(rough, 1e-6)) / log(10.0)))
	for multiple: float in [1.0, 2.0, 2.5, 5.0] if power >= 10.0 else [1.0, 2.0, 5.0]:
		if multiple * power >= rough:
			return multiple * power
	return 10.0 * power


## The two ends of each dash along a line. The list is never empty.
static func dashes(points: PackedVector2Array) -> PackedVector2Array:
	var ends: PackedVector2Array = [points[0], points[0]]
	var travelled: float = 0.0
	for index: int in range(1, points.size()):
		var from: Vector2 = points[index - 1]
		var length: float = from.distance_to(points[index])
		var start: float = -fmod(travelled, DASH * 1.6)
		while start < length:
			if start + DASH > 0.0:
				ends.append(from.move_toward(points[index], maxf(start, 0.0)))
				ends.append(from.move_toward(points[index], start + DASH))
			start += DASH * 1.6
		travelled += length
	return ends


## The part of the control inside the axes.
func get_area() -> Rect2:
	return Rect2(LEFT, TOP, size.x - LEFT - RIGHT, size.y - TOP - BOTTOM)


## Writes on the line through [param at]. [param align] is 0 to start there and 1 to end there.
func write(text: String, at: Vector2, align: float, colour: Color = Palette.muted) -> void:
	var width: float = measure(text)
	var start: Vector2 = Vector2(clampf(at.x - width * align, 0.0, size.x - width), at.y + 4.0)
	draw_string(
		Palette.font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, Palette.small_size, colour
	)


func measure(text: String) -> float:
	return Palette.font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, Palette.small_size).x


## Rules and numbers the upright axis from [param low] to [param high].
func draw_levels(area: Rect2, low: float, high: float, step: float) -> void:
	var levels: int = roundi((high - low) / step)
	for level: int in levels + 1:
		var y: float = area.end.y - area.size.y * level / levels
		draw_rect(Rect2(area.position.x, y, area.size.x, 1.0), Palette.faint)
	# Apart from the rules, so that each loop is one draw call.
	for level: int in levels + 1:
		var at: Vector2 = Vector2(area.position.x - 6.0, area.end.y - area.size.y * level / levels)
		write(Words.brief(low + level * step), at, 1.0)


## Dates the level axis, which runs from the tick [param from] to the tick [param to].
func draw_dates(area: Rect2, from: int, to: int) -> void:
	var first: int = Words.year_of(from)
	var last: int = Words.year_of(to)
	var baseline: float = area.end.y + 10.0
	if last - first < 2:
		write(Words.date(from), Vector2(area.position.x, baseline), 0.0)
		write(Words.date(to), Vector2(area.end.x, baseline), 1.0)
		return
	var years: int = maxi(1, int(round_step((last - first) * 58.0 / area.size.x)))
	for year: int in range(first - first % years + years, last + 1, years):
		var x: float = remap(Words.new_year(year), from, to, area.position.x, area.end.x)
		write(Words.year(year), Vector2(x, baseline), 0.5)


## Rules the chart at [param x], and lists [param texts] beside that. The first is their heading.
func draw_reading(x: float, texts: PackedStringArray) -> void:
	draw_rect(Rect2(x, get_area().position.y, 1.0, get_area().size.y), Palette.muted)
	var width: float = Array(texts).map(measure).max()
	var box: Rect2 = Rect2(x + 8.0, 0.0, width + 14.0, texts.size() * 15.0 + 8.0)
	if box.end.x > size.x:
		box.position.x = maxf(x - 8.0 - box.size.x, 0.0)
	box.position.y = minf(0.0, size.y - box.size.y)
	draw_style_box(get_theme_stylebox(&"panel", &"TooltipPanel"), box)
	for row: int in texts.size():
		var colour: Color = Palette.muted if row == 0 else Palette.text
		write(texts[row], box.position + Vector2(7.0, 11.5 + row * 15.0), 0.0, colour)


func draw_marker(index: int, at: Vector2, colour: Color, side: float = 14.0) -> void:
	var square: Rect2 = Rect2(at - Vector2(side, side) / 2.0, Vector2(side, side))
	draw_texture_rect(Icons.marker(index), square, false, colour)


## Rings the watcher's own counts.
func draw_counted(points: PackedVector2Array, colour: Color) -> void:
	for point: Vector2 in points:
		draw_circle(point, 2.4, Color(colour, 0.8), false, 0.5, true)


## -1 for the left arrow, 1 for the right, and otherwise 0. The chart takes those keys.
func take_arrow(event: InputEvent) -> int:
	var way: int = int(event.is_action_pressed(&"ui_right", true))
	way -= int(event.is_action_pressed(&"ui_left", true))
	if way != 0:
		accept_event()
	return way


func draw_focus() -> void:
	if has_focus(true):
		draw_style_box(get_theme_stylebox(&"focus", &"Button"), Rect2(Vector2.ZERO, size))
