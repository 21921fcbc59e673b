class_name PhasePlot
extends Plot
## Hunters against their prey. Boom and bust draws a loop, which fades with age.

const SMOOTHED_FROM_YEARS: int = 3

var prey: LineChart.Line
var hunter: LineChart.Line

var _is_smoothed: bool = false


func _draw() -> void:
	if prey == null or prey.values.size() < 2:
		write(
			tr("Nothing hunts here") if prey == null else tr("Too early to tell"), size / 2.0, 0.5
		)
		return
	var area: Rect2 = get_area().grow_individual(0.0, -16.0, -6.0, -14.0)
	var across: Vector3 = _axis(prey)
	var up: Vector3 = _axis(hunter)
	draw_levels(area, up.x, up.y, up.z)
	for level: int in roundi((across.y - across.x) / across.z) + 1:
		var value: float = across.x + level * across.z
		var x: float = remap(value, across.x, across.y, area.position.x, area.end.x)
		write(Words.brief(value), Vector2(x, area.end.y + 10.0), 0.5)
	write(hunter.title, Vector2(16.0, 6.0), 0.0, Palette.text)
	write(prey.title, Vector2(size.x, size.y - 7.0), 1.0, Palette.text)
	if _is_smoothed:
		write(tr("means over a year"), Vector2(size.x, 6.0), 1.0)
	draw_marker(hunter.index, Vector2(7.0, 6.0), Palette.series(hunter.index))
	var key: Vector2 = Vector2(size.x - measure(prey.title) - 9.0, size.y - 7.0)
	draw_marker(prey.index, key, Palette.series(prey.index))

	var points: PackedVector2Array = []
	var colours: PackedColorArray = []
	for at: int in prey.values.size():
		var x: float = remap(prey.values[at], across.x, across.y, area.position.x, area.end.x)
		points.append(Vector2(x, remap(hunter.values[at], up.x, up.y, area.end.y, area.position.y)))
		var recency: float = (at + 1.0) / prey.values.size()
		colours.append(Color(Palette.accent, lerpf(0.15, 1.0, recency * recency)))
	draw_polyline_colors(points, colours, 1.1, true)
	draw_marker(0, points[-1], Palette.text)


## Each spring's births would draw a loop of their own, so a longer history is smoothed.
func show_counts(ticks: PackedInt64Array, hunters: LineChart.Line, hunted: LineChart.Line) -> void:
	_is_smoothed = ticks[-1] - ticks[0] >= SMOOTHED_FROM_YEARS * Words.ticks_per_year()
	hunter = _yearly_means(ticks, hunters) if _is_smoothed else hunters
	prey = _yearly_means(ticks, hunted) if _is_smoothed else hunted
	queue_redraw()


## The mean of the year up to each tick, from the first tick that has a whole year behind it.
func _yearly_means(ticks: PackedInt64Array, line: LineChart.Line) -> LineChart.Line:
	var means: PackedFloat32Array = []
	var first: int = 0
	var sum: float = 0.0
	for last: int in ticks.size():
		sum += line.values[last]
		while ticks[last] - ticks[first] >= Words.ticks_per_year():
			sum -= line.values[first]
			first += 1
		if first > 0:
			means.append(sum / (last - first + 1))
	return LineChart.Line.new(line.title, means, line.index)


## The lowest value, the highest and the step.
func _axis(line: LineChart.Line) -> Vector3:
	var lowest: float = Array(line.values).min()
	var step: float = round_step(
		maxf((line.highest - lowest) / 4.0, maxf(line.highest / 50.0, 1.0))
	)
	var low: float = floorf(lowest / step) * step
	return Vector3(low, maxf(ceilf(line.highest / step) * step, low + step), step)
