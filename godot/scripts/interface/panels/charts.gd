class_name Charts
extends Card
## The census up to now: head counts, hunters against prey, deaths by cause, and the food web.

signal export_requested

enum Page { NUMBERS, CYCLE, DEATHS, ENERGY }

const SPANS: PackedStringArray = ["5 y", "25 y", "All"]
const SPAN_YEARS: PackedInt64Array = [5, 25, 1_000_000]
const MOST_POINTS: int = 400
const MSEC_APART: int = 1000

## Grazers above hunters, because one axis would flatten the hunters.
var grazers: LineChart = LineChart.new()
var hunters: LineChart = LineChart.new()
var cycle: PhasePlot = PhasePlot.new()
var deaths: BarChart = BarChart.new()
var web: FoodWebChart = FoodWebChart.new()
## Holds the page that is shown.
var easel: VBoxContainer

var _world: WealdWorld
var _preferences: Preferences
var _cast: Cast
var _page: Choice = Choice.new(["Numbers", "Cycle", "Deaths", "Energy"])
var _span: Choice = Choice.new(SPANS)
var _footer: HBoxContainer
var _subject: Button
## The indices of each hunter and one of its prey.
var _pairs: Array[Vector2i] = []
var _pair: int = 0
var _species: int = 0
var _drawn_msec: int = 0


func _init(world: WealdWorld, cast: Cast, preferences: Preferences) -> void:
	super()
	_world = world
	_cast = cast
	_preferences = preferences
	var header: HBoxContainer = Parts.row(body, 0)
	header.add_child(_page)
	_page.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	Parts.spring(header)
	header.add_child(IconButton.new("download", "Export the census as CSV", export_requested.emit))
	easel = Parts.column(body)
	hunters.size_flags_stretch_ratio = 1.1
	for chart: Plot in [grazers, hunters, cycle, deaths, web]:
		chart.size_flags_vertical = Control.SIZE_EXPAND_FILL
		easel.add_child(chart)
	_footer = Parts.row(body, 0)
	_footer.alignment = BoxContainer.ALIGNMENT_END
	_subject = Parts.button(_footer, "", _next_subject)
	_subject.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_subject.tooltip_text = "Show the next species"
	_footer.add_child(_span)
	_page.index = int(preferences.read("chart", 0.0))
	_span.index = int(preferences.read("chart_span", 1.0))
	_page.chosen.connect(_on_chosen.bind("chart"))
	_span.chosen.connect(_on_chosen.bind("chart_span"))


func reset() -> void:
	_drawn_msec = -MSEC_APART
	_pairs.clear()
	for index: int in _cast.species.size():
		for prey: String in _cast.species[index]["prey"]:
			_pairs.append(Vector2i(index, _cast.index_of(prey)))
	_pair %= maxi(_pairs.size(), 1)
	_species %= maxi(_cast.species.size(), 1)


func shows_web() -> bool:
	return _page.index == Page.ENERGY


func show_web() -> void:
	_page.index = Page.ENERGY
	_on_chosen(Page.ENERGY, "chart")


## Whether enough time has passed for a new drawing to be worth its cost.
func is_due() -> bool:
	return Time.get_ticks_msec() - _drawn_msec >= MSEC_APART


func refresh() -> void:
	_drawn_msec = Time.get_ticks_msec()
	web.visible = shows_web()
	_footer.visible = not web.visible
	if web.visible:
		for chart: Plot in [grazers, hunters, cycle, deaths]:
			chart.hide()
		web.show_web(_world.get_food_web())
		return
	var now: Dictionary = _world.get_census()
	var from: int = maxi(0, now["tick"] - SPAN_YEARS[_span.index] * WealdWorld.TICKS_PER_YEAR)
	var record: Dictionary = _world.get_record(from, now["tick"], MOST_POINTS)
	_subject.visible = _page.index != Page.NUMBERS
	cycle.visible = _page.index == Page.CYCLE
	deaths.visible = _page.index == Page.DEATHS
	if _page.index == Page.NUMBERS:
		_show_numbers(record, now)
		return
	grazers.hide()
	hunters.hide()
	if cycle.visible:
		_show_cycle(record, now)
	else:
		_show_deaths(record, now)


func _on_chosen(index: int, key: String) -> void:
	_preferences.write(key, float(index))
	refresh()


func _next_subject() -> void:
	if _page.index == Page.CYCLE:
		_pair = (_pair + 1) % _pairs.size()
	else:
		_species = (_species + 1) % _cast.species.size()
	refresh()


## The record is monthly, so the present is added to its end.
func _counts_of(index: int, record: Dictionary, now: Dictionary) -> LineChart.Line:
	var species: String = _cast.species[index]["name"]
	var counts: Array = Array(record["species"][species]["count"])
	if not record["ticks"].has(now["tick"]):
		counts.append(now["species"][species]["count"])
	return LineChart.Line.new(Cast.title(species), counts, index)


func _ticks_of(record: Dictionary, now: Dictionary) -> PackedInt64Array:
	var ticks: PackedInt64Array = record["ticks"].duplicate()
	if not ticks.has(now["tick"]):
		ticks.append(now["tick"])
	return ticks


func _show_numbers(record: Dictionary, now: Dictionary) -> void:
	var ticks: PackedInt64Array = _ticks_of(record, now)
	for chart: LineChart in [grazers, hunters]:
		var lines: Array[LineChart.Line] = []
		for index: int in _cast.species.size():
			if _cast.species[index]["grazes"] == (chart == grazers):
				lines.append(_counts_of(index, record, now))
		chart.visible = not lines.is_empty()
		chart.show_lines(ticks, lines)
	grazers.has_dates = not hunters.visible


func _show_cycle(record: Dictionary, now: Dictionary) -> void:
	cycle.prey = null
	_subject.visible = _pairs.size() > 1
	if not _pairs.is_empty():
		var ticks: PackedInt64Array = _ticks_of(record, now)
		var hunter: LineChart.Line = _counts_of(_pairs[_pair].x, record, now)
		cycle.show_counts(ticks, hunter, _counts_of(_pairs[_pair].y, record, now))
		_subject.text = "%s, %s  ›" % [cycle.hunter.title, cycle.prey.title.to_lower()]
		Parts.mark(_subject, cycle.hunter.index)
	cycle.queue_redraw()


func _show_deaths(record: Dictionary, now: Dictionary) -> void:
	var species: String = _cast.species[_species]["name"]
	var totals: Dictionary = now["species"][species]["deaths"]
	deaths.amounts.clear()
	for cause: String in totals:
		var earlier: PackedFloat64Array = record["species"][species]["deaths"][cause]
		deaths.amounts[Words.cause(cause)] = totals[cause] - (earlier[0] if earlier else 0.0)
	deaths.colour = Palette.series(_species)
	deaths.queue_redraw()
	_subject.text = Cast.title(species) + "  ›"
	Parts.mark(_subject, _species)
