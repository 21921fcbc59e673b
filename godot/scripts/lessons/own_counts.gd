class_name OwnCounts
extends Node
## Lays the watcher's own counts, from a CSV file, over the charts.

const DIALOG: String = "res://scenes/dialogs/counts_dialog.tscn"

@export var interface: Interface

var _world: WealdWorld

@onready var _chooser: FileChooser = $FileChooser
@onready var _charts: Charts = %Charts
@onready var _lesson_card: LessonCard = %LessonCard
@onready var _layout: PanelLayout = %PanelLayout


func setup(world: WealdWorld) -> void:
	_world = world
	_chooser.chosen.connect(_open)
	_charts.counts_requested.connect(_chooser.ask)
	_charts.counts_dismissed.connect(clear)


## Returns false if the file is none of counts.
func take_file(path: String) -> bool:
	var is_counts: bool = path.get_extension().to_lower() in _chooser.endings
	if is_counts:
		_open(path)
	return is_counts


func clear() -> void:
	_charts.counts = null
	_lesson_card.counts = null


func _open(path: String) -> void:
	var dialog: CountsDialog = interface.open_dialog(DIALOG)
	dialog.setup(path, _world)
	dialog.accepted.connect(_lay_over)


func _lay_over(counts: WealdCounts) -> void:
	interface.close_dialogs()
	_charts.counts = counts
	_lesson_card.counts = counts
	if not interface.lessons.is_open():
		_layout.set_wanted("charts", true)
