class_name MapShape
extends RefCounted
## The map's outline in the picture. A torus repeats for ever, and each copy of it is a lap.

const HALF_TILE: Vector2 = Vector2(64.0, 32.0)

## The longer side and both sides, in tiles.
var size: float = 1.0
var extent: Vector2 = Vector2.ONE
var surface: WealdSurface = WealdSurface.new()
var is_torus: bool = false
var has_globe: bool = false
var has_tiers: bool = false
## The frames of a world with tiers do not say where that is.
var has_wanderer: bool = false


func read(world: WealdWorld) -> void:
	size = maxi(world.get_map_size(), 1)
	extent = world.get_map_extent().maxi(1)
	surface = WealdSurface.of(world)
	is_torus = world.is_torus()
	has_globe = WealdPainter.has_globe(world)
	has_tiers = world.has_tiers()
	has_wanderer = not world.get_tiers().is_empty()


## An offset in tiles, the short way round.
func shortest(offset: Vector2) -> Vector2:
	return offset - (offset / size).round() * size if is_torus else offset


## The copy of a point that is nearest to [param other].
func nearest(point: Vector2, other: Vector2) -> Vector2:
	return point - _laps_to(point - other) if is_torus else point


## The point of the map itself that stands for this one: wrapped, or held at the edge.
func contain(point: Vector2) -> Vector2:
	return nearest(point, get_middle()) if is_torus else surface.keep_to_land(point)


## The position in tiles that a point of the picture shows, or an infinite one if that is no land.
func place_at(point: Vector2) -> Vector2:
	var tile: Vector2 = surface.find_place(point)
	if is_torus:
		return tile.posmod(size)
	return tile if Rect2(Vector2.ZERO, extent).has_point(tile) else Vector2.INF


## The shift of each lap in which [param bounds] reaches into [param view].
func laps_showing(bounds: Rect2, view: Rect2) -> PackedVector2Array:
	if not is_torus:
		return [Vector2.ZERO] if bounds.intersects(view) else []
	var step: Vector2 = HALF_TILE * size
	var first: Vector2i = ((view.position - bounds.end) / step).ceil()
	var last: Vector2i = ((view.end - bounds.position) / step).floor()
	var shifts: PackedVector2Array = []
	for row: int in range(first.y, last.y + 1):
		for column: int in range(first.x + ((first.x + row) & 1), last.x + 1, 2):
			shifts.append(Vector2(column, row) * step)
	return shifts


func get_middle() -> Vector2:
	return WealdPainter.to_picture(extent / 2.0)


## The position in tiles to look at for a view of the whole map, whatever hill is in its middle.
func get_middle_place() -> Vector2:
	return surface.find_place((surface.show_place(Vector2.ZERO) + surface.show_place(extent)) / 2.0)


## The part of the picture that the map would fill if it were level.
func get_bounds() -> Rect2:
	var half: Vector2 = HALF_TILE * (extent.x + extent.y) / 2.0
	return Rect2(get_middle() - half, 2.0 * half)


## The part of the picture that the globe wears. Its width goes once round the equator.
func get_strip() -> Rect2:
	var half: Vector2 = HALF_TILE * size * Vector2(1.0, 0.5)
	return Rect2(get_middle() - half, 2.0 * half)


## The copy of a point on the strip, or on its continuation, that is nearest to [param x].
func on_strip(point: Vector2, x: float) -> Vector2:
	var strip: Rect2 = get_strip()
	point -= roundf((point.y - get_middle().y) / strip.size.y) * HALF_TILE * size
	return point - Vector2(snappedf(point.x - x, strip.size.x), 0.0)


func get_globe_radius() -> float:
	return get_strip().size.x / TAU


## How far across the picture a small step across the globe's face goes, at a point of the strip.
func get_globe_stretch(point: Vector2) -> Vector2:
	return Vector2(1.0, 0.5) * cosh(2.0 * (point.y - get_middle().y) / get_globe_radius())


func _laps_to(offset: Vector2) -> Vector2:
	return WealdPainter.to_picture((WealdPainter.to_tiles(offset) / size).round() * size)
