class_name WayBack
extends Card
## Brings a hidden interface back without a keyboard. It shows for a moment when the pointer moves
## or the screen is touched.

const SECONDS: float = 2.0

var is_armed: bool = false:
	set(value):
		is_armed = value
		visible = visible and value

var _timer: Timer = Timer.new()


func _init(action: Callable) -> void:
	super()
	hide()
	theme_type_variation = &"Bar"
	body.add_child(IconButton.new("eye", "Show the interface (H)", action))
	set_anchors_preset(Control.PRESET_TOP_RIGHT)
	grow_horizontal = Control.GROW_DIRECTION_BEGIN
	offset_left = -Interface.MARGIN
	offset_right = -Interface.MARGIN
	offset_top = Interface.MARGIN
	_timer.one_shot = true
	_timer.timeout.connect(hide)
	add_child(_timer)


func _input(event: InputEvent) -> void:
	if is_armed and event is InputEventMouse:
		show()
		_timer.start(SECONDS)
