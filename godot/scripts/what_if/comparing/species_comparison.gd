class_name SpeciesComparison
extends VBoxContainer
## One species on two branches: its chart, under its name and the verdict of any trials.

## The watcher wants another species here.
signal next_requested

var species: String = ""

@onready var plot: ComparisonPlot = %Plot

@onready var _chip: SpeciesChip = %Chip
@onready var _verdict: Label = %Verdict


## [param has_others] if some species has no chart.
func show_species(index: int, shown: String, has_others: bool) -> void:
	species = shown
	_chip.mark(index)
	_chip.text = AnimalNames.title(species) + ("  ›" if has_others else "")
	_chip.tooltip_text = tr("Show another species") if has_others else ""
	_chip.mouse_filter = Control.MOUSE_FILTER_PASS if has_others else Control.MOUSE_FILTER_IGNORE
	_chip.focus_mode = Control.FOCUS_ALL if has_others else Control.FOCUS_NONE


## [param effect] is null unless there are trials.
func show_effect(effect: WealdEffect, reruns: WealdReruns, titles: PackedStringArray) -> void:
	_verdict.visible = effect != null and reruns.get_finished() > 0
	if not _verdict.visible:
		plot.show_bands([], [])
		return
	_verdict.text = ComparisonWords.verdict(effect)
	_verdict.theme_type_variation = &"SmallAccent" if effect.clear else &"Small"
	var explanation: String = ComparisonWords.explain(effect, titles, reruns.get_finished())
	_verdict.tooltip_text = _verdict.text + "\n" + explanation
	plot.show_bands(reruns.get_ticks(), [effect.first_band, effect.second_band])


func _on_chip_pressed() -> void:
	next_requested.emit()
