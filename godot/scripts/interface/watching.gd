class_name Watching
extends Node
## Fills the [Interface] with the panels for watching a world, and joins them to it and each other.

const LEFT_WIDTH: float = 316.0
## The food web is wider than the other charts, as far as the window allows.
const WEB_WIDTH: float = 430.0
## In a lower window the feed and the map shrink, to leave the world in view.
const ROOMY_HEIGHT: float = 700.0
## One live panel is brought up to date at a time, this far apart, so that no frame pays for all.
const TURN_SECONDS: float = 0.05
## Each panel that can be put away: its icon, its title, its key and whether it starts open.
const TOGGLES: Dictionary[String, Array] = {
	"charts": ["charts", "Charts", KEY_C, false],
	"feed": ["feed", "Recent events", KEY_R, true],
	"minimap": ["map", "Map", KEY_M, true],
	"territories": ["territory", "Pack borders", KEY_B, false],
	"grazing": ["grass", "Grazing", KEY_G, false],
}

@export var world: WealdWorld
@export var stage: Stage
@export var interface: Interface

var narrator: Narrator
var guide: Guide
var director: Director
var clock: ClockCard
var inspector: Inspector
var scenario: ScenarioCard
var charts: Charts
var feed: Feed
var minimap: Minimap
var caption: Caption
var territories: TerritoryOverlay
var grazing: GrazingOverlay
var flocks: Flocks
var tier_marks: TierMarks
var ray_marks: RayMarks
var density_legend: DensityLegend

var _preferences: Preferences
var _way_back: WayBack = WayBack.new(_toggle_hidden)
var _buttons: Dictionary[String, IconButton] = {}
var _home: IconButton
## Each panel with a `refresh` method, and the moment that it shows.
var _live: Dictionary[CanvasItem, float] = {}
var _turn: int = 0
var _wait: float = 0.0
var _is_open: bool = false


func _process(delta: float) -> void:
	_wait -= delta
	if _is_open and _wait <= 0.0:
		_wait = TURN_SECONDS
		_turn = (_turn + 1) % _live.size()
		var panel: CanvasItem = _live.keys()[_turn]
		if panel != charts or charts.is_due():
			_refresh(panel)
		if panel == clock and flocks.read():
			_arrange()


## Builds the panels, before there is a world.
func start() -> void:
	_preferences = interface.preferences
	narrator = Narrator.new(world)
	guide = Guide.new(world, stage)
	director = Director.new(world, stage, narrator)
	add_child(director)
	_build_panels()
	_build_toolbar()
	_bind_keys()
	world.world_changed.connect(_on_world_changed)
	world.event_happened.connect(_on_event)
	stage.selection_changed.connect(_on_selection_changed)
	stage.camera.view_changed.connect(_arrange, CONNECT_DEFERRED)
	stage.density_map.visibility_changed.connect(_arrange, CONNECT_DEFERRED)
	guide.led.connect(func() -> void: director.is_on = false)
	director.toggled.connect(_arrange.unbind(1))
	director.captioned.connect(caption.say)
	director.dipped.connect(caption.dip)
	interface.rearranged.connect(_arrange)
	get_viewport().size_changed.connect(_show_anew, CONNECT_DEFERRED)
	get_viewport().gui_focus_changed.connect(_on_focus_changed)
	_preferences.changed.connect(_arrange.unbind(1))


## The world is at its first tick to be shown.
func open(options: ViewerOptions) -> void:
	_is_open = true
	_on_world_changed()
	if options.has("scenario"):
		scenario.open(options)
		_arrange()
	director.is_on = options.has("documentary")
	var is_new: bool = not _preferences.read("welcomed", false)
	if is_new and not options.is_unattended() and not interface.is_hidden:
		var globe: String = "Drag to turn the globe, and double-click to go down. "
		var hint: String = "Click an animal to meet it, or press F1 for help."
		interface.toast(globe + hint if stage.camera.is_over_globe else hint)
		_preferences.write("welcomed", true)


## Call it when another world takes the place of the one that opened.
func leave_scenario() -> void:
	scenario.scenario = {}
	_arrange()


