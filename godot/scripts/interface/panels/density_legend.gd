class_name DensityLegend
extends Card
## Says what the colours of the [DensityMap] stand for. Pressing a species shows it alone.

const CHIP: PackedScene = preload("res://scenes/kit/species_chip.tscn")

var _map: DensityMap
var _names: AnimalNames

@onready var _unit: Label = %Unit
@onready var _chips: HBoxContainer = %Chips


func setup(map: DensityMap, names: AnimalNames) -> void:
	_map = map
	_names = names
	_unit.text = tr("Heads per {side}×{side} tiles").format({"side": WealdWorld.PATCH_TILES})
	map.changed.connect(_show_scale)


func _show_scale() -> void:
	if _chips.get_child_count() != _map.fullest.size():
		Rows.clear(_chips)
		for index: int in _map.fullest.size():
			var chip: SpeciesChip = Rows.add(_chips, CHIP)
			chip.mark(index)
			chip.text_overrun_behavior = TextServer.OVERRUN_NO_TRIMMING
			chip.pressed.connect(_on_chip_pressed.bind(index))
	for index: int in mini(_map.fullest.size(), _names.species.size()):
		var chip: Button = _chips.get_child(index)
		var species: String = AnimalNames.title(_names.species[index].name)
		var heads: Vector2 = Vector2(0.0, _map.fullest[index])
		if _map.only == index:
			heads = _map.get_contour_range(index).round()
		chip.text = "%s  %s–%s" % [species, Words.number(heads.x), Words.number(heads.y)]
		chip.tooltip_text = (
			tr("Show every species") if _map.only == index else tr("Show its contours alone")
		)
		chip.modulate.a = 1.0 if _map.only in [-1, index] else 0.45


func _on_chip_pressed(index: int) -> void:
	_map.only = -1 if _map.only == index else index
