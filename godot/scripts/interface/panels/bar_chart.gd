class_name BarChart
extends Plot
## A named bar for each amount, longest first.

## The least room for the names, and the room for the figures.
const NAMES: float = 70.0
const FIGURES: float = 78.0

var amounts: Dictionary[String, float] = {}
var colour: Color = Palette.accent


func _draw() -> void:
	var titles: Array = amounts.keys().filter(
		func(title: String) -> bool: return amounts[title] > 0
	)
	if titles.is_empty():
		write(tr("None has died"), size / 2.0, 0.5)
		return
	titles.sort_custom(func(a: String, b: String) -> bool: return amounts[a] > amounts[b])
	var total: float = 0.0
	for title: String in titles:
		total += amounts[title]
	var left: float = maxf(NAMES, titles.map(measure).max() + 8.0)
	var pitch: float = minf(28.0, size.y / titles.size())
	for row: int in titles.size():
		var length: float = (size.x - left - FIGURES) * amounts[titles[row]] / amounts[titles[0]]
		draw_rect(Rect2(left, (row + 0.5) * pitch - 5.0, maxf(length, 1.5), 10.0), colour)
	for row: int in titles.size():
		var y: float = (row + 0.5) * pitch
		var amount: float = amounts[titles[row]]
		write(titles[row], Vector2(0.0, y), 0.0, Palette.text)
		write(Words.number(amount), Vector2(size.x - 36.0, y), 1.0, Palette.text)
		write(Words.percent(amount / total), Vector2(size.x, y), 1.0)
