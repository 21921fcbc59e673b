class_name Scaling
extends Node
## Magnifies the window's content to suit its size, its screen's density and the watcher's choice.

## Up to this size a pixel of the interface is a pixel of an ordinary screen.
const ROOMY: Vector2 = Vector2(1536, 864)
## The desktop's layout is shrunk to this share of its size before a phone's takes its place.
const LEAST_SHARE: float = 0.85
## A phone's layout needs a window that is this wide, whichever way it is held.
const PHONE_SIDE: float = 390.0
const STEP: float = 0.125
const ORDINARY_DPI: float = 96.0

var _preferences: Preferences


func setup(preferences: Preferences) -> void:
	_preferences = preferences
	_fit_first_window()
	get_window().size_changed.connect(_apply)
	_preferences.changed.connect(_apply.unbind(1))
	_apply()


func _exit_tree() -> void:
	if _preferences != null:
		get_window().size_changed.disconnect(_apply)
	get_window().content_scale_factor = 1.0


static func factor(window: Vector2, density: float, choice: float) -> float:
	var fits: float = minf(window.x / Phone.DESKTOP.x, window.y / Phone.DESKTOP.y)
	if fits < LEAST_SHARE * density:
		return maxf(density, minf(density * choice, minf(window.x, window.y) / PHONE_SIDE))
	var natural: float = maxf(density, minf(window.x / ROOMY.x, window.y / ROOMY.y))
	var most: float = maxf(1.0, fits)
	return floorf(minf(natural * clampf(choice, 0.75, 2.0), most) / STEP) * STEP


static func screen_density() -> float:
	# These two report dots per inch and no scale.
	if DisplayServer.get_name() in ["X11", "Windows"]:
		return clampf(snappedf(DisplayServer.screen_get_dpi() / ORDINARY_DPI, 0.25), 1.0, 4.0)
	return maxf(DisplayServer.screen_get_scale(), 1.0)


func _apply() -> void:
	var window: Window = get_window()
	var wanted: float = factor(window.size, screen_density(), _preferences.read("size", 1.0))
	if wanted != window.content_scale_factor:
		window.content_scale_factor = wanted


## The project's window size is in pixels, which would be a postage stamp on a dense screen.
func _fit_first_window() -> void:
	var window: Window = get_window()
	var first: Vector2i = Vector2i(
		ProjectSettings.get_setting("display/window/size/viewport_width"),
		ProjectSettings.get_setting("display/window/size/viewport_height")
	)
	var is_ours: bool = OS.has_feature("pc") and not Engine.is_embedded_in_editor()
	if is_ours and window.size == first and screen_density() > 1.0:
		var usable: Vector2 = DisplayServer.screen_get_usable_rect().size * 0.9
		window.size = (first * screen_density()).min(usable)
		window.move_to_center()
