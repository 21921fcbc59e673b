class_name FoodWebChart
extends Plot
## Energy on its way from the sun through plants to each species, in bands as wide as the square
## root of their flow. Pointing at a member picks out what it eats and what eats it.

const SHADER: Shader = preload("res://shaders/flow.gdshader")
const INKS: Dictionary[String, Color] = {
	"sun": Color("ffe08a"), "grass": Color("9cc65a"), "trees": Color("4f9a62")
}
const BAR: float = 6.0
const THINNEST: float = 0.8
## The least height of a member, which is that of its name, and the room between two.
const ROW: float = 13.0
const GAP: float = 4.0
## Under the bands, for two lines of reading.
const FOOT: float = 32.0
const SEGMENTS: int = 14
const PULSE_PIXELS: float = 46.0

## As [method WealdWorld.get_food_web] gives them. Layout adds [code]bar[/code] to each member, and
## [code]width[/code], [code]start[/code] and [code]end[/code] to each link.
var members: Array[Dictionary] = []
var links: Array[Dictionary] = []

var _months: float = 0.0
var _pointed: int = -1
var _bands: Control = Control.new()


func _init() -> void:
	mouse_filter = Control.MOUSE_FILTER_PASS
	mouse_exited.connect(_point_at.bind(-1))
	resized.connect(_lay_out)
	_bands.material = ShaderMaterial.new()
	(_bands.material as ShaderMaterial).shader = SHADER
	_bands.show_behind_parent = true
	_bands.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_bands.draw.connect(_draw_bands)
	add_child(_bands)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		_point_at(members.find_custom(_is_at.bind(event.position)))


func _draw() -> void:
	for member: Dictionary in members:
		draw_rect(member["bar"], _ink(member))
	# Outlines and then words, so that each loop is one draw call.
	for member: Dictionary in members:
		var start: Vector2 = _name_place(member) + Vector2(0.0, 4.0)
		draw_string_outline(
			Look.BODY, start, _title(member), 0, -1, Look.SMALL_SIZE, 5, Color(Palette.PANEL, 0.8)
		)
	for member: Dictionary in members:
		write(_title(member), _name_place(member), 0.0, Palette.TEXT)
	var lines: PackedStringArray = get_reading()
	for row: int in lines.size():
		var colour: Color = Palette.MUTED if _pointed < 0 else Palette.TEXT
		write(_cut_to_fit(lines[row]), Vector2(0.0, size.y - 21.0 + row * 15.0), 0.0, colour)


func show_web(web: Dictionary) -> void:
	members = web["members"]
	links = web["links"]
	_months = web["months"]
	_pointed = _pointed if _pointed < members.size() else -1
	_lay_out()


## The lines under the bands.
func get_reading() -> PackedStringArray:
	if _months == 0.0:
		return ["Too early to tell"]
	if _pointed < 0:
		var span: String = "the last " + Words.age(_months) if _months >= 2.0 else "the last weeks"
		return ["Energy a month, over " + span, "Widths go by the square root. Point at a name."]
	var own: Array = [_title(members[_pointed]), _list("to", "from"), _list("from", "to")]
	return ["%s: in %s" % own.slice(0, 2), "Out " + own[2]].slice(int(_pointed == 0))


## "1.2k: grass 80%, trees 20%", of the links whose [param own] end is the member pointed at.
func _list(own: String, other: String) -> String:
	var flowing: Array[Dictionary] = links.filter(
		func(link: Dictionary) -> bool: return link[own] == _pointed and link["flow"] > 0.0
	)
	flowing.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a["flow"] > b["flow"])
	var total: float = 0.0
	for link: Dictionary in flowing:
		total += link["flow"]
	var parts: PackedStringArray = []
	for link: Dictionary in flowing:
		var percent: int = roundi(100.0 * link["flow"] / total)
		parts.append("%s %d%%" % [Cast.plain(members[link[other]]["name"]), percent])
	return "nothing" if parts.is_empty() else "%s  ·  %s" % [Words.rough(total), ", ".join(parts)]


func _cut_to_fit(line: String) -> String:
	while measure(line) > size.x and line.contains(", "):
		line = line.left(line.rfind(", ")) + "…"
	return line


func _lay_out() -> void:
	var columns: Array[Array] = []
	for level: int in 5:
		var column: Array = members.filter(
			func(it: Dictionary) -> bool: return it["level"] == level
		)
		if not column.is_empty():
			columns.append(column)
	var scale_of_widths: float = INF
	for column: Array in columns:
		scale_of_widths = minf(scale_of_widths, _largest_scale(column))
	for link: Dictionary in links:
		link["width"] = maxf(sqrt(link["flow"]) * scale_of_widths, THINNEST)
	for index: int in columns.size():
		_stack(columns[index], _column_x(index, columns), scale_of_widths)
	_attach("from", "to", "start")
	_attach("to", "from", "end")
	queue_redraw()
	_bands.queue_redraw()


## The sum of the roots of a member's flows, on whichever side has more.
func _bulk(member: Dictionary) -> float:
	var index: int = members.find(member)
	var sides: Vector2 = Vector2.ZERO
	for link: Dictionary in links:
		sides += Vector2(int(link["to"] == index), int(link["from"] == index)) * sqrt(link["flow"])
	return maxf(sides.x, sides.y)


