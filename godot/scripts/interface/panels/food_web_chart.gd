class_name FoodWebChart
extends Plot
## Energy on its way from the sun through plants to each species, in bands as wide as the square
## root of their flow. Pointing at a member picks out what it eats and what eats it.

## Under the bands, for two lines of reading.
const FOOT: float = 32.0
const SEGMENTS: int = 14
const PULSE_PIXELS: float = 46.0

var layout: FoodWebLayout = FoodWebLayout.new()

var _months: float = 0.0
var _pointed: int = -1

@onready var _bands: Control = %Bands


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		_point_at(layout.bars.find_custom(_is_at.bind(event.position)))


func _draw() -> void:
	for bar: FoodWebLayout.Bar in layout.bars:
		draw_rect(bar.rect, _colour(bar))
	# Outlines and then words, so that each loop is one draw call.
	var halo: Color = Color(Palette.panel, 0.8)
	for bar: FoodWebLayout.Bar in layout.bars:
		var start: Vector2 = _name_place(bar) + Vector2(0.0, 4.0)
		draw_string_outline(Palette.font, start, _title(bar), 0, -1, Palette.small_size, 5, halo)
	for bar: FoodWebLayout.Bar in layout.bars:
		write(_title(bar), _name_place(bar), 0.0, Palette.text)
	var lines: PackedStringArray = get_reading()
	for row: int in lines.size():
		var colour: Color = Palette.muted if _pointed < 0 else Palette.text
		write(_cut_to_fit(lines[row]), Vector2(0.0, size.y - 21.0 + row * 15.0), 0.0, colour)


func show_web(web: WealdFoodWeb) -> void:
	layout = FoodWebLayout.new(web)
	_months = web.months
	_pointed = _pointed if _pointed < layout.bars.size() else -1
	_lay_out()


## The lines under the bands.
func get_reading() -> PackedStringArray:
	if _months == 0.0:
		return [tr("Too early to tell")]
	if _pointed < 0:
		var span: String = tr("Energy a month, over the last weeks")
		if _months >= 2.0:
			span = tr("Energy a month, over the last {time}").format({"time": Words.age(_months)})
		return [span, tr("Widths go by the square root. Point at a name.")]
	var bar: FoodWebLayout.Bar = layout.bars[_pointed]
	var lines: PackedStringArray = [
		tr("{name}: in {flows}").format({"flows": _list_flows(bar, false), "name": _title(bar)}),
		tr("Out {flows}").format({"flows": _list_flows(bar, true)}),
	]
	return lines.slice(int(bar.member.level == 0))


## "1.2k  ·  grass 80%, trees 20%".
func _list_flows(bar: FoodWebLayout.Bar, leaving: bool) -> String:
	var flowing: Array[FoodWebLayout.Band] = layout.bands_of(bar, leaving).filter(
		func(band: FoodWebLayout.Band) -> bool: return band.flow > 0.0
	)
	flowing.sort_custom(
		func(a: FoodWebLayout.Band, b: FoodWebLayout.Band) -> bool: return a.flow > b.flow
	)
	var total: float = 0.0
	for band: FoodWebLayout.Band in flowing:
		total += band.flow
	var parts: PackedStringArray = []
	for band: FoodWebLayout.Band in flowing:
		var other: FoodWebLayout.Bar = band.target if leaving else band.source
		parts.append("%s %s" % [_noun(other), Words.percent(band.flow / total)])
	return tr("nothing") if parts.is_empty() else Words.rough(total) + Words.DOT + ", ".join(parts)


func _cut_to_fit(line: String) -> String:
	while measure(line) > size.x and line.contains(", "):
		line = line.left(line.rfind(", ")) + "…"
	return line


func _lay_out() -> void:
	if is_node_ready():
		layout.arrange(size - Vector2(0.0, FOOT), _name_width)
		queue_redraw()
		_bands.queue_redraw()


func _point_at(index: int) -> void:
	if index != _pointed:
		_pointed = index
		queue_redraw()
		_bands.queue_redraw()


func _is_at(bar: FoodWebLayout.Bar, point: Vector2) -> bool:
	var corner: Vector2 = _name_place(bar) - Vector2(0.0, FoodWebLayout.ROW / 2.0)
	var name_box: Rect2 = Rect2(corner, Vector2(_name_width(bar), FoodWebLayout.ROW))
	return name_box.merge(bar.rect).grow(2.0).has_point(point)


func _name_place(bar: FoodWebLayout.Bar) -> Vector2:
	var place: Vector2 = bar.rect.get_center() + Vector2(FoodWebLayout.BAR / 2.0 + 4.0, 0.0)
	return Vector2(minf(place.x, size.x - _name_width(bar)), place.y)


func _name_width(bar: FoodWebLayout.Bar) -> float:
	return measure(_title(bar))


func _title(bar: FoodWebLayout.Bar) -> String:
	return Words.sentence(_noun(bar))


func _noun(bar: FoodWebLayout.Bar) -> String:
	if bar.member.species >= 0:
		return AnimalNames.plain(bar.member.name)
	return {"sun": tr("sun"), "grass": tr("grass"), "trees": tr("trees")}[bar.member.name]


func _colour(bar: FoodWebLayout.Bar) -> Color:
	if bar.member.species >= 0:
		return Palette.series(bar.member.species)
	return get_theme_color(bar.member.name, &"FoodWeb")


func _on_mouse_exited() -> void:
	_point_at(-1)


func _on_bands_draw() -> void:
	var corners: PackedVector2Array = []
	var colours: PackedColorArray = []
	var pulses: PackedVector2Array = []
	var triangles: PackedInt32Array = []
	for band: FoodWebLayout.Band in layout.bands:
		var is_picked: bool = _pointed >= 0 and layout.bars[_pointed] in [band.source, band.target]
		var alpha: float = 0.8 if is_picked else 0.5 if _pointed < 0 else 0.12
		alpha *= 1.0 if band.flow > 0.0 else 0.35
		var start: Vector2 = band.start
		var end: Vector2 = band.end
		# Carrion can pass sideways or back, and then its band loops.
		var pull: Vector2 = Vector2(maxf((end.x - start.x) / 2.0, 26.0), 0.0)
		var ends: Array[Color] = [_colour(band.source), _colour(band.target)]
		for step: int in SEGMENTS + 1:
			var share: float = float(step) / SEGMENTS
			var at: Vector2 = start.bezier_interpolate(start + pull, end - pull, end, share)
			var along: Vector2 = start.bezier_derivative(start + pull, end - pull, end, share)
			var across: Vector2 = (
				along.normalized().orthogonal() if band.width < 8.0 else Vector2.UP
			)
			if step > 0:
				var last: int = corners.size()
				triangles.append_array([last - 2, last - 1, last, last - 1, last + 1, last])
			for side: float in [-0.5, 0.5]:
				corners.append(at + across * side * band.width)
				colours.append(Color(ends[0].lerp(ends[1], share), alpha))
				pulses.append(Vector2(at.x / PULSE_PIXELS if band.flow > 0.0 else 0.0, 0.0))
	if not triangles.is_empty():
		RenderingServer.canvas_item_add_triangle_array(
			_bands.get_canvas_item(), triangles, corners, colours, pulses
		)
