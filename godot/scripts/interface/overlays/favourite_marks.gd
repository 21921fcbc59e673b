class_name FavouriteMarks
extends Node2D
## A star over each favourite that is alive.

## In pixels of the screen.
const SIDE: float = 20.0
## Above a grown animal's feet, in pixels of the picture.
const HEIGHT: float = 78.0
const GOLD: Color = Color("f5cf6e")
const EDGE: Color = Color(0.16, 0.13, 0.05, 0.6)

@export var stage: Stage

var ids: PackedInt64Array = []:
	set(value):
		ids = value
		visible = not ids.is_empty()
		queue_redraw()


func _draw() -> void:
	var star: Texture2D = Icons.named("star_lit")
	var size: Vector2 = Vector2.ONE * SIDE / stage.camera.zoom
	for id: int in ids:
		var animal: WealdAnimal = stage.world.read_animal(id)
		if animal != null and animal.alive and stage.sees(animal.position, HEIGHT):
			var over: Vector2 = (
				Vector2.UP * (HEIGHT * lerpf(0.6, 1.0, animal.growth) + size.y / 2.0)
			)
			var square: Rect2 = Rect2(stage.to_point(animal.position) + over - size / 2.0, size)
			draw_texture_rect(star, square.grow(size.x * 0.1), false, EDGE)
			draw_texture_rect(star, square, false, GOLD)
