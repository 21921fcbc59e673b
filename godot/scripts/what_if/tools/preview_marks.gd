class_name PreviewMarks
extends Control
## Draws on the land what the tool in hand would do. It covers the stage's part of the window.

const RING_POINTS: int = 64
## An animal's ring, in pixels of the picture, and the least that it shrinks to on screen.
const ANIMAL_RADIUS: float = 30.0
const LEAST_RADIUS: float = 5.0
const DRY_WASH: Color = Color(0.85, 0.62, 0.25, 0.3)
const GROUNDS: Dictionary[String, Color] = {
	"fence": Color(0.98, 0.85, 0.6, 0.75),
	"pond": Color(0.3, 0.65, 0.95, 0.6),
	"clearing": Color(0.85, 0.95, 0.5, 0.5),
	"road": Color(0.85, 0.8, 0.72, 0.7),
}
const CORNERS: PackedVector2Array = [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]

## The animals and the tiles that it last marked on screen.
var marked: int = 0

var _aim: ToolAim
var _stage: Stage


func _draw() -> void:
	marked = 0
	if _aim == null or _aim.change == null:
		return
	var change: WealdChange = _aim.change
	var is_harm: bool = change.kind in ["cull", "remove"]
	var ink: Color = Palette.warning if is_harm else Palette.accent
	if change.kind == "drought":
		draw_rect(Rect2(Vector2.ZERO, size), Color(DRY_WASH, DRY_WASH.a * change.severity))
	draw_set_transform(-position)
	if _aim.preview != null:
		_draw_tiles(_aim.preview.tiles, GROUNDS.get(change.kind, ink))
		_draw_animals(_aim.preview.animals, change.kind, ink)
	if _aim.needs_place() and _aim.place.is_finite():
		if change.radius > 0.0 and change.kind not in ToolAim.TWO_POINTS:
			_draw_circle(_aim.place, change.radius, ink)
		for point: Vector2 in [_aim.anchor, _aim.place]:
			_draw_dot(_stage.to_pixel(point), ink)


func setup(aim: ToolAim, stage: Stage) -> void:
	_aim = aim
	_stage = stage
	aim.previewed.connect(_cover_stage)
	stage.painted.connect(_on_stage_painted)


func _on_stage_painted() -> void:
	if _aim.change != null:
		_cover_stage()


func _cover_stage() -> void:
	position = _stage.camera.get_screen().position
	size = _stage.camera.get_screen().size
	queue_redraw()


func _draw_tiles(tiles: PackedVector2Array, colour: Color) -> void:
	var corners: PackedVector2Array = []
	var triangles: PackedInt32Array = []
	for tile: Vector2 in tiles:
		var quad: PackedVector2Array = []
		for corner: Vector2 in CORNERS:
			quad.append(_stage.to_pixel(tile + corner))
		if _is_unbroken(quad[0], quad[2]) and _is_unbroken(quad[1], quad[3]):
			var at: int = corners.size()
			triangles.append_array([at, at + 1, at + 2, at, at + 2, at + 3])
			corners.append_array(quad)
			marked += 1
	if not corners.is_empty():
		RenderingServer.canvas_item_add_triangle_array(
			get_canvas_item(), triangles, corners, [colour]
		)


func _draw_animals(places: PackedVector2Array, kind: String, ink: Color) -> void:
	var radius: float = maxf(ANIMAL_RADIUS * _stage.camera.zoom.x, LEAST_RADIUS)
	var seen: Rect2 = get_rect().grow(radius)
	var pixels: Array = Array(places).map(_stage.to_pixel).filter(seen.has_point)
	marked += pixels.size()
	var ring: Texture2D = Icons.named("ring")
	for pixel: Vector2 in pixels:
		var extent: Vector2 = Vector2(radius, radius / 2.0) * 2.0
		draw_texture_rect(ring, Rect2(pixel - extent / 2.0, extent), false, ink)
	# An animal that is yet to come has no sprite, so a sign stands for it.
	if kind in ["release", "carcass"]:
		var side: Vector2 = Vector2.ONE * clampf(radius, 10.0, 24.0)
		for pixel: Vector2 in pixels:
			var square: Rect2 = Rect2(pixel - side * Vector2(0.5, 0.9), side)
			draw_texture_rect(Icons.named("hunt" if kind == "release" else kind), square, false)


func _draw_circle(centre: Vector2, radius: float, ink: Color) -> void:
	var ends: PackedVector2Array = []
	var last: Vector2 = Vector2.INF
	for index: int in RING_POINTS + 1:
		var offset: Vector2 = Vector2.from_angle(TAU * index / RING_POINTS) * radius
		var pixel: Vector2 = _stage.to_pixel(centre + offset)
		if _is_unbroken(last, pixel):
			ends.append_array([last, pixel])
		last = pixel
	if not ends.is_empty():
		draw_multiline(ends, Color(Palette.panel, 0.55), 4.0, true)
		draw_multiline(ends, ink, 1.5, true)


func _draw_dot(pixel: Vector2, ink: Color) -> void:
	if pixel.is_finite():
		draw_circle(pixel, 5.0, Palette.panel, true, -1.0, true)
		draw_circle(pixel, 3.0, ink, true, -1.0, true)


## Neighbouring places lie far apart at a torus's seam, and the globe hides some.
func _is_unbroken(from: Vector2, to: Vector2) -> bool:
	return from.is_finite() and to.is_finite() and from.distance_to(to) < size.x / 2.0
