class_name Choice
extends HBoxContainer
## A row of buttons of which one is down.

signal chosen(index: int)

## Setting it does not emit [signal chosen].
var index: int = 0:
	set(value):
		index = clampi(value, 0, get_child_count() - 1)
		for button: Button in get_children():
			button.set_pressed_no_signal(button.get_index() == index)


func _init(titles: PackedStringArray, first: int = 0) -> void:
	add_theme_constant_override(&"separation", 2)
	for title: String in titles:
		Parts.button(self, title, _choose.bind(get_child_count()), &"Quiet").toggle_mode = true
	index = first


func _choose(wanted: int) -> void:
	index = wanted
	chosen.emit(index)
