class_name LessonsDialog
extends Dialog
## The lessons that come with Weald, and the ways to a teacher's own and to a class's work.

const ROW: PackedScene = preload("res://scenes/dialogs/lesson_row.tscn")

var _lessons: Lessons

@onready var _problem: ProblemLabel = %Problem
@onready var _rows: VBoxContainer = %Rows


func setup(lessons: Lessons, interface: Interface) -> void:
	_lessons = lessons
	var offered: Array[WealdLesson] = []
	for title: String in WealdLesson.get_built_in_names():
		offered.append(WealdLesson.new())
		show_problem(offered[-1].open_named(title))
	# A teacher's own lesson is listed while it is open, so that it can be started again.
	var own: WealdLesson = WealdLesson.new()
	var is_open: bool = lessons.is_open() and own.restore(lessons.store()).is_empty()
	if is_open and own.get_link() not in WealdLesson.get_built_in_names():
		offered.push_front(own)
	for lesson: WealdLesson in offered:
		var row: LessonRow = Rows.add(_rows, ROW)
		row.show_lesson(lesson, lessons.find_attempt(lesson) != null)
		row.open_requested.connect(_leave_for.bind(lessons.open.bind(lesson)))
		row.restart_requested.connect(_leave_for.bind(lessons.begin.bind(lesson)))
		row.link_requested.connect(func() -> void: interface.toast(LessonPlayer.copy_link(lesson)))


## Returns whether [param problem] was empty.
func show_problem(problem: String) -> bool:
	return _problem.report(problem)


func _leave_for(opening: Callable) -> void:
	if show_problem(opening.call()):
		close()


func _on_file_chosen(path: String) -> void:
	if not _lessons.take_files([path]):
		var text: String = tr("“{file}” is not a lesson, which begins with `format = 1`")
		show_problem(text.format({"file": path.get_file()}))


func _on_class_pressed() -> void:
	_lessons.open_class()
