class_name PreferencesDialog
extends Dialog
## The interface's size, the volume, motion, and which events are told or pause the world. Changes
## apply at once.

## One for each button of the choice of size.
const SIZES: PackedFloat64Array = [0.875, 1.0, 1.25, 1.5]

var _preferences: Preferences

@onready var _size: Choice = %Size
@onready var _volume: Dial = %Volume
@onready var _less_motion: PreferenceSwitch = %LessMotion


func setup(preferences: Preferences) -> void:
	_preferences = preferences
	_size.index = SIZES.bsearch(preferences.read("size", 1.0))
	_volume.show_value(Soundscape.volume_of(preferences))
	_less_motion.set_pressed_no_signal(Motion.is_reduced)
	for switch: PreferenceSwitch in find_children("*", "PreferenceSwitch"):
		switch.set_pressed_no_signal(preferences.read(switch.key, switch.button_pressed))


func _on_size_chosen(index: int) -> void:
	_preferences.write("size", SIZES[index])


func _on_switch_toggled(is_on: bool, switch: PreferenceSwitch) -> void:
	_preferences.write(switch.key, is_on)


func _on_volume_turned(volume: float) -> void:
	_volume.show_value(volume)
	_preferences.write(Soundscape.VOLUME, volume)
	if Soundscape.is_muted(_preferences):
		_preferences.write(Soundscape.MUTED, false)
