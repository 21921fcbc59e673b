class_name SpriteNotice
extends Node
## Says that a world's animals are being downloaded, and offers another try if that fails.

const DIALOG: String = "res://scenes/dialogs/download_dialog.tscn"

@export var interface: Interface

var _sprites: SpriteLayer


func setup(sprites: SpriteLayer) -> void:
	_sprites = sprites
	sprites.pages.progressed.connect(_on_progressed)
	sprites.pages.finished.connect(_on_finished)


func _on_progressed(done: int, total: int) -> void:
	var text: String = tr_n(
		"Downloading this world's animals: {done} of {count} sheet",
		"Downloading this world's animals: {done} of {count} sheets",
		total
	)
	interface.toast(text.format({"done": done, "count": total}))


func _on_finished() -> void:
	interface.clear_toast()
	# The watcher may have gone on to a world that does not need what failed.
	if _sprites.pages.failure.is_empty() or _sprites.is_whole():
		return
	var text: String = tr("{problem}. The world goes on, and nothing is lost.")
	var dialog: QuestionDialog = interface.open_dialog(DIALOG)
	dialog.explain(text.format({"problem": Words.sentence(_sprites.pages.failure)}))
	dialog.setup(_try_again)


func _try_again() -> String:
	_sprites.fetch_missing()
	return ""
