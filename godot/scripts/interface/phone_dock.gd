class_name PhoneDock
extends Container
## Holds the panels in place of the two side docks while the window is a phone's. At most one of
## the large panels shows, as a sheet: along the bottom when upright, and otherwise on the right.

const GAP: float = PanelLayout.GAP
## An upright sheet stays below the middle of the window, where a followed animal is.
const SHEET_SHARE: float = 0.44
const LEAST_SHEET_HEIGHT: float = 250.0

## The dock that each panel came from.
var _homes: Dictionary[Control, Control] = {}

@onready var _clock: Control = %ClockCard
@onready var _toolbar: Control = %Toolbar
@onready var _feed: Control = %Feed
@onready var _minimap: Control = %Minimap


func _notification(what: int) -> void:
	if what == NOTIFICATION_SORT_CHILDREN and not _homes.is_empty():
		_lay_out()


## Takes the panels of [param docks], or gives them back, as the window calls for.
func gather(docks: Array[Control]) -> void:
	if Phone.is_in_use() and _homes.is_empty():
		for dock: Control in docks:
			for panel: Control in dock.get_children():
				_homes[panel] = dock
				panel.reparent(self, false)
	elif not Phone.is_in_use():
		for panel: Control in _homes:
			panel.reparent(_homes[panel], false)
		_homes.clear()


## The most that a sheet may take of a [param room] of that height.
static func sheet_height(room: float) -> float:
	return minf(maxf(room * SHEET_SHARE, LEAST_SHEET_HEIGHT), room) if Phone.is_upright() else room


func _lay_out() -> void:
	var is_upright: bool = Phone.is_upright()
	var room: Vector2 = size
	for sheet: Control in get_children():
		if sheet.visible and sheet not in [_clock, _toolbar, _feed, _minimap]:
			_pin(sheet, Vector2(1.0, float(is_upright)), size, is_upright)
			room.x -= 0.0 if is_upright else sheet.size.x + GAP
	_pin(_clock, Vector2.ZERO, room, is_upright)
	_pin(_feed, Vector2.DOWN, room, is_upright)
	_pin(_toolbar, Vector2.RIGHT, room, false)
	if _toolbar.position.x < _clock.size.x + GAP:
		_toolbar.position.y = _clock.size.y + GAP
	_pin(_minimap, Vector2.ZERO if is_upright else Vector2.ONE, room, false)
	if is_upright:
		_minimap.position.y = _toolbar.position.y


## Puts a panel in a [param corner] of [param room], where (1, 1) is the bottom right.
func _pin(panel: Control, corner: Vector2, room: Vector2, is_stretched: bool) -> void:
	panel.size = Vector2(room.x if is_stretched else 0.0, 0.0)
	panel.position = (room - panel.size) * corner
