extends RefCounted
## Gathers the viewer's text for translators. The editor can do so too, but only by a button, and
## only from a list of files that is kept by hand.

const ProjectFiles = preload("res://tools/project_files.gd")

const PATH: String = "res://translations/weald.pot"
const HEADER: String = """# The text of Weald's viewer. tools/write_template.gd writes this file.
# Leave each {placeholder} as it is. The viewer puts a name, a number or a phrase in its place.
msgid ""
msgstr ""
"Project-Id-Version: Weald\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Content-Transfer-Encoding: 8bit\\n"
"""
const LITERAL: String = r'"(?:[^"\\\n]|\\.)*"'
## One literal, or several that are added together.
const SUM: String = r"(?:\s*" + LITERAL + r"\s*\+?)+"
const ARGUMENT: String = r"\s*(\(" + SUM + r"\)|" + SUM + ")"
const CALL: String = r"\btr(_n)?\(" + ARGUMENT + r"(?:\s*," + ARGUMENT + ")?"

## By context and text.
var messages: Dictionary[String, Message] = {}


class Message:
	extends RefCounted

	var text: String
	var plural: String
	var context: String
	var files: PackedStringArray = []


func read_project() -> void:
	for path: String in ProjectFiles.under("res://scenes", "tscn"):
		var scene: Node = (load(path) as PackedScene).instantiate()
		_read_node(scene, scene, true, path)
		scene.free()
	for path: String in ProjectFiles.under("res://scripts", "gd"):
		read_script(FileAccess.get_file_as_string(path), path)


func read_script(source: String, path: String) -> void:
	for found: RegExMatch in RegEx.create_from_string(CALL).search_all(source):
		var text: String = _join(found.get_string(2))
		var second: String = _join(found.get_string(3))
		if found.get_string(1).is_empty():
			_add(path, text, second)
		else:
			_add(path, text, "", second)


func to_text() -> String:
	var lines: PackedStringArray = [HEADER]
	for message: Message in messages.values():
		for file: String in message.files:
			lines.append("#: " + file.trim_prefix("res://"))
		if message.text.contains("{"):
			lines.append("#, python-brace-format")
		if not message.context.is_empty():
			lines.append("msgctxt " + JSON.stringify(message.context))
		lines.append("msgid " + JSON.stringify(message.text))
		if message.plural.is_empty():
			lines.append('msgstr ""\n')
		else:
			lines.append("msgid_plural " + JSON.stringify(message.plural))
			lines.append('msgstr[0] ""\nmsgstr[1] ""\n')
	return "\n".join(lines)


## A node that a script fills has translation turned off, and its text in the scene is a sample.
func _read_node(node: Node, scene: Node, is_translated: bool, path: String) -> void:
	is_translated = _follows(node.auto_translate_mode, is_translated)
	if node is Control:
		if is_translated and (node is Label or node is Button):
			_add(path, node.text)
		if is_translated and node is Dial:
			_add(path, node.title)
		if is_translated and node is LineEdit:
			_add(path, node.placeholder_text)
		if _follows(node.tooltip_auto_translate_mode, is_translated):
			_add(path, node.tooltip_text)
		_add(path, node.accessibility_name)
		_add(path, node.accessibility_description)
	for child: Node in node.get_children():
		# What lies inside another scene is read with that scene.
		if child.owner == scene:
			_read_node(child, scene, is_translated, path)


func _follows(mode: Node.AutoTranslateMode, inherited: bool) -> bool:
	if mode == Node.AUTO_TRANSLATE_MODE_INHERIT:
		return inherited
	return mode == Node.AUTO_TRANSLATE_MODE_ALWAYS


func _join(literals: String) -> String:
	var text: String = ""
	for literal: RegExMatch in RegEx.create_from_string(LITERAL).search_all(literals):
		text += literal.get_string().trim_prefix('"').trim_suffix('"').c_unescape()
	return text


func _add(path: String, text: String, context: String = "", plural: String = "") -> void:
	if text.is_empty():
		return
	var message: Message = messages.get_or_add(context + "\n" + text, Message.new())
	message.text = text
	message.context = context
	message.plural = message.plural if plural.is_empty() else plural
	if path not in message.files:
		message.files.append(path)
