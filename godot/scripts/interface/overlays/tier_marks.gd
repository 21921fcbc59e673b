class_name TierMarks
extends Node2D
## Marks what lives in full in a tiered world: a pin over each shepherded animal and, from afar,
## the circle round the wanderer.

const LINE_COLOURS: PackedColorArray = [Color("ffffff"), Color("ff9ecb"), Color("88eeaa")]
## The circle fades in between these zooms.
const CIRCLE_ZOOMS: Vector2 = Vector2(0.2, 0.12)
## A pin's point is this far above an animal's feet, in pixels of the picture.
const PIN_HEIGHT: float = 78.0
const PIN: PackedVector2Array = [Vector2(0, 0), Vector2(-5, -9), Vector2(0, -13), Vector2(5, -9)]

@export var stage: Stage

## Where the pins were last drawn, in pixels of the picture.
var pins: PackedVector2Array = []


func _draw() -> void:
	pins = []
	if not stage.camera.shape.has_wanderer:
		return
	var zoom: float = stage.camera.zoom.x
	var strength: float = smoothstep(CIRCLE_ZOOMS.x, CIRCLE_ZOOMS.y, zoom)
	if strength > 0.0 and not stage.painter.on_globe:
		_draw_circle(stage.world.read_tiers(), zoom, strength)
	var lines: Array[WealdLine] = stage.world.read_shepherded()
	for index: int in lines.size():
		for id: int in lines[index].members:
			var point: Vector2 = stage.to_point(stage.world.locate(id)) + Vector2.UP * PIN_HEIGHT
			if stage.camera.get_view().grow(20.0 / zoom).has_point(point):
				pins.append(point)
				_draw_pin(point, zoom, line_colour(index))


static func line_colour(index: int) -> Color:
	return LINE_COLOURS[index % LINE_COLOURS.size()]


func _draw_circle(tiers: WealdTiers, zoom: float, strength: float) -> void:
	const LEAST_RADIUS: float = 9.0
	const POINTS: int = 96
	draw_set_transform(stage.to_point(tiers.wanderer), 0.0, Vector2.ONE / zoom)
	var radius: float = maxf(tiers.radius * 64.0 * sqrt(2.0) * zoom, LEAST_RADIUS)
	var ring: PackedVector2Array = []
	for index: int in POINTS + 1:
		ring.append(Vector2.from_angle(TAU * index / POINTS) * Vector2(radius, radius / 2.0))
	draw_polyline(ring, Color(Palette.panel, 0.6 * strength), 4.5, true)
	draw_polyline(ring, Color(Palette.text, strength), 1.5, true)
	var caption: String = tr("In full detail")
	var extent: Vector2 = Palette.font.get_string_size(caption, 0, -1, Palette.small_size)
	var corner: Vector2 = Vector2(-extent.x / 2.0, -radius / 2.0 - extent.y - 7.0)
	var plate: Rect2 = Rect2(corner, extent).grow_individual(6.0, 1.0, 6.0, 1.0)
	draw_rect(plate, Color(Palette.panel, 0.85 * strength))
	corner.y += Palette.font.get_ascent(Palette.small_size)
	draw_string(
		Palette.font, corner, caption, 0, -1, Palette.small_size, Color(Palette.text, strength)
	)


func _draw_pin(point: Vector2, zoom: float, colour: Color) -> void:
	draw_set_transform(point, 0.0, Vector2.ONE / zoom)
	draw_colored_polygon(PIN, colour)
	draw_polyline(PIN + PIN.slice(0, 1), Palette.panel, 1.0, true)
