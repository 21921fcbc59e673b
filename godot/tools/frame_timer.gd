extends Node
## Times everything that scripts and the extension do in each frame: from before the first node is
## processed until the engine starts to draw.

var msec: PackedFloat64Array = []

var _started: int = 0


func _ready() -> void:
	get_tree().process_frame.connect(_start)
	RenderingServer.frame_pre_draw.connect(_stop)


## The time that [param share] of the frames stayed within.
func quantile(share: float) -> float:
	var sorted: PackedFloat64Array = msec.duplicate()
	sorted.sort()
	return sorted[int(share * (sorted.size() - 1))]


func _start() -> void:
	_started = Time.get_ticks_usec()


func _stop() -> void:
	if _started > 0:
		msec.append((Time.get_ticks_usec() - _started) / 1000.0)
