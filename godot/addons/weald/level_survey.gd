@tool
extends RefCounted
## Reads the cover of each tile from the layers or the image of a [WealdLevel].

## A side that the world is sure to refuse, so that no time is spent on reading it.
const TOO_LONG: int = 1025

## Why the level cannot be read, or "".
var problem: String = ""
## From the world's tiles to the game's global coordinates, and how many tiles there are.
var tiles: Transform2D
var dimensions: Vector2i = Vector2i.ZERO

var _level: WealdLevel
var _pixels: Image
var _covers_by_colour: Dictionary[Color, String] = {}


func _init(level: WealdLevel) -> void:
	_level = level
	tiles = level.global_transform.scaled_local(level.tile_size)
	if not level.layers.is_empty():
		problem = _check_layers()
	elif level.image != null:
		problem = _open_image()


func has_source() -> bool:
	return not _level.layers.is_empty() or _level.image != null


## Works out [member tiles] and [member dimensions] from what the level holds.
func measure() -> void:
	if _pixels != null:
		dimensions = _pixels.get_size()
	elif has_source():
		var grid: Transform2D = _grid_of(_level.layers[0])
		var to_grid: Transform2D = grid.affine_inverse()
		var least: Vector2i = Vector2i.MAX
		var most: Vector2i = Vector2i.MIN
		for layer: TileMapLayer in _level.layers:
			for cell: Vector2i in layer.get_used_cells():
				var tile: Vector2i = (to_grid * layer.to_global(layer.map_to_local(cell))).floor()
				least = least.min(tile)
				most = most.max(tile)
		tiles = grid.translated_local(least)
		dimensions = most - least + Vector2i.ONE


func read_covers() -> PackedStringArray:
	if maxi(dimensions.x, dimensions.y) >= TOO_LONG:
		return []
	return PackedStringArray(tiles_of([]).map(cover_of))


## The world's tiles at some cells or pixels, or all of them by rows.
func tiles_of(cells: Array[Vector2i]) -> Array[Vector2i]:
	var found: Array[Vector2i] = []
	for row: int in dimensions.y if cells.is_empty() else 0:
		for column: int in dimensions.x:
			found.append(Vector2i(column, row))
	for cell: Vector2i in cells:
		var tile: Vector2i = cell
		if _pixels == null:
			var layer: TileMapLayer = _level.layers[0]
			tile = (tiles.affine_inverse() * layer.to_global(layer.map_to_local(cell))).floor()
		if Rect2i(Vector2i.ZERO, dimensions).has_point(tile):
			found.append(tile)
	return found


func cover_of(tile: Vector2i) -> String:
	if _pixels != null:
		var is_inside: bool = Rect2i(Vector2i.ZERO, _pixels.get_size()).has_point(tile)
		return _cover_of_colour(_pixels.get_pixelv(tile) if is_inside else Color.TRANSPARENT)
	var middle: Vector2 = tiles * (Vector2(tile) + Vector2(0.5, 0.5))
	var cover: String = _level.empty_cover
	for layer: TileMapLayer in _level.layers:
		var data: TileData = layer.get_cell_tile_data(layer.local_to_map(layer.to_local(middle)))
		if data != null and not data.get_custom_data(_level.custom_data).is_empty():
			cover = data.get_custom_data(_level.custom_data)
	return cover


func _check_layers() -> String:
	for layer: TileMapLayer in _level.layers:
		if not is_instance_valid(layer) or layer.tile_set == null or not layer.is_inside_tree():
			return "one of its layers is missing, is outside the tree, or has no tile set"
		var tile_set: TileSet = layer.tile_set
		var data: int = tile_set.get_custom_data_layer_by_name(_level.custom_data)
		if data < 0 or tile_set.get_custom_data_layer_type(data) != TYPE_STRING:
			var text: String = "the tile set of %s has no custom data of type String called `%s`"
			return text % [layer.name, _level.custom_data]
		if not tile_set.tile_shape in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC]:
			return "the tiles of %s are neither square nor isometric" % layer.name
	var has_tiles: Callable = func(it: TileMapLayer) -> bool: return it.get_used_rect().has_area()
	return "" if _level.layers.any(has_tiles) else "its layers have no tiles"


func _open_image() -> String:
	var source: Resource = _level.image
	_pixels = source.get_image() if source is Texture2D else source as Image
	if _pixels == null or _pixels.is_empty() or _pixels.is_compressed():
		return "its image is empty, or is compressed for video memory"
	return "its image needs a legend" if _level.legend.is_empty() else ""


## Whichever way an isometric layer numbers its cells, they make one lattice of diamonds.
func _grid_of(layer: TileMapLayer) -> Transform2D:
	var size: Vector2 = layer.tile_set.tile_size
	var grid: Transform2D = Transform2D.IDENTITY.scaled(size)
	if layer.tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		grid = Transform2D(size / 2.0, Vector2(-size.x, size.y) / 2.0, Vector2.ZERO)
	grid.origin = layer.map_to_local(Vector2i.ZERO) - (grid.x + grid.y) / 2.0
	return layer.global_transform * grid


func _cover_of_colour(colour: Color) -> String:
	if colour.a < 0.5:
		return _level.empty_cover
	if not _covers_by_colour.has(colour):
		var least: float = INF
		for known: Color in _level.legend:
			var gap: Color = known - colour
			var distance: float = Vector3(gap.r, gap.g, gap.b).length_squared()
			if distance < least:
				least = distance
				_covers_by_colour[colour] = _level.legend[known]
	return _covers_by_colour[colour]
