class_name Trends
extends RefCounted
## The slow measures of a world that are worth a chart: only those that it has.


class Trend:
	extends RefCounted

	var title: String
	## Picks the colour of its title.
	var index: int
	var lines: Array[LineChart.Line] = []
	var starts_at_zero: bool = true

	func _init(heading: String, series_index: int) -> void:
		title = heading
		index = series_index

	func add(label: String, values: PackedFloat64Array, scale: float, series_index: int) -> Trend:
		var scaled: Array = Array(values).map(func(value: float) -> float: return value * scale)
		if not scaled.is_empty():
			lines.append(LineChart.Line.new(label, scaled, series_index))
		return self


func list(record: WealdSeries) -> Array[Trend]:
	var spare: int = record.species.size()
	var ill: Trend = Trend.new(tr("Illness"), spare)
	var inbred: Trend = Trend.new(tr("Inbreeding, %"), spare)
	var all: Array[Trend] = [
		Trend.new(tr("Saplings"), spare).add(tr("% of full height"), record.browse, 100.0, spare),
		Trend.new(tr("Lichen"), spare).add(tr("% of full growth"), record.lichen, 100.0, spare),
		Trend.new(tr("Snow"), spare).add(tr("Centimetres"), record.snow, 100.0, spare),
		ill,
		inbred,
	]
	for index: int in record.species.size():
		var species: WealdSpeciesSeries = record.species[index]
		ill.add(AnimalNames.title(species.name), species.infected, 1.0, index)
		inbred.add(AnimalNames.title(species.name), species.mean_inbreeding, 100.0, index)
		all.append(_traits(species, index))
	return all.filter(func(trend: Trend) -> bool: return not trend.lines.is_empty())


## As a percentage of the species' norm. They drift by little, so the axis spans only that.
func _traits(species: WealdSpeciesSeries, index: int) -> Trend:
	var title: String = tr("{species} traits, %").format(
		{"species": AnimalNames.title(species.name)}
	)
	var trend: Trend = Trend.new(title, index)
	trend.starts_at_zero = false
	var traits: Dictionary[String, PackedFloat64Array] = {
		tr("size"): species.size, tr("speed"): species.speed, tr("wariness"): species.wariness
	}
	for label: String in traits:
		trend.add(Words.sentence(label), _held(traits[label]), 100.0, trend.lines.size())
	return trend


## A species with no members has no mean, and keeps its last.
func _held(means: PackedFloat64Array) -> PackedFloat64Array:
	var held: PackedFloat64Array = []
	for mean: float in means:
		held.append(mean if mean > 0.0 else 1.0 if held.is_empty() else held[-1])
	return held
