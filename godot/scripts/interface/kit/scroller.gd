@tool
class_name Scroller
extends KeyScroller
## As tall as its one child up to [member tallest], and scrolls beyond that.

var tallest: float = INF:
	set(height):
		tallest = height
		_fit()

@onready var _content: Control = get_child(0)


func _ready() -> void:
	_content.minimum_size_changed.connect(_fit)
	# A hidden control does not signal that it has grown.
	visibility_changed.connect(_fit)
	_fit()


## The height is worked out, so the editor should not save it in the scene.
func _validate_property(property: Dictionary) -> void:
	if property["name"] == "custom_minimum_size":
		property["usage"] = PROPERTY_USAGE_NONE


func _fit() -> void:
	if _content != null:
		custom_minimum_size.y = clampf(tallest, 0.0, _content.get_combined_minimum_size().y)
