class_name BranchDialog
extends Dialog
## One branch: its name, what was done on it, and its schedule for the command line.

signal name_changed
signal deletion_confirmed

const DELETE: String = "res://scenes/dialogs/delete_dialog.tscn"
const MOST_LISTED: int = 12

var _world: WealdWorld
var _branch: WealdBranch
var _interface: Interface

@onready var _name: LineEdit = %Name
@onready var _changes: Label = %Changes
@onready var _outcome: Label = %Outcome
@onready var _command: LineEdit = %Command
@onready var _problem: ProblemLabel = %Problem
@onready var _delete: Button = %Delete


func setup(world: WealdWorld, branch: WealdBranch, interface: Interface) -> void:
	_world = world
	_branch = branch
	_interface = interface
	set_title(BranchNames.of(branch))
	_name.text = branch.name
	_name.visible = not branch.untouched
	_delete.visible = branch.parent >= 0
	var changes: Array[WealdChange] = world.read_changes(branch.id, -1)
	var lines: Array = changes.slice(-MOST_LISTED).map(ChangeWords.dated)
	var left_out: int = changes.size() - lines.size()
	if left_out > 0:
		var earlier: String = tr_n("{count} earlier change", "{count} earlier changes", left_out)
		lines.push_front(Words.counted(earlier, left_out))
	_changes.text = "\n".join(lines) if lines else tr("Nobody has changed anything here.")
	closed.connect(_rename)
	if _name.visible:
		_name.grab_focus()


func _rename() -> void:
	if _name.text != _branch.name and _world.rename_branch(_branch.id, _name.text).is_empty():
		_branch = BranchNames.find(_world, _branch.id)
		name_changed.emit()


## Its words in lower case, with hyphens between them.
func _to_stem(title: String) -> String:
	var text: TextServer = TextServerManager.get_primary_interface()
	var words: String = ""
	for letter: String in title.to_lower():
		words += letter if letter.is_valid_int() or text.is_valid_letter(ord(letter)) else " "
	return "-".join(words.split(" ", false))


func _on_export_pressed() -> void:
	_rename()
	var stem: String = _to_stem(BranchNames.of(_branch))
	var replay: WealdReplay = _world.read_replay(_branch.id, Download.unused_stem(stem))
	if not _problem.report(replay.problem):
		return
	var news: PackedStringArray = []
	for file: String in replay.files:
		news.append(Download.offer(file, replay.files[file], "application/octet-stream"))
	news.append(tr("This command repeats the branch exactly:"))
	_outcome.text = "\n".join(news)
	_command.text = replay.command
	_outcome.show()
	_command.get_parent_control().show()


func _on_copy_pressed() -> void:
	DisplayServer.clipboard_set(_command.text)
	_interface.toast(tr("Command copied."))


func _on_delete_pressed() -> void:
	var question: QuestionDialog = _interface.open_dialog(DELETE)
	question.set_title(tr("Delete “{branch}”?").format({"branch": BranchNames.of(_branch)}))
	question.explain(tr("Any branches that grew from it stay. This cannot be undone."))
	question.setup(_confirm_deletion)


func _confirm_deletion() -> String:
	close()
	deletion_confirmed.emit()
	return ""
