class_name Inspector
extends Card
## All that is known of the selected animal, living or dead.

signal animal_chosen(id: int)

const WIDTH: float = 292.0
const APPETITES: PackedStringArray = ["Starving", "Hungry", "Peckish", "Well fed"]
## The reading of hunger at which each of those ends.
const APPETITES_END: PackedFloat32Array = [0.2, 0.5, Narrator.WELL_FED]
const CONDITIONS: Dictionary[String, String] = {
	"injured": "wounded", "thirsty": "thirsty", "pregnant": "pregnant", "old": "frail with age"
}
const WEARY_DAYS: float = 1.0
const TRAITS: PackedStringArray = ["size", "speed", "wariness"]
## What stays true of an animal after the world has forgotten it.
const REMEMBERED: PackedStringArray = ["sex", "growth", "mother", "father", "age_months", "killer"]
const DISTANT: String = (
	"An estimate: %s lives too far off to be simulated in full. The animal is real, but where it"
	+ " stands and what it does here are only drawn."
)
const FAR: String = (
	"An estimate, not an individual. Out here the world keeps only a record: %s of this kind on"
	+ " these %d×%d tiles, %s of them young. Below are their averages."
)

var follow_button: IconButton = IconButton.new("follow", "Follow (F)", toggle_follow)
var shepherd_button: IconButton = IconButton.new("crook", "Shepherd", toggle_shepherding)
var thought_chart: ThoughtChart = ThoughtChart.new()
var scroller: Scroller = Scroller.new()

var _world: WealdWorld
var _stage: Stage
var _narrator: Narrator
var _flocks: Flocks
var _portraits: Portraits = Portraits.new()
var _animal: Dictionary = {}
var _portrait: TextureRect
var _marker: TextureRect
var _name: Label
var _kind: Label
var _story: Label
var _vitals: VBoxContainer
var _hunger: ProgressBar = ProgressBar.new()
var _appetite: Label
var _condition: Label
var _traits: Dictionary[String, Label] = {}
var _kin: Dictionary[String, KinList] = {}


func _init(world: WealdWorld, stage: Stage, narrator: Narrator, flocks: Flocks) -> void:
	super()
	_world = world
	_stage = stage
	_narrator = narrator
	_flocks = flocks
	custom_minimum_size.x = WIDTH
	size_flags_horizontal = Control.SIZE_SHRINK_END
	_build_header()
	body.add_child(scroller)
	scroller.content.add_theme_constant_override(&"separation", 6)
	var well: PanelContainer = PanelContainer.new()
	well.theme_type_variation = &"Well"
	well.mouse_filter = Control.MOUSE_FILTER_PASS
	scroller.content.add_child(well)
	_story = Parts.paragraph(well)
	# Two lines, so that the links below hold still while the sentence changes.
	_story.custom_minimum_size.y = 40.0
	thought_chart.hide()
	scroller.content.add_child(thought_chart)
	_build_vitals()
	var family: VBoxContainer = Parts.column(scroller.content, 0)
	for relation: String in ["mother", "father", "young", "group", "other"]:
		_kin[relation] = KinList.new(narrator.cast)
		_kin[relation].chosen.connect(animal_chosen.emit)
		family.add_child(_kin[relation])
	stage.camera.following_changed.connect(_show_following.unbind(1))


func reset() -> void:
	_animal = {}
	shepherd_button.hide()
	scroller.scroll_vertical = 0
	for list: KinList in _kin.values():
		list.reset()


func refresh() -> void:
	thought_chart.pointers = _world.get_thought(_stage.selected).get("pointers", {})
	thought_chart.visible = not thought_chart.pointers.is_empty()
	var latest: Dictionary = _world.inspect(_stage.selected)
	if latest.is_empty():
		if _animal.has("tier"):
			_show_loss()
		return
	var is_dying: bool = latest["alive"] and not latest.has("motive") and not latest.has("record")
	if is_dying and not _animal.is_empty():
		return
	for key: String in REMEMBERED:
		if _animal.has(key) and not latest.has(key):
			latest[key] = _animal[key]
	_animal = latest
	var cast: Cast = _narrator.cast
	_name.text = "Stand-in" if _animal.has("record") else cast.name_of(_animal["id"])
	_kind.text = _describe()
	_portrait.texture = _portraits.of(cast.model_of(_animal))
	_marker.texture = Icons.marker(cast.index_of(_animal["species"]))
	_marker.modulate = Palette.series(cast.index_of(_animal["species"]))
	_vitals.visible = _animal["alive"]
	var tint: Color = Color.WHITE if _animal["alive"] else Color(0.5, 0.5, 0.5, 0.6)
	_portrait.self_modulate = tint
	if _animal.has("record"):
		_show_record(_animal["record"])
	elif _animal["alive"]:
		_show_life()
	else:
		var fate: String = _narrator.fate(_animal)
		_story.text = "%s %s in %s." % [_name.text, fate, Words.date(_animal["tick"])]
	_show_kin()
	_show_following()
	_show_shepherding()


func toggle_shepherding() -> void:
	_flocks.toggle(_stage.selected)
	_show_shepherding()


func toggle_follow() -> void:
	var is_following: bool = _stage.camera.following == _stage.selected
	_stage.camera.follow(0 if is_following else _stage.selected)
	_show_following()


