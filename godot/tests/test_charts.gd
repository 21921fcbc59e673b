extends InterfaceCase
## The charts, their export, the minimap and the overlays.


func test_the_population_chart_is_live_and_ends_at_the_present() -> void:
	await open(SMALL_WORLD + " --tick 9100")
	tap_key(KEY_C)
	var charts: Charts = watching.charts
	var deer: PackedFloat32Array = charts.grazers.get_lines()[0].values
	check_equal(deer.size(), 12, "the start, ten months and the present")
	check_equal(int(deer[-1]), world.get_head_counts()["deer"], "the last of the deer's line")
	world.step(2 * WealdWorld.TICKS_PER_MONTH)
	await until(
		func() -> bool: return charts.hunters.get_lines()[0].values.size() == 14, "it grows"
	)
	world.seek(1800)
	await until(
		func() -> bool: return charts.hunters.get_lines()[0].values.size() == 3, "it rewinds"
	)


func test_the_phase_plot_and_the_deaths_agree_with_the_census() -> void:
	await open(SMALL_WORLD + " --tick 20000")
	tap_key(KEY_C)
	var census: Dictionary = world.get_census()["species"]
	await press("Cycle")
	check_equal(int(watching.charts.cycle.prey.values[-1]), census["deer"]["count"], "prey")
	check_equal(int(watching.charts.cycle.hunter.values[-1]), census["wolf"]["count"], "hunters")
	await press("Deaths")
	check(census["deer"]["deaths"]["predation"] > 0, "deer have been killed")
	for species: String in census:
		for cause: String in census[species]["deaths"]:
			var bar: float = watching.charts.deaths.amounts[Words.cause(cause)]
			check_equal(int(bar), census[species]["deaths"][cause], "%s, %s" % [species, cause])
		await press("Show the next")


func test_the_census_is_exported_and_replaces_no_file() -> void:
	Download.folder = "user://test_downloads"
	DirAccess.make_dir_absolute(Download.folder)
	await open(SMALL_WORLD + " --tick 2700")
	tap_key(KEY_C)
	await press("Export")
	var first: String = interface.get_toast().trim_prefix("Saved ")
	var rows: PackedStringArray = FileAccess.get_file_as_string(first).strip_edges().split("\n")
	check(rows[0].begins_with("tick,species,count,births,deaths,deaths_predation"), rows[0])
	check_equal(rows.size(), 1 + 4 * 2, "a heading, and two species at four dates")
	check(rows[-1].begins_with("2700,wolf,%d," % world.get_head_counts()["wolf"]), rows[-1])
	await press("Export")
	var second: String = interface.get_toast().trim_prefix("Saved ")
	check(second != first and FileAccess.file_exists(second), "the second has its own name")
	DirAccess.remove_absolute(first)
	DirAccess.remove_absolute(second)
	DirAccess.remove_absolute(Download.folder)
	await press("Export")
	check(interface.get_toast().begins_with("Cannot write"), "a missing folder is reported")
	Download.folder = ""


func test_the_minimap_moves_the_camera_by_click_drag_and_touch() -> void:
	await open()
	var point_of: Callable = func(tile: Vector2) -> Vector2:
		return watching.minimap.global_position + watching.minimap.to_point(tile)
	click(point_of.call(Vector2(30, 8)))
	settle()
	check_near(stage.camera.get_centre().distance_to(Vector2(30, 8)), 0.0, 0.3, "after a click")
	drag(point_of.call(Vector2(20, 20)), point_of.call(Vector2(5, 33)))
	check_near(stage.camera.get_centre().distance_to(Vector2(5, 33)), 0.0, 0.3, "after a drag")
	touch(point_of.call(Vector2(12, 12)))
	settle()
	check_near(stage.camera.get_centre().distance_to(Vector2(12, 12)), 0.0, 0.3, "after a touch")
	for width: int in [-2, 0, 7, 1 << 40]:
		check(WealdMinimap.paint_land(world, width).is_empty(), "a width of %d is refused" % width)


func test_overlays_colour_the_ground() -> void:
	await open(SMALL_WORLD + " --tick 6000")
	tap_key(KEY_H)
	stage.sprites.hide()
	stage.atmosphere.hide()
	var territory: Dictionary = world.get_territories()[0]
	stage.camera.jump_to(territory["centre"], 0.3)
	await frames(2)
	var plain: Image = screenshot()
	tap_key(KEY_B)
	await frames(2)
	var ringed: Image = screenshot()
	var colour: Color = Palette.series(territory["pack"])
	var on_ring: int = 0
	var on_map: int = 0
	for step: int in 72:
		var edge: Vector2 = Vector2.from_angle(TAU * step / 72.0) * (territory["radius"] - 0.1)
		var at: Vector2i = stage.camera.to_screen(territory["centre"] + edge)
		if _is_in_plain_view(territory["centre"] + edge, territory):
			on_map += 1
			var has_colour: Callable = func(nudge: Vector2i) -> bool:
				return _distance(ringed.get_pixelv(at + nudge), colour) < 0.15
			on_ring += int(
				[Vector2i.ZERO, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.UP].any(has_colour)
			)
	check(on_ring > 0.8 * on_map, "%d of %d border points are in its colour" % [on_ring, on_map])
	tap_key(KEY_B)
	tap_key(KEY_G)
	await frames(2)
	var washed: Image = screenshot()
	var changes: Array[Vector2] = []
	for tile: int in 40 * 40:
		var place: Vector2i = Vector2i(tile % 40, int(tile / 40.0))
		var at: Vector2i = stage.camera.to_screen(Vector2(place) + Vector2(0.5, 0.5))
		if world.get_ground(place) == "grass" and Rect2i(Vector2i.ZERO, SMALLEST).has_point(at):
			var change: float = washed.get_pixelv(at).r - plain.get_pixelv(at).r
			changes.append(Vector2(world.get_grass(place), change))
	changes.sort()
	check(_mean_y(changes.slice(0, 30)) > _mean_y(changes.slice(-30)) + 0.1, "grazed is lighter")


## On the map, and under no neighbour's colour.
func _is_in_plain_view(tile: Vector2, territory: Dictionary) -> bool:
	for other: Dictionary in world.get_territories():
		if other != territory and tile.distance_to(other["centre"]) < other["radius"]:
			return false
	return Rect2(Vector2.ZERO, Vector2.ONE * world.get_map_size()).has_point(tile)


func _distance(a: Color, b: Color) -> float:
	return Vector3(a.r - b.r, a.g - b.g, a.b - b.b).length()


func _mean_y(points: Array[Vector2]) -> float:
	var sum: Vector2 = Vector2.ZERO
	for point: Vector2 in points:
		sum += point
	return sum.y / points.size()
