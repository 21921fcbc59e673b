class_name PostMortemDialog
extends Dialog
## Why a species died out or crashed: the report that `weald why` prints.

signal replay_requested(report: WealdPostMortem)

const HEADING: PackedScene = preload("res://scenes/kit/heading_cell.tscn")
## The cells of the table's first row, which the scene holds.
const HEADINGS: int = 3

var report: WealdPostMortem

var _reports: Array[WealdPostMortem]

@onready var _headline: Label = %Headline
@onready var _diagnosis: Label = %Diagnosis
@onready var _own_heading: Label = %OwnHeading
@onready var _own_chart: LineChart = %OwnChart
@onready var _others_heading: Label = %OthersHeading
@onready var _others_chart: LineChart = %OthersChart
@onready var _table: GridContainer = %Table
@onready var _before: Label = %Before
@onready var _earlier: Button = %Earlier
@onready var _later: Button = %Later


## It opens at the report nearest to [param tick], or at the last if that is negative.
func setup(reports: Array[WealdPostMortem], tick: int) -> void:
	_reports = reports
	var nearest: int = reports.size() - 1
	for index: int in reports.size() if tick >= 0 else 0:
		if absi(reports[index].tick - tick) < absi(reports[nearest].tick - tick):
			nearest = index
	_earlier.visible = reports.size() > 1
	_later.visible = reports.size() > 1
	_show_report(nearest)


func _show_report(index: int) -> void:
	report = _reports[index]
	_earlier.disabled = index == 0
	_later.disabled = index == _reports.size() - 1
	_headline.text = report.headline
	_diagnosis.text = report.diagnosis
	# The species itself, and under it what it lived among.
	var own: Array[LineChart.Line] = []
	var others: Array[LineChart.Line] = []
	for line: LineChart.Line in LineChart.head_counts(report.record):
		(own if line.title == AnimalNames.title(report.species) else others).append(line)
	_show_chart(_own_heading, _own_chart, own)
	_show_chart(_others_heading, _others_chart, others)
	_show_table()


func _show_chart(heading: Label, chart: LineChart, lines: Array[LineChart.Line]) -> void:
	heading.visible = not lines.is_empty()
	chart.visible = not lines.is_empty()
	heading.text = tr("The others")
	if lines.size() == 1:
		heading.text = tr("{species} population").format({"species": lines[0].title})
	chart.show_lines(report.record.ticks, lines)


func _show_table() -> void:
	Rows.clear(_table, HEADINGS)
	_before.visible = report.rows[0][1] != "–"
	_table.columns = HEADINGS if _before.visible else HEADINGS - 1
	for row: PackedStringArray in report.rows:
		(Rows.add(_table, HEADING) as Label).text = row[0].replace("  ", "     ")
		if _before.visible:
			Rows.add_figure(_table, row[1]).theme_type_variation = &"Muted"
		Rows.add_figure(_table, row[2])


## Shades the time of the decline.
func _on_chart_draw(chart: LineChart) -> void:
	if report == null:
		return
	var ticks: PackedInt64Array = report.record.ticks
	var band: Rect2 = chart.get_area()
	var from: float = remap(report.decline_tick, ticks[0], ticks[-1], band.position.x, band.end.x)
	var to: float = remap(report.tick, ticks[0], ticks[-1], band.position.x, band.end.x)
	chart.draw_rect(
		Rect2(from, band.position.y, to - from, band.size.y), Color(Palette.warning, 0.1)
	)


func _on_earlier_pressed() -> void:
	_show_report(_reports.find(report) - 1)


func _on_later_pressed() -> void:
	_show_report(_reports.find(report) + 1)


func _on_replay_pressed() -> void:
	close()
	replay_requested.emit(report)
