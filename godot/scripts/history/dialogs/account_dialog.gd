class_name AccountDialog
extends Dialog
## Tells what happened in a stretch of time that nobody watched.

signal explanation_requested(tick: int)

const SPECIES: PackedScene = preload("res://scenes/kit/species_cell.tscn")
const MILESTONE: PackedScene = preload("res://scenes/dialogs/milestone_row.tscn")
const MOST_MILESTONES: int = 5

@onready var _summary: Label = %Summary
@onready var _chart: LineChart = %Chart
@onready var _table: GridContainer = %Table
@onready var _rule: HSeparator = %Rule
@onready var _milestones: VBoxContainer = %Milestones
@onready var _more: Label = %More
@onready var _carry_on: Button = %CarryOn


## [param before] is the census at the start of that stretch, and [param news] is of individuals.
func setup(title: String, world: WealdWorld, before: WealdCensus, news: String) -> void:
	set_title(title)
	var now: WealdCensus = world.read_census()
	var length: String = Words.age(float(now.tick - before.tick) / Words.ticks_per_month)
	var summary: String = tr("{time} passed. It is now {date}.")
	_summary.text = Words.sentence(summary.format({"time": length, "date": Words.date(now.tick)}))
	if not news.is_empty():
		_summary.text += "\n" + news
	var record: WealdSeries = world.read_record(before.tick, now.tick, 300)
	_chart.visible = record.ticks.size() > 3
	_chart.show_lines(record.ticks, LineChart.head_counts(record))
	for index: int in now.species.size():
		_add_species(index, before.find_species(now.species[index].name), now.species[index])
	_show_milestones(
		world.read_milestones().filter(
			func(it: WealdMilestone) -> bool: return it.tick > before.tick and it.tick <= now.tick
		)
	)


func take_focus() -> void:
	_carry_on.grab_focus(true)


func _add_species(index: int, before: WealdSpeciesCensus, now: WealdSpeciesCensus) -> void:
	var tolls: Dictionary[String, int] = {}
	var died: int = 0
	for cause: String in now.deaths:
		tolls[cause] = now.deaths[cause] - before.deaths[cause]
		died += tolls[cause]
	(Rows.add(_table, SPECIES) as SpeciesCell).show_species(index, now.name)
	for figure: int in [before.count, now.count, now.births - before.births, died]:
		Rows.add_figure(_table, Words.number(figure))
	Rows.add_figure(_table, Words.cause(tolls.find_key(tolls.values().max())) if died > 0 else "–")


func _show_milestones(all: Array[WealdMilestone]) -> void:
	var chosen: Array[WealdMilestone] = Milestones.weightiest_first(all).slice(0, MOST_MILESTONES)
	_rule.visible = not chosen.is_empty()
	_milestones.visible = not chosen.is_empty()
	Rows.clear(_milestones)
	for milestone: WealdMilestone in all.filter(chosen.has):
		var row: MilestoneRow = Rows.add(_milestones, MILESTONE)
		row.show_milestone(milestone)
		row.explanation_requested.connect(_on_row_explanation_requested)
	var left_out: int = all.size() - chosen.size()
	var more: String = tr_n(
		"{count} more is on the timeline.", "{count} more are on the timeline.", left_out
	)
	_more.text = Words.counted(more, left_out)
	_more.visible = left_out > 0


func _on_row_explanation_requested(tick: int) -> void:
	close()
	explanation_requested.emit(tick)
