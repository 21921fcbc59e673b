class_name Feed
extends Card
## Recent events, newest first, at a pace that can be read. Each is a button that goes there.

signal event_chosen(event: WealdEvent)

const ROW: PackedScene = preload("res://scenes/panels/feed_row.tscn")
const KEPT: int = 40
const ROW_HEIGHT: float = 26.0
const ROWS_SHOWN: int = 4
## Of each kind of event and species, this many are taken from the history.
const RECALLED: int = 3
const SECONDS_APART: float = 2.5

## Events that concern this animal are never left out.
var favourite: int = 0

var _world: WealdWorld
var _narrator: Narrator
var _preferences: Preferences
var _shortlist: Shortlist = Shortlist.new()
var _urgent: Array[WealdEvent] = []
var _wait: float = 0.0
var _is_pointed_at: bool = false

@onready var scroller: Scroller = %Scroller

@onready var _rows: VBoxContainer = %Rows
@onready var _empty: Label = %Empty


func _ready() -> void:
	set_process(false)


func _process(delta: float) -> void:
	_wait -= delta
	if _wait > 0.0 or (is_visible_in_tree() and _is_being_read()):
		return
	var event: WealdEvent = _urgent.pop_front()
	if event == null and not _world.paused:
		event = _shortlist.take(_is_recent)
	if event != null:
		tell(event)


func _input(event: InputEvent) -> void:
	# A finger leaves the pointer where it lifted, and must not hold the list for ever.
	if event is InputEventMouseMotion:
		var is_mouse: bool = event.device != InputEvent.DEVICE_ID_EMULATION
		_is_pointed_at = is_mouse and get_global_rect().has_point(event.position)


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_MOUSE_EXIT:
		_is_pointed_at = false


func setup(world: WealdWorld, narrator: Narrator, preferences: Preferences) -> void:
	_world = world
	_narrator = narrator
	_preferences = preferences
	set_process(true)


## Starts again from what the history says led up to the shown moment.
func reset() -> void:
	_shortlist.clear()
	_urgent.clear()
	Rows.clear(_rows)
	scroller.hide()
	_empty.show()
	for event: WealdEvent in _world.read_latest_events(RECALLED).filter(_is_wanted).slice(-KEPT):
		tell(event)
	scroller.scroll_vertical = 0
	_wait = 0.0


func offer(event: WealdEvent) -> void:
	if not _is_wanted(event) or _urgent.has(event):
		return
	var topic: String = Topics.OF_KIND[event.kind]
	var is_personal: bool = favourite != 0 and favourite in [event.id, event.mother, event.prey]
	if topic == "extinctions":
		tell(event)
	elif is_personal and _urgent.size() < ROWS_SHOWN:
		_urgent.append(event)
	else:
		_shortlist.offer(event)


## Has an event told next, whatever its topic.
func insist(event: WealdEvent) -> void:
	if _urgent.size() < KEPT:
		_urgent.append(event)


## Puts an event at the top now. Past [constant KEPT] rows it takes over the oldest.
func tell(event: WealdEvent) -> void:
	_wait = SECONDS_APART
	if _rows.get_child_count() < KEPT:
		(Rows.add(_rows, ROW) as FeedRow).chosen.connect(event_chosen.emit)
	var row: FeedRow = _rows.get_child(-1)
	row.show_event(event, _narrator)
	_rows.move_child(row, 0)
	_empty.hide()
	scroller.show()
	if scroller.scroll_vertical > 0:
		scroller.scroll_vertical += int(ROW_HEIGHT)


## Newest first.
func get_events() -> Array[WealdEvent]:
	var events: Array[WealdEvent] = []
	for row: FeedRow in _rows.get_children():
		events.append(row.event)
	return events


func choose_latest() -> void:
	if _rows.get_child_count() > 0:
		event_chosen.emit(get_events()[0])


func _is_wanted(event: WealdEvent) -> bool:
	return (
		Topics.OF_KIND.has(event.kind)
		and Topics.is_in_feed(_preferences, Topics.OF_KIND[event.kind])
	)


func _is_recent(event: WealdEvent) -> bool:
	var is_rare: bool = Topics.OF_KIND[event.kind] in ["fights", "packs"]
	var ticks: float = 10.0 * WealdWorld.TICKS_PER_SECOND * maxf(_world.speed, 1.0)
	return is_rare or _world.get_tick() - event.tick < ticks


## Rows must not move from under the pointer or the keyboard.
func _is_being_read() -> bool:
	var holder: Control = get_viewport().gui_get_focus_owner()
	return _is_pointed_at or (holder != null and is_ancestor_of(holder))
