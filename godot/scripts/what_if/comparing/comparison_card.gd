class_name ComparisonCard
extends Card
## Two branches' numbers on the same charts, what differs between them, and the trials that say
## whether that is more than luck.

signal close_requested

const CHART: PackedScene = preload("res://scenes/panels/species_comparison.tscn")
const TRIALS: int = 20
const MOST_POINTS: int = 240
## Each chart needs this much of the card's width, and the words as much again.
const CHART_WIDTH: float = 300.0
## The height of the charts and the words, as a share of the window's and in pixels.
const HEIGHT_SHARE: float = 0.21
const HEIGHTS: Vector2 = Vector2(118.0, 190.0)
## On a phone, where the words go under the chart while it is upright.
const UPRIGHT_SHARE: float = 0.36
const SIDEWAYS_HEIGHT: float = 156.0

## Null until trials are asked for.
var reruns: WealdReruns
var charts: Array[SpeciesComparison] = []

var _world: WealdWorld
var _pair: PackedInt64Array = []
var _titles: PackedStringArray = []
var _counts: Array[Dictionary] = []
## The species that the watcher has chosen for each chart, by its place.
var _chosen: Dictionary[int, String] = {}
var _effects: Array[WealdEffect] = []
## What the trials were of, and how far they had come when they were last shown.
var _tried: Array = []
var _trials_shown: Array = []
var _progress_msec: int = 0

@onready var _charts: HBoxContainer = %Charts
@onready var _scroller: ScrollContainer = %Scroller
@onready var _sentence: Label = %Sentence
@onready var _verdict: Label = %Verdict
@onready var _try: Button = %Try
@onready var _running: HBoxContainer = %Running
@onready var _progress: ProgressBar = %Progress
@onready var _time_left: Label = %TimeLeft


func _process(_delta: float) -> void:
	if reruns == null:
		return
	reruns.work()
	var state: Array = [reruns.get_finished(), reruns.is_running()]
	if state != _trials_shown:
		_trials_shown = state
		_effects = reruns.read_effects()
		refresh(_titles, _counts)
	if reruns.is_running() and Time.get_ticks_msec() >= _progress_msec:
		_progress_msec = Time.get_ticks_msec() + 250
		_show_progress()


func setup(world: WealdWorld) -> void:
	_world = world
	_try.text = Words.counted(tr("Try {count} times"), TRIALS)


func open(pair: PackedInt64Array) -> void:
	_pair = pair
	_chosen = {}
	_forget_trials()
	show()


func close() -> void:
	_pair = []
	_forget_trials()
	hide()


## [param titles] are those of the two branches, and [param counts] their head counts now, if known.
func refresh(titles: PackedStringArray, counts: Array[Dictionary]) -> void:
	_titles = titles
	_counts = counts
	if _tried != _count_commands():
		_forget_trials()
	var comparison: WealdComparison = _world.read_comparison(_pair[0], _pair[1])
	_sentence.text = ComparisonWords.of_history(comparison, titles, counts, _world.get_tick())
	_show_trials(comparison)
	_fit(comparison.differences.size())
	_show_charts(comparison)


func _show_charts(comparison: WealdComparison) -> void:
	var tick: int = _world.get_tick()
	var parted: int = tick if comparison.parted_at < 0 else comparison.parted_at
	var span: Vector2i = _choose_span(parted)
	var records: Array[WealdSeries] = []
	var changes: Array[Array] = []
	for side: int in 2:
		records.append(_world.read_branch_record(_pair[side], span.x, tick, MOST_POINTS))
		changes.append(_world.read_changes(_pair[side], _pair[1 - side]))
	var names: Array = _world.get_head_counts().keys()
	var species: PackedStringArray = _choose_species(comparison)
	for place: int in charts.size():
		var index: int = names.find(species[place])
		charts[place].show_species(index, species[place], names.size() > charts.size())
		charts[place].plot.changes = changes
		charts[place].plot.show_lines(span, index, _trace(records, index, parted), _titles)
		charts[place].show_effect(_effects[index] if _effects else null, reruns, _titles)


## From a little before the branches part, to now or to the end of the trials.
func _choose_span(parted: int) -> Vector2i:
	var year: int = Words.ticks_per_year()
	var last: int = maxi(_world.get_tick(), parted + year)
	if reruns != null:
		last = maxi(last, reruns.get_ticks()[-1])
	var lead_in: int = int(maxf(year / 2.0, (last - parted) / 5.0))
	return Vector2i(maxi(mini(_world.get_tick(), parted) - lead_in, 0), last)


