class_name Toolbox
extends Node
## Joins the panel of tools to the tool in hand. The world holds still while one is, so that its
## preview is exactly what will happen.

## [param is_question] if it was one of the ready-made questions.
signal change_wanted(change: WealdChange, is_question: bool)

const SETTINGS: String = "res://scenes/dialogs/setting_dialog.tscn"

@export var interface: Interface

var is_open: bool = false:
	set(value):
		is_open = value
		take_up("")
		interface.rearranged.emit()

var _world: WealdWorld
## Each tool keeps its options while another is in hand.
var _tools: Dictionary[String, WealdChange] = {}
var _was_playing: bool = false

@onready var panel: ToolPanel = %ToolPanel
@onready var aim: ToolAim = %ToolAim
@onready var marks: PreviewMarks = %PreviewMarks


func _unhandled_key_input(event: InputEvent) -> void:
	if not is_open or interface.has_dialog() or not event.is_action_pressed(&"ui_cancel"):
		return
	get_viewport().set_input_as_handled()
	if aim.anchor.is_finite():
		aim.drop_anchor()
	elif aim.change != null:
		take_up("")
	else:
		is_open = false


func setup(world: WealdWorld, stage: Stage) -> void:
	_world = world
	panel.setup(world, stage)
	aim.setup(world, stage)
	marks.setup(aim, stage)
	aim.previewed.connect(panel.show_aim.bind(aim))
	aim.used.connect(_on_aim_used)
	panel.options.changed.connect(aim.reconsider)
	panel.tool_chosen.connect(take_up)
	panel.question_asked.connect(change_wanted.emit.bind(true))
	panel.close_requested.connect(func() -> void: is_open = false)
	panel.use_requested.connect(aim.use)
	interface.rearranged.connect(_on_interface_rearranged)


## [param kind] is that of a [WealdChange], or "" to put the tool away.
func take_up(kind: String) -> void:
	if kind == "setting":
		var dialog: SettingDialog = interface.open_dialog(SETTINGS)
		dialog.setup(_world)
		dialog.chosen.connect(change_wanted.emit.bind(false))
		return
	if kind.is_empty():
		_world.paused = _world.paused and not _was_playing
		_was_playing = false
	else:
		_was_playing = not _world.paused
		_world.paused = true
	var tool: WealdChange = null
	if not kind.is_empty():
		tool = _tools.get_or_add(kind, ToolOptions.usual(kind))
	panel.show_tool(tool)
	aim.take_up(tool)


func _on_aim_used() -> void:
	change_wanted.emit(aim.change, false)
	if _was_playing:
		take_up("")


## A tool that cannot be seen must not take clicks.
func _on_interface_rearranged() -> void:
	if interface.is_hidden and aim.change != null:
		take_up("")
