class_name StorageNotice
extends Card
## Says that worlds are not being kept, for as long as that lasts.

const WIDEST: float = 440.0

@onready var _line: Label = %Line
@onready var _close: Button = %Close


## Only a lack that the watcher can do nothing about can be put away.
func say(text: String, can_be_closed: bool) -> void:
	_line.text = text
	_close.visible = can_be_closed
	show()


func fit_width(room: float) -> void:
	custom_minimum_size.x = minf(room, WIDEST)
