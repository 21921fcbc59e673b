extends HistoryCase
## Worlds from a dropped picture, and generated land from the dialog.

const POND: Rect2i = Rect2i(40, 30, 60, 40)


## A meadow that is twice as wide as it is deep, with a wood and a rock.
func _painting(has_pond: bool = true) -> Image:
	var image: Image = Image.create_empty(256, 128, false, Image.FORMAT_RGB8)
	image.fill(Color.LAWN_GREEN)
	image.fill_rect(Rect2i(160, 0, 96, 60), Color.DARK_GREEN)
	image.fill_rect(Rect2i(180, 90, 20, 20), Color.GRAY)
	if has_pond:
		image.fill_rect(POND, Color.BLUE)
	return image


func _drop(file: String, bytes: PackedByteArray) -> void:
	FileAccess.open(scratch(file), FileAccess.WRITE).store_buffer(bytes)
	get_window().files_dropped.emit(PackedStringArray([scratch(file)]))


func _covers() -> Array:
	var tiles: Array = [Vector2i(35, 25), Vector2i(100, 10), Vector2i(95, 50), Vector2i(5, 60)]
	return tiles.map(main.world.get_cover) + [main.world.get_map_extent()]


func test_a_dropped_picture_makes_a_world_that_survives_a_reload_and_a_file() -> void:
	var painted: Array = ["water", "forest", "rock", "grass", Vector2i(128, 64)]
	await launch("--size 24")
	_drop("My valley.PNG", _painting().save_png_to_buffer())
	check_equal([_covers(), names(), dialog()], [painted, ["My valley"], null], "the new world")
	main.world.step(50)
	var state: String = main.world.get_hash()
	var file: PackedByteArray = main.world.save_bytes()
	DirAccess.remove_absolute(scratch("My valley.PNG"))
	await launch()
	check_equal([_covers(), main.world.get_hash()], [painted, state], "the world that is resumed")
	await launch("--size 24")
	_drop("shared.weald", file)
	check_equal([_covers(), main.world.get_hash()], [painted, state], "the world from its file")


func test_other_kinds_of_picture_give_the_same_land_whatever_their_names_say() -> void:
	await launch("--size 24")
	var large: Image = _painting()
	large.resize(2560, 1280, Image.INTERPOLATE_NEAREST)
	for bytes: PackedByteArray in [large.save_jpg_to_buffer(), _painting().save_webp_to_buffer()]:
		WorldSource.found(main.world, "forest", "1", 24)
		_drop("photo.png", bytes)
		check_equal(_covers(), ["water", "forest", "rock", "grass", Vector2i(128, 64)], "the land")


func test_a_picture_that_makes_no_world_says_why_and_leaves_the_world_alone() -> void:
	await launch("--size 24 --seed 5")
	var sea: Image = _painting()
	sea.fill(Color.BLUE)
	var long: Image = Image.create_empty(9000, 2, false, Image.FORMAT_L8)
	var files: Dictionary[String, PackedByteArray] = {
		"no ground to stand on": sea.save_png_to_buffer(),
		"9000 by 2 pixels": long.save_png_to_buffer(),
		"not a PNG": "GIF89a and so on, and so on".to_ascii_buffer(),
		"is damaged": _painting().save_png_to_buffer().slice(0, 100),
	}
	var playing: Array = [main.world.get_hash(), main.world.seed]
	for reason: String in files:
		# The engine's decoder logs what it cannot read.
		Engine.print_error_messages = false
		_drop("bad.png", files[reason])
		Engine.print_error_messages = true
		check(dialog_text().contains(reason), "`%s` is in: %s" % [reason, dialog_text()])
		check_equal([main.world.get_hash(), main.world.seed], playing, "the world")


func test_a_picture_with_no_water_warns_of_thirst() -> void:
	await launch("--size 24")
	_drop("dry.png", _painting(false).save_png_to_buffer())
	await until(
		func() -> bool: return main.interface.get_toast().contains("no drinkable water"), "it warns"
	)


func test_the_dialog_founds_an_island() -> void:
	await launch("--size 24")
	tap_key(KEY_L)
	await press("New world")
	for button: String in ["Island", "Small", "Create"]:
		await press(button)
	var far: Vector2i = main.world.get_map_extent() - Vector2i.ONE
	var shores: Array = [Vector2i.ZERO, far].map(main.world.get_cover)
	check_equal([shores, names().size()], [["sea", "sea"], 1], "its corners, and the worlds kept")
