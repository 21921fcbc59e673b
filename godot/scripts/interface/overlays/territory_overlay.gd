class_name TerritoryOverlay
extends Node2D
## Rings the ground that each pack holds, and names it.

const EDGE_WIDTH: float = 3.0
const RING_POINTS: int = 48

@export var stage: Stage

var names: AnimalNames

var _territories: Array[WealdTerritory] = []
var _view: Rect2 = Rect2()
var _on_globe: bool = false

## Above the trees, unlike the rings on the ground.
@onready var _labels: Node2D = $Labels
@onready var _shader: ShaderMaterial = material


func _draw() -> void:
	if _on_globe:
		return
	var lifts: Vector2 = stage.camera.shape.surface.get_lifts()
	for territory: WealdTerritory in _territories:
		var level: Rect2 = _bounds_of(territory)
		var lifted: Rect2 = level.grow_individual(0.0, lifts.y, 0.0, -lifts.x)
		var half: Vector2 = level.size / 2.0
		var on_circle: Rect2 = Rect2(
			(lifted.position - level.get_center()) / half, lifted.size / half
		)
		for lap: Vector2 in stage.camera.shape.laps_showing(lifted, _view):
			draw_set_transform(level.get_center() + lap, 0.0, half)
			draw_rect(on_circle, Palette.series(territory.pack))


func refresh() -> void:
	_shader.set_shader_parameter(&"edge_width", EDGE_WIDTH * get_window().content_scale_factor)
	var latest: Array[WealdTerritory] = stage.world.read_territories()
	if latest.map(_drawn_facts) != _territories.map(_drawn_facts):
		_territories = latest
		queue_redraw()
		_labels.queue_redraw()


func _drawn_facts(territory: WealdTerritory) -> Array:
	return [territory.pack, territory.centre, territory.radius, territory.members]


func _follow_view() -> void:
	if visible and (stage.camera.get_view() != _view or stage.painter.on_globe != _on_globe):
		_view = stage.camera.get_view()
		_on_globe = stage.painter.on_globe
		queue_redraw()
		_labels.queue_redraw()


func _bounds_of(territory: WealdTerritory) -> Rect2:
	var half: Vector2 = Vector2(64.0, 32.0) * sqrt(2.0) * territory.radius
	return Rect2(WealdPainter.to_picture(territory.centre) - half, 2.0 * half)


## In lengths of line, leaving out those on the far side and those that would join pole to pole.
func _draw_rings_on_globe() -> void:
	var ends: PackedVector2Array = []
	var colours: PackedColorArray = []
	var circle: PackedVector2Array = []
	for index: int in RING_POINTS + 1:
		circle.append(Vector2.from_angle(TAU * index / RING_POINTS))
	var longest: float = stage.camera.shape.get_globe_radius() / 2.0
	for territory: WealdTerritory in _territories:
		var place: Transform2D = Transform2D(
			0.0, Vector2.ONE * territory.radius, 0.0, territory.centre
		)
		var ring: PackedVector2Array = stage.painter.to_globe(place * circle)
		for index: int in RING_POINTS:
			if ring[index].distance_to(ring[index + 1]) < longest:
				ends.append_array(ring.slice(index, index + 2))
				colours.append(Palette.series(territory.pack))
	if not ends.is_empty():
		_labels.draw_multiline_colors(ends, colours, 0.7 * EDGE_WIDTH / stage.camera.zoom.x)


func _on_labels_draw() -> void:
	if _on_globe:
		_draw_rings_on_globe()
	var zoom: float = stage.camera.zoom.x
	_labels.draw_set_transform(Vector2.ZERO, 0.0, Vector2.ONE / zoom)
	var plates: Dictionary[Rect2, String] = {}
	for territory: WealdTerritory in _territories:
		var middle: Vector2 = stage.to_point(territory.centre)
		if _view.has_point(middle) and _bounds_of(territory).size.x * zoom > 70.0:
			var text: String = "%s · %d" % [names.pack_name(territory.pack), territory.members]
			var extent: Vector2 = Palette.font.get_string_size(text, 0, -1, Palette.small_size)
			plates[Rect2(middle * zoom - extent / 2.0, extent)] = text
	# Plates and then words, so that each loop is one draw call.
	for plate: Rect2 in plates:
		_labels.draw_rect(plate.grow_individual(6.0, 1.0, 6.0, 1.0), Color(Palette.panel, 0.85))
	for plate: Rect2 in plates:
		var start: Vector2 = (
			plate.position + Vector2(0.0, Palette.font.get_ascent(Palette.small_size))
		)
		_labels.draw_string(
			Palette.font, start, plates[plate], 0, -1, Palette.small_size, Palette.text
		)
