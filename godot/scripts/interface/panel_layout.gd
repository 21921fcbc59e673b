class_name PanelLayout
extends Node
## Shows the panels that are wanted, as far as there is room, and keeps them up to date.

const MENU: String = "res://scenes/dialogs/menu_dialog.tscn"
const GAP: float = 8.0
const LEFT_WIDTH: float = 316.0
## The food web is wider than the other charts, as far as the window allows.
const FOOD_WEB_WIDTH: float = 430.0
## In a lower window the feed and the map shrink, to leave the world in view.
const ROOMY_HEIGHT: float = 700.0
## In a lower one, a lesson leaves no room for the tools, the inspector or the branches.
const LOFTY_HEIGHT: float = 900.0
## In a narrower room the whole toolbar would reach the clock.
const TOOLBAR_ROOM: float = 876.0
## A phone with less room than this leaves the map out, so that notices have some.
const PHONE_MAP_ROOM: float = 280.0
## One panel is brought up to date at a time, this far apart, so that no frame pays for all.
const TURN_SECONDS: float = 0.05
## The panels that can be put away, and whether each starts open. Each has an action,
## `toggle_` and its name, and a preference, `show_` and its name.
const OPEN_AT_FIRST: Dictionary[String, bool] = {
	"charts": false, "feed": true, "minimap": true, "territories": false, "grazing": false
}

@export var interface: Interface

## Whether a large panel is open on a phone.
var has_sheet: bool = false

var _world: WealdWorld
var _stage: Stage
## Each panel with a `refresh` method, and the moment that it shows.
var _shown_times: Dictionary[CanvasItem, float] = {}
var _turn: int = 0
var _wait: float = 0.0

@onready var _director: Director = %Director
@onready var _toolbar: Toolbar = %Toolbar
@onready var _clock: ClockCard = %ClockCard
@onready var _scenario: ScenarioCard = %ScenarioCard
@onready var _shepherd_card: ShepherdCard = %ShepherdCard
@onready var _charts: Charts = %Charts
@onready var _feed: Feed = %Feed
@onready var _toolbox: Toolbox = %Toolbox
@onready var _tool_panel: ToolPanel = %ToolPanel
@onready var _comparing: Comparing = %Comparing
@onready var _inspector: Inspector = %Inspector
@onready var _minimap: Minimap = %Minimap
@onready var _grazing_legend: Card = %GrazingLegend
@onready var _density_legend: DensityLegend = %DensityLegend
@onready var _restore_button: RestoreButton = %RestoreButton
@onready var _lesson: LessonCard = %LessonCard
@onready var _timeline: Timeline = %Timeline


func _ready() -> void:
	set_process(false)
	for panel: Control in [_clock, _charts, _feed, _minimap]:
		panel.hide()


func _process(delta: float) -> void:
	_wait -= delta
	if _wait > 0.0:
		return
	_wait = TURN_SECONDS
	_turn = (_turn + 1) % _shown_times.size()
	var panel: CanvasItem = _shown_times.keys()[_turn]
	if panel != _charts or _charts.is_due():
		_refresh(panel)
	if panel == _clock and _shepherd_card.read():
		arrange()


## Call it once the world is at its first tick to be shown. Until then it shows no panel.
func setup(world: WealdWorld, stage: Stage) -> void:
	_world = world
	_stage = stage
	for panel: CanvasItem in [
		_clock, _scenario, _inspector, _minimap, _charts, _tool_panel, stage.territories
	]:
		_shown_times[panel] = NAN
	stage.camera.view_changed.connect(arrange, CONNECT_DEFERRED)
	stage.density_map.visibility_changed.connect(arrange, CONNECT_DEFERRED)
	get_viewport().size_changed.connect(refresh_all, CONNECT_DEFERRED)
	interface.preferences.changed.connect(arrange.unbind(1))
	set_process(true)


func is_wanted(panel: String) -> bool:
	return interface.preferences.read("show_" + panel, OPEN_AT_FIRST[panel])


func set_wanted(panel: String, wanted: bool) -> void:
	interface.preferences.write("show_" + panel, wanted)


func toggle(panel: String) -> void:
	if panel == "charts" and has_sheet and not _charts.visible:
		_toolbox.is_open = false
		_stage.selected = 0
		set_wanted(panel, true)
	else:
		set_wanted(panel, not is_wanted(panel))


