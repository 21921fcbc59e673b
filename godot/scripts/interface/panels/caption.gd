class_name Caption
extends Card
## The documentary's line.

const WIDEST: float = 760.0
## Keeps clear of the minimap.
const SIDE_ROOM: float = 280.0
const FADE_SECONDS: float = 0.45

var _fade: Tween

@onready var _line: Label = %Line


func say(text: String) -> void:
	visible = not text.is_empty()
	var font_size: int = _line.get_theme_font_size(&"font_size")
	var whole: float = _line.get_theme_font(&"font").get_string_size(text, 0, -1, font_size).x + 4.0
	var room: float = clampf(get_viewport_rect().size.x - 2.0 * SIDE_ROOM, 380.0, WIDEST)
	# Lines of about equal length, with some slack for where the words break.
	var lines: float = ceilf(whole / room)
	_line.custom_minimum_size.x = minf(whole / lines + (lines - 1.0) * 50.0, room)
	_line.text = text
	if _fade != null:
		_fade.kill()
	_fade = create_tween()
	_fade.tween_property(self, "modulate:a", 1.0, FADE_SECONDS).from(0.0)


func get_text() -> String:
	return _line.text
