class_name ClassDialog
extends Dialog
## The files that a class has handed in: everyone's runs on one chart, and each student's answers.

const MOST_PROBLEMS: int = 5

var _class: WealdClass = WealdClass.new()
var _charts: Array[WealdChart] = []
var _students: Array[WealdStudent] = []
var _problems: PackedStringArray = []
var _is_stale: bool = false

@onready var chart: LessonChart = %Chart

@onready var _summary: Label = %Summary
@onready var _problem: ProblemLabel = %Problem
@onready var _work: VBoxContainer = %Work
@onready var _measures: Choice = %Measures
@onready var _names: ItemList = %Names
@onready var _answers: Label = %Answers


func _ready() -> void:
	super()
	_refresh()


## A file that is refused is named, and the others stay.
func add_file(path: String) -> void:
	if not _is_stale:
		_is_stale = true
		_refresh.call_deferred()
	var problem: String = _class.add_file(path)
	var text: String = tr("“{file}” is left out: {reason}")
	text = text.format({"reason": problem, "file": path.get_file()})
	if not problem.is_empty() and text not in _problems:
		_problems.append(text)


func _refresh() -> void:
	_is_stale = false
	var listed: PackedStringArray = _problems.slice(-mini(_problems.size(), MOST_PROBLEMS))
	if _problems.size() > MOST_PROBLEMS:
		listed.append(Words.counted(tr("In all, {count} files are left out"), _problems.size()))
	_problem.report(".\n".join(listed))
	_students = _class.read_students()
	_charts = _class.read_charts()
	_work.visible = not _students.is_empty()
	if _students.is_empty():
		_summary.text = tr(
			"Drop the files that your students saved here. Nothing is sent anywhere."
		)
		return
	var heads: String = tr_n("{count} student", "{count} students", _students.size())
	_summary.text = _class.get_title() + Words.DOT + Words.counted(heads, _students.size())
	for place: int in range(_measures.get_child_count(), _charts.size()):
		_measures.add_option(_charts[place].title.get_slice(",", 0).left(32))
	_names.clear()
	_names.add_item(tr("Everyone"))
	for student: WealdStudent in _students:
		_names.add_item(student.name)
	_names.select(0)
	_on_student_chosen(0)
	chart.visible = not _charts.is_empty()
	if chart.visible:
		_on_measure_chosen(clampi(_measures.index, 0, _charts.size() - 1))


func _on_measure_chosen(index: int) -> void:
	chart.show_chart(_charts[index])


func _on_student_chosen(item: int) -> void:
	chart.plot.student = item - 1
	_answers.text = tr("Choose a name to see that student's runs and answers.")
	if item > 0:
		var student: WealdStudent = _students[item - 1]
		var parts: PackedStringArray = []
		for place: int in student.questions.size():
			parts.append("%s\n→ %s" % [student.questions[place], student.answers[place]])
		_answers.text = "\n\n".join(parts)
