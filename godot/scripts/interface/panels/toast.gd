class_name Toast
extends Card
## A notice that goes away once there has been time to read it.

const LEAST_SECONDS: float = 5.0
const LETTERS_A_SECOND: float = 40.0
const WIDEST: float = 560.0

@onready var _line: Label = %Line
@onready var _timer: Timer = %Timer


func say(text: String) -> void:
	var font_size: int = _line.get_theme_font_size(&"font_size")
	var width: float = _line.get_theme_font(&"font").get_string_size(text, 0, -1, font_size).x + 4.0
	_line.custom_minimum_size.x = minf(width, minf(get_viewport_rect().size.x - 80.0, WIDEST))
	_line.text = text
	show()
	_timer.start(LEAST_SECONDS + text.length() / LETTERS_A_SECOND)


func get_text() -> String:
	return _line.text
