class_name DensityLegend
extends Card
## Says what the colours of the [DensityMap] stand for. Pressing a species shows it alone.

var _map: DensityMap
var _cast: Cast
var _chips: HBoxContainer


func _init(map: DensityMap, cast: Cast) -> void:
	super()
	_map = map
	_cast = cast
	size_flags_horizontal = Control.SIZE_SHRINK_CENTER
	var row: HBoxContainer = Parts.row(body)
	Parts.label(row, "Heads per {0}×{0} tiles".format([WealdWorld.PATCH_TILES]), &"Small")
	_chips = Parts.row(row, 2)
	map.changed.connect(_show_scale)


func _show_scale() -> void:
	if _chips.get_child_count() != _map.fullest.size():
		Parts.clear(_chips)
		for index: int in _map.fullest.size():
			var chip: Button = Parts.button(_chips, "", _choose.bind(index))
			Parts.mark(chip, index)
			chip.text_overrun_behavior = TextServer.OVERRUN_NO_TRIMMING
	for index: int in mini(_map.fullest.size(), _cast.species.size()):
		var chip: Button = _chips.get_child(index)
		var species: String = _cast.species[index]["name"]
		var heads: Vector2 = Vector2(0.0, _map.fullest[index])
		if _map.only == index:
			heads = _map.get_contour_range(index).round()
		chip.text = (
			"%s  %s–%s" % [Cast.title(species), Words.number(heads.x), Words.number(heads.y)]
		)
		chip.tooltip_text = (
			"Show every species" if _map.only == index else "Show its contours alone"
		)
		chip.modulate.a = 1.0 if _map.only in [-1, index] else 0.45


func _choose(index: int) -> void:
	_map.only = -1 if _map.only == index else index
