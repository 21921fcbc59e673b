class_name HelpDialog
extends Dialog
## Every key and gesture, by group.

const WIDTH: float = 900.0
const FIRST_GROUPS: PackedStringArray = ["Camera", "Animals", "Time", "Panels"]
const COLUMN_WIDTH: float = 270.0


func _init(shortcuts: Shortcuts, room: float) -> void:
	super("How to watch", WIDTH)
	var groups: Dictionary[String, Array] = {}
	for group: String in FIRST_GROUPS:
		groups[group] = []
	for entry: Shortcuts.Entry in shortcuts.entries:
		if not entry.title.is_empty():
			groups.get_or_add(entry.group, []).append(entry)

	var columns: HBoxContainer = Parts.row(body, 18)
	var heights: Array[int] = []
	for index: int in clampi(int((room - 80.0) / COLUMN_WIDTH), 1, 3):
		Parts.column(columns, 3).size_flags_horizontal = Control.SIZE_EXPAND_FILL
		heights.append(0)
	var titles: Array = groups.keys()
	titles.sort_custom(
		func(a: String, b: String) -> bool: return groups[a].size() > groups[b].size()
	)
	for title: String in titles:
		var shortest: int = heights.find(heights.min())
		heights[shortest] += groups[title].size() + 2
		_add_group(columns.get_child(shortest), title, groups[title])


func _shortcut_input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed and not event.echo and event.keycode == KEY_F1:
		accept_event()
		close()


func _add_group(column: VBoxContainer, title: String, entries: Array) -> void:
	var heading: Label = Parts.label(column, title, &"Heading")
	heading.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	heading.custom_minimum_size.y = 36.0 if column.get_child_count() > 1 else 0.0
	column.add_child(HSeparator.new())
	for entry: Shortcuts.Entry in entries:
		var row: HBoxContainer = Parts.row(column)
		Parts.paragraph(row, entry.title)
		Parts.label(row, entry.keys, &"Key").size_flags_vertical = Control.SIZE_SHRINK_BEGIN
