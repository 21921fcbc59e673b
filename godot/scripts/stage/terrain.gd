class_name Terrain
extends Node2D
## The ground or the globe: one quad that covers the view, coloured by a shader from small maps.

const LAYERS: Array[StringName] = [&"cover_map", &"water_map", &"light_map"]

@export var ground: ShaderMaterial
## For land in layers: generated, imported or reshaped.
@export var landscape: ShaderMaterial
@export var globe: ShaderMaterial

## Other materials that read the same maps.
var followers: Array[ShaderMaterial] = []

var _maps: Dictionary[StringName, ImageTexture] = {}
var _has_layers: bool = false
var _has_snowpack: bool = false


## The height of the land's cut face, in pixels of the picture.
static func rim_height(map_size: int) -> float:
	return clampf(map_size * 4.5, 130.0, 480.0)


func _draw() -> void:
	draw_rect(Rect2(0, 0, 1, 1), Color.WHITE)


## Call it for another world, which may have no snow or lichen.
func forget_mantle() -> void:
	_share(&"has_mantle", false)


func set_shape(shape: MapShape) -> void:
	_share(&"map_size", shape.size)
	_share(&"map_extent", shape.extent)
	_share(&"rim_height", rim_height(int(shape.size)))
	_share(&"lifts", shape.surface.get_lifts())


func show_picture(picture: WealdPicture, view: Rect2) -> void:
	position = view.position - view.size * 0.01
	scale = view.size * 1.02
	var region: Rect2i = picture.region
	if not picture.land.is_empty():
		_share(
			&"region", Vector4(region.position.x, region.position.y, region.size.x, region.size.y)
		)
		var texels: Vector2i = region.size * WealdPainter.LAND_TEXELS_PER_TILE
		_upload(&"land_map", texels, Image.FORMAT_RGBA8, picture.land)
		_has_layers = not picture.layers.is_empty()
		_share(&"has_layers", _has_layers)
		for index: int in picture.layers.size():
			_upload(LAYERS[index], texels, Image.FORMAT_RGBA8, picture.layers[index])
	if not picture.grass.is_empty():
		_upload(&"grass_map", region.size, Image.FORMAT_R8, picture.grass)
	if not picture.mantle.is_empty():
		_upload(&"mantle_map", region.size, Image.FORMAT_RG8, picture.mantle)
		_share(&"has_mantle", true)
	if picture.has_snowpack != _has_snowpack:
		_has_snowpack = picture.has_snowpack
		_share(&"has_snowpack", _has_snowpack)
	if not picture.horizon.is_empty():
		@warning_ignore("integer_division")
		var rows: int = picture.horizon.size() / (4 * picture.horizon_columns)
		var points: Vector2i = Vector2i(picture.horizon_columns, rows)
		_upload(&"horizon_map", points, Image.FORMAT_RGBA8, picture.horizon)
		_share(&"horizon_grid", picture.horizon_grid)
	material = globe if picture.globe != Vector3.ZERO else landscape if _has_layers else ground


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
	for reader: ShaderMaterial in [ground, landscape, globe] + followers:
		reader.set_shader_parameter(parameter, value)
