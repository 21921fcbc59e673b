class_name SoundBed
extends Node2D
## A sound that goes on and on. Two players take turns, each starting as the other fades, because a
## browser leaves a gap wherever Godot loops a sound.

## The sound's file fades in and out over this long.
const OVERLAP_SECONDS: float = 2.0
const EASE_SECONDS: float = 1.2

@export var stream: AudioStream

## The volume that it eases to, from 0 to 1.
var level: float = 0.0

var _heard: float = 0.0
var _turn: int = 0
## By the wall clock, since slow frames do not slow a sound.
var _next_msec: int = 0

@onready var _players: Array[AudioStreamPlayer2D] = [Voices.add_to(self), Voices.add_to(self)]


func _process(delta: float) -> void:
	if _heard != level:
		_heard = move_toward(_heard, level, delta / EASE_SECONDS)
		for player: AudioStreamPlayer2D in _players:
			player.volume_linear = maxf(_heard, Voices.FAINTEST)
		if _heard == 0.0:
			silence()
	if _heard > 0.0 and Time.get_ticks_msec() >= _next_msec:
		_turn = 1 - _turn
		var player: AudioStreamPlayer2D = _players[_turn]
		player.stream = stream
		player.pitch_scale = randf_range(0.96, 1.04)
		player.play()
		var seconds: float = (stream.get_length() - OVERLAP_SECONDS) / player.pitch_scale
		_next_msec = Time.get_ticks_msec() + int(1000.0 * seconds)


func silence() -> void:
	level = 0.0
	_heard = 0.0
	_next_msec = 0
	for player: AudioStreamPlayer2D in _players:
		player.stop()
