class_name WorldSource
extends RefCounted
## The ways to give the node a world. Each returns what is wrong, or "", and on failure leaves the
## world that was playing alone.

const LARGEST_FILE: int = 1 << 30


static func from_options(world: WealdWorld, options: ViewerOptions) -> String:
	var problem: String = _found_or_load(world, options)
	if problem.is_empty() and options.has("luck"):
		problem = world.change_luck(options.text("luck"))
	for path: String in options.paths("schedule"):
		if problem.is_empty():
			problem = world.apply_schedule(path)
	return problem


static func _found_or_load(world: WealdWorld, options: ViewerOptions) -> String:
	for pair: Array in [
		["code", "world"], ["code", "seed"], ["code", "size"], ["code", "load"], ["load", "world"]
	]:
		if pair.all(options.has):
			return "--%s cannot be used with --%s" % pair
	if options.has("scenario") or options.has("layout-seed"):
		return _from_scenario_option(world, options)
	if options.has("branches"):
		if not options.has("code") or options.changes_settings():
			return "--branches needs --code, and takes no --set, --controller or --brain"
		return world.load_link(options.text("code"), options.text("branches"))
	if options.has("code"):
		return from_code(world, options.text("code"), true)
	return _from_save_option(world, options) if options.has("load") else world.start()


## With [param as_set], the node's overrides, controller and brain apply to it.
static func from_code(world: WealdWorld, code: String, as_set: bool = false) -> String:
	var named: WealdCode = WealdWorld.parse_code(code)
	if not named.problem.is_empty():
		return named.problem
	var source: Callable = _start if as_set else found
	return source.call(world, named.world, named.seed, named.size)


## [param base] is a built-in world or a world file; a [param size] of 0 is that world's own.
static func found(
	world: WealdWorld,
	base: String,
	seed_text: String,
	size: int,
	controller: String = "",
	overrides: PackedStringArray = []
) -> String:
	_choose(world, controller, overrides)
	return _start(world, base, seed_text, size)


static func _choose(world: WealdWorld, controller: String, overrides: PackedStringArray) -> void:
	world.overrides = overrides
	world.controller = controller
	world.brain = ""


static func _start(
	world: WealdWorld, base: String, seed_text: String, size: int, founder: Callable = world.start
) -> String:
	var playing: String = world.seed
	world.world = base
	world.seed = seed_text
	world.size = size
	var problem: String = founder.call()
	if not problem.is_empty():
		world.seed = playing
	return problem


## A save, a world file or a painted picture.
static func from_file(world: WealdWorld, path: String) -> String:
	if path.ends_with(".toml"):
		return found(world, path, "1", 0)
	return _read(path, (_from_painting if Painting.is_picture(path) else _load).bind(world))


static func _from_save(world: WealdWorld, path: String) -> String:
	return _read(path, _load.bind(world))


static func _from_painting(file: FileAccess, world: WealdWorld) -> String:
	_choose(world, "", [])
	return _start(world, "forest", "1", 0, Painting.found.bind(world, file))


static func _load(file: FileAccess, world: WealdWorld) -> String:
	if file.get_length() > LARGEST_FILE:
		return TranslationServer.tr("this is too large to be a Weald save")
	return world.load_bytes(file.get_buffer(file.get_length()))


## Gives [param reader] the open file, and names the file in any problem that it returns.
static func _read(path: String, reader: Callable) -> String:
	var file: FileAccess = FileAccess.open(path, FileAccess.READ)
	if file == null:
		var reason: String = error_string(FileAccess.get_open_error()).to_lower()
		return TranslationServer.tr("cannot read {file}: {reason}").format(
			{"reason": reason, "file": path}
		)
	var problem: String = reader.call(file)
	return "" if problem.is_empty() else "%s: %s" % [path.get_file(), problem]


static func _from_scenario_option(world: WealdWorld, options: ViewerOptions) -> String:
	if not options.has("scenario"):
		return "--layout-seed needs --scenario"
	for option: String in ["world", "seed", "size", "code", "load", "set"]:
		if options.has(option):
			return "--scenario cannot be used with --" + option
	return WealdScenario.start(world, options.text("scenario"), options.text("layout-seed"))


## As on the command line, --seed and --size must agree with the save, and --set branches it.
static func _from_save_option(world: WealdWorld, options: ViewerOptions) -> String:
	var problem: String = _from_save(world, options.path("load"))
	if not problem.is_empty():
		return problem
	var held: Dictionary = {"seed": world.seed, "size": str(world.get_map_size())}
	for option: String in held:
		var asked: String = options.text(option, held[option])
		if asked.lstrip("+0") != held[option].lstrip("0"):
			return "the save has %s %s, not %s" % [option, held[option], asked]
	if not options.changes_settings():
		return ""
	world.cancel_commands()
	return world.apply_overrides()
