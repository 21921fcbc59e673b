extends InterfaceCase
## A world with tiers: its stand-ins, its density map and its shepherded lines.

## Wider than any view of the ground, with a wanderer that hurries.
const WILD: String = (
	"--world wilderness --size 640 --speed 0"
	+ " --set tiers.active=14 --set tiers.fold=20 --set tiers.speed=2"
)
## By this tick it has left where it began.
const LATER: int = 1200
const FAR_OFF: Vector2 = Vector2(48.0, 48.0)


func _look(tile: Vector2, zoom: float) -> void:
	stage.camera.jump_to(tile, zoom)
	stage.paint()


## Every animal that can be picked in the view, as [method WealdWorld.inspect] describes it.
func _pick_all() -> Array[Dictionary]:
	var found: Dictionary[int, Dictionary] = {}
	for y: int in range(0, SMALLEST.y, 12):
		for x: int in range(0, SMALLEST.x, 12):
			var id: int = stage.pick(Vector2(x, y))
			if id != 0 and not found.has(id):
				found[id] = world.inspect(id)
	return found.values()


func _ids_doing(activity: String, is_doing: bool = true) -> PackedInt64Array:
	var frame: Dictionary = world.get_frame()
	var wanted: int = WealdWorld.get_activity_names().find(activity)
	var ids: PackedInt64Array = []
	for at: int in frame["ids"].size():
		if (frame["activities"][at] == wanted) == is_doing:
			ids.append(frame["ids"][at])
	return ids


func _click_on(id: int) -> void:
	_look(world.locate(id), 2.0)
	click(stage.camera.to_screen(world.locate(id)) + Vector2.UP * 24.0)


func test_the_wilderness_opens_on_its_active_animals_and_counts_its_millions() -> void:
	await open("--world wilderness --speed 0")
	var tiers: Dictionary = world.get_tiers()
	check(stage.camera.get_centre().distance_to(tiers["wanderer"]) < tiers["radius"], "it is there")
	check(stage.animals_drawn > 0, "animals are in view")
	var counts: Dictionary = world.get_head_counts()
	var heads: int = tiers["active"] + tiers["distant"] + tiers["far"]
	check(heads > 2_000_000 and heads == counts["deer"] + counts["wolf"], "all are counted")
	await until_it_says(watching.clock, "Deer  " + Words.number(counts["deer"]))
	for name_of_world: String in WealdWorld.get_built_in_worlds():
		check(NewWorldDialog.describe(name_of_world) != "", name_of_world + " is described")


func test_stand_ins_match_their_record_and_the_inspector_calls_them_estimates() -> void:
	await open(WILD + " --tick 30")
	_look(FAR_OFF, 0.15)
	var patch: Rect2i = Rect2i(32, 32, 32, 32)
	var deer: Array[Dictionary] = _pick_all().filter(
		func(it: Dictionary) -> bool:
			return it["record"]["patch"] == patch and it["species"] == "deer"
	)
	if not check(not deer.is_empty(), "deer stand in for the patch"):
		return
	var record: Dictionary = deer[0]["record"]
	# From this far some hide behind others, so they are counted by their ids, which run on.
	var first: int = deer[0]["id"] & ~2047
	var heads: Array = range(first, first + 2048).filter(
		func(id: int) -> bool: return world.locate(id).is_finite()
	)
	check_equal(heads.size(), record["count"], "one for each head")

	_click_on(deer[0]["id"])
	check_equal(world.inspect(stage.selected).get("tier"), "far", "a click selects a stand-in")
	await until_it_says(watching.inspector, "An estimate, not an individual")
	record = world.inspect(stage.selected)["record"]
	await until_it_says(watching.inspector, "%d animals of this kind" % record["count"])
	check(not watching.inspector.shepherd_button.visible, "it cannot be shepherded")
	tap_key(KEY_K)
	check("only an estimate" in interface.get_toast(), "and the key says why")

	stage.selected = _ids_doing("distant")[0]
	await until_it_says(watching.inspector, "An estimate: ")
	stage.selected = _ids_doing("distant", false)[0]
	await frames(2)
	check("estimate" not in text_of(watching.inspector), "an active animal is no estimate")


func test_zooming_out_ends_in_a_density_map_from_which_one_can_go_down_anywhere() -> void:
	await open(WILD)
	check(not stage.density_map.visible, "it opens on the ground")
	for notch: int in 40:
		stage.camera.zoom_by(1.0 / CameraGestures.WHEEL_ZOOM, Vector2(SMALLEST) / 2.0)
		stage.camera._process(0.2)
	stage.paint()
	check(stage.density_map.visible and not stage.terrain.visible, "the map replaces the ground")
	tap_key(KEY_0)
	settle()
	for corner: Vector2 in [Vector2.ZERO, Vector2(640, 0), Vector2(0, 640), Vector2(640, 640)]:
		check(stage.sees(corner), "it shows the corner %s" % corner)
	await until_it_says(watching.density_legend, "Wolf  0–%d" % stage.density_map.fullest[1])
	check(_share_of_map_like(Palette.series(0)) > 0.002, "deer speckle it")
	await press("Wolf", watching.density_legend)
	check(_share_of_map_like(Palette.series(0)) == 0.0, "but not when wolves are shown alone")
	var wolves: Vector2 = stage.density_map.get_contour_range(1)
	var mean: float = world.get_head_counts()["wolf"] / 400.0
	check(wolves.x < mean and mean < wolves.y, "whose contours span their mean on a patch")

	var tile: Vector2 = Vector2(420.0, 180.0)
	var at: Vector2 = stage.camera.to_screen(tile)
	click(at)
	mouse_button(MOUSE_BUTTON_LEFT, at, true, true)
	mouse_button(MOUSE_BUTTON_LEFT, at, false)
	for frame: int in 200:
		stage.camera._process(1.0 / 60.0)
		if not check(stage.sees(tile, 64.0), "the place stays in view on the way down"):
			break
	settle()
	check(stage.camera.get_centre().distance_to(tile) < 1.5, "a double-click goes down there")
	check(stage.terrain.visible and not stage.density_map.visible, "to the ground")
	tap_key(KEY_HOME)
	settle()
	check(stage.camera.get_centre().distance_to(world.get_tiers()["wanderer"]) < 14.0, "and back")


