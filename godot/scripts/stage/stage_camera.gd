class_name StageCamera
extends Camera2D
## Eases toward wherever it is sent, and stays over the map. [CameraGestures] steers it.
##
## Over the globe its position is the point of the map that faces the watcher, so whatever sends it
## somewhere turns the globe. Whatever also names a zoom brings it down to the ground.

## The watcher panned or zoomed, so whatever was directing the camera should let go.
signal steered
## These say which, and come just before it.
signal panned
signal zoomed
## [param id] is 0 when it stops following.
signal following_changed(id: int)
## It has set off for the globe or for the ground.
signal view_changed

const CLOSEST: float = 2.0
const DEFAULT_ZOOM: float = 1.0
## A view of the ground never spans more tiles than this, which bounds a frame's cost on any map.
const WIDEST_TILES: float = 280.0
## The density map begins to fade in at this many times the zoom of that view.
const MAP_FADE: float = 1.4
## The whole of it leaves room for its legend.
const MAP_SHARE: float = 0.8
## Over the density map there is far to go, so each step of zoom counts as this many.
const MAP_ZOOM_STEPS: float = 2.5
## The share of the remaining way is 1 − e^(−rate × seconds).
const PAN_RATE: float = 9.0
const GLIDE_RATE: float = 3.5
const ZOOM_RATE: float = 11.0
## It aims at an animal's body, this far above its feet.
const BODY: Vector2 = Vector2(0.0, -24.0)
## The whole globe's width as a share of the window's shorter side, and how much larger it can get.
const GLOBE_SHARE: float = 0.76
const GLOBE_CLOSEST: float = 4.0
const FLIGHT_SECONDS: float = 0.8
const SPIN_PIXELS_A_SECOND: float = 12.0
## The globe holds still for this long after it was last moved, and takes as long to gather speed.
const SPIN_WAIT_SECONDS: float = 3.0

var world: WealdWorld
## The animal that it keeps in view, or 0.
var following: int = 0
var shape: MapShape = MapShape.new()
var is_over_globe: bool = false
## Follows [member is_over_globe] from 0 to 1. The picture changes half way, behind cloud.
var altitude: float = 0.0
var may_spin: bool = true
## The sum of the laps by which it has been carried back, to keep it over the map itself.
var carried: Vector2 = Vector2.ZERO
## The part of the viewport that it fills while another view stands beside it. Empty for all.
var pane: Rect2 = Rect2():
	set(value):
		pane = value
		_centre_in_pane()

var _goal: Vector2 = Vector2.ZERO
var _goal_zoom: float = DEFAULT_ZOOM
var _pan_rate: float = PAN_RATE
var _zoom_rate: float = ZOOM_RATE
## The point that a zoom holds still, from the viewport's centre.
var _anchor: Vector2 = Vector2.ZERO
var _undisturbed_seconds: float = 0.0
var _is_setting_off: bool = false


func _ready() -> void:
	# Left to itself, a Camera2D asks for a redraw in every frame, even when it has not moved.
	set_process_internal(false)
	get_viewport().size_changed.connect(force_update_scroll)


func _process(delta: float) -> void:
	if world == null or not world.is_started():
		return
	if Motion.is_reduced:
		_skip_the_glide()
	_is_setting_off = false
	altitude = move_toward(altitude, float(is_over_globe), delta / FLIGHT_SECONDS)
	var rate: float = _pan_rate
	if following != 0:
		_aim_at_followed()
		rate *= 1.0 if world.paused else clampf(world.speed, 1.0, 8.0)
	_goal_zoom = _allowed(_goal_zoom)
	var new_zoom: float = _goal_zoom * pow(zoom.x / _goal_zoom, exp(-_zoom_rate * delta))
	if absf(new_zoom / _goal_zoom - 1.0) < 0.001:
		new_zoom = _goal_zoom
	var shift: Vector2 = _spin(delta)
	if following == 0 and not is_equal_approx(new_zoom / zoom.x, 1.0):
		shift += (_anchor / zoom.x - _anchor / new_zoom) * _get_stretch()
	_goal = _over_map(_goal + shift)
	var centre: Vector2 = _goal.lerp(position + shift, exp(-rate * delta))
	if _pan_rate == GLIDE_RATE and has_density_map():
		centre = _fly_far(centre, new_zoom)
	_place(_goal if centre.distance_to(_goal) * new_zoom < 0.05 else centre, new_zoom)


## Call it when the world has changed.
func fit_to_world() -> void:
	shape.read(world)
	if is_over_globe and not shape.has_globe:
		jump_to(get_centre(), DEFAULT_ZOOM)


