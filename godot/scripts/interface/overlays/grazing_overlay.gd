class_name GrazingOverlay
extends Node2D
## Colours the land by how much grass is left, from the maps that the terrain already has.

const SHARED: Array[StringName] = [&"map_size", &"region", &"land_map", &"grass_map"]

@export var terrain: Terrain

@onready var _shader: ShaderMaterial = material


func _process(_delta: float) -> void:
	if not visible:
		return
	if transform != terrain.transform:
		transform = terrain.transform
	for parameter: StringName in SHARED:
		var value: Variant = (terrain.material as ShaderMaterial).get_shader_parameter(parameter)
		if value != _shader.get_shader_parameter(parameter):
			_shader.set_shader_parameter(parameter, value)


func _draw() -> void:
	draw_rect(Rect2(0, 0, 1, 1), Color.WHITE)