func arrange() -> void:
	if _world == null:
		return
	interface.phone_dock.gather([interface.left_dock, interface.right_dock])
	_restore_button.is_offered = _restore_button.is_offered and interface.is_hidden
	_clock.show()
	# Each of two views has its own.
	_clock.show_counts(_comparing.pair.is_empty())
	interface.bottom_dock.visible = not _director.is_on
	_stage.territories.visible = is_wanted("territories")
	_stage.grazing.visible = is_wanted("grazing")
	_density_legend.visible = _stage.density_map.visible and not interface.is_hidden
	_grazing_legend.visible = (
		_stage.grazing.visible and not (interface.is_hidden or _density_legend.visible)
	)
	var room: float = interface.get_room().y
	has_sheet = false
	_charts.fit_window()
	if Phone.is_in_use():
		_arrange_phone(room)
	else:
		room -= 0.0 if _comparing.pair.is_empty() else SplitView.TAGS_HEIGHT
		_arrange_left(room - _clock.get_combined_minimum_size().y - GAP)
		_arrange_right(room - _toolbar.size.y - GAP)
	_fit_lesson()
	_fit_timeline()
	_mark_toolbar()
	for panel: CanvasItem in _shown_times:
		_refresh(panel)


## Has [param panel] refreshed at its next chance, although time has not moved.
func mark_stale(panel: CanvasItem) -> void:
	if _shown_times.has(panel):
		_shown_times[panel] = NAN


func refresh_all() -> void:
	for panel: CanvasItem in _shown_times:
		mark_stale(panel)
	arrange()


func _mark_toolbar() -> void:
	for panel: String in OPEN_AT_FIRST:
		_toolbar.set_lit("toggle_" + panel, is_wanted(panel))
	for panel: String in ["charts", "feed", "minimap"]:
		_toolbar.set_offered("toggle_" + panel, _has_place_for(panel))
	if Phone.is_in_use():
		_toolbar.set_lit(&"toggle_charts", _charts.visible)
	_toolbar.is_folded = Phone.is_in_use() or interface.get_room().x < TOOLBAR_ROOM
	_toolbar.show_muted(Soundscape.is_muted(interface.preferences))
	_toolbar.set_offered(&"open_post_mortem", interface.shortcuts.has(&"open_post_mortem"))
	_toolbar.set_lit(&"toggle_documentary", _director.is_on)
	_toolbar.set_lit(&"view_switch", _stage.camera.is_over_globe)
	_toolbar.set_offered(&"view_switch", _stage.camera.shape.has_globe)
	_toolbar.set_offered(&"view_full_detail", _stage.camera.shape.has_wanderer)


## Two views, or a lesson, leave room only for the panels that are in use.
func _is_offered(panel: String) -> bool:
	return is_wanted(panel) and _has_place_for(panel)


func _has_place_for(panel: String) -> bool:
	var is_crowded_out: bool = _lesson.page != null and (panel != "minimap" or Phone.is_in_use())
	return _comparing.pair.is_empty() and not is_crowded_out


func _is_low() -> bool:
	return get_viewport().get_visible_rect().size.y < LOFTY_HEIGHT


func _is_roomy() -> bool:
	return get_viewport().get_visible_rect().size.y >= ROOMY_HEIGHT


func _arrange_left(room: float) -> void:
	const CHARTS_FRAME: float = 98.0
	const CHARTS_FOOTER: float = 34.0
	const FEED_FRAME: float = 10.0
	_scenario.visible = _scenario.trial != null
	_shepherd_card.visible = not _shepherd_card.lines.is_empty() and not _director.is_on
	for card: Card in [_scenario, _shepherd_card]:
		if card.visible:
			room -= card.get_combined_minimum_size().y + GAP
	var is_shared: bool = _scenario.visible or _shepherd_card.visible
	_charts.visible = _is_offered("charts") and not (is_shared and room < CHARTS_FRAME + 140.0)
	if _charts.visible:
		var footer: float = CHARTS_FOOTER if _charts.shows_food_web() else 0.0
		var height: float = clampf(room - CHARTS_FRAME - GAP, 140.0, 250.0)
		var widest: float = interface.get_room().x - LEFT_WIDTH - GAP
		var width: float = minf(FOOD_WEB_WIDTH, widest) if _charts.shows_food_web() else 0.0
		_charts.custom_minimum_size.x = maxf(width, LEFT_WIDTH)
		_charts.set_plot_height(height + footer)
		room -= height + CHARTS_FRAME + GAP
	var most: int = Feed.ROWS_SHOWN if _is_roomy() else 2
	var rows: int = mini(most, int((room - FEED_FRAME) / Feed.ROW_HEIGHT))
	_feed.visible = _is_offered("feed") and rows > 0 and not _director.is_on
	_feed.scroller.tallest = rows * Feed.ROW_HEIGHT


