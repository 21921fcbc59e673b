class_name ChangeWords
extends RefCounted
## A change to a world in the watcher's language: what it would do, and what it did.

const ICONS: Dictionary[String, String] = {
	"release": "release",
	"cull": "cull",
	"remove": "remove",
	"scare": "scare",
	"carcass": "carcass",
	"drought": "drought",
	"setting": "preferences",
	"fence": "fence",
	"pond": "pond",
	"clearing": "axe",
	"road": "road",
	"hard_winter": "winter",
	"outbreak": "warning",
	"luck": "dice",
}


static func icon_of(kind: String) -> Texture2D:
	return Icons.named(ICONS.get(kind, "edit"))


## What a branch that begins with [param change] is called.
static func title(change: WealdChange) -> String:
	var is_everyone: bool = (change.sex + change.age).is_empty() and change.radius == 0.0
	var titles: Dictionary[String, String] = {
		"release": TranslationServer.tr("{count} {animals} released"),
		"cull": TranslationServer.tr("{share} of {animals} culled"),
		"remove": TranslationServer.tr("An animal removed"),
		"scare": TranslationServer.tr("A scare"),
		"carcass": TranslationServer.tr("A carcass laid"),
		"drought": TranslationServer.tr("A drought"),
		"setting": ", ".join(change.settings).replace("=", " = ").trim_prefix("species."),
		"fence": TranslationServer.tr("A plot fenced"),
		"pond": TranslationServer.tr("A pond dug"),
		"clearing": TranslationServer.tr("A wood cleared"),
		"road": TranslationServer.tr("A road laid"),
		"hard_winter": TranslationServer.tr("A winter's snow changed"),
		"outbreak": TranslationServer.tr("{count} {animals} infected"),
		"luck": TranslationServer.tr("Other luck"),
	}
	if change.kind == "release" and change.count == 0:
		titles["release"] = TranslationServer.tr("{share} more {animals} released")
	if change.kind == "cull" and change.count > 0:
		titles["cull"] = TranslationServer.tr("{count} {animals} culled")
	elif change.kind == "cull" and change.share == 1.0 and is_everyone:
		titles["cull"] = TranslationServer.tr("Without {animals}")
	var text: String = titles.get(change.kind, TranslationServer.tr("A change"))
	return text if change.kind == "setting" else text.format(_parts(change, change.count))


## "May, year 3: 8 wolves released".
static func dated(change: WealdChange) -> String:
	var parts: Dictionary = {"date": Words.date(change.tick), "change": title(change)}
	return TranslationServer.tr("{date}: {change}").format(parts)


## What [param change] will do at [param tick], as its preview has found.
static func foretell(change: WealdChange, preview: WealdPreview, tick: int) -> String:
	var count: int = preview.count
	var parts: Dictionary = _parts(change, count)
	parts["growth"] = Words.percent(1.0 - change.severity)
	parts["date"] = Words.date(tick + int(change.months * Words.ticks_per_month))
	var sentences: Dictionary[String, String] = {
		"release":
		TranslationServer.tr_n(
			"{count} young adult will be set free here.",
			"{count} young adults will be set free here, as one group.",
			count
		),
		"cull": TranslationServer.tr("{count} {animals} will be taken away."),
		"remove": TranslationServer.tr("The ringed animal will be taken away."),
		"scare":
		TranslationServer.tr_n("{count} animal will bolt.", "{count} animals will bolt.", count),
		"carcass": TranslationServer.tr("A dead {animals} will lie here, for any that eat it."),
		"drought":
		TranslationServer.tr("Plants will grow at {growth} of their usual rate until {date}."),
		"fence":
		TranslationServer.tr_n(
			"{count} tile of fence will go up.", "{count} tiles of fence will go up.", count
		),
		"pond":
		TranslationServer.tr_n(
			"{count} tile will be flooded.", "{count} tiles will be flooded.", count
		),
		"clearing":
		TranslationServer.tr_n(
			"{count} tile will become meadow.", "{count} tiles will become meadow.", count
		),
		"road":
		TranslationServer.tr_n(
			"{count} tile will become road.", "{count} tiles will become road.", count
		),
	}
	if count == 0 and change.kind != "drought":
		return TranslationServer.tr("This would change nothing.")
	return sentences[change.kind].format(parts)


static func _parts(change: WealdChange, count: int) -> Dictionary:
	var animals: String = AnimalNames.plural(change.species)
	if count == 1:
		animals = AnimalNames.plain(change.species)
	return {"count": Words.number(count), "share": Words.percent(change.share), "animals": animals}
