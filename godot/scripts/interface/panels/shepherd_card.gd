class_name ShepherdCard
extends Card
## The shepherded lines of a tiered world, and the way to mark one or let it go.

signal animal_chosen(id: int)
## Something has been done, or refused, that the watcher should hear of.
signal told(text: String)

const ROW: PackedScene = preload("res://scenes/panels/line_row.tscn")

## As they were last read.
var lines: Array[WealdLine] = []

var _world: WealdWorld
var _names: AnimalNames

@onready var _heading: Label = %Heading
@onready var _rows: VBoxContainer = %Rows


func setup(world: WealdWorld, names: AnimalNames) -> void:
	_world = world
	_names = names
	Rows.clear(_rows)


## Whether the watcher may shepherd in this world.
func is_offered() -> bool:
	var tiers: WealdTiers = _world.read_tiers()
	return not _world.is_watching() and tiers != null and tiers.most_lines > 0


func has_member(id: int) -> bool:
	return _world.read_shepherded().any(func(line: WealdLine) -> bool: return id in line.members)


## "up to 3 lines of 24".
func describe_limits() -> String:
	var tiers: WealdTiers = _world.read_tiers()
	var text: String = tr_n(
		"up to {count} line of {members}", "up to {count} lines of {members}", tiers.most_lines
	)
	return text.format({"count": tiers.most_lines, "members": tiers.most_members})


## Marks the line of an animal, or lets go of the one that it is in.
func toggle(id: int) -> void:
	if not is_offered():
		told.emit(
			tr("Shepherding is for a world of your own that has tiers, such as the wilderness.")
		)
	elif id == 0:
		told.emit(tr("Choose an animal to shepherd first."))
	elif has_member(id):
		_let_go(id)
	else:
		var news: String = tr(
			"{name} and all descendants now live in full wherever they go ({limits})."
		)
		news = news.format({"name": _names.name_of(id), "limits": describe_limits()})
		_report(_world.shepherd(id), news)


## Says whether the number of lines has changed.
func read() -> bool:
	var before: int = lines.size()
	lines = _world.read_shepherded()
	Rows.clear(_rows, lines.size())
	if not lines.is_empty():
		var tiers: WealdTiers = _world.read_tiers()
		_heading.text = tr("Shepherded lines: {count} of {most}").format(
			{"count": lines.size(), "most": tiers.most_lines}
		)
		for index: int in lines.size():
			var row: LineRow = _rows.get_child(index) if index < before else _add_row()
			row.show_line(lines[index], _names.name_of(lines[index].founder), tiers.most_members)
	return lines.size() != before


func _add_row() -> LineRow:
	var row: LineRow = Rows.add(_rows, ROW)
	row.animal_chosen.connect(animal_chosen.emit)
	row.let_go_requested.connect(_let_go)
	return row


func _let_go(id: int) -> void:
	_report(_world.let_go(id), tr("The line has been let go."))


func _report(problem: String, news: String) -> void:
	# A command waits for the next tick, which a world that stands still would never reach.
	if problem.is_empty() and (_world.paused or _world.speed == 0.0):
		_world.step(1)
	told.emit(news if problem.is_empty() else Words.full_sentence(problem))
