class_name LessonPlayer
extends Node
## Joins the open lesson to its card and to the world: turns its pages, and runs its years.

const REFRESH_SECONDS: float = 0.2
const ZOOM: float = 0.5
## How far above the middle of the window the view is centred, as a share of its height.
const RAISED: float = 0.25
## A step's years take at least this long, so that there is something to watch.
const LEAST_MSEC: float = 10_000.0
## While they pass, the world gets this many times what the rest of a frame takes, up to a limit.
const SHARE_OF_WORK: float = 4.0
const LONGEST_BUDGET_MSEC: float = 400.0

@export var interface: Interface

## Null while an ordinary world plays.
var lesson: WealdLesson

var _world: WealdWorld
var _stage: Stage
var _keeper: WorldKeeper
var _page: WealdLessonPage
var _usual_budget: float
## The tick and the branch of which the page was last read.
var _moment: Array = []
var _wait: float = 0.0
## When the years began to pass, and the tick that they began at.
var _set_out: Vector2i = Vector2i.ZERO
var _frame_usec: int = 0
var _is_running: bool = false
var _has_paused: bool = false
var _has_compared: bool = false

@onready var card: LessonCard = %LessonCard

@onready var _comparing: Comparing = %Comparing
@onready var _toolbox: Toolbox = %Toolbox
@onready var _layout: PanelLayout = %PanelLayout


func _process(delta: float) -> void:
	if lesson == null:
		return
	_tell(lesson.follow(_world))
	_wait -= delta
	if lesson.has_progressed():
		_refresh()
		_keeper.save_soon()
	elif _wait <= 0.0 and _moment != [_world.get_tick(), _world.get_branch()]:
		_refresh()
	_pace()
	_compare()
	card.show_work(_is_running and not _world.paused, _world.read_seek() != null)


func _exit_tree() -> void:
	Words.first_year = 1


func setup(world: WealdWorld, stage: Stage, keeper: WorldKeeper) -> void:
	_world = world
	_stage = stage
	_keeper = keeper
	_usual_budget = world.frame_budget_ms
	card.answered.connect(_on_answered)
	card.advance_requested.connect(_advance)
	card.back_requested.connect(func() -> void: _turn(lesson.back))
	card.link_requested.connect(func() -> void: interface.toast(copy_link(lesson)))
	card.room_requested.connect(_make_room)


## Returns what to tell the watcher.
static func copy_link(of: WealdLesson) -> String:
	DisplayServer.clipboard_set(Browser.lesson_link(of.get_link()))
	return TranslationServer.tr("Link copied. It opens this lesson, and has none of your answers.")


## Call it with null when a world has no lesson.
func play(opened: WealdLesson) -> void:
	if opened == null and lesson == null:
		return
	_stop_running()
	lesson = opened
	_page = null
	_has_paused = false
	Words.first_year = 1 if lesson == null else lesson.get_first_year()
	_keeper.show_lesson("" if lesson == null else lesson.get_link())
	card.show_page(null, "")
	if lesson != null:
		_refresh()
		_keeper.save_soon()
	_layout.refresh_all()


## Looks at some animals, in the part of the window that the card leaves.
func aim_camera() -> void:
	_stage.look_at_life(ZOOM)
	_stage.camera.pan(Vector2(0.0, RAISED * card.get_viewport_rect().size.y), true)


func _refresh() -> void:
	_wait = REFRESH_SECONDS
	_moment = [_world.get_tick(), _world.get_branch()]
	var before: WealdLessonPage = _page
	_page = lesson.read_page(_world)
	if before == null or before.number != _page.number:
		_on_page_turned()
	elif _page.until_tick > 0 and _page.done and not before.done:
		_stop_running()
		_has_paused = true
		_world.paused = true
		_keeper.save_soon()
	card.show_page(_page, lesson.get_title())


func _on_page_turned() -> void:
	_stop_running()
	_has_compared = false
	if not _comparing.has_card:
		_comparing.end()
	_world.paused = _world.paused and not _has_paused
	_has_paused = false


## Does what the card's main button offers.
func _advance() -> void:
	if _page.done and _page.kind == "hand_in":
		var file: String = (
			"%s - %s.html" % [lesson.get_title().left(60).rstrip("?"), _page.answer.strip_edges()]
		)
		interface.toast(Download.offer(file, lesson.write_hand_in(_world), "text/html"))
	elif _page.done:
		_turn(lesson.next)
	elif _page.kind == "intervene":
		_turn(lesson.act)
	elif _page.kind == "watch" and _tell(lesson.act(_world)):
		_comparing.end()
		_is_running = true
		_set_out = Vector2i(Time.get_ticks_msec(), interface.history.travel.get_destination())
		_frame_usec = Time.get_ticks_usec()
		_world.speed = INF
		_world.paused = false


func _turn(way: Callable) -> void:
	_tell(way.call(_world))
	_refresh()
	_keeper.save_soon()


## The student takes over by choosing another speed.
func _pace() -> void:
	if _is_running and is_finite(_world.speed):
		_stop_running()
	if not _is_running:
		return
	var frame_msec: float = (Time.get_ticks_usec() - _frame_usec) / 1000.0
	_frame_usec = Time.get_ticks_usec()
	var due: float = (Time.get_ticks_msec() - _set_out.x) / LEAST_MSEC
	if _world.get_tick() > lerpf(_set_out.y, _page.until_tick, due):
		_world.frame_budget_ms = 1.0
		return
	var rest: float = frame_msec - _world.frame_budget_ms
	_world.frame_budget_ms = clampf(SHARE_OF_WORK * rest, _usual_budget, LONGEST_BUDGET_MSEC)


func _stop_running() -> void:
	if _is_running:
		_is_running = false
		_world.frame_budget_ms = _usual_budget
		_world.speed = _world.speed if is_finite(_world.speed) else 1.0


## Once for each visit to the page, so that the student can end it.
func _compare() -> void:
	var pair: PackedInt64Array = _page.compared
	if not _has_compared and _world.get_branch() in pair and _world.read_seek() == null:
		_has_compared = true
		_comparing.has_card = false
		_comparing.begin(pair[1 - pair.find(_world.get_branch())])


func _make_room() -> void:
	_toolbox.is_open = false
	_stage.selected = 0
	if _comparing.has_card:
		_comparing.end()


## Returns whether [param problem] was empty.
func _tell(problem: String) -> bool:
	if not problem.is_empty():
		interface.toast(Words.full_sentence(problem))
	return problem.is_empty()


func _on_answered(text: String) -> void:
	lesson.answer(text)
	_refresh()
	_keeper.save_soon()
