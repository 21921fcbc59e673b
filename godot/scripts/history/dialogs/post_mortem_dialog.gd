class_name PostMortemDialog
extends Dialog
## Why a species died out or crashed: the report that `weald why` prints.

signal replay_requested(report: Dictionary)

var report: Dictionary

var _reports: Array[Dictionary]
var _index: int = 0
var _earlier: Button
var _later: Button
var _replay: Button


## It opens at the report nearest to [param tick], or at the last if that is negative.
func _init(reports: Array[Dictionary], tick: int) -> void:
	super("Why did they die?", 860.0)
	_reports = reports
	var nearest: int = reports.size() - 1
	for index: int in reports.size() if tick >= 0 else 0:
		if absi(reports[index]["tick"] - tick) < absi(reports[nearest]["tick"] - tick):
			nearest = index
	_earlier = add_button("Earlier", _turn.bind(-1))
	_later = add_button("Later", _turn.bind(1))
	_earlier.visible = reports.size() > 1
	_later.visible = reports.size() > 1
	_replay = add_button("Watch it happen", _on_replay_pressed, true)
	_turn(nearest)


func _turn(pages: int) -> void:
	_index = clampi(_index + pages, 0, _reports.size() - 1)
	report = _reports[_index]
	_earlier.disabled = _index == 0
	_later.disabled = _index == _reports.size() - 1
	Parts.clear(body)
	var sides: HBoxContainer = Parts.row(body, 20)
	var story: VBoxContainer = Parts.column(sides)
	story.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	Parts.paragraph(story, report["headline"], &"Heading").modulate = Palette.ACCENT
	Parts.paragraph(story, report["diagnosis"])
	_add_charts(story)
	_add_table(sides)


## The species itself, and under it what it lived among.
func _add_charts(parent: Control) -> void:
	var record: Dictionary = report["record"]
	var own: Array[LineChart.Line] = []
	var others: Array[LineChart.Line] = []
	for line: LineChart.Line in AccountDialog.count_lines(record):
		(own if line.title == Cast.title(report["species"]) else others).append(line)
	for lines: Array[LineChart.Line] in [own, others]:
		if lines.is_empty():
			continue
		var heading: String = (
			"%s population" % lines[0].title if lines.size() == 1 else "The others"
		)
		Parts.paragraph(parent, heading, &"Small")
		var chart: LineChart = LineChart.new()
		chart.custom_minimum_size.y = 84.0
		chart.size_flags_vertical = Control.SIZE_EXPAND_FILL
		chart.show_lines(record["ticks"], lines)
		chart.draw.connect(_shade_decline.bind(chart, report))
		parent.add_child(chart)


func _shade_decline(chart: LineChart, shown: Dictionary) -> void:
	var ticks: PackedInt64Array = shown["record"]["ticks"]
	var band: Rect2 = chart.get_area()
	var from: float = remap(shown["decline_tick"], ticks[0], ticks[-1], band.position.x, band.end.x)
	var to: float = remap(shown["tick"], ticks[0], ticks[-1], band.position.x, band.end.x)
	chart.draw_rect(
		Rect2(from, band.position.y, to - from, band.size.y), Color(Palette.WARNING, 0.1)
	)


func _add_table(parent: Control) -> void:
	var well: PanelContainer = PanelContainer.new()
	well.theme_type_variation = &"Well"
	well.size_flags_vertical = Control.SIZE_SHRINK_BEGIN
	well.mouse_filter = Control.MOUSE_FILTER_PASS
	parent.add_child(well)
	var has_before: bool = report["rows"][0][1] != "–"
	var table: GridContainer = Parts.grid(well, 3 if has_before else 2)
	table.add_theme_constant_override(&"h_separation", 14)
	table.add_theme_constant_override(&"v_separation", 0)
	for row: PackedStringArray in (
		[PackedStringArray(["", "Before", "The decline"])] + report["rows"]
	):
		Parts.label(table, row[0].replace("  ", "     "), &"Small")
		if has_before:
			Fields.figure(table, row[1], &"Muted")
		Fields.figure(table, row[2])


func _on_replay_pressed() -> void:
	close()
	replay_requested.emit(report)
