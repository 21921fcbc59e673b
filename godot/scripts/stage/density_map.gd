class_name DensityMap
extends Node2D
## What the ground of a tiered world gives way to from afar: one quad, coloured from its records.

## The records have been read again, or another species has been chosen.
signal changed

## Records change once a month, a few at a time, so they are read at most this often.
const READING_MSEC: int = 2000
## Contours are drawn from a mipmap about this wide, since single patches vary by chance.
const CONTOUR_SIDE: int = 64

## The only species that it shows, or -1 for all.
var only: int = -1:
	set(index):
		only = index
		_shader.set_shader_parameter(&"only", only)
		if only >= 0:
			_shader.set_shader_parameter(&"contour_range", _ranges[only])
		changed.emit()
## For each species, the heads on a patch that its thickest specks stand for.
var fullest: PackedInt64Array = []

var _ranges: PackedVector2Array = []
var _read_tick: int = -1
var _read_msec: int = 0

@onready var _shader: ShaderMaterial = material


func _draw() -> void:
	draw_rect(Rect2(0, 0, 1, 1), Color.WHITE)


## Call it when the world has changed. [param colours] has a texel for each species.
func reset(colours: Texture2D) -> void:
	_read_tick = -1
	_shader.set_shader_parameter(&"species_colours", colours)


func show_view(world: WealdWorld, view: Rect2, opacity: float) -> void:
	if opacity == 0.0:
		hide()
		return
	if _is_stale(world):
		_read(world)
	position = view.position - view.size * 0.01
	scale = view.size * 1.02
	_shader.set_shader_parameter(&"opacity", opacity)
	visible = _read_tick >= 0


## The heads on a patch that a species' darkest and brightest contours stand for.
func get_contour_range(species: int) -> Vector2:
	return _ranges[species] * fullest[species]


## The shades between which nearly all of a mipmap lies. An even one is not stretched into hills.
static func _range_of(shades: Image, level: int) -> Vector2:
	var side: int = shades.get_width() >> level
	var start: int = shades.get_mipmap_offset(level)
	var sorted: PackedByteArray = shades.get_data().slice(start, start + side * side)
	sorted.sort()
	var middle: float = sorted[sorted.size() >> 1]
	var low: float = minf(sorted[int(sorted.size() * 0.01)], 0.9 * middle)
	return Vector2(low, maxf(sorted[int(sorted.size() * 0.99)], 1.1 * middle + 1.0)) / 255.0


func _is_stale(world: WealdWorld) -> bool:
	var is_due: bool = world.paused or Time.get_ticks_msec() - _read_msec >= READING_MSEC
	return _read_tick < 0 or (is_due and world.get_tick() != _read_tick)


func _read(world: WealdWorld) -> void:
	var map: WealdDensity = WealdMinimap.read_density(world)
	if map == null:
		return
	_read_tick = world.get_tick()
	_read_msec = Time.get_ticks_msec()
	var side: int = map.side
	var layers: Array[Image] = []
	var level: int = maxi(roundi(log(float(side) / CONTOUR_SIDE) / log(2.0)), 0)
	fullest = []
	_ranges = []
	for species: WealdSpeciesDensity in map.species:
		layers.append(Image.create_from_data(side, side, false, Image.FORMAT_R8, species.shades))
		layers[-1].generate_mipmaps()
		_ranges.append(_range_of(layers[-1], level))
		fullest.append(species.fullest)
	if not layers.is_empty():
		var heads: Texture2DArray = Texture2DArray.new()
		heads.create_from_images(layers)
		_shader.set_shader_parameter(&"heads", heads)
	var land: Image = Image.create_from_data(side, side, false, Image.FORMAT_RGB8, map.land)
	_shader.set_shader_parameter(&"land", ImageTexture.create_from_image(land))
	_shader.set_shader_parameter(&"contour_level", float(level))
	_shader.set_shader_parameter(&"map_size", float(world.get_map_size()))
	_shader.set_shader_parameter(&"span", float(side * WealdWorld.PATCH_TILES))
	only = only if only < fullest.size() else -1
