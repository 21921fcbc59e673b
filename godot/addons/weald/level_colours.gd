@tool
extends RefCounted
## The picture of a world's land that a [WealdLevel] shows.

const OPACITY: float = 0.45
## A larger land is sampled.
const MOST_PIXELS: float = 256.0
const COLOURS: Dictionary[String, Color] = {
	"grass": Color.YELLOW_GREEN,
	"forest": Color.DARK_GREEN,
	"marsh": Color.CADET_BLUE,
	"dirt": Color.TAN,
	"road": Color.WHEAT,
	"shallows": Color.LIGHT_SKY_BLUE,
	"water": Color.BLUE,
	"sea": Color.NAVY_BLUE,
	"fence": Color.DARK_ORANGE,
	"rock": Color.RED,
}


static func picture_of(world: WealdWorld) -> ImageTexture:
	var step: float = maxf(world.get_map_size() / MOST_PIXELS, 1.0)
	var size: Vector2i = (world.get_map_extent() / step).ceil()
	var picture: Image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for y: int in size.y:
		for x: int in size.x:
			var colour: Color = COLOURS.get(world.get_cover(Vector2(x, y) * step), Color.BLACK)
			picture.set_pixel(x, y, Color(colour, OPACITY))
	return ImageTexture.create_from_image(picture)
