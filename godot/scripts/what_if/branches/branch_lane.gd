class_name BranchLane
extends Control
## A branch's life as a line on the timeline's scale, joined to its parent's, with its changes.

signal sought(tick: int)

const BADGE: float = 16.0

## What it takes its scale from.
var axis: TimelineChart
var rows_below_parent: int = 0
## The ticks at which other branches leave this one.
var forks: Array = []
var changes: Array[WealdChange] = []

var _branch: WealdBranch
var _is_shown: bool = false
var _tick: int = -1
var _drawn: Array = []


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if not event.pressed and _branch != null:
			sought.emit(_tick_at(event.position.x))


func _get_tooltip(at: Vector2) -> String:
	if _branch == null:
		return ""
	var near: Array = changes.filter(
		func(it: WealdChange) -> bool: return absf(_x_of(it.tick) - at.x) <= BADGE / 2.0
	)
	return (
		"\n".join(near.slice(0, 8).map(ChangeWords.dated)) if near else Words.date(_tick_at(at.x))
	)


func _draw() -> void:
	if _branch == null:
		return
	var ink: Color = Palette.accent if _is_shown else Palette.muted
	var y: float = roundf(size.y / 2.0)
	var start: float = _x_of(_branch.forked_at)
	if _branch.parent >= 0 and _is_in_view(_branch.forked_at):
		var rise: float = rows_below_parent * size.y
		draw_rect(Rect2(start - 1.0, y - rise, 2.0, rise), Color(ink, 0.7))
	draw_rect(Rect2(start, y - 1.0, _x_of(_branch.end) - start, 2.0), ink)
	# Another lane cannot draw beyond the list that scrolls it.
	for fork: int in forks.filter(_is_in_view):
		draw_rect(Rect2(_x_of(fork) - 1.0, y, 2.0, size.y - y), Color(Palette.muted, 0.7))
	if _is_in_view(_tick):
		draw_circle(Vector2(_x_of(_tick), y), 4.0, Palette.text, true, -1.0, true)
	var taken: float = -INF
	for change: WealdChange in changes:
		var centre: Vector2 = Vector2(_x_of(change.tick), y)
		if _is_in_view(change.tick) and centre.x - taken >= BADGE / 2.0:
			taken = centre.x
			draw_circle(centre, BADGE / 2.0 + 1.0, Palette.panel, true, -1.0, true)
			var square: Rect2 = Rect2(centre, Vector2.ZERO).grow(BADGE / 2.0)
			draw_texture_rect(ChangeWords.icon_of(change.kind), square, false, ink)


## [param tick] is the moment of it that is in view, or -1.
func show_branch(branch: WealdBranch, is_shown: bool, tick: int) -> void:
	_branch = branch
	_is_shown = is_shown
	_tick = tick
	var state: Array = [is_shown, axis.first, axis.last, roundi(_x_of(branch.end))]
	state += [tick >= 0, roundi(_x_of(tick)), global_position]
	if state != _drawn:
		_drawn = state
		queue_redraw()


func _is_in_view(tick: int) -> bool:
	return tick >= axis.first and tick <= axis.last


func _x_of(tick: int) -> float:
	var x: float = clampf(axis.x_of(tick), 0.0, axis.size.x)
	return x + axis.global_position.x - global_position.x


func _tick_at(x: float) -> int:
	var tick: int = axis.tick_at(x + global_position.x - axis.global_position.x)
	return clampi(tick, mini(_branch.forked_at, _branch.end), _branch.end)
