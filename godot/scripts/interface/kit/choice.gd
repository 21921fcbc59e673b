class_name Choice
extends Container
## A row or a flow of buttons of which one is down. They are its children.

signal chosen(index: int)

const BUTTON: PackedScene = preload("res://scenes/kit/choice_button.tscn")

## Setting it does not emit [signal chosen].
var index: int = 0:
	set(value):
		index = clampi(value, 0, get_child_count() - 1)
		for button: Button in get_children():
			button.set_pressed_no_signal(button.get_index() == index)


func _ready() -> void:
	for button: Button in get_children():
		button.pressed.connect(_choose.bind(button.get_index()))
		if button.button_pressed:
			index = button.get_index()


## [param title] is shown as it is given.
func add_option(title: String) -> void:
	var button: Button = BUTTON.instantiate()
	button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	button.text = title
	button.button_pressed = get_child_count() == index
	button.pressed.connect(_choose.bind(get_child_count()))
	add_child(button)


func _choose(wanted: int) -> void:
	index = wanted
	chosen.emit(index)
