class_name StorageWatch
extends Timer
## Notices that the browser keeps nothing of this tab's worlds, and has the interface say so.

var _main: Main


func _init(main: Main) -> void:
	_main = main
	timeout.connect(_look)
	main.opened.connect(_look)
	main.opened.connect(start)


## `blocked`, `elsewhere` if a newer tab has taken over, or `available`.
static func get_state() -> String:
	if not OS.is_userfs_persistent():
		return "blocked"
	return "elsewhere" if Browser.has_lost_storage() else "available"


func _look() -> void:
	# A server keeps its own world.
	if _main.remote != null or _main.options.is_unattended() or get_state() == "available":
		return
	var is_blocked: bool = get_state() == "blocked"
	var text: String = tr(
		"This tab has stopped saving, because a newer one opened. Reload it to save."
	)
	if is_blocked:
		text = tr("Nothing will be kept, because the browser blocks storage here.")
	_main.interface.storage_notice.say(text, is_blocked)
	queue_free()
