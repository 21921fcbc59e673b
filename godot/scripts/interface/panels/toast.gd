class_name Toast
extends Card
## A notice that goes away once there has been time to read it.

const LEAST_SECONDS: float = 5.0
const LETTERS_A_SECOND: float = 40.0
const WIDEST: float = 560.0

var _room: float = WIDEST

@onready var _line: Label = %Line
@onready var _timer: Timer = %Timer


func say(text: String) -> void:
	_line.text = text
	fit_width(_room)
	show()
	_timer.start(LEAST_SECONDS + text.length() / LETTERS_A_SECOND)


func fit_width(room: float) -> void:
	_room = room
	var font: Font = _line.get_theme_font(&"font")
	var whole: Vector2 = font.get_string_size(
		_line.text, 0, -1, _line.get_theme_font_size(&"font_size")
	)
	_line.custom_minimum_size.x = minf(whole.x + 4.0, minf(room - get_padding(), WIDEST))


func get_text() -> String:
	return _line.text
