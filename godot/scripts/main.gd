class_name Main
extends Node
## The viewer: reads its options, opens a world, and joins the parts that show it.

## The world is at its first tick to be shown, and the camera is on it.
signal opened

const BAD_INPUT: int = 2
const UNATTENDED_FRAME: float = 1.0 / 60.0

## Tests replace this before adding the scene to the tree.
var options: ViewerOptions = ViewerOptions.new(OS.get_cmdline_user_args())
var is_open: bool = false
## It stands in for [member history] when the world is a server's, and is null otherwise.
var remote: Remote

@onready var world: WealdWorld = $World
@onready var stage: Stage = $Stage
@onready var soundscape: Soundscape = $Soundscape
@onready var interface: Interface = $Interface
@onready var watching: Watching = interface.watching
@onready var history: History = interface.history


func _ready() -> void:
	if options.has("help"):
		print(ViewerOptions.usage())
		get_tree().quit()
		return
	Words.follow_calendar(world)
	WebPage.join(self)
	interface.start(world, stage, options)
	soundscape.setup(world, stage, interface)
	opened.connect(func() -> void: soundscape.is_on = not options.is_unattended())
	opened.connect(watching.open.bind(options))
	var problem: String = _start_world()
	if not problem.is_empty():
		_fail(problem)
		return
	await _open()
	if is_open and options.is_unattended():
		_run_unattended()


func _exit_tree() -> void:
	_report()


func _report() -> void:
	if options.has("json") and is_open:
		print(Report.json(world, stage, watching.scenario))


## Returns what is wrong, or "".
func _start_world() -> String:
	var problem: String = options.problem
	if problem.is_empty() and options.has("screenshot"):
		problem = Report.check_screenshot(options.path("screenshot"))
	if problem.is_empty():
		problem = _start_watching() if options.has("watch") else _start_own_world()
	return stage.sprite_problem if problem.is_empty() else problem


func _start_own_world() -> String:
	if options.has("mode"):
		return "--mode needs --watch"
	var problem: String = history.start(world, stage, options)
	opened.connect(history.welcome)
	history.keeper.switched.connect(watching.leave_scenario)
	return problem


func _start_watching() -> String:
	remote = Remote.new(world, stage, interface)
	add_child(remote)
	remote.copied.connect(_on_remote_copied)
	return remote.start(options)


func _on_remote_copied() -> void:
	remote = null
	history.adopt(world, stage, options)
	history.keeper.switched.connect(watching.leave_scenario)
	interface.toast(tr("This is now your own copy of the world."))
	interface.what_if.toggle_tools()


func _open() -> void:
	stage.hide()
	var problem: String
	if remote == null:
		problem = await history.reach_first_tick()
	else:
		problem = await remote.reach_world(options.is_unattended())
	if problem.is_empty() and stage.sprites.pages.is_fetching():
		await stage.sprites.pages.finished
	if problem.is_empty() and options.is_unattended():
		problem = stage.sprites.pages.failure
	stage.show()
	if problem.is_empty():
		problem = _aim_camera()
	if not problem.is_empty():
		_fail(problem)
		return
	is_open = true
	opened.emit()


## Returns what is wrong with the options, or "".
func _aim_camera() -> String:
	var zoom: float = options.text("zoom", str(StageCamera.DEFAULT_ZOOM)).to_float()
	var shape: MapShape = stage.camera.shape
	var is_close_work: bool = options.has("documentary") or options.has("scenario")
	var usual: String = "globe" if shape.has_globe and not is_close_work else "ground"
	var tile: Vector2 = options.position()
	if options.has("at") and tile != tile.clamp(Vector2.ZERO, shape.extent):
		var far: String = "%d" % shape.size
		if shape.extent.x != shape.extent.y:
			far = "%d,%d" % [shape.extent.x, shape.extent.y]
		return "--at must be on the map, from 0 to %s, not `%s`" % [far, options.text("at")]
	if options.text("view", usual) == "globe":
		if not shape.has_globe:
			return "--view globe needs a torus (map.torus = true) of at most 512 tiles a side"
		stage.look_at_globe(tile, zoom)
	elif options.has("at"):
		stage.camera.jump_to(tile, maxf(zoom, stage.camera.get_furthest_zoom()))
	else:
		stage.look_at_life(zoom)
	if remote == null and not ["at", "zoom", "view"].any(options.has):
		history.restore_view()
	return ""


## Frames are of a fixed length, so that the same options always reach the same tick.
func _run_unattended() -> void:
	$Pacing.queue_free()
	world.set_process(false)
	if is_finite(world.speed):
		world.frame_budget_ms = INF
	for frame: int in options.frames():
		world.advance(UNATTENDED_FRAME)
		await get_tree().process_frame
	stage.paint()
	if options.has("screenshot"):
		var problem: String = Report.save_screenshot(get_viewport(), options.path("screenshot"))
		if not problem.is_empty():
			_fail(problem)
			return
	if OS.has_feature("web"):
		# A page has nothing to quit to, and the engine logs an error as it shuts down there.
		_report()
		OS.low_processor_usage_mode = true
	else:
		get_tree().quit()


func _fail(problem: String) -> void:
	is_open = false
	printerr("error: ", problem)
	if OS.has_feature("web") and not options.is_unattended():
		OS.alert(problem, tr("Weald cannot open this link"))
	if WebPage.is_ours():
		WebPage.show_failure("error: " + problem)
		queue_free()
	else:
		get_tree().quit(BAD_INPUT)
