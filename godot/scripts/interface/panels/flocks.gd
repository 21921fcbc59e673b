class_name Flocks
extends Card
## The shepherded lines of a tiered world, and the way to mark one or let it go.

signal animal_chosen(id: int)
## Something has been done, or refused, that the watcher should hear of.
signal told(text: String)

## As [method WealdWorld.get_shepherded] last gave them.
var lines: Array[Dictionary] = []

var _world: WealdWorld
var _cast: Cast
var _heading: Label
var _rows: Array[HBoxContainer] = []


func _init(world: WealdWorld, cast: Cast) -> void:
	super()
	_world = world
	_cast = cast
	body.add_theme_constant_override(&"separation", 0)
	_heading = Parts.label(body, "", &"Small")
	for index: int in TierMarks.LINE_COLOURS.size():
		var row: HBoxContainer = Parts.row(body, 4)
		Parts.picture(row, Icons.named("pin"), 18.0).modulate = TierMarks.LINE_COLOURS[index]
		var link: Button = Parts.button(row, "", _visit.bind(index), &"Link")
		link.tooltip_text = "Go to this line's eldest"
		link.alignment = HORIZONTAL_ALIGNMENT_LEFT
		link.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		Parts.button(row, "Let go", _let_go.bind(index), &"Link")
		_rows.append(row)


## Whether the watcher may shepherd in this world.
func is_offered() -> bool:
	return not _world.is_watching() and _world.get_tiers().get("most_lines", 0) > 0


func has_member(id: int) -> bool:
	return _world.get_shepherded().any(func(line: Dictionary) -> bool: return id in line["members"])


## "up to 3 lines of 24".
func describe_limits() -> String:
	var tiers: Dictionary = _world.get_tiers()
	return "up to %s of %d" % [Words.count(tiers["most_lines"], "line"), tiers["most_members"]]


## Marks the line of an animal, or lets go of the one that it is in.
func toggle(id: int) -> void:
	if not is_offered():
		told.emit("Shepherding is for a world of your own that has tiers, such as the wilderness.")
	elif id == 0:
		told.emit("Choose an animal to shepherd first.")
	elif has_member(id):
		_report(_world.let_go(id), "The line has been let go.")
	else:
		var news: String = "%s and all descendants now live in full wherever they go (%s)."
		_report(_world.shepherd(id), news % [_cast.name_of(id), describe_limits()])


## Says whether the number of lines has changed.
func read() -> bool:
	var before: int = lines.size()
	lines = _world.get_shepherded()
	if not lines.is_empty():
		var tiers: Dictionary = _world.get_tiers()
		_heading.text = "Shepherded lines: %d of %d" % [lines.size(), tiers["most_lines"]]
		for index: int in _rows.size():
			_rows[index].visible = index < lines.size()
			if index < lines.size():
				var line: Dictionary = lines[index]
				var parts: Array = [_cast.name_of(line["founder"]), line["members"].size()]
				var link: Button = _rows[index].get_child(1)
				link.text = "%s's line · %d of %d" % (parts + [tiers["most_members"]])
	return lines.size() != before


func _report(problem: String, news: String) -> void:
	# A command waits for the next tick, which a world that stands still would never reach.
	if problem.is_empty() and (_world.paused or _world.speed == 0.0):
		_world.step(1)
	told.emit(news if problem.is_empty() else Words.sentence(problem) + ".")


func _visit(index: int) -> void:
	animal_chosen.emit(lines[index]["members"][0])


func _let_go(index: int) -> void:
	_report(_world.let_go(lines[index]["founder"]), "The line has been let go.")
