class_name ThoughtChart
extends Plot
## How likely a neural animal was to choose each pointer. The pointers keep their places, so that
## the eye can follow a change of mind.

const ROWS: int = 9
const PITCH: float = 15.0
const GUTTER: float = 8.0
## Under this a pointer is drawn as unlikely, with no figure.
const NOTABLE: float = 0.01

## Each pointer's probability, as [method WealdWorld.get_thought] gives them.
var pointers: Dictionary = {}:
	set(value):
		pointers = value
		queue_redraw()


func _init() -> void:
	custom_minimum_size.y = ROWS * PITCH
	mouse_filter = Control.MOUSE_FILTER_PASS
	tooltip_text = "Its brain's odds for each way to go, at its last thought"


func _draw() -> void:
	var names: Array = pointers.keys()
	for index: int in names.size():
		var cell: Rect2 = _cell(index)
		draw_rect(cell, Color(Palette.FAINT, 0.05))
		cell.size.x *= pointers[names[index]]
		draw_rect(cell, Color(Palette.ACCENT, 0.45))
	for index: int in names.size():
		var cell: Rect2 = _cell(index).grow_individual(-3.0, 0.0, -3.0, 0.0)
		var chance: float = pointers[names[index]]
		var colour: Color = Palette.TEXT if chance >= NOTABLE else Palette.MUTED
		var middle: float = cell.get_center().y
		write(names[index].replace("_", " "), Vector2(cell.position.x, middle), 0.0, colour)
		if chance >= NOTABLE:
			write("%d%%" % roundi(100.0 * chance), Vector2(cell.end.x, middle), 1.0, colour)


func _cell(index: int) -> Rect2:
	var width: float = (size.x - GUTTER) / 2.0
	var column: int = floori(index / float(ROWS))
	return Rect2(column * (width + GUTTER), (index % ROWS) * PITCH, width, PITCH - 1.0)
