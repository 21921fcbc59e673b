class_name SplitView
extends Control
## Gives half of the window to the stage, and half to a second stage that shows another branch.

## The watcher chose the view that is not the stage's.
signal other_chosen

const SECOND_VIEW: String = "res://scenes/second_view.tscn"
const GUTTER: float = 2.0
## Along the bottom of the views, with the room round them.
const TAGS_HEIGHT: float = 54.0
## The other view is veiled once it has been behind for this long.
const PATIENCE_MSEC: int = 200

## Null while there is one view.
var second: SecondView
## Whether both views show the same moment.
var is_abreast: bool = false

var _world: WealdWorld
var _stage: Stage
var _interface: Interface
## 0 while the stage has the left or upper half, and otherwise 1.
var _side: int = 0
var _abreast_msec: int = 0

@onready var _picture: TextureRect = %Picture
@onready var _veil: Control = %Veil
@onready var _news: Label = %News
@onready var _gutter: Control = %Gutter
@onready var _floor: Control = %Floor
@onready var _tags: Array[ViewTag] = [%FirstTag, %SecondTag]


func setup(world: WealdWorld, stage: Stage, interface: Interface) -> void:
	_world = world
	_stage = stage
	_interface = interface
	for tag: ViewTag in _tags:
		tag.chosen.connect(other_chosen.emit)


## [param side] is 0 if the stage is to have the left or upper half.
func open(side: int) -> void:
	_side = side
	if second == null:
		second = (load(SECOND_VIEW) as PackedScene).instantiate()
		add_child(second)
		second.setup(_stage)
		_picture.texture = second.get_texture()
	is_abreast = false
	_abreast_msec = 0
	show()


func close() -> void:
	_picture.texture = null
	second.queue_free()
	second = null
	_give_stage(Rect2())
	hide()


## Call it in every frame, after the world has played and before the stage paints.
func keep_up(side: int, other_branch: int) -> void:
	_side = side
	_lay_out()
	var pace: WealdPace = second.world.keep_beside(_world, other_branch)
	is_abreast = pace.abreast
	if is_abreast:
		_abreast_msec = Time.get_ticks_msec()
	second.paint_if_stale()
	_veil.visible = not is_abreast and Time.get_ticks_msec() - _abreast_msec > PATIENCE_MSEC
	if _veil.visible and pace.problem.is_empty():
		_news.text = tr("Catching up: {share}").format({"share": Words.percent(pace.progress)})
	elif _veil.visible:
		_news.text = Words.full_sentence(pace.problem)


## [param titles] are those of the two branches.
func refresh(titles: PackedStringArray) -> void:
	for side: int in 2:
		_tags[side].show_branch(titles[side], side, side == _side, get_head_counts()[side])


## Those of each view, by species. A view that is behind has none.
func get_head_counts() -> Array[Dictionary]:
	var counts: Array[Dictionary] = [second.world.get_head_counts() if is_abreast else {}]
	counts.insert(_side, _world.get_head_counts())
	return counts


func is_on_other(at: Vector2) -> bool:
	return _picture.get_rect().has_point(at)


func _lay_out() -> void:
	var is_docked: bool = _interface.bottom_dock.is_visible_in_tree()
	var height: float = _interface.get_room().y + Interface.MARGIN if is_docked else size.y
	var whole: Vector2 = Vector2(size.x, maxf(height, 2.0))
	var across: Vector2 = Vector2.DOWN if whole.x < whole.y or Phone.is_upright() else Vector2.RIGHT
	var step: Vector2 = (whole * across / 2.0).ceil()
	var extent: Vector2 = whole * (Vector2.ONE - across) + step
	var panes: Array[Rect2] = [Rect2(Vector2.ZERO, extent), Rect2(step, extent)]
	_give_stage(panes[_side] if visible else Rect2())
	second.fit(extent)
	_place(_picture, panes[1 - _side])
	_place(_gutter, Rect2(step - across * GUTTER / 2.0, extent - step + across * GUTTER))
	_place(_floor, Rect2(0.0, whole.y, size.x, size.y - whole.y))
	for side: int in 2:
		var room: Rect2 = panes[side].grow(-Interface.MARGIN)
		var tag: Vector2 = _tags[side].get_combined_minimum_size()
		var x: float = room.position.x if side == 0 else room.end.x - tag.x
		_place(_tags[side], Rect2(Vector2(x, room.end.y - tag.y), tag))


func _give_stage(pane: Rect2) -> void:
	var camera: StageCamera = _stage.camera
	var is_resized: bool = pane.size != camera.pane.size
	if pane != camera.pane:
		camera.pane = pane
	if is_resized and camera.is_over_globe:
		camera.rise()


func _place(control: Control, place: Rect2) -> void:
	if control.get_rect() != place:
		control.position = place.position
		control.size = place.size
