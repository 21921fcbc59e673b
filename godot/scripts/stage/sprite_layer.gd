class_name SpriteLayer
extends QuadBatch
## Every animal, carcass and plant, in the order that the painter sorted them.

const BATCH_STEP: int = 256

## The layers last built, and their manifests. They take a while, and a seek must not.
static var _layers: Texture2DArray
static var _layers_of: Dictionary = {}

## Holds each model's manifest and pages.
@export_dir var folder: String = "res://sprites"


## Loads the models of [param species] and the scenery. Returns what went wrong, or "".
func load_models(painter: WealdPainter, species: Array[Dictionary]) -> String:
	var manifests: Dictionary = {}
	var problem: String = ""
	for kind: Dictionary in species:
		for model: String in kind["models"].values():
			if not _read_manifest(model, manifests):
				problem = (
					"`%s` needs the sprite `%s`, which has not been baked" % [kind["name"], model]
				)
	for model: String in WealdPainter.get_scenery_models():
		_read_manifest(model, manifests)

	var layout: Dictionary = painter.set_models(manifests)
	if layout.has("error"):
		return layout["error"]
	if manifests != _layers_of:
		var pages: Array[Image] = []
		for page: String in layout["pages"]:
			pages.append(_read_page(folder.path_join(page)))
			if pages[-1] == null:
				return "the sprite sheet `%s` is missing or damaged" % page
		_layers = _build_layers(pages, layout["layers"], layout["blits"])
		_layers_of = manifests
	(material as ShaderMaterial).set_shader_parameter(&"layers", _layers)
	return problem


## [param buffer] comes from [method WealdPainter.paint].
func show_buffer(buffer: PackedFloat32Array, view: Rect2) -> void:
	@warning_ignore("integer_division")
	var sprites: int = buffer.size() / WealdPainter.FLOATS_PER_SPRITE
	if sprites >= multimesh.instance_count or sprites < multimesh.instance_count - 3 * BATCH_STEP:
		multimesh.instance_count = sprites + BATCH_STEP
	buffer.resize(multimesh.instance_count * WealdPainter.FLOATS_PER_SPRITE)
	multimesh.buffer = buffer
	multimesh.visible_instance_count = sprites
	keep_in(view)


func _read_manifest(model: String, manifests: Dictionary) -> bool:
	var path: String = folder.path_join(model + ".json")
	if FileAccess.file_exists(path):
		manifests[model] = FileAccess.get_file_as_string(path)
	return manifests.has(model)


func _read_page(path: String) -> Image:
	var page: Image = Image.new()
	if not FileAccess.file_exists(path):
		return null
	if page.load_webp_from_buffer(FileAccess.get_file_as_bytes(path)) != OK:
		return null
	page.convert(Image.FORMAT_RGBA8)
	page.premultiply_alpha()
	return page


func _build_layers(
	pages: Array[Image], layer_count: int, blits: PackedInt32Array
) -> Texture2DArray:
	var side: int = WealdPainter.LAYER_SIZE
	var images: Array[Image] = []
	for layer: int in layer_count:
		images.append(Image.create_empty(side, side, false, Image.FORMAT_RGBA8))
	for at: int in range(0, blits.size(), 8):
		var source: Rect2i = Rect2i(blits[at + 1], blits[at + 2], blits[at + 3], blits[at + 4])
		var corner: Vector2i = Vector2i(blits[at + 6], blits[at + 7])
		images[blits[at + 5]].blit_rect(pages[blits[at]], source, corner)
	for image: Image in images:
		image.generate_mipmaps()
	var layers: Texture2DArray = Texture2DArray.new()
	layers.create_from_images(images)
	return layers