func _build_header() -> void:
	var header: HBoxContainer = Parts.row(body)
	_portrait = Parts.picture(header, null, 54.0)
	_portrait.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	# It tells apart two species that wear the same sprite.
	_marker = Parts.picture(_portrait, null, 16.0)
	var lines: VBoxContainer = Parts.column(header, 1)
	lines.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	var top: HBoxContainer = Parts.row(lines, 0)
	_name = Parts.label(top, "", &"Title")
	_name.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	shepherd_button.toggle_mode = true
	shepherd_button.hide()
	top.add_child(shepherd_button)
	follow_button.toggle_mode = true
	top.add_child(follow_button)
	top.add_child(IconButton.new("close", "Close (Esc)", func() -> void: _stage.selected = 0))
	_kind = Parts.paragraph(lines, "", &"Small")


func _build_vitals() -> void:
	_vitals = Parts.column(scroller.content, 4)
	var hunger: HBoxContainer = _add_vital("Hunger")
	_appetite = Parts.label(hunger)
	_appetite.custom_minimum_size.x = 62.0
	_hunger.max_value = 1.0
	_hunger.show_percentage = false
	_hunger.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_hunger.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	hunger.add_child(_hunger)
	_condition = Parts.paragraph(_add_vital("Condition"))
	var traits: HBoxContainer = _add_vital("Traits")
	traits.mouse_filter = Control.MOUSE_FILTER_PASS
	traits.tooltip_text = "Inherited, and measured against the norm of its species"
	for key: String in TRAITS:
		var cell: VBoxContainer = Parts.column(traits, -4)
		cell.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		_traits[key] = Parts.label(cell)
		Parts.label(cell, key, &"Small")
	_vitals.add_child(HSeparator.new())


func _add_vital(heading: String) -> HBoxContainer:
	var row: HBoxContainer = Parts.row(_vitals)
	var label: Label = Parts.label(row, heading, &"Small")
	label.custom_minimum_size = Vector2(56, 20)
	label.size_flags_vertical = Control.SIZE_SHRINK_BEGIN
	return row


## "Doe, 4 years old" or "Female wolf, lived 8 months", and beneath that its pack.
func _describe() -> String:
	var noun: String = _narrator.cast.noun_of(_animal).trim_prefix("old ")
	var is_sexless: bool = noun == Cast.plain(_animal["species"])
	if _animal.has("sex") and (is_sexless or _animal["growth"] < Cast.YOUNG_BELOW):
		noun = "%s %s" % [_animal["sex"], noun]
	if _animal.has("age_months"):
		noun += (
			(", %s old" if _animal["alive"] else ", lived %s") % Words.age(_animal["age_months"])
		)
	if _narrator.is_in_pack(_animal):
		var rank: String = "Leads" if _animal.get("leads_pack", false) else "Of"
		noun += "\n%s the %s pack" % [rank, _narrator.cast.pack_name(_animal["group"])]
	return Words.sentence(noun)


func _show_life() -> void:
	_story.text = Words.sentence(_narrator.doing(_animal)) + "."
	if _animal.get("tier") == "distant":
		_story.text = DISTANT % _name.text
	_show_body(_animal)
	var conditions: PackedStringArray = []
	for key: String in CONDITIONS:
		if _animal.get(key, false):
			conditions.append(CONDITIONS[key])
	if _animal.get("weariness", 0.0) >= WEARY_DAYS:
		conditions.append("short of sleep")
	_condition.text = "Healthy" if conditions.is_empty() else Words.sentence(", ".join(conditions))


func _show_record(record: Dictionary) -> void:
	var heads: String = Words.count(record["count"], "animal")
	var tiles: Vector2i = record["patch"].size
	_story.text = FAR % [heads, tiles.x, tiles.y, Words.number(record["young"])]
	_show_body(record)
	_condition.text = "Not known"


## [param subject] is an animal or a far record.
func _show_body(subject: Dictionary) -> void:
	_hunger.value = subject["hunger"]
	_appetite.text = APPETITES[APPETITES_END.bsearch(subject["hunger"])]
	for key: String in TRAITS:
		var percent: int = roundi((subject["traits"][key] - 1.0) * 100.0)
		_traits[key].text = "usual" if percent == 0 else ("%+d%%" % percent).replace("-", "−")


## In a tiered world an animal can leave without dying.
func _show_loss() -> void:
	if _animal.has("record"):
		_story.text = "This estimate has lapsed: its record has shrunk, or become individuals."
	else:
		_story.text = "%s has been folded into a far record, and is now only a count." % _name.text
	_vitals.hide()
	shepherd_button.hide()
	_show_following()


func _show_shepherding() -> void:
	var is_individual: bool = _animal.get("alive", false) and not _animal.has("record")
	shepherd_button.visible = is_individual and _flocks.is_offered()
	if shepherd_button.visible:
		var is_marked: bool = _flocks.has_member(_stage.selected)
		var offer: String = "Shepherd (K): keep its family in full detail, %s"
		shepherd_button.set_pressed_no_signal(is_marked)
		shepherd_button.tooltip_text = (
			"Let its line go (K)" if is_marked else offer % _flocks.describe_limits()
		)


func _show_kin() -> void:
	_kin["mother"].show_animals("Mother", [_animal.get("mother", 0)])
	_kin["father"].show_animals("Father", [_animal.get("father", 0)])
	_kin["young"].show_animals("Young", _animal.get("young", []))
	var others: PackedInt64Array = PackedInt64Array(_animal.get("group_members", []))
	others.erase(_animal["id"])
	var is_in_pack: bool = _narrator.is_in_pack(_animal)
	_kin["group"].show_animals("Pack" if is_in_pack else "Herd", others)
	if _animal["alive"]:
		_kin["other"].show_animals("Quarry", [_animal.get("target", 0)])
	else:
		_kin["other"].show_animals("Killer", [_animal.get("killer", 0)])


func _show_following() -> void:
	follow_button.set_pressed_no_signal(_stage.camera.following == _stage.selected)
	follow_button.disabled = not _world.locate(_stage.selected).is_finite()
