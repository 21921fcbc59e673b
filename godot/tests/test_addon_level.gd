extends AddonCase
## A game's own land.

const COVERS: PackedStringArray = ["grass", "water", "road", ""]
const CORNER: Vector2i = Vector2i(-7, -3)


func _layer(shape: TileSet.TileShape = TileSet.TILE_SHAPE_SQUARE) -> TileMapLayer:
	var tiles: TileSet = TileSet.new()
	tiles.tile_shape = shape
	tiles.tile_size = Vector2i(16, 8)
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "cover")
	tiles.set_custom_data_layer_type(0, TYPE_STRING)
	var source: TileSetAtlasSource = TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(
		Image.create_empty(64, 16, false, Image.FORMAT_RGBA8)
	)
	tiles.add_source(source, 0)
	for index: int in COVERS.size():
		source.create_tile(Vector2i(index, 0))
		source.get_tile_data(Vector2i(index, 0), 0).set_custom_data("cover", COVERS[index])
	var layer: TileMapLayer = TileMapLayer.new()
	layer.tile_set = tiles
	layer.position = Vector2(300, 100)
	layer.scale = Vector2(1.5, 1.5)
	add_child(layer)
	return layer


func _paint(layer: TileMapLayer, cell: Vector2i, cover: String) -> void:
	layer.set_cell(cell, 0, Vector2i(COVERS.find(cover), 0))


## 24 by 10 cells, with a river down the column 4.
func _river(shape: TileSet.TileShape = TileSet.TILE_SHAPE_SQUARE) -> TileMapLayer:
	var layer: TileMapLayer = _layer(shape)
	for y: int in range(CORNER.y, CORNER.y + 10):
		for x: int in range(CORNER.x, CORNER.x + 24):
			_paint(layer, Vector2i(x, y), "water" if x == 4 else "grass")
	return layer


func _found(level: WealdLevel) -> WealdWorld:
	var world: WealdWorld = unstarted()
	world.add_child(level)
	add_child(world)
	return world


func _level(layers: Array[TileMapLayer]) -> WealdLevel:
	var level: WealdLevel = WealdLevel.new()
	level.layers = layers
	return level


func test_every_cell_is_the_tile_that_lies_under_it() -> void:
	for shape: TileSet.TileShape in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_ISOMETRIC]:
		var layer: TileMapLayer = _river(shape)
		var decoration: TileMapLayer = _layer(shape)
		_paint(decoration, Vector2i(4, 0), "")
		var world: WealdWorld = _found(_level([layer, decoration]))
		for cell: Vector2i in layer.get_used_cells():
			var middle: Vector2 = layer.to_global(layer.map_to_local(cell))
			var tile: Vector2i = world.to_tiles(middle).floor()
			check_equal(world.get_cover(tile), "water" if cell.x == 4 else "grass", str(cell))
			check(
				world.to_game(Vector2(tile) + Vector2(0.5, 0.5)).is_equal_approx(middle), "middle"
			)
		if shape == TileSet.TILE_SHAPE_SQUARE:
			check_equal(world.get_map_extent(), Vector2i(24, 10), "extent")
		else:
			check_equal(world.get_cover(Vector2i.ZERO), "rock", "a corner with no cell")


func test_a_bridge_that_is_built_in_play_is_crossed_and_is_in_the_save() -> void:
	var layer: TileMapLayer = _river()
	var level: WealdLevel = _level([layer])
	var world: WealdWorld = _found(level)
	var deer: int = add_animal(world, "deer", Vector2(6.5, 1.5))
	var far_bank: Vector2 = Vector2(16.5, 1.5)
	world.steer_animal(deer, far_bank, "run")
	seconds(world, 15)
	check(world.locate(deer).x < 11.0, "the river stops it")

	var bridge: Vector2i = Vector2i(4, 5)
	for cover: String in ["road", "water", "road"]:
		_paint(layer, bridge, cover)
		check_equal(level.refresh([bridge]), "", "refresh")
	seconds(world, 15)
	check(world.locate(deer).distance_to(far_bank) < 0.5, "it goes by the bridge")

	var save: PackedByteArray = world.save_bytes()
	_paint(layer, bridge, "water")
	level.refresh()
	world.step(1)
	check_equal(world.get_cover(bridge - CORNER), "water", "after the bridge has gone")
	world.load_bytes(save)
	check_equal(world.get_cover(bridge - CORNER), "road", "after loading")


