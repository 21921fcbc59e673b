class_name FastForward
extends CanvasLayer
## Runs a world flat out to a tick behind a progress bar, so that the window keeps answering.

const SLICE_MSEC: int = 100
const TICKS_A_CALL: int = 16

var _bar: ProgressBar = ProgressBar.new()


func _init() -> void:
	layer = 100
	var curtain: ColorRect = ColorRect.new()
	curtain.color = RenderingServer.get_default_clear_color()
	curtain.set_anchors_preset(Control.PRESET_FULL_RECT)
	add_child(curtain)
	_bar.set_anchors_preset(Control.PRESET_CENTER)
	_bar.custom_minimum_size = Vector2(360, 24)
	_bar.grow_horizontal = Control.GROW_DIRECTION_BOTH
	curtain.add_child(_bar)


## Frees itself when it gets there.
func run(world: WealdWorld, tick: int) -> void:
	_bar.max_value = tick
	var deadline: int = Time.get_ticks_msec() + SLICE_MSEC
	while world.get_tick() < tick:
		world.step(mini(TICKS_A_CALL, tick - world.get_tick()))
		if Time.get_ticks_msec() > deadline:
			_bar.value = world.get_tick()
			await get_tree().process_frame
			deadline = Time.get_ticks_msec() + SLICE_MSEC
	hide()
	queue_free()
