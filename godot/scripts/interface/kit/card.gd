class_name Card
extends PanelContainer
## A panel over the world. Clicks and the wheel stop at it.

var body: VBoxContainer = Parts.column(self)


func _init() -> void:
	mouse_force_pass_scroll_events = false


func _gui_input(event: InputEvent) -> void:
	if event is InputEventGesture:
		accept_event()
