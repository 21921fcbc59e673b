class_name Terrain
extends Node2D
## The ground or the globe: one quad that covers the view, coloured by a shader from two small maps.

@export var ground: ShaderMaterial
@export var globe: ShaderMaterial

var _maps: Dictionary[StringName, ImageTexture] = {}


## The height of the land's cut face, in pixels of the picture.
static func rim_height(map_size: int) -> float:
	return clampf(map_size * 4.5, 130.0, 480.0)


func _draw() -> void:
	draw_rect(Rect2(0, 0, 1, 1), Color.WHITE)


func set_map_size(map_size: int) -> void:
	_share(&"map_size", float(map_size))
	ground.set_shader_parameter(&"rim_height", rim_height(map_size))


func show_picture(picture: WealdPicture, view: Rect2) -> void:
	material = globe if picture.globe != Vector3.ZERO else ground
	position = view.position - view.size * 0.01
	scale = view.size * 1.02
	var region: Rect2i = picture.region
	if not picture.land.is_empty():
		_share(
			&"region", Vector4(region.position.x, region.position.y, region.size.x, region.size.y)
		)
		var texels: Vector2i = region.size * WealdPainter.LAND_TEXELS_PER_TILE
		_upload(&"land_map", texels, Image.FORMAT_RGBA8, picture.land)
	if not picture.grass.is_empty():
		_upload(&"grass_map", region.size, Image.FORMAT_R8, picture.grass)


func _upload(
	parameter: StringName, size: Vector2i, format: Image.Format, bytes: PackedByteArray
) -> void:
	var image: Image = Image.create_from_data(size.x, size.y, false, format, bytes)
	if _maps.has(parameter) and Vector2i(_maps[parameter].get_size()) == size:
		_maps[parameter].update(image)
	else:
		_maps[parameter] = ImageTexture.create_from_image(image)
		_share(parameter, _maps[parameter])


func _share(parameter: StringName, value: Variant) -> void:
	ground.set_shader_parameter(parameter, value)
	globe.set_shader_parameter(parameter, value)
