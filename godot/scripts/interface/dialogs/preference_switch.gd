class_name PreferenceSwitch
extends CheckButton
## A switch that stands for one of the [Preferences]. The scene shows it at its default.

@export var key: String
