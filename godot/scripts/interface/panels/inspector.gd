class_name Inspector
extends Card
## All that is known of the selected animal, living or dead.

signal animal_chosen(id: int)
signal life_requested(id: int)

## The readings of hunger at which starving, hungry and peckish end.
const APPETITES_END: PackedFloat32Array = [0.2, 0.5, Phrases.WELL_FED]
const WEARY_DAYS: float = 1.0

var favourites: Favourites

var _world: WealdWorld
var _stage: Stage
var _narrator: Narrator
var _shepherd_card: ShepherdCard
var _portraits: Portraits = Portraits.new()
var _animal: WealdAnimal
var _facts: KnownFacts = KnownFacts.new()

@onready var follow_button: Button = %Follow
@onready var shepherd_button: ActionButton = %Shepherd
@onready var thought_chart: ThoughtChart = %Thought
@onready var lineage: LineagePanel = %Lineage
@onready var scroller: Scroller = %Scroller

@onready var _portrait: TextureRect = %Portrait
@onready var _marker: TextureRect = %Marker
@onready var _name: Label = %Name
@onready var _kind: Label = %Kind
@onready var _story: Label = %Story
@onready var _vitals: VBoxContainer = %Vitals
@onready var _hunger: ProgressBar = %Hunger
@onready var _appetite: Label = %Appetite
@onready var _condition: Label = %Condition
@onready var _size: Label = %Size
@onready var _speed: Label = %Speed
@onready var _wariness: Label = %Wariness
@onready var _family: VBoxContainer = %Family
@onready var _mother: KinList = %Mother
@onready var _father: KinList = %Father
@onready var _young: KinList = %Young
@onready var _group: KinList = %Group
@onready var _opponent: KinList = %Opponent
@onready var _pinned: KinList = %Pinned
@onready var _actions: HFlowContainer = %Actions
@onready var _pin: Button = %Pin


func setup(world: WealdWorld, stage: Stage, narrator: Narrator, card: ShepherdCard) -> void:
	_world = world
	_stage = stage
	_narrator = narrator
	_shepherd_card = card
	for list: KinList in _family.get_children():
		list.names = narrator.names
	stage.camera.following_changed.connect(_show_following.unbind(1))


func reset() -> void:
	_animal = null
	_facts = KnownFacts.new()
	for label: Label in [_name, _kind, _story]:
		label.text = ""
	_vitals.hide()
	shepherd_button.hide()
	_actions.hide()
	scroller.scroll_vertical = 0
	for list: KinList in _family.get_children():
		list.reset()


func refresh() -> void:
	var thought: WealdThought = _world.read_thought(_stage.selected)
	thought_chart.pointers = {} if thought == null else thought.pointers
	thought_chart.visible = not thought_chart.pointers.is_empty()
	lineage.show_animal(_world, _stage.selected, _narrator.names)
	var latest: WealdAnimal = _world.read_animal(_stage.selected)
	if latest == null:
		if _animal != null and not _animal.tier.is_empty():
			_show_loss()
		return
	var is_dying: bool = latest.alive and latest.motive.is_empty() and latest.record == null
	if is_dying and _animal != null:
		return
	_animal = latest
	_facts.learn(latest)
	_show_header()
	_vitals.visible = _animal.alive
	if _animal.record != null:
		_show_record(_animal.record)
	elif _animal.alive:
		_show_life()
	else:
		var death: String = _narrator.death(_name.text, _facts.cause, _facts.killer)
		_story.text = tr("{death} in {date}.").format(
			{"date": Words.date(_animal.tick), "death": death}
		)
	_show_kin()
	_show_pinning()
	_show_following()
	_show_shepherding()


func toggle_shepherding() -> void:
	_shepherd_card.toggle(_stage.selected)
	_show_shepherding()


func toggle_follow() -> void:
	var is_following: bool = _stage.camera.following == _stage.selected
	_stage.camera.follow(0 if is_following else _stage.selected)
	_show_following()


func _show_header() -> void:
	var names: AnimalNames = _narrator.names
	_name.text = names.name_of(_animal.id) if _animal.record == null else tr("Stand-in")
	_kind.text = _describe()
	_portrait.texture = _portraits.of(names.model(_animal.species, _facts.sex, _facts.growth))
	_portrait.self_modulate = Color.WHITE if _animal.alive else Color(0.5, 0.5, 0.5, 0.6)
	_marker.texture = Icons.marker(names.index_of(_animal.species))
	_marker.modulate = Palette.series(names.index_of(_animal.species))


## "Doe, 4 years old" or "Female wolf, lived 8 months", and beneath that its pack.
func _describe() -> String:
	var text: String = _narrator.names.noun(_animal.species, _facts.sex, _facts.growth)
	var is_sexless: bool = text == AnimalNames.plain(_animal.species)
	if not _facts.sex.is_empty() and (is_sexless or _facts.growth < AnimalNames.YOUNG_BELOW):
		var sexed: String = tr("male {animal}") if _facts.sex == "male" else tr("female {animal}")
		text = sexed.format({"animal": text})
	if _facts.age_months >= 0.0:
		var aged: String = (
			tr("{animal}, {age} old") if _animal.alive else tr("{animal}, lived {age}")
		)
		text = aged.format({"age": Words.age(_facts.age_months), "animal": text})
	if _narrator.is_in_pack(_animal):
		var rank: String = (
			tr("Leads the {pack} pack") if _animal.leads_pack else tr("Of the {pack} pack")
		)
		text += "\n" + rank.format({"pack": _narrator.names.pack_name(_animal.group)})
	return Words.sentence(text)


