class_name Atmosphere
extends Node2D
## The light of the hour, the look of the season, and what is in the air. It is the stage's last
## child, so it is above everything on a map of any size.

const NIGHT: Color = Color(0.45, 0.56, 0.84)
const TWILIGHT: Color = Color(0.8, 0.68, 0.8)
const GOLDEN: Color = Color(1.12, 0.92, 0.72)
const DAY: Color = Color(1.03, 1.01, 0.96)
## The shaders' rates all repeat in this time, which keeps their floats precise for ever.
const WRAP_SECONDS: float = 10000.0
const NOISE_SIZE: int = 256

static var _noise: ImageTexture

## Whether the last moment shown differed from the one before.
var is_changing: bool = false
## The colour that the scene is multiplied by.
var light: Color = DAY

var _seconds: float = 0.0
var _moment: Vector2 = Vector2.INF

@onready var _clouds: ColorRect = $Clouds
@onready var _birds: QuadBatch = $Birds
@onready var _motes: QuadBatch = $Motes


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
	light = NIGHT.lerp(TWILIGHT, smoothstep(-0.35, 0.0, sun))
	light = light.lerp(GOLDEN, smoothstep(-0.05, 0.25, sun)).lerp(DAY, smoothstep(0.25, 0.8, sun))
	# Counted from midsummer, so that the cold half of the year does not wrap.
	var late: float = fposmod(year_phase - 0.5, 1.0)
	var globals: Dictionary[StringName, Variant] = {
		&"daylight": Vector3(light.r, light.g, light.b),
		&"night": smoothstep(0.1, -0.3, sun),
		&"autumn": smoothstep(0.14, 0.27, late) * smoothstep(0.7, 0.6, late),
		&"snow": smoothstep(0.39, 0.47, late) * smoothstep(0.68, 0.6, late),
	}
	for parameter: StringName in globals:
		RenderingServer.global_shader_parameter_set(parameter, globals[parameter])


func show_view(view: Rect2, zoom: float) -> void:
	RenderingServer.global_shader_parameter_set(&"view_centre", view.get_center())
	RenderingServer.global_shader_parameter_set(&"view_zoom", zoom)
	_birds.keep_in(view)
	_motes.keep_in(view)
	var opacity: float = 0.7 * smoothstep(0.3, 0.12, zoom)
	_clouds.visible = opacity > 0.0
	if _clouds.visible:
		_clouds.position = view.position
		_clouds.size = view.size
		(_clouds.material as ShaderMaterial).set_shader_parameter(&"opacity", opacity)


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
