class_name StageCamera
extends Camera2D
## Eases toward wherever it is sent, and stays over the map. [CameraGestures] steers it.

## The watcher panned or zoomed, so whatever was directing the camera should let go.
signal steered
## [param id] is 0 when it stops following.
signal following_changed(id: int)

const CLOSEST: float = 2.0
const DEFAULT_ZOOM: float = 1.0
## The view never spans more tiles than this, which bounds a frame's cost on any map.
const WIDEST_TILES: float = 280.0
## The share of the remaining way is 1 − e^(−rate × seconds).
const PAN_RATE: float = 9.0
const GLIDE_RATE: float = 3.5
const ZOOM_RATE: float = 11.0
## It aims at an animal's body, this far above its feet.
const BODY: Vector2 = Vector2(0.0, -24.0)

var world: WealdWorld
## The animal that it keeps in view, or 0.
var following: int = 0

var _goal: Vector2 = Vector2.ZERO
var _goal_zoom: float = DEFAULT_ZOOM
var _pan_rate: float = PAN_RATE
var _zoom_rate: float = ZOOM_RATE
## The point that a zoom holds still, from the viewport's centre.
var _anchor: Vector2 = Vector2.ZERO


func _ready() -> void:
	# Left to itself, a Camera2D asks for a redraw in every frame, even when it has not moved.
	set_process_internal(false)
	get_viewport().size_changed.connect(force_update_scroll)


func _process(delta: float) -> void:
	if world == null or not world.is_started():
		return
	var rate: float = _pan_rate
	if following != 0:
		_aim_at_followed()
		rate *= 1.0 if world.paused else clampf(world.speed, 1.0, 8.0)
	_goal_zoom = _allowed(_goal_zoom)
	var new_zoom: float = _goal_zoom * pow(zoom.x / _goal_zoom, exp(-_zoom_rate * delta))
	if absf(new_zoom / _goal_zoom - 1.0) < 0.001:
		new_zoom = _goal_zoom
	var shift: Vector2 = Vector2.ZERO
	if following == 0 and not is_equal_approx(zoom.x, new_zoom):
		shift = _anchor / zoom.x - _anchor / new_zoom
	_goal = _over_map(_goal + shift)
	var centre: Vector2 = _goal.lerp(position + shift, exp(-rate * delta))
	_place(_goal if centre.distance_to(_goal) * new_zoom < 0.05 else centre, new_zoom)


## The part of the picture that is on screen.
func get_view() -> Rect2:
	var size: Vector2 = get_viewport_rect().size / zoom
	return Rect2(position - size / 2.0, size)


## The position, in tiles, at the middle of the screen.
func get_centre() -> Vector2:
	return WealdPainter.to_tiles(position)


## The point of the picture that is at a point of the viewport.
func to_picture(at: Vector2) -> Vector2:
	return get_view().position + at / zoom


## The point of the viewport that shows a position in tiles.
func to_screen(tile: Vector2) -> Vector2:
	return (WealdPainter.to_picture(tile) - get_view().position) * zoom


## The zoom that shows the whole map, or as much of a large one as a view may span.
func get_furthest_zoom() -> float:
	var screen: Vector2 = get_viewport_rect().size
	var map: Vector2 = Vector2(128.0, 64.0) * world.get_map_size()
	map.y += 2.0 * Terrain.rim_height(world.get_map_size())
	var whole: float = minf(0.94 * minf(screen.x / map.x, screen.y / map.y), 0.5)
	return maxf(whole, (screen.x / 128.0 + screen.y / 64.0) / WIDEST_TILES)


## Eases to a position in tiles. A [param new_zoom] of 0 keeps the zoom.
func glide_to(tile: Vector2, new_zoom: float = 0.0) -> void:
	follow(0)
	_goal = _over_map(WealdPainter.to_picture(tile))
	_begin_glide(new_zoom)


## Cuts to a position in tiles. A [param new_zoom] of 0 keeps the zoom.
func jump_to(tile: Vector2, new_zoom: float = 0.0) -> void:
	glide_to(tile, new_zoom)
	_place(_goal, _goal_zoom)


## Keeps an animal, and then its carcass, in view. An [param id] of 0 stops.
func follow(id: int, new_zoom: float = 0.0) -> void:
	if id != 0:
		_begin_glide(new_zoom)
	if id != following:
		following = id
		following_changed.emit(id)


## Moves the view by [param pixels] of the screen: at once for a drag, and otherwise eased.
func pan(pixels: Vector2, at_once: bool) -> void:
	if at_once or _pan_rate != PAN_RATE:
		_goal = position
	follow(0)
	_pan_rate = PAN_RATE
	_goal = _over_map(_goal + pixels / zoom)
	if at_once:
		_place(_goal, zoom.x)
	steered.emit()


## Magnifies by [param factor], holding still the point [param at] of the viewport.
func zoom_by(factor: float, at: Vector2) -> void:
	_anchor = at - get_viewport_rect().size / 2.0
	_zoom_rate = ZOOM_RATE
	_goal_zoom = _allowed(_goal_zoom * factor)
	steered.emit()


func _begin_glide(new_zoom: float) -> void:
	_pan_rate = GLIDE_RATE
	_anchor = Vector2.ZERO
	if new_zoom > 0.0:
		_goal_zoom = _allowed(new_zoom)
		_zoom_rate = GLIDE_RATE


func _aim_at_followed() -> void:
	var tile: Vector2 = world.locate(following)
	if tile.is_finite():
		_goal = WealdPainter.to_picture(tile) + BODY
	else:
		follow(0)


func _place(centre: Vector2, new_zoom: float) -> void:
	centre = _over_map(centre)
	if centre != position or not is_equal_approx(new_zoom, zoom.x):
		position = centre
		zoom = Vector2.ONE * new_zoom
		force_update_scroll()


func _allowed(wanted_zoom: float) -> float:
	return maxf(minf(wanted_zoom, CLOSEST), get_furthest_zoom())


func _over_map(point: Vector2) -> Vector2:
	var tile: Vector2 = WealdPainter.to_tiles(point)
	var inside: Vector2 = tile.clampf(0.0, world.get_map_size())
	return point if inside.is_equal_approx(tile) else WealdPainter.to_picture(inside)
