class_name Phone
extends RefCounted
## Whether the window is as small as a phone's. Such a window has a layout of its own, for fingers.

## The desktop's layout needs this much.
const DESKTOP: Vector2 = Vector2(720, 540)
## In a narrower window two panels do not fit side by side.
const TWO_COLUMNS: float = 660.0
## The least width and height of anything that is pressed.
const TARGET: float = 44.0


static func is_in_use() -> bool:
	return _window().x < DESKTOP.x or _window().y < DESKTOP.y


static func is_upright() -> bool:
	return _window().x < TWO_COLUMNS


static func is_on_its_side() -> bool:
	return is_in_use() and not is_upright()


static func _window() -> Vector2:
	return (Engine.get_main_loop() as SceneTree).root.get_visible_rect().size.round()
