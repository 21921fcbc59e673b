class_name ToolOptions
extends VBoxContainer
## The choices that the tool in hand offers. It writes them into that tool's [WealdChange].

signal changed

const CHIP: PackedScene = preload("res://scenes/kit/species_chip.tscn")
## In the order of their buttons.
const SEXES: PackedStringArray = ["", "female", "male"]
const AGES: PackedStringArray = ["", "young", "adult", "old"]
## What each tool starts with. Its options are these keys.
const USUAL: Dictionary[String, Dictionary] = {
	"release": {"species": "", "count": 8},
	"cull": {"species": "", "share": 0.5, "sex": "", "age": "", "radius": 0.0},
	"scare": {"radius": 6.0},
	"carcass": {"species": ""},
	"drought": {"months": 24, "severity": 0.7},
	"pond": {"radius": 2.5},
	"clearing": {"radius": 5.0},
}
const CULL_RADIUS: float = 8.0

var _tool: WealdChange

@onready var _species: HFlowContainer = %Species
@onready var _sex: Choice = %Sex
@onready var _age: Choice = %Age
@onready var _area: Choice = %Area
@onready var _dials: Dictionary[String, Dial] = {
	"count": %Count, "share": %Share, "radius": %Radius, "months": %Months, "severity": %Severity
}


func _ready() -> void:
	for option: String in _dials:
		_dials[option].turned.connect(_on_dial_turned.bind(option))


## A new change of this kind, with its usual options.
static func usual(kind: String) -> WealdChange:
	var change: WealdChange = WealdChange.new()
	change.kind = kind
	for option: String in USUAL.get(kind, {}):
		change.set(option, USUAL[kind][option])
	return change


func show_tool(tool: WealdChange, world: WealdWorld) -> void:
	_tool = tool
	var offered: Dictionary = USUAL.get(tool.kind, {})
	var names: Array = world.get_head_counts().keys()
	if offered.has("species") and tool.species not in names:
		tool.species = names[0]
	_species.visible = offered.has("species")
	Rows.clear(_species)
	var group: ButtonGroup = ButtonGroup.new()
	for species: String in names:
		var chip: SpeciesChip = Rows.add(_species, CHIP)
		chip.mark(chip.get_index())
		chip.text = AnimalNames.title(species)
		chip.text_overrun_behavior = TextServer.OVERRUN_NO_TRIMMING
		chip.toggle_mode = true
		chip.button_group = group
		chip.button_pressed = species == tool.species
		chip.pressed.connect(_set_option.bind(species, "species"))
	for choice: Choice in [_sex, _age, _area]:
		choice.visible = tool.kind == "cull"
	_sex.index = SEXES.find(tool.sex)
	_age.index = AGES.find(tool.age)
	_area.index = int(tool.radius > 0.0)
	_show_dials()


func _show_dials() -> void:
	for option: String in _dials:
		var is_unused: bool = option == "radius" and _tool.radius == 0.0
		_dials[option].visible = USUAL.get(_tool.kind, {}).has(option) and not is_unused
		_dials[option].show_value(_tool.get(option))


func _set_option(value: Variant, option: String) -> void:
	_tool.set(option, value)
	_show_dials()
	changed.emit()


func _on_dial_turned(value: float, option: String) -> void:
	_set_option(type_convert(value, typeof(_tool.get(option))), option)


func _on_sex_chosen(index: int) -> void:
	_set_option(SEXES[index], "sex")


func _on_age_chosen(index: int) -> void:
	_set_option(AGES[index], "age")


func _on_area_chosen(index: int) -> void:
	_set_option(index * CULL_RADIUS, "radius")
