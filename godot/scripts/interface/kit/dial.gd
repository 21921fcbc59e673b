class_name Dial
extends HBoxContainer
## A slider between its title and its value.

signal turned(value: float)

@export var title: String = ""
@export var least: float = 0.0
@export var most: float = 100.0
@export var step: float = 1.0
## Whether the value is written as a percentage.
@export var is_share: bool = false

@onready var _title: Label = %Title
@onready var _slider: HSlider = %Slider
@onready var _value: Label = %Value


func _ready() -> void:
	_title.text = title
	_slider.accessibility_name = title
	_slider.min_value = least
	_slider.max_value = most
	_slider.step = step


## It does not emit [signal turned].
func show_value(value: float) -> void:
	_slider.set_value_no_signal(value)
	_value.text = Words.percent(value) if is_share else Words.number(value)


func _on_slider_value_changed(value: float) -> void:
	turned.emit(value)
