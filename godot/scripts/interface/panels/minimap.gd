class_name Minimap
extends Control
## The whole map with its animals and the camera's view. A click or a drag goes there.

signal place_chosen(tile: Vector2, at_once: bool)

const FULL_SIZE: Vector2 = Vector2(220, 110)
const RIM_WIDTH: float = 6.0
const RIM: Vector2 = Vector2(2.0, 1.0) * RIM_WIDTH
## The view's frame is redrawn once its corners have moved by this many pixels between them.
const LEAST_MOVE: float = 0.7

## The width and height of the map's picture.
var map_size: Vector2 = FULL_SIZE:
	set(value):
		if value != map_size:
			map_size = value
			custom_minimum_size = value + 2.0 * RIM

var _world: WealdWorld
var _stage: Stage
var _colours: PackedColorArray = []
var _extent: Vector2 = Vector2.ONE
var _land_revision: int = 0
var _width: int = 0
var _view: Rect2 = Rect2()
var _marked: Vector2 = Vector2.INF

@onready var _land: TextureRect = %Land
@onready var _animals: TextureRect = %Animals
@onready var _frame: Control = %Frame


func _ready() -> void:
	set_process(false)


func _process(_delta: float) -> void:
	if not is_visible_in_tree():
		return
	if _world.get_land_revision() != _land_revision and _world.paused:
		refresh()
	# The map is painted level, so the view is put back down by the height at its middle.
	var view: Rect2 = _stage.camera.get_view()
	view.position = WealdPainter.to_picture(_stage.camera.get_centre()) - view.size / 2.0
	var moved: float = view.position.distance_to(_view.position) + view.end.distance_to(_view.end)
	if moved * _picture_scale() > LEAST_MOVE:
		_view = view
		_frame.queue_redraw()


func _draw() -> void:
	var outline: PackedVector2Array = _outline(RIM_WIDTH)
	draw_colored_polygon(outline, Palette.panel)
	outline.append(outline[0])
	draw_polyline(outline, Palette.panel.lerp(Palette.accent, 0.3), 1.0, true)


func _has_point(point: Vector2) -> bool:
	return Geometry2D.is_point_in_polygon(point, _outline(RIM_WIDTH))


func _gui_input(event: InputEvent) -> void:
	var is_button: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
	var is_drag: bool = (
		event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_LEFT
	)
	if is_drag or (is_button and event.pressed):
		var picture: Vector2 = (event.position - to_point(Vector2.ZERO)) / _picture_scale()
		place_chosen.emit(WealdPainter.to_tiles(picture), is_drag)
	accept_event()


func setup(world: WealdWorld, stage: Stage) -> void:
	_world = world
	_stage = stage
	set_process(true)


func reset(names: AnimalNames) -> void:
	_extent = _world.get_map_extent().maxi(1)
	queue_redraw()
	_width = 0
	_view = Rect2()
	_colours = []
	for index: int in names.species.size():
		_colours.append(Palette.series(index))


func refresh() -> void:
	var pixels: float = map_size.x * get_window().content_scale_factor
	var width: int = mini(snappedi(pixels, 2), WealdMinimap.WIDEST)
	if width != _width or _world.get_land_revision() != _land_revision:
		_width = width
		_land_revision = _world.get_land_revision()
		_land.texture = ImageTexture.create_from_image(
			_image(WealdMinimap.paint_land(_world, width))
		)
		_animals.texture = null
	var dots: Image = _image(WealdMinimap.paint_animals(_world, width, _colours))
	if _animals.texture == null:
		_animals.texture = ImageTexture.create_from_image(dots)
	else:
		(_animals.texture as ImageTexture).update(dots)
	_marked = _world.locate(_stage.selected)
	_frame.queue_redraw()


## The point of this control that shows a position in tiles.
func to_point(tile: Vector2) -> Vector2:
	var from_left: Vector2 = Vector2(_extent.y * MapShape.HALF_TILE.x, 0.0)
	return RIM + (from_left + WealdPainter.to_picture(tile)) * _picture_scale()


func _picture_scale() -> float:
	return map_size.y / WealdPainter.to_picture(_extent).y


func _image(bytes: PackedByteArray) -> Image:
	return Image.create_from_data(_width, _width >> 1, false, Image.FORMAT_RGBA8, bytes)


## The map's corners, with a rim that is [param rim] pixels tall round them.
func _outline(rim: float) -> PackedVector2Array:
	return [
		to_point(Vector2.ZERO) + Vector2.UP * rim,
		to_point(_extent * Vector2.RIGHT) + Vector2.RIGHT * 2.0 * rim,
		to_point(_extent) + Vector2.DOWN * rim,
		to_point(_extent * Vector2.DOWN) + Vector2.LEFT * 2.0 * rim,
	]


func _draw_box(view: Rect2) -> void:
	var corner: Vector2 = to_point(Vector2.ZERO) + view.position * _picture_scale()
	var seen: Rect2 = Rect2(corner, view.size * _picture_scale())
	seen = seen.grow(maxf(0.0, 2.5 - seen.size.y / 2.0))
	var box: PackedVector2Array = [
		seen.position,
		Vector2(seen.end.x, seen.position.y),
		seen.end,
		Vector2(seen.position.x, seen.end.y)
	]
	for part: PackedVector2Array in Geometry2D.intersect_polygons(box, _outline(0.0)):
		part.append(part[0])
		_frame.draw_polyline(part, Palette.text, 0.8, true)


func _on_frame_draw() -> void:
	if _stage == null:
		return
	var shape: MapShape = _stage.camera.shape
	# The globe shows half of the map, so there the frame marks only the spot that faces the watcher.
	var view: Rect2 = Rect2(_view.get_center(), Vector2.ONE) if _stage.painter.on_globe else _view
	for lap: Vector2 in shape.laps_showing(view, shape.get_bounds()):
		_draw_box(Rect2(view.position + lap, view.size))
	if _marked.is_finite():
		var ring: Rect2 = Rect2(to_point(_marked), Vector2.ZERO).grow(7.0)
		_frame.draw_texture_rect(Icons.named("marker_6"), ring, false, Color.WHITE)
