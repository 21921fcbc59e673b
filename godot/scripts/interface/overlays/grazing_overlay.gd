class_name GrazingOverlay
extends Node2D
## Colours the land by how much grass is left, from the maps that the terrain already has.

const SHADER: Shader = preload("res://shaders/grazing.gdshader")
const SHARED: Array[StringName] = [&"map_size", &"region", &"land_map", &"grass_map"]
## From bare to full, and from light to dark, so that it reads without colour too.
const RAMP: PackedColorArray = [Color("ffe9a8"), Color("dd9440"), Color("0f4d33")]

## Explains the colours. It belongs in the interface.
var legend: Card = Card.new()

var _terrain: Terrain
var _shader: ShaderMaterial = ShaderMaterial.new()


func _init(stage: Stage) -> void:
	_terrain = stage.terrain
	process_priority = stage.process_priority + 1
	var ramp: GradientTexture1D = GradientTexture1D.new()
	ramp.gradient = Gradient.new()
	ramp.gradient.offsets = [0.0, 0.45, 1.0]
	ramp.gradient.colors = RAMP
	_shader.shader = SHADER
	_shader.set_shader_parameter(&"ramp", ramp)
	material = _shader

	legend.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
	var row: HBoxContainer = Parts.row(legend.body)
	Parts.label(row, "Grazed bare", &"Small")
	var strip: TextureRect = Parts.picture(row, ramp, 8.0)
	strip.stretch_mode = TextureRect.STRETCH_SCALE
	strip.custom_minimum_size.x = 110.0
	strip.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	Parts.label(row, "Full grass", &"Small")


func _process(_delta: float) -> void:
	if not visible:
		return
	if transform != _terrain.transform:
		transform = _terrain.transform
	for parameter: StringName in SHARED:
		var value: Variant = (_terrain.material as ShaderMaterial).get_shader_parameter(parameter)
		if value != _shader.get_shader_parameter(parameter):
			_shader.set_shader_parameter(parameter, value)


func _draw() -> void:
	draw_rect(Rect2(0, 0, 1, 1), Color.WHITE)
