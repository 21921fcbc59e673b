class_name Icons
extends RefCounted
## The icons that data chooses. All are regions of icons.svg, white so that they can be tinted. One
## sheet lets a row of icons cost one draw call.

const FOLDER: String = "res://interface/icons"
const MARKERS: int = 10

## A texture that is only drawn would otherwise be freed before the frame is.
static var _loaded: Dictionary[String, Texture2D] = {}


static func named(icon: String) -> Texture2D:
	if not _loaded.has(icon):
		_loaded[icon] = load(FOLDER.path_join(icon + ".tres"))
	return _loaded[icon]


## The shape that goes with [method Palette.series].
static func marker(index: int) -> Texture2D:
	# Colours repeat after ten, so the shapes then shift by one.
	@warning_ignore("integer_division")
	return named("marker_%d" % ((index + index / MARKERS) % MARKERS))
