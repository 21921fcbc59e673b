class_name Scroller
extends ScrollContainer
## As tall as its content up to [member tallest], and scrolls beyond that.

var tallest: float = INF:
	set(height):
		tallest = height
		_fit()

var content: VBoxContainer = Parts.column(self)


func _init() -> void:
	horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	follow_focus = true
	scroll_deadzone = 8
	content.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	content.minimum_size_changed.connect(_fit)


func _fit() -> void:
	custom_minimum_size.y = clampf(tallest, 0.0, content.get_combined_minimum_size().y)
