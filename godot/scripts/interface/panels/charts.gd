class_name Charts
extends Card
## The census up to now: head counts, hunters against prey, deaths by cause, the food web, and
## the slow [Trends].

signal export_requested
signal counts_requested
signal counts_dismissed

enum Page { NUMBERS, CYCLE, DEATHS, ENERGY, TRENDS }

## One for each button of the choice of span.
const SPAN_YEARS: PackedInt64Array = [5, 25, 1_000_000]
const MOST_POINTS: int = 400
const MSEC_APART: int = 1000

## The watcher's own counts, to lay over the head counts, or null.
var counts: WealdCounts:
	set(value):
		counts = value
		if counts != null:
			_page.index = Page.NUMBERS
			_span.index = SPAN_YEARS.size() - 1
		refresh()

var _world: WealdWorld
var _preferences: Preferences
var _names: AnimalNames
## The indices of each hunter and one of its prey.
var _pairs: Array[Vector2i] = []
var _pair: int = 0
var _species: int = 0
var _trend: int = 0
var _drawn_msec: int = 0

## Grazers above hunters, because one axis would flatten the hunters.
@onready var grazers: LineChart = %Grazers
@onready var hunters: LineChart = %Hunters
@onready var cycle: PhasePlot = %Cycle
@onready var deaths: BarChart = %Deaths
@onready var food_web: FoodWebChart = %FoodWeb

@onready var trend: LineChart = %Trend
@onready var _plots: VBoxContainer = %Plots
@onready var _page: Choice = %Page
@onready var _span: Choice = %Span
@onready var _footer: HBoxContainer = %Footer
@onready var _export: Button = %Export
@onready var _counts_button: Button = %Counts
@onready var _subject: SpeciesChip = %Subject


func setup(world: WealdWorld, names: AnimalNames, preferences: Preferences) -> void:
	_world = world
	_names = names
	_preferences = preferences
	_page.index = int(preferences.read("chart", 0.0))
	_span.index = int(preferences.read("chart_span", 1.0))


func reset() -> void:
	_drawn_msec = -MSEC_APART
	_pairs.clear()
	for index: int in _names.species.size():
		for prey: String in _names.species[index].prey:
			_pairs.append(Vector2i(index, _names.index_of(prey)))
	_pair %= maxi(_pairs.size(), 1)
	_species %= maxi(_names.species.size(), 1)


func set_plot_height(height: float) -> void:
	_plots.custom_minimum_size.y = height


## On a phone the pages fill the header, so the button that exports goes below.
func fit_window() -> void:
	var holder: Node = _footer if Phone.is_in_use() else _page.get_parent()
	if _export.get_parent() != holder:
		_export.reparent(holder, false)


func shows_food_web() -> bool:
	return _page.index == Page.ENERGY


func show_food_web() -> void:
	_page.index = Page.ENERGY
	_on_page_chosen(Page.ENERGY)


## Whether enough time has passed for a new drawing to be worth its cost.
func is_due() -> bool:
	return Time.get_ticks_msec() - _drawn_msec >= MSEC_APART


func refresh() -> void:
	if _world == null or not _world.is_started() or _names.species.is_empty():
		return
	_drawn_msec = Time.get_ticks_msec()
	food_web.visible = shows_food_web()
	_footer.visible = not food_web.visible
	_subject.visible = _page.index != Page.NUMBERS
	_counts_button.visible = _page.index == Page.NUMBERS
	_counts_button.text = tr("Add counts") if counts == null else tr("Hide counts")
	cycle.visible = _page.index == Page.CYCLE
	deaths.visible = _page.index == Page.DEATHS
	trend.visible = _page.index == Page.TRENDS
	if _page.index != Page.NUMBERS:
		grazers.hide()
		hunters.hide()
	if food_web.visible:
		food_web.show_web(_world.read_food_web())
		return
	var now: WealdCensus = _world.read_census()
	var from: int = maxi(0, now.tick - SPAN_YEARS[_span.index] * Words.ticks_per_year())
	var record: WealdSeries = _world.read_record(from, now.tick, MOST_POINTS)
	match _page.index:
		Page.NUMBERS:
			_show_numbers(record, now)
		Page.CYCLE:
			_show_cycle(record, now)
		Page.DEATHS:
			_show_deaths(record, now)
		Page.TRENDS:
			_show_trend(record)


## The record is monthly, so the present is added to its end.
func _counts_of(index: int, record: WealdSeries, now: WealdCensus) -> LineChart.Line:
	var heads: Array = Array(record.species[index].count)
	if not record.ticks.has(now.tick):
		heads.append(now.species[index].count)
	return LineChart.Line.new(AnimalNames.title(now.species[index].name), heads, index)


