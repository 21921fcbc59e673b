class_name Caption
extends Card
## The documentary's line.

const WIDEST: float = 760.0
const FADE_SECONDS: float = 0.45

var _fade: Tween
var _room: float = WIDEST

@onready var _line: Label = %Line


func say(text: String) -> void:
	visible = not text.is_empty()
	_line.text = text
	fit_width(_room)
	if _fade != null:
		_fade.kill()
	_fade = create_tween()
	_fade.tween_property(self, "modulate:a", 1.0, FADE_SECONDS).from(float(Motion.is_reduced))


func fit_width(room: float) -> void:
	_room = room
	var font_size: int = _line.get_theme_font_size(&"font_size")
	var whole: float = (
		_line.get_theme_font(&"font").get_string_size(_line.text, 0, -1, font_size).x + 4.0
	)
	var most: float = clampf(room - get_padding(), 1.0, WIDEST)
	# Lines of about equal length, with some slack for where the words break.
	var lines: float = ceilf(whole / most)
	_line.custom_minimum_size.x = minf(whole / lines + (lines - 1.0) * 50.0, most)


func get_text() -> String:
	return _line.text
