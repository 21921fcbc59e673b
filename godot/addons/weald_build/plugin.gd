@tool
extends EditorPlugin
## Makes the play button build the library. The boot scene does the building, where it can show
## progress without freezing the editor.

const Library = preload("res://scripts/boot/library.gd")


## A running game cannot swap a library that it has loaded, so a stale one must be gone before
## the game starts.
func _build() -> bool:
	if Library.exists() and Library.is_stale() and not Library.find_cargo().is_empty():
		DirAccess.remove_absolute(Library.path())
	return true
