class_name Fields
extends RefCounted
## The parts of a form. Each adds what it makes to [param parent], as [Parts] does.


## Enter calls [param submit]. Escape closes the dialog around it, and not only the editing.
static func line(parent: Node, text: String, hint: String, submit: Callable) -> LineEdit:
	var field: LineEdit = LineEdit.new()
	field.text = text
	field.placeholder_text = hint
	field.accessibility_name = hint
	field.select_all_on_focus = true
	field.keep_editing_on_text_submit = true
	field.context_menu_enabled = not OS.has_feature("web")
	field.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	field.text_submitted.connect(submit.unbind(1))
	field.focus_entered.connect(field.edit)
	field.gui_input.connect(
		func(event: InputEvent) -> void:
			if event.is_action_pressed(&"ui_cancel"):
				field.unedit()
	)
	parent.add_child(field)
	return field


## A place for [method show_problem], which takes no room until then.
static func problem(parent: Node) -> Label:
	var label: Label = Parts.paragraph(parent)
	label.add_theme_color_override(&"font_color", Palette.WARNING)
	label.hide()
	return label


## Returns whether [param text] was empty, so that all is well.
static func show_problem(label: Label, text: String) -> bool:
	label.text = Words.sentence(text.trim_suffix(".")) + "."
	label.visible = not text.is_empty()
	return text.is_empty()


## A cell of a table of figures.
static func figure(parent: Node, text: String, variation: StringName = &"") -> Label:
	var cell: Label = Parts.label(parent, text, variation)
	cell.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	cell.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return cell
