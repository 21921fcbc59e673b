extends ColorRect
## Darkens the world for a moment, to hide the documentary's cut between two far-apart shots.

var _fade: Tween


func blink() -> void:
	if _fade != null:
		_fade.kill()
	show()
	_fade = create_tween()
	_fade.tween_property(self, "color:a", 1.0, Director.CUT_DELAY_SECONDS)
	_fade.tween_property(self, "color:a", 0.0, Caption.FADE_SECONDS).set_delay(0.05)
	_fade.tween_callback(hide)
