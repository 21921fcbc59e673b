class_name WebPage
extends Node
## Joins the viewer to the page of the web export, `export/page.html`.

var _main: Main
var _page: JavaScriptObject
## The page holds these only weakly.
var _callbacks: Array[JavaScriptObject] = []


func _init(main: Main, page: JavaScriptObject) -> void:
	_main = main
	_page = page


func _ready() -> void:
	add_child(Pasting.new(_page))
	add_child(ContextRecovery.new(_main, _page))
	var host: HostPage = HostPage.new(_main, func(json: String) -> void: _page.tellHost(json))
	add_child(host)
	_page.hearHost(_expose(func(arguments: Array) -> void: host.receive(arguments[0])))
	_page.findFocus = _expose(_find_focus)
	_page.readScreen = _expose(_read_screen)


## Does nothing outside a browser.
static func join(main: Main) -> void:
	if not OS.has_feature("web"):
		return
	main.add_child(FetchedFonts.new())
	main.add_child(StorageWatch.new(main))
	if is_ours():
		main.add_child(WebPage.new(main, JavaScriptBridge.get_interface("weald")))


## False outside a browser, and on a page that someone else has written.
static func is_ours() -> bool:
	return OS.has_feature("web") and JavaScriptBridge.eval("'weald' in window")


## It stands in for quitting, which never ends if the browser is still setting up the sound.
static func show_failure(message: String) -> void:
	JavaScriptBridge.get_interface("weald").fail(message)
	RenderingServer.render_loop_enabled = false


## A callback cannot return anything, so those below leave their answers on the page.
func _expose(method: Callable) -> JavaScriptObject:
	_callbacks.append(JavaScriptBridge.create_callback(method))
	return _callbacks[-1]


func _find_focus(_arguments: Array) -> void:
	_page.hasFocus = get_viewport().gui_get_focus_owner() != null


## Every label and button on show, with its middle as shares of the window. A canvas has no
## elements, so the browser tests find things by this.
func _read_screen(_arguments: Array) -> void:
	var window: Vector2 = get_viewport().get_visible_rect().size
	var found: Array[Dictionary] = []
	for control: Control in _main.interface.find_children("*", "Control", true, false):
		if (control is Label or control is Button) and control.is_visible_in_tree():
			var middle: Vector2 = control.get_global_rect().get_center() / window
			var text: String = control.text if control.text else control.accessibility_name
			found.append({"text": text, "button": control is Button, "x": middle.x, "y": middle.y})
	_page.screen = JSON.stringify(found)
