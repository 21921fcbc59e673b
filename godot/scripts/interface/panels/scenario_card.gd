class_name ScenarioCard
extends Card
## A scenario's goal, the time that it has left, and its verdict once the picture has reached that.

const ZOOM: float = 0.6
const PASSED: Color = Color("9fd67a")

## As [method WealdScenario.describe] gives it. It is empty while an ordinary world plays.
var scenario: Dictionary = {}

var _world: WealdWorld
var _stage: Stage
var _name: Label = Parts.paragraph(body, "", &"Heading")
var _goal: Label = Parts.paragraph(body)
var _progress: ProgressBar = ProgressBar.new()
var _time: Label
var _verdict: Label
var _was_decided: bool = false


func _init(world: WealdWorld, stage: Stage) -> void:
	super()
	_world = world
	_stage = stage
	_progress.show_percentage = false
	body.add_child(_progress)
	var row: HBoxContainer = Parts.row(body)
	_time = Parts.paragraph(row, "", &"Small")
	Parts.button(row, "Play again", _play_again, &"Link")
	_verdict = Parts.paragraph(body)
	body.add_theme_constant_override(&"separation", 5)


## It pauses at the verdict, since whatever follows is no part of the scenario.
func _process(_delta: float) -> void:
	if not scenario.is_empty() and _is_decided() != _was_decided:
		_was_decided = _is_decided()
		_world.paused = _world.paused or _was_decided
		refresh()


## Takes up the scenario that the options name, which the world is already playing.
func open(options: ViewerOptions) -> void:
	scenario = WealdScenario.describe(_world, options.text("scenario"), options.text("layout-seed"))
	_name.text = scenario["name"]
	_goal.text = scenario["goal"]
	_progress.max_value = scenario["limit"]
	if not options.has("at") and not _stage.camera.is_over_globe:
		_watch_subject(0.0 if options.has("zoom") else ZOOM)


func refresh() -> void:
	if scenario.is_empty():
		return
	_progress.value = minf(_world.get_shown_time(), scenario["decided"])
	var seconds: Vector2 = Vector2(_progress.value, scenario["limit"]) / WealdWorld.TICKS_PER_SECOND
	_time.text = (
		"%d of %d seconds  ·  difficulty %d of 5" % [seconds.x, seconds.y, scenario["difficulty"]]
	)
	_verdict.visible = _is_decided()
	_verdict.text = "%s: %s." % [Words.sentence(get_verdict()), scenario["reason"]]
	_verdict.modulate = PASSED if scenario["passed"] else Palette.WARNING


## "passed", "failed", or until then "undecided".
func get_verdict() -> String:
	if not _is_decided():
		return "undecided"
	return "passed" if scenario["passed"] else "failed"


func _is_decided() -> bool:
	return _world.get_shown_time() >= scenario["decided"]


func _watch_subject(zoom: float) -> void:
	var tile: Vector2 = _world.locate(scenario["subject"])
	if tile.is_finite():
		_stage.selected = scenario["subject"]
		_stage.camera.jump_to(tile, zoom)
		_stage.camera.follow(scenario["subject"])


func _play_again() -> void:
	if _world.seek(1).is_empty() and await _world.seek_finished and not scenario.is_empty():
		_watch_subject(0.0)
		_world.paused = false
