class_name ThoughtChart
extends Plot
## How likely a neural animal was to choose each pointer. The pointers keep their places, so that
## the eye can follow a change of mind.

const ROWS: int = 9
const PITCH: float = 15.0
const GUTTER: float = 8.0
## Under this a pointer is drawn as unlikely, with no figure.
const NOTABLE: float = 0.01

## Each pointer's probability, as [member WealdThought.pointers] gives them.
var pointers: Dictionary = {}:
	set(value):
		pointers = value
		queue_redraw()


func _draw() -> void:
	var titles: Dictionary[String, String] = _titles()
	var names: Array = pointers.keys()
	for index: int in names.size():
		var cell: Rect2 = _cell(index)
		draw_rect(cell, Color(Palette.faint, 0.05))
		cell.size.x *= pointers[names[index]]
		draw_rect(cell, Color(Palette.accent, 0.45))
	for index: int in names.size():
		var cell: Rect2 = _cell(index).grow_individual(-3.0, 0.0, -3.0, 0.0)
		var chance: float = pointers[names[index]]
		var colour: Color = Palette.text if chance >= NOTABLE else Palette.muted
		var middle: float = cell.get_center().y
		write(titles.get(names[index], names[index]), Vector2(cell.position.x, middle), 0.0, colour)
		if chance >= NOTABLE:
			write(Words.percent(chance), Vector2(cell.end.x, middle), 1.0, colour)


func _titles() -> Dictionary[String, String]:
	return {
		"food": tr("food", "way to go"),
		"water": tr("water", "way to go"),
		"mate": tr("mate", "way to go"),
		"group": tr("group", "way to go"),
		"home": tr("home", "way to go"),
		"rival": tr("rival", "way to go"),
		"away": tr("away", "way to go"),
		"away_left": tr("away left", "way to go"),
		"away_right": tr("away right", "way to go"),
		"ahead": tr("ahead", "way to go"),
		"half_left": tr("half left", "way to go"),
		"half_right": tr("half right", "way to go"),
		"left": tr("left", "way to go"),
		"right": tr("right", "way to go"),
		"back": tr("back", "way to go"),
		"wall_left": tr("wall left", "way to go"),
		"wall_right": tr("wall right", "way to go"),
	}


func _cell(index: int) -> Rect2:
	var width: float = (size.x - GUTTER) / 2.0
	var column: int = floori(index / float(ROWS))
	return Rect2(column * (width + GUTTER), (index % ROWS) * PITCH, width, PITCH - 1.0)
