class_name Painting
extends RefCounted
## Makes a world from a picture file, in which blue is water, green is forest, and so on.

## The decoder for each kind of picture that [method WealdWorld.probe_picture] names.
const DECODERS: Dictionary[String, StringName] = {
	"png": &"load_png_from_buffer",
	"jpeg": &"load_jpg_from_buffer",
	"webp": &"load_webp_from_buffer",
	"bmp": &"load_bmp_from_buffer",
}
## Names of files that are meant as pictures, whether or not they can be read here.
const EXTENSIONS: PackedStringArray = [
	"png", "jpg", "jpeg", "webp", "bmp", "gif", "tif", "tiff", "heic", "avif"
]
const LARGEST_MEGABYTES: int = 60
const MOST_PIXELS_A_SIDE: int = 8192
## A larger picture is thinned out to this, which is still several pixels for each tile.
const WORKING_SIDE: int = 1024


static func is_picture(path: String) -> bool:
	return path.get_extension().to_lower() in EXTENSIONS


## Founds the node's world on the picture in [param file]. Returns what is wrong, or "".
static func found(world: WealdWorld, file: FileAccess) -> String:
	if file.get_length() > LARGEST_MEGABYTES * 1_000_000:
		var text: String = TranslationServer.tr("a picture can be at most {megabytes} MB")
		return text.format({"megabytes": LARGEST_MEGABYTES})
	var bytes: PackedByteArray = file.get_buffer(file.get_length())
	var header: WealdPictureFile = WealdWorld.probe_picture(bytes)
	if header == null or not DECODERS.has(header.kind):
		return TranslationServer.tr("this is not a PNG, JPEG, WebP or BMP picture")
	if maxi(header.size.x, header.size.y) > MOST_PIXELS_A_SIDE:
		var text: String = TranslationServer.tr(
			"this picture is {width} by {height} pixels, and the limit is {most} a side"
		)
		return text.format(
			{"width": header.size.x, "height": header.size.y, "most": MOST_PIXELS_A_SIDE}
		)
	var image: Image = Image.new()
	var decoded: Error = image.call(DECODERS[header.kind], bytes)
	# A web template may be built without some decoders.
	if OS.has_feature("web") and decoded in [ERR_UNAVAILABLE, ERR_INVALID_PARAMETER]:
		return TranslationServer.tr("this page cannot read that kind of picture; save it as a PNG")
	if decoded != OK:
		return TranslationServer.tr("this picture is damaged")
	var shrink: float = float(WORKING_SIDE) / maxi(image.get_width(), image.get_height())
	if shrink < 1.0:
		var size: Vector2i = Vector2i((image.get_size() * shrink).round()).maxi(1)
		# Blending would make colours that nobody painted.
		image.resize(size.x, size.y, Image.INTERPOLATE_NEAREST)
	image.convert(Image.FORMAT_RGBA8)
	return world.start_on_picture(image.get_data(), image.get_size())
