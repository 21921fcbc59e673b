class_name Interface
extends CanvasLayer
## The frame that everything over the world hangs in: the theme, the docks, the toolbar, the keys,
## dialogs and notices. [Watching] fills it.

## The docks have been hidden, shown, or given more or less room.
signal rearranged

const MARGIN: int = 12
const TOAST_SECONDS: float = 5.0

var preferences: Preferences
var shortcuts: Shortcuts = Shortcuts.new()
## Spans the bottom edge. The other docks end above it.
var bottom_dock: VBoxContainer
var left_dock: VBoxContainer
var right_dock: VBoxContainer
## Low in the middle. It stays when the rest is hidden.
var caption_dock: VBoxContainer
var toolbar: HBoxContainer
## The end of the toolbar, which stays last.
var toolbar_end: HBoxContainer

## Whether everything but captions and dialogs is out of sight.
var is_hidden: bool = false:
	set(value):
		is_hidden = value
		_frame.visible = not value
		_toast.visible = _toast.visible and not value
		_place_captions()
		rearranged.emit()

var _root: Control = Control.new()
var _frame: VBoxContainer
var _sides: Control
var _toast: Card = Card.new()
var _toast_text: Label = Parts.paragraph(_toast.body)
var _toast_timer: Timer = Timer.new()
var _dialogs: Array[Dialog] = []


func _init() -> void:
	layer = 10
	_root.theme = Look.theme()
	_root.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_root.set_anchors_preset(Control.PRESET_FULL_RECT)
	add_child(_root)
	_frame = Parts.column(_root)
	_frame.set_anchors_and_offsets_preset(
		Control.PRESET_FULL_RECT, Control.PRESET_MODE_MINSIZE, MARGIN
	)
	_sides = Parts.spring(_frame)
	left_dock = Parts.column(_sides)
	left_dock.set_anchors_preset(Control.PRESET_LEFT_WIDE)
	right_dock = Parts.column(_sides)
	right_dock.set_anchors_preset(Control.PRESET_RIGHT_WIDE)
	right_dock.grow_horizontal = Control.GROW_DIRECTION_BEGIN
	bottom_dock = Parts.column(_frame)
	bottom_dock.hide()
	bottom_dock.child_entered_tree.connect(bottom_dock.show.unbind(1))
	caption_dock = Parts.column(_root)
	caption_dock.anchor_right = 1.0
	caption_dock.alignment = BoxContainer.ALIGNMENT_END

	var bar: Card = Card.new()
	bar.theme_type_variation = &"Bar"
	bar.size_flags_horizontal = Control.SIZE_SHRINK_END
	right_dock.add_child(bar)
	var tools: HBoxContainer = Parts.row(bar.body, 2)
	toolbar = Parts.row(tools, 2)
	toolbar_end = Parts.row(tools, 2)

	_toast.hide()
	_toast.z_index = 1
	_toast.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_toast.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
	_toast_text.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	caption_dock.add_child(_toast)
	_toast_timer.one_shot = true
	_toast_timer.timeout.connect(_toast.hide)
	add_child(_toast_timer)
	_root.resized.connect(_place_captions)
	_sides.resized.connect(_place_captions)
	_sides.resized.connect(rearranged.emit)


## A clicked button gives the keyboard back, so that Space still pauses and the arrows still pan.
func _input(event: InputEvent) -> void:
	if event is InputEventMouseButton and not event.pressed:
		_release_clicked_focus.call_deferred()


func _unhandled_key_input(event: InputEvent) -> void:
	var holder: Control = get_viewport().gui_get_focus_owner()
	if event.is_action_pressed(&"ui_focus_next") and holder == null:
		is_hidden = false
		_root.find_next_valid_focus().grab_focus()
	elif event.is_action_pressed(&"ui_cancel") and holder != null:
		holder.release_focus()
	elif not shortcuts.handle(event):
		return
	get_viewport().set_input_as_handled()


func start(options: ViewerOptions) -> void:
	preferences = Preferences.new(not options.is_unattended())
	is_hidden = options.has("hide-interface")
	add_child(Scaling.new(preferences))


## Adds a button to the toolbar, with its key and its line in the help. [param key] is as for
## [method Shortcuts.add].
func add_tool(
	icon: String, title: String, key: int, action: Callable, group: String = "Panels"
) -> IconButton:
	var hint: String = title if key == KEY_NONE else "%s (%s)" % [title, Shortcuts.name_of(key)]
	var button: IconButton = IconButton.new(icon, hint, action)
	toolbar.add_child(button)
	if key != KEY_NONE:
		shortcuts.add(group, key, title, action)
	return button


## Adds a control that places itself, and that hiding the interface leaves alone.
func add_floating(control: Control) -> void:
	_root.add_child(control)


func open_dialog(dialog: Dialog) -> void:
	var holder: Control = get_viewport().gui_get_focus_owner()
	_dialogs.append(dialog)
	_root.add_child(dialog)
	_confine_focus()
	dialog.closed.connect(_on_dialog_closed.bind(dialog, weakref(holder)))


func has_dialog() -> bool:
	return not _dialogs.is_empty()


## Shows a line for a few seconds.
func toast(text: String) -> void:
	var width: float = Look.BODY.get_string_size(text, 0, -1, Look.BODY_SIZE).x + 4.0
	_toast_text.custom_minimum_size.x = minf(width, minf(_root.size.x - 80.0, 560.0))
	_toast_text.text = text
	_toast.show()
	_toast_timer.start(TOAST_SECONDS + text.length() / 40.0)


func clear_toast() -> void:
	_toast.hide()


## The notice on show, or "".
func get_toast() -> String:
	return _toast_text.text if _toast.visible else ""


## The size of the space between the top of the window and the bottom dock.
func get_room() -> Vector2:
	return _sides.size


func _place_captions() -> void:
	var bottom: float = _root.size.y - MARGIN if is_hidden else MARGIN + _sides.size.y
	caption_dock.offset_bottom = bottom


func _release_clicked_focus() -> void:
	if not is_inside_tree() or has_dialog():
		return
	var holder: Control = get_viewport().gui_get_focus_owner()
	if holder != null and holder is not LineEdit:
		holder.release_focus()


func _confine_focus() -> void:
	for layer_of_controls: Control in [_frame] + _dialogs:
		var is_top: bool = layer_of_controls == (_dialogs[-1] if has_dialog() else _frame)
		layer_of_controls.focus_behavior_recursive = (
			Control.FOCUS_BEHAVIOR_INHERITED if is_top else Control.FOCUS_BEHAVIOR_DISABLED
		)
	if has_dialog():
		_dialogs[-1].take_focus()


func _on_dialog_closed(dialog: Dialog, opener: WeakRef) -> void:
	_dialogs.erase(dialog)
	_confine_focus()
	var holder: Control = opener.get_ref()
	if holder != null and holder.is_visible_in_tree() and not has_dialog():
		holder.grab_focus()
		# Closing it by mouse or touch leaves the keyboard free, as any other click does.
		if not Input.is_action_pressed(&"ui_cancel") and not Input.is_action_pressed(&"ui_accept"):
			holder.release_focus()
