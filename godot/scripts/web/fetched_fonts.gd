class_name FetchedFonts
extends Node
## A page cannot use the system's fonts. When a control shows a character that the packed fonts
## lack, this fetches a font that has it from beside the page, and makes that a fallback.

const FONTS: Array[Font] = [
	preload("res://interface/fonts/body.tres"),
	preload("res://interface/fonts/title.tres"),
]
## For each file, the first and the last character of each run that it has.
const INDEX: JSON = preload("res://interface/fonts/fetched.json")
const WEB_FOLDER: String = "fonts/"
const RETRY_SECONDS: float = 10.0
const PATIENCE_SECONDS: float = 120.0

## The files that have come or are on their way.
var _asked: Dictionary[String, bool] = {}
var _reported: Dictionary[int, bool] = {}


func _ready() -> void:
	get_tree().node_added.connect(_watch)
	for node: Node in get_tree().root.find_children("*", "Control", true, false):
		_watch(node)


## The file that has this character, or "".
static func file_for(character: int) -> String:
	for file: String in INDEX.data:
		for run: Array in INDEX.data[file]:
			if run[0] <= character and character <= run[1]:
				return file
	return ""


func _watch(node: Node) -> void:
	if node is Label or node is Button or node is LineEdit or node is TextEdit:
		if not node.draw.is_connected(_read.bind(node)):
			node.draw.connect(_read.bind(node))


func _read(control: Control) -> void:
	var text: String = control.atr(control.text)
	var is_ascii: bool = text.to_utf8_buffer().size() == text.length()
	if is_ascii:
		return
	var font: Font = control.get_theme_font(&"font")
	for character: int in text.strip_escapes().to_utf32_buffer().to_int32_array():
		if font.has_char(character) or _reported.has(character):
			continue
		var file: String = file_for(character)
		if file.is_empty() or font not in FONTS:
			_reported[character] = true
			print("No font has the character U+%04X." % character)
		elif not _asked.has(file):
			_fetch(file)


func _fetch(file: String) -> void:
	_asked[file] = true
	var request: HTTPRequest = HTTPRequest.new()
	request.download_chunk_size = SpritePages.CHUNK_BYTES
	request.timeout = PATIENCE_SECONDS
	# A browser has already unpacked what the server compressed.
	request.accept_gzip = false
	request.request_completed.connect(_on_answer.bind(file))
	request.request_completed.connect(request.queue_free.unbind(4))
	add_child(request)
	request.request(Browser.resolve(WEB_FOLDER + file))


func _on_answer(
	result: int, _status: int, _headers: PackedStringArray, body: PackedByteArray, file: String
) -> void:
	# Some hosts answer a missing file with a page of their own, and call that a success.
	if result == HTTPRequest.RESULT_SUCCESS and body.slice(0, 4) == "wOF2".to_ascii_buffer():
		var fetched: FontFile = FontFile.new()
		fetched.data = body
		for font: Font in FONTS:
			font.fallbacks = font.fallbacks + ([fetched] as Array[Font])
	else:
		print("The font %s%s could not be downloaded." % [WEB_FOLDER, file])
		await get_tree().create_timer(RETRY_SECONDS).timeout
		_asked.erase(file)
	get_tree().root.propagate_call(&"queue_redraw")
