extends RefCounted
## Plays a world ahead, and finds the successful hunt that would make the best short film.

const STEP_TICKS: int = 15
## The film shows this many steps before the kill.
const STEPS: int = 7

## The best so far: `first_tick`, `kill_tick`, `hunter`, `centre` and `score`.
var best: Dictionary = {"score": -INF}

var _world: WealdWorld
var _frame: Vector2
## Where each hunted animal was after each step of its hunt.
var _trails: Dictionary[int, PackedVector2Array] = {}


## [param frame] is the size of the part of the picture that the film shows.
func search(world: WealdWorld, frame: Vector2, years: int) -> void:
	_world = world
	_frame = frame
	world.event_occurred.connect(_on_event)
	while world.get_tick() < years * world.get_ticks_per_year():
		world.step(STEP_TICKS)
		for prey: int in _trails:
			_trails[prey].append(world.locate(prey))


func _on_event(event: WealdEvent) -> void:
	if event.kind == "hunt_began":
		_trails[event.prey] = PackedVector2Array()
	elif event.kind == "hunt_ended" and _trails.has(event.prey):
		var trail: PackedVector2Array = _trails[event.prey]
		_trails.erase(event.prey)
		if event.outcome != "kill" or trail.size() < STEPS:
			return
		var centre: Vector2 = trail[-STEPS].lerp(trail[-1], 0.5)
		var score: float = _score(trail[-STEPS], event, centre)
		if score > best["score"]:
			best = {"score": score, "centre": centre, "kill_tick": event.tick}
			best["first_tick"] = event.tick - STEPS * STEP_TICKS
			best["hunter"] = event.id


func _score(start: Vector2, ended: WealdEvent, centre: Vector2) -> float:
	var run: Vector2 = WealdPainter.to_picture(ended.position - start).abs() / _frame
	var calendar: WealdCalendar = _world.read_calendar()
	var by_day: bool = absf(calendar.day_phase - 0.5) < 0.2
	var leafy: bool = calendar.year_phase > 0.25 and calendar.year_phase < 0.8
	var fits: bool = run.x < 0.8 and run.y < 0.55
	if not (by_day and leafy and fits):
		return -INF

	var score: float = 12.0 * run.x
	# The chase must not be behind trees, but the frame is the better for a wood and a pond.
	for step: int in 10:
		var tile: Vector2 = start.lerp(ended.position, step / 9.0)
		for ahead: float in [0.0, 1.5]:
			score -= float(_world.get_ground(tile + Vector2.ONE * ahead) == "forest")
	var grounds: Dictionary[String, int] = {"": 0, "forest": 0, "water": 0}
	for column: int in 10:
		for row: int in 10:
			var offset: Vector2 = (Vector2(column, row) / 9.0 - Vector2(0.5, 0.5)) * _frame
			var ground: String = _world.get_ground((centre + WealdPainter.to_tiles(offset)).floor())
			grounds[ground] = grounds.get(ground, 0) + 1
	score += mini(grounds["forest"], 35) * 0.4 + mini(grounds["water"], 6) - grounds[""] * 2.0

	var prey: WealdAnimal = _world.read_animal(ended.prey)
	score += 0.0 if prey == null else 6.0 * prey.growth
	var frame: WealdFrame = _world.read_frame()
	var onlookers: Dictionary[int, int] = {}
	for index: int in frame.ids.size():
		if frame.positions[index].distance_to(ended.position) < 4.0:
			onlookers[frame.species[index]] = onlookers.get(frame.species[index], 0) + 1
	for count: int in onlookers.values():
		score += mini(count, 6) * 2.0
	return score
