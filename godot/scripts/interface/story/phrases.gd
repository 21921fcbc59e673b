class_name Phrases
extends RefCounted
## The words for what an animal is doing, and for why.

## Above this reading of hunger, nobody would call an animal hungry.
const WELL_FED: float = 0.75


## By activity. Each follows "{name} is".
func activities(is_male: bool) -> Dictionary[String, String]:
	return {
		"idle": tr("standing still"),
		"rest": tr("lying down"),
		"sleep": tr("asleep"),
		"wander": tr("wandering"),
		"travel": tr("on the move"),
		"graze": tr("grazing"),
		"drink": tr("drinking"),
		"flee": tr("running away"),
		"stalk": tr("closing on prey"),
		"chase": tr("giving chase"),
		"lunge": tr("lunging"),
		"feed": tr("feeding at a carcass"),
		"wait":
		tr("waiting his turn at a carcass") if is_male else tr("waiting her turn at a carcass"),
		"mate": tr("mating"),
		"fight": tr("fighting"),
		"distant": tr("somewhere about here"),
	}


## By [member WealdAnimal.conduct]. Each is all that follows "{name} is".
func conducts(is_male: bool) -> Dictionary[String, String]:
	return {
		"at_bay":
		(
			tr("standing at bay, and kicking at whatever comes near him")
			if is_male
			else tr("standing at bay, and kicking at whatever comes near her")
		),
		"carrying_food": tr("carrying food home to the young in the den"),
		"denned": tr("at the den, waiting to be fed"),
		"hiding": tr("lying hidden in a thicket"),
	}


## "grazing", "heading for water". [param browses] if its species eats only trees.
func activity(doing: String, motive: String, is_male: bool, browses: bool) -> String:
	if doing == "graze" and browses:
		return tr("browsing")
	var words: String = activities(is_male).get(doing, doing)
	return _errands(is_male).get(motive, words) if doing == "travel" else words


## "she is hungry", or "" for a motive that has no words.
func reason(motive: String, is_male: bool, hunger: float) -> String:
	if motive == "hunger" and hunger >= WELL_FED:
		return tr("he has room for more") if is_male else tr("she has room for more")
	var reasons: Dictionary[String, String] = {
		"content": tr("he wants for nothing") if is_male else tr("she wants for nothing"),
		"fear":
		tr("something has frightened him") if is_male else tr("something has frightened her"),
		"hunger": tr("he is hungry") if is_male else tr("she is hungry"),
		"thirst": tr("he is thirsty") if is_male else tr("she is thirsty"),
		"courtship": tr("he is ready to breed") if is_male else tr("she is ready to breed"),
		"company": tr("he has strayed") if is_male else tr("she has strayed"),
		"mother":
		tr("he is too young to be alone") if is_male else tr("she is too young to be alone"),
		"home":
		tr("he has left the pack's ground") if is_male else tr("she has left the pack's ground"),
		"new_ground":
		(
			tr("he needs ground that no pack holds")
			if is_male
			else tr("she needs ground that no pack holds")
		),
		"rival": tr("a rival has come too close"),
		"tired": tr("he needs to recover") if is_male else tr("she needs to recover"),
		"sleep": tr("it is time to sleep"),
	}
	return reasons.get(motive, "")


## What travelling means, by its motive.
func _errands(is_male: bool) -> Dictionary[String, String]:
	return {
		"hunger": tr("looking for food"),
		"thirst": tr("heading for water"),
		"courtship": tr("seeking a mate"),
		"company": tr("catching up with the others"),
		"mother": tr("following his mother") if is_male else tr("following her mother"),
		"home": tr("heading home"),
		"new_ground": tr("roaming"),
		"rival": tr("charging"),
	}
