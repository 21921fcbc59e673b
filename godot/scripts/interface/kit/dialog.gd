class_name Dialog
extends Control
## A card in the middle of a dimmed window, for [method Interface.open_dialog]. While it is open it
## has the keyboard. It frees itself when it closes.

signal closed

const MARGIN: float = 16.0

## Scrolls if the window is too low for it.
var body: VBoxContainer
## Whether Escape, the cross and a click beside it close it.
var dismissible: bool = true:
	set(value):
		dismissible = value
		_cross.visible = value

var _card: Card = Card.new()
var _scroller: Scroller = Scroller.new()
var _cross: IconButton = IconButton.new("close", "Close (Esc)", close)
var _buttons: HBoxContainer
var _width: float


func _init(title: String, width: float = 440.0) -> void:
	_width = width
	set_anchors_preset(Control.PRESET_FULL_RECT)
	mouse_force_pass_scroll_events = false
	var middle: CenterContainer = CenterContainer.new()
	middle.set_anchors_preset(Control.PRESET_FULL_RECT)
	middle.mouse_filter = Control.MOUSE_FILTER_IGNORE
	add_child(middle)
	middle.add_child(_card)
	_card.theme_type_variation = &"Sheet"
	var header: HBoxContainer = Parts.row(_card.body)
	Parts.paragraph(header, title, &"Title")
	header.add_child(_cross)
	_card.body.add_child(_scroller)
	body = _scroller.content
	_buttons = Parts.row(_card.body)
	_buttons.alignment = BoxContainer.ALIGNMENT_END
	_buttons.hide()
	resized.connect(_fit)
	_card.minimum_size_changed.connect(_fit)


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Palette.SHADE)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if event.pressed and dismissible:
			close()
	accept_event()


## Keys that no control of the dialog wanted must not reach the camera.
func _unhandled_key_input(event: InputEvent) -> void:
	get_viewport().set_input_as_handled()
	if event.is_action_pressed(&"ui_cancel") and dismissible:
		close()
	elif event.is_action_pressed(&"ui_page_down", true):
		_scroller.scroll_vertical += int(_scroller.size.y * 0.8)
	elif event.is_action_pressed(&"ui_page_up", true):
		_scroller.scroll_vertical -= int(_scroller.size.y * 0.8)


## Adds a button along the bottom. It does not close the dialog unless [param action] does.
func add_button(text: String, action: Callable, primary: bool = false) -> Button:
	_buttons.show()
	return Parts.button(_buttons, text, action, &"Primary" if primary else &"")


func close() -> void:
	if not is_queued_for_deletion():
		hide()
		set_process_unhandled_key_input(false)
		queue_free()
		closed.emit()


## Gives the keyboard somewhere to start, unless a control of the dialog already has it.
func take_focus() -> void:
	var holder: Control = get_viewport().gui_get_focus_owner()
	if holder != null and is_ancestor_of(holder):
		return
	if dismissible:
		_cross.grab_focus(true)
	elif _buttons.visible:
		_buttons.get_child(0).grab_focus(true)


func _fit() -> void:
	_card.custom_minimum_size.x = minf(_width, size.x - 2.0 * MARGIN)
	var frame: float = _card.get_combined_minimum_size().y - _scroller.get_combined_minimum_size().y
	_scroller.tallest = size.y - 2.0 * MARGIN - frame
