class_name ClockCard
extends Card
## The date, the controls of time, and how many of each species are alive.

signal species_chosen(index: int)

const SPEEDS: Array[float] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0, INF]
const TIMES_OF_DAY: PackedStringArray = ["dawn", "morning", "midday", "afternoon", "dusk"]
## The share of a day at which each of those ends.
const TIMES_END: PackedFloat32Array = [0.28, 0.45, 0.56, 0.72]

var _world: WealdWorld
var _season: TextureRect
var _month: Label
var _year: Label
var _pause: IconButton = IconButton.new("pause", "Pause (Space)", toggle_pause)
var _slower: IconButton = IconButton.new("slower", "Slower (Comma)", change_speed.bind(-1))
var _faster: IconButton = IconButton.new("faster", "Faster (Period)", change_speed.bind(1))
var _speed: Button
var _counts: GridContainer
var _lived: Dictionary[String, bool] = {}
var _shown_pace: Vector2 = -Vector2.ONE


func _init(world: WealdWorld) -> void:
	super()
	_world = world
	body.add_theme_constant_override(&"separation", 5)
	var top: HBoxContainer = Parts.row(body, 0)
	var date: HBoxContainer = Parts.row(top)
	_season = Parts.picture(date, null, Icons.SIDE)
	_season.self_modulate = Palette.ACCENT
	var lines: VBoxContainer = Parts.column(date, -3)
	_month = Parts.label(lines, "", &"Title")
	_year = Parts.label(lines, "", &"Small")
	date.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	lines.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_month.clip_text = true
	_year.clip_text = true
	top.add_child(_pause)
	top.add_child(_slower)
	_speed = Parts.button(top, "", play_normally, &"Link")
	_speed.tooltip_text = "Normal speed (1)"
	_speed.custom_minimum_size.x = 40.0
	top.add_child(_faster)
	body.add_child(HSeparator.new())
	_counts = Parts.grid(body, 2)
	_counts.add_theme_constant_override(&"v_separation", 0)


func _process(_delta: float) -> void:
	var pace: Vector2 = Vector2(_world.speed, float(_world.paused))
	if pace == _shown_pace:
		return
	_shown_pace = pace
	_pause.icon = Icons.named("play" if _world.paused else "pause")
	_pause.tooltip_text = "Play (Space)" if _world.paused else "Pause (Space)"
	_pause.accessibility_name = _pause.tooltip_text
	_pause.theme_type_variation = &"LitIconButton" if _world.paused else &"IconButton"
	_speed.text = _speed_text(_world.speed)
	_slower.disabled = _world.speed <= SPEEDS[0]
	_faster.disabled = _world.speed >= SPEEDS[-1]


func reset(cast: Cast) -> void:
	for button: Button in [_slower, _speed, _faster]:
		button.visible = not _world.is_watching()
	Parts.clear(_counts)
	_lived.clear()
	for index: int in cast.species.size():
		var chip: Button = Parts.button(_counts, "", species_chosen.emit.bind(index), &"Link")
		chip.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		chip.tooltip_text = "Go to the next %s" % Cast.plain(cast.species[index]["name"])
		Parts.mark(chip, index)


func refresh() -> void:
	var calendar: Dictionary = _world.get_calendar()
	var time: String = TIMES_OF_DAY[TIMES_END.bsearch(calendar["day_phase"])]
	_season.texture = Icons.named(calendar["season"])
	_month.text = Words.MONTHS[calendar["month"]]
	_year.text = "Year %d · %s" % [calendar["year"], "night" if calendar["night"] else time]
	var counts: Dictionary = _world.get_head_counts()
	var index: int = 0
	for species: String in counts:
		var chip: Button = _counts.get_child(index)
		chip.disabled = counts[species] == 0
		if not chip.disabled:
			_lived[species] = true
		chip.visible = _has_lived(species)
		var count: String = "extinct" if chip.disabled else Words.number(counts[species])
		chip.text = "%s  %s" % [Cast.title(species), count]
		index += 1


func toggle_pause() -> void:
	_world.paused = not _world.paused


func play_normally() -> void:
	_world.speed = 1.0
	_world.paused = false


## Goes to the next of [constant SPEEDS] up, or with a [param step] of -1 down, and plays.
func change_speed(step: int) -> void:
	if _world.is_watching():
		return
	var above: int = SPEEDS.bsearch(_world.speed, false)
	var below: int = SPEEDS.bsearch(_world.speed) - 1
	_world.speed = SPEEDS[clampi(above if step > 0 else below, 0, SPEEDS.size() - 1)]
	_world.paused = false


## A world may describe a species and have none of it.
func _has_lived(species: String) -> bool:
	if not _lived.has(species):
		var census: Dictionary = _world.get_census()["species"].get(species, {})
		_lived[species] = census.get("deaths", {}).values().any(
			func(toll: int) -> bool: return toll > 0
		)
	return _lived[species]


static func _speed_text(speed: float) -> String:
	if is_inf(speed):
		return "Max"
	return {0.25: "¼", 0.5: "½"}.get(speed, Words.brief(speed)) + "×"
