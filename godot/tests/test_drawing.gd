extends Case
## What reaches the screen.

const FOLDER: String = "user://test_sprites"


func _mean(image: Image) -> Color:
	var small: Image = image.duplicate()
	small.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	return small.get_pixel(0, 0)


func _difference(a: Color, b: Color) -> float:
	return absf(a.r - b.r) + absf(a.g - b.g) + absf(a.b - b.b)


func _picture(main: Main) -> Image:
	main.stage.paint()
	await frames(1)
	return screenshot()


## How many pixels just above a point of the screen the sprites change, out of 100.
func _sprite_pixels(main: Main, at: Vector2) -> int:
	var with: Image = await _picture(main)
	main.stage.sprites.hide()
	var without: Image = screenshot()
	main.stage.sprites.show()
	var changed: int = 0
	for index: int in 100:
		@warning_ignore("integer_division")
		var pixel: Vector2i = (
			at + Vector2(index % 10 - 5, -index / 10 - 4) * 2.0 * main.stage.camera.zoom
		)
		changed += int(_difference(with.get_pixelv(pixel), without.get_pixelv(pixel)) > 0.1)
	return changed


func test_animals_have_pixels_at_every_corner_after_far_pans_and_zooms() -> void:
	var main: Main = await open_viewer("--size 300 --speed 0")
	var camera: StageCamera = main.stage.camera
	for corner: Vector2 in [Vector2(0, 0), Vector2(300, 300), Vector2(0, 300), Vector2(300, 0)]:
		camera.jump_to(Vector2(150, 150), 0.01)
		await _picture(main)
		var place: Vector2 = main.world.locate(main.world.find_nearest(corner, INF))
		camera.jump_to(place, 2.0)
		var pixels: int = await _sprite_pixels(main, camera.to_screen(place))
		check(pixels > 10, "the animal nearest %s has pixels: %d" % [corner, pixels])


func test_frames_from_past_2048_pixels_of_a_page_draw_exactly() -> void:
	var page: Image = Image.create_empty(4096, 4096, false, Image.FORMAT_RGBA8)
	var rects: Array = []
	# 2,304 frames over more than one layer. Each row of the page is a direction with its own green.
	for index: int in 16 * 144:
		@warning_ignore("integer_division")
		var rect: Rect2i = Rect2i(4095 - 61 - index % 48 * 63, 4095 - 61 - index / 48 * 63, 61, 61)
		@warning_ignore("integer_division")
		page.fill_rect(rect, Color(1.0, index / 144 / 15.0, 1.0))
		rects.append([0, rect.position.x, rect.position.y, 61, 61, 30, 60])
	var manifest: Dictionary = {
		"pages": ["page.webp"],
		"directions": 16,
		"pixels_per_tile": 90.51,
		"length": 1.0,
		"clips": {"idle": {"frames": 144, "loop": true, "rects": rects}},
	}
	DirAccess.make_dir_recursive_absolute(FOLDER)
	page.save_webp(FOLDER.path_join("page.webp"))
	FileAccess.open(FOLDER.path_join("block.json"), FileAccess.WRITE).store_string(str(manifest))

	var main: Main = await open_viewer("--size 32 --speed 0")
	main.stage.sprites.folder = FOLDER
	var looks: PackedStringArray = []
	for look: String in ["deer.look.", "wolf.look."]:
		looks.append_array(
			["female", "male", "young"].map(
				func(who: String) -> String: return "species.%s%s=block" % [look, who]
			)
		)
	main.world.overrides = looks
	check_equal(main.world.start() + main.stage.sprite_problem, "", "problem")
	var frame: Dictionary = main.world.get_frame()
	var checked: int = 0
	for index: int in frame["ids"].size():
		var place: Vector2 = frame["positions"][index]
		var crowd: Callable = func(other: Vector2) -> bool: return other.distance_to(place) < 1.1
		if checked == 6 or Array(frame["positions"]).filter(crowd).size() > 1:
			continue
		checked += 1
		main.stage.camera.jump_to(place, 2.0)
		var image: Image = await _picture(main)
		var turns: float = WealdPainter.to_picture(frame["headings"][index]).angle() / TAU
		var colour: Color = image.get_pixelv(main.stage.camera.to_screen(place) + Vector2(0, -25))
		var green: float = colour.g / ((colour.r + colour.b) / 2.0)
		check_near(green, posmod(roundi(turns * 16.0), 16) / 15.0, 0.06, "the direction's green")
	check(checked >= 3, "enough animals stood apart")
	for file: String in ["page.webp", "block.json", ""]:
		DirAccess.remove_absolute(FOLDER.path_join(file))


