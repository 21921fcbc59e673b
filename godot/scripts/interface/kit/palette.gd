class_name Palette
extends RefCounted
## The theme's colours and small type, for what is drawn rather than made of controls.

const THEME: Theme = preload("res://interface/theme.tres")
## The theme has this many variations, from Series0 on. They are Okabe and Ito's colours for
## colour-blind readers, with white and violet for their black and dark blue, and then mint and
## plum. Each goes with a shape from [method Icons.marker], so colour is never the only cue.
const SERIES: int = 10

static var panel: Color = THEME.get_color(&"panel", &"Palette")
static var text: Color = THEME.get_color(&"text", &"Palette")
static var muted: Color = THEME.get_color(&"muted", &"Palette")
static var accent: Color = THEME.get_color(&"accent", &"Palette")
static var warning: Color = THEME.get_color(&"warning", &"Palette")
## Rules, grid lines and the wash behind a control.
static var faint: Color = THEME.get_color(&"faint", &"Palette")
static var font: Font = THEME.default_font
static var small_size: int = THEME.get_font_size(&"font_size", &"Small")


## The colour of the species, or of any other series, with this index.
static func series(index: int) -> Color:
	return THEME.get_color(&"icon_normal_color", series_variation(index))


## The variation of a button whose icon has that colour.
static func series_variation(index: int) -> StringName:
	return StringName("Series%d" % posmod(index, SERIES))
