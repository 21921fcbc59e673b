class_name AddonCase
extends Case
## What the tests of the addon's game nodes share.

const TILE: float = 16.0
## Nobody is born into these worlds, and nobody moves without a reason.
const EMPTY: PackedStringArray = [
	"species.deer.founders=0",
	"species.wolf.founders=0",
	"species.deer.life.rest_by_day=1",
	"species.wolf.life.rest_by_day=1",
]


## A paused meadow of 40 by 22 tiles, which fills the window.
func meadow(parent: Node = self) -> WealdWorld:
	get_window().size = WINDOW
	var world: WealdWorld = unstarted()
	var covers: PackedStringArray = []
	covers.resize(40 * 22)
	covers.fill("grass")
	world.set_land(Vector2i(40, 22), covers, [])
	world.tile_transform = Transform2D.IDENTITY.scaled(Vector2.ONE * TILE)
	parent.add_child(world)
	return world


func unstarted() -> WealdWorld:
	var world: WealdWorld = WealdWorld.new()
	world.overrides = EMPTY
	world.paused = true
	return world


func add_animal(world: WealdWorld, species: String, at: Vector2) -> int:
	var id: int = world.release(species, at, 1).ids[0]
	world.step(1)
	return id


## Puts [param guest] on a new node at a position in tiles, and returns that node.
func carry(guest: Node, at: Vector2, parent: Node = self) -> Node2D:
	var body: Node2D = Node2D.new()
	body.position = at * TILE
	body.add_child(guest)
	parent.add_child(body)
	return body


func seconds(world: WealdWorld, count: float) -> void:
	world.step(roundi(count * WealdWorld.TICKS_PER_SECOND))
