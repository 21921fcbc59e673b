class_name Stack
extends BoxContainer
## A row that becomes a column on an upright phone.


func _ready() -> void:
	get_viewport().size_changed.connect(_turn)
	_turn()


func _turn() -> void:
	vertical = Phone.is_upright()
