class_name ViewerOptions
extends RefCounted
## The viewer's command line. On the web, the page makes one from its address.

## Each option's value, or "" for a switch, and its help.
const OPTIONS: Dictionary[String, Array] = {
	"world":
	[
		"NAME|FILE",
		"A built-in world or a .toml world file (default: forest; a first launch opens valley)"
	],
	"seed": ["N", "From 0 to 18446744073709551615 (default: 1)"],
	"size": ["N", "The map's side in tiles (default: the world's own)"],
	"code": ["CODE", "Founds the world that a world code names"],
	"branches": ["TEXT", "Gives that world the branches of a link"],
	"load": ["SAVE", "Carries on from a save; with --set, branches it under new settings"],
	"set": ["KEY=VALUE", "Changes one setting; may be repeated"],
	"schedule": ["FILE", "Carries out a schedule, as `weald run` does; may be repeated"],
	"luck": ["N", "Gives the same animals on the same land another run of luck"],
	"controller": ["NAME", "What drives the animals: rules or neural (default: the world's own)"],
	"brain": ["FILE", "A brain file in place of the built-in one"],
	"scenario": ["NAME", "Plays a scenario that `weald scenarios --list` names"],
	"layout-seed": ["N", "Plays a fresh variation of that scenario"],
	"lesson":
	["NAME|FILE", "Opens a lesson that `weald lesson --list` names, or a .toml lesson file"],
	"watch": ["URL", "Shows the world of a `weald serve`"],
	"mode": ["follow|frames", "Runs that world here, or is sent what is in view (default: follow)"],
	"tick": ["N", "Opens at this tick. With --frames it stays there, unless --speed is given"],
	"speed": ["X|max", "A multiple of normal speed; 0 opens paused (default: 1)"],
	"view": ["globe|ground", "How a torus is first seen (default: globe)"],
	"at": ["X,Y", "Looks at this position, in tiles"],
	"zoom": ["X", "From 0, the furthest, to 2; on the globe from 1 to 4 (default: 1)"],
	"documentary": ["", "Lets the camera find hunts, births and fights by itself"],
	"hide-interface": ["", "Opens with the interface hidden; H shows it"],
	"frames": ["N", "Quits after this many frames, each a sixtieth of a second"],
	"screenshot": ["FILE", "Saves the last frame as .png or .webp, and quits"],
	"json": ["", "Prints seed, tick, hash, population and animals_drawn when it quits"],
	"help": ["", "Prints this"],
}
## The options that say which world to open.
const OWN_WORLD: Array[String] = [
	"world",
	"seed",
	"size",
	"code",
	"branches",
	"load",
	"set",
	"schedule",
	"luck",
	"controller",
	"brain",
	"scenario",
	"layout-seed",
	"lesson",
	"tick"
]
## Enough for the picture to settle before a screenshot.
const DEFAULT_FRAMES: int = 3

## What is wrong with the command line, or "".
var problem: String = ""

var _values: Dictionary[String, PackedStringArray] = {}


func _init(arguments: PackedStringArray) -> void:
	var rest: Array = Array(arguments)
	while problem.is_empty() and not rest.is_empty():
		problem = _take(rest)


static func usage() -> String:
	var lines: PackedStringArray = ["Weald's viewer. Its options come after `--`.", ""]
	for option: String in OPTIONS:
		lines.append("  %-22s%s" % ["--%s %s" % [option, OPTIONS[option][0]], OPTIONS[option][1]])
	return "\n".join(lines)


func has(option: String) -> bool:
	return _values.has(option)


## The last value given for [param option].
func text(option: String, fallback: String = "") -> String:
	return _values[option][-1] if has(option) else fallback


## Whether it was told which world to open.
func names_a_world() -> bool:
	return OWN_WORLD.any(has)


func changes_settings() -> bool:
	return ["set", "controller", "brain"].any(has)


## Whether it quits by itself. Such a run should neither read nor change what the user has saved.
func is_unattended() -> bool:
	return has("frames") or has("screenshot")


## Whether a script is running it, and so wants the same world every time.
func is_scripted() -> bool:
	return is_unattended() or has("json")


func frames() -> int:
	return text("frames", str(DEFAULT_FRAMES)).to_int()


## The position that --at names, or an infinite one.
func position() -> Vector2:
	return _to_position(text("at"))


## The path of a file option, from the folder that the user started in.
func path(option: String) -> String:
	return _from_start_folder(text(option))


## The same for each time that the option was given.
func paths(option: String) -> Array:
	return Array(_values.get(option, PackedStringArray())).map(_from_start_folder)


## Sets the properties that the command line names, ready for [method WealdWorld.start].
func configure(world: WealdWorld) -> void:
	world.world = text("world", world.world)
	if has("world") and (world.world.ends_with(".toml") or world.world.contains("/")):
		world.world = path("world")
	world.seed = text("seed", world.seed)
	world.overrides = _values.get("set", PackedStringArray())
	world.controller = text("controller")
	world.brain = path("brain") if has("brain") else ""
	if has("size"):
		world.size = text("size").to_int()
	var holds_tick: bool = has("tick") and is_unattended()
	var speed: String = text("speed", "0" if holds_tick else "1")
	world.paused = speed != "max" and speed.to_float() == 0.0
	if not world.paused:
		world.speed = INF if speed == "max" else speed.to_float()


## Takes one option from the front of [param rest]. Returns what is wrong with it, or "".
func _take(rest: Array) -> String:
	var word: String = rest.pop_front()
	var option: String = word.trim_prefix("--").get_slice("=", 0)
	if not word.begins_with("--") or not OPTIONS.has(option):
		# Links pick up parameters of their own as they are passed around.
		return (
			"" if OS.has_feature("web") else "unknown option `%s`; --help lists the options" % word
		)
	var value: String = word.substr(word.find("=") + 1) if word.contains("=") else ""
	if not OPTIONS[option][0].is_empty():
		if not word.contains("=") and not rest.is_empty() and not rest[0].begins_with("--"):
			value = rest.pop_front()
		if value.is_empty():
			return "--%s needs a value: --%s %s" % [option, option, OPTIONS[option][0]]
	_values[option] = _values.get(option, PackedStringArray()) + PackedStringArray([value])
	var needed: String = _unmet_need(option, value)
	return "" if needed.is_empty() else "--%s must be %s, not `%s`" % [option, needed, value]


func _from_start_folder(file: String) -> String:
	return OS.get_environment("PWD").path_join(file) if file.is_relative_path() else file


func _to_position(value: String) -> Vector2:
	var parts: Array = Array(value.split(","))
	if parts.size() != 2 or not parts.all(func(part: String) -> bool: return part.is_valid_float()):
		return Vector2.INF
	return Vector2(parts[0].to_float(), parts[1].to_float())


func _unmet_need(option: String, value: String) -> String:
	# More digits than this would overflow.
	var whole: int = value.to_int() if value.is_valid_int() and value.length() <= 15 else -1
	var number: bool = value.is_valid_float() and value.to_float() >= 0.0
	var need: String = ""
	match option:
		"size", "frames" when whole < 1:
			need = "a whole number above 0"
		"tick" when whole < 0:
			need = "a whole number, 0 or more"
		"speed" when not number and value != "max":
			need = "a number, 0 or more, or `max`"
		"zoom" when not number:
			need = "a number, 0 or more"
		"view" when value not in ["globe", "ground"]:
			need = "`globe` or `ground`"
		"at" when not _to_position(value).is_finite():
			need = "two numbers with a comma between them"
		"screenshot" when value.get_extension().to_lower() not in ["png", "webp"]:
			need = "a .png or .webp file"
	return need
