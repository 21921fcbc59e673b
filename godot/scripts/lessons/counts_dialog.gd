class_name CountsDialog
extends Dialog
## Says what was found in a file of counts, and asks in which of its years the world begins.

signal accepted(counts: WealdCounts)

var _counts: WealdCounts = WealdCounts.new()
var _world: WealdWorld

@onready var _found: Label = %Found
@onready var _start: Control = %Start
@onready var _year: LineEdit = %Year
@onready var _problem: ProblemLabel = %Problem
@onready var _show: Button = %Show


func setup(path: String, world: WealdWorld) -> void:
	_world = world
	var problem: String = _counts.open_file(path, world)
	var text: String = tr("“{file}” cannot be opened: {reason}")
	text = text.format({"reason": problem, "file": path.get_file()})
	_show.visible = _problem.report("" if problem.is_empty() else text)
	_start.visible = _counts.get_first_year() > 0
	_year.text = str(Words.first_year if Words.first_year > 1 else _counts.get_first_year())
	var lines: PackedStringArray = []
	var species: Array = world.get_head_counts().keys()
	for index: int in species.size():
		var found: int = _counts.get_points(index).size()
		if found > 0:
			var line: String = tr_n("{species}: {count} count", "{species}: {count} counts", found)
			lines.append(
				Words.counted(line, found).format({"species": AnimalNames.title(species[index])})
			)
	lines.append_array(Array(_counts.get_notes()).map(Words.full_sentence))
	_found.text = "\n".join(lines)
	_found.visible = not lines.is_empty()


func _confirm() -> void:
	var problem: String = ""
	if _start.visible and not _year.text.strip_edges().is_valid_int():
		problem = tr("type a year, such as 1959")
	elif _start.visible:
		problem = _counts.begin_in(_year.text.to_int(), _world)
	if _problem.report(problem):
		accepted.emit(_counts)
