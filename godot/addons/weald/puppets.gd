@tool
class_name WealdPuppets
extends Node
## Keeps a scene of your own, 2D or 3D, on each animal near the camera.
##
## The scenes become children of this node's parent. One whose animal has died or gone out of reach
## is hidden, stops processing, and waits for another animal of its species.
##
## A scene's root is moved to its animal, and in 3D it is also turned so that -Z leads. If the root
## has these methods, they are called:
## [codeblock]
## # When it is given an animal.
## func _take_animal(id: int) -> void
## # In every frame, with the values of a WealdFrame.
## func _pose_animal(clip: StringName, phase: float, facing: float) -> void
## [/codeblock]

## The world whose animals it follows.
@export var world: WealdWorld:
	set(value):
		world = value
		_discard_all()
## By the name of a species. Each root must be a [Node2D] or a [Node3D]. Other species get none.
@export var scenes: Dictionary[String, PackedScene] = {}:
	set(value):
		scenes = value
		_discard_all()
## How far from the camera an animal has a scene, in tiles.
@export_range(1.0, 64.0, 0.5, "or_greater") var radius: float = 20.0
## The most animals that have one at once. The nearest come first.
@export_range(1, 512, 1, "or_greater") var most: int = 64
## A [Node2D] or a [Node3D] to measure from, in place of the camera.
@export var focus: Node

var _puppets: Dictionary[int, Node] = {}
## The scenes that have no animal, by species.
var _spares: Dictionary[String, Array] = {}
var _species_of: Dictionary[int, String] = {}
var _species_names: PackedStringArray = []
var _clips: Array[StringName] = []


func _init() -> void:
	# After the world has played and the camera has moved.
	process_priority = 1
	_clips.assign(WealdWorld.get_clip_names())


func _exit_tree() -> void:
	_discard_all()


func _process(_delta: float) -> void:
	if Engine.is_editor_hint():
		return
	if not is_instance_valid(world) or not world.is_started():
		_let_all_go()
		return
	if _species_names.is_empty():
		_meet_species()
	var frame: WealdFrame = world.read_frame()
	var near: Dictionary[int, int] = _find_near(frame)
	for id: int in _puppets.keys():
		if not near.has(id) or not is_instance_valid(_puppets[id]):
			_let_go(id)
	for id: int in near:
		_pose(id, frame, near[id])


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if world == null:
		warnings.append("Choose the world whose animals it follows.")
	if scenes.is_empty() or scenes.values().has(null):
		warnings.append("Give it a scene for each species that it should show.")
	return warnings


## The scene that an animal has, or null.
func get_puppet(id: int) -> Node:
	return _puppets[id] if is_instance_valid(_puppets.get(id)) else null


func _meet_species() -> void:
	if not world.world_changed.is_connected(_let_all_go):
		world.world_changed.connect(_let_all_go)
	for species: WealdSpecies in world.read_species():
		_species_names.append(species.name)
	for species: String in scenes:
		if not species in _species_names:
			push_warning("%s: this world has no species `%s`." % [get_path(), species])


## The ids that should have a scene, each with its place in the frame.
func _find_near(frame: WealdFrame) -> Dictionary[int, int]:
	var near: Dictionary[int, int] = {}
	var ids: PackedInt64Array = frame.ids
	var species: PackedByteArray = frame.species
	for id: int in world.find_in_radius(world.to_tiles(_centre()), radius):
		var index: int = ids.find(id)
		if near.size() >= most:
			break
		if scenes.get(_species_names[species[index]]) != null:
			near[id] = index
	return near


func _centre() -> Vector2:
	var view: Viewport = get_viewport()
	var from: Node = focus if is_instance_valid(focus) else view.get_camera_3d()
	if from is Node3D:
		return Vector2(from.global_position.x, from.global_position.z)
	if from is Node2D:
		return from.global_position
	return view.canvas_transform.affine_inverse() * view.get_visible_rect().get_center()


func _pose(id: int, frame: WealdFrame, index: int) -> void:
	var is_new: bool = not _puppets.has(id)
	var puppet: Node = _hire(id, _species_names[frame.species[index]]) if is_new else _puppets[id]
	var tile: Vector2 = frame.positions[index]
	var point: Vector2 = world.to_game(tile)
	var facing: float = frame.facings[index]
	if puppet is Node3D:
		var height: float = world.get_height(tile) * world.tile_transform.x.length()
		puppet.global_position = Vector3(point.x, height, point.y)
		puppet.global_rotation.y = -facing - PI / 2.0
	elif puppet is Node2D:
		puppet.global_position = point
	if is_new:
		puppet.reset_physics_interpolation()
		if puppet.has_method(&"_take_animal"):
			puppet.call(&"_take_animal", id)
	if puppet.has_method(&"_pose_animal"):
		puppet.call(&"_pose_animal", _clips[frame.clips[index]], frame.phases[index], facing)


func _hire(id: int, species: String) -> Node:
	var spares: Array = _spares.get_or_add(species, [])
	var puppet: Variant = null
	while not is_instance_valid(puppet) and not spares.is_empty():
		puppet = spares.pop_back()
	if not is_instance_valid(puppet):
		puppet = scenes[species].instantiate()
		get_parent().add_child(puppet)
	_set_active(puppet, true)
	_puppets[id] = puppet
	_species_of[id] = species
	return puppet


func _let_go(id: int) -> void:
	if is_instance_valid(_puppets[id]):
		_set_active(_puppets[id], false)
		_spares[_species_of[id]].append(_puppets[id])
	_puppets.erase(id)
	_species_of.erase(id)


## Another world has other animals under the same ids.
func _let_all_go() -> void:
	_puppets.keys().map(_let_go)
	_species_names.clear()


func _discard_all() -> void:
	_let_all_go()
	for spares: Array in _spares.values():
		for puppet: Variant in spares:
			if is_instance_valid(puppet):
				puppet.queue_free()
	_spares.clear()
	update_configuration_warnings()


## A scene that does not process is also out of the physics.
func _set_active(puppet: Node, is_active: bool) -> void:
	puppet.set(&"visible", is_active)
	puppet.process_mode = PROCESS_MODE_INHERIT if is_active else PROCESS_MODE_DISABLED