## The pixels for each unit of bulk at which a column fills the height, with room for small members.
func _largest_scale(column: Array) -> float:
	var bulks: Array = column.map(_bulk)
	bulks.sort()
	var room: float = 0.92 * (size.y - FOOT) - GAP * (column.size() - 1)
	var total: float = bulks.reduce(func(sum: float, bulk: float) -> float: return sum + bulk)
	for bulk: float in bulks.slice(0, -1):
		if bulk * room < ROW * total:
			room -= ROW
			total -= bulk
	return maxf(room, 1.0) / maxf(total, 1e-6)


## The sun's band is short, since it only forks. The last column has its names beside it.
func _column_x(index: int, columns: Array[Array]) -> float:
	var names: float = 0.0
	for member: Dictionary in columns[-1]:
		names = maxf(names, minf(measure(_title(member)), size.x / 4.0))
	var steps: float = maxf(index - 0.5, 0.0) / (columns.size() - 1.5)
	return steps * (size.x - names - BAR - 5.0)


## Members go in the order of what they eat, so that few bands cross.
func _stack(column: Array, x: float, scale_of_widths: float) -> void:
	column.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return _rank(a) < _rank(b))
	var heights: Array = column.map(
		func(member: Dictionary) -> float: return _bulk(member) * scale_of_widths
	)
	var spare: float = size.y - FOOT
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
	var index: int = members.find(member)
	var sum: Vector2 = Vector2.ZERO
	for link: Dictionary in links:
		if link["to"] == index and members[link["from"]]["level"] < member["level"]:
			sum += Vector2(members[link["from"]]["place"], 1.0)
	return sum.x / maxf(sum.y, 1.0) + index * 1e-4


## Gives each link its [param key]: where it meets the member at its [param own] end.
func _attach(own: String, other: String, key: String) -> void:
	for index: int in members.size():
		var bar: Rect2 = members[index]["bar"]
		var joined: Array[Dictionary] = links.filter(
			func(link: Dictionary) -> bool: return link[own] == index
		)
		joined.sort_custom(
			func(a: Dictionary, b: Dictionary) -> bool:
				return members[a[other]]["place"] < members[b[other]]["place"]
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


func _draw_bands() -> void:
	var corners: PackedVector2Array = []
	var colours: PackedColorArray = []
	var pulses: PackedVector2Array = []
	var triangles: PackedInt32Array = []
	for link: Dictionary in links:
		var is_picked: bool = _pointed in [link["from"], link["to"]]
		var alpha: float = 0.8 if is_picked else 0.5 if _pointed < 0 else 0.12
		alpha *= 1.0 if link["flow"] > 0.0 else 0.35
		var start: Vector2 = link["start"]
		var end: Vector2 = link["end"]
		# Carrion can pass sideways or back, and then its band loops.
		var pull: Vector2 = Vector2(maxf((end.x - start.x) / 2.0, 26.0), 0.0)
		var inks: Array[Color] = [_ink(members[link["from"]]), _ink(members[link["to"]])]
		for step: int in SEGMENTS + 1:
			var share: float = float(step) / SEGMENTS
			var at: Vector2 = start.bezier_interpolate(start + pull, end - pull, end, share)
			var along: Vector2 = start.bezier_derivative(start + pull, end - pull, end, share)
			var across: Vector2 = (
				along.normalized().orthogonal() if link["width"] < 8.0 else Vector2.UP
			)
			if step > 0:
				var last: int = corners.size()
				triangles.append_array([last - 2, last - 1, last, last - 1, last + 1, last])
			for side: float in [-0.5, 0.5]:
				corners.append(at + across * side * link["width"])
				colours.append(Color(inks[0].lerp(inks[1], share), alpha))
				pulses.append(Vector2(at.x / PULSE_PIXELS if link["flow"] > 0.0 else 0.0, 0.0))
	if not triangles.is_empty():
		RenderingServer.canvas_item_add_triangle_array(
			_bands.get_canvas_item(), triangles, corners, colours, pulses
		)


func _point_at(index: int) -> void:
	if index != _pointed:
		_pointed = index
		queue_redraw()
		_bands.queue_redraw()


func _is_at(member: Dictionary, point: Vector2) -> bool:
	var name_size: Vector2 = Vector2(measure(_title(member)), ROW)
	var name_box: Rect2 = Rect2(_name_place(member) - Vector2(0.0, ROW / 2.0), name_size)
	return name_box.merge(member["bar"]).grow(2.0).has_point(point)


func _name_place(member: Dictionary) -> Vector2:
	var place: Vector2 = member["bar"].get_center() + Vector2(BAR / 2.0 + 4.0, 0.0)
	return Vector2(minf(place.x, size.x - measure(_title(member))), place.y)


func _title(member: Dictionary) -> String:
	return Cast.title(member["name"])


func _ink(member: Dictionary) -> Color:
	return INKS[member["name"]] if member["species"] < 0 else Palette.series(member["species"])
