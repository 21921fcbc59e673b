class_name Guide
extends RefCounted
## Takes the watcher to an animal, an event or a place.

## The watcher asked to be somewhere, so whatever was directing the camera should let go.
signal led

## From further out than this, animals are specks.
const LEGIBLE_ZOOM: float = 0.5
## For this long an event is wherever its animal has got to.
const ONGOING_TICKS: int = 20 * WealdWorld.TICKS_PER_SECOND

var _world: WealdWorld
var _stage: Stage
## The animals that stepping goes through, nearest first to where it began.
var _tour: PackedInt64Array = []
var _tour_species: int = -1


func _init(world: WealdWorld, stage: Stage) -> void:
	_world = world
	_stage = stage
	stage.camera.steered.connect(reset)


func reset() -> void:
	_tour = []


## Selects and follows an animal. Returns false if nothing is known of it any more.
func show_animal(id: int) -> bool:
	if _world.read_animal(id) == null:
		return false
	led.emit()
	_stage.selected = id
	_stage.camera.follow(id if _world.locate(id).is_finite() else 0, _legible_zoom())
	return true


func show_event(event: WealdEvent) -> void:
	var is_ongoing: bool = _world.get_tick() - event.tick < ONGOING_TICKS
	if not show_animal(event.id):
		led.emit()
		_stage.selected = 0
	if not is_ongoing or _stage.camera.following != event.id:
		_stage.camera.glide_to(event.position, _legible_zoom())


func show_place(tile: Vector2, at_once: bool) -> void:
	led.emit()
	reset()
	if at_once:
		_stage.camera.jump_to(tile)
	else:
		_stage.camera.glide_to(tile)


func show_whole_map() -> void:
	led.emit()
	if _stage.camera.shape.has_globe:
		_stage.camera.rise()
		return
	var middle: Vector2 = _stage.camera.shape.get_middle_place()
	_stage.camera.glide_to(middle, _stage.camera.get_furthest_zoom())


## In a tiered world, goes back to where it lives in full.
func show_active_animals() -> void:
	led.emit()
	var tile: Vector2 = _world.locate(_world.find_most_watchable())
	_stage.camera.glide_to(
		tile if tile.is_finite() else _stage.camera.get_centre(), _legible_zoom()
	)


## Goes to the next animal, or with a [param step] of -1 to the one before. A [param species] of -1
## means any.
func step_through_animals(step: int, species: int = -1) -> void:
	var at: int = _tour.find(_stage.selected)
	if at < 0 or species != _tour_species:
		_plan_tour(species)
		at = _tour.find(_stage.selected)
	for attempt: int in _tour.size():
		at = posmod(at + step, _tour.size()) if at >= 0 else 0
		var animal: WealdAnimal = _world.read_animal(_tour[at])
		if animal != null and animal.alive:
			show_animal(_tour[at])
			return


func _plan_tour(species: int) -> void:
	var frame: WealdFrame = _world.read_frame()
	var ids: PackedInt64Array = frame.ids
	var kinds: PackedByteArray = frame.species
	var positions: PackedVector2Array = frame.positions
	var centre: Vector2 = _stage.camera.get_centre()
	var by_distance: PackedVector2Array = []
	for at: int in kinds.size():
		if species in [-1, kinds[at]]:
			var offset: Vector2 = _stage.camera.shape.shortest(positions[at] - centre)
			by_distance.append(Vector2(offset.length(), at))
	by_distance.sort()
	_tour = []
	_tour_species = species
	for entry: Vector2 in by_distance:
		_tour.append(ids[int(entry.y)])


func _legible_zoom() -> float:
	var is_far: bool = _stage.camera.is_over_globe or _stage.camera.zoom.x < LEGIBLE_ZOOM
	return StageCamera.DEFAULT_ZOOM if is_far else 0.0