func test_an_image_gives_a_tile_for_each_pixel() -> void:
	var image: Image = Image.create_empty(30, 3, false, Image.FORMAT_RGBA8)
	image.fill(Color(0.1, 0.8, 0.2))
	image.set_pixel(20, 1, Color(0.2, 0.1, 0.9))
	image.set_pixel(0, 0, Color.TRANSPARENT)
	for source: Resource in [image, ImageTexture.create_from_image(image)]:
		var level: WealdLevel = WealdLevel.new()
		level.image = source
		level.legend = {Color.GREEN: "grass", Color.BLUE: "water"}
		level.position = Vector2(10, 20)
		var world: WealdWorld = _found(level)
		var covers: Array = [Vector2i(20, 1), Vector2i(29, 2), Vector2i.ZERO].map(world.get_cover)
		check_equal(covers, ["water", "grass", "rock"], "covers")
		check_equal(world.to_game(Vector2(2, 1)), Vector2(74, 52), "transform")


func test_an_array_gives_covers_and_heights_until_it_is_taken_back() -> void:
	var world: WealdWorld = unstarted()
	add_child(world)
	var covers: Array = range(16).map(func(tile: int) -> String: return COVERS[tile % 8 / 7])
	check_equal(world.set_land(Vector2i(8, 2), covers, range(16)), "", "set")
	world.start()
	check_equal(world.get_cover(Vector2i(7, 1)), "water", "cover")
	check_near(world.get_height(Vector2(3.5, 1.5)), 11.0, 0.1, "height")
	world.set_land(Vector2i.ZERO, [], [])
	world.start()
	check_equal(world.get_map_extent(), Vector2i(96, 96), "the seed's own land")


func test_a_level_that_cannot_be_read_says_why_and_leaves_the_land() -> void:
	var level: WealdLevel = _level([_river()])
	var world: WealdWorld = _found(level)
	var before: String = world.get_hash()
	# Any reading that went through would now change the land.
	level.layers[0].erase_cell(Vector2i.ZERO)
	var vast: TileMapLayer = _river()
	_paint(vast, Vector2i(30000, 30000), "grass")
	for bad: Array in [
		["custom_data", "soil", "`soil`"],
		["empty_cover", "lava", "lava"],
		["layers", [_layer()] as Array[TileMapLayer], "no tiles"],
		["layers", [_river(TileSet.TILE_SHAPE_HEXAGON)] as Array[TileMapLayer], "neither square"],
		["layers", [vast] as Array[TileMapLayer], "30008 by 30004"],
		["layers", [null] as Array[TileMapLayer], "missing"],
	]:
		var sound: Variant = level.get(bad[0])
		level.set(bad[0], bad[1])
		check(level.read().contains(bad[2]), "`%s` names %s" % [level.read(), bad[2]])
		level.set(bad[0], sound)
	check(world.set_land(Vector2i(8, 8), ["grass"], []).contains("1 values"), "too few tiles")
	check(world.change_land([Vector2i(-1, 0)], "fence").contains("not on the map"), "off the map")
	check(world.change_land([Vector2i.ONE], "moat").contains("moat"), "an unknown cover")
	world.start()
	check_equal(world.get_hash(), before, "the land that it had")


func test_the_preview_shows_each_cover_where_it_lies_and_follows_changes() -> void:
	get_window().size = WINDOW
	var level: WealdLevel = _level([_river()])
	var world: WealdWorld = _found(level)
	var colour_at: Callable = func(tile: Vector2) -> Color:
		return screenshot().get_pixelv(world.to_game(tile + Vector2(0.5, 0.5)))
	await frames(2)
	var bare: Color = colour_at.call(Vector2(11, 4))
	check_equal(colour_at.call(Vector2(10, 4)), bare, "a game shows none")
	level.preview = WealdLevel.Preview.ALWAYS
	await frames(3)
	check(colour_at.call(Vector2(11, 4)).b > bare.b + 0.3, "the river is blue")
	check(colour_at.call(Vector2(10, 4)).g > bare.g + 0.2, "its bank is green")
	world.change_land([Vector2i(10, 4)], "rock")
	world.step(1)
	await frames(3)
	check(colour_at.call(Vector2(10, 4)).r > bare.r + 0.35, "a new wall is red")


func test_a_wall_on_whole_coordinates_is_rock() -> void:
	var world: WealdWorld = unstarted()
	world.overrides = ["map.size=24", "map.ponds=0", "map.walls=[[10, 4, 10, 12]]"]
	add_child(world)
	for y: int in range(4, 12):
		check_equal(world.get_ground(Vector2i(10, y)), "rock", "row %d" % y)
	check_equal(world.get_ground(Vector2i(9, 8)), "dirt", "beside it")
