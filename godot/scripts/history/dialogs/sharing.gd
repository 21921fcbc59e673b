class_name Sharing
extends HFlowContainer
## The ways to hand the world that is playing to someone else.

signal told(news: String)

## Stands in a file's name between the world's name and its year, in every language.
const BEFORE_YEAR: String = ", year "

var _world: WealdWorld
var _title: String
## Null unless the world has branches or has been changed.
var _link: WealdLink

@onready var _no_code: Label = %NoCode
@onready var _code: LineEdit = %Code
@onready var _copy_code: Button = %CopyCode
@onready var _copy_link: Button = %CopyLink


func show_world(world: WealdWorld, title: String) -> void:
	_world = world
	_title = title
	var branches: Array[WealdBranch] = world.read_branches()
	_link = world.read_link() if branches.size() > 1 or not branches[0].untouched else null
	_code.text = world.get_code() if _link == null else ""
	_code.visible = not _code.text.is_empty()
	_no_code.visible = not _code.visible
	_copy_code.visible = _code.visible
	_copy_link.visible = _code.visible and OS.has_feature("web")
	_no_code.text = tr("A world with custom settings has no code. Share it as a file.")
	if _link != null:
		_copy_link.visible = _link.problem.is_empty()
		_no_code.text = tr("A link or a file carries all the branches.")
		if not _link.problem.is_empty():
			_no_code.text = Words.full_sentence(_link.problem)


func _on_copy_code_pressed() -> void:
	DisplayServer.clipboard_set(_code.text)
	told.emit(tr("Code copied: {code}").format({"code": _code.text}))


func _on_copy_link_pressed() -> void:
	var link: String = Browser.link(_world.get_code(), _world.get_tick())
	var news: String = tr("Link copied: {link}").format({"link": link})
	if _link != null:
		link = Browser.link(_link.code, _world.get_tick(), _link.branches)
		news = tr("Link copied, with all the branches.")
	DisplayServer.clipboard_set(link)
	told.emit(news)


func _on_save_file_pressed() -> void:
	var file: String = "%s%s%d.weald" % [_title, BEFORE_YEAR, Words.year_of(_world.get_tick())]
	told.emit(Download.offer(file, _world.export_bytes(), "application/octet-stream"))
