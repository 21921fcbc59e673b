class_name AccountDialog
extends Dialog
## Tells what happened in a stretch of time that nobody watched.

signal explanation_requested(tick: int)

const MOST_MILESTONES: int = 5

var _carry_on: Button


## [param before] is the census at the start of that stretch.
func _init(title: String, world: WealdWorld, before: Dictionary) -> void:
	super(title, 580.0)
	var now: Dictionary = world.get_census()
	var length: String = Words.age(float(now["tick"] - before["tick"]) / WealdWorld.TICKS_PER_MONTH)
	Parts.paragraph(
		body, "%s passed. It is now %s." % [Words.sentence(length), Words.date(now["tick"])]
	)
	var record: Dictionary = world.get_record(before["tick"], now["tick"], 300)
	if record["ticks"].size() > 3:
		var chart: LineChart = LineChart.new()
		chart.custom_minimum_size.y = 110.0
		chart.show_lines(record["ticks"], count_lines(record))
		body.add_child(chart)
	_add_table(before["species"], now["species"])
	_add_milestones(world.get_milestones().filter(_is_between.bind(before["tick"], now["tick"])))
	_carry_on = add_button("Carry on", close, true)


## A line for each species in a [method WealdWorld.get_record].
static func count_lines(record: Dictionary) -> Array[LineChart.Line]:
	var lines: Array[LineChart.Line] = []
	for species: String in record["species"]:
		var counts: PackedFloat64Array = record["species"][species]["count"]
		lines.append(LineChart.Line.new(Cast.title(species), counts, lines.size()))
	return lines


func take_focus() -> void:
	_carry_on.grab_focus(true)


func _add_table(before: Dictionary, now: Dictionary) -> void:
	var table: GridContainer = Parts.grid(body, 6)
	for heading: String in ["", "Then", "Now", "Born", "Died", "Chief cause"]:
		Fields.figure(table, heading, &"Small")
	for species: String in now:
		var tolls: Dictionary = {}
		var died: int = 0
		for cause: String in now[species]["deaths"]:
			tolls[cause] = now[species]["deaths"][cause] - before[species]["deaths"][cause]
			died += tolls[cause]
		var born: int = now[species]["births"] - before[species]["births"]
		var index: int = now.keys().find(species)
		var name_cell: HBoxContainer = Parts.row(table, 4)
		Parts.picture(name_cell, Icons.marker(index), 16.0).modulate = Palette.series(index)
		Parts.label(name_cell, Cast.title(species))
		for figure: int in [before[species]["count"], now[species]["count"], born, died]:
			Fields.figure(table, Words.number(figure))
		Fields.figure(table, Words.cause(tolls.find_key(tolls.values().max())) if died > 0 else "–")


func _add_milestones(all: Array[Dictionary]) -> void:
	var chosen: Array[Dictionary] = []
	for kind: String in TimelineChart.ICONS:
		chosen.append_array(all.filter(func(it: Dictionary) -> bool: return it["kind"] == kind))
	chosen = chosen.slice(0, MOST_MILESTONES)
	if not chosen.is_empty():
		body.add_child(HSeparator.new())
	for milestone: Dictionary in all.filter(chosen.has):
		var row: HBoxContainer = Parts.row(body)
		var is_collapse: bool = milestone["kind"] in ["extinction", "crash"]
		var icon: Texture2D = Icons.named(TimelineChart.ICONS[milestone["kind"]])
		Parts.picture(row, icon, 18.0).modulate = Palette.WARNING if is_collapse else Palette.MUTED
		var date: String = "" if is_collapse else Words.date(milestone["tick"]) + ". "
		Parts.paragraph(row, date + milestone["text"])
		if is_collapse:
			Parts.button(row, "Why?", _ask_why.bind(milestone["tick"]), &"Link")
	if all.size() > chosen.size():
		Parts.label(body, "%d more are on the timeline." % (all.size() - chosen.size()), &"Small")


func _ask_why(tick: int) -> void:
	close()
	explanation_requested.emit(tick)


static func _is_between(milestone: Dictionary, after: int, until: int) -> bool:
	return milestone["tick"] > after and milestone["tick"] <= until
