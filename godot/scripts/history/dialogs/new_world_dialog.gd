class_name NewWorldDialog
extends Dialog
## Founds a world from a name, a kind, a land, a size, a controller and a seed.

signal created

## One for each button of the choices of size and of minds. 0 and "" are the world's own.
const SIZES: PackedInt64Array = [48, 0, 160, 256]
## The valley's packs range widely, so all its sizes are larger.
const VALLEY_SIZES: PackedInt64Array = [112, 0, 224, 320]
const CONTROLLERS: PackedStringArray = ["", "neural"]
## The settings for each button of the choice of land: the world's own, hills, a coast, an island.
const LANDS: Array[Array] = [
	[],
	["land.sea=0"],
	["land.sea=0.25", "land.island=0"],
	["land.sea=0.4", "land.island=1"],
]
## These stand for real places, and keep the land and the size that they were tuned on.
const PLACES: PackedStringArray = ["st-matthew", "isle-royale", "yellowstone", "boreal"]

var _keeper: WorldKeeper
## The built-in worlds, in the order of their buttons.
var _kinds: PackedStringArray = WealdWorld.get_built_in_worlds()
@onready var _name: LineEdit = %Name
@onready var _kind: Choice = %Kind
@onready var _description: Label = %Description
@onready var _land_title: Label = %LandTitle
@onready var _land: Choice = %Land
@onready var _size_title: Label = %SizeTitle
@onready var _size: Choice = %Size
@onready var _minds: Choice = %Minds
@onready var _seed: LineEdit = %Seed
@onready var _problem: ProblemLabel = %Problem


func setup(keeper: WorldKeeper) -> void:
	_keeper = keeper
	_seed.text = str(randi_range(2, 999_999))
	_name.text = WorldNames.for_seed(_seed.text)
	_name.select_all()
	var titles: Dictionary[String, String] = {
		"valley": tr("Valley"),
		"forest": tr("Forest"),
		"planet": tr("Planet"),
		"wilderness": tr("Wilderness"),
		"st-matthew": tr("St Matthew"),
		"isle-royale": tr("Isle Royale"),
		"yellowstone": tr("Yellowstone"),
		"boreal": tr("Boreal forest"),
	}
	_kinds.erase(WorldKeeper.FIRST_WORLD)
	_kinds.insert(0, WorldKeeper.FIRST_WORLD)
	for kind: String in _kinds:
		_kind.add_option(titles.get(kind, Words.sentence(kind)))
	_on_kind_chosen(_kind.index)


## What a built-in world is like, or "".
static func describe(kind: String) -> String:
	var descriptions: Dictionary[String, String] = {
		"valley":
		TranslationServer.tr("Wolves that hunt in packs, among hills, rivers and living woods."),
		"forest": TranslationServer.tr("Deer and wolves, on a map with edges."),
		"planet": TranslationServer.tr("Eight species on a globe with continents and seas."),
		"wilderness":
		TranslationServer.tr(
			"Millions of deer and wolves, in full detail round one wandering spot."
		),
		"st-matthew": TranslationServer.tr("From 1944: 29 reindeer on an island of lichen."),
		"isle-royale": TranslationServer.tr("From 1959: wolves and moose on an island in a lake."),
		"yellowstone": TranslationServer.tr("From 1985: elk, and after ten years the wolves."),
		"boreal": TranslationServer.tr("Snowshoe hares and lynx, whose numbers rise and fall."),
	}
	return descriptions.get(kind, "")


func take_focus() -> void:
	_name.grab_focus()


func _confirm() -> void:
	var kind: String = _kinds[_kind.index]
	var side: int = (
		(VALLEY_SIZES if kind == "valley" else SIZES)[_size.index] if _size.visible else 0
	)
	var land: PackedStringArray = LANDS[_land.index if _land.visible else 0]
	var source: Callable = WorldSource.found.bind(
		_keeper.world, kind, _seed.text, side, CONTROLLERS[_minds.index], land
	)
	if _problem.report(_keeper.found(_name.text, source)):
		close()
		created.emit()


func _on_kind_chosen(index: int) -> void:
	var kind: String = _kinds[index]
	_description.text = describe(kind)
	# Far records know nothing of hills or rivers.
	_land.visible = kind != "wilderness" and kind not in PLACES
	_land_title.visible = _land.visible
	_size.visible = kind not in PLACES
	_size_title.visible = _size.visible
