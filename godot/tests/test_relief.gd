extends Case
## Hills, and changes to the land, as they reach the screen and the mouse.

const HILLS: String = "--size 64 --speed 0 --set land.relief=16 --set land.proportions=1.5"
## Its only pond is dug at its third tick.
const POND_TO_COME: String = """
base = "forest"
map = { size = 32, ponds = 0 }

[[schedule]]
after_ticks = 2
reshape = { ground = "water", at = [16, 16], radius = 5 }
"""


func _picture(main: Main) -> Image:
	main.stage.paint()
	await frames(1)
	return screenshot()


func _places(main: Main) -> Array[Vector2]:
	var places: Array[Vector2] = []
	var extent: Vector2i = main.world.get_map_extent()
	for y: int in range(2, extent.y - 2):
		for x: int in range(2, extent.x - 2):
			places.append(Vector2(x, y) + Vector2(0.5, 0.5))
	return places


## How many tiles nearer than a place the ground is that is drawn this many pixels above it.
func _cover_over(main: Main, place: Vector2, pixels: float) -> float:
	var surface: WealdSurface = main.stage.camera.shape.surface
	return surface.find_place(surface.show_place(place) + Vector2.UP * pixels).x - place.x


func _is_blue(colour: Color) -> bool:
	return colour.b > colour.r + 0.1


func test_the_water_on_screen_is_where_a_click_finds_it() -> void:
	var main: Main = await open_viewer(HILLS + " --set land.sea=0.3 --set land.marsh=0")
	main.stage.camera.jump_to(main.stage.camera.shape.get_middle_place(), 0.1)
	main.stage.paint()
	main.stage.set_process(false)
	main.stage.sprites.hide()
	main.stage.atmosphere.hide()
	var image: Image = screenshot()
	var agreed: Dictionary[String, Array] = {"sea": [], "grass": []}
	var moved: int = 0
	for y: int in range(0, WINDOW.y, 6):
		for x: int in range(0, WINDOW.x, 6):
			var at: Vector2 = Vector2(x, y) + Vector2(0.5, 0.5)
			var place: Vector2 = main.stage.to_place(at)
			var cover: String = main.world.get_cover(place) if place.is_finite() else ""
			if agreed.has(cover):
				agreed[cover].append(_is_blue(image.get_pixel(x, y)) == (cover == "sea"))
				moved += int(main.world.get_height(place) > 3.0)
				check_near(main.stage.to_pixel(place).distance_to(at), 0.0, 0.1, "the way back")
	for cover: String in agreed:
		var share: float = agreed[cover].count(true) / float(agreed[cover].size())
		check(share > 0.93, "%s of the %s has its colour" % [share, cover])
	check(moved > 100, "%d of the places are on a hill" % moved)


func test_an_animal_on_a_hill_is_drawn_followed_and_clicked_there() -> void:
	var main: Main = await open_viewer(HILLS)
	var highest: int = 0
	var height: float = 0.0
	for id: int in main.world.read_frame().ids:
		var place: Vector2 = main.world.locate(id)
		var is_alone: bool = main.world.find_nearest(place + Vector2(-0.3, -0.3), 9.0) == id
		if is_alone and main.world.get_height(place) > height and _cover_over(main, place, 0) < 0.1:
			highest = id
			height = main.world.get_height(place)
	check(height > 3.0, "an animal stands %s tiles up" % height)
	main.stage.camera.jump_to(main.world.locate(highest), 1.0)
	await _picture(main)
	var foot: Vector2 = main.stage.to_pixel(main.world.locate(highest))
	check_near(foot.distance_to(WINDOW / 2.0), 0.0, 1.0, "pixels from the middle")
	click(foot + Vector2.UP * 14.0)
	check_equal(main.stage.selected, highest, "the animal that is clicked")


func test_a_hill_hides_what_stands_behind_it() -> void:
	var main: Main = await open_viewer(HILLS)
	var places: Array[Vector2] = _places(main)
	var changed: Array[bool] = []
	for is_hidden: bool in [true, false]:
		var fits: Callable = func(place: Vector2) -> bool:
			var nearer: float = _cover_over(main, place, 40.0 if is_hidden else 0.0)
			return nearer > 2.5 if is_hidden else nearer < 0.1 and main.world.get_height(place) > 3
		var index: int = places.find_custom(fits)
		if not check(index >= 0, "there is such a place"):
			return
		main.stage.camera.jump_to(places[index], 1.0)
		await _picture(main)
		var foot: Vector2 = main.stage.to_point(places[index])
		var depth: float = WealdPainter.to_picture(places[index]).y
		var probe: Vector2i = main.stage.to_pixel(places[index]) + Vector2.UP * 10.0
		var shots: Array[Color] = []
		# One post, as the painter would pack it, and then none.
		for alpha: float in [1.0, 0.0]:
			var post: PackedFloat32Array = [20, 0, depth, foot.x - 10, 0, 20, 0, foot.y - 20]
			post.append_array([7 * 64, 1, 0, alpha, 0, 0, 20, 20])
			main.stage.sprites.show_buffer(post, main.stage.camera.get_view())
			shots.append(screenshot().get_pixelv(probe))
		changed.append(shots[0] != shots[1])
	check_equal(changed, [false, true] as Array[bool], "seen behind a hill, and in front of one")


func test_the_camera_keeps_to_a_long_map() -> void:
	var main: Main = await open_viewer(HILLS)
	var map: Rect2 = Rect2(Vector2.ZERO, main.world.get_map_extent()).grow(0.3)
	for turn: int in 8:
		main.stage.camera.pan(Vector2.from_angle(turn * TAU / 8.0) * 20000.0, true)
		var place: Vector2 = main.stage.camera.shape.surface.find_place(
			main.stage.camera.position + Vector2.DOWN * 4.0
		)
		check(map.has_point(place), "after pan %d it is over %s" % [turn, place])


func test_the_picture_and_the_minimap_follow_a_change_of_the_land_and_a_seek_back() -> void:
	var folder: DirAccess = DirAccess.create_temp("weald")
	var file: String = folder.get_current_dir().path_join("pond.toml")
	FileAccess.open(file, FileAccess.WRITE).store_string(POND_TO_COME)
	var main: Main = await open_viewer("--speed 0 --at 16,16 --world " + file, Vector2i(960, 540))
	main.stage.sprites.hide()
	var minimap: TextureRect = main.watching.minimap.get_node("%Land")
	var is_wet: Callable = func() -> Array:
		var map: Image = minimap.texture.get_image()
		var colours: Array = [screenshot().get_pixel(480, 270), map.get_pixelv(map.get_size() / 2)]
		return colours.map(_is_blue)
	check_equal(is_wet.call(), [false, false], "water at first")
	main.world.step(6)
	await until(func() -> bool: return is_wet.call() == [true, true], "both show the pond")
	main.history.travel.go_to(0)
	await until(func() -> bool: return is_wet.call() == [false, false], "it is gone again")
