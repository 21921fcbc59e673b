class_name History
extends Node
## The viewer's side of time: which world opens, keeping it, and the ways through its past.

const WORLDS: String = "res://scenes/dialogs/worlds_dialog.tscn"
const SKIP: String = "res://scenes/dialogs/skip_dialog.tscn"
const ACCOUNT: String = "res://scenes/dialogs/account_dialog.tscn"
const POST_MORTEM: String = "res://scenes/dialogs/post_mortem_dialog.tscn"

@export var interface: Interface

var keeper: WorldKeeper

var _world: WealdWorld
var _stage: Stage
## A staged world has so few animals that their extinction calls for no report.
var _is_staged: bool = false
var _options: ViewerOptions
## The animal that a new world was taken on to see hunted, or 0.
var _prey: int = 0
## The animal that was selected when time last began to pass unwatched, or 0.
var _left_with: int = 0
## The extinctions whose report has opened by itself, which it does only once.
var _reported: Dictionary[String, bool] = {}

@onready var travel: TimeTravel = %TimeTravel
@onready var timeline: Timeline = %Timeline

@onready var _toolbar: Toolbar = %Toolbar


## A server's world has no history here, and so no timeline.
func _ready() -> void:
	timeline.hide()


## Gives the node its first world. Returns what is wrong with the options, or "".
func start(world: WealdWorld, stage: Stage, options: ViewerOptions) -> String:
	_join(world, stage, options)
	options.configure(world)
	return interface.lessons.start(options) if options.has("lesson") else keeper.start(options)


## Takes charge of a world that is already playing, and keeps it.
func adopt(world: WealdWorld, stage: Stage, options: ViewerOptions) -> void:
	_join(world, stage, options)
	Browser.leave_server()
	keeper.tell(keeper.keep(WorldNames.for_seed(world.seed)))
	keeper.make_up_for_absence()


## Goes to the tick that the options name. Returns why it cannot, or "".
func reach_first_tick() -> String:
	if keeper.is_first_launch:
		await _settle()
		return ""
	var tick: int = _options.text("tick", str(keeper.bookmark)).to_int()
	if tick < 0 or tick == _world.get_tick():
		return ""
	var problem: String = travel.go_to(tick)
	if problem.is_empty():
		await _world.seek_finished
	return problem


## Looks where the watcher last did, or at what a new world is about to show. Call it when the
## camera has been aimed as for any other world.
func restore_view() -> void:
	if not ViewNotes.restore_view(keeper.notes, _stage):
		_stage.look_at_prey(_prey)
	_prey = 0


## Call it once the world is on screen.
func welcome() -> void:
	ViewNotes.restore_favourites(keeper.notes, interface.watching.favourites)
	interface.lessons.take_up()
	if _options.has("tick"):
		keeper.last_watched = Time.get_unix_time_from_system()
	keeper.make_up_for_absence()
	if not keeper.problem.is_empty():
		open_worlds().show_problem(keeper.problem)


func open_worlds() -> WorldsDialog:
	var dialog: WorldsDialog = interface.open_dialog(WORLDS)
	dialog.setup(keeper, travel, interface)
	return dialog


## Opens the post-mortem nearest to [param tick], or the latest.
func explain(tick: int = -1) -> void:
	var reports: Array[WealdPostMortem] = _world.read_post_mortems()
	if reports.is_empty():
		interface.toast(tr("No species has died out or crashed here."))
		return
	var dialog: PostMortemDialog = interface.open_dialog(POST_MORTEM)
	dialog.setup(reports, tick)
	dialog.replay_requested.connect(_replay)


func ask_how_far() -> void:
	(interface.open_dialog(SKIP) as SkipDialog).chosen.connect(travel.skip)


func _join(world: WealdWorld, stage: Stage, options: ViewerOptions) -> void:
	_world = world
	_stage = stage
	_options = options
	_is_staged = options.has("scenario")
	travel.setup(world)
	timeline.setup(world, travel)
	timeline.show()
	keeper = WorldKeeper.new(world, stage, interface)
	add_child(keeper)
	_bind_actions(interface.shortcuts)
	_toolbar.set_offered(&"open_worlds", true)
	_toolbar.set_offered(&"open_lessons", true)
	keeper.switched.connect(_on_switched)
	keeper.founded.connect(_on_founded)
	keeper.time_missed.connect(_on_time_missed)
	travel.passing.connect(func() -> void: _left_with = stage.selected)
	world.went_extinct.connect(_on_extinction)
	get_window().files_dropped.connect(_on_files_dropped)
	interface.what_if.setup(world, stage)
	interface.lessons.setup(world, stage, keeper)


