class_name KeyLabel
extends Label
## Shows the keys that the input map gives some actions.

## Several must share their modifiers, which are written once.
@export var actions: Array[StringName] = []


func _ready() -> void:
	text = KeyNames.of(actions[0])
	for action: StringName in actions.slice(1):
		text += "  " + KeyNames.without_modifiers(action)
