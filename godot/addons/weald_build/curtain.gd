@tool
extends RefCounted
## Covers the editor with a build's progress until it is freed. The editor's own loop is waiting
## for the build, so no control would be drawn: this talks to the renderer itself.

const BACKGROUND: Color = Color(0.075, 0.114, 0.09)
const HEADING: Color = Color(0.95, 0.92, 0.82)
const DETAIL: Color = Color(0.58, 0.66, 0.56)
const PAUSE_MSEC: int = 250
const LINES_SHOWN: int = 8

var _editor: Control
var _item: RID = RenderingServer.canvas_item_create()


func _init(editor: Control) -> void:
	_editor = editor
	RenderingServer.canvas_item_set_parent(_item, editor.get_canvas_item())
	RenderingServer.canvas_item_set_z_index(_item, RenderingServer.CANVAS_ITEM_Z_MAX)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(_item)


## Draws the end of [param output], keeps the window answering, and waits a moment.
func show_progress(output: String) -> void:
	RenderingServer.canvas_item_clear(_item)
	RenderingServer.canvas_item_add_rect(_item, Rect2(Vector2.ZERO, _editor.size), BACKGROUND)
	_write("Building the simulation", 0, 32, HEADING)
	_write("The first build takes a few minutes. The game starts when it is done.", 40, 18, HEADING)
	_write("\n".join(output.strip_edges().split("\n").slice(-LINES_SHOWN)), 90, 14, DETAIL)
	DisplayServer.force_process_and_drop_events()
	RenderingServer.force_draw()
	OS.delay_msec(PAUSE_MSEC)


func _write(text: String, down: int, size: int, colour: Color) -> void:
	var scale: float = EditorInterface.get_editor_scale()
	var at: Vector2 = _editor.size / 2.0 + Vector2(-360, down - 120) * scale
	_editor.get_theme_default_font().draw_multiline_string(
		_item, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, roundi(size * scale), -1, colour
	)
