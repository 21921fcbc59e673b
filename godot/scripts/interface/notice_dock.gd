class_name NoticeDock
extends VBoxContainer
## Keeps notices, captions and legends low in the best space that the panels leave. A notice with a
## `fit_width` method is told how wide that is.

## A space of this size is as good as any larger one.
const AMPLE: Vector2 = Vector2(320, 170)
## Notices move to the middle of the window if that leaves them this wide.
const CENTRED_WIDTH: float = 480.0

var _room: float = 0.0
var _area: Rect2
var _panels: Array[Control] = []
var _is_queued: bool = false


func _ready() -> void:
	minimum_size_changed.connect(_queue_placing)


func keep_clear_of(panel: Control) -> void:
	_panels.append(panel)
	panel.item_rect_changed.connect(_queue_placing)
	panel.visibility_changed.connect(_queue_placing)


func keep_within(area: Rect2) -> void:
	_area = area
	_queue_placing()


func _queue_placing() -> void:
	if not _is_queued:
		_is_queued = true
		_place.call_deferred()


func _place() -> void:
	_is_queued = false
	var space: Rect2 = _find_space()
	var middle: float = _area.get_center().x
	var centred: float = 2.0 * minf(middle - space.position.x, space.end.x - middle)
	if centred >= CENTRED_WIDTH:
		space = Rect2(middle - centred / 2.0, space.position.y, centred, space.size.y)
	if _room != space.size.x:
		_room = space.size.x
		for notice: Node in get_children():
			if notice.has_method(&"fit_width"):
				notice.call(&"fit_width", _room)
	size = Vector2(_room, 0.0)
	position = Vector2(space.get_center().x - size.x / 2.0, space.end.y - size.y)


func _find_space() -> Rect2:
	var spaces: Array[Rect2] = [_area]
	for panel: Control in _panels:
		if panel.is_visible_in_tree():
			spaces = _without(spaces, panel.get_global_rect().grow(PanelLayout.GAP))
	var best: Rect2 = spaces[0] if spaces else _area
	for space: Rect2 in spaces:
		if _worth(space) > _worth(best):
			best = space
	return best


## Vectors compare part by part: the roomier space wins, then the lower, and then the wider.
func _worth(space: Rect2) -> Vector3:
	var used: Vector2 = space.size.min(AMPLE)
	return Vector3(roundf(used.x * used.y), space.end.y, space.size.x)


## What is left of each space on each side of [param taken].
func _without(spaces: Array[Rect2], taken: Rect2) -> Array[Rect2]:
	var left: Array[Rect2] = []
	for space: Rect2 in spaces:
		if not space.intersects(taken):
			left.append(space)
			continue
		for part: Rect2 in [
			space.grow_side(SIDE_RIGHT, taken.position.x - space.end.x),
			space.grow_side(SIDE_LEFT, space.position.x - taken.end.x),
			space.grow_side(SIDE_BOTTOM, taken.position.y - space.end.y),
			space.grow_side(SIDE_TOP, space.position.y - taken.end.y),
		]:
			if part.has_area():
				left.append(part)
	return left
