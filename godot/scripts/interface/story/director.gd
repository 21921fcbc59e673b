class_name Director
extends Node
## The documentary: it finds hunts, births and fights, points the camera and says what is going on.
## Between them it dwells on some animal's quiet life.

signal toggled(on: bool)
## [param text] is "" when there is nothing to say.
signal captioned(text: String)
## The next shot is far off. The picture should be dark [constant CUT_DELAY_SECONDS] from now.
signal cut_coming

const CUT_DELAY_SECONDS: float = 0.2
## For each kind of shot: its zoom, its longest time in seconds, and the oldest that its event may
## be, in seconds of the world's time.
const SHOTS: Dictionary[String, Vector3] = {
	"hunt_began": Vector3(1.0, 40.0, 4.0),
	"birth": Vector3(1.8, 9.0, 20.0),
	"fight": Vector3(1.6, 9.0, 1.0),
	"quiet": Vector3(1.5, 11.0, 0.0),
}
## The time to read a caption, and to take in the gist of one.
const SHORTEST_SECONDS: float = 5.0
const SKIM_SECONDS: float = 3.0
## A hunt turns too quickly for more.
const GLANCE_SECONDS: float = 1.5
const FIGHT_TICKS: int = 45
const SIGHTS: PackedStringArray = ["mate", "feed", "drink", "stalk", "graze", "rest", "travel"]

var is_on: bool = false:
	set = _set_on
## A key of [constant SHOTS], or "" between shots.
var shot: String = ""
var subject: int = 0

var _world: WealdWorld
var _stage: Stage
var _narrator: Narrator
var _shortlist: Shortlist = Shortlist.new()
## What the shot is about, until its outcome has been told.
var _unfinished_event: WealdEvent
var _elapsed: float = 0.0
var _length: float = 0.0
## When in the shot the caption last changed.
var _said_at: float = 0.0
## The activity that the caption of a quiet shot describes, or the prey's conduct in a hunt.
var _activity: String = ""
var _is_cutting: bool = false
var _quiet_shots: int = 0


func _process(delta: float) -> void:
	if not is_on:
		return
	if _is_cutting or not _world.paused:
		_elapsed += delta
	if _is_cutting and _elapsed >= CUT_DELAY_SECONDS:
		_aim(true)
	if _is_telling("fight") and _world.get_tick() > _unfinished_event.tick + FIGHT_TICKS:
		_conclude(_narrator.fight_outcome(_unfinished_event), SHORTEST_SECONDS)
	if _is_telling("hunt_began") and _elapsed - _said_at >= GLANCE_SECONDS:
		_tell_turn_of_hunt()
	var is_over: bool = shot.is_empty() or _elapsed >= _length
	var is_read: bool = _elapsed - _said_at >= SHORTEST_SECONDS
	if is_over and shot in ["hunt_began", "fight"]:
		_begin_quiet_shot()
	elif is_over or (shot == "quiet" and is_read):
		var event: WealdEvent = _shortlist.take(_is_fresh)
		if event != null:
			_begin_story(event)
		elif is_over:
			_begin_quiet_shot()
		elif not _activity.is_empty():
			_catch_up()


func setup(world: WealdWorld, stage: Stage, narrator: Narrator) -> void:
	_world = world
	_stage = stage
	_narrator = narrator
	world.event_occurred.connect(_on_event)
	stage.camera.steered.connect(_set_on.bind(false))
	stage.selection_changed.connect(_on_selection_changed)


## Forgets the shot and the events, which belonged to another world or another time.
func reset() -> void:
	_shortlist.clear()
	_unfinished_event = null
	_is_cutting = false
	shot = ""
	subject = 0


func _set_on(on: bool) -> void:
	if on != is_on:
		is_on = on
		reset()
		if not on:
			captioned.emit("")
		toggled.emit(on)


func _on_selection_changed(id: int) -> void:
	if id != subject and id != 0:
		is_on = false


func _on_event(event: WealdEvent) -> void:
	if not is_on:
		return
	var kind: String = event.kind
	if kind == "hunt_ended" and _is_telling("hunt_began") and event.prey == _unfinished_event.prey:
		_conclude(_narrator.caption(event), 9.0 if event.outcome == "kill" else 4.0)
	elif kind == "fight" and _unfinished_event == null and _elapsed - _said_at >= SKIM_SECONDS:
		# Fights are rare and brief, so one does not wait for its turn.
		_begin_story(event)
	elif SHOTS.has(kind):
		_shortlist.offer(event)


