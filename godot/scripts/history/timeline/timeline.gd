class_name Timeline
extends Card
## The strip along the bottom edge: the track, and the buttons beside it.

signal what_if_requested
signal skip_requested
signal explanation_requested(tick: int)
signal milestone_reached(text: String)

## How often the chart and the milestones are read again while time flies.
const CHART_SECONDS: float = 0.25
const MILESTONE_SECONDS: float = 2.0

var _world: WealdWorld
var _travel: TimeTravel
var _chart_month: int = -1
var _milestone_month: int = -1
var _since_chart: float = INF
var _since_milestones: float = INF

@onready var track: TimelineTrack = %Track
@onready var branches: BranchTree = %Branches

@onready var _present: Button = %Present
@onready var _row: HBoxContainer = track.get_parent()
@onready var _what_if: Button = _row.get_child(0)


func _ready() -> void:
	set_process(false)


func _process(delta: float) -> void:
	if not _world.is_started() or not is_visible_in_tree():
		return
	_since_chart += delta
	_since_milestones += delta
	var end: int = _world.get_history_end()
	@warning_ignore("integer_division")
	var month: int = end / Words.ticks_per_month
	if month != _chart_month and _since_chart >= CHART_SECONDS:
		_chart_month = month
		_since_chart = 0.0
		track.read_record()
	if month != _milestone_month and _since_milestones >= MILESTONE_SECONDS:
		_milestone_month = month
		_since_milestones = 0.0
		track.chart.milestones = _world.read_milestones()
	# A skip shows how far it has come, and any other seek where it is going.
	track.show_tick(mini(_travel.get_destination(), end))
	_present.disabled = _travel.get_destination() >= end


func setup(world: WealdWorld, travel: TimeTravel) -> void:
	_world = world
	_travel = travel
	track.setup(world)
	branches.setup(world, track)
	world.world_changed.connect(_on_world_changed)
	world.went_extinct.connect(_on_world_changed.unbind(1))
	set_process(true)


## On an upright phone the track has a row to itself, above the buttons.
func fit_window() -> void:
	var is_upright: bool = Phone.is_upright()
	var holder: Node = _row.get_parent() if is_upright else _row
	if track.get_parent() != holder:
		track.reparent(holder, false)
		holder.move_child(track, 0 if is_upright else _present.get_index())
		_row.get_parent().theme_type_variation = &"Gap4" if is_upright else &"Gap0"
		_what_if.size_flags_horizontal = SIZE_EXPAND if is_upright else SIZE_FILL


func _on_world_changed() -> void:
	_chart_month = -1
	_since_chart = INF
	_milestone_month = -1
	if not track.is_dragging:
		_since_milestones = INF


func _on_what_if_pressed() -> void:
	what_if_requested.emit()


func _on_back_pressed() -> void:
	_travel.nudge_months(-12)


func _on_present_pressed() -> void:
	_travel.go_to_present()


func _on_skip_pressed() -> void:
	skip_requested.emit()


func _on_track_sought(tick: int) -> void:
	_travel.go_to(tick)


func _on_track_nudged(ticks: int) -> void:
	_travel.nudge(ticks)


func _on_track_milestone_chosen(milestone: WealdMilestone, wants_reason: bool) -> void:
	if wants_reason and Milestones.has_post_mortem(milestone):
		explanation_requested.emit(milestone.tick)
	else:
		_travel.go_to(milestone.tick)
		milestone_reached.emit(milestone.text)
