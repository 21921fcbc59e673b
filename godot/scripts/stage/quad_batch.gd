class_name QuadBatch
extends MultiMeshInstance2D
## Many unit squares in one draw call.

## Squares that a shader places by itself, from each one's index.
@export var count: int = 0


func _ready() -> void:
	var corners: PackedVector2Array = [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)]
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_TEX_UV] = corners
	arrays[Mesh.ARRAY_INDEX] = PackedInt32Array([0, 1, 2, 0, 2, 3])
	var square: ArrayMesh = ArrayMesh.new()
	square.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)

	multimesh = MultiMesh.new()
	multimesh.use_colors = true
	multimesh.use_custom_data = true
	multimesh.mesh = square
	# Any box will do, and spares the engine from working one out for each new buffer.
	multimesh.custom_aabb = AABB(Vector3.ZERO, Vector3.ONE)
	multimesh.instance_count = count
	for index: int in count:
		multimesh.set_instance_transform_2d(index, Transform2D.IDENTITY)


## The engine culls the batch by bounds that it does not refresh, so they are set to the view.
func keep_in(view: Rect2) -> void:
	RenderingServer.canvas_item_set_custom_rect(get_canvas_item(), true, view)
