@tool
class_name WealdAnimals
extends Node2D
## Draws the animals of a [WealdWorld], and nothing else.
##
## If its parent has [member CanvasItem.y_sort_enabled], each animal is sorted by y among your own
## nodes. It suits a top-down or an isometric game, as [member WealdWorld.tile_transform] says.
## A species is drawn with its [member sprite_frames] if it has any, and otherwise with Weald's
## own sprites.

const SheetLayers = preload("sheet_layers.gd")
const _SHADER: Shader = preload("sheets.gdshader")

## The world whose animals it draws.
@export var world: WealdWorld:
	set(value):
		world = value
		_reset()
## Your own pictures, by the name of a species or of one of its [WealdModels], such as
## [code]deer[/code] or [code]stag[/code].
##
## Name each animation after one of [method WealdWorld.get_clip_names], and draw it facing right.
## For more directions add [code]_right[/code], [code]_down_right[/code], [code]_down[/code] and
## so on to the name. A missing direction is mirrored, and a missing clip falls back on a similar
## one, and in the end on [code]idle[/code] or [code]default[/code].
@export var sprite_frames: Dictionary[String, SpriteFrames] = {}:
	set(value):
		sprite_frames = value
		_reset()
## Moves the pictures of [member sprite_frames], whose feet are at the middle of the lower edge.
@export var frames_offset: Vector2 = Vector2.ZERO
## The folder of Weald's own sprites.
@export_dir var sheets: String = "res://addons/weald_sprites":
	set(value):
		sheets = value
		_reset()
## Loads those sprites at half their size, in a quarter of the video memory. They then stay sharp
## up to about 60 pixels a tile.
@export var halves_sheets: bool = false:
	set(value):
		halves_sheets = value
		_reset()
## Makes every animal larger or smaller.
@export_range(0.1, 4.0, 0.05, "or_greater") var animal_scale: float = 1.0
## Whether it also draws the dead.
@export var shows_carcasses: bool = true

## How many animals and carcasses it drew in the last frame.
var drawn: int = 0

var _canvas: WealdAnimalCanvas
## The models that the canvas was made for, each with its species.
var _models: Dictionary[String, String] = {}
var _is_stale: bool = true
var _material: ShaderMaterial = ShaderMaterial.new()
var _white: ImageTexture


func _init() -> void:
	y_sort_enabled = true
	# After the world has played and the camera has moved.
	process_priority = 1


func _process(_delta: float) -> void:
	if Engine.is_editor_hint() or not is_visible_in_tree():
		return
	if not is_instance_valid(world) or not world.is_started():
		_reset()
		return
	if _is_stale:
		_dress()
	_canvas.animal_scale = animal_scale
	_canvas.frames_offset = frames_offset
	_canvas.shows_carcasses = shows_carcasses
	drawn = _canvas.draw(world, self)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if world == null:
		warnings.append("Choose the world whose animals it draws.")
	if sprite_frames.is_empty() and not DirAccess.dir_exists_absolute(sheets):
		warnings.append("Unpack Weald's sprites into the project, or give it sprite frames.")
	warnings.append_array(_add_frames(WealdAnimalCanvas.new()))
	return warnings


func _reset() -> void:
	_canvas = null
	_is_stale = true
	drawn = 0
	update_configuration_warnings()


func _on_world_changed() -> void:
	_is_stale = true


## Loading sheets takes a while, so a save of the same species keeps those that are there.
func _dress() -> void:
	_is_stale = false
	if not world.world_changed.is_connected(_on_world_changed):
		world.world_changed.connect(_on_world_changed)
	var models: Dictionary[String, String] = {}
	for species: WealdSpecies in world.read_species():
		var own: Array = [species.models.female, species.models.male, species.models.young]
		if not sprite_frames.has(species.name) and not sprite_frames.has_all(own):
			for model: String in own:
				models[model] = species.name
	if _canvas != null and models == _models:
		return
	_models = models
	_canvas = WealdAnimalCanvas.new()
	for problem: String in _add_frames(_canvas) + _load_sheets():
		push_warning("%s: %s" % [get_path(), problem])


func _add_frames(canvas: WealdAnimalCanvas) -> PackedStringArray:
	var problems: PackedStringArray = []
	for key: String in sprite_frames:
		if not canvas.add_frames(key, sprite_frames[key]):
			problems.append("The frames of `%s` need an animation called idle or default." % key)
	return problems


func _load_sheets() -> PackedStringArray:
	var problems: PackedStringArray = []
	var manifests: Dictionary = {}
	for model: String in _models:
		var path: String = sheets.path_join(model + ".json")
		if FileAccess.file_exists(path):
			manifests[model] = FileAccess.get_file_as_string(path)
		else:
			problems.append(
				"`%s` has no sprite frames, and there is no %s." % [_models[model], path]
			)
	if manifests.is_empty():
		return problems
	var layout: WealdAtlasLayout = _canvas.lay_out_models(manifests)
	if not layout.error.is_empty():
		return [layout.error]
	var layers: SheetLayers = SheetLayers.new(layout, _read_page, halves_sheets)
	if layers.texture == null:
		_canvas.lay_out_models({})
		return ["The sheet %s is missing or damaged." % sheets.path_join(layers.damaged)]
	var pixel: Image = Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
	pixel.fill(Color.WHITE)
	_white = ImageTexture.create_from_image(pixel)
	_material.shader = _SHADER
	_material.set_shader_parameter(&"layers", layers.texture)
	_canvas.sheet_material = _material.get_rid()
	_canvas.sheet_texture = _white.get_rid()
	return problems


func _read_page(file: String) -> Image:
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(sheets.path_join(file))
	var page: Image = Image.new()
	return page if not bytes.is_empty() and page.load_webp_from_buffer(bytes) == OK else null