func test_a_phone_gets_smaller_sheets_that_show_the_same_picture() -> void:
	var pictures: Array[Image] = []
	var bytes: Array[int] = []
	for most: float in [INF, SpriteLayer.PHONE_BYTES]:
		SpriteLayer.most_bytes = most
		var main: Main = await open_viewer("--world planet --size 48 --view ground --speed 0")
		pictures.append(await _picture(main))
		bytes.append(SpriteLayer.get_texture_bytes())
		if most != INF:
			var all: float = Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED)
			check(all < 150e6, "all the textures take %d bytes" % all)
		main.free()
	SpriteLayer.most_bytes = INF
	check(bytes[0] > 400e6 and bytes[1] <= SpriteLayer.PHONE_BYTES, "the sheets take %s" % [bytes])
	var difference: Dictionary = pictures[0].compute_image_metrics(pictures[1], true)
	check(difference["mean"] > 0.0 and difference["mean"] < 4.0, "they differ by %s" % difference)


func test_night_autumn_and_snow_show_and_animals_stay_legible() -> void:
	var main: Main = await open_viewer("--size 32 --speed 0")
	var place: Vector2 = main.world.locate(main.world.get_frame()["ids"][0])
	main.stage.camera.jump_to(place)
	await _picture(main)
	main.stage.set_process(false)
	var moments: Dictionary[String, Vector2] = {
		"summer": Vector2(0.5, 0.5),
		"night": Vector2(0.0, 0.5),
		"autumn": Vector2(0.5, 0.8),
		"winter": Vector2(0.5, 0.03),
	}
	var mean: Dictionary[String, Color] = {}
	for moment: String in moments:
		main.stage.atmosphere.show_moment(moments[moment].x, moments[moment].y)
		mean[moment] = _mean(screenshot())
	var day: float = mean["summer"].get_luminance()
	check_near(mean["night"].get_luminance() / day, 0.65, 0.2, "night's share of the day's light")
	check(
		mean["night"].b / mean["night"].r > 1.3 * mean["summer"].b / mean["summer"].r, "blue night"
	)
	check(mean["autumn"].r > mean["summer"].r + 0.03, "autumn is warmer")
	check(mean["winter"].b > mean["summer"].b + 0.15, "winter is whiter")


func test_water_moves_while_playing_and_nothing_is_drawn_while_paused() -> void:
	var main: Main = await open_viewer("--size 48 --speed 0 --set map.ponds=1")
	var ponds: Array[Vector2i] = []
	for index: int in 48 * 48:
		@warning_ignore("integer_division")
		var tile: Vector2i = Vector2i(index % 48, index / 48)
		var around: Array = [tile + Vector2i.ONE, tile - Vector2i.ONE]
		if around.all(func(near: Vector2i) -> bool: return main.world.get_ground(near) == "water"):
			ponds.append(tile)
	main.stage.camera.jump_to(Vector2(ponds[0]) + Vector2(0.5, 0.5))
	var water: Rect2i = Rect2i(WINDOW / 2 - Vector2i(20, 10), Vector2i(40, 20))
	var before: Image = (await _picture(main)).get_region(water)
	check(_mean(before).b > _mean(before).r + 0.1, "a pond is blue")

	await frames(3)
	var drawn: int = Engine.get_frames_drawn()
	await frames(10)
	check_equal(Engine.get_frames_drawn() - drawn, 0, "frames drawn while paused")
	main.world.paused = false
	await until(func() -> bool: return main.world.get_tick() > 8, "it plays again")
	check(Engine.get_frames_drawn() > drawn, "frames are drawn while playing")
	check(screenshot().get_region(water).get_data() != before.get_data(), "the water moved")


func test_a_window_without_the_focus_slows_its_frames() -> void:
	var main: Main = await open_viewer("--size 8")
	main.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_OUT)
	check_equal(Engine.max_fps, Pacing.UNFOCUSED_FPS, "limit without the focus")
	main.propagate_notification(NOTIFICATION_APPLICATION_FOCUS_IN)
	check_equal(Engine.max_fps, 0, "limit with it")


func test_the_whole_map_takes_few_draw_calls() -> void:
	var main: Main = await open_viewer("--speed 0 --zoom 0")
	await _picture(main)
	var calls: int = get_viewport().get_render_info(
		Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)
	check_equal(main.stage.animals_drawn, main.world.get_frame()["ids"].size(), "animals drawn")
	check(calls > 0 and calls <= 10, "%d draw calls" % calls)
