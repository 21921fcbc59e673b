class_name Voices
extends Node2D
## Plays short sounds at places on the map. When every voice is busy, a further sound is left out.

## [param sound] is a key of [constant TAKES], and [param tile] is where it is made.
signal sounded(sound: String, tile: Vector2, volume: float)

## How many files each sound has.
const TAKES: Dictionary[String, int] = {"bird": 5, "hooves": 2, "bark": 2, "howl": 3}
const MOST: int = 8
const FAINTEST: float = 0.001
const AUDIBLE: float = 0.03

var stage: Stage

var _streams: Dictionary[String, AudioStream] = {}
var _last_takes: Dictionary[String, int] = {}


func _ready() -> void:
	for voice: int in MOST:
		add_to(self)
	for sound: String in TAKES:
		for take: int in TAKES[sound]:
			var file: String = "%s_%d" % [sound, take]
			_streams[file] = load("res://sounds/%s.wav" % file)


## A player that pans with its place in the picture. Its caller decides what distance does.
static func add_to(parent: Node) -> AudioStreamPlayer2D:
	var player: AudioStreamPlayer2D = AudioStreamPlayer2D.new()
	player.attenuation = 0.0
	player.max_distance = 1e9
	player.panning_strength = 2.4
	player.area_mask = 0
	parent.add_child(player)
	return player


## It is half as loud at [param reach] tiles from the middle of the view. Returns whether it played.
func play(sound: String, tile: Vector2, volume: float, reach: float) -> bool:
	volume /= 1.0 + pow(distance_to(tile) / reach, 2.0)
	var idle: Array[Node] = get_children().filter(func(it: Node) -> bool: return not it.playing)
	if not volume >= AUDIBLE or idle.is_empty():
		return false
	# Never the same take twice running, so that an answer has another voice.
	var take: int = (_last_takes.get(sound, 0) + randi_range(1, TAKES[sound] - 1)) % TAKES[sound]
	_last_takes[sound] = take
	var player: AudioStreamPlayer2D = idle[0]
	player.stream = _streams["%s_%d" % [sound, take]]
	player.position = to_point(tile)
	player.volume_linear = volume
	player.pitch_scale = randf_range(0.93, 1.07)
	player.play()
	sounded.emit(sound, tile, volume)
	return true


## In tiles, from the middle of the view.
func distance_to(tile: Vector2) -> float:
	return stage.camera.shape.shortest(tile - stage.camera.get_centre()).length()


## Where a sound from [param tile] is heard. One beyond the view is at its edge, and so still
## reaches both ears.
func to_point(tile: Vector2) -> Vector2:
	var view: Rect2 = stage.camera.get_view()
	var point: Vector2 = stage.to_point(tile)
	return point.clamp(view.position, view.end) if point.is_finite() else view.get_center()


func silence() -> void:
	for player: AudioStreamPlayer2D in get_children():
		player.stop()
