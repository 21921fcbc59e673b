class_name Sharing
extends VBoxContainer
## The ways to hand the world that is playing to someone else.

signal told(news: String)

var _world: WealdWorld
var _title: String


func _init(world: WealdWorld, title: String) -> void:
	_world = world
	_title = title
	var code: String = world.get_code()
	var row: HBoxContainer = Parts.row(self, 6)
	if code.is_empty():
		Parts.paragraph(
			row, "A world with custom settings has no code. Share it as a file.", &"Muted"
		)
	else:
		var field: LineEdit = Fields.line(row, code, "World code", _copy.bind(code, "Code"))
		field.editable = false
		field.focus_mode = Control.FOCUS_CLICK
		field.add_theme_color_override(&"font_uneditable_color", Palette.TEXT)
		_add(row, "copy", "Copy code", _copy.bind(code, "Code"), "It founds this world again")
		if OS.has_feature("web"):
			_add(row, "link", "Copy link", _copy_link, "It opens this world at this moment")
	_add(row, "download", "Save file", _save_file, "This moment, with the world's settings")


func _add(row: Control, icon: String, text: String, action: Callable, hint: String) -> void:
	var button: Button = Parts.button(row, text, action)
	button.icon = Icons.named(icon)
	button.tooltip_text = hint
	button.size_flags_vertical = Control.SIZE_SHRINK_CENTER


func _copy(text: String, what: String) -> void:
	DisplayServer.clipboard_set(text)
	told.emit("%s copied: %s" % [what, text])


func _copy_link() -> void:
	_copy(Browser.link(_world.get_code(), _world.get_tick()), "Link")


func _save_file() -> void:
	var file: String = "%s, year %d.weald" % [_title, Words.year_of(_world.get_tick())]
	told.emit(Download.offer(file, _world.save_bytes(), "application/octet-stream"))
