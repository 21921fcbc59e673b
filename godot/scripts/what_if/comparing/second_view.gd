class_name SecondView
extends SubViewport
## A second world and its stage, which paints whenever the first stage does and from the same place.

var _leader: Stage
var _is_stale: bool = true

@onready var world: WealdWorld = $World
@onready var stage: Stage = $Stage


func setup(leader: Stage) -> void:
	_leader = leader
	for follower: Node in [world, stage, stage.camera]:
		follower.set_process(false)
	stage.territories.names = leader.territories.names
	leader.painted.connect(_paint)
	world.world_changed.connect(_mark_stale)
	for layer: CanvasItem in [leader.grazing, leader.territories]:
		layer.visibility_changed.connect(_mark_stale)


## [param extent] is in pixels of the interface, each of which may be several of the screen.
func fit(extent: Vector2) -> void:
	var pixels: Vector2i = (extent * get_window().content_scale_factor).round()
	if pixels != size or size_2d_override != Vector2i(extent):
		size = pixels
		size_2d_override = extent
		_is_stale = true


## The first stage does not paint while its world stands still, but this one may have changed.
func paint_if_stale() -> void:
	if _is_stale:
		_paint()


func _mark_stale() -> void:
	_is_stale = true


func _paint() -> void:
	if not world.is_started():
		return
	_is_stale = false
	world.paused = _leader.world.paused
	stage.camera.mirror(_leader.camera)
	stage.grazing.visible = _leader.grazing.visible
	stage.territories.visible = _leader.territories.visible
	if stage.territories.visible:
		stage.territories.refresh()
	stage.paint()