func _build_panels() -> void:
	clock = ClockCard.new(world)
	clock.species_chosen.connect(func(index: int) -> void: guide.step_through_animals(1, index))
	scenario = ScenarioCard.new(world, stage)
	charts = Charts.new(world, narrator.cast, _preferences)
	charts.export_requested.connect(_export_census)
	feed = Feed.new(world, narrator, _preferences)
	feed.event_chosen.connect(guide.show_event)
	flocks = Flocks.new(world, narrator.cast)
	flocks.animal_chosen.connect(_visit)
	flocks.told.connect(interface.toast)
	inspector = Inspector.new(world, stage, narrator, flocks)
	inspector.animal_chosen.connect(_visit)
	minimap = Minimap.new(world, stage)
	minimap.place_chosen.connect(guide.show_place)
	caption = Caption.new()
	territories = TerritoryOverlay.new(world, stage, narrator.cast)
	grazing = GrazingOverlay.new(stage)
	tier_marks = TierMarks.new(world, stage)
	ray_marks = RayMarks.new(world, stage)
	density_legend = DensityLegend.new(stage.density_map, narrator.cast)

	for panel: Control in [clock, scenario, flocks, charts, feed]:
		interface.left_dock.add_child(panel)
		panel.custom_minimum_size.x = LEFT_WIDTH
		panel.size_flags_horizontal = Control.SIZE_SHRINK_BEGIN
	interface.right_dock.add_child(inspector)
	interface.right_dock.add_child(minimap)
	for lowest: Control in [feed, minimap]:
		lowest.size_flags_vertical = Control.SIZE_EXPAND | Control.SIZE_SHRINK_END
	interface.caption_dock.add_child(caption)
	interface.caption_dock.add_child(grazing.legend)
	interface.caption_dock.add_child(density_legend)
	interface.add_child(caption.curtain)
	interface.move_child(caption.curtain, 0)
	interface.add_floating(_way_back)
	stage.ground_marks.add_child(grazing)
	stage.ground_marks.add_child(territories)
	stage.ground_marks.add_child(ray_marks)
	stage.add_child(tier_marks)
	for panel: CanvasItem in [clock, scenario, inspector, minimap, charts, territories]:
		_live[panel] = NAN
	for panel: CanvasItem in _live.keys() + [feed, flocks, grazing, grazing.legend, density_legend]:
		panel.hide()
	clock.minimum_size_changed.connect(_arrange)
	scenario.minimum_size_changed.connect(_arrange)


func _build_toolbar() -> void:
	_buttons["globe"] = interface.add_tool(
		"globe", "Globe or ground", KEY_O, _switch_view, "Camera"
	)
	_home = interface.add_tool(
		"wanderer", "Go to the full detail", KEY_HOME, guide.show_active_animals, "Camera"
	)
	_buttons["documentary"] = interface.add_tool(
		"documentary", "Documentary", KEY_V, _toggle_documentary, "Animals"
	)
	for key: String in TOGGLES:
		var toggle: Array = TOGGLES[key]
		_buttons[key] = interface.add_tool(toggle[0], toggle[1], toggle[2], _toggle.bind(key))
	for button: IconButton in _buttons.values():
		button.toggle_mode = true
	interface.toolbar.add_child(VSeparator.new())
	for button: IconButton in [
		interface.add_tool("eye", "Hide the interface", KEY_H, _toggle_hidden),
		interface.add_tool("preferences", "Preferences", KEY_P, _open_preferences),
		interface.add_tool("help", "Help", KEY_F1, _open_help),
	]:
		button.reparent(interface.toolbar_end)


func _bind_keys() -> void:
	var keys: Shortcuts = interface.shortcuts
	keys.describe("Camera", "Drag, WASD, arrows", "Move")
	keys.describe("Camera", "Wheel, pinch, Q E", "Zoom")
	keys.describe("Camera", "Double-click", "Go down to the ground")
	keys.add("Camera", KEY_0, "See the whole map", guide.show_whole_map)
	keys.add("Panels", KEY_X, "Food web", _toggle_web)
	keys.add("Panels", KEY_F11, "Full screen", _toggle_full_screen)
	keys.describe("Animals", "Click", "Inspect")
	keys.describe("Animals", "Double-click", "Inspect and follow")
	keys.add("Animals", KEY_N, "Next animal", guide.step_through_animals.bind(1))
	keys.add(
		"Animals", KEY_N | KEY_MASK_SHIFT, "Previous animal", guide.step_through_animals.bind(-1)
	)
	keys.add("Animals", KEY_F, "Follow, or stop", _toggle_follow)
	keys.add("Animals", KEY_K, "Shepherd a family, or stop", inspector.toggle_shepherding)
	keys.add("Animals", KEY_R | KEY_MASK_SHIFT, "Go to the latest event", feed.choose_latest)
	keys.add("Animals", KEY_ESCAPE, "Let go", _let_go)
	keys.add("Time", KEY_SPACE, "Pause or play", clock.toggle_pause)
	keys.add("Time", KEY_COMMA, "Slower", clock.change_speed.bind(-1))
	keys.add("Time", KEY_PERIOD, "Faster", clock.change_speed.bind(1))
	keys.add("Time", KEY_1, "Normal speed", clock.play_normally)
	keys.add("Panels", KEY_QUESTION, "", _open_help)
	keys.describe("Panels", "Tab, Enter", "Reach and press a button")


