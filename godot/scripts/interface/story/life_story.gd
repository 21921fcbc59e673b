class_name LifeStory
extends RefCounted
## One animal's life, in dated sentences. Hunts are many, so those of one year share a sentence.

var id: int
## Null if nothing is known of the animal.
var life: WealdLife

var _narrator: Narrator
var _names: AnimalNames


class Chapter:
	extends RefCounted

	var tick: int
	var icon: String
	var text: String

	func _init(when: int, icon_name: String, words: String) -> void:
		tick = when
		icon = icon_name
		text = Words.full_sentence(words)


func _init(world: WealdWorld, narrator: Narrator, animal: int) -> void:
	id = animal
	life = world.read_life(id)
	_narrator = narrator
	_names = narrator.names


## Earliest first.
func get_chapters() -> Array[Chapter]:
	var chapters: Array[Chapter] = []
	for events: Array in _episodes():
		var event: WealdEvent = events[-1]
		var text: String = _tell(events)
		if not text.is_empty():
			var icon: String = Topics.ICONS.get(Topics.OF_KIND.get(event.kind, ""), "hunt")
			chapters.append(Chapter.new(event.tick, icon, text))
	return chapters


## Whether it has bred or died after [param tick], in sentences, or "".
func get_news(tick: int) -> String:
	var news: PackedStringArray = []
	var young: int = 0
	for event: WealdEvent in [] if life == null else life.events:
		if event.tick > tick and event.kind == "birth" and event.id != id:
			young += 1
		elif event.tick > tick and event.kind == "death" and event.id == id:
			var parts: Dictionary = {"death": _death(event), "date": Words.date(event.tick)}
			news.append(tr("{death} in {date}.").format(parts))
	if young > 0:
		var text: String = tr_n("{name} has had a newborn.", "{name} has had {count} young.", young)
		news.insert(0, Words.counted(text.format({"name": _names.name_of(id)}), young))
	return " ".join(news)


## Its events, with those that one sentence tells put together, in the order in which they end.
func _episodes() -> Array:
	var episodes: Dictionary[String, Array] = {}
	for event: WealdEvent in [] if life == null else life.events:
		var key: String = "%s %d %d" % [event.kind, event.tick, event.id]
		if event.kind == "hunt_ended":
			var is_last: bool = event.prey == id and event.outcome == "kill"
			key = "hunts %s %s %d" % [event.prey == id, is_last, Words.year_of(event.tick)]
		elif event.kind == "birth" and event.id != id:
			key = "young %s %d" % [Words.date(event.tick), 0 if event.mother == id else 1]
		var events: Array = episodes.get(key, []) + [event]
		episodes.erase(key)
		episodes[key] = events
	return episodes.values()


func _tell(events: Array) -> String:
	var event: WealdEvent = events[-1]
	match event.kind:
		"birth":
			return _own_birth(event) if event.id == id else _young(events)
		"hunt_ended":
			return _escapes(events) if event.prey == id else _hunts(events)
		"death":
			# Its kills are told with its hunts.
			return _death(event) if event.id == id else ""
		"fight":
			var text: String = (
				tr("Beat {name} in a fight") if event.id == id else tr("Lost a fight to {name}")
			)
			return text.format(
				{"name": _names.name_of(event.loser if event.id == id else event.id)}
			)
	var others: Dictionary[String, String] = {
		"injured": tr("Was wounded"),
		"released": tr("Was released here"),
		"dispersed": tr("Left the {pack} pack"),
		"pack_formed": tr("Claimed ground for the {pack} pack"),
		"pack_split": tr("Led the young of the {pack} pack away, as the {new_pack} pack"),
		"pack_vanished": tr("Was the last of the {pack} pack"),
	}
	return others.get(event.kind, "").format(
		{"pack": _names.pack_name(event.pack), "new_pack": _names.pack_name(event.new_pack)}
	)


func _own_birth(event: WealdEvent) -> String:
	var text: String = (
		tr("Born to {mother} and {father}") if event.father else tr("Born to {mother}")
	)
	return text.format(
		{"mother": _names.name_of(event.mother), "father": _names.name_of(event.father)}
	)


func _young(births: Array) -> String:
	var young: Array = births.map(
		func(birth: WealdEvent) -> String: return _names.name_of(birth.id)
	)
	var text: String = (
		tr("Gave birth to {names}") if births[0].mother == id else tr("Fathered {names}")
	)
	return text.format({"names": ", ".join(young)})


func _escapes(hunts: Array) -> String:
	if hunts[-1].outcome == "kill":
		return ""
	var text: String = tr_n(
		"Got away from {hunter}", "Got away from hunters {count} times that year", hunts.size()
	)
	return Words.counted(text.format({"hunter": _names.name_of(hunts[-1].id)}), hunts.size())


func _hunts(hunts: Array) -> String:
	var kills: int = (
		hunts.filter(func(hunt: WealdEvent) -> bool: return hunt.outcome == "kill").size()
	)
	var text: String = tr_n(
		"Ran in {count} hunt that year, and brought down {kills}",
		"Ran in {count} hunts that year, and brought down {kills}",
		hunts.size()
	)
	var caught: String = Words.number(kills) if kills > 0 else tr("nothing")
	return Words.counted(text.format({"kills": caught}), hunts.size())


func _death(event: WealdEvent) -> String:
	var cause: String = event.ailment if event.ailment else event.cause
	return _narrator.death(_names.name_of(id), cause, event.killer)
