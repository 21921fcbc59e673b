class_name SpeciesCell
extends HBoxContainer
## A species' marker and name, at the start of a row of a table.

@onready var _marker: TextureRect = %Marker
@onready var _name: Label = %Name


func show_species(index: int, species: String) -> void:
	_marker.texture = Icons.marker(index)
	_marker.modulate = Palette.series(index)
	_name.text = AnimalNames.title(species)
