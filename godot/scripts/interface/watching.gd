class_name Watching
extends Node
## Joins the panels for watching a world to that world, to each other and to their keys.

const HELP: String = "res://scenes/dialogs/help_dialog.tscn"
const LIFE: String = "res://scenes/dialogs/life_dialog.tscn"
const PREFERENCES: String = "res://scenes/dialogs/preferences_dialog.tscn"

@export var interface: Interface

var narrator: Narrator
var guide: Guide

var _world: WealdWorld
var _stage: Stage
var _is_open: bool = false

@onready var director: Director = %Director
@onready var favourites: Favourites = %Favourites
@onready var hints: HintCard = %HintCard
@onready var clock: ClockCard = %ClockCard
@onready var inspector: Inspector = %Inspector
@onready var scenario: ScenarioCard = %ScenarioCard
@onready var charts: Charts = %Charts
@onready var feed: Feed = %Feed
@onready var minimap: Minimap = %Minimap
@onready var caption: Caption = %Caption
@onready var shepherd_card: ShepherdCard = %ShepherdCard
@onready var density_legend: DensityLegend = %DensityLegend
@onready var layout: PanelLayout = %PanelLayout

@onready var _pauses: Pauses = %Pauses
@onready var _restore_button: RestoreButton = %RestoreButton


## Call it before the world starts.
func setup(world: WealdWorld, stage: Stage) -> void:
	_world = world
	_stage = stage
	narrator = Narrator.new(world)
	guide = Guide.new(world, stage)
	director.setup(world, stage, narrator)
	favourites.setup(world, stage, narrator)
	inspector.favourites = favourites
	clock.setup(world)
	scenario.setup(world, stage)
	charts.setup(world, narrator.names, interface.preferences)
	feed.setup(world, narrator, interface.preferences)
	shepherd_card.setup(world, narrator.names)
	inspector.setup(world, stage, narrator, shepherd_card)
	minimap.setup(world, stage)
	density_legend.setup(stage.density_map, narrator.names)
	stage.territories.names = narrator.names
	_pauses.setup(world, stage, narrator)
	_bind_actions(interface.shortcuts)
	world.world_changed.connect(_on_world_changed)
	world.event_occurred.connect(_on_event_occurred)
	stage.selection_changed.connect(_on_selection_changed)
	guide.led.connect(func() -> void: director.is_on = false)
	get_viewport().gui_focus_changed.connect(_on_focus_changed)


## The world is at its first tick to be shown.
func open(options: ViewerOptions) -> void:
	_is_open = true
	layout.setup(_world, _stage)
	_on_world_changed()
	if options.has("scenario"):
		scenario.open(options)
		layout.refresh_all()
	director.is_on = options.has("documentary")
	if not options.is_unattended():
		hints.start(interface, _stage)


## Call it when another world takes the place of the one that opened.
func leave_scenario() -> void:
	scenario.trial = null
	layout.arrange()


func open_life(id: int) -> void:
	var dialog: LifeDialog = interface.open_dialog(LIFE)
	dialog.setup(_world, narrator, favourites, id)
	dialog.animal_chosen.connect(_on_animal_chosen)


func _bind_actions(shortcuts: Shortcuts) -> void:
	shortcuts.bind(&"view_switch", _switch_view)
	shortcuts.bind(&"view_full_detail", guide.show_active_animals)
	shortcuts.bind(&"view_whole_map", guide.show_whole_map)
	shortcuts.bind(&"view_latest_event", feed.choose_latest)
	shortcuts.bind(&"animal_next", guide.step_through_animals.bind(1))
	shortcuts.bind(&"animal_previous", guide.step_through_animals.bind(-1))
	shortcuts.bind(&"animal_follow", _toggle_follow)
	shortcuts.bind(&"animal_shepherd", inspector.toggle_shepherding)
	shortcuts.bind(&"animal_let_go", _let_go)
	shortcuts.bind(&"time_pause", clock.toggle_pause)
	shortcuts.bind(&"time_slower", clock.slow_down)
	shortcuts.bind(&"time_faster", clock.speed_up)
	shortcuts.bind(&"time_normal_speed", clock.play_normally)
	for panel: String in PanelLayout.OPEN_AT_FIRST:
		shortcuts.bind("toggle_" + panel, layout.toggle.bind(panel))
	shortcuts.bind(&"toggle_documentary", _toggle_documentary)
	shortcuts.bind(&"toggle_food_web", _toggle_food_web)
	shortcuts.bind(&"toggle_interface", _toggle_hidden)
	shortcuts.bind(&"toggle_full_screen", _toggle_full_screen)
	shortcuts.bind(&"open_help", _open_help)
	shortcuts.bind(&"open_preferences", _open_preferences)