## Only the longest span reaches into the future for them.
func _own_counts_of(index: int, ticks: PackedInt64Array) -> PackedVector2Array:
	if counts == null:
		return []
	var last: float = INF if _span.index == SPAN_YEARS.size() - 1 else float(ticks[-1])
	var to_ticks: Transform2D = Transform2D().scaled(Vector2(Words.ticks_per_year(), 1.0))
	return Array(to_ticks * counts.get_points(index)).filter(
		func(point: Vector2) -> bool: return point.x >= ticks[0] and point.x <= last
	)


func _ticks_of(record: WealdSeries, now: WealdCensus) -> PackedInt64Array:
	var ticks: PackedInt64Array = record.ticks.duplicate()
	if not ticks.has(now.tick):
		ticks.append(now.tick)
	return ticks


func _show_numbers(record: WealdSeries, now: WealdCensus) -> void:
	var ticks: PackedInt64Array = _ticks_of(record, now)
	var reach: int = 0
	for chart: LineChart in [grazers, hunters]:
		var lines: Array[LineChart.Line] = []
		for index: int in _names.species.size():
			if _names.species[index].grazes == (chart == grazers):
				var own: PackedVector2Array = _own_counts_of(index, ticks)
				lines.append(_counts_of(index, record, now))
				lines[-1].lay_over(own)
				reach = reach if own.is_empty() else maxi(reach, int(own[-1].x))
		chart.visible = not lines.is_empty()
		chart.show_lines(ticks, lines)
	grazers.reach = reach
	hunters.reach = reach
	grazers.has_dates = not hunters.visible


func _show_cycle(record: WealdSeries, now: WealdCensus) -> void:
	cycle.prey = null
	_subject.visible = _pairs.size() > 1
	if not _pairs.is_empty():
		var ticks: PackedInt64Array = _ticks_of(record, now)
		var hunter: LineChart.Line = _counts_of(_pairs[_pair].x, record, now)
		cycle.show_counts(ticks, hunter, _counts_of(_pairs[_pair].y, record, now))
		_subject.text = "%s, %s  ›" % [cycle.hunter.title, cycle.prey.title.to_lower()]
		_subject.mark(cycle.hunter.index)
	cycle.queue_redraw()


func _show_deaths(record: WealdSeries, now: WealdCensus) -> void:
	var species: WealdSpeciesCensus = now.species[_species]
	deaths.amounts.clear()
	for cause: String in species.deaths:
		var earlier: PackedFloat64Array = record.species[_species].deaths[cause]
		deaths.amounts[Words.cause(cause)] = (
			species.deaths[cause] - (earlier[0] if earlier else 0.0)
		)
	var own: WealdSpeciesSeries = record.species[_species]
	var ailments: Dictionary[String, PackedFloat64Array] = {
		"disease": own.deaths_disease, "inbreeding": own.deaths_inbreeding
	}
	for ailment: String in ailments:
		if not ailments[ailment].is_empty():
			var toll: float = ailments[ailment][-1] - ailments[ailment][0]
			deaths.amounts[Words.cause(ailment)] = toll
			deaths.amounts[Words.cause("injury")] -= toll
	deaths.colour = Palette.series(_species)
	deaths.queue_redraw()
	_subject.text = AnimalNames.title(species.name) + "  ›"
	_subject.mark(_species)


func _show_trend(record: WealdSeries) -> void:
	var all: Array[Trends.Trend] = Trends.new().list(record)
	_subject.visible = not all.is_empty()
	if all.is_empty():
		trend.show_lines([], [])
		return
	var shown: Trends.Trend = all[_trend % all.size()]
	trend.starts_at_zero = shown.starts_at_zero
	trend.show_lines(record.ticks, shown.lines)
	_subject.text = shown.title + "  ›"
	_subject.mark(shown.index)


func _on_page_chosen(index: int) -> void:
	_preferences.write("chart", float(index))
	refresh()


func _on_span_chosen(index: int) -> void:
	_preferences.write("chart_span", float(index))
	refresh()


func _on_subject_pressed() -> void:
	if _page.index == Page.CYCLE:
		_pair = (_pair + 1) % _pairs.size()
	elif _page.index == Page.TRENDS:
		_trend += 1
	else:
		_species = (_species + 1) % _names.species.size()
	refresh()


func _on_counts_pressed() -> void:
	(counts_requested if counts == null else counts_dismissed).emit()


func _on_export_pressed() -> void:
	export_requested.emit()
