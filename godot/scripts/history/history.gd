class_name History
extends Node
## The viewer's side of time: which world opens, keeping it, and the ways through its past.

@export var world: WealdWorld
@export var stage: Stage
@export var interface: Interface

var keeper: WorldKeeper
var travel: TimeTravel
var timeline: Timeline

## A staged world has so few animals that their extinction calls for no report.
var _is_staged: bool = false
var _options: ViewerOptions
## The extinctions whose report has opened by itself, which it does only once.
var _reported: Dictionary[String, bool] = {}


## Gives the node its first world. Returns what is wrong with the options, or "".
func start(options: ViewerOptions) -> String:
	_options = options
	_is_staged = options.has("scenario")
	travel = TimeTravel.new(world, interface)
	keeper = WorldKeeper.new(world, stage, interface)
	add_child(travel)
	add_child(keeper)
	_add_controls()
	travel.passed.connect(_on_time_passed)
	keeper.switched.connect(_on_switched)
	keeper.time_missed.connect(_on_time_missed)
	world.went_extinct.connect(_on_extinction)
	get_window().files_dropped.connect(_on_files_dropped)
	options.configure(world)
	return keeper.start(options)


## Goes to the tick that the options name. Returns why it cannot, or "".
func reach_first_tick() -> String:
	var tick: int = _options.text("tick", str(keeper.bookmark)).to_int()
	if tick < 0 or tick == world.get_tick():
		return ""
	var problem: String = travel.go_to(tick)
	if problem.is_empty():
		await world.seek_finished
	return problem


## Call it once the world is on screen.
func welcome() -> void:
	if _options.has("tick"):
		keeper.last_watched = Time.get_unix_time_from_system()
	keeper.make_up_for_absence()
	if not keeper.problem.is_empty():
		open_worlds().show_problem(keeper.problem)


func open_worlds() -> WorldsDialog:
	var dialog: WorldsDialog = WorldsDialog.new(keeper, travel, interface)
	interface.open_dialog(dialog)
	return dialog


## Opens the post-mortem nearest to [param tick], or the latest.
func explain(tick: int = -1) -> void:
	var reports: Array[Dictionary] = world.get_post_mortems()
	if reports.is_empty():
		interface.toast("No species has died out or crashed here.")
		return
	var dialog: PostMortemDialog = PostMortemDialog.new(reports, tick)
	dialog.replay_requested.connect(_replay)
	interface.open_dialog(dialog)


func _add_controls() -> void:
	timeline = Timeline.new(world, travel)
	timeline.skip_requested.connect(_ask_how_far)
	timeline.explanation_requested.connect(explain)
	timeline.milestone_reached.connect(interface.toast)
	interface.bottom_dock.add_child(timeline)
	interface.add_tool("worlds", "Worlds", KEY_L, open_worlds)
	var month: int = WealdWorld.TICKS_PER_MONTH
	var year: int = WealdWorld.TICKS_PER_YEAR
	var keys: Shortcuts = interface.shortcuts
	keys.describe("Time", "[  ]", "A month back or on")
	keys.describe("Time", "Shift+[  ]", "A year back or on")
	keys.add("Time", KEY_BRACKETLEFT, "", travel.nudge.bind(-month))
	keys.add("Time", KEY_BRACKETRIGHT, "", travel.nudge.bind(month))
	keys.add("Time", KEY_BRACKETLEFT | KEY_MASK_SHIFT, "", travel.nudge.bind(-year))
	keys.add("Time", KEY_BRACKETRIGHT | KEY_MASK_SHIFT, "", travel.nudge.bind(year))
	keys.add("Time", KEY_BRACELEFT, "", travel.nudge.bind(-year))
	keys.add("Time", KEY_BRACERIGHT, "", travel.nudge.bind(year))
	keys.add("Time", KEY_END, "Return to the present", travel.go_to_present)
	keys.add("Time", KEY_J, "Skip ahead", _ask_how_far)
	keys.add("Time", KEY_T, "Steer the timeline", _focus_timeline)
	keys.add("Animals", KEY_Y, "Why did they die?", explain)


func _focus_timeline() -> void:
	interface.is_hidden = false
	timeline.track.grab_focus()
	interface.toast(TimelineTrack.KEYS)


func _ask_how_far() -> void:
	var dialog: SkipDialog = SkipDialog.new()
	dialog.chosen.connect(travel.skip)
	interface.open_dialog(dialog)


func _replay(report: Dictionary) -> void:
	if not travel.go_to(report["replay_tick"]).is_empty() or not await world.seek_finished:
		return
	world.speed = 1.0
	world.paused = false
	var frame: Dictionary = world.get_frame()
	var species: int = world.get_head_counts().keys().find(report["species"])
	# The youngest is the likeliest to be the last.
	var place: int = frame["species"].rfind(species)
	if place >= 0:
		stage.selected = frame["ids"][place]
		stage.camera.follow(stage.selected)


func _on_files_dropped(paths: PackedStringArray) -> void:
	if not interface.has_dialog():
		open_worlds().open_file(paths[0])


func _on_switched() -> void:
	_reported.clear()
	_is_staged = false
	stage.selected = 0
	stage.look_anew()


func _on_time_missed(ticks: int, title: String) -> void:
	travel.pass_time(ticks, "Catching up", title)


func _on_time_passed(before: Dictionary, title: String) -> void:
	if title.is_empty() or interface.has_dialog():
		var now: Dictionary = world.get_head_counts()
		for species: String in now:
			if now[species] == 0 and before["species"][species]["count"] > 0:
				_on_extinction(species)
		return
	var dialog: AccountDialog = AccountDialog.new(title, world, before)
	dialog.explanation_requested.connect(explain)
	interface.open_dialog(dialog)


func _on_extinction(species: String) -> void:
	var reports: Array[Dictionary] = world.get_post_mortems().filter(
		func(report: Dictionary) -> bool:
			var is_theirs: bool = report["extinct"] and report["species"] == species
			return is_theirs and report["tick"] <= world.get_tick()
	)
	if reports.is_empty() or _is_staged:
		return
	var headline: String = reports[-1]["headline"]
	if _reported.has(headline) or interface.is_hidden or interface.has_dialog():
		interface.toast(headline + " Press Y to see why.")
	else:
		explain(reports[-1]["tick"])
	_reported[headline] = true
