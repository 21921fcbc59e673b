class_name BranchTree
extends VBoxContainer
## The branches as lanes under the timeline's track. The trunk's stays while the rest scroll.

## [param tick] is -1 unless a moment of the lane was pointed at.
signal branch_chosen(branch: WealdBranch, tick: int)
signal comparison_requested(id: int)
signal details_requested(branch: WealdBranch)

const ROW: PackedScene = preload("res://scenes/panels/branch_row.tscn")
const REFRESH_SECONDS: float = 0.1

## The ids of the two branches that are being compared, or none.
var compared: PackedInt64Array = []:
	set(value):
		compared = value
		refresh()
var has_room: bool = true:
	set(value):
		has_room = value
		visible = has_room and not rows.is_empty()
## In the order in which they are listed.
var rows: Array[BranchRow] = []

var _world: WealdWorld
var _track: TimelineTrack
var _listed: Array = []
var _shown: int = -1
var _wait: float = 0.0

@onready var _trunk: VBoxContainer = %Trunk
@onready var _scroller: Scroller = %Scroller
@onready var _others: VBoxContainer = %Others


func _process(delta: float) -> void:
	_wait -= delta
	if _wait > 0.0 or _world == null or not _world.is_started():
		return
	_wait = REFRESH_SECONDS
	# A first branch is shown as soon as it is made, and a lone trunk has no lane to keep up.
	if not rows.is_empty() or _world.get_branch() != 0:
		refresh()


func setup(world: WealdWorld, track: TimelineTrack) -> void:
	_world = world
	_track = track
	world.world_changed.connect(refresh)


func refresh() -> void:
	_wait = REFRESH_SECONDS
	var branches: Array[WealdBranch] = _in_order(_world.read_branches(), -1)
	visible = has_room and branches.size() > 1
	var listed: Array = branches.map(
		func(it: WealdBranch) -> Array: return [it.id, it.parent, it.forked_at, it.commands]
	)
	if listed != _listed:
		_listed = listed
		_list(branches)
	var reach: int = 0
	for index: int in rows.size():
		rows[index].show_branch(branches[index], _world, compared)
		reach = maxi(reach, branches[index].end)
	_track.reach = reach
	if visible:
		_fit()


## Each branch is followed by those that grew from it, the latest fork first, so no lines cross.
func _in_order(all: Array[WealdBranch], parent: int) -> Array[WealdBranch]:
	var children: Array = all.filter(func(it: WealdBranch) -> bool: return it.parent == parent)
	children.sort_custom(
		func(a: WealdBranch, b: WealdBranch) -> bool:
			return a.forked_at > b.forked_at if a.forked_at != b.forked_at else a.id < b.id
	)
	var ordered: Array[WealdBranch] = []
	for child: WealdBranch in children:
		ordered.append(child)
		ordered.append_array(_in_order(all, child.id))
	return ordered


func _list(branches: Array[WealdBranch]) -> void:
	Rows.clear(_trunk)
	Rows.clear(_others)
	rows = []
	_shown = -1
	var ids: Array = branches.map(func(it: WealdBranch) -> int: return it.id)
	for branch: WealdBranch in branches if branches.size() > 1 else []:
		var row: BranchRow = Rows.add(_trunk if rows.is_empty() else _others, ROW)
		row.lane.axis = _track.chart
		row.lane.rows_below_parent = rows.size() - ids.find(branch.parent)
		row.lane.changes = _world.read_changes(branch.id, branch.parent)
		if branch.parent == 0:
			rows[0].lane.forks.append(branch.forked_at)
		row.chosen.connect(branch_chosen.emit)
		row.comparison_requested.connect(comparison_requested.emit)
		row.details_requested.connect(details_requested.emit)
		rows.append(row)


func _fit() -> void:
	var is_roomy: bool = get_viewport_rect().size.y >= PanelLayout.ROOMY_HEIGHT
	var most: float = (4.0 if is_roomy else 2.0) - float(not compared.is_empty())
	if Phone.is_in_use():
		most = 2.5 if Phone.is_upright() and is_roomy else 1.0
	var tallest: float = most * rows[0].get_combined_minimum_size().y
	if tallest != _scroller.tallest:
		_scroller.tallest = tallest
		_shown = -1
	if _shown != _world.get_branch():
		_shown = _world.get_branch()
		get_tree().process_frame.connect(
			_scroll_to_shown, CONNECT_ONE_SHOT | CONNECT_REFERENCE_COUNTED
		)


func _scroll_to_shown() -> void:
	for row: BranchRow in rows.slice(1):
		if row.branch.id == _shown:
			_scroller.ensure_control_visible(row)
