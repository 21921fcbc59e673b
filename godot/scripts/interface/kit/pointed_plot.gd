class_name PointedPlot
extends Plot
## A chart that is read off at one place, until the pointer or the focus leaves it.

## Along the level axis, in whichever unit suits the chart, or NAN.
var _pointed: float = NAN


func _ready() -> void:
	focus_mode = FOCUS_ALL


func _notification(what: int) -> void:
	if what == NOTIFICATION_MOUSE_EXIT or what == NOTIFICATION_FOCUS_EXIT:
		_pointed = NAN
		queue_redraw()