func _bind_actions(shortcuts: Shortcuts) -> void:
	shortcuts.bind(&"open_worlds", open_worlds)
	shortcuts.bind(&"open_post_mortem", explain)
	shortcuts.bind(&"time_month_back", travel.nudge_months.bind(-1))
	shortcuts.bind(&"time_month_on", travel.nudge_months.bind(1))
	shortcuts.bind(&"time_year_back", travel.nudge_months.bind(-12))
	shortcuts.bind(&"time_year_on", travel.nudge_months.bind(12))
	shortcuts.bind(&"time_present", travel.go_to_present)
	shortcuts.bind(&"time_skip", ask_how_far)
	shortcuts.bind(&"time_steer", _focus_timeline)


## Returns whether it got there.
func _settle() -> bool:
	var overture: WealdOverture = _world.find_overture()
	var has_arrived: bool = travel.settle_until(overture.tick) and await _world.seek_finished
	_prey = overture.prey if has_arrived else 0
	return has_arrived


## Keeps up with the animal that was selected when time began to pass, and returns what has become
## of it and of the favourites.
func _follow_up(tick: int) -> String:
	var id: int = _left_with
	var news: String = interface.watching.favourites.get_news(tick, id)
	var animal: WealdAnimal = _world.read_animal(id)
	if animal != null and animal.alive and _stage.selected == id:
		if not _stage.sees(animal.position):
			_stage.camera.jump_to(animal.position)
		_stage.camera.follow(id)
	elif animal == null and id != 0:
		var text: String = tr("Nothing more is known of {name}.")
		news = text.format({"name": interface.watching.narrator.names.name_of(id)}) + " " + news
	return news.strip_edges()


func _focus_timeline() -> void:
	interface.is_hidden = false
	timeline.track.grab_focus()
	interface.toast(timeline.track.accessibility_description)


func _replay(report: WealdPostMortem) -> void:
	if not travel.go_to(report.replay_tick).is_empty() or not await _world.seek_finished:
		return
	_world.speed = 1.0
	_world.paused = false
	var frame: WealdFrame = _world.read_frame()
	var species: int = _world.get_head_counts().keys().find(report.species)
	# The youngest is the likeliest to be the last.
	var place: int = frame.species.rfind(species)
	if place >= 0:
		_stage.selected = frame.ids[place]
		_stage.camera.follow(_stage.selected)


## Whoever took the last of a species away needs no report of why it is gone.
func _was_asked_for(report: WealdPostMortem) -> bool:
	return _world.read_changes(_world.get_branch(), -1).any(
		func(it: WealdChange) -> bool:
			return it.tick == report.tick and it.kind in ["cull", "remove"]
	)


func _on_files_dropped(paths: PackedStringArray) -> void:
	# These invite a file. Any other is in the middle of something else.
	var invites: Callable = func(dialog: Dialog) -> bool:
		var is_of_lessons: bool = dialog is LessonsDialog or dialog is ClassDialog
		return is_of_lessons or dialog is WorldsDialog or dialog is NewWorldDialog
	if not interface.get_dialogs().all(invites) or interface.lessons.take_files(paths):
		return
	interface.close_dialogs()
	if not interface.own_counts.take_file(paths[0]):
		open_worlds().open_file(paths[0])


func _on_switched() -> void:
	_reported.clear()
	interface.own_counts.clear()
	_is_staged = false
	_stage.selected = 0
	_stage.look_anew()
	ViewNotes.restore_favourites(keeper.notes, interface.watching.favourites)
	restore_view()


func _on_founded() -> void:
	if await _settle():
		_stage.look_anew()
		restore_view()


func _on_time_missed(ticks: int, title: String) -> void:
	travel.pass_time(ticks, tr("Catching up"), title)


func _on_time_passed(before: WealdCensus, title: String) -> void:
	var news: String = _follow_up(before.tick)
	if title.is_empty() or interface.has_dialog():
		if not news.is_empty():
			interface.toast(news)
		var now: Dictionary = _world.get_head_counts()
		for species: WealdSpeciesCensus in before.species:
			if species.count > 0 and now.get(species.name) == 0:
				_on_extinction(species.name)
		return
	var dialog: AccountDialog = interface.open_dialog(ACCOUNT)
	dialog.setup(title, _world, before, news)
	dialog.explanation_requested.connect(explain)


func _on_extinction(species: String) -> void:
	var reports: Array[WealdPostMortem] = _world.read_post_mortems().filter(
		func(report: WealdPostMortem) -> bool:
			return report.extinct and report.species == species and report.tick <= _world.get_tick()
	)
	# A lesson tells of it in its own words, and may be about to ask why.
	var is_expected: bool = _is_staged or interface.lessons.is_open()
	if reports.is_empty() or is_expected or _was_asked_for(reports[-1]):
		return
	var headline: String = reports[-1].headline
	var is_busy: bool = interface.has_dialog() or not interface.what_if.comparing.pair.is_empty()
	if _reported.has(headline) or interface.is_hidden or is_busy:
		var text: String = tr("{news} Press {key} to see why.")
		interface.toast(text.format({"key": KeyNames.of(&"open_post_mortem"), "news": headline}))
	else:
		explain(reports[-1].tick)
	_reported[headline] = true
