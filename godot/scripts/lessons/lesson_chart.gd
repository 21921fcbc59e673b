class_name LessonChart
extends VBoxContainer
## One of a lesson's charts, between its title and the source of its published figures.

@onready var plot: LessonPlot = %Plot

@onready var _title: Label = %Title
@onready var _source: Label = %Source


## [param counts] are the watcher's own, or null.
func show_chart(chart: WealdChart, counts: WealdCounts = null) -> void:
	_title.text = chart.title
	_title.tooltip_text = chart.title
	_source.text = tr("Recorded: {source}").format({"source": chart.source})
	_source.tooltip_text = _source.text
	_source.visible = not chart.source.is_empty()
	var counted: PackedVector2Array = []
	if counts != null and chart.counts_heads:
		var to_calendar: Transform2D = Transform2D(0.0, Vector2(chart.span.x, 0.0))
		counted = to_calendar * counts.get_points(chart.species)
	plot.show_chart(chart, counted)
