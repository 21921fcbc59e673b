class_name Interface
extends CanvasLayer
## Everything that lies over the world: the docks and their panels, the keys, dialogs and notices.
## [Watching] and [History] join the panels to a world.

## The docks have been hidden, shown, or given more or less room.
signal rearranged

const MARGIN: int = 12

var preferences: Preferences

## Whether everything but captions and dialogs is out of sight.
var is_hidden: bool = false:
	set(value):
		is_hidden = value
		_frame.visible = not value
		_toast.visible = _toast.visible and not value
		_place_captions()
		rearranged.emit()

var _dialogs: Array[Dialog] = []

@onready var shortcuts: Shortcuts = %Shortcuts
@onready var watching: Watching = %Watching
@onready var history: History = %History
@onready var what_if: WhatIf = %WhatIf
@onready var lessons: Lessons = %Lessons
@onready var own_counts: OwnCounts = %OwnCounts
@onready var connection_card: ConnectionCard = %ConnectionCard
## Spans the bottom edge. The other docks end above it.
@onready var bottom_dock: VBoxContainer = %BottomDock
@onready var left_dock: VBoxContainer = %LeftDock
@onready var right_dock: VBoxContainer = %RightDock
@onready var phone_dock: PhoneDock = %PhoneDock
@onready var notice_dock: NoticeDock = %CaptionDock
@onready var storage_notice: StorageNotice = %StorageNotice

@onready var _root: Control = %Root
@onready var _frame: VBoxContainer = %Frame
@onready var _sides: Control = %Sides
@onready var _toast: Toast = %Toast
@onready var _scaling: Scaling = %Scaling
@onready var _sprite_notice: SpriteNotice = %SpriteNotice


func _ready() -> void:
	var tags: Array[Node] = %SplitView.find_children("*", "ViewTag")
	for panel: Control in left_dock.get_children() + right_dock.get_children() + tags:
		notice_dock.keep_clear_of(panel)
	_place_captions()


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


## Call it before the world starts.
func start(world: WealdWorld, stage: Stage, options: ViewerOptions) -> void:
	preferences = Preferences.new(not options.is_unattended())
	is_hidden = options.has("hide-interface")
	_scaling.setup(preferences)
	preferences.changed.connect(Motion.follow.bind(preferences).unbind(1))
	Motion.follow(preferences)
	_sprite_notice.setup(stage.sprites)
	watching.setup(world, stage)
	own_counts.setup(world)


## The dialog is ready when it is returned. Its scene is named by [param path] and not preloaded,
## because a dialog's script may refer back to whatever opens it.
func open_dialog(path: String) -> Dialog:
	var dialog: Dialog = (load(path) as PackedScene).instantiate()
	var holder: Control = get_viewport().gui_get_focus_owner()
	_dialogs.append(dialog)
	_root.add_child(dialog)
	_confine_focus()
	dialog.closed.connect(_on_dialog_closed.bind(dialog, weakref(holder)))
	return dialog


func get_dialogs() -> Array[Dialog]:
	return _dialogs.duplicate()


func close_dialogs() -> void:
	while has_dialog():
		_dialogs[-1].close()


func has_dialog() -> bool:
	return not _dialogs.is_empty()


## Shows a line for a few seconds.
func toast(text: String) -> void:
	_toast.say(text)


func clear_toast() -> void:
	_toast.hide()


## The notice on show, or "".
func get_toast() -> String:
	return _toast.get_text() if _toast.visible else ""


## The size of the space between the top of the window and the bottom dock.
func get_room() -> Vector2:
	return _sides.size


func _place_captions() -> void:
	if is_node_ready():
		var bottom: float = _root.size.y - MARGIN if is_hidden else MARGIN + _sides.size.y
		notice_dock.keep_within(Rect2(MARGIN, MARGIN, _root.size.x - 2 * MARGIN, bottom - MARGIN))


func _release_clicked_focus() -> void:
	if not is_inside_tree() or has_dialog():
		return
	var holder: Control = get_viewport().gui_get_focus_owner()
	if holder != null and holder is not LineEdit and holder is not TextEdit:
		holder.release_focus()


func _confine_focus() -> void:
	for layer_of_controls: Control in [_frame] + _dialogs:
		var is_top: bool = layer_of_controls == (_dialogs[-1] if has_dialog() else _frame)
		layer_of_controls.focus_behavior_recursive = (
			Control.FOCUS_BEHAVIOR_INHERITED if is_top else Control.FOCUS_BEHAVIOR_DISABLED
		)
	if has_dialog():
		_dialogs[-1].take_focus()


func _on_room_resized() -> void:
	_place_captions()
	rearranged.emit()


func _on_dialog_closed(dialog: Dialog, opener: WeakRef) -> void:
	_dialogs.erase(dialog)
	_confine_focus()
	var holder: Control = opener.get_ref()
	if holder != null and holder.is_visible_in_tree() and not has_dialog():
		holder.grab_focus()
		# Closing it by mouse or touch leaves the keyboard free, as any other click does.
		if not Input.is_action_pressed(&"ui_cancel") and not Input.is_action_pressed(&"ui_accept"):
			holder.release_focus()
