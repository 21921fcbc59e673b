class_name ToolPanel
extends Card
## Ready-made questions, the tools, and the options of the one in hand.

## [param change] is ready to be made.
signal question_asked(change: WealdChange)
## [param kind] is that of a [WealdChange], or "" when the tool is put away.
signal tool_chosen(kind: String)
signal use_requested
signal close_requested

const QUESTION: PackedScene = preload("res://scenes/panels/question_button.tscn")
const MOST_QUESTIONS: int = 3
const RELEASED: int = 8

var _world: WealdWorld
var _stage: Stage
var _asked: Array = []

@onready var scroller: Scroller = %Scroller
@onready var options: ToolOptions = %Options

@onready var _title: Label = %Title
@onready var _back: Button = %Back
@onready var _menu: VBoxContainer = %Menu
@onready var _questions: VBoxContainer = %Questions
@onready var _tools: GridContainer = %Tools
@onready var _footer: VBoxContainer = %Footer
@onready var _forecast: Label = %Forecast
@onready var _extend: CheckButton = %Extend
@onready var _use: Button = %Use


func _ready() -> void:
	for button: Button in _tools.get_children():
		button.pressed.connect(tool_chosen.emit.bind(button.get_meta(&"kind")))


func setup(world: WealdWorld, stage: Stage) -> void:
	_world = world
	_stage = stage


## Shows the options of [param tool], or the questions and the tools if that is null.
func show_tool(tool: WealdChange) -> void:
	var had_focus: bool = get_viewport().gui_get_focus_owner() != null
	_menu.visible = tool == null
	for part: Control in [options, _back, _footer]:
		part.visible = tool != null
	_title.text = tr("What if…")
	for button: Button in _tools.get_children():
		# The land of a world with tiers is made as it is needed, and cannot be changed.
		button.disabled = button.get_meta(&"is_of_land", false) and _world.has_tiers()
		if tool != null and button.get_meta(&"kind") == tool.kind:
			_title.text = tr(button.tooltip_text)
	if tool == null:
		refresh()
	else:
		options.show_tool(tool, _world)
	if had_focus:
		find_next_valid_focus().grab_focus(true)


func show_aim(aim: ToolAim) -> void:
	if aim.change != null:
		_forecast.text = _foretell(aim)
		_use.text = tr("Start here") if aim.needs_anchor() else tr("Do it")
		_use.disabled = not aim.is_ready()
		_extend.visible = _world.can_extend_branch()


## Whether the watcher has asked for the next change to go on the branch that is shown.
func extends_branch() -> bool:
	return _extend.is_visible_in_tree() and _extend.button_pressed


## The height of all but what scrolls.
func get_frame_height() -> float:
	return get_combined_minimum_size().y - scroller.get_combined_minimum_size().y


func refresh() -> void:
	var counts: Dictionary = _world.get_head_counts()
	var living: Array = counts.keys().filter(func(it: String) -> bool: return counts[it] > 0)
	if [living, counts.keys()] == _asked:
		return
	_asked = [living, counts.keys()]
	Rows.clear(_questions)
	var species: Array[WealdSpecies] = _world.read_species()
	var hunters: Array = species.filter(func(it: WealdSpecies) -> bool: return it.hunts)
	hunters.sort_custom(_eats_more_kinds)
	for kind: WealdSpecies in hunters.slice(0, MOST_QUESTIONS - 1):
		if kind.name in living:
			_offer(tr("…there were no {animals}?"), "cull", kind.name).share = 1.0
		else:
			_offer(tr("…{animals} were set free here?"), "release", kind.name).count = RELEASED
	for kind: WealdSpecies in species:
		if (
			kind.grazes
			and kind.name in living
			and _questions.get_child_count() < MOST_QUESTIONS - 1
		):
			_offer(tr("…half the {animals} were culled?"), "cull", kind.name).share = 0.5
	_offer(tr("…a drought came?"), "drought", "")
	(_questions.get_child(0) as Button).theme_type_variation = &"Primary"


func _eats_more_kinds(one: WealdSpecies, other: WealdSpecies) -> bool:
	return one.prey.size() > other.prey.size()


func _offer(question: String, kind: String, species: String) -> WealdChange:
	var change: WealdChange = ToolOptions.usual(kind)
	change.species = species
	var button: Button = Rows.add(_questions, QUESTION)
	button.text = question.format({"animals": AnimalNames.plural(species)})
	button.pressed.connect(_ask.bind(change))
	return change


func _ask(change: WealdChange) -> void:
	change.at = _stage.camera.get_centre().clampf(0.0, _world.get_map_size()).round()
	question_asked.emit(change)


func _foretell(aim: ToolAim) -> String:
	if aim.needs_anchor():
		var is_fence: bool = aim.change.kind == "fence"
		return tr("Choose one corner of the plot.") if is_fence else tr("Choose where it begins.")
	if aim.preview == null:
		var wants_animal: bool = aim.change.kind == "remove"
		return tr("Point at an animal.") if wants_animal else tr("Point at the land.")
	if not aim.preview.problem.is_empty():
		return Words.full_sentence(aim.preview.problem)
	return ChangeWords.foretell(aim.change, aim.preview, _world.get_tick())


func _on_back_pressed() -> void:
	tool_chosen.emit("")


func _on_use_pressed() -> void:
	use_requested.emit()


func _on_close_pressed() -> void:
	close_requested.emit()
