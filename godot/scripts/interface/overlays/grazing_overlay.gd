class_name GrazingOverlay
extends Node2D
## Colours the land by how much grass is left, from the maps that the terrain already has.

@export var terrain: Terrain


func _process(_delta: float) -> void:
	if visible and transform != terrain.transform:
		transform = terrain.transform


func _draw() -> void:
	draw_rect(Rect2(0, 0, 1, 1), Color.WHITE)
