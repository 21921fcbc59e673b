class_name AnimalNames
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
## Any other species goes by its name, as deer and moose do.
const PLURALS: Dictionary[String, String] = {"wolf": "wolves", "fox": "foxes", "hare": "hares"}

var species: Array[WealdSpecies] = []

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
	species = world.read_species()
	_indices.clear()
	_wearers.clear()
	_hunter_kinds = 0
	for kind: WealdSpecies in species:
		_indices[kind.name] = _indices.size()
		_hunter_kinds += int(kind.hunts)
		for sprite: String in models_of(kind):
			_wearers.get_or_add(sprite, []).append(kind.name)


func name_of(id: int) -> String:
	var turn: int = id * STRIDE + _offset
	return _stems[turn % _stems.size()] + _endings[turn % _endings.size()]


## "Stonebrook".
func pack_name(pack: int) -> String:
	var turn: int = pack * STRIDE + _offset
	return _places[turn % _places.size()] + _lands[turn % _lands.size()]


func index_of(species_name: String) -> int:
	return _indices.get(species_name, 0)


func find_species(species_name: String) -> WealdSpecies:
	return species[index_of(species_name)]


## Whether a sentence must say what kind of hunter it means.
func has_rival_hunters() -> bool:
	return _hunter_kinds > 1


static func plain(species_name: String) -> String:
	return species_name.replace("_", " ")


static func plural(species_name: String) -> String:
	return PLURALS.get(species_name, plain(species_name))


static func title(species_name: String) -> String:
	return Words.sentence(plain(species_name))


static func models_of(kind: WealdSpecies) -> Array[String]:
	return [kind.models.female, kind.models.male, kind.models.young]


## The sprite of an animal. [param sex] is "" if it is not known.
func model(species_name: String, sex: String, growth: float) -> String:
	var models: WealdModels = find_species(species_name).models
	if growth < YOUNG_BELOW:
		return models.young
	return models.male if sex == "male" else models.female


## "doe", "moose calf", "young marten". [param sex] is "" if it is not known.
func noun(species_name: String, sex: String, growth: float) -> String:
	var sprite: String = model(species_name, sex, growth)
	var is_young: bool = growth < YOUNG_BELOW
	if (is_young or not sex.is_empty()) and _lends_its_name(sprite, find_species(species_name)):
		return plain(sprite)
	var text: String = tr("young {animal}") if is_young else "{animal}"
	return text.format({"animal": plain(species_name)})


## As [method noun], or "old stag".
func noun_of(animal: WealdAnimal) -> String:
	var text: String = noun(animal.species, animal.sex, animal.growth if animal.sex else 1.0)
	return tr("old {animal}").format({"animal": text}) if animal.old else text


## A sprite names one role of the species that it was made for, and never one that borrows it.
func _lends_its_name(sprite: String, kind: WealdSpecies) -> bool:
	var wearers: Array = _wearers[sprite]
	if wearers.count(kind.name) > 1:
		return false
	var models: Array = models_of(kind)
	if models.any(func(it: String) -> bool: return (it + "_").begins_with(kind.name + "_")):
		return true
	return wearers.size() == 1 and not sprite.contains("_")
