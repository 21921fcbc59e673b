class_name RayMarks
extends Node2D
## The selected neural animal's rays, on the ground. One that meets rock or water ends in a dot.

const OPEN: Color = Color(Palette.TEXT, 0.7)

## Where the rays were last drawn to, in pixels of the picture.
var tips: PackedVector2Array = []

var _world: WealdWorld
var _stage: Stage


func _init(world: WealdWorld, stage: Stage) -> void:
	_world = world
	_stage = stage
	stage.painted.connect(_on_painted)


func _draw() -> void:
	tips = []
	var from: Vector2 = _world.locate(_stage.selected)
	var feet: Vector2 = _stage.to_point(from)
	var pixel: float = 1.0 / _stage.camera.zoom.x
	for ray: Dictionary in _world.get_thought(_stage.selected).get("rays", []):
		var tip: Vector2 = _stage.to_point(from + ray["offset"])
		if not (feet.is_finite() and tip.is_finite()):
			continue
		tips.append(tip)
		draw_line(feet, tip, SelectionRing.DARK, 3.5 * pixel, true)
		draw_line(feet, tip, Palette.WARNING if ray["blocked"] else OPEN, 1.5 * pixel, true)
		if ray["blocked"]:
			draw_circle(tip, 4.0 * pixel, Palette.WARNING, true, -1.0, true)


func _on_painted() -> void:
	if _stage.selected != 0 or not tips.is_empty():
		queue_redraw()
