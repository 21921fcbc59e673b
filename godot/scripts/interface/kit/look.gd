class_name Look
extends RefCounted
## The one theme. Its variations are, for labels, Title, Heading, Muted, Small and Key; for buttons,
## Primary, Quiet, Link, Chip, IconButton and LitIconButton; and for
## panels, Bar, Sheet and Well.

const BODY: Font = preload("res://interface/fonts/nunito.ttf")
const DISPLAY: Font = preload("res://interface/fonts/fraunces.ttf")
const BODY_SIZE: int = 14
const SMALL_SIZE: int = 12
const GAP: int = 8
const CLEAR: Color = Color.TRANSPARENT


static func theme() -> Theme:
	var look: Theme = Theme.new()
	look.default_font = BODY
	look.default_font_size = BODY_SIZE
	for container: String in ["BoxContainer", "HBoxContainer", "VBoxContainer"]:
		look.set_constant("separation", container, GAP)
	for container: String in ["GridContainer", "HFlowContainer"]:
		look.set_constant("h_separation", container, GAP)
		look.set_constant("v_separation", container, 2)
	_style_labels(look)
	_style_panels(look)
	_style_buttons(look)
	_style_fields(look)
	return look


static func box(colour: Color, radius: int, padding: Vector2 = Vector2.ZERO) -> StyleBox:
	# A clear box would still cost a draw call.
	var style: StyleBox = StyleBoxEmpty.new()
	if colour.a > 0.0:
		var flat: StyleBoxFlat = StyleBoxFlat.new()
		flat.bg_color = colour
		flat.set_corner_radius_all(radius)
		style = flat
	style.content_margin_left = padding.x
	style.content_margin_right = padding.x
	style.content_margin_top = padding.y
	style.content_margin_bottom = padding.y
	return style


static func focus_ring() -> StyleBoxFlat:
	var ring: StyleBoxFlat = box(Palette.TEXT, 8)
	ring.draw_center = false
	ring.border_color = Palette.TEXT
	ring.set_border_width_all(2)
	return ring


static func _card(padding: Vector2, radius: int = 12) -> StyleBoxFlat:
	var card: StyleBoxFlat = box(Color(Palette.PANEL, 0.96), radius, padding)
	card.border_color = Palette.PANEL.lerp(Palette.ACCENT, 0.2)
	card.set_border_width_all(1)
	card.shadow_color = Color(Palette.SHADE, 0.2)
	card.shadow_size = 7
	card.shadow_offset = Vector2(0, 2)
	return card


static func _style_labels(look: Theme) -> void:
	look.set_color("font_color", "Label", Palette.TEXT)
	look.set_constant("line_spacing", "Label", 0)
	for variation: String in ["Title", "Heading", "Muted", "Small", "Key"]:
		look.set_type_variation(variation, "Label")
	look.set_font("font", "Title", DISPLAY)
	look.set_font_size("font_size", "Title", 20)
	look.set_font("font", "Heading", DISPLAY)
	look.set_font_size("font_size", "Heading", 15)
	look.set_color("font_color", "Muted", Palette.MUTED)
	look.set_color("font_color", "Small", Palette.MUTED)
	look.set_font_size("font_size", "Small", SMALL_SIZE)
	look.set_color("font_color", "Key", Palette.ACCENT)
	look.set_font_size("font_size", "Key", SMALL_SIZE)
	look.set_stylebox("normal", "Key", box(Color(Palette.TEXT, 0.07), 5, Vector2(7, 2)))
	look.set_color("font_color", "TooltipLabel", Palette.TEXT)


static func _style_panels(look: Theme) -> void:
	look.set_stylebox("panel", "PanelContainer", _card(Vector2(14, 10)))
	look.set_stylebox("panel", "TooltipPanel", box(Palette.PANEL.darkened(0.4), 6, Vector2(9, 5)))
	look.set_stylebox("panel", "PopupMenu", _card(Vector2(8, 8), 6))
	look.set_type_variation("Bar", "PanelContainer")
	look.set_stylebox("panel", "Bar", _card(Vector2(5, 5)))
	var sheet: StyleBoxFlat = _card(Vector2(22, 16), 16)
	sheet.bg_color = Palette.PANEL
	look.set_type_variation("Sheet", "PanelContainer")
	look.set_stylebox("panel", "Sheet", sheet)
	look.set_type_variation("Well", "PanelContainer")
	look.set_stylebox("panel", "Well", box(Color(Palette.TEXT, 0.06), 8, Vector2(10, 7)))
	var rule: StyleBoxLine = StyleBoxLine.new()
	rule.color = Palette.FAINT
	look.set_stylebox("separator", "HSeparator", rule)
	look.set_constant("separation", "HSeparator", 1)
	var upright: StyleBoxLine = rule.duplicate()
	upright.vertical = true
	upright.grow_begin = -7
	upright.grow_end = -7
	look.set_stylebox("separator", "VSeparator", upright)
	look.set_constant("separation", "VSeparator", 5)


