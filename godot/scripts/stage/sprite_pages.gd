class_name SpritePages
extends Node
## The pictures that sprite manifests name. The web export packs only the default world's, and
## leaves the others beside the page, to be fetched when a world needs them.

## [param done] of [param total] pages have come or failed.
signal progressed(done: int, total: int)
## Nothing more is on its way. If some did not come, [member failure] says why.
signal finished

const WEB_FOLDER: String = "sprites/"
## A page comes at one chunk a frame, so the default would take seconds however fast the network.
const CHUNK_BYTES: int = 1 << 22

## The bytes of each page that has come, by the path that it would have in the pack.
static var _fetched: Dictionary[String, PackedByteArray] = {}

## Where the pages that are not packed can be fetched, or "".
var address: String = ""
## How long to wait while no byte comes.
var patience_seconds: float = 30.0
var failure: String = ""

var _requests: Dictionary[String, HTTPRequest] = {}
var _done: int = 0
var _bytes_seen: int = 0
var _silent_seconds: float = 0.0


func _ready() -> void:
	set_process(false)
	if OS.has_feature("web"):
		address = JavaScriptBridge.eval("new URL('%s', location.href).href" % WEB_FOLDER)


func _process(delta: float) -> void:
	var bytes: int = 0
	for request: HTTPRequest in _requests.values():
		bytes += request.get_downloaded_bytes()
	_silent_seconds = _silent_seconds + delta if bytes == _bytes_seen else 0.0
	_bytes_seen = bytes
	if _silent_seconds > patience_seconds:
		for path: String in _requests.keys():
			_settle(path, tr("the server stopped answering"))


static func has(path: String) -> bool:
	return _fetched.has(path) or FileAccess.file_exists(path)


## Null if it is missing or damaged.
static func read(path: String) -> Image:
	if not has(path):
		return null
	var page: Image = Image.new()
	var bytes: PackedByteArray = (
		_fetched[path] if _fetched.has(path) else FileAccess.get_file_as_bytes(path)
	)
	return page if page.load_webp_from_buffer(bytes) == OK else null


func is_fetching() -> bool:
	return not _requests.is_empty()


## [param source] is that of the page's manifest. It is part of the file's name on the server, so
## that no cache can pair a manifest with another release's page.
func fetch(path: String, source: String) -> void:
	if _requests.has(path):
		return
	if not is_fetching():
		failure = ""
		_done = 0
		_silent_seconds = 0.0
		set_process(true)
	var request: HTTPRequest = HTTPRequest.new()
	request.download_chunk_size = CHUNK_BYTES
	# A browser has already unpacked what the server compressed.
	request.accept_gzip = false
	request.request_completed.connect(_on_answer.bind(path))
	add_child(request)
	_requests[path] = request
	progressed.emit(_done, _done + _requests.size())
	if request.request("%s%s-%s" % [address, source, path.get_file()]) != OK:
		_settle.call_deferred(path, tr("the server could not be reached"))


func _on_answer(
	result: int, status: int, _headers: PackedStringArray, body: PackedByteArray, path: String
) -> void:
	if result != HTTPRequest.RESULT_SUCCESS:
		_settle(path, tr("the connection failed"))
	elif status != HTTPClient.RESPONSE_OK:
		_settle(path, tr("the server answered {status}").format({"status": status}))
	elif not _is_whole_webp(body):
		_settle(path, tr("what came is not a whole picture"))
	else:
		_fetched[path] = body
		_settle(path, "")


## Some hosts answer a missing file with a page of their own, and call that a success.
func _is_whole_webp(bytes: PackedByteArray) -> bool:
	return (
		bytes.slice(8, 12) == "WEBP".to_ascii_buffer() and bytes.decode_u32(4) + 8 == bytes.size()
	)


func _settle(path: String, problem: String) -> void:
	if not _requests.has(path):
		return
	_requests[path].cancel_request()
	_requests[path].queue_free()
	_requests.erase(path)
	_done += 1
	if failure.is_empty() and not problem.is_empty():
		failure = tr("the sprite sheet `{file}` could not be downloaded: {reason}")
		failure = failure.format({"reason": problem, "file": path.get_file()})
	progressed.emit(_done, _done + _requests.size())
	if not is_fetching():
		set_process(false)
		finished.emit()
