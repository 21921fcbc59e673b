class_name Narrator
extends RefCounted
## Puts events, and what animals are doing, into sentences.

var names: AnimalNames = AnimalNames.new()

var _world: WealdWorld
var _phrases: Phrases = Phrases.new()


func _init(world: WealdWorld) -> void:
	_world = world


## "grazing, because she is hungry", of a living [param animal].
func doing(animal: WealdAnimal) -> String:
	var is_male: bool = animal.sex == "male"
	var conducts: Dictionary[String, String] = _phrases.conducts(is_male)
	if (
		conducts.has(animal.conduct)
		and not (animal.conduct == "denned" and animal.motive == "home")
	):
		return conducts[animal.conduct]
	var browses: bool = names.find_species(animal.species).browses
	var activity: String = _phrases.activity(animal.activity, animal.motive, is_male, browses)
	if animal.conduct == "swimming":
		activity = tr("swimming")
	var reason: String = _phrases.reason(animal.motive, is_male, animal.hunger)
	if reason.is_empty() or animal.activity in ["sleep", "distant"]:
		return activity
	var text: String = (
		tr("{doing}: {reason}") if animal.motive == "content" else tr("{doing}, because {reason}")
	)
	return text.format({"doing": activity, "reason": reason})


## "Tamel starved", "A doe was killed by Fenric".
func death(who: String, cause: String, killer: int) -> String:
	if cause == "predation" and killer != 0:
		return tr("{animal} was killed by {hunter}").format(
			{"hunter": _hunter(killer), "animal": who}
		)
	var deaths: Dictionary[String, String] = {
		"predation": tr("{animal} was killed by a hunter"),
		"starvation": tr("{animal} starved"),
		"thirst": tr("{animal} died of thirst"),
		"old_age": tr("{animal} died of old age"),
		"injury": tr("{animal} died of a wound"),
		"disease": tr("{animal} died of disease"),
		"inbreeding": tr("{animal} was inbred, and died young"),
		"fight": tr("{animal} died in a fight"),
		"removed": tr("{animal} was taken away"),
	}
	var text: String = deaths.get(cause, tr("{animal} died of {cause}"))
	return text.format({"cause": AnimalNames.plain(cause), "animal": who})


## "Fenric, an old stag," or "Tamel of the Stonebrook pack".
func introduce(id: int, ends_clause: bool = false) -> String:
	var animal: WealdAnimal = _world.read_animal(id)
	if animal == null:
		return names.name_of(id)
	if is_in_pack(animal) and animal.growth >= AnimalNames.YOUNG_BELOW:
		var pack: String = names.pack_name(animal.group)
		return tr("{name} of the {pack} pack").format({"pack": pack, "name": _hunter(id)})
	var text: String = tr("{name}, {an_animal}") if ends_clause else tr("{name}, {an_animal},")
	return text.format({"name": names.name_of(id), "an_animal": Words.one(names.noun_of(animal))})


func is_in_pack(animal: WealdAnimal) -> bool:
	return animal.group != 0 and names.find_species(animal.species).packs


## A line short enough for the feed.
func headline(event: WealdEvent) -> String:
	var parts: Dictionary = {"name": names.name_of(event.id), "pack": names.pack_name(event.pack)}
	var text: String = ""
	match event.kind:
		"birth":
			text = tr("{a_newborn} was born to {mother}")
			parts = {"mother": names.name_of(event.mother), "a_newborn": _one_newborn(event)}
		"death":
			var cause: String = event.ailment if event.ailment else event.cause
			text = death(_one(event.id, event.species), cause, event.killer)
			parts = {}
		"hunt_began":
			text = tr("{hunter} gave chase to {an_animal}")
			parts = {"hunter": _hunter(event.id), "an_animal": _one(event.prey, tr("animal"))}
		"fight":
			text = tr("{winner} beat {loser} in a fight")
			parts = {"winner": names.name_of(event.id), "loser": names.name_of(event.loser)}
		"dispersed":
			text = tr("{name} left the {pack} pack")
		"pack_formed":
			text = tr("The {pack} pack settled")
		"pack_split":
			text = tr("The {pack} pack split in two")
		"pack_vanished":
			text = tr("The {pack} pack is no more")
		"extinction":
			text = tr("The last {species} has died")
			parts = {"species": AnimalNames.plain(event.species)}
	return Words.sentence(text.format(parts))


