class_name ContextRecovery
extends Node
## Godot cannot draw again once the browser has taken its WebGL context away, so the page reloads.
## This tells the page what to hand to the next viewer, and takes up what the last one handed over.

## Where the page puts the save that it was given.
const SAVE: String = "/tmp/handover.weald"

var _main: Main
var _page: JavaScriptObject
var _has_left_first_world: bool = false
## The page holds this only weakly.
var _on_lost: JavaScriptObject = JavaScriptBridge.create_callback(_hand_over.unbind(1))


func _init(main: Main, page: JavaScriptObject) -> void:
	_main = main
	_page = page
	# Deferred, so that the rest of the viewer has opened first.
	main.opened.connect(_on_opened, CONNECT_DEFERRED)


func _on_opened() -> void:
	if _main.options.is_unattended():
		return
	if _main.remote == null:
		_main.history.keeper.switched.connect(func() -> void: _has_left_first_world = true)
	var noted: Variant = _page.notedMoment
	if noted is String:
		await _return_to(JSON.parse_string(noted))
	DirAccess.remove_absolute(SAVE)
	_page.viewerOpened(_on_lost)


func _hand_over() -> void:
	var world: WealdWorld = _main.world
	var camera: StageCamera = _main.stage.camera
	var moment: Dictionary = {
		"kept_id": _kept_id(),
		"tick": world.get_tick(),
		"speed": var_to_str(world.speed),
		"paused": world.paused,
		"centre": [camera.get_centre().x, camera.get_centre().y],
		"zoom": camera.zoom.x,
		"globe": camera.is_over_globe,
		"selected": _main.stage.selected,
		"following": camera.following,
		"documentary": _main.watching.director.is_on,
		"hidden": _main.interface.is_hidden,
	}
	var options: PackedStringArray = []
	var save: String = ""
	if _main.remote != null:
		options = _repeat(["watch", "mode"])
	elif _main.options.has("scenario") and not _has_left_first_world:
		options = _repeat(["scenario", "layout-seed", "controller", "brain"])
		options.append_array(["--speed=0", "--tick=%d" % world.get_tick()])
	elif moment["kept_id"] != 0:
		# Its autosave and the page's bookmark bring it back, with its whole history.
		options = ["--speed=0"]
	else:
		options = ["--speed=0", "--load=" + SAVE]
		save = Marshalls.raw_to_base64(world.export_bytes())
	var handover: Dictionary = {"options": options, "path": SAVE, "save": save, "moment": moment}
	_page.handOver(JSON.stringify(handover, "", false, true))
	world.set_process(false)
	# Whatever is drawn from now on only fills the console with errors.
	RenderingServer.render_loop_enabled = false


func _return_to(moment: Dictionary) -> void:
	var world: WealdWorld = _main.world
	if _main.remote == null:
		await _reach(moment["kept_id"], moment["tick"])
		world.speed = str_to_var(moment["speed"])
	world.paused = moment["paused"]

	var camera: StageCamera = _main.stage.camera
	var centre: Vector2 = Vector2(moment["centre"][0], moment["centre"][1])
	if moment["globe"]:
		_main.stage.look_at_globe(centre)
		_main.stage.look_at_globe(centre, moment["zoom"] / camera.zoom.x)
	else:
		camera.jump_to(centre, moment["zoom"])
	_main.stage.selected = moment["selected"]
	camera.follow(moment["following"])
	_main.watching.director.is_on = moment["documentary"]
	_main.interface.is_hidden = moment["hidden"]


## Another tab may have saved another world since, and a world that keeps time may be catching up.
func _reach(kept_id: int, tick: int) -> void:
	var keeper: WorldKeeper = _main.history.keeper
	for card: WealdCard in keeper.get_worlds():
		if card.id == kept_id and kept_id != keeper.get_open_id():
			keeper.tell(keeper.open(card))
	if _main.world.read_seek() == null and _main.world.get_tick() != tick:
		_main.history.travel.go_to(tick)
	if _main.world.read_seek() != null:
		await _main.world.seek_finished


## 0 unless the world will be in the library after a reload.
func _kept_id() -> int:
	if _main.remote != null or not OS.is_userfs_persistent():
		return 0
	return _main.history.keeper.get_open_id()


func _repeat(names: Array[String]) -> PackedStringArray:
	var options: PackedStringArray = []
	for option: String in names.filter(_main.options.has):
		options.append("--%s=%s" % [option, _main.options.text(option)])
	return options