func _is_telling(kind: String) -> bool:
	return _unfinished_event != null and _unfinished_event.kind == kind


func _is_fresh(event: WealdEvent) -> bool:
	var seconds: float = (_world.get_shown_time() - event.tick) / WealdWorld.TICKS_PER_SECOND
	if seconds > SHOTS[event.kind].z:
		return false
	var animal: WealdAnimal = _world.read_animal(event.id)
	if animal == null:
		return false
	if event.kind == "hunt_began":
		return animal.target == event.prey and animal.activity in ["chase", "lunge", "fight"]
	return animal.alive


func _begin_story(event: WealdEvent) -> void:
	_begin(event.kind, event.prey if event.prey != 0 else event.id, _narrator.caption(event))
	if event.kind != "birth":
		_unfinished_event = event


## Takes species and sights in turn, and of the animals that fit, the nearest.
func _begin_quiet_shot() -> void:
	var frame: WealdFrame = _world.read_frame()
	var ids: PackedInt64Array = frame.ids
	var species: PackedByteArray = frame.species
	var activities: PackedByteArray = frame.activities
	var positions: PackedVector2Array = frame.positions
	if ids.is_empty():
		_begin("quiet", 0, tr("Nothing lives here now."))
		return
	_quiet_shots += 1
	var wanted_species: int = _quiet_shots % _narrator.names.species.size()
	var ranks: PackedInt32Array = []
	for activity: String in WealdWorld.get_activity_names():
		var place: int = SIGHTS.find(activity)
		ranks.append(
			SIGHTS.size() if place < 0 else posmod(place - _quiet_shots + 1, SIGHTS.size())
		)
	ranks[WealdWorld.get_activity_names().find("distant")] = SIGHTS.size() + 1
	var centre: Vector2 = _stage.camera.get_centre()
	var best: int = 0
	var least: float = INF
	for at: int in ids.size():
		var unfit: bool = species[at] != wanted_species or ids[at] == subject
		var cost: float = (1e6 if unfit else 0.0) + ranks[activities[at]] * 1e4
		cost += _stage.camera.shape.shortest(positions[at] - centre).length()
		if cost < least:
			least = cost
			best = ids[at]
	var animal: WealdAnimal = _world.read_animal(best)
	_begin("quiet", best, _narrator.portrait(animal))
	_activity = animal.activity


func _tell_turn_of_hunt() -> void:
	var prey: WealdAnimal = _world.read_animal(subject)
	var text: String = (
		"" if prey == null or prey.conduct == _activity else _narrator.turn_of_hunt(prey)
	)
	if not text.is_empty():
		_activity = prey.conduct
		_said_at = _elapsed
		captioned.emit(text)


## Corrects a quiet shot's caption, once, if its animal has gone on to something else.
func _catch_up() -> void:
	var animal: WealdAnimal = _world.read_animal(subject)
	if animal != null and animal.activity != _activity:
		_conclude(_narrator.sequel(animal), SHORTEST_SECONDS)
	_activity = ""


func _begin(kind: String, id: int, text: String) -> void:
	shot = kind
	subject = id
	_unfinished_event = null
	_elapsed = 0.0
	_said_at = 0.0
	_activity = ""
	_length = SHOTS[kind].y
	captioned.emit(text)
	var margin: float = _stage.camera.get_view().size.y / 2.0
	_is_cutting = id != 0 and not _stage.sees(_world.locate(id), margin)
	if _is_cutting:
		cut_coming.emit()
	else:
		_aim(false)


func _aim(at_once: bool) -> void:
	_is_cutting = false
	var tile: Vector2 = _world.locate(subject)
	if at_once and tile.is_finite():
		_stage.camera.jump_to(tile, SHOTS[shot].x * 0.9)
	_stage.selected = subject
	_stage.camera.follow(subject, SHOTS[shot].x)


func _conclude(text: String, seconds: float) -> void:
	_unfinished_event = null
	_said_at = _elapsed
	_length = _elapsed + seconds
	captioned.emit(text)