static func _style_buttons(look: Theme) -> void:
	_style_button(look, "Button", Palette.FAINT, Palette.TEXT, Vector2(12, 6))
	_style_button(look, "Primary", Palette.ACCENT, Palette.PANEL, Vector2(14, 6))
	_style_button(look, "Quiet", CLEAR, Palette.TEXT, Vector2(7, 4))
	_style_button(look, "Link", CLEAR, Palette.ACCENT, Vector2(4, 2))
	_style_button(look, "IconButton", CLEAR, Palette.TEXT, Vector2(6, 6))
	_style_button(look, "LitIconButton", Palette.ACCENT, Palette.PANEL, Vector2(6, 6))
	_style_button(look, "Chip", CLEAR, Palette.TEXT, Vector2(4, 2))
	for variation: String in ["Primary", "Quiet", "Link", "Chip", "IconButton"]:
		look.set_type_variation(variation, "Button")
	look.set_type_variation("LitIconButton", "IconButton")
	look.set_constant("icon_max_width", "Button", 18)
	look.set_constant("icon_max_width", "IconButton", 22)
	look.set_constant("h_separation", "Button", 6)
	for switch: String in ["CheckButton", "CheckBox"]:
		_style_button(look, switch, CLEAR, Palette.TEXT, Vector2(7, 3))
		look.set_stylebox("pressed", switch, look.get_stylebox("normal", switch))
		look.set_stylebox("hover_pressed", switch, look.get_stylebox("hover", switch))
		look.set_color("font_pressed_color", switch, Palette.TEXT)
		look.set_color("font_hover_pressed_color", switch, Palette.TEXT)
		look.set_constant("icon_max_width", switch, Icons.SIDE)
		look.set_icon("checked", switch, Icons.named("switch_on"))
		look.set_icon("unchecked", switch, Icons.named("switch_off"))


static func _style_button(
	look: Theme, type: String, fill: Color, ink: Color, padding: Vector2
) -> void:
	var solid: bool = fill.a == 1.0
	var hover: Color = fill.lightened(0.2) if solid else Color(Palette.TEXT, fill.a + 0.09)
	var down: Color = fill.darkened(0.15) if solid else Color(Palette.ACCENT, 0.18)
	var fills: Dictionary[String, Color] = {
		"normal": fill,
		"hover": hover,
		"pressed": down,
		"hover_pressed": Color(down, minf(down.a + 0.08, 1.0)),
		"disabled": Color(fill, fill.a * 0.4),
	}
	for state: String in fills:
		look.set_stylebox(state, type, box(fills[state], 8, padding))
	look.set_stylebox("focus", type, focus_ring())
	var lit: Color = ink if solid else Palette.ACCENT
	var inks: Dictionary[String, Color] = {
		"normal": ink,
		"hover": ink,
		"focus": ink,
		"pressed": lit,
		"hover_pressed": lit,
		"disabled": Color(ink, 0.4),
	}
	for state: String in inks:
		look.set_color("icon_%s_color" % state, type, inks[state])
		look.set_color("font_%s_color" % state, type, inks[state])
	look.set_color("font_color", type, ink)


static func _style_fields(look: Theme) -> void:
	look.set_stylebox("normal", "LineEdit", box(Palette.SHADE, 8, Vector2(10, 6)))
	look.set_stylebox("read_only", "LineEdit", box(Palette.FAINT, 8, Vector2(10, 6)))
	look.set_stylebox("focus", "LineEdit", focus_ring())
	look.set_color("font_color", "LineEdit", Palette.TEXT)
	look.set_color("font_placeholder_color", "LineEdit", Color(Palette.MUTED, 0.7))
	look.set_color("caret_color", "LineEdit", Palette.ACCENT)
	look.set_color("selection_color", "LineEdit", Color(Palette.ACCENT, 0.35))
	look.set_stylebox("background", "ProgressBar", box(Palette.FAINT, 4, Vector2(0, 3)))
	look.set_stylebox("fill", "ProgressBar", box(Palette.ACCENT, 4, Vector2(0, 3)))
	look.set_stylebox("scroll", "VScrollBar", box(CLEAR, 3, Vector2(2.5, 0)))
	for state: String in ["grabber", "grabber_highlight", "grabber_pressed"]:
		var strength: float = 0.2 if state == "grabber" else 0.45
		look.set_stylebox(
			state, "VScrollBar", box(Color(Palette.TEXT, strength), 3, Vector2(2, 10))
		)
	look.set_constant("scrollbar_h_separation", "ScrollContainer", 4)