func _show_life() -> void:
	_story.text = Words.full_sentence(_narrator.doing(_animal))
	if _animal.tier == "distant":
		var estimate: String = tr(
			(
				"An estimate: {name} lives too far off to be simulated in full. The animal is real,"
				+ " but where it stands and what it does here are only drawn."
			)
		)
		_story.text = estimate.format({"name": _name.text})
	_show_body(_animal.hunger, _animal.traits)
	var conditions: Dictionary[String, bool] = {
		tr("wounded"): _animal.injured,
		tr("ill"): _animal.ill,
		tr("thirsty"): _animal.thirsty,
		tr("pregnant"): _animal.pregnant,
		tr("frail with age"): _animal.old,
		tr("short of sleep"): _animal.weariness >= WEARY_DAYS,
	}
	var had: Array = conditions.keys().filter(func(words: String) -> bool: return conditions[words])
	_condition.text = tr("Healthy") if had.is_empty() else Words.sentence(", ".join(had))
	if _animal.immune:
		_condition.text += Words.DOT + tr("immune")
	if _animal.inbreeding > 0.0:
		var share: String = Words.percent(maxf(_animal.inbreeding, 0.01))
		_condition.text += Words.DOT + tr("{share} inbred").format({"share": share})


func _show_record(record: WealdFarRecord) -> void:
	var text: String = tr_n(
		(
			"An estimate, not an individual. Out here the world keeps only a record: {count} animal"
			+ " of this kind on these {side}×{side} tiles, {young} of them young. Below are their"
			+ " averages."
		),
		(
			"An estimate, not an individual. Out here the world keeps only a record: {count} animals"
			+ " of this kind on these {side}×{side} tiles, {young} of them young. Below are their"
			+ " averages."
		),
		record.count
	)
	text = text.format({"side": record.patch.size.x, "young": Words.number(record.young)})
	_story.text = Words.counted(text, record.count)
	_show_body(record.hunger, record.traits)
	_condition.text = tr("Not known")


func _show_body(hunger: float, traits: WealdTraits) -> void:
	var appetites: Array[String] = [tr("Starving"), tr("Hungry"), tr("Peckish"), tr("Well fed")]
	_hunger.value = hunger
	_appetite.text = appetites[APPETITES_END.bsearch(hunger)]
	_size.text = _against_norm(traits.size)
	_speed.text = _against_norm(traits.speed)
	_wariness.text = _against_norm(traits.wariness)


func _against_norm(value: float) -> String:
	if roundi((value - 1.0) * 100.0) == 0:
		return tr("usual")
	return ("+" if value > 1.0 else "−") + Words.percent(absf(value - 1.0))


## In a tiered world an animal can leave without dying.
func _show_loss() -> void:
	if _animal.record != null:
		_story.text = tr("This estimate has lapsed: its record has shrunk, or become individuals.")
	else:
		var text: String = tr("{name} has been folded into a far record, and is now only a count.")
		_story.text = text.format({"name": _name.text})
	_vitals.hide()
	shepherd_button.hide()
	_show_following()


func _show_shepherding() -> void:
	var is_individual: bool = _animal != null and _animal.alive and _animal.record == null
	shepherd_button.visible = is_individual and _shepherd_card.is_offered()
	if not shepherd_button.visible:
		return
	var is_marked: bool = _shepherd_card.has_member(_stage.selected)
	var title: String = tr("Shepherd ({key}): keep its family in full detail, {limits}")
	if is_marked:
		title = tr("Let its line go ({key})")
	var key: String = KeyNames.of(&"animal_shepherd")
	shepherd_button.set_title(
		title.format({"key": key, "limits": _shepherd_card.describe_limits()})
	)
	shepherd_button.set_pressed_no_signal(is_marked)


func _show_kin() -> void:
	_mother.show_animals(tr("Mother"), [_facts.mother])
	_father.show_animals(tr("Father"), [_facts.father])
	_young.show_animals(tr("Young", "offspring"), _animal.young)
	var others: PackedInt64Array = _animal.group_members.duplicate()
	others.erase(_animal.id)
	_group.show_animals(tr("Pack") if _narrator.is_in_pack(_animal) else tr("Herd"), others)
	if _animal.alive:
		_opponent.show_animals(tr("Quarry"), [_animal.target])
	else:
		_opponent.show_animals(tr("Killer"), [_facts.killer])


func _show_pinning() -> void:
	var is_pinned: bool = favourites.ids.has(_animal.id)
	_actions.visible = _animal.record == null
	_pin.visible = _animal.alive or is_pinned
	_pin.text = tr("Unpin") if is_pinned else tr("Pin")
	_pin.icon = Icons.named("star_lit" if is_pinned else "star")
	var is_other: Callable = func(id: int) -> bool:
		return id != _animal.id and _world.read_animal(id) != null
	_pinned.show_animals(tr("Pinned"), Array(favourites.ids).filter(is_other))


func _show_following() -> void:
	follow_button.set_pressed_no_signal(_stage.camera.following == _stage.selected)
	follow_button.disabled = not _world.locate(_stage.selected).is_finite()


func _on_kin_chosen(id: int) -> void:
	animal_chosen.emit(id)


func _on_life_pressed() -> void:
	life_requested.emit(_stage.selected)


func _on_pin_pressed() -> void:
	favourites.toggle(_stage.selected)
	_show_pinning()


func _on_close_pressed() -> void:
	_stage.selected = 0