func _share_of_map_like(colour: Color) -> float:
	var middle: Image = screenshot().get_region(Rect2i(400, 300, 120, 60))
	var alike: int = 0
	for index: int in 120 * 60:
		@warning_ignore("integer_division")
		var gap: Color = middle.get_pixel(index % 120, index / 120) - colour
		alike += int(Vector3(gap.r, gap.g, gap.b).length() < 0.35)
	return alike / 7200.0


func test_two_camera_paths_at_two_speeds_give_the_same_save() -> void:
	var saves: Array[PackedByteArray] = []
	for speed: float in [6.0, 17.0]:
		await open(WILD)
		world.set_process(false)
		world.frame_budget_ms = INF
		world.paused = false
		world.speed = speed
		var drawn: int = 0
		while world.get_tick() < 500:
			world.advance(0.2)
			var along: float = world.get_tick()
			_look(Vector2(along, along if speed > 10.0 else 600.0 - along), 0.02 * speed)
			drawn += stage.animals_drawn
		_look(FAR_OFF, 0.001)
		world.step(600 - world.get_tick())
		check(drawn > 100 and stage.density_map.visible, "stand-ins and the map were drawn")
		saves.append(world.save_bytes())
	check(not saves[0].is_empty() and saves[0] == saves[1], "the saves are the same bytes")


func test_a_shepherded_line_is_shown_kept_and_survives_a_rewind() -> void:
	await open(WILD + " --tick 30")
	var ids: PackedInt64Array = _ids_doing("distant", false)
	world.step(LATER - world.get_tick())
	var folded: Array = Array(ids).filter(
		func(id: int) -> bool: return world.inspect(id).is_empty()
	)
	if not check(not folded.is_empty(), "left alone, some are folded"):
		return
	var marked: int = folded[0]
	world.seek(30)
	await world.seek_finished
	watching.guide.show_animal(marked)
	await press("Shepherd", watching.inspector)
	check("up to 3 lines of 24" in interface.get_toast(), "the limits are stated")
	await until_it_says(watching.shepherd_card, "Shepherded lines: 1 of 3")
	settle()
	await frames(2)
	check(not stage.tier_marks.pins.is_empty(), "it wears a pin")

	world.step(LATER - world.get_tick())
	var later: String = world.get_hash()
	check_equal(world.inspect(marked).get("tier"), "active", "its tier")
	check(world.locate(marked).distance_to(world.get_tiers()["wanderer"]) > 20.0, "far from it")
	for tick: int in [10, 100, LATER]:
		check_equal(world.seek(tick), "", "seeking")
		await world.seek_finished
		await frames(2)
		check_equal(
			watching.shepherd_card.has_member(marked), tick > 30, "marked at tick %d" % tick
		)
		check_equal(watching.shepherd_card.visible, tick > 30, "listed at tick %d" % tick)
	check_equal(world.get_hash(), later, "the replay")

	stage.selected = 0
	await press("Go to this line", watching.shepherd_card)
	check_equal(stage.camera.following, marked, "the list leads to it")
	tap_key(KEY_K)
	check(world.get_shepherded().is_empty(), "the key lets it go")


func test_shepherding_is_refused_with_the_reason() -> void:
	await open(WILD + " --tick 30")
	for line: int in 4:
		for id: int in _ids_doing("distant", false):
			if not watching.shepherd_card.has_member(id):
				stage.selected = id
		tap_key(KEY_K)
	check("At most 3 family lines" in interface.get_toast(), "a fourth: " + interface.get_toast())
	var founder: int = world.get_shepherded()[0]["founder"]
	check("already" in world.shepherd(founder), "one that is marked")
	check("no living animal" in world.shepherd(-4), "nobody")
	check("no shepherded line" in world.let_go(stage.selected), "one that is not marked")
	await until_it_says(watching.shepherd_card, "3 of 3")
	await press("Let go", watching.shepherd_card)
	check_equal(world.get_shepherded().size(), 2, "lines after one is let go")

	await open()
	stage.selected = world.find_most_watchable()
	check(not watching.inspector.shepherd_button.visible, "a world without tiers has no button")
	check("no tiers" in world.shepherd(stage.selected), "and refuses")
