class_name TimeTravel
extends Node
## Sends the world to other ticks. A way that proves long shows its progress and can be cancelled.

## Time has been skipped, since the census [param before]. [param title] heads an account of it,
## or is empty if none is wanted.
signal passed(before: Dictionary, title: String)

const PATIENCE_MSEC: int = 300

var card: Card = Card.new()

var _world: WealdWorld
var _interface: Interface
var _heading: Label
var _detail: Label
var _bar: ProgressBar = ProgressBar.new()
var _cancel: Button
var _set_out_msec: int = 0
var _before: Dictionary = {}
var _title: String = ""


func _init(world: WealdWorld, interface: Interface) -> void:
	_world = world
	_interface = interface
	card.hide()
	card.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
	var row: HBoxContainer = Parts.row(card.body, 16)
	var column: VBoxContainer = Parts.column(row, 4)
	_heading = Parts.label(column, "", &"Heading")
	_bar.show_percentage = false
	_bar.custom_minimum_size = Vector2(270, 6)
	_bar.max_value = 1.0
	_bar.step = 0.0
	column.add_child(_bar)
	_detail = Parts.label(column, "", &"Small")
	_cancel = Parts.button(row, "", world.cancel_seek)
	_cancel.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	interface.caption_dock.add_child(card)
	world.seek_finished.connect(_on_seek_finished)


func _process(_delta: float) -> void:
	var seek: Dictionary = _world.get_seek()
	var spent: int = Time.get_ticks_msec() - _set_out_msec
	card.visible = not seek.is_empty() and spent >= PATIENCE_MSEC
	if not card.visible:
		return
	var done: int = maxi(seek["tick"] - seek["start"], 1)
	var left: int = seek["target"] - seek["tick"]
	_bar.value = float(done) / (done + left)
	_detail.text = "%s  ·  %s" % [Words.date(seek["tick"]), _wait(spent / 1000.0 * left / done)]
	_cancel.text = "Stop (Esc)" if seek["tick"] >= _world.get_history_end() else "Cancel (Esc)"


func _input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel") and not _interface.has_dialog():
		if not _world.get_seek().is_empty():
			_world.cancel_seek()
			get_viewport().set_input_as_handled()


## The tick that is shown, or that is about to be.
func get_destination() -> int:
	return _world.get_seek().get("target", _world.get_tick())


## Returns why it cannot, or "".
func go_to(tick: int) -> String:
	_before = {}
	_heading.text = "Going to %s" % Words.date(tick)
	_set_out_msec = Time.get_ticks_msec()
	var problem: String = _world.seek(tick)
	if not problem.is_empty():
		_interface.toast(Words.sentence(problem) + ".")
	return problem


## Moves by [param ticks], within what the world has lived.
func nudge(ticks: int) -> void:
	var tick: int = clampi(get_destination() + ticks, 0, _world.get_history_end())
	if tick != get_destination():
		go_to(tick)


func go_to_present() -> void:
	nudge(_world.get_history_end())


func skip(years: int) -> void:
	var heading: String = "Skipping %s" % Words.count(years, "year")
	pass_time(years * WealdWorld.TICKS_PER_YEAR, heading, "Meanwhile")


## Runs [param ticks] further, and then emits [signal passed] with [param title].
func pass_time(ticks: int, heading: String, title: String) -> void:
	if go_to(_world.get_tick() + ticks).is_empty():
		_heading.text = heading
		_before = _world.get_census()
		_title = title


func _on_seek_finished(_arrived: bool) -> void:
	var before: Dictionary = _before
	_before = {}
	card.hide()
	if not before.is_empty() and _world.get_tick() > before["tick"]:
		passed.emit(before, _title)


static func _wait(seconds: float) -> String:
	if seconds > 5400.0:
		return "hours to go"
	if seconds > 90.0:
		return "about %s to go" % Words.count(roundi(seconds / 60.0), "minute")
	return "about %s to go" % Words.count(ceili(seconds), "second")
