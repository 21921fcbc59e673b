class_name WhatIf
extends Node
## Asking "what if?": turns changes into branches, and goes between the branches.

const BRANCH: String = "res://scenes/dialogs/branch_dialog.tscn"
## A ready-made question plays at least this fast, so that its chart soon has something to show.
const ANSWER_SPEED: float = 64.0

@export var interface: Interface

var _world: WealdWorld
var _stage: Stage
var _history: History
var _has_explained: bool = false

@onready var toolbox: Toolbox = %Toolbox
@onready var comparing: Comparing = %Comparing

@onready var _director: Director = %Director
@onready var _timeline: Timeline = %Timeline


## Call it once [member Interface.history] has started.
func setup(world: WealdWorld, stage: Stage) -> void:
	_world = world
	_stage = stage
	_history = interface.history
	toolbox.setup(world, stage)
	comparing.setup(world, stage)
	stage.click_taker = _take_click
	toolbox.change_wanted.connect(_make)
	comparing.branch_wanted.connect(_turn_to)
	_timeline.what_if_requested.connect(toggle_tools)
	_timeline.branches.branch_chosen.connect(go_to)
	_timeline.branches.comparison_requested.connect(_toggle_comparison)
	_timeline.branches.details_requested.connect(_open_details)
	comparing.changed.connect(func() -> void: _timeline.branches.compared = comparing.pair)
	_history.keeper.switched.connect(_on_world_switched)
	interface.shortcuts.bind(&"toggle_what_if", toggle_tools)
	interface.shortcuts.bind(&"toggle_comparison", _toggle_comparison)


func toggle_tools() -> void:
	var is_seen: bool = toolbox.panel.is_visible_in_tree()
	interface.is_hidden = false
	_director.is_on = false
	toolbox.is_open = not is_seen


## Shows a branch at [param tick], or else as near to the shown moment as it has come.
func go_to(branch: WealdBranch, tick: int = -1) -> void:
	if tick < 0:
		tick = maxi(_history.travel.get_destination(), branch.forked_at + int(branch.parent >= 0))
	_history.travel.go_to(mini(tick, branch.end), branch.id)


## The tools are put away first, since they may leave no room for two views.
func _toggle_comparison(id: int = -1) -> void:
	toolbox.is_open = false
	comparing.toggle(id)


func _take_click(at: Vector2) -> bool:
	return comparing.take_click(at) or toolbox.aim.take_click(at)


func _turn_to(id: int) -> void:
	_history.travel.go_to(_world.get_tick(), id)


func _make(change: WealdChange, is_question: bool) -> void:
	var left: int = _world.get_branch()
	var title: String = BranchNames.unused(_world, ChangeWords.title(change))
	var problem: String = _world.make_change(change, title, toolbox.panel.extends_branch())
	if not problem.is_empty():
		interface.toast(Words.full_sentence(problem))
		return
	if _world.paused:
		_world.step(1)
	var was_visited: bool = _history.keeper.get_open_id() == 0
	_history.keeper.keep_branches()
	_timeline.branches.refresh()
	if is_question:
		toolbox.is_open = false
		_world.speed = maxf(_world.speed, ANSWER_SPEED)
		_world.paused = false
		comparing.begin(_find_control(left))
	if _world.get_branch() != left:
		_announce(title, was_visited and _history.keeper.get_open_id() != 0)


## A branch that was made in the past of [param left] may have grown from an ancestor of that.
func _find_control(left: int) -> int:
	var parent: int = BranchNames.find(_world, _world.get_branch()).parent
	return parent if parent >= 0 else left


func _announce(title: String, is_newly_kept: bool) -> void:
	var news: PackedStringArray = [tr("“{branch}” is a new branch.").format({"branch": title})]
	if not _has_explained and comparing.pair.is_empty():
		news.append(tr("The world as it was is still in the timeline."))
	if is_newly_kept:
		news.append(tr("This world is now kept."))
	_has_explained = true
	interface.toast(" ".join(news))


func _open_details(branch: WealdBranch) -> void:
	var dialog: BranchDialog = interface.open_dialog(BRANCH)
	dialog.setup(_world, branch, interface)
	dialog.name_changed.connect(_on_branches_edited)
	dialog.deletion_confirmed.connect(_delete.bind(branch))


## The branch that is shown cannot be deleted, so it first goes to the parent.
func _delete(branch: WealdBranch) -> void:
	_world.cancel_seek()
	if branch.id in comparing.pair:
		comparing.end()
	if branch.id == _world.get_branch():
		go_to(BranchNames.find(_world, branch.parent))
		if _world.read_seek() == null or not await _world.seek_finished:
			return
	var problem: String = _world.delete_branch(branch.id)
	if not problem.is_empty():
		interface.toast(Words.full_sentence(problem))
	_on_branches_edited()


func _on_branches_edited() -> void:
	_history.keeper.keep_branches()
	_timeline.branches.refresh()
	comparing.refresh()


func _on_world_switched() -> void:
	comparing.end()
	toolbox.is_open = false
