class_name Dialog
extends Panel
## A card in the middle of a dimmed window, for [method Interface.open_dialog]. While it is open it
## has the keyboard. It frees itself when it closes. Each dialog's scene inherits dialog.tscn.

signal closed

const MARGIN: float = 16.0
const PHONE_MARGIN: float = 6.0

@onready var _title: Label = %Title
@onready var _card: Card = %Card
@onready var _scroller: Scroller = %Scroller
@onready var _close_button: Button = %Close
## The width that the scene gives the card, which a narrow window may not allow.
@onready var _full_width: float = _card.custom_minimum_size.x


func _ready() -> void:
	_fit.call_deferred()


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT and event.pressed:
		close()
	accept_event()


## Keys that no control of the dialog wanted must not reach the camera.
func _unhandled_key_input(event: InputEvent) -> void:
	get_viewport().set_input_as_handled()
	if event.is_action_pressed(&"ui_cancel"):
		close()
	elif event.is_action_pressed(&"ui_page_down", true):
		_scroller.scroll_vertical += int(_scroller.size.y * 0.8)
	elif event.is_action_pressed(&"ui_page_up", true):
		_scroller.scroll_vertical -= int(_scroller.size.y * 0.8)


func close() -> void:
	if not is_queued_for_deletion():
		hide()
		set_process_unhandled_key_input(false)
		queue_free()
		closed.emit()


func set_title(title: String) -> void:
	_title.text = title


## Gives the keyboard somewhere to start, unless a control of the dialog already has it.
func take_focus() -> void:
	var holder: Control = get_viewport().gui_get_focus_owner()
	if holder == null or not is_ancestor_of(holder):
		_close_button.grab_focus(true)


func _fit() -> void:
	if not is_node_ready():
		return
	var margin: float = PHONE_MARGIN if Phone.is_in_use() else MARGIN
	_card.custom_minimum_size.x = minf(_full_width, size.x - 2.0 * margin)
	var frame: float = _card.get_combined_minimum_size().y - _scroller.get_combined_minimum_size().y
	_scroller.tallest = size.y - 2.0 * margin - frame
