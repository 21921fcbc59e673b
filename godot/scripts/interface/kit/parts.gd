class_name Parts
extends RefCounted
## Short ways to make the engine's plain controls. Each adds what it makes to [param parent].
## Variations are listed in [Look].


static func label(parent: Node, text: String = "", variation: StringName = &"") -> Label:
	var made: Label = Label.new()
	made.text = text
	made.theme_type_variation = variation
	made.vertical_alignment = VERTICAL_ALIGNMENT_CENTER
	parent.add_child(made)
	return made


## A label that wraps at its parent's width.
static func paragraph(parent: Node, text: String = "", variation: StringName = &"") -> Label:
	var made: Label = label(parent, text, variation)
	made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return made


static func button(
	parent: Node, text: String, action: Callable, variation: StringName = &""
) -> Button:
	var made: Button = Button.new()
	made.text = text
	made.theme_type_variation = variation
	made.mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
	# So that a finger can scroll a list of buttons.
	made.mouse_filter = Control.MOUSE_FILTER_PASS
	made.pressed.connect(action)
	parent.add_child(made)
	return made


## Makes [param chip] stand for the species, or other series, with this index.
static func mark(chip: Button, index: int) -> void:
	chip.theme_type_variation = &"Chip"
	chip.icon = Icons.marker(index)
	chip.alignment = HORIZONTAL_ALIGNMENT_LEFT
	chip.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	for state: String in ["normal", "hover", "focus", "pressed", "hover_pressed"]:
		chip.add_theme_color_override("icon_%s_color" % state, Palette.series(index))


## [param action] is called with the new state.
static func switch(parent: Node, text: String, on: bool, action: Callable) -> CheckButton:
	var made: CheckButton = CheckButton.new()
	made.text = text
	made.button_pressed = on
	made.mouse_filter = Control.MOUSE_FILTER_PASS
	made.toggled.connect(action)
	parent.add_child(made)
	return made


static func picture(parent: Node, texture: Texture2D, side: float) -> TextureRect:
	var made: TextureRect = TextureRect.new()
	made.texture = texture
	made.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	made.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	made.custom_minimum_size = Vector2(side, side)
	made.mouse_filter = Control.MOUSE_FILTER_IGNORE
	parent.add_child(made)
	return made


static func row(parent: Node, gap: int = Look.GAP) -> HBoxContainer:
	return _arrange(parent, HBoxContainer.new(), gap)


static func column(parent: Node, gap: int = Look.GAP) -> VBoxContainer:
	return _arrange(parent, VBoxContainer.new(), gap)


static func grid(parent: Node, columns: int) -> GridContainer:
	var made: GridContainer = GridContainer.new()
	made.columns = columns
	parent.add_child(made)
	return made


## Takes up whatever room is left in a row or a column.
static func spring(parent: Node) -> Control:
	var made: Control = Control.new()
	made.mouse_filter = Control.MOUSE_FILTER_IGNORE
	made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	made.size_flags_vertical = Control.SIZE_EXPAND_FILL
	parent.add_child(made)
	return made


static func clear(parent: Node) -> void:
	for child: Node in parent.get_children():
		parent.remove_child(child)
		child.queue_free()


static func _arrange(parent: Node, made: BoxContainer, gap: int) -> BoxContainer:
	made.add_theme_constant_override(&"separation", gap)
	made.mouse_filter = Control.MOUSE_FILTER_IGNORE
	parent.add_child(made)
	return made
