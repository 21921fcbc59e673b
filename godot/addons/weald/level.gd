@tool
class_name WealdLevel
extends Node2D
## Gives its parent, a [WealdWorld], the land of your level.
##
## It reads [member layers], or else [member image], just before the world starts, and sets
## [member WealdWorld.tile_transform] to match. With neither, the world keeps the land of its seed,
## with its corner at this node. In the editor it shows the land as the animals will know it.

## When the land is drawn over the level.
enum Preview { NEVER, IN_THE_EDITOR, ALWAYS }

const Survey = preload("level_survey.gd")
const Colours = preload("level_colours.gd")

const _MSEC_BETWEEN_LOOKS: int = 1000

## Square or isometric layers. A tile's cover is the last that they give it.
@export var layers: Array[TileMapLayer] = []:
	set(value):
		layers = value
		_update_preview()
## The layer of custom data, of type String, that holds each tile's cover: [code]grass[/code],
## [code]forest[/code], [code]marsh[/code], [code]dirt[/code], [code]road[/code],
## [code]shallows[/code], [code]water[/code], [code]sea[/code], [code]fence[/code] or
## [code]rock[/code]. A tile that leaves it empty is only decoration.
@export var custom_data: String = "cover":
	set(value):
		custom_data = value
		_update_preview()
## An [Image] or a [Texture2D] with a pixel for each tile.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "Image,Texture2D") var image: Resource:
	set(value):
		image = value
		_update_preview()
## The cover that each colour of [member image] stands for. A pixel takes the nearest.
@export var legend: Dictionary[Color, String] = {}:
	set(value):
		legend = value
		_update_preview()
## The size of a tile, unless [member layers] say.
@export var tile_size: Vector2 = Vector2(32, 32):
	set(value):
		tile_size = value
		_update_preview()
## The cover where no layer gives one, or where [member image] is clear.
@export var empty_cover: String = "rock":
	set(value):
		empty_cover = value
		_update_preview()
## When to draw the land, in a colour for each cover.
@export var preview: Preview = Preview.IN_THE_EDITOR:
	set(value):
		preview = value
		_update_preview()
## Reads the level again, as after you have edited its tile set or the world's settings.
@export_tool_button("Update preview", "Reload") var update_preview: Callable = _update_preview

## What the world has been told of each tile that [method refresh] has changed.
var _sent: Dictionary[Vector2i, String] = {}
var _warnings: PackedStringArray = []
var _picture: ImageTexture
var _pictured_revision: int = 0
var _is_preview_due: bool = false
var _next_look_msec: int = 0
var _sources_hash: int = 0
## A level that could not be read leaves the world on an older land, which must not be shown.
var _is_sound: bool = true

@onready var _world: WealdWorld = get_parent() as WealdWorld


func _ready() -> void:
	if _world != null:
		_world.world_changed.connect(_on_world_changed)
	if Engine.is_editor_hint():
		return
	var problem: String = read()
	if not problem.is_empty():
		push_error("%s cannot be read: %s" % [get_path(), problem])
		# Animals on another land than the level's would only hide the fault.
		if _world != null:
			_world.autostart = false


func _process(_delta: float) -> void:
	if Engine.is_editor_hint() and Time.get_ticks_msec() >= _next_look_msec:
		_look_for_edits()
	if _is_previewed() and (_picture == null or _pictured_revision != _world.get_land_revision()):
		_picture = Colours.picture_of(_world)
		_pictured_revision = _world.get_land_revision()
		queue_redraw()


func _draw() -> void:
	if _is_previewed() and _picture != null:
		var item: RID = get_canvas_item()
		RenderingServer.canvas_item_set_z_index(item, RenderingServer.CANVAS_ITEM_Z_MAX)
		RenderingServer.canvas_item_set_default_texture_filter(
			item, RenderingServer.CANVAS_ITEM_TEXTURE_FILTER_NEAREST
		)
		draw_set_transform_matrix(global_transform.affine_inverse() * _world.tile_transform)
		draw_texture_rect(_picture, Rect2(Vector2.ZERO, _world.get_map_extent()), false)


func _get_configuration_warnings() -> PackedStringArray:
	return _warnings


## Gives the world this land for its next [method WealdWorld.start]. It is called when the node is
## ready, so call it yourself only if you build the level later. Returns [code]""[/code], or what
## is wrong.
func read() -> String:
	if _world == null:
		return "its parent must be a WealdWorld"
	var survey: Survey = Survey.new(self)
	if not survey.problem.is_empty():
		return survey.problem
	survey.measure()
	var problem: String = _world.set_land(survey.dimensions, survey.read_covers(), [])
	if problem.is_empty():
		_world.tile_transform = survey.tiles
	return problem


## Tells the living world of the walls, gates and bridges that you have changed. Name the
## [param cells] of the first layer, or the pixels, that changed; with none, it compares them all.
## The land cannot grow. Returns [code]""[/code], or what is wrong.
func refresh(cells: Array[Vector2i] = []) -> String:
	if _world == null or not _world.is_started():
		return "its world has not started"
	var survey: Survey = Survey.new(self)
	if not survey.problem.is_empty() or not survey.has_source():
		return survey.problem if survey.has_source() else "it has neither layers nor an image"
	survey.tiles = _world.tile_transform
	survey.dimensions = _world.get_map_extent()
	var changed: Dictionary[String, Array] = {}
	for tile: Vector2i in survey.tiles_of(cells):
		var cover: String = survey.cover_of(tile)
		if cover != _sent.get(tile, _world.get_cover(tile)):
			changed.get_or_add(cover, [] as Array[Vector2i]).append(tile)
	for cover: String in changed:
		var problem: String = _world.change_land(changed[cover], cover)
		if not problem.is_empty():
			return problem
		for tile: Vector2i in changed[cover]:
			_sent[tile] = cover
	return ""


func _on_world_changed() -> void:
	_sent.clear()
	_picture = null


func _is_previewed() -> bool:
	var least: Preview = Preview.IN_THE_EDITOR if Engine.is_editor_hint() else Preview.ALWAYS
	return preview >= least and _world != null and _world.is_started() and _is_sound


## A layer does not signal when it is painted or moved.
func _look_for_edits() -> void:
	_next_look_msec = Time.get_ticks_msec() + _MSEC_BETWEEN_LOOKS
	var sources: Array = [global_transform]
	if _world != null:
		sources += [_world.world, _world.settings, _world.seed, _world.size, _world.overrides]
	for layer: Variant in layers:
		if is_instance_valid(layer) and layer.is_inside_tree():
			sources += [layer.global_transform, layer.tile_set, layer.tile_map_data]
	if sources.hash() != _sources_hash:
		_sources_hash = sources.hash()
		_update_preview()


func _update_preview() -> void:
	queue_redraw()
	if Engine.is_editor_hint() and is_node_ready() and not _is_preview_due:
		_is_preview_due = true
		_found_for_preview.call_deferred()


## In the editor the world is founded, and never plays.
func _found_for_preview() -> void:
	_is_preview_due = false
	if not is_inside_tree():
		return
	_world = get_parent() as WealdWorld
	var problem: String = read()
	if problem.is_empty():
		problem = _world.start()
	_is_sound = problem.is_empty()
	_warnings = _world.get_land_notes() if _is_sound else PackedStringArray([problem])
	_on_world_changed()
	queue_redraw()
	update_configuration_warnings()
