extends SceneTree
## Measures the viewer as docs/reference/rendering.md describes, for `cargo xtask bench-viewer`.

const FrameTimer = preload("res://tools/frame_timer.gd")
const DocumentaryBench = preload("res://tools/documentary_bench.gd")
const InterfaceBench = preload("res://tools/interface_bench.gd")

const FRAMES: int = 120
const CROWD: String = "--set species.deer.founders=%d --set species.wolf.founders=%d"
const YEARS: int = 50


func _initialize() -> void:
	await process_frame
	var parts: PackedStringArray = OS.get_cmdline_user_args()
	if parts.is_empty() or parts.has("wilderness"):
		await _wilderness()
	if parts.is_empty() or parts.has("frames"):
		await _frames("as it opens", "")
		await _frames("whole map", "--zoom 0 " + CROWD % [120, 10])
		await _frames("crowd, in detail", "--size 48 --zoom 0.26 " + CROWD % [570, 30])
		await _frames("400 tiles, furthest", "--size 400 --zoom 0")
	if parts.is_empty() or parts.has("planet"):
		await _frames("the planet's globe", "--world planet")
		await _frames("its ground, at the seam", "--world planet --view ground --at 0,0")
		await _frames("its ground, furthest", "--world planet --view ground --zoom 0")
	if parts.is_empty() or parts.has("hills"):
		await _frames("hills, as they open", "--set land.sea=0.2")
		await _frames("hills, whole map", "--set land.sea=0 --zoom 0 " + CROWD % [143, 10])
		await _frames("the valley", "--world valley")
	if parts.is_empty() or parts.has("idle"):
		await _idle()
	if parts.is_empty() or parts.has("memory"):
		await _memory()
	if parts.is_empty() or parts.has("interface"):
		await InterfaceBench.new(self, _open).run()
	if parts.is_empty() or parts.has("documentary"):
		await DocumentaryBench.new().run(_open)
	quit()


## Unattended, so that it neither reads nor writes the user's worlds; it never runs out of frames.
func _open(command_line: String) -> Main:
	var main: Main = load("res://scenes/main.tscn").instantiate()
	main.options = ViewerOptions.new(("--frames 999999999 " + command_line).split(" ", false))
	root.add_child(main)
	if not main.is_open:
		await main.opened
	return main


func _frames(title: String, command_line: String) -> void:
	var main: Main = await _open(command_line)
	main.soundscape.is_on = true
	await _measure(title, main)
	main.queue_free()
	await process_frame


func _measure(title: String, main: Main) -> void:
	if main.options.has("zoom"):
		main.stage.camera.jump_to(Vector2.ONE * main.world.get_map_size() / 2.0)
	for frame: int in 10:
		await process_frame
	var timer: FrameTimer = FrameTimer.new()
	root.add_child(timer)
	root.move_child(timer, 0)
	for frame: int in FRAMES:
		await process_frame
	var calls: int = int(Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME))
	var video: float = Performance.get_monitor(Performance.RENDER_VIDEO_MEM_USED) / 1e6
	var sprites: int = main.stage.sprites.multimesh.visible_instance_count
	var times: Array = [timer.quantile(0.5), timer.quantile(0.9), timer.quantile(1.0)]
	print(title, ": %d animals, %d sprites" % [main.stage.animals_drawn, sprites])
	print("  %.2f ms median, %.2f ms 90th percentile, %.2f ms at worst" % times)
	print("  %d draw calls, %.0f MB of video memory" % [calls, video])
	timer.free()


## It comes first, so that its first picture and its peak of memory are those of a new process.
func _wilderness() -> void:
	var main: Main = await _open("--world wilderness")
	await RenderingServer.frame_post_draw
	var seconds: Array = [Time.get_ticks_msec() / 1000.0, _cpu_seconds()]
	print("the wilderness's first picture: %.1f s after launch, %.1f s of CPU" % seconds)
	var camera: StageCamera = main.stage.camera
	await _measure("as it opens", main)
	for years: int in [0, 6]:
		main.world.step(years * Words.ticks_per_year())
		camera.jump_to(Vector2(1000.0, 7000.0), camera.get_widest_ground_zoom() * 1.01)
		await _measure("widest far ground, year %d" % (years + 1), main)
	camera.jump_to(Vector2.ONE * 4096.0, camera.get_furthest_zoom())
	await _measure("its density map", main)
	var status: FileAccess = FileAccess.open("/proc/self/status", FileAccess.READ)
	while not status.eof_reached():
		var line: String = status.get_line()
		if line.begins_with("VmHWM"):
			print("  %.0f MB resident at the peak" % (line.to_int() * 1024 / 1e6))
	main.queue_free()
	await process_frame


func _idle() -> void:
	var main: Main = await _open("--speed 0")
	# An unattended run goes without this.
	var pacing: Pacing = Pacing.new()
	pacing.world = main.world
	main.add_child(pacing)
	await create_timer(2.0).timeout
	var drawn: int = Engine.get_frames_drawn()
	var spent: float = _cpu_seconds()
	await create_timer(10.0).timeout
	var share: float = (_cpu_seconds() - spent) / 10.0
	drawn = Engine.get_frames_drawn() - drawn
	print("paused for 10 s: %d frames drawn, %.1f%% of one core" % [drawn, share * 100.0])
	main.queue_free()
	await process_frame


func _memory() -> void:
	var main: Main = await _open("--speed max")
	main.world.frame_budget_ms = 250.0
	for year: int in range(5, YEARS + 1, 5):
		while main.world.get_tick() < year * Words.ticks_per_year():
			await process_frame
		var resident: float = _proc("statm")[1].to_int() * 4096 / 1e6
		print("year %d: %.0f MB resident, %s" % [year, resident, main.world.get_head_counts()])
	main.queue_free()
	await process_frame


func _cpu_seconds() -> float:
	var fields: PackedStringArray = _proc("stat")
	return (fields[13].to_int() + fields[14].to_int()) / 100.0


func _proc(file: String) -> PackedStringArray:
	return FileAccess.open("/proc/self/" + file, FileAccess.READ).get_line().split(" ")
