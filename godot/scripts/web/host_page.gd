class_name HostPage
extends Node
## Obeys the page that has the viewer in an iframe, and tells it how the world stands.

const TELL_SECONDS: float = 0.25
## The largest whole number that JavaScript holds exactly.
const LARGEST_WHOLE: float = 9007199254740991.0
## The fields that each message may have, beside `weald` and `id`.
const FIELDS: Dictionary[String, Array] = {
	"open": ["world", "seed", "size", "set", "code"],
	"play": ["speed"],
	"pause": [],
	"seek": ["tick"],
	"listen": [],
}

var _main: Main
var _world: WealdWorld
## Takes JSON.
var _send: Callable
var _waiting: Array[Dictionary] = []
var _is_busy: bool = false
var _is_heard: bool = false
var _told: Dictionary = {}
var _since_told: float = 0.0


func _init(main: Main, send: Callable) -> void:
	_main = main
	_world = main.world
	_send = send


func _process(delta: float) -> void:
	if not _main.is_open:
		return
	if not _waiting.is_empty() and not _is_busy:
		_answer(_waiting.pop_front())
	_since_told += delta
	if _is_heard and _since_told >= TELL_SECONDS:
		_since_told = 0.0
		var state: Dictionary = _read_state()
		if state != _told:
			_told = state
			_tell("state", state)


## Messages are obeyed in turn, once the world is on screen.
func receive(json: String) -> void:
	var message: Variant = JSON.parse_string(json)
	if message is Dictionary:
		_waiting.append(message)


func _answer(message: Dictionary) -> void:
	_is_busy = true
	var problem: String = _check(message)
	if problem.is_empty():
		problem = await _obey(message)
	_is_busy = false
	_is_heard = true
	var answer: Dictionary = _read_state() if problem.is_empty() else {"message": problem}
	answer["id"] = message.get("id")
	_tell("done" if problem.is_empty() else "error", answer)


## Like the command line's, these messages are for programmers and stay in English.
func _check(message: Dictionary) -> String:
	var kind: String = str(message.get("weald"))
	if not FIELDS.has(kind):
		return "`weald` must be one of %s, not `%s`" % [", ".join(FIELDS.keys()), kind]
	for field: String in message:
		if field not in FIELDS[kind] + ["weald", "id"]:
			return "`%s` has no field `%s`" % [kind, field]
		var need: String = _unmet_need(field, message[field])
		if not need.is_empty():
			return "`%s` must be %s" % [field, need]
	if _main.remote != null and (kind in ["open", "seek"] or message.has("speed")):
		return "a server's world can only be paused and played"
	if message.has("code") and ["world", "seed", "size", "set"].any(message.keys().has):
		return "`code` cannot be used with `world`, `seed`, `size` or `set`"
	return "`seek` needs a `tick`" if kind == "seek" and not message.has("tick") else ""


func _unmet_need(field: String, value: Variant) -> String:
	var is_whole: bool = value is float and value == clampf(floorf(value), 0.0, LARGEST_WHOLE)
	var need: String = ""
	match field:
		"world" when value is not String or value not in WealdWorld.get_built_in_worlds():
			need = "one of " + ", ".join(WealdWorld.get_built_in_worlds())
		"seed" when value is not String and not is_whole:
			need = "a whole number, written as a string if it is above 2^53"
		"tick" when not is_whole:
			need = "a whole number, 0 or more"
		"size" when not is_whole or value < 1.0 or value > 1e9:
			need = "a number of tiles"
		"speed" when value is not float or value <= 0.0:
			need = "a number above 0"
		"code" when value is not String:
			need = "a string"
		"set" when (
			value is not Array or value.any(func(it: Variant) -> bool: return it is not String)
		):
			need = "a list of strings such as `grass.growth=6`"
	return need


## Returns what went wrong, or "".
func _obey(message: Dictionary) -> String:
	match message["weald"]:
		"open":
			return _main.history.keeper.visit(_source_of(message))
		"seek":
			var problem: String = _main.history.travel.go_to(int(message["tick"]))
			if problem.is_empty() and not await _world.seek_finished:
				problem = "the seek was stopped at tick %d" % _world.get_tick()
			return problem
		"play":
			_world.speed = message.get("speed", _world.speed)
			_world.paused = false
		"pause":
			_world.paused = true
	return ""


func _source_of(message: Dictionary) -> Callable:
	if message.has("code"):
		return WorldSource.from_code.bind(_world, message["code"])
	var luck: Variant = message.get("seed", "1")
	return WorldSource.found.bind(
		_world,
		message.get("world", "forest"),
		luck if luck is String else str(int(luck)),
		int(message.get("size", 0)),
		"",
		PackedStringArray(message.get("set", []))
	)


func _read_state() -> Dictionary:
	var calendar: WealdCalendar = _world.read_calendar()
	return {
		"seed": _world.seed,
		"tick": _world.get_tick(),
		"ticks_per_year": _world.get_ticks_per_year(),
		"year": calendar.year,
		"month": calendar.month + 1,
		"paused": _world.paused,
		"counts": _world.get_head_counts(),
		"storage": StorageWatch.get_state(),
	}


func _tell(kind: String, fields: Dictionary) -> void:
	_send.call(JSON.stringify(fields.merged({"weald": kind}), "", false, true))
