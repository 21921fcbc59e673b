@tool
class_name KeyScroller
extends ScrollContainer
## While it has something to scroll, Tab reaches it and the arrows scroll it.

const STEP: int = 40


func _init() -> void:
	if not Engine.is_editor_hint():
		get_v_scroll_bar().changed.connect(_offer_focus)


func _draw() -> void:
	if has_focus(true):
		draw_style_box(get_theme_stylebox(&"focus", &"Button"), Rect2(Vector2.ZERO, size))


func _gui_input(event: InputEvent) -> void:
	var way: int = int(event.is_action_pressed(&"ui_down", true))
	way -= int(event.is_action_pressed(&"ui_up", true))
	if way != 0:
		scroll_vertical += way * STEP
		accept_event()


func _offer_focus() -> void:
	var bar: VScrollBar = get_v_scroll_bar()
	focus_mode = Control.FOCUS_ALL if bar.max_value > bar.page + 1.0 else Control.FOCUS_NONE
