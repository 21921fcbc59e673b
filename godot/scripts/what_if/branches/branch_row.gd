class_name BranchRow
extends HBoxContainer
## One branch in the timeline: its name, its lane, and what can be done with it.

signal chosen(branch: WealdBranch, tick: int)
signal comparison_requested(id: int)
signal details_requested(branch: WealdBranch)

var branch: WealdBranch

var _shown: Array = []

@onready var lane: BranchLane = %Lane

@onready var _name: Button = %Name
@onready var _compare: ActionButton = %Compare
@onready var _details: ActionButton = %Details


func show_branch(latest: WealdBranch, world: WealdWorld, compared: PackedInt64Array) -> void:
	branch = latest
	lane.visible = not Phone.is_upright()
	_name.size_flags_horizontal = SIZE_FILL if lane.visible else SIZE_EXPAND_FILL
	var is_shown: bool = branch.id == world.get_branch()
	var is_compared: bool = branch.id in compared
	lane.show_branch(branch, is_shown, world.get_tick() if is_shown or is_compared else -1)
	_name.set_pressed_no_signal(is_shown)
	_compare.set_pressed_no_signal(is_compared)
	var title: String = BranchNames.of(branch)
	if [title, is_shown, is_compared] == _shown:
		return
	_shown = [title, is_shown, is_compared]
	var parts: Dictionary = {"branch": title}
	_name.text = title
	_name.icon = Icons.named("spring" if branch.parent < 0 else "branch")
	_name.tooltip_text = tr("Go to “{branch}”").format(parts)
	var comparing: String = tr("Compare “{branch}”") if is_shown else tr("Compare with “{branch}”")
	_compare.set_title(tr("Stop comparing") if is_compared else comparing.format(parts))
	_details.set_title(tr("More about “{branch}”").format(parts))


func _on_name_pressed() -> void:
	chosen.emit(branch, -1)


func _on_lane_sought(tick: int) -> void:
	chosen.emit(branch, tick)


func _on_compare_pressed() -> void:
	comparison_requested.emit(branch.id)


func _on_details_pressed() -> void:
	details_requested.emit(branch)
