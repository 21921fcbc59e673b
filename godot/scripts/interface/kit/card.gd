class_name Card
extends PanelContainer
## A panel over the world. A trackpad's gestures stop at it, as clicks do.


func _gui_input(event: InputEvent) -> void:
	if event is InputEventGesture:
		accept_event()


## How much wider it is than what it holds.
func get_padding() -> float:
	return get_theme_stylebox(&"panel").get_minimum_size().x
