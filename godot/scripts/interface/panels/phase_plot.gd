class_name PhasePlot
extends Plot
## Hunters against their prey. Boom and bust draws a loop, which fades with age.

var prey: LineChart.Line
var hunter: LineChart.Line


func _draw() -> void:
	if prey == null or prey.values.size() < 2:
		write("Nothing hunts here" if prey == null else "Too early to tell", size / 2.0, 0.5)
		return
	var area: Rect2 = get_area().grow_individual(0.0, -16.0, -6.0, -14.0)
	var across: Vector3 = _axis(prey)
	var up: Vector3 = _axis(hunter)
	draw_levels(area, up.x, up.y, up.z)
	for level: int in roundi((across.y - across.x) / across.z) + 1:
		var value: float = across.x + level * across.z
		var x: float = remap(value, across.x, across.y, area.position.x, area.end.x)
		write(Words.brief(value), Vector2(x, area.end.y + 10.0), 0.5)
	write(hunter.title, Vector2(16.0, 6.0), 0.0, Palette.TEXT)
	write(prey.title, Vector2(size.x, size.y - 7.0), 1.0, Palette.TEXT)
	draw_marker(hunter.index, Vector2(7.0, 6.0), Palette.series(hunter.index))
	var key: Vector2 = Vector2(size.x - measure(prey.title) - 9.0, size.y - 7.0)
	draw_marker(prey.index, key, Palette.series(prey.index))

	var points: PackedVector2Array = []
	var colours: PackedColorArray = []
	for at: int in prey.values.size():
		var x: float = remap(prey.values[at], across.x, across.y, area.position.x, area.end.x)
		points.append(Vector2(x, remap(hunter.values[at], up.x, up.y, area.end.y, area.position.y)))
		var recency: float = (at + 1.0) / prey.values.size()
		colours.append(Color(Palette.ACCENT, lerpf(0.15, 1.0, recency * recency)))
	draw_polyline_colors(points, colours, 1.1, true)
	draw_marker(0, points[-1], Palette.TEXT)


## The lowest value, the highest and the step.
func _axis(line: LineChart.Line) -> Vector3:
	var lowest: float = Array(line.values).min()
	var step: float = round_step(
		maxf((line.highest - lowest) / 4.0, maxf(line.highest / 50.0, 1.0))
	)
	var low: float = floorf(lowest / step) * step
	return Vector3(low, maxf(ceilf(line.highest / step) * step, low + step), step)
