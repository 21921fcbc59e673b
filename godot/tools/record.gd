extends SceneTree
## Films a hunt in the real viewer. `cargo xtask record` runs it, with a folder for the frames and
## the path of the screenshot.

const HuntFinder = preload("res://tools/hunt_finder.gd")

const WORLD: String = "valley"
const FILM: Vector2i = Vector2i(880, 440)
const FILM_ZOOM: float = 0.7
const FRAMES_A_SECOND: float = 25.0
const AFTERMATH_TICKS: int = 45
const STILL: Vector2i = Vector2i(1440, 810)
const STILL_LEAD_TICKS: int = 900
const SUN_ATTEMPTS: int = 4
const SUN_SECONDS: float = 90.0
const SEEDS: int = 4
const YEARS: int = 3


func _initialize() -> void:
	await process_frame
	var hunt: Dictionary = _find_hunt()
	if not hunt.has("centre"):
		printerr("error: no hunt in %d worlds of %d years suits a film" % [SEEDS, YEARS])
		quit(1)
		return
	print("Filming seed %d from tick %d." % [hunt["seed"], hunt["first_tick"]])
	var paths: PackedStringArray = OS.get_cmdline_user_args()
	await _film(hunt, paths[0])
	var problem: String = await _photograph(hunt, paths[1])
	if not problem.is_empty():
		printerr("error: ", problem)
	quit(0 if problem.is_empty() else 1)


func _find_hunt() -> Dictionary:
	var best: Dictionary = {"score": -INF}
	for number: int in range(1, SEEDS + 1):
		var world: WealdWorld = WealdWorld.new()
		world.world = WORLD
		world.seed = str(number)
		world.start()
		var finder: HuntFinder = HuntFinder.new()
		finder.search(world, FILM / FILM_ZOOM, YEARS)
		if finder.best["score"] > best["score"]:
			best = finder.best.merged({"seed": number})
		world.free()
	return best


func _open(hunt: Dictionary, window: Vector2i, tick: int) -> Main:
	root.size = window
	var main: Main = load("res://scenes/main.tscn").instantiate()
	var line: String = (
		"--frames 999999999 --world %s --seed %d --tick %d" % [WORLD, hunt["seed"], tick]
	)
	main.options = ViewerOptions.new(line.split(" "))
	root.add_child(main)
	if not main.is_open:
		await main.opened
	return main


func _film(hunt: Dictionary, folder: String) -> void:
	var main: Main = await _open(hunt, FILM, hunt["first_tick"])
	for layer: Node in main.find_children("", "CanvasLayer", false):
		layer.hide()
	# A still camera and still air leave most pixels unchanged, which keeps the file small.
	main.stage.camera.jump_to(hunt["centre"], FILM_ZOOM)
	main.stage.atmosphere.get_node("Birds").hide()
	main.stage.atmosphere.get_node("Motes").hide()
	await _wait_for_sun(main)
	main.world.paused = false
	var frame: int = 0
	while main.world.get_tick() < hunt["kill_tick"] + AFTERMATH_TICKS:
		main.world.advance(1.0 / FRAMES_A_SECOND)
		main.stage.paint()
		_save_raw(Report.capture(root), folder.path_join("%04d.ppm" % frame))
		frame += 1
	main.queue_free()
	await process_frame


## As a PPM file, because compressing a frame takes about as long as drawing it.
func _save_raw(image: Image, path: String) -> void:
	image.convert(Image.FORMAT_RGB8)
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	file.store_string("P6 %d %d 255\n" % [image.get_width(), image.get_height()])
	file.store_buffer(image.get_data())


## Lets the clouds drift to where they shade the view least.
func _wait_for_sun(main: Main) -> void:
	await process_frame
	var brightness: Array[float] = []
	for attempt: int in SUN_ATTEMPTS:
		main.stage.atmosphere.pass_time(SUN_SECONDS)
		var image: Image = Report.capture(root)
		image.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
		brightness.append(image.get_pixel(0, 0).get_luminance())
	var too_late: int = SUN_ATTEMPTS - 1 - brightness.find(brightness.max())
	main.stage.atmosphere.pass_time(-too_late * SUN_SECONDS)


## Returns what went wrong, or "".
func _photograph(hunt: Dictionary, path: String) -> String:
	var main: Main = await _open(hunt, STILL, maxi(0, hunt["kill_tick"] - STILL_LEAD_TICKS))
	# Played rather than skipped, so that the feed has something to tell.
	main.world.step(hunt["kill_tick"] - 18 - main.world.get_tick())
	main.stage.camera.jump_to(hunt["centre"], 1.0)
	main.stage.selected = hunt["hunter"]
	await _wait_for_sun(main)
	await create_timer(1.5).timeout
	main.world.paused = false
	for frame: int in 2:
		await process_frame
	var problem: String = Report.save_screenshot(root, path)
	main.queue_free()
	await process_frame
	return problem
