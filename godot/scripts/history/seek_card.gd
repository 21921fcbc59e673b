class_name SeekCard
extends Card
## How far a long seek has come, and the button that ends it.

const WIDEST: float = 420.0

var _world: WealdWorld

@onready var _heading: Label = %Heading
@onready var _progress: ProgressBar = %Progress
@onready var _detail: Label = %Detail
@onready var _cancel: Button = %Cancel


func setup(world: WealdWorld) -> void:
	_world = world


func fit_width(room: float) -> void:
	custom_minimum_size.x = minf(room, WIDEST)


func show_progress(heading: String, seek: WealdSeek, seconds_spent: float) -> void:
	var done: int = maxi(seek.tick - seek.start, 1)
	var left: int = seek.target - seek.tick
	_heading.text = heading
	_progress.value = float(done) / (done + left)
	_detail.text = Words.date(seek.tick) + Words.DOT + Words.time_to_go(seconds_spent * left / done)
	var is_past_end: bool = seek.tick >= _world.get_history_end()
	_cancel.text = KeyNames.after(tr("Stop") if is_past_end else tr("Cancel"), &"ui_cancel")


func _on_cancel_pressed() -> void:
	_world.cancel_seek()
