class_name LineagePanel
extends VBoxContainer
## The selected animal's line, and how its species' brains have changed, where they evolve.

@onready var chart: LineageChart = $Chart
@onready var _line: Label = $Line


func show_animal(world: WealdWorld, id: int, names: AnimalNames) -> void:
	var own: WealdLineage = world.read_lineage(id)
	visible = own != null
	if own == null:
		return
	chart.show_lines(own, world.read_lineages(own.species))
	var text: String = tr_n(
		"Generation {generation} of {founder}'s line: {share} of its kind. {count} line is left.",
		"Generation {generation} of {founder}'s line: {share} of its kind. {count} lines are left.",
		chart.lines.size()
	)
	var facts: Dictionary[String, String] = {
		"generation": Words.number(own.generation),
		"founder": names.name_of(own.founder),
		"share": Words.percent(maxf(chart.own_share, 0.01)),
	}
	_line.text = Words.counted(text.format(facts), chart.lines.size())