## Looks where [param other] does. For a camera that does not process.
func mirror(other: StageCamera) -> void:
	position = other.position
	zoom = other.zoom
	altitude = other.altitude
	is_over_globe = other.is_over_globe
	carried = other.carried
	force_update_scroll()


## The part of the viewport that it fills.
func get_screen() -> Rect2:
	return pane if pane.has_area() else get_viewport_rect()


## The part of the picture that is on screen.
func get_view() -> Rect2:
	var size: Vector2 = get_screen().size / zoom
	return Rect2(position - size / 2.0, size)


## The position, in tiles, at the middle of the screen.
func get_centre() -> Vector2:
	var point: Vector2 = shape.contain(position)
	return WealdPainter.to_tiles(point) if is_over_globe else shape.surface.find_place(point)


## The point of the picture that is at a point of the viewport.
func to_picture(at: Vector2) -> Vector2:
	return get_view().position + _into_pane(at) / zoom


## The point of the viewport that shows a position in tiles, on the ground.
func to_screen(tile: Vector2) -> Vector2:
	var point: Vector2 = shape.nearest(shape.surface.show_place(tile), position)
	return get_screen().position + (point - get_view().position) * zoom


## The zoom that shows the whole map, or as much of a large one without tiers as a view may span.
func get_furthest_zoom() -> float:
	if has_density_map():
		return _get_whole_zoom() * MAP_SHARE
	# The sky round a map with edges costs nothing.
	var is_affordable: bool = shape.size <= WIDEST_TILES and not shape.is_torus
	return maxf(_get_whole_zoom(), 0.0 if is_affordable else get_widest_ground_zoom())


func get_widest_ground_zoom() -> float:
	var screen: Vector2 = get_screen().size
	return (screen.x / 128.0 + screen.y / 64.0) / WIDEST_TILES


## Whether it can rise beyond the widest view of the ground.
func has_density_map() -> bool:
	return shape.has_tiers and _get_whole_zoom() < get_widest_ground_zoom()


## How far the density map has taken the ground's place, from 0 to 1.
func get_map_share() -> float:
	if not has_density_map() or altitude > 0.5:
		return 0.0
	return smoothstep(MAP_FADE, 1.0, zoom.x / get_widest_ground_zoom())


## Eases to a position in tiles. A [param new_zoom] of 0 keeps the zoom.
func glide_to(tile: Vector2, new_zoom: float = 0.0) -> void:
	follow(0)
	_begin_glide(new_zoom)
	_goal = _over_map(_nearest(_aim_at(tile)))


## Cuts to a position in tiles. A [param new_zoom] of 0 keeps the zoom.
func jump_to(tile: Vector2, new_zoom: float = 0.0) -> void:
	glide_to(tile, new_zoom)
	altitude = float(is_over_globe)
	_place(_goal, _goal_zoom)


## Goes up to the globe, if there is one. At a [param magnification] of 1 it fits the window.
func rise(magnification: float = 1.0) -> void:
	if shape.has_globe:
		_set_over_globe(true)
		_begin_glide(0.0)
		_goal_zoom = _allowed(_get_globe_zoom() * magnification)
		_zoom_rate = GLIDE_RATE


## Goes up to the globe or down to the ground, still following whatever it was.
func switch_view() -> void:
	if is_over_globe:
		_begin_glide(DEFAULT_ZOOM)
	else:
		rise()
	steered.emit()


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
	_undisturbed_seconds = 0.0
	_goal = _over_map(_goal + pixels / zoom * _get_stretch())
	if at_once:
		_place(_goal, zoom.x)
	panned.emit()
	steered.emit()


## Magnifies by [param factor], holding still the point [param at] of the viewport. Pressing on
## at the end of its range goes from the ground to the globe, or back.
func zoom_by(factor: float, at: Vector2) -> void:
	if altitude != float(is_over_globe):
		return
	var to_limit: float = _allowed(INF if is_over_globe else 0.0) / zoom.x
	var presses_on: bool = factor > 1.0 if is_over_globe else factor < 1.0
	if shape.has_globe and presses_on and absf(to_limit - 1.0) < 0.01:
		switch_view()
		return
	_undisturbed_seconds = 0.0
	_anchor = _into_pane(at) - get_screen().size / 2.0
	_zoom_rate = ZOOM_RATE
	var steps: float = MAP_ZOOM_STEPS if get_map_share() == 1.0 else 1.0
	_goal_zoom = _allowed(_goal_zoom * pow(factor, steps))
	zoomed.emit()
	steered.emit()


## What is followed is still tracked smoothly, once the camera has cut to it.
func _skip_the_glide() -> void:
	altitude = float(is_over_globe)
	if _is_setting_off:
		if following != 0:
			_aim_at_followed()
		_place(_goal, _allowed(_goal_zoom))