func _arrange_right(room: float) -> void:
	const INSPECTOR_FRAME: float = 100.0
	const INSPECTOR_LEAST: float = 360.0
	_tool_panel.visible = _toolbox.is_open and not _director.is_on
	_tool_panel.scroller.tallest = room - _tool_panel.get_frame_height()
	_inspector.visible = _stage.selected != 0 and not (_director.is_on or _tool_panel.visible)
	_minimap.map_size = Minimap.FULL_SIZE * (1.0 if _is_roomy() else 0.8)
	var beside_map: float = room - _minimap.custom_minimum_size.y - GAP
	var needed: float = INSPECTOR_LEAST if _inspector.visible else 0.0
	if _tool_panel.visible:
		needed = _tool_panel.get_combined_minimum_size().y
	_minimap.visible = _is_offered("minimap") and beside_map >= needed and not _director.is_on
	_inspector.scroller.tallest = (beside_map if _minimap.visible else room) - INSPECTOR_FRAME


func _arrange_phone(room: float) -> void:
	var wanted: Dictionary[Card, bool] = {
		_tool_panel: _toolbox.is_open,
		_inspector: _stage.selected != 0,
		_charts: _is_offered("charts"),
		_scenario: _scenario.trial != null,
		_shepherd_card: not _shepherd_card.lines.is_empty(),
	}
	var sheet: Card = null if _director.is_on else wanted.find_key(true)
	has_sheet = sheet != null
	for card: Card in wanted:
		card.visible = card == sheet
	var height: float = PhoneDock.sheet_height(room)
	for card: Card in [_tool_panel, _inspector]:
		var scroller: Scroller = card.get(&"scroller")
		scroller.tallest = height - _height_around(card, scroller)
	_charts.custom_minimum_size.x = LEFT_WIDTH
	if _charts.visible:
		var plots: Control = _charts.grazers.get_parent()
		_charts.set_plot_height(minf(height - _height_around(_charts, plots), 250.0))
	var is_free: bool = not has_sheet and not _director.is_on
	var below_clock: float = room - _clock.get_combined_minimum_size().y - GAP
	_feed.scroller.tallest = Phone.TARGET
	_feed.visible = is_free and _is_offered("feed") and below_clock >= Phone.TARGET + 10.0
	_minimap.map_size = Minimap.FULL_SIZE * 0.6
	_minimap.visible = is_free and _is_offered("minimap") and room >= PHONE_MAP_ROOM


func _height_around(card: Card, part: Control) -> float:
	return card.get_combined_minimum_size().y - part.get_combined_minimum_size().y


func _fit_lesson() -> void:
	var has_two_cards: bool = _comparing.has_card and not _comparing.pair.is_empty()
	_lesson.is_squeezed = (
		has_two_cards or (_is_low() and (_tool_panel.visible or _inspector.visible))
	)
	_lesson.visible = (
		_lesson.page != null and not (has_sheet or has_two_cards and Phone.is_in_use())
	)
	_lesson.fit_window()


## A phone has room for the branches only while nothing else is open, and it has none for the
## timeline under an upright sheet, or under a comparison on its side.
func _fit_timeline() -> void:
	var is_comparing: bool = not _comparing.pair.is_empty()
	var is_crowded: bool = (
		Phone.is_upright() if has_sheet else Phone.is_on_its_side() and is_comparing
	)
	is_crowded = is_crowded or (Phone.is_in_use() and _lesson.visible and _lesson.is_unfolded())
	_timeline.visible = interface.history.keeper != null and not is_crowded
	_timeline.branches.has_room = not (
		Phone.is_in_use() and (has_sheet or is_comparing) or _is_low() and _lesson.is_unfolded()
	)
	_timeline.fit_window()


## A panel is left alone unless time has moved, so that a paused viewer draws nothing.
func _refresh(panel: CanvasItem) -> void:
	var time: float = _world.get_shown_time()
	if _shown_times[panel] != time and panel.is_visible_in_tree():
		_shown_times[panel] = time
		panel.call(&"refresh")


func _on_menu_requested() -> void:
	var menu: MenuDialog = interface.open_dialog(MENU)
	menu.setup(_toolbar.get_folded_buttons())
	menu.action_chosen.connect(interface.shortcuts.perform)
