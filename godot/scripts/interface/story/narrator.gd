class_name Narrator
extends RefCounted
## Puts events, and what animals are doing, into sentences.

## Above this reading of hunger, nobody would call an animal hungry.
const WELL_FED: float = 0.75
const DOINGS: Dictionary[String, String] = {
	"idle": "standing still",
	"rest": "lying down",
	"sleep": "asleep",
	"wander": "wandering",
	"travel": "on the move",
	"graze": "grazing",
	"drink": "drinking",
	"flee": "running away",
	"stalk": "closing on prey",
	"chase": "giving chase",
	"lunge": "lunging",
	"feed": "feeding at a carcass",
	"wait": "waiting {her} turn at a carcass",
	"mate": "mating",
	"fight": "fighting",
	"distant": "somewhere about here",
}
## What travelling means, by its motive.
const ERRANDS: Dictionary[String, String] = {
	"hunger": "looking for food",
	"thirst": "heading for water",
	"courtship": "seeking a mate",
	"company": "catching up with the others",
	"mother": "following {her} mother",
	"home": "heading home",
	"new_ground": "roaming",
	"rival": "charging",
}
const REASONS: Dictionary[String, String] = {
	"content": "{she} wants for nothing",
	"fear": "something has frightened {them}",
	"hunger": "{she} is hungry",
	"thirst": "{she} is thirsty",
	"courtship": "{she} is ready to breed",
	"company": "{she} has strayed",
	"mother": "{she} is too young to be alone",
	"home": "{she} has left the pack's ground",
	"new_ground": "{she} needs ground that no pack holds",
	"rival": "a rival has come too close",
	"tired": "{she} needs to recover",
	"sleep": "it is time to sleep",
}
const PRONOUNS: Dictionary[String, Dictionary] = {
	"female": {"she": "she", "her": "her", "them": "her"},
	"male": {"she": "he", "her": "his", "them": "him"},
}
const DEATHS: Dictionary[String, String] = {
	"predation": "was killed by a hunter",
	"starvation": "starved",
	"thirst": "died of thirst",
	"old_age": "died of old age",
	"injury": "died of a wound",
	"fight": "died in a fight",
	"removed": "was taken away",
}

var cast: Cast = Cast.new()

var _world: WealdWorld


func _init(world: WealdWorld) -> void:
	_world = world


## "grazing, because she is hungry", of a living [param animal].
func doing(animal: Dictionary) -> String:
	var activity: String = animal["activity"]
	var motive: String = animal.get("motive", "")
	var text: String = DOINGS.get(activity, activity)
	if activity == "travel":
		text = ERRANDS.get(motive, text)
	elif activity == "graze" and cast.kind_of(animal)["browses"]:
		text = "browsing"
	if activity in ["sleep", "distant"]:
		return text
	if motive == "hunger" and animal["hunger"] >= WELL_FED:
		text += ", because {she} has room for more"
	elif REASONS.has(motive):
		text += (": " if motive == "content" else ", because ") + REASONS[motive]
	return text.format(PRONOUNS[animal["sex"]])


## "starved", "was killed by Fenric", of a death event or a dead animal.
func fate(death: Dictionary) -> String:
	var killer: int = death.get("killer", 0)
	if death["cause"] == "predation" and killer != 0:
		return "was killed by " + _hunter(killer)
	return DEATHS.get(death["cause"], "died of " + Cast.plain(death["cause"]))


## "Fenric, an old stag" or "Tamel of the Stonebrook pack".
func introduce(id: int, closing: String = ",") -> String:
	var animal: Dictionary = _world.inspect(id)
	if animal.is_empty():
		return cast.name_of(id)
	if is_in_pack(animal) and animal["growth"] >= Cast.YOUNG_BELOW:
		return "%s of the %s pack" % [_hunter(id), cast.pack_name(animal["group"])]
	return "%s, %s%s" % [cast.name_of(id), Words.one(cast.noun_of(animal)), closing]


func is_in_pack(animal: Dictionary) -> bool:
	return animal.get("group", 0) != 0 and cast.kind_of(animal)["packs"]


## A line short enough for the feed.
func headline(event: Dictionary) -> String:
	var who: String = cast.name_of(event["id"])
	var pack: String = cast.pack_name(event.get("pack", 0))
	var text: String = ""
	match event["kind"]:
		"birth":
			text = "%s was born to %s" % [_one_newborn(event), cast.name_of(event["mother"])]
		"death":
			text = "%s %s" % [_one(event["id"], event["species"]), fate(event)]
		"hunt_began":
			text = "%s gave chase to %s" % [_hunter(event["id"]), _one(event["prey"], "animal")]
		"fight":
			text = "%s beat %s in a fight" % [who, cast.name_of(event["loser"])]
		"dispersed":
			text = "%s left the %s pack" % [who, pack]
		"pack_formed":
			text = "The %s pack settled" % pack
		"pack_split":
			text = "The %s pack split in two" % pack
		"pack_vanished":
			text = "The %s pack is no more" % pack
		"extinction":
			text = "The last %s has died" % Cast.plain(event["species"])
	return Words.sentence(text)


## The documentary's line for an event that it is showing.
func caption(event: Dictionary) -> String:
	var id: int = event["id"]
	var text: String = headline(event)
	match event["kind"]:
		"birth":
			var parts: Array = [introduce(event["mother"]), _one_newborn(event), cast.name_of(id)]
			text = "%s has given birth to %s: %s" % parts
		"death":
			text = "%s %s" % [introduce(id), fate(event)]
		"hunt_began":
			text = "%s goes after %s" % [introduce(id), introduce(event["prey"], "")]
		"hunt_ended":
			text = _hunt_outcome(event)
		"fight":
			text = "%s and %s fight over ground" % [introduce(id), introduce(event["loser"], "")]
	return text + "."


func fight_outcome(event: Dictionary) -> String:
	var ending: String = (
		"%s wins, and %s " % [cast.name_of(event["id"]), cast.name_of(event["loser"])]
	)
	return ending + ("does not get up." if event["fatal"] else "gives way.")


## The documentary's line for a living [param animal] in a quiet moment.
func portrait(animal: Dictionary) -> String:
	return "%s is %s." % [introduce(animal["id"]), doing(animal)]


## What has become of an [param animal] since its portrait.
func sequel(animal: Dictionary) -> String:
	var who: String = cast.name_of(animal["id"])
	if animal["alive"]:
		return "Now %s is %s." % [who, doing(animal)]
	return "%s %s." % [who, fate(animal)]


func _hunt_outcome(event: Dictionary) -> String:
	var prey: String = cast.name_of(event["prey"])
	match event["outcome"]:
		"kill":
			return "%s is brought down after %s" % [prey, Words.count(event["lunges"], "lunge")]
		"escaped":
			return "%s dodges %s and gets away" % [prey, Words.count(event["lunges"], "lunge")]
	return "%s gives up the chase" % cast.name_of(event["id"])


## "Fenric", or where several species hunt, "Fenric the lynx".
func _hunter(id: int) -> String:
	var animal: Dictionary = _world.inspect(id) if cast.has_rival_hunters() else {}
	return cast.name_of(id) + ("" if animal.is_empty() else " the " + Cast.plain(animal["species"]))


func _one(id: int, fallback: String) -> String:
	var animal: Dictionary = _world.inspect(id)
	return Words.one(Cast.plain(fallback) if animal.is_empty() else cast.noun_of(animal))


func _one_newborn(event: Dictionary) -> String:
	return Words.one(cast.noun_of({"species": event["species"], "growth": 0.0}))
