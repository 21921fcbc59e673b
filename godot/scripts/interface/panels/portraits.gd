class_name Portraits
extends RefCounted
## A small picture of each model, cut from its sprite sheet when it is first asked for.

const FOLDER: String = "res://sprites"
## Toward the viewer and to the right.
const DIRECTION: int = 1

var _cut: Dictionary[String, Texture2D] = {}


## Null if the model has no sheet, or while that has yet to be downloaded.
func of(model: String, folder: String = FOLDER) -> Texture2D:
	if _cut.get(model) == null:
		_cut[model] = _cut_out(model, folder)
	return _cut[model]


func _cut_out(model: String, folder: String) -> Texture2D:
	var path: String = folder.path_join(model + ".json")
	if not FileAccess.file_exists(path):
		return null
	var manifest: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path))
	var clip: Dictionary = manifest["clips"].get("idle", manifest["clips"].values()[0])
	var rect: Array = clip["rects"][DIRECTION * int(clip["frames"]) % clip["rects"].size()]
	var page: Image = SpritePages.read(folder.path_join(manifest["pages"][int(rect[0])]))
	if page == null:
		return null
	var image: Image = page.get_region(Rect2i(rect[1], rect[2], rect[3], rect[4]))
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
