class_name SpeciesChip
extends Button
## A button with the marker and the colour of a species.


func mark(species: int) -> void:
	theme_type_variation = Palette.series_variation(species)
	icon = Icons.marker(species)
