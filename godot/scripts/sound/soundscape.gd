class_name Soundscape
extends Node2D
## What is heard of the world from the middle of the view. Like the stage, it only ever reads.

const VOLUME: String = "volume"
const MUTED: String = "muted"
const USUAL_VOLUME: float = 0.8
const LISTEN_SECONDS: float = 0.25
## From high above only the weather and howls are heard, and they change slowly.
const ALOFT_LISTEN_SECONDS: float = 0.75
## Water is looked for on this many tiles to each side, two tiles apart.
const WATER_STEPS: int = 4
const WATER_SECONDS: float = 1.0
const WATERS: PackedStringArray = ["water", "shallows", "sea"]

## Off until the world is on screen, and in a run that nobody attends.
var is_on: bool = false

var _world: WealdWorld
var _stage: Stage
var _preferences: Preferences
var _animals: AnimalSounds
var _since_listened: float = INF
var _since_water: float = INF
var _is_wet: bool = false
var _has_played: bool = false
## A browser allows sound only after a gesture, and would save up whatever was played before it.
var _is_allowed: bool = not OS.has_feature("web")

@onready var wind: SoundBed = $Wind
@onready var water: SoundBed = $Water
@onready var rain: SoundBed = $Rain
@onready var insects: SoundBed = $Insects
@onready var voices: Voices = $Voices
@onready var showers: Showers = $Sky/Showers


func _process(delta: float) -> void:
	if not is_on:
		return
	var zoom: float = _get_zoom()
	var is_near: bool = zoom > 0.3 and not Motion.is_reduced
	showers.visible = showers.strength > 0.0 and is_near
	if not _world.paused:
		showers.pass_time(delta, _is_wet)
	# Moving any node has a frame drawn, and a paused world is silent anyway.
	if not _world.paused and wind.position != _stage.camera.position:
		for bed: SoundBed in [wind, rain, insects]:
			bed.position = _stage.camera.position
	_since_listened += delta
	var is_aloft: bool = zoom <= Hearing.ALOFT and not _world.paused
	if _since_listened >= (ALOFT_LISTEN_SECONDS if is_aloft else LISTEN_SECONDS):
		_listen(minf(_since_listened, 1.5))
		_since_listened = 0.0


func _input(event: InputEvent) -> void:
	if _is_allowed or event.is_pressed():
		return
	if event is InputEventMouseButton or event is InputEventKey:
		# Over plain HTTP the page has no means to play.
		_is_allowed = AudioServer.get_driver_name() != "Dummy"


func _exit_tree() -> void:
	_silence()
	if _has_played and not OS.has_feature("web"):
		# The mixer must see the sounds stop, or Godot reports them as leaked when it quits.
		OS.delay_msec(120)


func setup(world: WealdWorld, stage: Stage, interface: Interface) -> void:
	_world = world
	_stage = stage
	_preferences = interface.preferences
	_animals = AnimalSounds.new(world, voices)
	voices.stage = stage
	interface.shortcuts.bind(&"toggle_sound", _toggle_mute)
	_preferences.changed.connect(_apply_volume.unbind(1))
	_apply_volume()


static func is_muted(preferences: Preferences) -> bool:
	return preferences.read(MUTED, false)


static func volume_of(preferences: Preferences) -> float:
	return clampf(preferences.read(VOLUME, USUAL_VOLUME), 0.0, 1.0)


func _listen(seconds: float) -> void:
	_is_wet = _world.speed <= Hearing.FASTEST and Showers.is_raining(_world)
	if _world.paused or not _is_allowed or AudioServer.is_bus_mute(0):
		_animals.hush()
		for bed: SoundBed in [wind, water, rain, insects]:
			bed.level = 0.0
		return
	_has_played = true
	var speed: float = _world.speed if _world.read_seek() == null else INF
	var hearing: Hearing = Hearing.new(_world.read_calendar(), _get_zoom(), speed, showers.strength)
	wind.level = hearing.wind
	rain.level = hearing.rain
	insects.level = hearing.insects
	_animals.pass_time(seconds, hearing)
	_since_water += seconds
	if _since_water >= WATER_SECONDS:
		_since_water = 0.0
		_find_water(hearing.nearness)


## The more water there is near the middle of the view, the louder it is, from where it lies.
func _find_water(nearness: float) -> void:
	var centre: Vector2 = _stage.camera.get_centre()
	var amount: float = 0.0
	var toward: Vector2 = Vector2.ZERO
	for y: int in range(-WATER_STEPS, WATER_STEPS + 1) if nearness > 0.0 else []:
		for x: int in range(-WATER_STEPS, WATER_STEPS + 1):
			var offset: Vector2 = 2.0 * Vector2(x, y)
			var tile: Vector2 = centre + offset
			if _stage.camera.shape.is_torus:
				tile = tile.posmod(_stage.camera.shape.size)
			if _world.get_cover(tile.floor()) in WATERS:
				var weight: float = 1.0 / (1.0 + offset.length_squared() / 16.0)
				amount += weight
				toward += weight * offset
	water.level = 0.7 * nearness * minf(sqrt(amount / 5.0), 1.0)
	if amount > 0.0:
		water.position = voices.to_point(centre + toward / amount)


func _get_zoom() -> float:
	return 0.0 if _stage.camera.is_over_globe else _stage.camera.zoom.x


func _toggle_mute() -> void:
	_preferences.write(MUTED, not is_muted(_preferences))


func _apply_volume() -> void:
	# Squared, since the ear hears ratios.
	var gain: float = pow(volume_of(_preferences), 2.0)
	AudioServer.set_bus_volume_linear(0, maxf(gain, Voices.FAINTEST))
	AudioServer.set_bus_mute(0, is_muted(_preferences) or gain == 0.0)


func _silence() -> void:
	voices.silence()
	for bed: SoundBed in [wind, water, rain, insects]:
		bed.silence()
