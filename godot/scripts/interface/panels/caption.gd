class_name Caption
extends Card
## The documentary's line, and the dip to dark between two far-apart shots.

const FONT_SIZE: int = 17
const WIDEST: float = 760.0
## Keeps clear of the minimap.
const SIDE_ROOM: float = 280.0
const FADE_SECONDS: float = 0.45

## Belongs under the rest of the interface.
var curtain: ColorRect = ColorRect.new()

var _line: Label = Parts.paragraph(body, "", &"Heading")
var _fade: Tween
var _dip: Tween


func _init() -> void:
	super()
	hide()
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	size_flags_horizontal = Control.SIZE_SHRINK_CENTER
	_line.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_line.add_theme_font_size_override(&"font_size", FONT_SIZE)
	curtain.hide()
	curtain.color = Color(Palette.SHADE, 0.0)
	curtain.mouse_filter = Control.MOUSE_FILTER_IGNORE
	curtain.set_anchors_preset(Control.PRESET_FULL_RECT)


func say(text: String) -> void:
	visible = not text.is_empty()
	var whole: float = Look.DISPLAY.get_string_size(text, 0, -1, FONT_SIZE).x + 4.0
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


func dip() -> void:
	if _dip != null:
		_dip.kill()
	curtain.show()
	_dip = create_tween()
	_dip.tween_property(curtain, "color:a", 1.0, Director.DIP_SECONDS)
	_dip.tween_property(curtain, "color:a", 0.0, FADE_SECONDS).set_delay(0.05)
	_dip.tween_callback(curtain.hide)
