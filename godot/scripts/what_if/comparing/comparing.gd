class_name Comparing
extends Node
## Compares the shown branch with another, in two views and on one card.

## [member pair] has changed.
signal changed
## The watcher wants the other view's branch to be the one that is shown.
signal branch_wanted(id: int)

const REFRESH_SECONDS: float = 0.25

@export var interface: Interface

## The ids of the two branches, the older first, or none. Each keeps its side whichever is shown.
var pair: PackedInt64Array = []
## A lesson that begins a comparison clears this, because its own card has the charts.
var has_card: bool = true

var _world: WealdWorld
## Whichever of the pair was last not shown.
var _other: int = -1
var _refreshed: Array = []
var _wait: float = 0.0

@onready var view: SplitView = %SplitView
@onready var card: ComparisonCard = %ComparisonCard

@onready var _tool_panel: ToolPanel = %ToolPanel
@onready var _layout: PanelLayout = %PanelLayout


func _process(delta: float) -> void:
	if pair.is_empty():
		return
	var shown: int = _world.get_branch()
	if shown not in pair:
		begin(_other)
	_other = pair[1 - pair.find(shown)]
	_make_room()
	view.keep_up(pair.find(shown), _other)
	_wait -= delta
	var state: Array = [_world.get_tick(), shown, view.is_abreast]
	if _wait <= 0.0 and state != _refreshed:
		_refreshed = state
		refresh()


func setup(world: WealdWorld, stage: Stage) -> void:
	_world = world
	view.setup(world, stage, interface)
	card.setup(world)
	card.close_requested.connect(end)
	view.other_chosen.connect(func() -> void: branch_wanted.emit(_other))


## Compares the shown branch with the branch [param id].
func begin(id: int) -> void:
	_other = id
	pair = [mini(id, _world.get_branch()), maxi(id, _world.get_branch())]
	view.open(pair.find(_world.get_branch()))
	card.open(pair)
	card.visible = has_card
	refresh()
	changed.emit()
	interface.rearranged.emit()


func end() -> void:
	if not pair.is_empty():
		pair = []
		has_card = true
		view.close()
		card.close()
		changed.emit()
		interface.rearranged.emit()


## Begins or ends a comparison with the branch [param id]. Without one, or with the shown one, it
## takes that one's parent, or for the trunk the newest branch.
func toggle(id: int = -1) -> void:
	var branches: Array[WealdBranch] = _world.read_branches()
	if id in pair or (id < 0 and not pair.is_empty()):
		end()
	elif branches.size() < 2:
		var text: String = tr("There is no branch to compare yet. Press {key} to make one.")
		interface.toast(text.format({"key": KeyNames.of(&"toggle_what_if")}))
	elif id >= 0 and id != _world.get_branch():
		begin(id)
	else:
		var parent: int = BranchNames.find(_world, _world.get_branch()).parent
		begin(parent if parent >= 0 else branches[-1].id)


## Returns whether the click, at a point of the viewport, was on the other view.
func take_click(at: Vector2) -> bool:
	var is_on_other: bool = not pair.is_empty() and view.visible and view.is_on_other(at)
	if is_on_other:
		branch_wanted.emit(_other)
	return is_on_other


func refresh() -> void:
	_wait = REFRESH_SECONDS
	if not pair.is_empty():
		var titles: PackedStringArray = []
		for id: int in pair:
			titles.append(BranchNames.of(BranchNames.find(_world, id)))
		view.refresh(titles)
		if has_card:
			card.refresh(titles, view.get_head_counts())


## In a low window the tools would cover a view, so there is only one while they are out. On a
## phone any sheet would.
func _make_room() -> void:
	var is_low: bool = get_viewport().get_visible_rect().size.y < PanelLayout.ROOMY_HEIGHT
	view.visible = not (is_low and _tool_panel.is_visible_in_tree()) and not _layout.has_sheet
	card.visible = view.visible and has_card