func _is_wanted(key: String) -> bool:
	return _preferences.read("show_" + key, TOGGLES[key][3])


func _toggle(key: String) -> void:
	_preferences.write("show_" + key, not _is_wanted(key))


func _toggle_web() -> void:
	var is_shown: bool = charts.visible and charts.shows_web()
	charts.show_web()
	_preferences.write("show_charts", not is_shown)


## Shows the panels that are wanted, as far as there is room, and brings them up to date.
func _arrange() -> void:
	if not _is_open:
		return
	for key: String in TOGGLES:
		_buttons[key].set_pressed_no_signal(_is_wanted(key))
	_buttons["documentary"].set_pressed_no_signal(director.is_on)
	_buttons["globe"].set_pressed_no_signal(stage.camera.is_over_globe)
	_buttons["globe"].visible = stage.camera.shape.has_globe
	_home.visible = stage.camera.shape.has_wanderer
	_way_back.is_armed = _way_back.is_armed and interface.is_hidden
	clock.show()
	interface.bottom_dock.visible = not director.is_on
	territories.visible = _is_wanted("territories")
	grazing.visible = _is_wanted("grazing")
	density_legend.visible = stage.density_map.visible and not interface.is_hidden
	grazing.legend.visible = grazing.visible and not (interface.is_hidden or density_legend.visible)
	_arrange_left(interface.get_room().y - clock.get_combined_minimum_size().y - Look.GAP)
	_arrange_right(interface.get_room().y - interface.toolbar.size.y - 10.0 - Look.GAP)
	for panel: CanvasItem in _live:
		_refresh(panel)


func _is_roomy() -> bool:
	return get_viewport().get_visible_rect().size.y >= ROOMY_HEIGHT


func _arrange_left(room: float) -> void:
	const CHARTS_FRAME: float = 98.0
	const CHARTS_FOOTER: float = 34.0
	const FEED_FRAME: float = 10.0
	scenario.visible = not scenario.scenario.is_empty()
	if scenario.visible:
		room -= scenario.get_combined_minimum_size().y + Look.GAP
	flocks.visible = not flocks.lines.is_empty() and not director.is_on
	if flocks.visible:
		room -= flocks.get_combined_minimum_size().y + Look.GAP
	var is_crowded: bool = (scenario.visible or flocks.visible) and room < CHARTS_FRAME + 140.0
	charts.visible = _is_wanted("charts") and not is_crowded
	if charts.visible:
		var footer: float = CHARTS_FOOTER if charts.shows_web() else 0.0
		var height: float = clampf(room - CHARTS_FRAME - Look.GAP, 140.0, 250.0)
		var widest: float = interface.get_room().x - Inspector.WIDTH - Look.GAP
		var width: float = minf(WEB_WIDTH, widest) if charts.shows_web() else 0.0
		charts.custom_minimum_size.x = maxf(width, LEFT_WIDTH)
		charts.easel.custom_minimum_size.y = height + footer
		room -= height + CHARTS_FRAME + Look.GAP
	var most: int = Feed.ROWS_SHOWN if _is_roomy() else 2
	var rows: int = mini(most, int((room - FEED_FRAME) / Feed.ROW_HEIGHT))
	feed.visible = _is_wanted("feed") and rows > 0 and not director.is_on
	feed.scroller.tallest = rows * Feed.ROW_HEIGHT


