class_name HintCard
extends Card
## Teaches the first four things to do, one at a time. A hint that has been followed, put away or
## left on screen for long enough never comes back.

const LESSONS: PackedStringArray = ["pan", "zoom", "click", "what_if"]
const SHOWN_SECONDS: float = 15.0
## Between one and the next.
const PAUSE_SECONDS: float = 1.5
const WIDEST: float = 520.0

## One of [constant LESSONS], or "".
var lesson: String = ""

var _interface: Interface
var _stage: Stage
var _seconds: float = 0.0
var _room: float = WIDEST

@onready var _line: Label = %Line
@onready var _step: Label = %Step


func _ready() -> void:
	set_process(false)


func _process(delta: float) -> void:
	if _interface.what_if.toolbox.is_open:
		_learn("what_if")
	visible = not lesson.is_empty() and _has_attention()
	if not _has_attention():
		return
	# A paused viewer changes only when it is touched.
	if lesson.is_empty() or not _stage.world.paused:
		_seconds += delta
	if lesson.is_empty() and _seconds >= PAUSE_SECONDS:
		_teach_next()
	elif _seconds >= SHOWN_SECONDS:
		_learn(lesson)


## Call it once the world is on screen.
func start(interface: Interface, stage: Stage) -> void:
	_interface = interface
	_stage = stage
	stage.camera.panned.connect(_learn.bind("pan"))
	stage.camera.zoomed.connect(_learn.bind("zoom"))
	stage.selection_changed.connect(_on_selection_changed)
	set_process(true)
	_teach_next()
	visible = not lesson.is_empty() and _has_attention()


## Keeps the card within [param room] pixels.
func fit_width(room: float) -> void:
	_room = minf(room, WIDEST)
	var font_size: int = _line.get_theme_font_size(&"font_size")
	var whole: float = _line.get_theme_font(&"font").get_string_size(_line.text, 0, -1, font_size).x
	var frame: float = get_combined_minimum_size().x - _line.get_combined_minimum_size().x
	_line.custom_minimum_size.x = maxf(minf(whole + 4.0, _room - frame), 40.0)


func _has_attention() -> bool:
	var is_busy: bool = _interface.has_dialog() or _interface.watching.director.is_on
	is_busy = is_busy or _interface.lessons.is_open()
	if Phone.is_in_use():
		# A phone has room for one thing at a time.
		is_busy = (
			is_busy or _interface.watching.layout.has_sheet or not _interface.get_toast().is_empty()
		)
	return not (is_busy or _interface.is_hidden or _interface.what_if.toolbox.is_open)


## The first release had one notice for all but the last lesson.
func _is_learnt(subject: String) -> bool:
	var was_welcomed: bool = subject != "what_if" and _interface.preferences.read("welcomed", false)
	return was_welcomed or _interface.preferences.read("learnt_" + subject, false)


func _teach_next() -> void:
	_seconds = 0.0
	for subject: String in LESSONS:
		var is_possible: bool = subject != "what_if" or not _stage.world.is_watching()
		if is_possible and not _is_learnt(subject):
			lesson = subject
			_line.text = _touch_words()[subject] if Phone.is_in_use() else _words()[subject]
			if subject == "pan" and _stage.camera.is_over_globe:
				_line.text = tr("Drag to turn the globe, and double-click to go down.")
			_step.text = "%d/%d" % [LESSONS.find(subject) + 1, LESSONS.size()]
			fit_width(_room)
			return
	set_process(false)


func _words() -> Dictionary[String, String]:
	var help: Dictionary = {"key": KeyNames.of(&"open_help")}
	return {
		"pan": tr("Drag to look around."),
		"zoom": tr("Scroll to come closer, or to see the whole land."),
		"click": tr("Click an animal to meet it. {key} lists all the keys.").format(help),
		"what_if": tr("Press “What if?” to change this world, and compare the two futures."),
	}


func _touch_words() -> Dictionary[String, String]:
	var words: Dictionary[String, String] = _words()
	words["zoom"] = tr("Pinch to come closer, or to see the whole land.")
	words["click"] = tr("Tap an animal to meet it.")
	return words


func _learn(subject: String) -> void:
	if not _is_learnt(subject):
		_interface.preferences.write("learnt_" + subject, true)
	if subject == lesson:
		lesson = ""
		_seconds = 0.0
		hide()


func _on_selection_changed(id: int) -> void:
	if id != 0 and not _interface.watching.director.is_on:
		_learn("click")


func _on_close_pressed() -> void:
	for subject: String in LESSONS:
		_learn(subject)
