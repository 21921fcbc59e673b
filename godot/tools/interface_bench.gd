extends RefCounted
## Measures the interface's share of the viewer's cost, which docs/reference/rendering.md gives.

const FRAMES: int = 600
const WORLD: String = "--tick 21600 --speed "
const YEARS: int = 50

var _tree: SceneTree
## Takes a command line and returns the viewer.
var _open: Callable


func _init(tree: SceneTree, open: Callable) -> void:
	_tree = tree
	_open = open


func run() -> void:
	RenderingServer.render_loop_enabled = false
	for speed: String in ["1", "64"]:
		var bare: Vector2 = await _cost(speed, _remove)
		print("at %s×, without the interface: %.2f ms, %d draw calls" % [speed, bare.x, bare.y])
		var usual: Vector2 = await _cost(speed, func(_main: Main) -> void: pass) - bare
		print("  default panels: %+.2f ms, %+d draw calls" % [usual.x, usual.y])
		var full: Vector2 = await _cost(speed, _open_everything) - bare
		print("  everything open: %+.2f ms, %+d draw calls" % [full.x, full.y])
	await _memory()
	RenderingServer.render_loop_enabled = true


## The main thread's milliseconds of CPU for a frame, and the draw calls of the last frame.
func _cost(speed: String, prepare: Callable) -> Vector2:
	var main: Main = await _open.call(WORLD + speed)
	main.stage.camera.follow(main.world.find_most_watchable())
	prepare.call(main)
	Engine.max_fps = 60
	await _frames(60)
	var started: int = _cpu_nanoseconds()
	await _frames(FRAMES)
	var msec: float = (_cpu_nanoseconds() - started) / 1e6 / FRAMES
	Engine.max_fps = 0
	RenderingServer.force_draw(false)
	var calls: float = Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME)
	main.queue_free()
	await _frames(2)
	return Vector2(msec, calls)


func _memory() -> void:
	var main: Main = await _open.call("--speed max")
	main.world.frame_budget_ms = 250.0
	_open_everything(main)
	for year: int in range(10, YEARS + 1, 10):
		while main.world.get_tick() < year * Words.ticks_per_year():
			main.watching.guide.step_through_animals(1)
			# Far more rows than the feed would show in that time.
			main.watching.feed._process(Feed.SECONDS_APART)
			await _frames(1)
		var megabytes: float = Performance.get_monitor(Performance.MEMORY_STATIC) / 1e6
		var objects: float = Performance.get_monitor(Performance.OBJECT_COUNT)
		print("year %d: the engine holds %.1f MB and %d objects" % [year, megabytes, objects])
	main.queue_free()
	await _frames(2)


func _remove(main: Main) -> void:
	main.interface.hide()
	main.interface.process_mode = Node.PROCESS_MODE_DISABLED
	main.watching.queue_free()


func _open_everything(main: Main) -> void:
	for key: String in PanelLayout.OPEN_AT_FIRST:
		main.interface.preferences.write("show_" + key, true)
	main.stage.selected = main.world.find_most_watchable()


func _frames(count: int) -> void:
	for frame: int in count:
		await _tree.process_frame


func _cpu_nanoseconds() -> int:
	var file: FileAccess = FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return file.get_line().get_slice(" ", 0).to_int()
