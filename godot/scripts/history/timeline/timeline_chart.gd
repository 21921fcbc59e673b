class_name TimelineChart
extends Plot
## What the timeline's track lies on: each species to its own scale, the years, and the milestones.

const LABELS: float = 13.0
const BADGE: float = 18.0
## More species than this would be a tangle of lines, so they are stacked as ribbons.
const MOST_LINES: int = 3

## The ticks at the left and right edges.
var first: int = 0
var last: int = 1
## Null until there is a world.
var record: WealdSeries:
	set(value):
		record = value
		queue_redraw()
var milestones: Array[WealdMilestone] = []:
	set(value):
		milestones = value
		queue_redraw()

var _badges: Array[WealdMilestone] = []


func _draw() -> void:
	draw_style_box(get_theme_stylebox(&"track", &"Timeline"), get_area())
	_draw_years()
	if record != null and record.ticks.size() > 1:
		var species: Array[WealdSpeciesSeries] = record.species
		var ground: PackedVector2Array = []
		for tick: int in record.ticks:
			ground.append(Vector2(x_of(tick), get_area().end.y - 1.0))
		var room: float = get_area().size.y - 6.0
		var marks: PackedVector2Array = []
		for index: int in species.size():
			var counts: PackedFloat64Array = species[index].count
			var ink: Color = Palette.series(index)
			var edge: PackedVector2Array
			if species.size() > MOST_LINES:
				edge = _fill(ground, counts, room / species.size(), Color(ink, 0.62))
				ground = edge
			else:
				edge = _fill(ground, counts, room, Color(ink, 0.13))
				draw_polyline(edge, ink, 1.0, true)
			marks.append(edge[int(edge.size() * (index + 1.0) / (species.size() + 1.0))])
		# Shapes say whose each line is, for those who cannot tell the colours apart.
		for index: int in marks.size():
			if marks[index].x >= 0.0 and marks[index].x <= size.x:
				draw_marker(index, marks[index], Palette.series(index), 11.0)
	_choose_badges()
	for milestone: WealdMilestone in _badges:
		draw_circle(_badge_centre(milestone), BADGE / 2.0, Palette.panel, true, -1.0, true)
	for milestone: WealdMilestone in _badges:
		var square: Rect2 = Rect2(_badge_centre(milestone), Vector2.ZERO).grow(BADGE / 2.0 - 1.5)
		draw_texture_rect(Milestones.icon_of(milestone), square, false, _colour(milestone))


func get_area() -> Rect2:
	return Rect2(0.0, 0.0, size.x, size.y - LABELS)


func x_of(tick: int) -> float:
	return remap(tick, first, last, 0.0, size.x)


func tick_at(x: float) -> int:
	return roundi(remap(x, 0.0, maxf(size.x, 1.0), first, last))


## The milestone that is drawn at a point, or null.
func milestone_at(point: Vector2) -> WealdMilestone:
	for milestone: WealdMilestone in _badges:
		if _badge_centre(milestone).distance_to(point) <= BADGE / 2.0 + 1.0:
			return milestone
	return null


## Such as "Deer 812", for each species, from the census nearest to [param tick].
func counts_at(tick: int) -> PackedStringArray:
	var words: PackedStringArray = []
	var ticks: PackedInt64Array = PackedInt64Array() if record == null else record.ticks
	if ticks.is_empty() or tick < ticks[0]:
		return words
	var row: int = mini(ticks.bsearch(tick), ticks.size() - 1)
	if row > 0 and tick - ticks[row - 1] < ticks[row] - tick:
		row -= 1
	for species: WealdSpeciesSeries in record.species:
		words.append("%s %s" % [AnimalNames.title(species.name), Words.number(species.count[row])])
	return words


func _draw_years() -> void:
	var years: float = float(last - first) / Words.ticks_per_year()
	var step: int = maxi(1, int(round_step(years * 70.0 / maxf(size.x, 1.0))))
	var opening: int = Words.year_of(first)
	var marked: Array = range(opening - opening % step + step, Words.year_of(last) + 1, step)
	for year: int in marked:
		draw_rect(Rect2(x_of(Words.new_year(year)), 0.0, 1.0, size.y - LABELS), Palette.faint)
	var baseline: float = size.y - 5.0
	var taken: float = 0.0
	if marked.is_empty() or x_of(Words.new_year(marked[0])) > 90.0:
		write(Words.year(opening), Vector2(2.0, baseline), 0.0)
		taken = measure(Words.year(opening))
	for year: int in marked:
		var x: float = x_of(Words.new_year(year))
		if x > taken + 20.0 and x < size.x - 20.0:
			write(Words.year(year), Vector2(x, baseline), 0.5)


## Fills upward from [param ground], by [param room] at the highest count. Returns the upper edge.
func _fill(
	ground: PackedVector2Array, counts: PackedFloat64Array, room: float, colour: Color
) -> PackedVector2Array:
	var height: float = room / maxf(Array(counts).max(), 1.0)
	var line: PackedVector2Array = []
	var corners: PackedVector2Array = []
	var triangles: PackedInt32Array = []
	for row: int in ground.size():
		line.append(ground[row] + Vector2.UP * counts[row] * height)
		corners.append_array([line[row], ground[row]])
		if row > 0:
			var at: int = 2 * row
			triangles.append_array([at - 2, at - 1, at, at - 1, at + 1, at])
	RenderingServer.canvas_item_add_triangle_array(get_canvas_item(), triangles, corners, [colour])
	return line


func _choose_badges() -> void:
	_badges = []
	for milestone: WealdMilestone in Milestones.weightiest_first(milestones):
		if milestone.tick < first or milestone.tick > last:
			continue
		# The lesser need more room, so that a long history is not buried under them.
		var room: float = BADGE * (3.0 if milestone.kind == "drought" else 1.0)
		var x: float = _badge_centre(milestone).x
		if _badges.all(
			func(it: WealdMilestone) -> bool: return absf(_badge_centre(it).x - x) > room
		):
			_badges.append(milestone)


func _badge_centre(milestone: WealdMilestone) -> Vector2:
	return Vector2(clampf(x_of(milestone.tick), BADGE / 2.0, size.x - BADGE / 2.0), BADGE / 2.0)


func _colour(milestone: WealdMilestone) -> Color:
	for index: int in 0 if record == null else record.species.size():
		if record.species[index].name == milestone.species:
			return Palette.series(index)
	return Palette.muted