func _let_go() -> void:
	interface.is_hidden = false
	director.is_on = false
	_stage.camera.follow(0)
	_stage.selected = 0


## With nobody selected it takes the nearest, and in a documentary it stays with the subject.
func _toggle_follow() -> void:
	if _stage.selected == 0:
		guide.step_through_animals(1)
	elif director.is_on:
		guide.show_animal(_stage.selected)
	else:
		inspector.toggle_follow()


func _switch_view() -> void:
	var camera: StageCamera = _stage.camera
	if camera.shape.has_globe:
		camera.switch_view()
	elif _stage.density_map.visible:
		camera.glide_to(camera.get_centre(), StageCamera.DEFAULT_ZOOM)
	elif camera.has_density_map():
		guide.show_whole_map()
	else:
		interface.toast(
			tr("This world has no globe. That needs a torus of at most 512 tiles a side.")
		)


func _toggle_food_web() -> void:
	var is_shown: bool = charts.visible and charts.shows_food_web()
	charts.show_food_web()
	layout.set_wanted("charts", not is_shown)


func _toggle_documentary() -> void:
	director.is_on = not director.is_on
	if director.is_on and (_world.paused or _world.speed > 1.0):
		clock.play_normally()


func _toggle_hidden() -> void:
	interface.is_hidden = not interface.is_hidden
	_restore_button.is_offered = interface.is_hidden


func _toggle_full_screen() -> void:
	var is_full: bool = get_window().mode >= Window.MODE_FULLSCREEN
	get_window().mode = Window.MODE_WINDOWED if is_full else Window.MODE_FULLSCREEN


func _open_help() -> void:
	(interface.open_dialog(HELP) as HelpDialog).setup(interface.shortcuts)


func _open_preferences() -> void:
	(interface.open_dialog(PREFERENCES) as PreferencesDialog).setup(interface.preferences)


func _on_world_changed() -> void:
	if not _is_open:
		return
	narrator.names.read(_world)
	clock.reset(narrator.names)
	minimap.reset(narrator.names)
	shepherd_card.read()
	for part: Object in [charts, feed, inspector, guide, director]:
		part.call(&"reset")
	layout.refresh_all()


func _on_selection_changed(id: int) -> void:
	feed.favourite = id
	inspector.reset()
	layout.mark_stale(inspector)
	layout.mark_stale(minimap)
	# The stage drops its selection on hearing of a new world, before the panels have heard.
	if id == 0:
		layout.arrange.call_deferred()
	else:
		layout.arrange()


func _on_favourites_changed() -> void:
	_stage.favourite_marks.ids = favourites.ids
	layout.mark_stale(inspector)


## A key can ask for the timeline, which the documentary has put away.
func _on_focus_changed(holder: Control) -> void:
	if interface.bottom_dock.is_ancestor_of(holder):
		director.is_on = false


func _on_event_occurred(event: WealdEvent) -> void:
	if not _is_open or not Topics.OF_KIND.has(event.kind):
		return
	if _pauses.stop_for(event):
		feed.tell(event)
		guide.show_event(event)
	else:
		feed.offer(event)


func _on_animal_chosen(id: int) -> void:
	if guide.show_animal(id):
		return
	var text: String = tr("{name} died some time ago.")
	if _stage.camera.shape.has_wanderer:
		text = tr("{name} has died, or been folded into a far record.")
	elif _world.is_watching() and _world.read_connection().mode == "frames":
		text = tr("{name} is out of sight, or dead.")
	interface.toast(text.format({"name": narrator.names.name_of(id)}))


func _on_species_chosen(index: int) -> void:
	guide.step_through_animals(1, index)


func _on_feed_event_chosen(event: WealdEvent) -> void:
	guide.show_event(event)


func _on_minimap_place_chosen(tile: Vector2, at_once: bool) -> void:
	guide.show_place(tile, at_once)


func _on_charts_export_requested() -> void:
	var file_name: String = "weald-census-seed-%s.csv" % _world.seed
	interface.toast(Download.offer(file_name, _world.get_record_csv(), "text/csv"))
