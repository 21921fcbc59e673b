extends Node
## Times everything that scripts and the extension do in each frame: from before the first node is
## processed until the engine starts to draw. It reads the main thread's CPU time from Linux, so a
## busy machine and a software renderer's threads do not count.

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
	_started = cpu_nsec()


func _stop() -> void:
	if _started > 0:
		msec.append((cpu_nsec() - _started) / 1e6)


## The CPU time that this thread has had.
func cpu_nsec() -> int:
	# The kernel only brings the figure up to date when the thread sleeps.
	OS.delay_usec(1)
	var line: String = FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line()
	return line.get_slice(" ", 0).to_int()
