class_name Lessons
extends Node
## Opens lessons and keeps each with its world, so that a student's progress is saved as that is.

const LIST: String = "res://scenes/dialogs/lessons_dialog.tscn"
const CLASS: String = "res://scenes/dialogs/class_dialog.tscn"
const HAND_IN_ENDINGS: PackedStringArray = ["html", "htm"]
## A student's seed is drawn from 1 to this, unless the lesson lists its own.
const MOST_SEED: int = 99_999
## The options that would choose another world than the lesson's.
const RIVAL_OPTIONS: PackedStringArray = [
	"world", "size", "code", "load", "set", "schedule", "luck", "controller", "brain", "scenario"
]

@export var interface: Interface

var _world: WealdWorld
var _keeper: WorldKeeper
## The lesson that the options began, until the world is on screen.
var _first: WealdLesson
## What was stored with the open world. It stays there even if it cannot be read.
var _stored: String = ""

@onready var player: LessonPlayer = %LessonPlayer


func setup(world: WealdWorld, stage: Stage, keeper: WorldKeeper) -> void:
	_world = world
	_keeper = keeper
	player.setup(world, stage, keeper)
	keeper.switched.connect(take_up)
	interface.shortcuts.bind(&"open_lessons", open_list)


## Gives the node the world of the lesson that the options name. Returns what is wrong, or "".
func start(options: ViewerOptions) -> String:
	for option: String in RIVAL_OPTIONS:
		if options.has(option):
			return "--lesson cannot be used with --" + option
	var lesson: WealdLesson = WealdLesson.new()
	var named: String = options.text("lesson")
	var is_file: bool = named.to_lower().ends_with(".toml")
	var problem: String = (
		lesson.open_file(options.path("lesson")) if is_file else lesson.open_named(named)
	)
	if not problem.is_empty():
		return "%s: %s" % [named.get_file(), problem] if is_file else problem
	var begun: WealdCard = null if options.has("seed") else find_attempt(lesson)
	if not options.is_scripted() and begun != null and _keeper.resume(begun):
		_keeper.tell(tr("you are back where you left off. To start again, press Lessons"))
		return ""
	problem = lesson.begin(_world, options.text("seed"), randi_range(1, MOST_SEED))
	if problem.is_empty():
		_first = lesson
		_keeper.tell("" if options.is_scripted() else _keeper.keep(lesson.get_title()))
	return problem


## Carries on with the lesson of the world that is playing, if it has one.
func take_up() -> void:
	_stored = ViewNotes.get_lesson(_keeper.notes)
	var lesson: WealdLesson = _first
	if lesson != null:
		player.aim_camera()
	_first = null
	if lesson == null and not _stored.is_empty():
		lesson = WealdLesson.new()
		var problem: String = lesson.restore(_stored)
		_keeper.tell(problem)
		lesson = lesson if problem.is_empty() else null
	player.play(lesson)


## The text to keep with the world that is playing.
func store() -> String:
	return _stored if player.lesson == null else player.lesson.store()


func is_open() -> bool:
	return player.lesson != null


func open_list() -> LessonsDialog:
	_keeper.save_now()
	var dialog: LessonsDialog = interface.open_dialog(LIST)
	dialog.setup(self, interface)
	return dialog


func open_class() -> ClassDialog:
	var dialogs: Array[Dialog] = interface.get_dialogs()
	return dialogs[-1] if dialogs and dialogs[-1] is ClassDialog else interface.open_dialog(CLASS)


## The world in which [param lesson] was last taken, or null.
func find_attempt(lesson: WealdLesson) -> WealdCard:
	for card: WealdCard in _keeper.get_worlds():
		if lesson.is_same_lesson(ViewNotes.get_lesson(card.notes)):
			return card
	return null


## Carries on where the student left off, if they have begun. Returns what went wrong, or "".
func open(lesson: WealdLesson) -> String:
	_keeper.save_now()
	var begun: WealdCard = find_attempt(lesson)
	if begun == null:
		return begin(lesson)
	return "" if begun.id == _keeper.get_open_id() else _keeper.open(begun)


## Starts in a new world. An earlier attempt stays in the list of worlds.
func begin(lesson: WealdLesson) -> String:
	var source: Callable = lesson.begin.bind(_world, "", randi_range(1, MOST_SEED))
	var problem: String = _keeper.create(lesson.get_title(), source)
	if problem.is_empty():
		player.play(lesson)
		player.aim_camera()
		_world.speed = 1.0
		_world.paused = false
	return problem


## Opens what follows `lesson=` in a link. Returns what is wrong, or "".
func open_link(text: String) -> String:
	var lesson: WealdLesson = WealdLesson.new()
	var problem: String = lesson.open_named(text)
	return open(lesson) if problem.is_empty() else problem


## Opens a lesson, or the files that students have handed in. Returns false if they are neither.
func take_files(paths: PackedStringArray) -> bool:
	if Array(paths).any(_is_hand_in) or interface.get_dialogs().any(_is_class):
		var dialog: ClassDialog = open_class()
		for path: String in paths:
			dialog.add_file(path)
		return true
	if paths[0].get_extension().to_lower() != "toml" or not WealdLesson.is_lesson_file(paths[0]):
		return false
	interface.close_dialogs()
	var lesson: WealdLesson = WealdLesson.new()
	var problem: String = lesson.open_file(paths[0])
	problem = open(lesson) if problem.is_empty() else problem
	if not problem.is_empty():
		var text: String = tr("“{file}” cannot be opened: {reason}")
		open_list().show_problem(text.format({"reason": problem, "file": paths[0].get_file()}))
	return true


func _is_hand_in(path: String) -> bool:
	return path.get_extension().to_lower() in HAND_IN_ENDINGS


func _is_class(dialog: Dialog) -> bool:
	return dialog is ClassDialog
