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
	var total: int = 0
	for entry: Shortcuts.Entry in shortcuts.entries:
		if not entry.title.is_empty():
			groups.get_or_add(entry.group, []).append(entry)
			total += 1

	var columns: HBoxContainer = Parts.row(body, 22)
	var count: int = clampi(int((room - 80.0) / COLUMN_WIDTH), 1, 3)
	# A column is full a little short of its share, since groups are not split.
	var full: float = 0.6 * total / count
	var lines: float = INF
	for title: String in groups:
		if lines >= full and columns.get_child_count() < count:
			Parts.column(columns, 3).size_flags_horizontal = Control.SIZE_EXPAND_FILL
			lines = 0.0
		lines += groups[title].size()
		_add_group(columns.get_child(-1), title, groups[title])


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
