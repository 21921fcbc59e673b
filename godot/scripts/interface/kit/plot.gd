class_name Plot
extends Control
## What charts share: round axes, grid lines and small type.

const LEFT: float = 36.0
const BOTTOM: float = 18.0
const TOP: float = 7.0
const RIGHT: float = 6.0


## The least round number, such as 2, 25 or 500, that is at least [param rough].
static func round_step(rough: float) -> float:
	var power: float = pow(10.0, floorf(log(maxf(rough, 1e-6)) / log(10.0)))
	for multiple: float in [1.0, 2.0, 2.5, 5.0] if power >= 10.0 else [1.0, 2.0, 5.0]:
		if multiple * power >= rough:
			return multiple * power
	return 10.0 * power


## The part of the control inside the axes.
func get_area() -> Rect2:
	return Rect2(LEFT, TOP, size.x - LEFT - RIGHT, size.y - TOP - BOTTOM)


## Writes on the line through [param at]. [param align] is 0 to start there and 1 to end there.
func write(text: String, at: Vector2, align: float, colour: Color = Palette.muted) -> void:
	var width: float = measure(text)
	var start: Vector2 = Vector2(clampf(at.x - width * align, 0.0, size.x - width), at.y + 4.0)
	draw_string(
		Palette.font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, Palette.small_size, colour
	)


func measure(text: String) -> float:
	return Palette.font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, Palette.small_size).x


## Rules and numbers the upright axis from [param low] to [param high].
func draw_levels(area: Rect2, low: float, high: float, step: float) -> void:
	var levels: int = roundi((high - low) / step)
	for level: int in levels + 1:
		var y: float = area.end.y - area.size.y * level / levels
		draw_rect(Rect2(area.position.x, y, area.size.x, 1.0), Palette.faint)
	# Apart from the rules, so that each loop is one draw call.
	for level: int in levels + 1:
		var at: Vector2 = Vector2(area.position.x - 6.0, area.end.y - area.size.y * level / levels)
		write(Words.brief(low + level * step), at, 1.0)


func draw_marker(index: int, at: Vector2, colour: Color, side: float = 14.0) -> void:
	var square: Rect2 = Rect2(at - Vector2(side, side) / 2.0, Vector2(side, side))
	draw_texture_rect(Icons.marker(index), square, false, colour)
