class_name SpriteNotice
extends Node
## Says that a world's animals are being downloaded, and offers another try if that fails.

var _sprites: SpriteLayer
var _interface: Interface


func _init(sprites: SpriteLayer, interface: Interface) -> void:
	_sprites = sprites
	_interface = interface
	sprites.pages.progressed.connect(_on_progressed)
	sprites.pages.finished.connect(_on_finished)


func _on_progressed(done: int, total: int) -> void:
	_interface.toast("Downloading this world's animals: %d of %d sheets" % [done, total])


func _on_finished() -> void:
	_interface.clear_toast()
	# The watcher may have gone on to a world that does not need what failed.
	if _sprites.pages.failure.is_empty() or _sprites.is_whole():
		return
	var explanation: String = (
		Words.sentence(_sprites.pages.failure) + ". The world goes on, and nothing is lost."
	)
	_interface.open_dialog(
		QuestionDialog.new("Some animals cannot be shown", explanation, "Try again", _try_again)
	)


func _try_again() -> String:
	_sprites.fetch_missing()
	return ""
