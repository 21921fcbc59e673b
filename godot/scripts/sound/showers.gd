class_name Showers
extends Node2D
## Passing rain. Like the birds it is scenery, but it follows the world: it falls more often in a
## year of good growth, and never in a bad drought or in the months of snow.

const SPELL_SECONDS: float = 45.0
## The share of spells that are wet, in an average year.
const WET_SHARE: float = 0.14
## A world begins with this many dry spells.
const DRY_OPENING: int = 3
const STREAKS: int = 220
const STREAK: Vector2 = Vector2(-4.0, 20.0)
const STREAKS_A_SECOND: float = 42.0
const INK: Color = Color(0.82, 0.9, 1.0, 0.34)

## How hard it rains, from 0 to 1.
var strength: float = 0.0

var _seconds: float = 0.0
## For each streak, where it starts as shares of the window, and its speed.
var _starts: PackedVector3Array = []


func _ready() -> void:
	for streak: int in STREAKS:
		_starts.append(Vector3(randf(), randf(), randf_range(0.7, 1.3)))


func _draw() -> void:
	var window: Vector2 = get_viewport_rect().size
	var ends: PackedVector2Array = []
	for start: Vector3 in _starts.slice(0, int(STREAKS * strength)):
		var fallen: Vector2 = STREAK * start.z * STREAKS_A_SECOND * _seconds
		var at: Vector2 = (Vector2(start.x, start.y) * window + fallen).posmodv(window)
		ends.append_array([at, at + STREAK * start.z])
	if not ends.is_empty():
		draw_multiline(ends, INK, 1.2)


## It is the same for everyone who watches that world at that tick.
static func is_raining(world: WealdWorld) -> bool:
	var spell: int = int(world.get_tick() / (SPELL_SECONDS * WealdWorld.TICKS_PER_SECOND))
	var chance: float = ("%s %d" % [world.seed, spell]).md5_buffer().decode_u16(0) / 65536.0
	if spell < DRY_OPENING or chance > 2.0 * WET_SHARE or world.read_calendar().season == "winter":
		return false
	var census: WealdCensus = world.read_census()
	var growth: float = 1.0 if census == null else census.weather
	return chance < WET_SHARE * (2.0 * growth - 1.0)


## Eases toward rain or fair weather.
func pass_time(seconds: float, is_wet: bool) -> void:
	strength = move_toward(strength, float(is_wet), seconds / 4.0)
	_seconds = fmod(_seconds + seconds, 1000.0)
	if visible:
		queue_redraw()
