class_name WorldsDialog
extends Dialog
## The watcher's worlds: the one that is playing, the others, and the ways to get a new one.

const ROW: PackedScene = preload("res://scenes/dialogs/world_row.tscn")
const NEW_WORLD: String = "res://scenes/dialogs/new_world_dialog.tscn"
const CODE: String = "res://scenes/dialogs/code_dialog.tscn"
const RENAME: String = "res://scenes/dialogs/rename_dialog.tscn"
const DELETE: String = "res://scenes/dialogs/delete_dialog.tscn"

var _keeper: WorldKeeper
var _travel: TimeTravel
var _interface: Interface

@onready var _problem: ProblemLabel = %Problem
@onready var _current: WorldRow = %Current
@onready var _sharing: Sharing = %Sharing
@onready var _keeps_time: CheckButton = %KeepsTime
@onready var _inset: MarginContainer = %Inset
@onready var _others: VBoxContainer = %Others


func setup(keeper: WorldKeeper, travel: TimeTravel, interface: Interface) -> void:
	_keeper = keeper
	_travel = travel
	_interface = interface
	keeper.save_now()
	_refresh()


## Returns whether [param problem] was empty.
func show_problem(problem: String) -> bool:
	return _problem.report(problem)


## Adds a save, a world file or a painted picture to the library, and plays it.
func open_file(path: String) -> void:
	if _interface.lessons.take_files([path]):
		return
	var title: String = path.get_file().get_basename().get_slice(Sharing.BEFORE_YEAR, 0)
	if show_problem(_keeper.create(title, WorldSource.from_file.bind(_keeper.world, path))):
		close()


func _refresh() -> void:
	var playing: WealdCard = _keeper.get_open_card()
	_current.show_playing(_keeper.world, playing)
	_sharing.show_world(_keeper.world, _current.get_title())
	_keeps_time.visible = playing != null
	_keeps_time.set_pressed_no_signal(playing != null and playing.keeps_time)
	Rows.clear(_others)
	for stored: WealdCard in _keeper.get_worlds():
		if stored.id != _keeper.get_open_id():
			var row: WorldRow = Rows.add(_others, ROW)
			row.show_stored(stored)
			row.open_requested.connect(_on_row_open_requested)
			row.rename_requested.connect(_on_row_rename_requested)
			row.delete_requested.connect(_on_row_delete_requested)
	_inset.visible = _others.get_child_count() > 0
	take_focus()


func _open_code(text: String) -> String:
	var link: WorldLink = WorldLink.new(text)
	if not link.lesson.is_empty():
		var failure: String = _interface.lessons.open_link(link.lesson)
		if failure.is_empty():
			close()
		return failure
	var source: Callable = WorldSource.from_code.bind(_keeper.world, link.code)
	if not link.branches.is_empty():
		source = _keeper.world.load_link.bind(link.code, link.branches)
	var problem: String = _keeper.create("", source)
	if problem.is_empty():
		_keeper.tell(WealdWorld.parse_code(link.code).notice)
		if link.tick > 0:
			_travel.go_to(link.tick)
		close()
	return problem


func _on_current_keep_requested(title: String) -> void:
	show_problem(_keeper.keep(title))
	_refresh()


func _on_row_open_requested(stored: WealdCard) -> void:
	if show_problem(_keeper.open(stored)):
		close()


func _on_row_rename_requested(stored: WealdCard) -> void:
	var question: QuestionDialog = _interface.open_dialog(RENAME)
	question.setup(
		func(title: String) -> String: return _keeper.rename(stored.id, title), stored.name
	)
	question.closed.connect(_refresh)


func _on_row_delete_requested(stored: WealdCard) -> void:
	var question: QuestionDialog = _interface.open_dialog(DELETE)
	question.set_title(tr("Delete “{world}”?").format({"world": stored.name}))
	question.setup(_keeper.delete.bind(stored.id))
	question.closed.connect(_refresh)


func _on_keeps_time_toggled(keeps_time: bool) -> void:
	show_problem(_keeper.set_keeps_time(keeps_time))


func _on_sharing_told(news: String) -> void:
	_interface.toast(news)


func _on_new_world_pressed() -> void:
	var dialog: NewWorldDialog = _interface.open_dialog(NEW_WORLD)
	dialog.setup(_keeper)
	dialog.created.connect(close)


func _on_enter_code_pressed() -> void:
	(_interface.open_dialog(CODE) as QuestionDialog).setup(_open_code)
