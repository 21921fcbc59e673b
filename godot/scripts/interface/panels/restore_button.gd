class_name RestoreButton
extends Card
## Brings a hidden interface back without a keyboard. It shows for a moment when the pointer moves
## or the screen is touched.

signal pressed

var is_offered: bool = false:
	set(value):
		is_offered = value
		visible = visible and value

@onready var _timer: Timer = %Timer


func _input(event: InputEvent) -> void:
	if is_offered and event is InputEventMouse:
		show()
		_timer.start()


func _on_button_pressed() -> void:
	pressed.emit()
