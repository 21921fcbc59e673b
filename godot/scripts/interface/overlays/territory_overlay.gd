class_name TerritoryOverlay
extends Node2D
## Rings the ground that each pack holds, and names it.

const SHADER: Shader = preload("res://shaders/territory.gdshader")
const EDGE_WIDTH: float = 3.0

var territories: Array[Dictionary] = []

var _world: WealdWorld
var _camera: StageCamera
var _cast: Cast
## Above the trees, unlike the rings.
var _names: Node2D = Node2D.new()
var _shader: ShaderMaterial = ShaderMaterial.new()
var _view: Rect2 = Rect2()


func _init(world: WealdWorld, camera: StageCamera, cast: Cast) -> void:
	_world = world
	_camera = camera
	_cast = cast
	process_priority = camera.process_priority + 1
	_shader.shader = SHADER
	material = _shader
	_names.z_index = 1
	_names.draw.connect(_draw_names)
	add_child(_names)


func _process(_delta: float) -> void:
	if visible and _camera.get_view() != _view:
		_view = _camera.get_view()
		_names.queue_redraw()


func _draw() -> void:
	for territory: Dictionary in territories:
		draw_rect(_bounds_of(territory), Palette.series(territory["pack"]))


func refresh() -> void:
	_shader.set_shader_parameter(&"map_size", float(_world.get_map_size()))
	_shader.set_shader_parameter(&"edge_width", EDGE_WIDTH * get_window().content_scale_factor)
	var latest: Array[Dictionary] = _world.get_territories()
	if latest != territories:
		territories = latest
		queue_redraw()
		_names.queue_redraw()


func _bounds_of(territory: Dictionary) -> Rect2:
	var half: Vector2 = Vector2(64.0, 32.0) * sqrt(2.0) * territory["radius"]
	return Rect2(WealdPainter.to_picture(territory["centre"]) - half, 2.0 * half)


func _draw_names() -> void:
	var zoom: float = _camera.zoom.x
	_names.draw_set_transform(Vector2.ZERO, 0.0, Vector2.ONE / zoom)
	var plates: Dictionary[Rect2, String] = {}
	for territory: Dictionary in territories:
		var bounds: Rect2 = _bounds_of(territory)
		if _view.has_point(bounds.get_center()) and bounds.size.x * zoom > 70.0:
			var text: String = (
				"%s · %d" % [_cast.pack_name(territory["pack"]), territory["members"]]
			)
			var extent: Vector2 = Look.BODY.get_string_size(text, 0, -1, Look.SMALL_SIZE)
			plates[Rect2(bounds.get_center() * zoom - extent / 2.0, extent)] = text
	# Plates and then words, so that each loop is one draw call.
	for plate: Rect2 in plates:
		_names.draw_rect(plate.grow_individual(6.0, 1.0, 6.0, 1.0), Color(Palette.PANEL, 0.85))
	for plate: Rect2 in plates:
		var start: Vector2 = plate.position + Vector2(0.0, Look.BODY.get_ascent(Look.SMALL_SIZE))
		_names.draw_string(Look.BODY, start, plates[plate], 0, -1, Look.SMALL_SIZE, Palette.TEXT)
