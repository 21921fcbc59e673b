class_name Cast
extends RefCounted
## What the animals, their packs and their species are called. A name follows from the seed and
## the id alone, so it needs no storage and is the same in every telling of a world.

const STEMS: String = (
	"Ald Amb Ard Ash Bel Birk Bram Bren Cal Car Ced Clov Corv Dar Del Dor Eld Elm Emb Farr Fern Fen"
	+ " Flor Gal Gar Gors Hal Haz Holl Iv Jas Jun Kes Kest Lark Lin Lor Mall Mar Merr Moss Ner"
	+ " Nett Oll Orr Pell Pipp Quill Rav Row Rush Sedg Sor Tam Teas Thorn Vern Wilf Wren Yarr Zeph"
)
const ENDINGS: String = "a an en el et in is o ow y ie on ith ic yn er am ari ett und or wyn ley"
const PLACES: String = (
	"Alder Amber Ash Birch Black Briar Cold Crow Dusk Elder Fern Flint Frost Gorse Hazel Heath"
	+ " High Holly Long Mist Moon Moss Oak Raven Reed Rowan Stone Storm Thorn White Yew"
)
const LANDS: String = (
	"brook combe crag dale fell ford glade holt"
	+ " hurst mere moor ridge shaw vale water wood wold"
)
## Shares no factor with the number of names, so a name recurs only when all have been used.
const STRIDE: int = 577
const YOUNG_BELOW: float = 0.75

## As [method WealdWorld.get_species] gives them.
var species: Array[Dictionary] = []

var _stems: PackedStringArray = STEMS.split(" ")
var _endings: PackedStringArray = ENDINGS.split(" ")
var _places: PackedStringArray = PLACES.split(" ")
var _lands: PackedStringArray = LANDS.split(" ")
var _offset: int = 0
var _indices: Dictionary[String, int] = {}
## The species that wear each model, once for each role.
var _wearers: Dictionary[String, Array] = {}
var _hunter_kinds: int = 0


func read(world: WealdWorld) -> void:
	_offset = world.seed.hash()
	species = world.get_species()
	_indices.clear()
	_wearers.clear()
	_hunter_kinds = 0
	for kind: Dictionary in species:
		_indices[kind["name"]] = _indices.size()
		_hunter_kinds += int(kind["hunts"])
		for model: String in kind["models"].values():
			_wearers.get_or_add(model, []).append(kind["name"])


func name_of(id: int) -> String:
	var turn: int = id * STRIDE + _offset
	return _stems[turn % _stems.size()] + _endings[turn % _endings.size()]


## "Stonebrook".
func pack_name(pack: int) -> String:
	var turn: int = pack * STRIDE + _offset
	return _places[turn % _places.size()] + _lands[turn % _lands.size()]


func index_of(species_name: String) -> int:
	return _indices.get(species_name, 0)


func kind_of(animal: Dictionary) -> Dictionary:
	return species[index_of(animal["species"])]


## Whether a sentence must say what kind of hunter it means.
func has_rival_hunters() -> bool:
	return _hunter_kinds > 1


static func plain(species_name: String) -> String:
	return species_name.replace("_", " ")


static func title(species_name: String) -> String:
	return Words.sentence(plain(species_name))


## The sprite of an animal that [method WealdWorld.inspect] described.
func model_of(animal: Dictionary) -> String:
	return kind_of(animal)["models"][_role_of(animal)]


## "doe", "old stag", "moose calf", "young marten".
func noun_of(animal: Dictionary) -> String:
	var model: String = model_of(animal)
	var is_known: bool = animal.has("sex") or _role_of(animal) == "young"
	var is_own: bool = is_known and _lends_its_name(model, kind_of(animal))
	var noun: String = plain(model if is_own else animal["species"])
	if animal.get("old", false):
		return "old " + noun
	return "young " + noun if _role_of(animal) == "young" and not is_own else noun


## A sprite names one role of the species that it was made for, and never one that borrows it.
func _lends_its_name(model: String, kind: Dictionary) -> bool:
	var wearers: Array = _wearers[model]
	if wearers.count(kind["name"]) > 1:
		return false
	var models: Array = kind["models"].values()
	if models.any(func(it: String) -> bool: return (it + "_").begins_with(kind["name"] + "_")):
		return true
	return wearers.size() == 1 and not model.contains("_")


func _role_of(animal: Dictionary) -> String:
	return "young" if animal.get("growth", 1.0) < YOUNG_BELOW else animal.get("sex", "female")
