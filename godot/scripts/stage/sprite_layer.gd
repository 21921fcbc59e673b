class_name SpriteLayer
extends QuadBatch
## Every animal, carcass and plant, in the order that the painter sorted them.

const SheetLayers = preload("res://addons/weald/sheet_layers.gd")

## A baked model is suggested for a missing one if their names are more similar than this.
const CLOSE_SPELLING: float = 0.5
const BATCH_STEP: int = 256

## A phone's browser ends a tab whose textures take much more than 150 MB. This leaves room for the
## land, the fonts and the window.
const PHONE_BYTES: int = 135_000_000
## A phone's screen has a side shorter than this, in points.
const PHONE_SCREEN: float = 600.0

## Sheets that would take more video memory than this are loaded at half their width and height.
static var most_bytes: float = float(PHONE_BYTES) if _is_on_a_phone() else INF

## The layers last built, and their manifests. They take a while, and a seek must not.
static var _layers: Texture2DArray
static var _layers_of: Dictionary = {}
static var _are_halved: bool = false

## Holds each model's manifest and pages.
@export_dir var folder: String = "res://sprites"

## When it finishes, [method load_models] should be called again.
var pages: SpritePages = SpritePages.new()

## The manifests of the world on show, whether or not their pages are here.
var _wanted: Dictionary = {}


func _init() -> void:
	add_child(pages)


## Loads the models of a world's species and scenery. Returns what went wrong, or "".
## Nothing is drawn while pages are being fetched, and afterwards only the models that are whole.
func load_models(painter: WealdPainter, world: WealdWorld) -> String:
	var manifests: Dictionary = {}
	var problem: String = ""
	for kind: WealdSpecies in world.read_species():
		for model: String in AnimalNames.models_of(kind):
			if not _read_manifest(model, manifests):
				problem = _describe_missing(model, kind.name)
	for model: String in WealdPainter.get_scenery_models(world):
		_read_manifest(model, manifests)

	if manifests != _wanted:
		_wanted = manifests
		fetch_missing()
	if manifests != _layers_of and not pages.address.is_empty():
		manifests = _whole_models()

	var layout: WealdAtlasLayout = painter.lay_out_models(manifests)
	if not layout.error.is_empty():
		return layout.error
	var must_halve: bool = _bytes(layout.layer_size, layout.layers) > most_bytes
	if manifests != _layers_of or _layers == null or must_halve != _are_halved:
		var built: SheetLayers = SheetLayers.new(layout, _read_page, must_halve)
		if built.texture == null:
			var text: String = tr("the sprite sheet `{file}` is missing or damaged")
			return text.format({"file": built.damaged})
		_layers = built.texture
		_are_halved = must_halve
		_layers_of = manifests
	(material as ShaderMaterial).set_shader_parameter(&"layers", _layers)
	(material as ShaderMaterial).set_shader_parameter(&"layer_size", Vector2(layout.layer_size))
	return problem


## Whether the last [method load_models] left none of the world's models out.
func is_whole() -> bool:
	return _layers_of == _wanted


## The video memory that the sheets take, with their mipmaps.
static func get_texture_bytes() -> int:
	return _bytes(Vector2i(_layers.get_width(), _layers.get_height()), _layers.get_layers())


## Asks for the world's pages that are not here, if there is anywhere to ask.
func fetch_missing() -> void:
	if pages.address.is_empty():
		return
	for text: String in _wanted.values():
		var manifest: Dictionary = JSON.parse_string(text)
		for path: String in _missing_pages(manifest):
			pages.fetch(path, manifest.get("source", ""))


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


## The names of the models that have been baked.
func list_models() -> PackedStringArray:
	var models: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".json"):
			models.append(file.get_basename())
	return models


static func _bytes(size: Vector2i, layers: int) -> int:
	return roundi(size.x * size.y * layers * 4 * 4.0 / 3.0)


## Phones and tablets say what they are, or else have a small screen.
static func _is_on_a_phone() -> bool:
	var screen: Vector2 = DisplayServer.screen_get_size() / DisplayServer.screen_get_scale()
	var is_small: bool = screen.x > 0.0 and minf(screen.x, screen.y) < PHONE_SCREEN
	return is_small or ["mobile", "web_android", "web_ios"].any(OS.has_feature)


func _describe_missing(model: String, species: String) -> String:
	var nearest: String = ""
	for baked: String in list_models():
		if baked.similarity(model) > maxf(nearest.similarity(model), CLOSE_SPELLING):
			nearest = baked
	var text: String = tr("`{species}` needs the sprite `{sprite}`, which has not been baked")
	if not nearest.is_empty():
		text = tr("`{species}` needs the sprite `{sprite}`, which has not been baked; `{near}` has")
	return text.format({"near": nearest, "sprite": model, "species": species})


func _read_manifest(model: String, manifests: Dictionary) -> bool:
	var path: String = folder.path_join(model + ".json")
	if FileAccess.file_exists(path):
		manifests[model] = FileAccess.get_file_as_string(path)
	return manifests.has(model)


func _missing_pages(manifest: Dictionary) -> Array:
	var paths: Array = manifest["pages"].map(
		func(file: String) -> String: return folder.path_join(file)
	)
	return paths.filter(func(path: String) -> bool: return not SpritePages.has(path))


func _whole_models() -> Dictionary:
	var whole: Dictionary = {}
	for model: String in _wanted:
		if _missing_pages(JSON.parse_string(_wanted[model])).is_empty():
			whole[model] = _wanted[model]
	return {} if pages.is_fetching() and whole != _wanted else whole


func _read_page(file: String) -> Image:
	return SpritePages.read(folder.path_join(file))
