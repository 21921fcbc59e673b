class_name AnimalSounds
extends RefCounted
## Decides when animals are heard. Alarms, hooves and howls come from animals that are really there.

## In tiles, as [method Voices.play] takes them.
const NEAR: float = 9.0
const FAR: float = 70.0
## The mean waits at normal speed, in seconds, where a sound is commonest.
const BIRD_SECONDS: float = 2.2
const HOWL_SECONDS: float = 22.0
const BARK_SECONDS: float = 2.5
const STRIDES_SECONDS: float = 1.25
const MOST_RUNNERS: int = 6
## A larger population is sampled for its howlers.
const MOST_CONSIDERED: int = 400
## Grazers that are drawn with these neither bark nor have hooves.
const SOFT_FOOTED: PackedStringArray = ["hare"]

var _world: WealdWorld
var _voices: Voices
var _hearing: Hearing
## What is left of the wait for each sound.
var _waits: Dictionary[String, float] = {"bird": 1.0, "howl": 4.0, "bark": 0.0, "hooves": 0.0}
## The prey of the latest hunts within earshot.
var _runners: Array[int] = []
## Those who have yet to answer a howl, in turn.
var _answerers: Array[int] = []
var _answer_wait: float = 0.0


func _init(world: WealdWorld, voices: Voices) -> void:
	_world = world
	_voices = voices
	world.event_occurred.connect(_on_event_occurred)
	world.world_changed.connect(hush)


## Until time is passed again, nothing is heard.
func hush() -> void:
	_hearing = null
	_runners.clear()
	_answerers.clear()


func pass_time(seconds: float, hearing: Hearing) -> void:
	_hearing = hearing
	_waits["bark"] -= seconds * hearing.leisure
	if _is_due("bird", seconds * hearing.birds, BIRD_SECONDS * randf_range(0.4, 1.6)):
		var perch: Vector2 = Vector2.from_angle(randf() * TAU) * randf_range(2.0, 10.0)
		_voices.play("bird", _centre() + perch, 0.6 * hearing.nearness, NEAR)
	if hearing.nearness > 0.0 and _is_due("hooves", seconds * hearing.leisure, STRIDES_SECONDS):
		_gallop()
	if _is_due("howl", seconds * hearing.howls, HOWL_SECONDS * randf_range(0.6, 1.4)):
		_begin_howling()
	_answer_wait -= seconds
	if _answer_wait <= 0.0 and not _answerers.is_empty() and hearing.leisure > 0.0:
		_howl(_answerers.pop_front())


func _centre() -> Vector2:
	return _voices.stage.camera.get_centre()


func _is_due(sound: String, passed: float, next_wait: float) -> bool:
	_waits[sound] -= passed
	if _waits[sound] > 0.0 or passed == 0.0:
		return false
	_waits[sound] = next_wait
	return true


## The animal in the middle of the view may be running too, though nothing hunts it.
func _gallop() -> void:
	var heard: int = 0
	for id: int in _runners + [_world.find_nearest(_centre(), NEAR)]:
		var animal: WealdAnimal = _world.read_animal(id)
		if heard < 2 and _has_hooves(animal) and animal.activity == "flee":
			heard += int(_voices.play("hooves", animal.position, _hearing.nearness, NEAR))


func _has_hooves(animal: WealdAnimal) -> bool:
	if animal == null or not animal.alive:
		return false
	for kind: WealdSpecies in _world.read_species():
		if kind.name == animal.species:
			return kind.grazes and kind.models.female not in SOFT_FOOTED
	return false


## The nearest grown member of a pack calls, and the two next nearest packs answer. With no other
## pack, one of its own does.
func _begin_howling() -> void:
	var frame: WealdFrame = _world.read_frame()
	var positions: PackedVector2Array = frame.positions
	var growth: PackedFloat32Array = frame.growth
	var groups: PackedInt64Array = frame.groups
	var centre: Vector2 = _centre()
	var kinds: Array[WealdSpecies] = _world.read_species()
	var by_distance: PackedVector2Array = []
	for kind: int in kinds.size():
		var first: int = frame.species.find(kind)
		if first < 0 or not kinds[kind].packs:
			continue
		var count: int = frame.species.count(kind)
		for at: int in range(first, first + count, ceili(float(count) / MOST_CONSIDERED)):
			if growth[at] >= 1.0:
				var way: Vector2 = _voices.stage.camera.shape.shortest(positions[at] - centre)
				by_distance.append(Vector2(way.length(), at))
	by_distance.sort()
	var callers: Dictionary[int, int] = {}
	for entry: Vector2 in by_distance:
		if callers.size() < 3 and not callers.has(groups[int(entry.y)]):
			callers[groups[int(entry.y)]] = frame.ids[int(entry.y)]
	_answerers.assign(callers.values())
	if callers.size() == 1 and by_distance.size() > 1:
		_answerers.append(frame.ids[int(by_distance[1].y)])


func _howl(id: int) -> void:
	var animal: WealdAnimal = _world.read_animal(id)
	if animal != null and animal.alive:
		_voices.play("howl", animal.position, lerpf(0.3, 0.8, _hearing.nearness), FAR)
		_answer_wait = randf_range(2.5, 4.0)


func _on_event_occurred(event: WealdEvent) -> void:
	if (
		_hearing == null
		or _hearing.leisure * _hearing.nearness == 0.0
		or event.kind != "hunt_began"
	):
		return
	if event.prey in _runners or _voices.distance_to(event.position) > 4.0 * NEAR:
		return
	_runners.push_front(event.prey)
	_runners.resize(mini(_runners.size(), MOST_RUNNERS))
	var prey: WealdAnimal = _world.read_animal(event.prey)
	if _waits["bark"] <= 0.0 and _has_hooves(prey):
		if _voices.play("bark", prey.position, _hearing.nearness, 2.0 * NEAR):
			_waits["bark"] = BARK_SECONDS
