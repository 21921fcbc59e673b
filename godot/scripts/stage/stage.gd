class_name Stage
extends Node2D
## Draws a [WealdWorld], and knows which animal is selected. It only ever reads the world.

## [param id] is 0 when nothing is selected.
signal selection_changed(id: int)
## The picture has been brought up to date.
signal painted

const REVEAL_SECONDS: float = 0.25
## How far beside an animal a click may land, in pixels of the screen.
const CLICK_SLACK: float = 10.0
## Along the map's diagonal, of which the middle is on the equator.
const OPENING_SHARE: float = 0.445
## Wide enough for a pack and its prey.
const HUNT_ZOOM: float = 0.8

@export var world: WealdWorld

## The animal that is ringed and that trees do not hide, or 0. It stays selected when it dies.
var selected: int = 0:
	set(id):
		if id != selected:
			selected = id
			selection_changed.emit(id)

var animals_drawn: int = 0
## What kept the world's sprites from loading, or "".
var sprite_problem: String = ""
var painter: WealdPainter = WealdPainter.new()
## Is offered each click first, as a point of the viewport, and returns whether it took it.
var click_taker: Callable

var _painted: Array = []
var _shows_ground: bool = true
var _shown_time: float = 0.0
var _land_revision: int = 0
## The models of scenery that have been loaded for this world.
var _scenery: PackedStringArray = []

@onready var camera: StageCamera = $Camera
## Children of this lie on the ground, under everything that stands. Place them with
## [method to_point].
@onready var ground_marks: Node2D = $GroundMarks
@onready var terrain: Terrain = $Terrain
@onready var sprites: SpriteLayer = $Sprites
@onready var atmosphere: Atmosphere = $Atmosphere
@onready var density_map: DensityMap = $DensityMap
@onready var grazing: GrazingOverlay = $GroundMarks/Grazing
@onready var territories: TerritoryOverlay = $GroundMarks/Territories
@onready var ray_marks: RayMarks = $GroundMarks/Rays
@onready var tier_marks: TierMarks = $TierMarks
@onready var favourite_marks: FavouriteMarks = $FavouriteMarks
@onready var _ring: SelectionRing = $SelectionRing


func _ready() -> void:
	camera.world = world
	terrain.followers.assign([sprites.material, grazing.material, territories.material])
	world.world_changed.connect(_on_world_changed)
	world.world_changed.connect(terrain.forget_mantle)
	sprites.pages.finished.connect(_on_world_changed)
	if world.is_started():
		_on_world_changed()


func _process(delta: float) -> void:
	if not world.is_started() or not visible:
		return
	_ease_focus(delta)
	camera.may_spin = selected == 0
	var time: float = world.get_shown_time()
	if time != _shown_time:
		_shown_time = time
		atmosphere.pass_time(delta)
	# Touching nothing when nothing has changed lets the engine skip the frame.
	var state: Array = [camera.get_view(), camera.altitude, time, world.paused]
	state += [painter.focus, painter.reveal, world.get_land_revision(), Motion.is_reduced]
	if state != _painted or atmosphere.is_changing:
		_painted = state
		paint()


## Brings the picture up to date. It happens by itself in each frame that needs it.
func paint() -> void:
	var view: Rect2 = camera.get_view()
	painter.on_globe = camera.altitude > 0.5
	var map_share: float = camera.get_map_share()
	density_map.show_view(world, view, map_share)
	if _shows_ground != (map_share < 1.0):
		_shows_ground = map_share < 1.0
		for layer: CanvasItem in [terrain, ground_marks, _ring, sprites, atmosphere]:
			layer.visible = _shows_ground
	if _shows_ground:
		_paint_ground(view)
	else:
		animals_drawn = 0
		atmosphere.is_changing = false
		atmosphere.show_view(camera, Vector3.ZERO)
	painted.emit()


## Cuts to the globe if the world has one, and otherwise to the ground.
func look_anew() -> void:
	if camera.shape.has_globe:
		look_at_globe()
	else:
		look_at_life()


## Cuts to wherever most is going on, or to the whole map at a [param zoom] that shows it all.
func look_at_life(zoom: float = StageCamera.DEFAULT_ZOOM) -> void:
	var tile: Vector2 = world.locate(world.find_most_watchable())
	var furthest: float = camera.get_furthest_zoom()
	if not tile.is_finite() or zoom <= furthest:
		tile = camera.shape.get_middle_place()
	camera.jump_to(tile, maxf(zoom, furthest))


## Cuts to an animal that is about to be hunted, and stays with it until the watcher steers.
func look_at_prey(id: int) -> void:
	var tile: Vector2 = world.locate(id)
	if tile.is_finite() and not camera.is_over_globe:
		camera.jump_to(tile, HUNT_ZOOM * minf(camera.get_screen().size.x / 960.0 + 0.3, 1.0))
		camera.follow(id)


## Cuts to the globe, facing [param tile], or else from a little north of the equator.
func look_at_globe(tile: Vector2 = Vector2.INF, magnification: float = 1.0) -> void:
	camera.rise(magnification)
	camera.jump_to(tile if tile.is_finite() else Vector2.ONE * camera.shape.size * OPENING_SHARE)


