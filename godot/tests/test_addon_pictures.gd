extends AddonCase
## Animals among a game's own nodes.

const HERE: Vector2 = Vector2(20.5, 11.5)
const ISOMETRIC: Transform2D = Transform2D(Vector2(64, 32), Vector2(-64, 32), Vector2(-256, -844))
const PUPPET: String = """extends %s
var ids: Array[int] = []
var clip: StringName
func _take_animal(id: int) -> void:
	ids.append(id)
func _pose_animal(shown: StringName, _phase: float, _facing: float) -> void:
	clip = shown
"""


func _texture(colour: Color, size: int = 12) -> ImageTexture:
	var image: Image = Image.create_empty(size, size, false, Image.FORMAT_RGBA8)
	image.fill(colour)
	return ImageTexture.create_from_image(image)


func _sorted(world: WealdWorld) -> WealdAnimals:
	var things: Node2D = Node2D.new()
	things.y_sort_enabled = true
	add_child(things)
	var animals: WealdAnimals = WealdAnimals.new()
	animals.world = world
	animals.sheets = "res://sprites"
	things.add_child(animals)
	return animals


func _colour_at(point: Vector2) -> Color:
	await frames(2)
	return screenshot().get_pixelv(point)


func _scene(root_class: String) -> PackedScene:
	var script: GDScript = GDScript.new()
	script.source_code = PUPPET % root_class
	script.reload()
	var root: Node = script.new()
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func test_the_frame_tells_clip_phase_and_facing() -> void:
	var world: WealdWorld = meadow()
	var deer: int = add_animal(world, "deer", HERE)
	var clip: Callable = func() -> String:
		return WealdWorld.get_clip_names()[world.read_frame().clips[0]]
	seconds(world, 2)
	check_equal(clip.call(), "rest", "at first")
	for gait: String in ["walk", "run"]:
		world.steer_animal(deer, Vector2(20.5, 1.5 if gait == "walk" else 21.0), gait)
		seconds(world, 3)
		check_equal(clip.call(), gait, "clip")
		var before: float = world.read_frame().phases[0]
		world.step(1)
		var stride: float = 0.7 / 0.5 if gait == "walk" else 1.9 / 1.25
		check_near(fposmod(world.read_frame().phases[0] - before, 1.0), stride / 15, 0.02, "phase")
	check_near(world.read_frame().facings[0], PI / 2.0, 0.1, "facing south from above")
	world.tile_transform = ISOMETRIC
	world.start()
	world.steer_animal(add_animal(world, "deer", HERE), Vector2(20.5, 21.0), "walk")
	seconds(world, 3)
	check_near(world.read_frame().facings[0], ISOMETRIC.y.angle(), 0.1, "south, isometric")


func test_wealds_sprites_are_sorted_among_the_games_own() -> void:
	var world: WealdWorld = meadow()
	var deer: int = add_animal(world, "deer", HERE)
	world.order_animal(deer, "stand")
	add_animal(world, "wolf", Vector2(38, 1))
	seconds(world, 4)
	var animals: WealdAnimals = _sorted(world)
	animals.halves_sheets = true
	var screen: Sprite2D = Sprite2D.new()
	screen.texture = _texture(Color.MAGENTA, 300)
	animals.add_sibling(screen)
	var from_above: Transform2D = Transform2D(0.0, Vector2(90, 90), 0.0, Vector2(-1525, -855))
	for tiles: Transform2D in [from_above, ISOMETRIC]:
		world.tile_transform = tiles
		var feet: Vector2 = world.to_game(world.locate(deer))
		var flank: Vector2 = feet - Vector2(0, 32)
		screen.position = feet - Vector2(0, 2)
		var coat: Color = await _colour_at(flank)
		check(coat.r > coat.g and coat.g > coat.b + 0.05, "a brown deer is in front: %s" % coat)
		screen.position = feet + Vector2(0, 2)
		check_equal(await _colour_at(flank), Color.MAGENTA, "the screen is in front")
		check_equal(animals.drawn, 1, "those in view")
	world.kill_animal(deer)
	world.step(1)
	await frames(2)
	check_equal(animals.drawn, 1, "a carcass")
	animals.shows_carcasses = false
	await frames(2)
	check_equal(animals.drawn, 0, "with no carcasses")


func test_a_games_frames_are_chosen_by_clip_and_direction() -> void:
	var world: WealdWorld = meadow()
	var deer: int = add_animal(world, "deer", HERE)
	var nosed: Image = _texture(Color.RED).get_image()
	nosed.fill_rect(Rect2i(6, 0, 6, 12), Color.YELLOW)
	var own: SpriteFrames = SpriteFrames.new()
	own.add_frame(&"default", _texture(Color.WHITE))
	for animation: StringName in [&"walk_right", &"walk_down"]:
		own.add_animation(animation)
	own.add_frame(&"walk_right", ImageTexture.create_from_image(nosed))
	own.add_frame(&"walk_down", _texture(Color.BLUE))
	var animals: WealdAnimals = _sorted(world)
	animals.sprite_frames = {"deer": own, "wolf": own}
	for leg: Array in [
		[Vector2.ZERO, "walk", Color.WHITE],
		[Vector2.RIGHT, "walk", Color.YELLOW],
		[Vector2.LEFT, "walk", Color.RED],
		[Vector2.DOWN, "run", Color.BLUE],
	]:
		world.steer_animal(deer, world.locate(deer) + leg[0] * 9.0, leg[1])
		seconds(world, 3)
		var right_half: Vector2 = world.to_game(world.locate(deer)) + Vector2(3, -6)
		check_equal(await _colour_at(right_half), leg[2], "going %s" % leg[0])


func test_puppets_follow_the_nearest_animals_and_are_used_again() -> void:
	for root_class: String in ["Node2D", "Node3D"]:
		var world: WealdWorld = meadow()
		var ids: Array[int] = []
		for x: float in [20.5, 23.5, 26.5, 38.5]:
			ids.append(add_animal(world, "deer", Vector2(x, 11.5)))
		var stage: Node = Node.new()
		add_child(stage)
		if root_class == "Node3D":
			stage.add_child(Camera3D.new())
			stage.get_child(0).position = Vector3(HERE.x, 9.0, HERE.y) * TILE
		var puppets: WealdPuppets = WealdPuppets.new()
		puppets.world = world
		puppets.scenes = {"deer": _scene(root_class)}
		puppets.radius = 10.0
		puppets.most = 2
		stage.add_child(puppets)
		await frames(2)
		var first: Node = puppets.get_puppet(ids[0])
		check(first != null and puppets.get_puppet(ids[2]) == null, "the nearest two have one")

		world.kill_animal(ids[0])
		world.steer_animal(ids[2], Vector2(26.5, 20.0), "run")
		seconds(world, 2)
		await frames(2)
		check_equal(first.ids, [ids[0], ids[2]] as Array[int], "the animals that it has had")
		check_equal(first.clip, &"run", "clip")
		var point: Vector2 = world.to_game(world.locate(ids[2]))
		if first is Node3D:
			check_equal(first.position, Vector3(point.x, 0, point.y), "place")
			check(-first.basis.z.z > 0.95, "it faces south")
		else:
			check_equal(first.position, point, "place")
		puppets.radius = 1.0
		await frames(2)
		check(not first.visible and not first.can_process(), "a spare is hidden and still")
		check_equal(
			stage.find_children("*", root_class, false, false).filter(_is_puppet).size(), 2, "made"
		)
		stage.free()


func _is_puppet(node: Node) -> bool:
	return node.has_method(&"_take_animal")
