class_name ScenarioCard
extends Card
## A scenario's goal, the time that it has left, and its verdict once the picture has reached that.

const ZOOM: float = 0.6

## Null while an ordinary world plays.
var trial: WealdTrial

var _world: WealdWorld
var _stage: Stage
var _was_decided: bool = false

@onready var _name: Label = %Name
@onready var _goal: Label = %Goal
@onready var _progress: ProgressBar = %Progress
@onready var _time: Label = %Time
@onready var _verdict: Label = %Verdict


## Play stops on the verdict's own tick. A seek can pass it, and then the world pauses there.
func _process(_delta: float) -> void:
	if trial != null and _is_decided() != _was_decided:
		_was_decided = _is_decided()
		_world.paused = _world.paused or _was_decided
		refresh()


func setup(world: WealdWorld, stage: Stage) -> void:
	_world = world
	_stage = stage


## Takes up the scenario that the options name, which the world is already playing.
func open(options: ViewerOptions) -> void:
	trial = WealdScenario.read_trial(_world, options.text("scenario"), options.text("layout-seed"))
	# Whatever follows the verdict is no part of the scenario.
	_world.pause_at_tick = trial.decided
	_name.text = trial.name
	_goal.text = trial.goal
	_progress.max_value = trial.limit
	if not options.has("at") and not _stage.camera.is_over_globe:
		_watch_subject(0.0 if options.has("zoom") else ZOOM)


func refresh() -> void:
	if trial == null:
		return
	_progress.value = minf(_world.get_shown_time(), trial.decided)
	var seconds: Vector2i = Vector2(_progress.value, trial.limit) / WealdWorld.TICKS_PER_SECOND
	var time: String = tr_n("{used} of {count} second", "{used} of {count} seconds", seconds.y)
	var difficulty: String = tr("difficulty {level} of 5").format({"level": trial.difficulty})
	_time.text = time.format({"used": seconds.x, "count": seconds.y}) + Words.DOT + difficulty
	show_verdict(trial.passed, trial.reason)
	_verdict.visible = _is_decided()


func show_verdict(passed: bool, reason: String) -> void:
	var text: String = tr("Passed: {reason}.") if passed else tr("Failed: {reason}.")
	_verdict.text = text.format({"reason": reason})
	_verdict.theme_type_variation = &"Passed" if passed else &"Failed"


## "passed", "failed", or until then "undecided".
func get_verdict() -> String:
	if not _is_decided():
		return "undecided"
	return "passed" if trial.passed else "failed"


func _is_decided() -> bool:
	return _world.get_shown_time() >= trial.decided


func _watch_subject(zoom: float) -> void:
	var tile: Vector2 = _world.locate(trial.subject)
	if tile.is_finite():
		_stage.selected = trial.subject
		_stage.camera.jump_to(tile, zoom)
		_stage.camera.follow(trial.subject)


func _on_play_again_pressed() -> void:
	if _world.seek(1).is_empty() and await _world.seek_finished and trial != null:
		_watch_subject(0.0)
		_world.paused = false
