extends SceneTree
## What the addon costs a game: a frame with 500 animals and a player, and a command.
## `cargo xtask bench --game` runs it with a release library, in a project made from the zips.

const FrameTimer = preload("frame_timer.gd")

const TILES: Vector2i = Vector2i(96, 54)
const TILE: float = 12.0
const FRAMES: int = 1200
const COMMANDS: int = 1000
const LONG_LOG: int = 100000

var _timer: FrameTimer = FrameTimer.new()
var _level: Node2D = Node2D.new()
var _player: Node2D = Node2D.new()
var _world: WealdWorld = WealdWorld.new()
var _animals: WealdAnimals = WealdAnimals.new()


func _initialize() -> void:
	root.add_child(_timer)
	var empty: Vector2 = await _time_frames()
	_build_level()
	var added: Vector2 = await _time_frames() - empty
	var calls: int = Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME)
	print("%d animals and carcasses in view, in %d draw calls" % [_animals.drawn, calls])
	print("a frame: %.2f ms more than an empty one, which takes %.2f" % [added.x, empty.x])
	print("of which before the engine draws: %.2f ms" % added.y)
	var quads: MultiMeshInstance2D = _still_quads(_animals.drawn)
	_level.free()
	root.add_child(quads)
	print("as many still quads in a MultiMesh: %.2f ms" % (await _time_frames() - empty).x)
	_time_commands()
	quit()


func _build_level() -> void:
	var covers: PackedStringArray = []
	for tile: int in TILES.x * TILES.y:
		var is_river: bool = tile % TILES.x in [30, 31, 66, 67]
		covers.append("water" if is_river and tile % (18 * TILES.x) > 2 * TILES.x else "grass")
	_world.set_land(TILES, covers, [])
	_world.overrides = ["species.deer.founders=52", "species.wolf.founders=6"]
	_world.tile_transform = Transform2D.IDENTITY.scaled(Vector2(TILE, TILE))
	_animals.world = _world
	var presence: WealdPresence = WealdPresence.new()
	presence.is_prey = true
	presence.noise = 6.0
	_player.add_child(presence)
	_level.y_sort_enabled = true
	for node: Node in [_world, _player, _animals]:
		_level.add_child(node)
	root.add_child(_level)


## A software driver does a graphics card's work for each quad on the main thread.
func _still_quads(count: int) -> MultiMeshInstance2D:
	var quads: MultiMeshInstance2D = MultiMeshInstance2D.new()
	quads.multimesh = MultiMesh.new()
	quads.multimesh.mesh = QuadMesh.new()
	quads.multimesh.instance_count = count
	for index: int in count:
		var place: Vector2 = Vector2(randf(), randf()) * Vector2(TILES)
		var quad: Transform2D = Transform2D(0.0, place).scaled(Vector2(TILE, TILE))
		quads.multimesh.set_instance_transform_2d(index, quad)
	return quads


## The main thread's mean milliseconds: in the whole frame, and before the engine starts to draw.
func _time_frames() -> Vector2:
	var started: int = 0
	for frame: int in range(-60, FRAMES):
		if frame == 0:
			_timer.msec.clear()
			started = _timer.cpu_nsec()
		if is_instance_valid(_player):
			_player.position = (TILES / 2.0 + Vector2.from_angle(frame / 400.0) * 20.0) * TILE
		await process_frame
	var whole: float = (_timer.cpu_nsec() - started) / 1e6
	return Vector2(whole, Array(_timer.msec).reduce(_add)) / FRAMES


func _time_commands() -> void:
	var world: WealdWorld = WealdWorld.new()
	world.size = 24
	world.start()
	for logged: int in range(0, LONG_LOG + 1, COMMANDS):
		var started: int = _timer.cpu_nsec()
		for command: int in COMMANDS:
			world.scare(Vector2.ONE, 1.0)
		if logged in [0, LONG_LOG]:
			var cost: float = (_timer.cpu_nsec() - started) / 1000.0 / COMMANDS
			print("a command, with %d in the log: %.1f µs" % [logged, cost])
		world.step(1)
	world.free()


func _add(sum: float, msec: float) -> float:
	return sum + msec
