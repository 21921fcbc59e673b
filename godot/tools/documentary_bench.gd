extends RefCounted
## Measures how long the documentary takes to find a hunt in the valley, in seconds of normal speed.

const SEEDS: Array[int] = [1, 2, 3]
## It is switched on this many times in each, a month apart, from the start of the second year.
const TRIES: int = 12
const SLICE: float = 0.2
const PATIENCE_SECONDS: float = 170.0


## [param open] gives a viewer for a command line.
func run(open: Callable) -> void:
	var waits: PackedFloat64Array = []
	for world_seed: int in SEEDS:
		var main: Main = await open.call("--world valley --seed %d" % world_seed)
		for attempt: int in TRIES:
			# The odd ticks spread the tries over the hours of the day.
			var start: int = (12 + attempt) * Words.ticks_per_month + attempt * 37
			main.world.step(start - main.world.get_tick())
			waits.append(_wait_for_a_hunt(main))
		main.free()
	waits.sort()
	var figures: Array = [waits[waits.size() >> 1], waits[-1], waits.bsearch(60.0), waits.size()]
	print(
		(
			"a hunt is found in %.0f s at the median and %.0f s at worst; %d of %d in a minute"
			% figures
		)
	)


func _wait_for_a_hunt(main: Main) -> float:
	var director: Director = main.watching.director
	var seconds: float = 0.0
	director.is_on = true
	while director.shot != "hunt_began" and seconds < PATIENCE_SECONDS:
		main.world.advance(SLICE)
		director._process(SLICE)
		seconds += SLICE
	director.is_on = false
	return seconds
