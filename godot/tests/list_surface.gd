extends SceneTree
## Prints what a game may rely on in the addon, a fact to a line, for `cargo xtask test released`.
## A method has a line for each number of arguments that it takes, so an added option loses none.

const MOST_TICKS: int = 20000

var _lines: Dictionary[String, bool] = {}


func _initialize() -> void:
	for name: String in ClassDB.get_class_list():
		if name.begins_with("Weald"):
			_add_class(name)
	_add_dictionaries()
	print("\n".join(_lines.keys()))
	quit()


func _add(line: String) -> void:
	_lines[line] = true


func _add_class(name: String) -> void:
	var making: String = ", and has new()" if ClassDB.can_instantiate(name) else ""
	_add("%s extends %s%s" % [name, ClassDB.get_parent_class(name), making])
	for constant: String in ClassDB.class_get_integer_constant_list(name, true):
		var value: int = ClassDB.class_get_integer_constant(name, constant)
		_add("%s const %s = %d" % [name, constant, value])
	for property: Dictionary in ClassDB.class_get_property_list(name, true):
		if property["type"] != TYPE_NIL:
			var first: Variant = ClassDB.class_get_property_default_value(name, property["name"])
			_add("%s var %s = %s" % [name, _typed(property), var_to_str(first)])
	for event: Dictionary in ClassDB.class_get_signal_list(name, true):
		_add("%s signal %s(%s)" % [name, event["name"], ", ".join(event["args"].map(_typed))])
	for method: Dictionary in ClassDB.class_get_method_list(name, true):
		_add_method(name, method)


func _add_method(owner: String, method: Dictionary) -> void:
	var kind: String = "static func" if method["flags"] & METHOD_FLAG_STATIC else "func"
	var title: String = "%s %s %s" % [owner, kind, method["name"]]
	var arguments: Array = method["args"].map(_typed)
	var required: int = arguments.size() - method["default_args"].size()
	for count: int in range(required, arguments.size() + 1):
		var given: String = ", ".join(arguments.slice(0, count))
		_add("%s(%s) -> %s" % [title, given, _type_of(method["return"])])
		if count < arguments.size():
			var value: String = var_to_str(method["default_args"][count - required])
			_add("%s takes %s = %s" % [title, arguments[count], value])


func _typed(property: Dictionary) -> String:
	return "%s: %s" % [property["name"], _type_of(property)]


func _type_of(property: Dictionary) -> String:
	if property["type"] == TYPE_OBJECT:
		return property["class_name"]
	if property["hint"] == PROPERTY_HINT_ARRAY_TYPE:
		return "Array[%s]" % property["hint_string"]
	return type_string(property["type"])


## The keys of what the queries give, in a world that has something of every kind.
func _add_dictionaries() -> void:
	var world: WealdWorld = WealdWorld.new()
	world.world = "wilderness"
	world.size = 64
	world.controller = "neural"
	world.start()
	var first: int = world.get_frame()["ids"][0]
	world.shepherd(first)
	world.step(1)
	_add_keys("get_shepherded", world.get_shepherded())
	while world.get_tick() < MOST_TICKS and world.get_carcasses().is_empty():
		world.step(WealdWorld.TICKS_PER_MONTH)
	for query: String in [
		"get_species",
		"get_head_counts",
		"get_calendar",
		"get_census",
		"get_food_web",
		"get_frame",
		"get_carcasses",
		"get_territories",
		"get_tiers",
	]:
		_add_keys(query, world.call(query))
	for id: int in world.get_frame()["ids"]:
		_add_keys("inspect", world.inspect(id))
		_add_keys("get_thought", world.get_thought(id))
	_add_keys("get_record", world.get_record(0, world.get_tick(), 10))
	_add_keys("read_code", WealdWorld.read_code("0010-3007-ZVY2"))
	_add_keys("read_code", WealdWorld.read_code("no code"))
	_add_keys("read_address", WealdWorld.read_address("localhost:8080"))
	world.free()


func _add_keys(path: String, value: Variant) -> void:
	if value == null:
		return
	_add("WealdWorld.%s gives %s" % [path, type_string(typeof(value))])
	if value is Array:
		for item: Variant in value:
			_add_keys(path + "[]", item)
	elif value is Dictionary:
		for key: Variant in value:
			_add_keys("%s.%s" % [path, key], value[key])
