class_name FoodWebChart
extends Plot
## Energy on its way from the sun through plants to each species, in bands as wide as the square
## root of their flow. Pointing at a member picks out what it eats and what eats it.

const SHADER: Shader = preload("res://shaders/flow.gdshader")
const INKS: Dictionary[String, Color] = {
	"sun": Color("ffe08a"), "grass": Color("9cc65a"), "trees": Color("4f9a62")
}
## Under the bands, for two lines of reading.
const FOOT: float = 32.0
const SEGMENTS: int = 14
const PULSE_PIXELS: float = 46.0

## As [method WealdWorld.get_food_web] gives them, with what [FoodWebLayout] adds.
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
	var names: PackedFloat32Array = members.map(_title).map(measure)
	FoodWebLayout.new(members, links, size - Vector2(0.0, FOOT)).arrange(names)
	queue_redraw()
	_bands.queue_redraw()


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
	var name_size: Vector2 = Vector2(measure(_title(member)), FoodWebLayout.ROW)
	var name_box: Rect2 = Rect2(
		_name_place(member) - Vector2(0.0, FoodWebLayout.ROW / 2.0), name_size
	)
	return name_box.merge(member["bar"]).grow(2.0).has_point(point)


func _name_place(member: Dictionary) -> Vector2:
	var place: Vector2 = member["bar"].get_center() + Vector2(FoodWebLayout.BAR / 2.0 + 4.0, 0.0)
	return Vector2(minf(place.x, size.x - measure(_title(member))), place.y)


func _title(member: Dictionary) -> String:
	return Cast.title(member["name"])


func _ink(member: Dictionary) -> Color:
	return INKS[member["name"]] if member["species"] < 0 else Palette.series(member["species"])
