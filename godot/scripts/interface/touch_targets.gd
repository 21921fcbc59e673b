class_name TouchTargets
extends Node
## Makes whatever can be pressed large enough for a finger while the window is a phone's.

## What a control was like before: its least size, and its mouse filter.
const USUAL: StringName = &"usual_target"
const LIST_GAPS: Dictionary[bool, int] = {false: 4, true: 24}

@export var root: Control

var _are_large: bool = false


func _ready() -> void:
	get_tree().node_added.connect(_on_node_added)
	root.resized.connect(_follow_window)
	_follow_window()


func _exit_tree() -> void:
	if _are_large:
		Palette.THEME.set_constant(&"v_separation", &"ItemList", LIST_GAPS[false])


func _follow_window() -> void:
	if _are_large != Phone.is_in_use():
		_are_large = Phone.is_in_use()
		Palette.THEME.set_constant(&"v_separation", &"ItemList", LIST_GAPS[_are_large])
		for node: Node in root.find_children("*", "", true, false):
			_fit(node as Control)


func _fit(control: Control) -> void:
	if not (control is BaseButton or control is Slider or control is LineEdit):
		return
	if not control.has_meta(USUAL):
		control.set_meta(USUAL, [control.custom_minimum_size, control.mouse_filter])
	var usual: Array = control.get_meta(USUAL)
	control.custom_minimum_size = usual[0].maxf(Phone.TARGET) if _are_large else usual[0]
	if control is BaseButton:
		# A finger that starts on a button must still be able to scroll the list that it is in.
		var passes: bool = _are_large and _is_scrolled(control)
		control.mouse_filter = Control.MOUSE_FILTER_PASS if passes else usual[1]


func _is_scrolled(node: Node) -> bool:
	return node != root and (node is ScrollContainer or _is_scrolled(node.get_parent()))


func _on_node_added(node: Node) -> void:
	if _are_large and node is Control and root.is_ancestor_of(node):
		_fit(node)
