class_name RayMarks
extends Node2D
## The selected neural animal's rays, on the ground. One that meets rock or water ends in a dot.

@export var stage: Stage

## Where the rays were last drawn to, in pixels of the picture.
var tips: PackedVector2Array = []


func _draw() -> void:
	tips = []
	var thought: WealdThought = stage.world.read_thought(stage.selected)
	if thought == null:
		return
	var open: Color = Color(Palette.text, 0.7)
	var from: Vector2 = stage.world.locate(stage.selected)
	var feet: Vector2 = stage.to_point(from)
	var pixel: float = 1.0 / stage.camera.zoom.x
	for ray: WealdRay in thought.rays:
		var tip: Vector2 = stage.to_point(from + ray.offset)
		if not (feet.is_finite() and tip.is_finite()):
			continue
		tips.append(tip)
		var line: PackedVector2Array = [feet, tip]
		if stage.camera.shape.surface.get_lifts() != Vector2.ZERO:
			var tiles: int = ceili(ray.offset.length())
			for step: int in range(1, tiles):
				line.insert(step, stage.to_point(from + ray.offset * step / tiles))
		draw_polyline(line, SelectionRing.DARK, 3.5 * pixel, true)
		draw_polyline(line, Palette.warning if ray.blocked else open, 1.5 * pixel, true)
		if ray.blocked:
			draw_circle(tip, 4.0 * pixel, Palette.warning, true, -1.0, true)


func _on_stage_painted() -> void:
	if stage.selected != 0 or not tips.is_empty():
		queue_redraw()
