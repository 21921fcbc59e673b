class_name FoodWebLayout
extends RefCounted
## Places a food web in columns by level: a bar for each member, and a band for each link.

const BAR: float = 6.0
const THINNEST: float = 0.8
## The least height of a member, which is that of its name, and the room between two.
const ROW: float = 13.0
const GAP: float = 4.0

var bars: Array[Bar] = []
var bands: Array[Band] = []


class Bar:
	extends RefCounted

	var member: WealdFoodMember
	var rect: Rect2
	## How far down its column it stands, from 0 to 1.
	var place: float = 0.0


class Band:
	extends RefCounted

	var source: Bar
	var target: Bar
	var flow: float
	var width: float
	var start: Vector2
	var end: Vector2


## Without a [param web] there is nothing to place.
func _init(web: WealdFoodWeb = null) -> void:
	if web == null:
		return
	for member: WealdFoodMember in web.members:
		bars.append(Bar.new())
		bars[-1].member = member
	for link: WealdFoodLink in web.links:
		bands.append(Band.new())
		bands[-1].source = bars[link.from]
		bands[-1].target = bars[link.to]
		bands[-1].flow = link.flow


## [param name_width] gives the width of a bar's name.
func arrange(size: Vector2, name_width: Callable) -> void:
	var columns: Array[Array] = []
	for level: int in 5:
		var column: Array = bars.filter(func(bar: Bar) -> bool: return bar.member.level == level)
		if not column.is_empty():
			columns.append(column)
	if columns.is_empty():
		return
	var scale_of_widths: float = INF
	for column: Array in columns:
		scale_of_widths = minf(scale_of_widths, _largest_scale(column, size.y))
	for band: Band in bands:
		band.width = maxf(sqrt(band.flow) * scale_of_widths, THINNEST)
	# The last column has its names beside it. The sun's band is short, since it only forks.
	var longest: float = columns[-1].map(name_width).max()
	var width: float = size.x - BAR - 5.0 - minf(longest, size.x / 4.0)
	for index: int in columns.size():
		var x: float = width * maxf(index - 0.5, 0.0) / (columns.size() - 1.5)
		_stack(columns[index], x, size.y, scale_of_widths)
	for bar: Bar in bars:
		_attach(bar, true)
		_attach(bar, false)


## The bands that leave [param bar], or else those that reach it.
func bands_of(bar: Bar, leaving: bool) -> Array[Band]:
	return bands.filter(
		func(band: Band) -> bool: return (band.source if leaving else band.target) == bar
	)


## The sum of the roots of a member's flows, on whichever side has more.
func _bulk(bar: Bar) -> float:
	var sides: Vector2 = Vector2.ZERO
	for band: Band in bands:
		sides += Vector2(int(band.target == bar), int(band.source == bar)) * sqrt(band.flow)
	return maxf(sides.x, sides.y)


## The pixels for each unit of bulk at which a column fills the height, with room for small members.
func _largest_scale(column: Array, height: float) -> float:
	var bulks: Array = column.map(_bulk)
	bulks.sort()
	var room: float = 0.92 * height - GAP * (column.size() - 1)
	var total: float = bulks.reduce(func(sum: float, bulk: float) -> float: return sum + bulk)
	for bulk: float in bulks.slice(0, -1):
		if bulk * room < ROW * total:
			room -= ROW
			total -= bulk
	return maxf(room, 1.0) / maxf(total, 1e-6)


## Members go in the order of what they eat, so that few bands cross.
func _stack(column: Array, x: float, room: float, scale_of_widths: float) -> void:
	column.sort_custom(func(a: Bar, b: Bar) -> bool: return _rank(a) < _rank(b))
	var heights: Array = column.map(func(bar: Bar) -> float: return _bulk(bar) * scale_of_widths)
	var spare: float = room
	for height: float in heights:
		spare -= maxf(height, ROW)
	var y: float = maxf(spare, 0.0) / (column.size() + 1)
	var gap: float = (spare - 2.0 * y) / maxi(column.size() - 1, 1)
	for index: int in column.size():
		var bar: Bar = column[index]
		var height: float = maxf(heights[index], 2.0)
		bar.rect = Rect2(x, y + maxf(ROW - height, 0.0) / 2.0, BAR, height)
		bar.place = (index + 0.5) / column.size()
		y += maxf(height, ROW) + gap


## The mean place of its foods. It ignores flows, so that the order holds still.
func _rank(bar: Bar) -> float:
	var sum: Vector2 = Vector2.ZERO
	for band: Band in bands_of(bar, false):
		if band.source.member.level < bar.member.level:
			sum += Vector2(band.source.place, 1.0)
	return sum.x / maxf(sum.y, 1.0) + bars.find(bar) * 1e-4


## Sets where the bands that leave [param bar] start, or else where those that reach it end.
func _attach(bar: Bar, leaving: bool) -> void:
	var joined: Array[Band] = bands_of(bar, leaving)
	joined.sort_custom(
		func(a: Band, b: Band) -> bool:
			return a.target.place < b.target.place if leaving else a.source.place < b.source.place
	)
	var total: float = 0.0
	for band: Band in joined:
		total += band.width
	# Bands at their thinnest may overlap, where they would not fit side by side.
	var squeeze: float = minf(bar.rect.size.y / maxf(total, THINNEST), 1.0)
	var y: float = bar.rect.get_center().y - total * squeeze / 2.0
	for band: Band in joined:
		if leaving:
			band.start = Vector2(bar.rect.end.x, y + band.width * squeeze / 2.0)
		else:
			band.end = Vector2(bar.rect.position.x, y + band.width * squeeze / 2.0)
		y += band.width * squeeze
