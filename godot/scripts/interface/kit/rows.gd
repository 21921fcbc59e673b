class_name Rows
extends RefCounted
## Fills a list or a table with rows that are made from data.

const FIGURE: PackedScene = preload("res://scenes/kit/figure_cell.tscn")


static func add(parent: Node, row: PackedScene) -> Control:
	var made: Control = row.instantiate()
	parent.add_child(made)
	return made


static func add_figure(table: GridContainer, text: String) -> Label:
	var cell: Label = add(table, FIGURE)
	cell.text = text
	return cell


## Removes the children of [param parent], but for the first [param kept], such as headings.
static func clear(parent: Node, kept: int = 0) -> void:
	for child: Node in parent.get_children().slice(kept):
		var holder: Control = (
			parent.get_viewport().gui_get_focus_owner() if parent.is_inside_tree() else null
		)
		parent.remove_child(child)
		if holder != null and (child == holder or child.is_ancestor_of(holder)):
			# Godot logs an error if a button leaves the tree while a finger is lifting from it.
			(child as Control).hide()
			parent.get_tree().root.add_child(child)
		child.queue_free()