## The documentary's line for an event that it is showing.
func caption(event: WealdEvent) -> String:
	var id: int = event.id
	match event.kind:
		"birth":
			var text: String = tr("{mother} has given birth to {a_newborn}: {name}.")
			text = text.format({"name": names.name_of(id), "mother": introduce(event.mother)})
			return text.format({"a_newborn": _one_newborn(event)})
		"hunt_began":
			var text: String = tr("{hunter} goes after {prey}.")
			return text.format({"hunter": introduce(id), "prey": introduce(event.prey, true)})
		"hunt_ended":
			return _hunt_outcome(event)
		"fight":
			var text: String = tr("{one} and {other} fight over ground.")
			return text.format({"one": introduce(id), "other": introduce(event.loser, true)})
	return Words.full_sentence(headline(event))


## The documentary's line for hunted [param prey] that does something other than run, or "".
func turn_of_hunt(prey: WealdAnimal) -> String:
	var turns: Dictionary[String, String] = {
		"at_bay": tr("{prey} turns at bay, and kicks."),
		"swimming": tr("{prey} takes to the water, where nobody can bite."),
	}
	return turns.get(prey.conduct, "").format({"prey": names.name_of(prey.id)})


func fight_outcome(event: WealdEvent) -> String:
	var text: String = tr("{winner} wins, and {loser} gives way.")
	if event.fatal:
		text = tr("{winner} wins, and {loser} does not get up.")
	return text.format({"winner": names.name_of(event.id), "loser": names.name_of(event.loser)})


## The documentary's line for a living [param animal] in a quiet moment.
func portrait(animal: WealdAnimal) -> String:
	return tr("{animal} is {doing}.").format(
		{"doing": doing(animal), "animal": introduce(animal.id)}
	)


## What has become of an [param animal] since its portrait.
func sequel(animal: WealdAnimal) -> String:
	var who: String = names.name_of(animal.id)
	if animal.alive:
		return tr("Now {name} is {doing}.").format({"name": who, "doing": doing(animal)})
	var cause: String = animal.ailment if animal.ailment else animal.cause
	return Words.full_sentence(death(who, cause, animal.killer))


func _hunt_outcome(event: WealdEvent) -> String:
	var text: String = tr("{hunter} gives up the chase.")
	match event.outcome:
		"abandoned" when event.hunters > 1:
			text = tr("{prey} holds out against {hunters} hunters, and they give up.")
		"kill" when event.hunters > 1:
			text = tr("{hunters} hunters bring {prey} down, after a chase of {seconds} s.")
		"kill":
			text = tr_n(
				"{prey} is brought down after {count} lunge.",
				"{prey} is brought down after {count} lunges.",
				event.lunges
			)
		"escaped":
			text = tr_n(
				"{prey} dodges {count} lunge and gets away.",
				"{prey} dodges {count} lunges and gets away.",
				event.lunges
			)
	text = text.format({"hunter": names.name_of(event.id), "prey": names.name_of(event.prey)})
	text = text.format({"hunters": event.hunters, "seconds": maxi(roundi(event.seconds), 1)})
	return Words.counted(text, event.lunges)


## "Fenric", or where several species hunt, "Fenric the lynx".
func _hunter(id: int) -> String:
	var animal: WealdAnimal = _world.read_animal(id) if names.has_rival_hunters() else null
	if animal == null:
		return names.name_of(id)
	var species: String = AnimalNames.plain(animal.species)
	return tr("{name} the {species}").format({"name": names.name_of(id), "species": species})


func _one(id: int, fallback: String) -> String:
	var animal: WealdAnimal = _world.read_animal(id)
	return Words.one(AnimalNames.plain(fallback) if animal == null else names.noun_of(animal))


func _one_newborn(event: WealdEvent) -> String:
	return Words.one(names.noun(event.species, "", 0.0))
