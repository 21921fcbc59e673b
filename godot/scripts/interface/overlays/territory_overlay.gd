class_name TerritoryOverlay
extends Node2D
## Rings the ground that each pack holds, and names it.

const SHADER: Shader = preload("res://shaders/territory.gdshader")
const EDGE_WIDTH: float = 3.0
const RING_POINTS: int = 48

var territories: Array[Dictionary] = []

var _world: WealdWorld
var _stage: Stage
var _cast: Cast
## Above the trees, unlike the rings on the ground.
var _names: Node2D = Node2D.new()
var _shader: ShaderMaterial = ShaderMaterial.new()
var _view: Rect2 = Rect2()
var _on_globe: bool = false


func _init(world: WealdWorld, stage: Stage, cast: Cast) -> void:
	_world = world
	_stage = stage
	_cast = cast
	stage.painted.connect(_follow_view)
	visibility_changed.connect(_follow_view)
	_shader.shader = SHADER
	material = _shader
	_names.z_index = 1
	_names.draw.connect(_draw_names)
	add_child(_names)


func _draw() -> void:
	if _on_globe:
		return
	for territory: Dictionary in territories:
		var bounds: Rect2 = _bounds_of(territory)
		for lap: Vector2 in _stage.camera.shape.laps_showing(bounds, _view):
			draw_rect(Rect2(bounds.position + lap, bounds.size), Palette.series(territory["pack"]))


func refresh() -> void:
	_shader.set_shader_parameter(&"map_size", float(_world.get_map_size()))
	_shader.set_shader_parameter(&"edge_width", EDGE_WIDTH * get_window().content_scale_factor)
	var latest: Array[Dictionary] = _world.get_territories()
	if latest != territories:
		territories = latest
		queue_redraw()
		_names.queue_redraw()


func _follow_view() -> void:
	if visible and (_stage.camera.get_view() != _view or _stage.painter.on_globe != _on_globe):
		_view = _stage.camera.get_view()
		_on_globe = _stage.painter.on_globe
		queue_redraw()
		_names.queue_redraw()


func _bounds_of(territory: Dictionary) -> Rect2:
	var half: Vector2 = Vector2(64.0, 32.0) * sqrt(2.0) * territory["radius"]
	return Rect2(WealdPainter.to_picture(territory["centre"]) - half, 2.0 * half)


## In lengths of line, leaving out those on the far side and those that would join pole to pole.
func _draw_rings_on_globe() -> void:
	var ends: PackedVector2Array = []
	var colours: PackedColorArray = []
	var circle: PackedVector2Array = []
	for index: int in RING_POINTS + 1:
		circle.append(Vector2.from_angle(TAU * index / RING_POINTS))
	var longest: float = _stage.camera.shape.get_globe_radius() / 2.0
	for territory: Dictionary in territories:
		var place: Transform2D = Transform2D(
			0.0, Vector2.ONE * territory["radius"], 0.0, territory["centre"]
		)
		var ring: PackedVector2Array = _stage.painter.to_globe(place * circle)
		for index: int in RING_POINTS:
			if ring[index].distance_to(ring[index + 1]) < longest:
				ends.append_array(ring.slice(index, index + 2))
				colours.append(Palette.series(territory["pack"]))
	if not ends.is_empty():
		_names.draw_multiline_colors(ends, colours, 0.7 * EDGE_WIDTH / _stage.camera.zoom.x)


func _draw_names() -> void:
	if _on_globe:
		_draw_rings_on_globe()
	var zoom: float = _stage.camera.zoom.x
	_names.draw_set_transform(Vector2.ZERO, 0.0, Vector2.ONE / zoom)
	var plates: Dictionary[Rect2, String] = {}
	for territory: Dictionary in territories:
		var middle: Vector2 = _stage.to_point(territory["centre"])
		if _view.has_point(middle) and _bounds_of(territory).size.x * zoom > 70.0:
			var text: String = (
				"%s · %d" % [_cast.pack_name(territory["pack"]), territory["members"]]
			)
			var extent: Vector2 = Look.BODY.get_string_size(text, 0, -1, Look.SMALL_SIZE)
			plates[Rect2(middle * zoom - extent / 2.0, extent)] = text
	# Plates and then words, so that each loop is one draw call.
	for plate: Rect2 in plates:
		_names.draw_rect(plate.grow_individual(6.0, 1.0, 6.0, 1.0), Color(Palette.PANEL, 0.85))
	for plate: Rect2 in plates:
		var start: Vector2 = plate.position + Vector2(0.0, Look.BODY.get_ascent(Look.SMALL_SIZE))
		_names.draw_string(Look.BODY, start, plates[plate], 0, -1, Look.SMALL_SIZE, Palette.TEXT)
