class_name LessonCard
extends Card
## One page of a lesson, along the bottom of the window: its words, its question and its charts.

signal answered(text: String)
## The student wants to run, to intervene, to go on or to hand in: whichever the page is at.
signal advance_requested
signal back_requested
signal link_requested
## The student wants to see the page again, in place of what has squeezed it.
signal room_requested

const CHART: PackedScene = preload("res://scenes/panels/lesson_chart.tscn")
## The most of the window's height that the page may take, and the least that the rest must keep.
const HEIGHT_SHARE: float = 0.28
const KEPT_CLEAR: float = 390.0
const UPRIGHT_SHARE: float = 0.4
const SIDEWAYS_SHARE: float = 0.27
const CHART_HEIGHTS: Vector2 = Vector2(130.0, 230.0)
## New findings have their place only after this many frames.
const FRAMES_TO_LAY_OUT: int = 3

## Null while there is no lesson.
var page: WealdLessonPage
## The watcher's own counts, to lay over the charts, or null.
var counts: WealdCounts:
	set(value):
		counts = value
		if page != null:
			_show_charts()
## Whether another panel needs the room, so that only its heading and buttons show.
var is_squeezed: bool = false

var _is_folded: bool = false
var _is_running: bool = false
var _is_seeking: bool = false
var _frames_to_findings: int = 0

@onready var question: LessonQuestion = %Question

@onready var _kind: Label = %Kind
@onready var _title: Label = %Title
@onready var _fold: ActionButton = %Fold
@onready var _scroller: Scroller = %Scroller
@onready var _words: VBoxContainer = %Words
@onready var _text: Label = %Text
@onready var _found: PanelContainer = %Found
@onready var _findings: Label = %Findings
@onready var _charts: Stack = %Charts
@onready var _back: Button = %Back
@onready var _place: Label = %Place
@onready var _progress: ProgressBar = %Progress
@onready var _advance: Button = %Advance


func _process(_delta: float) -> void:
	_frames_to_findings -= 1
	if _frames_to_findings == 0:
		_scroller.ensure_control_visible(_found)
	set_process(_frames_to_findings > 0)


func show_page(shown: WealdLessonPage, lesson_title: String) -> void:
	var is_turned: bool = page == null or shown == null or page.number != shown.number
	var had_findings: bool = _found.visible
	page = shown
	if page == null:
		return
	_kind.text = _kind_title()
	_title.text = page.title
	_text.text = page.text.replace("\n\n", "\n") if page.kind != "hand_in" else _closing_words()
	_text.visible = not _text.text.is_empty()
	_findings.text = " ".join(page.findings)
	_found.visible = not page.findings.is_empty()
	_words.visible = _text.visible or _found.visible
	question.show_page(page, is_turned)
	_show_charts()
	_back.disabled = page.number == 1
	var place: String = tr("{done} of {all}").format({"done": page.number, "all": page.last})
	_place.text = place + Words.DOT + lesson_title
	_place.tooltip_text = _place.text
	_progress.value = float(page.number) / page.last
	_show_advance()
	if is_turned:
		_scroller.scroll_vertical = 0
		_is_folded = false
	elif _found.visible and not had_findings:
		_frames_to_findings = FRAMES_TO_LAY_OUT
		set_process(true)
	fit_window()


## Whether the years are passing, and whether the world is on its way to another moment.
func show_work(is_running: bool, is_seeking: bool) -> void:
	if [is_running, is_seeking] != [_is_running, _is_seeking]:
		_is_running = is_running
		_is_seeking = is_seeking
		_show_advance()


## Whether its words and charts are on show.
func is_unfolded() -> bool:
	return page != null and not is_squeezed and not _is_folded


func fit_window() -> void:
	var height: float = get_viewport_rect().size.y
	var tallest: float = minf(HEIGHT_SHARE * height, height - KEPT_CLEAR)
	if Phone.is_in_use():
		tallest = height * (UPRIGHT_SHARE if Phone.is_upright() else SIDEWAYS_SHARE)
	_scroller.tallest = tallest
	_scroller.visible = is_unfolded()
	_fold.icon = Icons.named("fold" if is_unfolded() else "unfold")
	_fold.set_title(tr("Fold the lesson away") if is_unfolded() else tr("Show the lesson"))
	for chart: Control in _charts.get_children():
		chart.custom_minimum_size.y = clampf(tallest, CHART_HEIGHTS.x, CHART_HEIGHTS.y)


func _show_charts() -> void:
	var charts: Array[WealdChart] = page.charts
	Rows.clear(_charts, charts.size())
	while _charts.get_child_count() < charts.size():
		Rows.add(_charts, CHART)
	for place: int in charts.size():
		(_charts.get_child(place) as LessonChart).show_chart(charts[place], counts)
	# Even empty, it keeps lone words from running across the whole window.
	_charts.visible = not charts.is_empty() or not question.visible
	_charts.size_flags_stretch_ratio = 0.5 + 0.5 * charts.size()


func _show_advance() -> void:
	var is_a_task: bool = not page.done and page.kind in ["watch", "intervene"]
	var can_act: bool = page.kind == "watch" or page.answer in page.choices
	_advance.disabled = (
		not page.done and (_is_running or _is_seeking or not (is_a_task and can_act))
	)
	_advance.icon = null
	if page.kind == "hand_in":
		_advance.text = tr("Save my work")
		_advance.icon = Icons.named("download")
	elif not is_a_task:
		_advance.text = tr("Next")
	elif _is_running or _is_seeking:
		_advance.text = tr("Running…")
	elif page.kind == "watch":
		var year: String = Words.year(page.until_year).to_lower()
		_advance.text = tr("Run to {year}").format({"year": year})
		_advance.icon = Icons.named("play")
	else:
		_advance.text = tr("Do it")


func _kind_title() -> String:
	var titles: Dictionary[String, String] = {
		"read": tr("Read", "a lesson's step"),
		"predict": tr("Predict", "a lesson's step"),
		"watch": tr("Watch", "a lesson's step"),
		"intervene": tr("Intervene", "a lesson's step"),
		"compare": tr("Compare", "a lesson's step"),
		"explain": tr("Explain", "a lesson's step"),
		"hand_in": tr("Hand in", "a lesson's step"),
	}
	return titles[page.kind]


func _closing_words() -> String:
	return tr(
		(
			"You have finished. Type your name, save your work, and give the file to your teacher."
			+ " It holds your answers, your charts and your data, and opens in any browser."
			+ " Nothing is sent anywhere."
		)
	)


func _on_fold_pressed() -> void:
	_is_folded = is_unfolded()
	if is_squeezed:
		room_requested.emit()
	fit_window()


func _on_question_answered(text: String) -> void:
	answered.emit(text)


func _on_advance_pressed() -> void:
	if not _advance.disabled:
		advance_requested.emit()


func _on_back_pressed() -> void:
	back_requested.emit()


func _on_copy_link_pressed() -> void:
	link_requested.emit()
