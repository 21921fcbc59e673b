class_name Feed
extends Card
## Recent events, newest first, at a pace that can be read. Each is a button that goes there.

signal event_chosen(event: Dictionary)

const KEPT: int = 40
const ROW_HEIGHT: float = 26.0
const ROWS_SHOWN: int = 4
const SECONDS_APART: float = 2.5

var scroller: Scroller = Scroller.new()
## Events that concern this animal are never left out.
var favourite: int = 0

var _world: WealdWorld
var _narrator: Narrator
var _preferences: Preferences
var _shortlist: Shortlist = Shortlist.new()
var _urgent: Array[Dictionary] = []
var _rows: VBoxContainer = scroller.content
var _empty: Label = Parts.label(body, "  Nothing has happened yet", &"Muted")
var _wait: float = 0.0
var _is_pointed_at: bool = false


func _init(world: WealdWorld, narrator: Narrator, preferences: Preferences) -> void:
	super()
	_world = world
	_narrator = narrator
	_preferences = preferences
	theme_type_variation = &"Bar"
	_empty.custom_minimum_size.y = ROW_HEIGHT
	_rows.add_theme_constant_override(&"separation", 0)
	scroller.vertical_scroll_mode = ScrollContainer.SCROLL_MODE_RESERVE
	body.add_child(scroller)


func _process(delta: float) -> void:
	_wait -= delta
	if _wait > 0.0 or (is_visible_in_tree() and _is_being_read()):
		return
	var event: Dictionary = _urgent.pop_front() if not _urgent.is_empty() else {}
	if event.is_empty() and not _world.paused:
		event = _shortlist.take(_is_recent)
	if not event.is_empty():
		tell(event)


func _input(event: InputEvent) -> void:
	# A finger leaves the pointer where it lifted, and must not hold the list for ever.
	if event is InputEventMouseMotion:
		var is_mouse: bool = event.device != InputEvent.DEVICE_ID_EMULATION
		_is_pointed_at = is_mouse and get_global_rect().has_point(event.position)


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_MOUSE_EXIT:
		_is_pointed_at = false


func reset() -> void:
	_shortlist.clear()
	_urgent.clear()
	_wait = 0.0
	Parts.clear(_rows)
	scroller.hide()
	_empty.show()


func offer(event: Dictionary, topic: String) -> void:
	if not Topics.is_in_feed(_preferences, topic):
		return
	var is_personal: bool = favourite in [event["id"], event.get("mother"), event.get("prey")]
	if topic == "extinctions":
		tell(event)
	elif is_personal and _urgent.size() < ROWS_SHOWN:
		_urgent.append(event)
	else:
		_shortlist.offer(event)


## Puts an event at the top now. Past [constant KEPT] rows it takes over the oldest.
func tell(event: Dictionary) -> void:
	_wait = SECONDS_APART
	var row: Button = _rows.get_child(-1) if _rows.get_child_count() == KEPT else _add_row()
	row.set_meta(&"event", event)
	row.icon = Icons.named(Topics.ICONS[Topics.OF_KIND[event["kind"]]])
	row.text = _narrator.headline(event)
	row.tooltip_text = "%s\n%s" % [row.text, Words.date(event["tick"])]
	var colour: Color = Palette.series(_narrator.cast.index_of(event["species"]))
	row.add_theme_color_override(&"icon_normal_color", colour)
	_rows.move_child(row, 0)
	_empty.hide()
	scroller.show()
	if scroller.scroll_vertical > 0:
		scroller.scroll_vertical += int(ROW_HEIGHT)


## Newest first.
func get_events() -> Array[Dictionary]:
	var events: Array[Dictionary] = []
	for row: Button in _rows.get_children():
		events.append(row.get_meta(&"event"))
	return events


func choose_latest() -> void:
	if _rows.get_child_count() > 0:
		_choose(_rows.get_child(0))


func _add_row() -> Button:
	var row: Button = Button.new()
	row.theme_type_variation = &"Chip"
	row.alignment = HORIZONTAL_ALIGNMENT_LEFT
	row.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	row.custom_minimum_size.y = ROW_HEIGHT
	row.mouse_filter = Control.MOUSE_FILTER_PASS
	row.mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
	row.pressed.connect(_choose.bind(row))
	_rows.add_child(row)
	return row


func _choose(row: Button) -> void:
	event_chosen.emit(row.get_meta(&"event"))


func _is_recent(event: Dictionary) -> bool:
	var is_rare: bool = Topics.OF_KIND[event["kind"]] in ["fights", "packs"]
	var ticks: float = 10.0 * WealdWorld.TICKS_PER_SECOND * maxf(_world.speed, 1.0)
	return is_rare or _world.get_tick() - event["tick"] < ticks


## Rows must not move from under the pointer or the keyboard.
func _is_being_read() -> bool:
	var holder: Control = get_viewport().gui_get_focus_owner()
	return _is_pointed_at or (holder != null and is_ancestor_of(holder))