## The point of the picture that shows a position in tiles: the copy nearest the middle of the
## view, or its place on the globe. It is infinite on the globe's far side.
func to_point(tile: Vector2) -> Vector2:
	if painter.on_globe or not tile.is_finite():
		return painter.to_globe([tile])[0]
	return camera.shape.nearest(camera.shape.surface.show_place(tile), camera.position)


## The point of the viewport that shows a position in tiles. It is infinite on the globe's far side.
func to_pixel(tile: Vector2) -> Vector2:
	var from_corner: Vector2 = (to_point(tile) - camera.get_view().position) * camera.zoom
	return camera.get_screen().position + from_corner


## The position in tiles that a point of the viewport shows, or an infinite one if that is no land.
func to_place(at: Vector2) -> Vector2:
	var point: Vector2 = camera.to_picture(at)
	return painter.globe_to_tiles(point) if painter.on_globe else camera.shape.place_at(point)


## Whether a position in tiles is on screen, or within [param margin] pixels of the picture of it.
func sees(tile: Vector2, margin: float = 0.0) -> bool:
	return camera.get_view().grow(margin).has_point(to_point(tile))


## The animal or carcass drawn at a point of the viewport, or 0.
func pick(at: Vector2) -> int:
	return painter.pick(camera.to_picture(at), CLICK_SLACK / camera.zoom.x) if _shows_ground else 0


func _paint_ground(view: Rect2) -> void:
	if world.get_land_revision() != _land_revision:
		_dress_land()
	var picture: WealdPicture = painter.paint_picture(world, view, camera.zoom.x)
	animals_drawn = picture.animals
	terrain.show_picture(picture, view)
	sprites.show_buffer(picture.sprites, view)
	atmosphere.show_moment(picture.day_phase, picture.year_phase)
	atmosphere.show_view(camera, picture.globe)
	# Looking for nobody would go through every animal.
	if painter.reveal == 0.0:
		_ring.hide()
		return
	var ringed: Vector2 = world.locate(painter.focus) + picture.focus_aside
	_ring.show_at(to_point(ringed), _slope_at(ringed), painter.reveal, camera.zoom.x)


## The pixels that the ground is lifted for each pixel of level ground to the right, and down.
func _slope_at(tile: Vector2) -> Vector2:
	if painter.on_globe or not tile.is_finite():
		return Vector2.ZERO
	var surface: WealdSurface = camera.shape.surface
	var rise: Callable = func(step: Vector2) -> float:
		var reach: Vector2 = WealdPainter.to_tiles(step)
		var along: Vector2 = surface.show_place(tile + reach) - surface.show_place(tile - reach)
		return (2.0 * step - along).y / (2.0 * step.length())
	return Vector2(rise.call(Vector2(32.0, 0.0)), rise.call(Vector2(0.0, 16.0)))


## A change of the land may call for other models, and a server's heights arrive in pieces.
func _dress_land() -> void:
	_land_revision = world.get_land_revision()
	var scenery: PackedStringArray = WealdPainter.get_scenery_models(world)
	if scenery != _scenery:
		_scenery = scenery
		sprite_problem = sprites.load_models(painter, world)
	terrain.set_shape(camera.shape)


func _ease_focus(delta: float) -> void:
	if selected != 0 and selected != painter.focus:
		painter.focus = selected
		painter.reveal = 0.0
	var goal: float = 1.0 if selected != 0 else 0.0
	painter.reveal = move_toward(painter.reveal, goal, delta / REVEAL_SECONDS)


func _colour_marks() -> void:
	var count: int = maxi(world.read_species().size(), 1)
	var row: Image = Image.create_empty(count, 1, false, Image.FORMAT_RGBA8)
	for index: int in count:
		row.set_pixel(index, 0, Palette.series(index))
	var colours: ImageTexture = ImageTexture.create_from_image(row)
	(sprites.material as ShaderMaterial).set_shader_parameter(&"species_colours", colours)
	density_map.reset(colours)


func _on_world_changed() -> void:
	_painted = []
	camera.fit_to_world()
	_colour_marks()
	_scenery = []
	_dress_land()
	if world.read_animal(selected) == null:
		selected = 0


func _on_gestures_clicked(at: Vector2, twice: bool) -> void:
	if click_taker.is_valid() and click_taker.call(at):
		return
	# The first click of a pair has chosen the animal, which may have moved on since.
	if twice and selected != 0:
		camera.follow(selected, StageCamera.DEFAULT_ZOOM if camera.is_over_globe else 0.0)
	elif twice and density_map.visible:
		camera.glide_to(WealdPainter.to_tiles(camera.to_picture(at)), StageCamera.DEFAULT_ZOOM)
	elif twice and painter.on_globe:
		var tile: Vector2 = painter.globe_to_tiles(camera.to_picture(at))
		if tile.is_finite():
			camera.glide_to(tile, StageCamera.DEFAULT_ZOOM)
	else:
		selected = pick(at)
