class_name TimeTravel
extends Node
## Sends the world to other ticks. A way that proves long shows its progress and can be cancelled.

## Time has been skipped, since the census [param before]. [param title] heads an account of it,
## or is empty if none is wanted.
signal passed(before: WealdCensus, title: String)

## It has set out to skip time.
signal passing

const PATIENCE_MSEC: int = 300

@export var interface: Interface

var _world: WealdWorld
var _heading: String = ""
var _set_out_msec: int = 0
## Null unless time is being skipped.
var _before: WealdCensus
var _title: String = ""

@onready var card: SeekCard = %SeekCard


func _ready() -> void:
	set_process(false)
	set_process_input(false)


func _process(_delta: float) -> void:
	var seek: WealdSeek = _world.read_seek()
	var spent: int = Time.get_ticks_msec() - _set_out_msec
	card.visible = seek != null and spent >= PATIENCE_MSEC
	if card.visible:
		card.show_progress(_heading, seek, spent / 1000.0)


func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel") and not interface.has_dialog():
		if _world.read_seek() != null:
			_world.cancel_seek()
			get_viewport().set_input_as_handled()


func setup(world: WealdWorld) -> void:
	_world = world
	card.setup(world)
	world.seek_finished.connect(_on_seek_finished)
	set_process(true)
	set_process_input(true)


## The tick that is shown, or that is about to be.
func get_destination() -> int:
	var seek: WealdSeek = _world.read_seek()
	return _world.get_tick() if seek == null else seek.target


## Returns why it cannot, or "". A [param branch] of -1 is the one that is shown.
func go_to(tick: int, branch: int = -1) -> String:
	_before = null
	_heading = tr("Going to {date}").format({"date": Words.date(tick)})
	_set_out_msec = Time.get_ticks_msec()
	var problem: String = _world.seek(tick) if branch < 0 else _world.seek_branch(branch, tick)
	if not problem.is_empty():
		interface.toast(Words.full_sentence(problem))
	return problem


## Runs a new world on to [param tick]. Returns whether it has set out.
func settle_until(tick: int) -> bool:
	var has_set_out: bool = go_to(tick).is_empty()
	_heading = tr("The animals are settling in")
	return has_set_out


## Moves by [param ticks], within what the world has lived.
func nudge(ticks: int) -> void:
	var tick: int = clampi(get_destination() + ticks, 0, _world.get_history_end())
	if tick != get_destination():
		go_to(tick)


func nudge_months(months: int) -> void:
	nudge(months * _world.get_ticks_per_month())


func go_to_present() -> void:
	nudge(_world.get_history_end())


func skip(years: int) -> void:
	var heading: String = tr_n("Skipping {count} year", "Skipping {count} years", years)
	pass_time(years * Words.ticks_per_year(), Words.counted(heading, years), tr("Meanwhile"))


## Runs [param ticks] further, and then emits [signal passed] with [param title].
func pass_time(ticks: int, heading: String, title: String) -> void:
	if go_to(_world.get_tick() + ticks).is_empty():
		_heading = heading
		_before = _world.read_census()
		_title = title
		passing.emit()


func _on_seek_finished(_arrived: bool) -> void:
	var before: WealdCensus = _before
	_before = null
	card.hide()
	if before != null and _world.get_tick() > before.tick:
		passed.emit(before, _title)
