class_name Icons
extends RefCounted
## The drawings of icons.json, white so that they can be tinted. They share one sheet, which is
## sharp at any scale and lets a row of icons cost one draw call.

const DRAWINGS: JSON = preload("res://interface/icons.json")
const MARKERS: int = 10
const SIDE: int = 24
const CELL: int = 32
const COLUMNS: int = 8
const PEN: String = (
	"fill='none' stroke='#fff' stroke-width='1.8'"
	+ " stroke-linecap='round' stroke-linejoin='round'"
)

static var _textures: Dictionary[String, AtlasTexture] = {}


static func named(icon: String) -> Texture2D:
	if _textures.is_empty():
		_draw_sheet()
	return _textures[icon]


## The shape that goes with [method Palette.series].
static func marker(index: int) -> Texture2D:
	# Colours repeat after ten, so the shapes then shift by one.
	@warning_ignore("integer_division")
	return named("marker_%d" % ((index + index / MARKERS) % MARKERS))


static func _draw_sheet() -> void:
	var sheet: DPITexture = DPITexture.new()
	var cells: String = ""
	var corner: Vector2i = Vector2i.ZERO
	for icon: String in DRAWINGS.data:
		@warning_ignore("integer_division")
		corner = Vector2i(_textures.size() % COLUMNS, _textures.size() / COLUMNS) * CELL
		cells += (
			"<g transform='translate(%d %d)'>%s</g>" % [corner.x, corner.y, DRAWINGS.data[icon]]
		)
		_textures[icon] = AtlasTexture.new()
		_textures[icon].atlas = sheet
		_textures[icon].region = Rect2(corner, Vector2(SIDE, SIDE))
	var frame: String = "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'>"
	frame %= [COLUMNS * CELL, corner.y + CELL]
	sheet.set_source("%s<g %s>%s</g></svg>" % [frame, PEN, cells])
