extends Node2D
## Bring in venison and a ripe crop, among deer that eat the crop and wolves that hunt you.

const SAVE_FILE: String = "user://homestead.save"
const CAMPFIRE: PackedScene = preload("campfire.tscn")
const FENCE: Vector2i = Vector2i(1, 1)
## In tiles.
const CROP: Rect2 = Rect2(10, 12, 4, 3)
const SPEAR_REACH: float = 2.2
const VENISON_NEEDED: float = 2.0
const BITE: int = 4
## Shares of the whole crop in a second.
const RIPENING: float = 0.008
const GRAZING: float = 0.01

var health: int = 100
var venison: float = 0.0
var ripeness: float = 0.0

var _fire: Node2D
var _last_cell: Vector2i

@onready var _world: WealdWorld = $World
@onready var _level: WealdLevel = $World/Level
@onready var _fences: TileMapLayer = $Fences
@onready var _player: Player = $Player
@onready var _status: Label = $Screen/Status
@onready var _message: Label = $Screen/Message


func _process(delta: float) -> void:
	var cell: Vector2i = _fences.local_to_map(_player.position)
	if cell != _last_cell and Input.is_action_pressed(&"fence"):
		_fences.set_cell(_last_cell, 0, FENCE)
		_level.refresh([_last_cell])
	_last_cell = cell

	var is_won: bool = ripeness >= 1.0 and venison >= VENISON_NEEDED
	_world.paused = is_won or health <= 0
	_player.set_process(not _world.paused)
	if _world.paused:
		_message.text = "The larder is full." if is_won else "The wolves have had you."
		_message.text += " Press Enter to start again."
	else:
		var raiders: int = _world.find_in_rect(CROP, "deer").size()
		ripeness = clampf(ripeness + (RIPENING - GRAZING * raiders) * delta, 0.0, 1.0)
	var figures: Array = [maxi(health, 0), venison, VENISON_NEEDED, ripeness * 100.0]
	_status.text = "Health %d     Venison %.1f of %d     Crop %d%% ripe" % figures


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"load"):
		_load()
	elif _world.paused:
		if event.is_action_pressed(&"restart"):
			get_tree().reload_current_scene()
	elif event.is_action_pressed(&"save"):
		_save()
	elif event.is_action_pressed(&"fire"):
		_move_fire(_player.position + Vector2(0, 12))
	elif event.is_action_pressed(&"use"):
		_message.text = _use()


func _on_bitten(_id: int, species: String) -> void:
	health -= BITE
	_message.text = "A %s bites you. Light a fire!" % species
	_player.modulate = Color.RED
	create_tween().tween_property(_player, ^"modulate", Color.WHITE, 0.4)


## Butchers a carcass, spears a deer or pulls up fences, and says what came of it.
func _use() -> String:
	var here: Vector2 = _player.get_place()
	for carcass: WealdCarcass in _world.read_carcasses():
		if carcass.position.distance_to(here) < 1.0 and carcass.meat > 0.05:
			_world.harvest_carcass(carcass.id)
			# The harvest shows within two ticks, and must not be counted twice meanwhile.
			_rest_hands()
			venison += carcass.meat if carcass.species == "deer" else 0.0
			return "You take the meat."
	for deer: int in _world.find_in_radius(here, SPEAR_REACH, "deer"):
		_rest_hands()
		if _world.read_animal(deer).activity == "flee":
			_world.wound_animal(deer, 2.0)
			return "You only lame it. Sneak, and strike before it runs."
		_world.kill_animal(deer)
		return "A clean kill. Go and take the meat."
	var beside: Array[Vector2i] = _fences.get_surrounding_cells(_last_cell)
	beside.map(_fences.erase_cell)
	_level.refresh(beside)
	return ""


func _rest_hands() -> void:
	set_process_unhandled_input(false)
	get_tree().create_timer(0.3).timeout.connect(set_process_unhandled_input.bind(true))


## There is one fire at most, and none at Vector2.INF.
func _move_fire(to: Vector2) -> void:
	if _fire != null:
		_fire.free()
	_fire = CAMPFIRE.instantiate() if to.is_finite() else null
	if _fire != null:
		_fire.position = to
		add_child(_fire)


func _save() -> void:
	var saved: Dictionary = {
		world = _world.save_bytes(),
		fences = _fences.tile_map_data,
		player = _player.position,
		fire = Vector2.INF if _fire == null else _fire.position,
		scores = [health, venison, ripeness],
	}
	var file: FileAccess = FileAccess.open(SAVE_FILE, FileAccess.WRITE)
	_message.text = "Saved." if file != null and file.store_var(saved) else "It could not be saved."


func _load() -> void:
	var file: FileAccess = FileAccess.open(SAVE_FILE, FileAccess.READ)
	var saved: Variant = null if file == null else file.get_var()
	var problem: String = _world.load_bytes(saved.world) if saved is Dictionary else "there is none"
	_message.text = "Loaded." if problem.is_empty() else "The save did not load: %s." % problem
	if problem.is_empty():
		_fences.clear()
		_fences.tile_map_data = saved.fences
		_player.position = saved.player
		_last_cell = _fences.local_to_map(saved.player)
		_move_fire(saved.fire)
		health = saved.scores[0]
		venison = saved.scores[1]
		ripeness = saved.scores[2]
