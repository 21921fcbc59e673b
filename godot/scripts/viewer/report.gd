class_name Report
extends RefCounted
## What a run of the viewer hands back to a script.


static func json(world: WealdWorld, stage: Stage, scenario: ScenarioCard) -> String:
	var report: Dictionary = {
		"seed": world.seed,
		"tick": world.get_tick(),
		"hash": world.get_hash(),
		"population": world.get_head_counts(),
		"animals_drawn": stage.animals_drawn,
	}
	if scenario.trial != null:
		report["verdict"] = scenario.get_verdict()
	if world.is_watching():
		report["connection"] = world.get_connection()
		report["shown"] = {"time": world.get_shown_time(), "animals": _places(world)}
	return JSON.stringify(report, "", false)


## Draws now, whether or not the engine meant to, and returns the picture.
static func capture(viewport: Viewport) -> Image:
	RenderingServer.force_draw(false)
	return viewport.get_texture().get_image()


## Says why a screenshot cannot be saved at [param path], or "". Asked first, to waste no long run.
static func check_screenshot(path: String) -> String:
	if DisplayServer.get_name() == "headless":
		return "--screenshot needs a display, and Godot was started with --headless"
	if not DirAccess.dir_exists_absolute(path.get_base_dir()):
		return "cannot write `%s`: its folder does not exist" % path
	return ""


## Returns what went wrong, or "".
static func save_screenshot(viewport: Viewport, path: String) -> String:
	var image: Image = capture(viewport)
	image.convert(Image.FORMAT_RGB8)
	var webp: bool = path.get_extension().to_lower() == "webp"
	var bytes: PackedByteArray = image.save_webp_to_buffer() if webp else image.save_png_to_buffer()
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return "cannot write `%s`: %s" % [path, error_string(FileAccess.get_open_error())]
	return "" if file.store_buffer(bytes) else "cannot write `%s`: is the disk full?" % path


## Each animal as its id, x and y.
static func _places(world: WealdWorld) -> Array[Array]:
	var frame: WealdFrame = world.read_frame()
	var places: Array[Array] = []
	var ids: PackedInt64Array = frame.ids
	var positions: PackedVector2Array = frame.positions
	for at: int in ids.size():
		places.append([ids[at], positions[at].x, positions[at].y])
	return places
