class_name Timeline
extends Card
## The strip along the bottom edge: the track, and the buttons beside it.

signal skip_requested
signal explanation_requested(tick: int)
signal milestone_reached(text: String)

## How often the chart and the milestones are read again while time flies.
const CHART_SECONDS: float = 0.25
const MILESTONE_SECONDS: float = 2.0

var track: TimelineTrack

var _world: WealdWorld
var _travel: TimeTravel
var _present: Button
var _chart_month: int = -1
var _milestone_month: int = -1
var _since_chart: float = INF
var _since_milestones: float = INF


func _init(world: WealdWorld, travel: TimeTravel) -> void:
	super()
	_world = world
	_travel = travel
	theme_type_variation = &"Bar"
	var row: HBoxContainer = Parts.row(body, 4)
	var back: Callable = travel.nudge.bind(-WealdWorld.TICKS_PER_YEAR)
	row.add_child(IconButton.new("rewind", "Back a year (Shift+[)", back))
	track = TimelineTrack.new(world)
	track.sought.connect(travel.go_to)
	track.nudged.connect(travel.nudge)
	track.milestone_chosen.connect(_on_milestone_chosen)
	row.add_child(track)
	_present = Parts.button(row, "Now", travel.go_to_present, &"Quiet")
	_present.tooltip_text = "Return to the present (End)"
	_present.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	row.add_child(IconButton.new("skip", "Skip ahead (J)", skip_requested.emit))
	world.world_changed.connect(_on_world_changed)
	world.went_extinct.connect(_on_world_changed.unbind(1))


func _process(delta: float) -> void:
	if not _world.is_started() or not is_visible_in_tree():
		return
	_since_chart += delta
	_since_milestones += delta
	var end: int = _world.get_history_end()
	@warning_ignore("integer_division")
	var month: int = end / WealdWorld.TICKS_PER_MONTH
	if month != _chart_month and _since_chart >= CHART_SECONDS:
		_chart_month = month
		_since_chart = 0.0
		track.read_record()
	if month != _milestone_month and _since_milestones >= MILESTONE_SECONDS:
		_milestone_month = month
		_since_milestones = 0.0
		track.chart.milestones = _world.get_milestones()
	# A skip shows how far it has come, and any other seek where it is going.
	track.show_tick(mini(_travel.get_destination(), end))
	_present.disabled = _travel.get_destination() >= end


func _on_world_changed() -> void:
	_chart_month = -1
	_since_chart = INF
	_milestone_month = -1
	if not track.is_dragging:
		_since_milestones = INF


func _on_milestone_chosen(milestone: Dictionary, wants_reason: bool) -> void:
	if wants_reason and milestone["kind"] in ["extinction", "crash"]:
		explanation_requested.emit(milestone["tick"])
	else:
		_travel.go_to(milestone["tick"])
		milestone_reached.emit(milestone["text"])
