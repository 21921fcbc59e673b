class_name FoodWebLayout
extends RefCounted
## Places a food web in columns by level. It gives each member a [code]bar[/code], and each link a
## [code]width[/code], a [code]start[/code] and an [code]end[/code].

const BAR: float = 6.0
const THINNEST: float = 0.8
## The least height of a member, which is that of its name, and the room between two.
const ROW: float = 13.0
const GAP: float = 4.0

var _members: Array[Dictionary]
var _links: Array[Dictionary]
var _size: Vector2


func _init(members: Array[Dictionary], links: Array[Dictionary], size: Vector2) -> void:
	_members = members
	_links = links
	_size = size


## [param names] has the width of each member's name.
func arrange(names: PackedFloat32Array) -> void:
	var columns: Array[Array] = []
	for level: int in 5:
		var column: Array = _members.filter(
			func(it: Dictionary) -> bool: return it["level"] == level
		)
		if not column.is_empty():
			columns.append(column)
	if columns.is_empty():
		return
	var scale_of_widths: float = INF
	for column: Array in columns:
		scale_of_widths = minf(scale_of_widths, _largest_scale(column))
	for link: Dictionary in _links:
		link["width"] = maxf(sqrt(link["flow"]) * scale_of_widths, THINNEST)
	# The last column has its names beside it. The sun's band is short, since it only forks.
	var longest: float = (
		columns[-1].map(func(it: Dictionary) -> float: return names[_members.find(it)]).max()
	)
	var width: float = _size.x - BAR - 5.0 - minf(longest, _size.x / 4.0)
	for index: int in columns.size():
		var x: float = width * maxf(index - 0.5, 0.0) / (columns.size() - 1.5)
		_stack(columns[index], x, scale_of_widths)
	_attach("from", "to", "start")
	_attach("to", "from", "end")


## The sum of the roots of a member's flows, on whichever side has more.
func _bulk(member: Dictionary) -> float:
	var index: int = _members.find(member)
	var sides: Vector2 = Vector2.ZERO
	for link: Dictionary in _links:
		sides += Vector2(int(link["to"] == index), int(link["from"] == index)) * sqrt(link["flow"])
	return maxf(sides.x, sides.y)


## The pixels for each unit of bulk at which a column fills the height, with room for small members.
func _largest_scale(column: Array) -> float:
	var bulks: Array = column.map(_bulk)
	bulks.sort()
	var room: float = 0.92 * _size.y - GAP * (column.size() - 1)
	var total: float = bulks.reduce(func(sum: float, bulk: float) -> float: return sum + bulk)
	for bulk: float in bulks.slice(0, -1):
		if bulk * room < ROW * total:
			room -= ROW
			total -= bulk
	return maxf(room, 1.0) / maxf(total, 1e-6)


## Members go in the order of what they eat, so that few bands cross.
func _stack(column: Array, x: float, scale_of_widths: float) -> void:
	column.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return _rank(a) < _rank(b))
	var heights: Array = column.map(
		func(member: Dictionary) -> float: return _bulk(member) * scale_of_widths
	)
	var spare: float = _size.y
	for height: float in heights:
		spare -= maxf(height, ROW)
	var y: float = maxf(spare, 0.0) / (column.size() + 1)
	var gap: float = (spare - 2.0 * y) / maxi(column.size() - 1, 1)
	for index: int in column.size():
		var height: float = maxf(heights[index], 2.0)
		column[index]["bar"] = Rect2(x, y + maxf(ROW - height, 0.0) / 2.0, BAR, height)
		column[index]["place"] = (index + 0.5) / column.size()
		y += maxf(height, ROW) + gap


## The mean place of its foods. It ignores flows, so that the order holds still.
func _rank(member: Dictionary) -> float:
	var index: int = _members.find(member)
	var sum: Vector2 = Vector2.ZERO
	for link: Dictionary in _links:
		if link["to"] == index and _members[link["from"]]["level"] < member["level"]:
			sum += Vector2(_members[link["from"]]["place"], 1.0)
	return sum.x / maxf(sum.y, 1.0) + index * 1e-4


## Gives each link its [param key]: where it meets the member at its [param own] end.
func _attach(own: String, other: String, key: String) -> void:
	for index: int in _members.size():
		var bar: Rect2 = _members[index]["bar"]
		var joined: Array[Dictionary] = _links.filter(
			func(link: Dictionary) -> bool: return link[own] == index
		)
		joined.sort_custom(
			func(a: Dictionary, b: Dictionary) -> bool:
				return _members[a[other]]["place"] < _members[b[other]]["place"]
		)
		var total: float = 0.0
		for link: Dictionary in joined:
			total += link["width"]
		# Bands at their thinnest may overlap, where they would not fit side by side.
		var squeeze: float = minf(bar.size.y / maxf(total, THINNEST), 1.0)
		var y: float = bar.get_center().y - total * squeeze / 2.0
		for link: Dictionary in joined:
			var x: float = bar.end.x if own == "from" else bar.position.x
			link[key] = Vector2(x, y + link["width"] * squeeze / 2.0)
			y += link["width"] * squeeze
