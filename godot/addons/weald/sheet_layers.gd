extends RefCounted
## Copies the frames of sprite sheets onto the layers of one texture, as a [WealdAtlasLayout] says.

## Holding all of a large world's pages would nearly double the memory that loading takes.
const PAGES_AT_ONCE: int = 8

## Null if a page could not be read.
var texture: Texture2DArray
## The name of that page.
var damaged: String = ""

var _is_halved: bool


## [param read_page] takes a page's name, and returns its [Image] or null. Halved layers take a
## quarter of the memory.
func _init(layout: WealdAtlasLayout, read_page: Callable, is_halved: bool) -> void:
	_is_halved = is_halved
	@warning_ignore("integer_division")
	var size: Vector2i = layout.layer_size / (2 if is_halved else 1)
	var at_once: int = 1 if is_halved else PAGES_AT_ONCE
	var files: PackedStringArray = layout.pages
	var images: Array[Image] = []
	for layer: int in layout.layers:
		images.append(Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8))
	for first: int in range(0, files.size(), at_once):
		var batch: Array[Image] = []
		batch.resize(mini(at_once, files.size() - first))
		_in_parallel(
			batch.size(),
			func(index: int) -> void: batch[index] = _prepare(read_page.call(files[first + index]))
		)
		if batch.has(null):
			damaged = files[first + batch.find(null)]
			return
		_copy_frames(batch, first, layout.blits, images)
	_in_parallel(images.size(), func(index: int) -> void: images[index].generate_mipmaps())
	texture = Texture2DArray.new()
	texture.create_from_images(images)


func _prepare(page: Image) -> Image:
	if page != null:
		page.convert(Image.FORMAT_RGBA8)
		page.premultiply_alpha()
	return page


## [param batch] holds the pages from the [param first] on.
func _copy_frames(
	batch: Array[Image], first: int, blits: PackedInt32Array, images: Array[Image]
) -> void:
	for at: int in range(0, blits.size(), 8):
		var page: int = blits[at] - first
		if page >= 0 and page < batch.size():
			var source: Rect2i = Rect2i(blits[at + 1], blits[at + 2], blits[at + 3], blits[at + 4])
			var corner: Vector2i = Vector2i(blits[at + 6], blits[at + 7])
			_copy_frame(batch[page], source, images[blits[at + 5]], corner)


## Frames start on even pixels of their layers, so each can be halved by itself.
func _copy_frame(page: Image, source: Rect2i, layer: Image, corner: Vector2i) -> void:
	if not _is_halved:
		layer.blit_rect(page, source, corner)
		return
	var even: Vector2i = source.size + source.size % 2
	var frame: Image = Image.create_empty(even.x, even.y, false, Image.FORMAT_RGBA8)
	frame.blit_rect(page, source, Vector2i.ZERO)
	frame.shrink_x2()
	@warning_ignore("integer_division")
	layer.blit_rect(frame, Rect2i(Vector2i.ZERO, frame.get_size()), corner / 2)


## Calls [param work] with each index, on every core that there is.
func _in_parallel(indices: int, work: Callable) -> void:
	if OS.has_feature("threads"):
		var group: int = WorkerThreadPool.add_group_task(work, indices, -1, true)
		WorkerThreadPool.wait_for_group_task_completion(group)
	else:
		for index: int in indices:
			work.call(index)
