class_name Player
extends Node2D
## Walks or sneaks over the level. Its WealdPresence tells the animals how plain and how loud it is.

## In tiles a second.
const WALKING: float = 3.0
const SNEAKING: float = 1.3
const BARRIERS: Array[String] = ["water", "rock", "fence", ""]

@export var world: WealdWorld

@onready var _presence: WealdPresence = $Presence
@onready var _sprite: Sprite2D = $Sprite


func _process(delta: float) -> void:
	var way: Vector2 = Input.get_vector(&"left", &"right", &"up", &"down")
	var is_sneaking: bool = Input.is_action_pressed(&"sneak")
	var step: Vector2 = way * (SNEAKING if is_sneaking else WALKING) * minf(delta, 0.1)
	# One axis at a time, so that it slides along a wall.
	for part: Vector2 in [Vector2(step.x, 0), Vector2(0, step.y)]:
		if not world.get_cover((get_place() + part).floor()) in BARRIERS:
			position += world.tile_transform.basis_xform(part)
	_presence.visibility = 0.3 if is_sneaking else 1.0
	_presence.noise = 0.0 if way == Vector2.ZERO else (0.8 if is_sneaking else 6.0)
	_sprite.scale.y = 0.75 if is_sneaking else 1.0
	if way.x != 0.0:
		_sprite.flip_h = way.x < 0.0


## In the world's tiles.
func get_place() -> Vector2:
	return world.to_tiles(global_position)
