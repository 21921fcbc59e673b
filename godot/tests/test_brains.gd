extends InterfaceCase
## Neural animals in the viewer.

const WALL: String = "--scenario water-behind-wall/deer/1 --speed 0"


func test_the_inspector_follows_a_brain_to_a_wall() -> void:
	await open(WALL + " --controller neural", Vector2i(1280, 720))
	var chart: ThoughtChart = watching.inspector.thought_chart
	stage.selected = watching.scenario.trial.subject
	world.step(6)
	await until(func() -> bool: return chart.pointers.get("water", 0.0) > 0.9, "it wants water")
	check(chart.is_visible_in_tree() and chart.pointers.size() == 17, "every pointer is shown")
	var rays: Array = world.get_thought(stage.selected)["rays"]
	check(rays[0]["blocked"] and not rays[-1]["blocked"], "the wall is ahead and not behind")
	await until(func() -> bool: return stage.ray_marks.tips.size() == 6, "its rays are drawn")

	world.step(90)
	await until(
		func() -> bool: return chart.pointers["wall_left"] + chart.pointers["wall_right"] > 0.9,
		"it follows the wall"
	)
	stage.selected = 0
	await until(func() -> bool: return stage.ray_marks.tips.is_empty(), "its rays are gone")


func test_an_animal_on_the_written_controller_shows_no_brain() -> void:
	await open(WALL)
	stage.selected = watching.scenario.trial.subject
	world.step(6)
	await until_it_says(watching.inspector, "Hunger")
	check(not watching.inspector.thought_chart.visible, "there is no chart")
	check(not watching.inspector.lineage.visible, "there is no line")
	check(stage.ray_marks.tips.is_empty(), "there are no rays")


func test_a_brain_file_founds_and_branches_a_world_or_is_refused_by_name() -> void:
	await open()
	var shipped: String = ProjectSettings.globalize_path("res://").path_join(
		"../rust/sim/brains/imitated.safetensors"
	)
	var id: int = world.find_most_watchable()
	world.brain = shipped
	check_equal(world.apply_overrides(), "", "the branch's problem")
	world.step(60)
	check(world.get_thought(id).has("pointers"), "the living animal thinks with it")
	check_equal(world.start(), "", "the founding's problem")
	world.step(60)
	check(world.get_thought(id).has("pointers"), "the founder thinks with it")

	world.brain = "res://project.godot"
	check("project.godot: this is not a whole safetensors" in world.start(), "the refusal")
	check_equal(WorldSource.found(world, "forest", "1", 40), "", "a new world forgets the file")


func test_the_inspector_shows_the_lines_and_genes_of_evolving_deer() -> void:
	var file: String = ProjectSettings.globalize_path("res://../examples/worlds/evolving.toml")
	await open("--world %s --size 32 --speed 0" % file, Vector2i(1280, 720))
	var panel: LineagePanel = watching.inspector.lineage
	var founders: int = world.read_lineages("deer").size()
	world.step(3 * 10800)
	var lines: Array[WealdLineage] = world.read_lineages("deer")
	check(lines.size() < founders and lines[0].generation > 0.5, "some lines have grown")
	check(world.read_lineages("wolf").is_empty(), "the wolves have no lines")
	var id: int = 1
	while world.read_lineage(id) == null or world.read_lineage(id).generation < 1.0:
		id += 1
	stage.selected = id
	await until_it_says(panel, "%d lines are left" % lines.size())
	check(panel.chart.is_visible_in_tree() and panel.chart.own_share > 0.0, "its line is shown")
	check(panel.chart.means.size() == 8 and panel.chart.means["fear"] != 0.0, "genes have changed")