## One species on each branch, as points of a tick and a head count.
func _trace(records: Array[WealdSeries], species: int, parted: int) -> Array[PackedVector2Array]:
	var lines: Array[PackedVector2Array] = [[], []]
	for side: int in 2:
		var ticks: PackedInt64Array = records[side].ticks
		var series: WealdSpeciesSeries = records[side].species[species]
		var counts: PackedFloat64Array = series.count
		for row: int in ticks.size():
			lines[side].append(Vector2(ticks[row], counts[row]))
		if _counts[side].has(series.name):
			lines[side].append(Vector2(_world.get_tick(), _counts[side][series.name]))
		# Held level until they part, or a change would seem to act from the census before it.
		var after: int = lines[side].bsearch(Vector2(parted + 0.5, 0.0))
		if after > 0 and after < lines[side].size():
			lines[side].insert(after, Vector2(parted, lines[side][after - 1].y))
	return lines


func _count_commands() -> Array:
	return Array(_pair).map(func(id: int) -> int: return BranchNames.find(_world, id).commands)


func _forget_trials() -> void:
	reruns = null
	_effects = []
	_trials_shown = []


func _fit(species: int) -> void:
	var window: Vector2 = get_viewport_rect().size
	custom_minimum_size.y = clampf(window.y * HEIGHT_SHARE, HEIGHTS.x, HEIGHTS.y) + 20.0
	if Phone.is_in_use():
		custom_minimum_size.y = UPRIGHT_SHARE * window.y if Phone.is_upright() else SIDEWAYS_HEIGHT
	var wanted: int = clampi(int(window.x / CHART_WIDTH) - 1, 1, mini(species, 3))
	if wanted == charts.size():
		return
	Rows.clear(_charts)
	charts = []
	_charts.size_flags_stretch_ratio = 1.2 if Phone.is_upright() else wanted * 0.8
	for place: int in wanted:
		charts.append(Rows.add(_charts, CHART))
		charts[place].next_requested.connect(_on_next_requested.bind(place))


## The species that differ most, in the world's order, but for any that the watcher has chosen.
func _choose_species(comparison: WealdComparison) -> PackedStringArray:
	var ranked: Array = comparison.differences.map(
		func(it: WealdDifference) -> String: return it.species
	)
	var species: PackedStringArray = _world.get_head_counts().keys().filter(
		ranked.slice(0, charts.size()).has
	)
	if charts.size() == 1 and ranked.size() > 1 and 0 in comparison.differences[0].latest:
		# That one side has none needs no chart.
		species[0] = ranked[1]
	for place: int in species.size():
		species[place] = _chosen.get(place, species[place])
	return species


func _show_trials(comparison: WealdComparison) -> void:
	var is_running: bool = reruns != null and reruns.is_running()
	var finished: int = 0 if reruns == null else reruns.get_finished()
	var has_more: bool = (
		finished < TRIALS or _world.get_tick() >= reruns.get_ticks()[-1] + Words.ticks_per_year()
	)
	_running.visible = is_running
	_try.visible = not is_running and has_more and comparison.parted_at >= 0
	var news: PackedStringArray = []
	if reruns != null and not reruns.get_failure().is_empty():
		news.append(Words.full_sentence(reruns.get_failure()))
	if finished > 0:
		news.append(ComparisonWords.of_trials(_effects, _titles, reruns))
	_verdict.text = " ".join(news)
	_verdict.visible = not news.is_empty()


func _show_progress() -> void:
	var parts: Dictionary = {"done": reruns.get_finished(), "all": TRIALS}
	_progress.value = reruns.get_progress()
	_time_left.text = tr("{done} of {all}").format(parts)
	if reruns.get_seconds_left() >= 0.0:
		_time_left.text += Words.DOT + Words.time_to_go(reruns.get_seconds_left())
	_time_left.tooltip_text = _time_left.text


func _on_next_requested(place: int) -> void:
	var names: Array = _world.get_head_counts().keys()
	for each: int in charts.size():
		_chosen[each] = charts[each].species
	var index: int = names.find(_chosen[place])
	while names[index] in _chosen.values() and names.size() > charts.size():
		index = (index + 1) % names.size()
	_chosen[place] = names[index]
	refresh(_titles, _counts)


func _on_try_pressed() -> void:
	_forget_trials()
	_tried = _count_commands()
	var started: WealdReruns = WealdReruns.new()
	var problem: String = started.start(_world, _pair[0], _pair[1], TRIALS)
	_scroller.scroll_vertical = 0
	if problem.is_empty():
		reruns = started
	else:
		_verdict.text = Words.full_sentence(problem)
		_verdict.show()


func _on_cancel_pressed() -> void:
	reruns.cancel()


func _on_close_pressed() -> void:
	close_requested.emit()
