class_name SpriteLayer
extends QuadBatch
## Every animal, carcass and plant, in the order that the painter sorted them.

const BATCH_STEP: int = 256

## The layers last built, and their manifests. They take a while, and a seek must not.
static var _layers: Texture2DArray
static var _layers_of: Dictionary = {}

## Holds each model's manifest and pages.
@export_dir var folder: String = "res://sprites"


## Loads the models of a world's species and scenery. Returns what went wrong, or "".
func load_models(painter: WealdPainter, world: WealdWorld) -> String:
	var manifests: Dictionary = {}
	var problem: String = ""
	for kind: Dictionary in world.get_species():
		for model: String in kind["models"].values():
			if not _read_manifest(model, manifests):
				problem = (
					"`%s` needs the sprite `%s`, which has not been baked" % [kind["name"], model]
				)
	for model: String in WealdPainter.get_scenery_models(world):
		_read_manifest(model, manifests)

	var layout: Dictionary = painter.set_models(manifests)
	if layout.has("error"):
		return layout["error"]
	if manifests != _layers_of:
		var files: PackedStringArray = layout["pages"]
		var pages: Array[Image] = []
		pages.resize(files.size())
		_in_parallel(
			files.size(), func(index: int) -> void: pages[index] = _read_page(files[index])
		)
		if pages.has(null):
			return "the sprite sheet `%s` is missing or damaged" % files[pages.find(null)]
		_layers = _build_layers(pages, layout)
		_layers_of = manifests
	(material as ShaderMaterial).set_shader_parameter(&"layers", _layers)
	(material as ShaderMaterial).set_shader_parameter(&"layer_size", Vector2(layout["layer_size"]))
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


func _read_page(file: String) -> Image:
	var path: String = folder.path_join(file)
	var page: Image = Image.new()
	if not FileAccess.file_exists(path):
		return null
	if page.load_webp_from_buffer(FileAccess.get_file_as_bytes(path)) != OK:
		return null
	page.convert(Image.FORMAT_RGBA8)
	page.premultiply_alpha()
	return page


func _build_layers(pages: Array[Image], layout: Dictionary) -> Texture2DArray:
	var size: Vector2i = layout["layer_size"]
	var blits: PackedInt32Array = layout["blits"]
	var images: Array[Image] = []
	for layer: int in layout["layers"]:
		images.append(Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8))
	for at: int in range(0, blits.size(), 8):
		var source: Rect2i = Rect2i(blits[at + 1], blits[at + 2], blits[at + 3], blits[at + 4])
		var corner: Vector2i = Vector2i(blits[at + 6], blits[at + 7])
		images[blits[at + 5]].blit_rect(pages[blits[at]], source, corner)
	_in_parallel(images.size(), func(index: int) -> void: images[index].generate_mipmaps())
	var layers: Texture2DArray = Texture2DArray.new()
	layers.create_from_images(images)
	return layers


## Calls [param work] with each index, on every core that there is.
func _in_parallel(indices: int, work: Callable) -> void:
	if OS.has_feature("threads"):
		var group: int = WorkerThreadPool.add_group_task(work, indices, -1, true)
		WorkerThreadPool.wait_for_group_task_completion(group)
	else:
		for index: int in indices:
			work.call(index)
