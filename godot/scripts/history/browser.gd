class_name Browser
extends RefCounted
## The page around the web export: its address and its storage. Elsewhere it does nothing.

## The tab is being hidden, reloaded or closed, and no further frame may come; or it is back.
signal leaving

const BOOKMARK: String = "weald.bookmark"
const BOOKMARKED_LESSON: String = "weald.lesson"
const WRITER: String = "weald.writer"

## The mark of whichever tab had last written when this one read its files, and then its own.
static var _last_writer: String = _read(WRITER)

var is_hidden: bool = false
## While it is not empty, the address names this lesson and no world.
var lesson: String = ""

var _is_web: bool = OS.has_feature("web")
## The page holds this only weakly.
var _on_leaving: JavaScriptObject


class Bookmark:
	extends RefCounted

	var tick: int
	## Unix time.
	var time: float
	## What [method Lessons.store] gave.
	var lesson: String


func _init() -> void:
	if _is_web:
		_on_leaving = JavaScriptBridge.create_callback(_on_page_event.unbind(1))
		is_hidden = _is_page_hidden()
		JavaScriptBridge.get_interface("window").addEventListener("pagehide", _on_leaving)
		JavaScriptBridge.get_interface("document").addEventListener("visibilitychange", _on_leaving)


## The address that opens a world on this site, at [param tick] if that is above 0.
## Outside a browser there is no site, but the viewer still takes such a link for a code.
static func link(code: String, tick: int = 0, branches: String = "") -> String:
	var address: String = "weald"
	if OS.has_feature("web"):
		address = JavaScriptBridge.eval("location.origin + location.pathname")
	if code.is_empty():
		return address
	address += "?code=%s%s" % [code, "&tick=%d" % tick if tick > 0 else ""]
	return address if branches.is_empty() else address + "&branches=" + branches


## A browser sends nothing after the # to the site, so a lesson of any length fits there.
static func lesson_link(named: String) -> String:
	return link("") + "#lesson=" + named


## A server answers its bare address with the shared world, and the page's own name with the viewer
## alone. After this, a reload opens the visitor's own worlds.
static func leave_server() -> void:
	_attempt("if (location.pathname.endsWith('/')) history.replaceState(null, '', 'index.html')")


## On the web, a server's address may be relative to the page's: "ws" is the page's own server.
static func resolve(address: String) -> String:
	if not OS.has_feature("web") or address.contains(":"):
		return address
	var script: String = "(() => { try { return new URL(%s, location).href } catch {} })()"
	var resolved: Variant = JavaScriptBridge.eval(script % JSON.stringify(address))
	return resolved if resolved is String else address


## Whether another tab has written since this one read its files. Only a reload ends that.
static func has_lost_storage() -> bool:
	return _read(WRITER) not in [_last_writer, ""]


## Whether the last changes are still being copied to the browser's storage. Busy frames make that
## slow, and it fails if a file goes meanwhile.
static func is_copying_files() -> bool:
	return _attempt("return String(GodotFS._syncing)") == "true"


## Puts a world's code in the address, or takes it out if [param code] is empty.
func show_code(code: String) -> void:
	if _is_web:
		var address: String = link(code) if lesson.is_empty() else lesson_link(lesson)
		_attempt("history.replaceState(history.state, '', %s)" % JSON.stringify(address))


## Call it before changing files, and leave them alone if it returns false. Each tab has its own
## copy of them, which replaces the browser's whole, so one that has fallen behind must not write.
func claim_storage() -> bool:
	if not _is_web:
		return true
	if has_lost_storage():
		return false
	_last_writer = str(randi())
	_store(WRITER, _last_writer)
	# The copy is made at the start of the next frame.
	JavaScriptBridge.force_fs_sync()
	return true


## Unlike a file, this is stored at once. The tick is enough, since the world replays to it.
func write_bookmark(id: int, tick: int, time: float, progress: String) -> void:
	_attempt("localStorage.removeItem('%s')" % BOOKMARKED_LESSON)
	if not progress.is_empty():
		_store(BOOKMARKED_LESSON, progress)
	_store(BOOKMARK, "%d %d %f" % [id, tick, time])


## Null unless a world's bookmark was written after its last autosave.
func read_bookmark(id: int, saved_at: float) -> Bookmark:
	var words: PackedStringArray = _read(BOOKMARK).split(" ")
	if words.size() != 3 or words[0] != str(id) or words[2].to_float() < saved_at:
		return null
	var bookmark: Bookmark = Bookmark.new()
	bookmark.tick = words[1].to_int()
	bookmark.time = words[2].to_float()
	bookmark.lesson = _read(BOOKMARKED_LESSON)
	return bookmark


func _on_page_event() -> void:
	is_hidden = _is_page_hidden()
	leaving.emit()


func _is_page_hidden() -> bool:
	return _attempt("return String(document.hidden)") == "true"


static func _read(key: String) -> String:
	return _attempt("return localStorage.getItem('%s')" % key)


func _store(key: String, value: String) -> void:
	_attempt("localStorage.setItem('%s', %s)" % [key, JSON.stringify(value)])


## A page in a sandbox or a private window may be refused its storage or its address.
static func _attempt(statement: String) -> String:
	if not OS.has_feature("web"):
		return ""
	var result: Variant = JavaScriptBridge.eval("(() => { try { %s } catch {} })()" % statement)
	return result if result is String else ""
