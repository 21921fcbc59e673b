extends WhatIfCase
## The tree of branches: going about in it, naming and deleting, and every way to keep or share it.

const MIDDLE: Vector2 = Vector2(16.0, 16.0)
const NAMES: Array = ["Untouched", "8 deer released", "A pond dug"]


## A release in the past of the trunk, and later on that branch a pond.
func _grow_tree(options: String = "") -> void:
	await launch(SMALL + " --tick 1000" + options)
	main.history.travel.go_to(300)
	await arrival()
	await take_up("Release")
	await use_at(MIDDLE)
	world.step(299)
	await take_up("Pond")
	await use_at(MIDDLE)
	world.step(199)
	tap_key(KEY_I)
	await frames(2)


func _row(id: int) -> BranchRow:
	var rows: Array[BranchRow] = main.history.timeline.branches.rows
	return rows.filter(func(row: BranchRow) -> bool: return row.branch.id == id)[0]


func _check_tree(expected_hash: String, how: String) -> void:
	await arrival()
	check_equal(branch_names(), NAMES, "the branches " + how)
	check_equal([world.get_branch(), world.get_hash()], [2, expected_hash], "the moment " + how)


func test_the_timeline_shows_the_tree_and_leads_to_any_moment_of_it() -> void:
	await _grow_tree()
	var tree: Array = world.read_branches().map(
		func(it: WealdBranch) -> Array: return [it.parent, it.forked_at, it.end]
	)
	check_equal(tree, [[-1, 0, 1000], [0, 300, 600], [1, 600, 800]], "parents, forks and ends")
	check(" | ".join(NAMES) in text_of(main.history.timeline).replace(" |  |  | ", " | "), "names")
	var chart: TimelineChart = main.history.timeline.track.chart
	click(Vector2(chart.global_position.x + chart.x_of(950), middle_of(_row(0).lane).y))
	await arrival()
	check_equal(world.get_branch(), 0, "the branch of the lane")
	check_near(world.get_tick(), 950, 20, "the tick under the pointer")
	var command: String = "weald run --seed 7 --size 32 --ticks %d" % world.get_tick()
	check_equal(world.get_hash(), hash_of(command), "the untouched world's hash")


func test_a_branch_is_named_and_the_shown_one_can_be_deleted() -> void:
	await _grow_tree()
	await press("More about “8 deer released”")
	await type("Cancel {branch}")
	tap_key(KEY_ENTER)
	await press("Cancel {branch}")
	await arrival()
	check_equal(world.get_branch(), 1, "the branch under its new name")
	await press("More about “Cancel {branch}”")
	await press("Delete", dialog())
	await press("Delete", dialog())
	await arrival()
	check_equal(branch_names(), ["Untouched", "A pond dug"], "what is left")
	check_equal([world.get_branch(), world.read_branches()[1].commands], [0, 2], "it stays whole")


func test_branches_survive_a_reload_a_file_and_a_link() -> void:
	await _grow_tree()
	var expected: String = world.get_hash()
	await launch("--speed 0")
	await _check_tree(expected, "after a reload")

	tap_key(KEY_L)
	await press("Copy link", dialog())
	var link: String = DisplayServer.clipboard_get()
	await press("Save file", dialog())
	var file: String = scratch(DirAccess.get_files_at(scratch(""))[0])
	await launch("--speed 0 --load " + _moved(file))
	await _check_tree(expected, "from a file")

	await launch("--speed 0 --" + link.get_slice("?", 1).replace("&", " --"))
	await _check_tree(expected, "from a link in the address")
	await launch()
	tap_key(KEY_L)
	await press("Enter a code", dialog())
	await type(link.left(-3))
	tap_key(KEY_ENTER)
	check("cut short" in text_of(dialog()), "a broken link is explained")
	await type(link)
	tap_key(KEY_ENTER)
	await _check_tree(expected, "from a pasted link")


func test_the_command_line_repeats_any_exported_branch_to_the_same_hash() -> void:
	for options: String in ["", " --set grass.growth=9"]:
		await _grow_tree(options)
		await _use_the_other_tools()
		var hashes: Dictionary[int, String] = {world.get_branch(): world.get_hash()}
		main.history.travel.go_to(600, 1)
		await arrival()
		hashes[1] = world.get_hash()
		for id: int in hashes:
			_row(id).details_requested.emit(_row(id).branch)
			await press("Export schedule", dialog())
			var command: String = (dialog().get_node("%Command") as LineEdit).text
			check_equal(hash_of(command), hashes[id], "the hash of " + command)
			tap_key(KEY_ESCAPE)


func test_the_viewer_takes_the_command_lines_schedule_and_luck() -> void:
	var schedule: String = '[[schedule]]\nmonth = 5\ncull = { species = "deer", share = 0.5 }'
	FileAccess.open(scratch("cull.toml"), FileAccess.WRITE).store_line(schedule)
	await launch(SMALL + " --tick 1000 --luck 3 --schedule " + scratch("cull.toml"))
	var command: String = "weald run --seed 7 --size 32 --ticks 1000 --luck 3 --schedule cull.toml"
	check_equal(world.get_hash(), hash_of(command), "the hash")
	check_equal(branch_names(), ["Original"], "the trunk, which is not untouched")


func _use_the_other_tools() -> void:
	for tool: String in ["Cull", "Drought"]:
		await take_up(tool)
		await press("Do it")
	for tool: String in ["Remove", "Scare", "Carcass", "Clear"]:
		await take_up(tool)
		await use_at(MIDDLE if tool == "Clear" else world.locate(world.read_frame().ids[0]))
	for tool: String in ["Fence", "Road"]:
		await take_up(tool)
		await use_at(MIDDLE - Vector2(3.0, 2.0))
		await use_at(MIDDLE)
	await take_up("Setting")
	await type("grass.growth")
	await press("Halve", dialog())
	await press("Do it", dialog())
	world.step(200)
	check_equal(world.read_changes(world.get_branch(), -1).size(), 11, "one change for each tool")


## A command line is split at its spaces.
func _moved(file: String) -> String:
	DirAccess.rename_absolute(file, scratch("tree.weald"))
	return scratch("tree.weald")
