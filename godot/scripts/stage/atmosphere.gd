class_name Atmosphere
extends Node2D
## The light of the hour, the look of the season, and what is in the air. It comes after the
## sprites in the stage, so it is above them on a map of any size.

## The sun's height at night, at twilight, in the golden hour and by day. The tables below give a
## colour for each.
const SUN: PackedFloat32Array = [-0.4, -0.08, 0.2, 0.8]
const LIGHT: PackedColorArray = [
	Color(0.5, 0.66, 0.9), Color(0.8, 0.8, 0.86), Color(1.16, 0.99, 0.8), Color(1.03, 1.01, 0.96)
]
const GLOW: PackedColorArray = [
	Color(0.0, 0.02, 0.1), Color(0.03, 0.0, 0.06), Color(0.05, 0.01, 0.0), Color(0.0, 0.0, 0.0)
]
const SKY_HIGH: PackedColorArray = [
	Color("0b1330"), Color("38386b"), Color("7d8fb3"), Color("6ba3c9")
]
const SKY_LOW: PackedColorArray = [
	Color("1f3355"), Color("a8708a"), Color("f0bf94"), Color("bcd9e0")
]
## The shaders' rates all repeat in this time, which keeps their floats precise for ever.
const WRAP_SECONDS: float = 10000.0
const NOISE_SIZE: int = 256
## The boxes in which birds and motes fly all go into this a whole number of times.
const WRAP_PIXELS: Vector2 = Vector2(144000.0, 6000.0)
## The share of a day at which night ends, as the painter counts it.
const DAWN: float = 0.18

static var _noise: ImageTexture

## Whether the last moment shown differed from the one before.
var is_changing: bool = false
## The colour that the scene is multiplied by.
var light: Color = Color.WHITE

var _seconds: float = 0.0
var _moment: Vector2 = Vector2.INF

@onready var _clouds: ColorRect = $Clouds
@onready var _birds: QuadBatch = $Birds
@onready var _motes: QuadBatch = $Motes
@onready var _globe_air: ColorRect = $GlobeAir
@onready var _veil: ColorRect = $Veil


func _ready() -> void:
	if _noise == null:
		_noise = _make_noise()
	RenderingServer.global_shader_parameter_set(&"scene_noise", _noise)
	pass_time(0.0)


## Wind, water and birds keep wall-clock time, so that they stay calm at any speed.
func pass_time(seconds: float) -> void:
	_seconds = fmod(_seconds + seconds, WRAP_SECONDS)
	RenderingServer.global_shader_parameter_set(&"scene_seconds", _seconds)


func show_moment(day_phase: float, year_phase: float) -> void:
	is_changing = _moment != Vector2(day_phase, year_phase)
	_moment = Vector2(day_phase, year_phase)
	var sun: float = 0.35 - cos(day_phase * TAU)
	light = _at_sun(LIGHT, sun)
	# Counted from midsummer, so that the cold half of the year does not wrap.
	var late: float = fposmod(year_phase - 0.5, 1.0)
	var globals: Dictionary[StringName, Variant] = {
		&"daylight": _rgb(light),
		&"glow": _rgb(_at_sun(GLOW, sun)),
		&"sky_high": _rgb(_at_sun(SKY_HIGH, sun)),
		&"sky_low": _rgb(_at_sun(SKY_LOW, sun)),
		&"globe_sun": _sun_over_globe(day_phase),
		&"night": smoothstep(-0.05, -0.35, sun),
		&"autumn": smoothstep(0.14, 0.27, late) * smoothstep(0.7, 0.6, late),
		&"snow": smoothstep(0.39, 0.47, late) * smoothstep(0.72, 0.63, late),
	}
	for parameter: StringName in globals:
		RenderingServer.global_shader_parameter_set(parameter, globals[parameter])


## [param globe] is as in [method WealdPainter.paint], or zero for the ground.
func show_view(camera: StageCamera, globe: Vector3) -> void:
	var view: Rect2 = camera.get_view()
	var globals: Dictionary[StringName, Variant] = {
		&"view_centre": view.get_center(),
		&"view_travel": camera.position + camera.carried.posmodv(WRAP_PIXELS),
		&"view_zoom": camera.zoom.x,
		&"map_lap": camera.shape.size if camera.shape.is_torus else 0.0,
		&"globe": globe,
	}
	for parameter: StringName in globals:
		RenderingServer.global_shader_parameter_set(parameter, globals[parameter])
	var is_ground: bool = globe == Vector3.ZERO
	for batch: QuadBatch in [_birds, _motes]:
		batch.visible = is_ground and not Motion.is_reduced
		batch.keep_in(view)
	var opacity: float = 0.8 * smoothstep(0.3, 0.12, camera.zoom.x)
	_cover(view, _clouds, is_ground and opacity > 0.0, {&"opacity": opacity})
	_cover(view, _globe_air, not is_ground, {})
	_cover(view, _veil, fmod(camera.altitude, 1.0) > 0.0, {&"altitude": camera.altitude})


func _cover(view: Rect2, layer: ColorRect, is_shown: bool, parameters: Dictionary) -> void:
	layer.visible = is_shown
	if is_shown:
		layer.position = view.position
		layer.size = view.size
		for parameter: StringName in parameters:
			(layer.material as ShaderMaterial).set_shader_parameter(
				parameter, parameters[parameter]
			)


## A world has one hour everywhere, so the sun stands where the middle of the disc has that hour.
func _sun_over_globe(day_phase: float) -> Vector3:
	var from_midnight: float = minf(day_phase, 1.0 - day_phase)
	var by_day: float = remap(from_midnight, DAWN, 0.5, PI / 2.0, 0.0)
	var by_night: float = remap(from_midnight, 0.0, DAWN, PI, PI / 2.0)
	var from_noon: float = by_day if from_midnight > DAWN else by_night
	return Vector3(sin(from_noon) * signf(0.5 - day_phase), 0.4, cos(from_noon)).normalized()


func _at_sun(colours: PackedColorArray, sun: float) -> Color:
	var colour: Color = colours[0]
	for index: int in range(1, SUN.size()):
		colour = colour.lerp(colours[index], smoothstep(SUN[index - 1], SUN[index], sun))
	return colour


func _rgb(colour: Color) -> Vector3:
	return Vector3(colour.r, colour.g, colour.b)


func _make_noise() -> ImageTexture:
	var texels: PackedByteArray = []
	texels.resize(NOISE_SIZE * NOISE_SIZE * 4)
	for channel: int in 4:
		var noise: FastNoiseLite = FastNoiseLite.new()
		noise.seed = channel * 10
		noise.frequency = 5.0 / NOISE_SIZE
		noise.fractal_octaves = 3
		if channel == 3:
			noise.frequency = 10.0 / NOISE_SIZE
			noise.noise_type = FastNoiseLite.TYPE_CELLULAR
			noise.fractal_type = FastNoiseLite.FRACTAL_NONE
			noise.cellular_return_type = FastNoiseLite.RETURN_DISTANCE2_SUB
		var values: PackedByteArray = noise.get_seamless_image(NOISE_SIZE, NOISE_SIZE).get_data()
		for index: int in values.size():
			texels[index * 4 + channel] = values[index]
	var image: Image = Image.create_from_data(
		NOISE_SIZE, NOISE_SIZE, false, Image.FORMAT_RGBA8, texels
	)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