func _begin_glide(new_zoom: float) -> void:
	_is_setting_off = true
	_pan_rate = GLIDE_RATE
	_anchor = Vector2.ZERO
	_undisturbed_seconds = 0.0
	if new_zoom > 0.0:
		_set_over_globe(false)
		_goal_zoom = _allowed(new_zoom)
		_zoom_rate = GLIDE_RATE


## Bends a glide toward [param centre] so that it does not sweep over thousands of tiles of ground:
## it rises before it travels, keeps its goal on screen on the way down, and otherwise cuts.
func _fly_far(centre: Vector2, new_zoom: float) -> Vector2:
	if _goal_zoom < new_zoom and _goal_zoom < get_widest_ground_zoom():
		return position.lerp(centre, sqrt(_goal_zoom / new_zoom))
	var left: Vector2 = (centre - _goal) * minf(zoom.x / new_zoom, 1.0)
	return _goal + left.limit_length(2.0 * get_screen().size.x / new_zoom)


func _aim_at_followed() -> void:
	var tile: Vector2 = world.locate(following)
	if tile.is_finite():
		_goal = _nearest(_aim_at(tile) + BODY)
	else:
		follow(0)


func _set_over_globe(is_over: bool) -> void:
	if is_over != is_over_globe:
		is_over_globe = is_over
		if is_over:
			_goal = shape.on_strip(position, 0.0)
			_place(_goal, zoom.x)
		view_changed.emit()


## How far the globe turns by itself in this frame.
func _spin(delta: float) -> Vector2:
	if not is_over_globe or not may_spin or following != 0 or world.paused or Motion.is_reduced:
		return Vector2.ZERO
	_undisturbed_seconds += delta
	var pace: float = smoothstep(1.0, 2.0, _undisturbed_seconds / SPIN_WAIT_SECONDS)
	return Vector2.LEFT * pace * SPIN_PIXELS_A_SECOND * delta / zoom.x


func _place(centre: Vector2, new_zoom: float) -> void:
	centre = _over_map(centre)
	if shape.is_torus:
		var home: Vector2 = shape.contain(centre)
		if is_over_globe:
			home = centre - Vector2(snappedf(centre.x, shape.get_strip().size.x), 0.0)
		carried += centre - home
		_goal += home - centre
		centre = home
	if centre != position or not is_equal_approx(new_zoom / zoom.x, 1.0):
		position = centre
		zoom = Vector2.ONE * new_zoom
		_centre_in_pane()


func _centre_in_pane() -> void:
	offset = (get_viewport_rect().get_center() - get_screen().get_center()) / zoom
	force_update_scroll()


## From the pane's corner. A point of the view beside it counts as the same point of this one.
func _into_pane(at: Vector2) -> Vector2:
	return (at - pane.position).posmodv(pane.size) if pane.has_area() else at


func _get_whole_zoom() -> float:
	var screen: Vector2 = get_screen().size
	var map: Vector2 = shape.get_bounds().size
	var lifts: Vector2 = shape.surface.get_lifts()
	map.y += 2.0 * Terrain.rim_height(world.get_map_size()) + lifts.y - lifts.x
	return minf(0.94 * minf(screen.x / map.x, screen.y / map.y), 0.5)


func _get_globe_zoom() -> float:
	var screen: Vector2 = get_screen().size
	return GLOBE_SHARE * minf(screen.x, screen.y) / (2.0 * shape.get_globe_radius())


func _get_stretch() -> Vector2:
	return shape.get_globe_stretch(position) if is_over_globe else Vector2.ONE


func _allowed(wanted_zoom: float) -> float:
	if is_over_globe:
		return clampf(wanted_zoom, _get_globe_zoom(), _get_globe_zoom() * GLOBE_CLOSEST)
	return maxf(minf(wanted_zoom, CLOSEST), get_furthest_zoom())


## The globe is smooth, whatever hills the ground has.
func _aim_at(tile: Vector2) -> Vector2:
	return WealdPainter.to_picture(tile) if is_over_globe else shape.surface.show_place(tile)


## The copy of a point that it has least far to go to.
func _nearest(point: Vector2) -> Vector2:
	return shape.on_strip(point, position.x) if is_over_globe else shape.nearest(point, position)


## The ground of a torus has no edge, but the globe stops turning at the polar ice.
func _over_map(point: Vector2) -> Vector2:
	if is_over_globe:
		var strip: Rect2 = shape.get_strip().grow(-1.0)
		return Vector2(point.x, clampf(point.y, strip.position.y, strip.end.y))
	return point if shape.is_torus else shape.contain(point)
