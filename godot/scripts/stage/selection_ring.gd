class_name SelectionRing
extends Node2D
## A ring on the ground under the selected animal.

const RADIUS: float = 46.0
const LIGHT: Color = Color(1.0, 0.95, 0.75)
## Keeps the ring visible on snow and sand.
const DARK: Color = Color(0.16, 0.13, 0.05, 0.45)


func _draw() -> void:
	draw_circle(Vector2.ZERO, RADIUS, Color(LIGHT, 0.14))
	draw_arc(Vector2.ZERO, RADIUS, 0.0, TAU, 64, DARK, 6.0, true)
	draw_arc(Vector2.ZERO, RADIUS, 0.0, TAU, 64, LIGHT, 3.0, true)


## [param point] is infinite when there is nothing to ring. The ring closes in as it appears.
## [param slope] is the ground's rise for each pixel to the right, and for each pixel down.
func show_at(point: Vector2, slope: Vector2, strength: float, zoom: float) -> void:
	visible = point.is_finite() and strength > 0.0
	if visible:
		var size: float = maxf(1.0, 0.35 / zoom) * (1.4 - 0.4 * ease(strength, 0.4))
		# On a slope that faces away, a true ring would be a line.
		var depth: float = 0.5 * clampf(1.0 - slope.y, 0.7, 1.6)
		var across: Vector2 = Vector2(1.0, clampf(-slope.x, -0.4, 0.4))
		transform = Transform2D(across * size, Vector2(0.0, depth) * size, point)
		modulate.a = strength
