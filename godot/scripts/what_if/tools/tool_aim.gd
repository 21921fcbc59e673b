class_name ToolAim
extends Node
## Aims the tool in hand, and finds what it would do there. It follows the mouse over the land,
## stays where a finger has tapped, and otherwise points at the middle of the view.

## [member preview] is new.
signal previewed
## The watcher wants [member change] made as it stands.
signal used

## These are drawn from one click to another.
const TWO_POINTS: PackedStringArray = ["fence", "road"]
## Places are rounded to this, which keeps a link short and a schedule legible.
const GRAIN: float = 0.25
## How far from the aim, in tiles, the tool that removes an animal looks for one.
const REACH: float = 2.0
## A second tap this near the first, in pixels, uses the tool.
const TAP_SLACK: float = 28.0
## A preview rehearses the change on a copy of the world. It then rests this many times as long.
const REST: int = 4

## Null while no tool is in hand.
var change: WealdChange
## Null while the tool points at nothing that it could change.
var preview: WealdPreview
## Where the tool points, in tiles, or an infinite position.
var place: Vector2 = Vector2.INF
## The first point of a fence or a road, or an infinite position.
var anchor: Vector2 = Vector2.INF

var _world: WealdWorld
var _stage: Stage
var _pointer: Vector2 = Vector2.INF
var _is_touch: bool = false
var _tapped: Vector2 = Vector2.INF
var _aimed: Array = []
var _rested_usec: int = 0


func _process(_delta: float) -> void:
	if change != null and Time.get_ticks_usec() >= _rested_usec:
		var over_land: bool = not _is_touch and get_viewport().gui_get_hovered_control() == null
		_aim_at(_pointer if over_land else Vector2.INF)


func _input(event: InputEvent) -> void:
	if event is InputEventScreenTouch:
		_is_touch = true
	elif event is InputEventMouse and event.device != InputEvent.DEVICE_ID_EMULATION:
		_is_touch = false
		_pointer = event.position
		_tapped = Vector2.INF
	elif event is InputEventKey and event.is_action_pressed(&"ui_focus_next"):
		_pointer = Vector2.INF


func setup(world: WealdWorld, stage: Stage) -> void:
	_world = world
	_stage = stage
	world.world_changed.connect(reconsider)


## [param tool] is null to put the tool away.
func take_up(tool: WealdChange) -> void:
	change = tool
	preview = null
	place = Vector2.INF
	_tapped = Vector2.INF
	_rested_usec = 0
	drop_anchor()
	previewed.emit()


## Call it when the tool's options have changed.
func reconsider() -> void:
	_aimed = []


func drop_anchor() -> void:
	anchor = Vector2.INF
	reconsider()


func needs_anchor() -> bool:
	return change.kind in TWO_POINTS and not anchor.is_finite()


## Whether it matters where the tool points.
func needs_place() -> bool:
	return change.kind != "drought" and (change.kind != "cull" or change.radius > 0.0)


## Whether [method use] would do anything.
func is_ready() -> bool:
	if needs_anchor():
		return place.is_finite()
	var is_sound: bool = preview != null and preview.problem.is_empty()
	return is_sound and (preview.count > 0 or change.kind == "drought")


## Returns whether the click, at a point of the viewport, was the tool's.
func take_click(at: Vector2) -> bool:
	if change == null or not needs_place():
		return false
	var is_first_tap: bool = _is_touch and not _stage.to_pixel(_tapped).distance_to(at) < TAP_SLACK
	if is_first_tap:
		_tapped = _stage.to_place(at)
	_aim_at(Vector2.INF if _is_touch else at)
	if not is_first_tap or needs_anchor():
		use()
	return true


## Uses the tool where it points.
func use() -> void:
	if not is_ready():
		return
	if needs_anchor():
		anchor = place
		reconsider()
	else:
		used.emit()
		drop_anchor()


## [param pixel] is infinite if no mouse is over the land.
func _aim_at(pixel: Vector2) -> void:
	var pointed: Vector2 = _stage.to_place(pixel) if pixel.is_finite() else _tapped
	if not pixel.is_finite() and not pointed.is_finite():
		pointed = _stage.to_place(_stage.camera.get_screen().get_center())
	place = pointed.snappedf(GRAIN) if pointed.is_finite() else pointed
	if change.kind == "remove":
		change.id = _find_animal(pixel)
	var aim: Array = [place if needs_place() else null, change.id, _world.get_tick()]
	if aim == _aimed:
		return
	_aimed = aim
	change.at = anchor if anchor.is_finite() else place
	change.to = place
	var started: int = Time.get_ticks_usec()
	var is_aimed: bool = change.id != 0 if change.kind == "remove" else place.is_finite()
	preview = null
	if (is_aimed or not needs_place()) and not needs_anchor():
		preview = _world.preview_change(change)
	_rested_usec = Time.get_ticks_usec() + REST * (Time.get_ticks_usec() - started)
	previewed.emit()


func _find_animal(pixel: Vector2) -> int:
	var id: int = _stage.pick(pixel) if pixel.is_finite() else _stage.selected
	if _tapped.is_finite():
		id = _stage.pick(_stage.to_pixel(_tapped))
	var animal: WealdAnimal = _world.read_animal(id)
	if animal != null and animal.alive:
		return id
	return _world.find_nearest(place, REACH) if place.is_finite() else 0
