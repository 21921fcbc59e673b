class_name Sharing
extends HBoxContainer
## The ways to hand the world that is playing to someone else.

signal told(news: String)

## Stands in a file's name between the world's name and its year, in every language.
const BEFORE_YEAR: String = ", year "

var _world: WealdWorld
var _title: String

@onready var _no_code: Label = %NoCode
@onready var _code: LineEdit = %Code
@onready var _copy_code: Button = %CopyCode
@onready var _copy_link: Button = %CopyLink


func show_world(world: WealdWorld, title: String) -> void:
	_world = world
	_title = title
	_code.text = world.get_code()
	_code.visible = not _code.text.is_empty()
	_no_code.visible = not _code.visible
	_copy_code.visible = _code.visible
	_copy_link.visible = _code.visible and OS.has_feature("web")


func _on_copy_code_pressed() -> void:
	DisplayServer.clipboard_set(_code.text)
	told.emit(tr("Code copied: {code}").format({"code": _code.text}))


func _on_copy_link_pressed() -> void:
	var link: String = Browser.link(_world.get_code(), _world.get_tick())
	DisplayServer.clipboard_set(link)
	told.emit(tr("Link copied: {link}").format({"link": link}))


func _on_save_file_pressed() -> void:
	var file: String = "%s%s%d.weald" % [_title, BEFORE_YEAR, Words.year_of(_world.get_tick())]
	told.emit(Download.offer(file, _world.save_bytes(), "application/octet-stream"))
