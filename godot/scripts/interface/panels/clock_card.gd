class_name ClockCard
extends Card
## The date, the controls of time, and how many of each species are alive.

signal species_chosen(index: int)

const CHIP: PackedScene = preload("res://scenes/kit/species_chip.tscn")
const SPEEDS: Array[float] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0, INF]
## The share of a day at which dawn, morning, midday and afternoon end.
const TIMES_END: PackedFloat32Array = [0.28, 0.45, 0.56, 0.72]

var _world: WealdWorld
var _lived: Dictionary[String, bool] = {}
var _shown_pace: Vector2 = -Vector2.ONE

@onready var _season: TextureRect = %Season
@onready var _month: Label = %Month
@onready var _year: Label = %Year
@onready var _pause: ActionButton = %Pause
@onready var _slower: Button = %Slower
@onready var _speed: Button = %Speed
@onready var _faster: Button = %Faster
@onready var _rule: HSeparator = %Rule
@onready var _counts: GridContainer = %Counts
@onready var _scroller: Scroller = %Scroller


func _ready() -> void:
	set_process(false)


func _process(_delta: float) -> void:
	var pace: Vector2 = Vector2(_world.speed, float(_world.paused))
	if pace == _shown_pace:
		return
	_shown_pace = pace
	_pause.icon = Icons.named("play" if _world.paused else "pause")
	_pause.set_title(tr("Play") if _world.paused else tr("Pause"))
	_pause.theme_type_variation = &"LitIconButton" if _world.paused else &"IconButton"
	_speed.text = _speed_text(_world.speed)
	_slower.disabled = _world.speed <= SPEEDS[0]
	_faster.disabled = _world.speed >= SPEEDS[-1]


func setup(world: WealdWorld) -> void:
	_world = world
	set_process(true)


func reset(names: AnimalNames) -> void:
	for button: Button in [_slower, _speed, _faster]:
		button.visible = not _world.is_watching()
	Rows.clear(_counts)
	_lived.clear()
	for index: int in names.species.size():
		var chip: SpeciesChip = Rows.add(_counts, CHIP)
		var species: String = AnimalNames.plain(names.species[index].name)
		chip.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		chip.tooltip_text = tr("Go to the next {species}").format({"species": species})
		chip.mark(index)
		chip.pressed.connect(species_chosen.emit.bind(index))


func refresh() -> void:
	var calendar: WealdCalendar = _world.read_calendar()
	_season.texture = Icons.named(calendar.season)
	_month.text = Words.month(calendar.month)
	_year.text = "%s · %s" % [Words.year(Words.year_of(_world.get_tick())), _time_of_day(calendar)]
	var counts: Dictionary = _world.get_head_counts()
	var index: int = 0
	for species: String in counts:
		var chip: Button = _counts.get_child(index)
		chip.disabled = counts[species] == 0
		if not chip.disabled:
			_lived[species] = true
		chip.visible = _has_lived(species)
		var count: String = tr("extinct") if chip.disabled else Words.number(counts[species])
		chip.text = "%s  %s" % [AnimalNames.title(species), count]
		index += 1


func show_counts(are_shown: bool) -> void:
	_rule.visible = are_shown
	_scroller.visible = are_shown
	# Half a row shows that there are more.
	_scroller.tallest = 1.5 * Phone.TARGET if Phone.is_in_use() else INF
	_season.visible = not Phone.is_in_use()


func toggle_pause() -> void:
	_world.paused = not _world.paused


func play_normally() -> void:
	_world.speed = 1.0
	_world.paused = false


func slow_down() -> void:
	_play_at(SPEEDS.bsearch(_world.speed) - 1)


func speed_up() -> void:
	_play_at(SPEEDS.bsearch(_world.speed, false))


func _play_at(speed_index: int) -> void:
	if not _world.is_watching():
		_world.speed = SPEEDS[clampi(speed_index, 0, SPEEDS.size() - 1)]
		_world.paused = false


## A world may describe a species and have none of it.
func _has_lived(species: String) -> bool:
	if not _lived.has(species):
		var census: WealdSpeciesCensus = _world.read_census().find_species(species)
		_lived[species] = census != null and census.deaths.values().max() > 0
	return _lived[species]


func _time_of_day(calendar: WealdCalendar) -> String:
	var times: Array[String] = [
		tr("dawn"), tr("morning"), tr("midday"), tr("afternoon"), tr("dusk")
	]
	return tr("night") if calendar.night else times[TIMES_END.bsearch(calendar.day_phase)]


func _speed_text(speed: float) -> String:
	if is_inf(speed):
		return tr("Max", "speed")
	return {0.25: "¼", 0.5: "½"}.get(speed, Words.brief(speed)) + "×"