func _arrange_right(room: float) -> void:
	const INSPECTOR_FRAME: float = 100.0
	const INSPECTOR_LEAST: float = 360.0
	inspector.visible = stage.selected != 0 and not director.is_on
	minimap.map_size = Minimap.FULL_SIZE * (1.0 if _is_roomy() else 0.8)
	var beside_map: float = room - minimap.custom_minimum_size.y - Look.GAP
	var needed: float = INSPECTOR_LEAST if inspector.visible else 0.0
	minimap.visible = _is_wanted("minimap") and beside_map >= needed and not director.is_on
	inspector.scroller.tallest = (beside_map if minimap.visible else room) - INSPECTOR_FRAME


## A panel is left alone unless time has moved, so that a paused viewer draws nothing.
func _refresh(panel: CanvasItem) -> void:
	var time: float = world.get_shown_time()
	if _live[panel] != time and panel.is_visible_in_tree():
		_live[panel] = time
		panel.call(&"refresh")


func _on_world_changed() -> void:
	if not _is_open:
		return
	narrator.cast.read(world)
	clock.reset(narrator.cast)
	minimap.reset(narrator.cast)
	flocks.read()
	for part: Object in [charts, feed, inspector, guide, director]:
		part.call(&"reset")
	_show_anew()


func _show_anew() -> void:
	for panel: CanvasItem in _live:
		_live[panel] = NAN
	_arrange()


func _on_selection_changed(id: int) -> void:
	feed.favourite = id
	inspector.reset()
	_live[inspector] = NAN
	_live[minimap] = NAN
	# The stage drops its selection on hearing of a new world, before the panels have heard.
	if id == 0:
		_arrange.call_deferred()
	else:
		_arrange()


## A key can ask for the timeline, which the documentary has put away.
func _on_focus_changed(holder: Control) -> void:
	if interface.bottom_dock.is_ancestor_of(holder):
		director.is_on = false


func _on_event(event: Dictionary) -> void:
	var topic: String = Topics.OF_KIND.get(event["kind"], "")
	if topic.is_empty() or not _is_open:
		return
	if Topics.pauses(_preferences, topic) and not world.paused and _is_near_enough(event):
		world.paused = true
		feed.tell(event)
		guide.show_event(event)
		interface.toast("Paused. %s." % narrator.headline(event))
	else:
		feed.offer(event, topic)


func _is_near_enough(event: Dictionary) -> bool:
	return stage.sees(event["position"]) or not _preferences.read("pause_in_view_only", false)


func _visit(id: int) -> void:
	if not guide.show_animal(id):
		var sees_all: bool = world.get_connection().get("mode") != "frames"
		var fate: String = "died some time ago" if sees_all else "is out of sight, or dead"
		if stage.camera.shape.has_wanderer:
			fate = "has died, or been folded into a far record"
		interface.toast("%s %s." % [narrator.cast.name_of(id), fate])


func _let_go() -> void:
	interface.is_hidden = false
	director.is_on = false
	stage.camera.follow(0)
	stage.selected = 0


## With nobody selected it takes the nearest, and in a documentary it stays with the subject.
func _toggle_follow() -> void:
	if stage.selected == 0:
		guide.step_through_animals(1)
	elif director.is_on:
		guide.show_animal(stage.selected)
	else:
		inspector.toggle_follow()


func _switch_view() -> void:
	if stage.camera.shape.has_globe:
		stage.camera.switch_view()
	elif stage.density_map.visible:
		stage.camera.glide_to(stage.camera.get_centre(), StageCamera.DEFAULT_ZOOM)
	elif stage.camera.has_density_map():
		guide.show_whole_map()
	else:
		interface.toast("This world has no globe. That needs a torus of at most 512 tiles a side.")


func _toggle_documentary() -> void:
	director.is_on = not director.is_on
	if director.is_on and (world.paused or world.speed > 1.0):
		clock.play_normally()


func _toggle_hidden() -> void:
	interface.is_hidden = not interface.is_hidden
	_way_back.is_armed = interface.is_hidden


func _toggle_full_screen() -> void:
	var is_full: bool = get_window().mode >= Window.MODE_FULLSCREEN
	get_window().mode = Window.MODE_WINDOWED if is_full else Window.MODE_FULLSCREEN


func _open_help() -> void:
	interface.open_dialog(
		HelpDialog.new(interface.shortcuts, get_viewport().get_visible_rect().size.x)
	)


func _open_preferences() -> void:
	interface.open_dialog(PreferencesDialog.new(_preferences))


func _export_census() -> void:
	var file_name: String = "weald-census-seed-%s.csv" % world.seed
	interface.toast(Download.offer(file_name, world.get_record_csv(), "text/csv"))
