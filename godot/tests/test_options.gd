extends Case
## The viewer as a script would run it: in a process of its own.

const GOLDEN: String = "../tests/golden/current.txt"
const PICTURE: String = "user://test_options.png"


## Returns the exit code, and the lines printed after the engine's own greeting.
func _run(engine_options: Array, command_line: String) -> Dictionary:
	var output: Array = []
	var arguments: Array = ["--no-header", "--path", ProjectSettings.globalize_path("res://")]
	arguments += engine_options + ["--"] + Array(command_line.split(" "))
	var code: int = OS.execute(OS.get_executable_path(), arguments, output, true)
	var lines: Array = Array("".join(output).split("\n", false))
	return {
		"code": code,
		"lines": lines.filter(func(line: String) -> bool: return not line.contains("godot-rust"))
	}


func test_a_run_saves_a_picture_and_reports_the_hash_of_its_tick() -> void:
	var path: String = ProjectSettings.globalize_path(PICTURE)
	var options: String = "--seed=18446744073709551615 --size 24 --tick 300 --frames 2 --json"
	var result: Dictionary = _run(["--resolution", "320x180"], options + " --screenshot " + path)
	check_equal(result["code"], 0, "exit code")
	var report: Dictionary = JSON.parse_string(result["lines"][-1])
	var world: WealdWorld = WealdWorld.new()
	world.seed = "18446744073709551615"
	world.size = 24
	add_child(world)
	world.step(300)
	check_equal(report["seed"], world.seed, "seed")
	check_equal(report["tick"], 300.0, "tick")
	check_equal(report["hash"], world.get_hash(), "hash")
	check(report["animals_drawn"] > 0, "animals were drawn")
	check_equal(Image.load_from_file(path).get_size(), Vector2i(320, 180), "the picture's size")
	DirAccess.remove_absolute(path)


## The simulation's own tests hold it to the same file, so the viewer agrees with the command line.
func test_a_year_in_the_viewer_has_the_golden_hash() -> void:
	var golden: String = ProjectSettings.globalize_path("res://").path_join(GOLDEN)
	var main: Main = await open_viewer("--seed 7 --speed 64")
	await until(func() -> bool: return main.world.get_tick() > 30, "it plays")
	main.world.step(WealdWorld.TICKS_PER_YEAR - main.world.get_tick())
	var line: String = "forest  year  1  " + main.world.get_hash()
	check(FileAccess.get_file_as_string(golden).contains(line), "`%s` is in %s" % [line, GOLDEN])


func test_frames_are_a_sixtieth_of_a_second_each() -> void:
	var result: Dictionary = _run(["--headless"], "--size 8 --speed 8 --frames 20 --json")
	# Forty ticks are shown, and the world is two ahead.
	check_equal(JSON.parse_string(result["lines"][-1])["tick"], 42.0, "tick")


func test_bad_input_exits_2_with_one_message() -> void:
	var cases: Dictionary[String, String] = {
		"--sede 4": "--sede",
		"--seed 18446744073709551616 --json": "18446744073709551616",
		"--world tundra": "tundra",
		"--screenshot a.png": "display",
		"--size 8 --view globe": "torus",
		"--scenario water-behind-v/deer/2": "water-behind-u/deer/2",
		"--scenario cornered/hare/3 --layout-seed x": "layout seed",
		"--size 8 --at 3,9": "on the map",
		"--size 8 --set species.deer.look.male=elk": "elk",
	}
	for command_line: String in cases:
		var result: Dictionary = _run(["--headless"], command_line + " --frames 1")
		check_equal(result["code"], 2, command_line)
		check_equal(result["lines"].size(), 1, "lines in %s" % [result["lines"]])
		check(str(result["lines"]).contains(cases[command_line]), "it names " + cases[command_line])


func test_each_bad_value_is_named() -> void:
	for line: String in [
		"--size 0",
		"--size big",
		"--tick -1",
		"--tick 99999999999999999999",
		"--frames 1.5",
		"--speed -2",
		"--speed nan",
		"--zoom far",
		"--view moon",
		"--at 3",
		"--at 3,north",
		"--screenshot a.bmp",
		"--seed",
		"--world --json",
		"forest",
	]:
		var problem: String = ViewerOptions.new(line.split(" ")).problem
		check(problem.contains(line.get_slice(" ", 0)), "%s gave `%s`" % [line, problem])
	check_equal(ViewerOptions.new(["--json=1", "--speed", "max", "--set=a=b"]).problem, "", "good")


func test_a_misspelt_sprite_is_named_with_the_one_that_was_meant() -> void:
	var main: Main = await open_viewer("--size 24 --speed 0")
	main.world.overrides = ["species.deer.look.male=stagg"]
	main.world.start()
	var problem: String = main.stage.sprite_problem
	check("`deer` needs the sprite `stagg`" in problem and "`stag` has" in problem, problem)
	main.world.overrides = ["species.deer.look.male=unicorn"]
	main.world.start()
	check(main.stage.sprite_problem.ends_with("has not been baked"), "nothing is close to that")
