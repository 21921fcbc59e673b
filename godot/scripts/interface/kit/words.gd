class_name Words
extends RefCounted
## Numbers, dates and causes as a person would write them, in the watcher's language.

## Worlds begin on the first of April.
const FIRST_MONTH: int = 3
## Stands between the facts of one line.
const DOT: String = "  ·  "

## Dates are those of the world on show. [method follow_calendar] keeps this up to date.
static var ticks_per_month: int = WealdWorld.TICKS_PER_MONTH
## The year of its founding, which a lesson may set in the calendar.
static var first_year: int = 1


## Call it before anything else listens for a change of [param world].
static func follow_calendar(world: WealdWorld) -> void:
	world.world_changed.connect(func() -> void: ticks_per_month = world.get_ticks_per_month())


static func ticks_per_year() -> int:
	return 12 * ticks_per_month


## 12,345, or 0.25 for a small number that is not whole.
static func number(value: float) -> String:
	if absf(value) < 100.0 and not is_equal_approx(value, roundf(value)):
		return decimal(String.num(value, 2))
	var digits: String = str(absi(roundi(value)))
	for comma: int in range(digits.length() - 3, 0, -3):
		digits = digits.insert(comma, TranslationServer.tr(",", "between thousands"))
	return "-" + digits if value < 0.0 else digits


static func decimal(digits: String) -> String:
	return digits.replace(".", TranslationServer.tr(".", "decimal point"))


## Short enough for an axis: 800, 1.5k, 2M.
static func brief(value: float) -> String:
	if value >= 1e6:
		return TranslationServer.tr("{millions}M").format({"millions": number(value / 1e6)})
	if value >= 1e3:
		return TranslationServer.tr("{thousands}k").format({"thousands": number(value / 1e3)})
	return number(value)


## To two figures: 0.35, 84, 1.2k.
static func rough(value: float) -> String:
	return brief(snappedf(value, pow(10.0, floorf(log(maxf(value, 0.1)) / log(10.0)) - 1.0)))


## "35%", for a [param share] of 0.35.
static func percent(share: float) -> String:
	return TranslationServer.tr("{percent}%").format({"percent": roundi(100.0 * share)})


## Puts a number in the place of {count}.
static func counted(text: String, count: int) -> String:
	return text.format({"count": number(count)})


static func age(months: float) -> String:
	if months < 1.0:
		return TranslationServer.tr("under a month")
	var count: int = int(months if months < 24.0 else months / 12.0)
	if months < 24.0:
		return counted(TranslationServer.tr_n("{count} month", "{count} months", count), count)
	return counted(TranslationServer.tr_n("{count} year", "{count} years", count), count)


## "about 3 minutes to go".
static func time_to_go(seconds: float) -> String:
	if seconds > 5400.0:
		return TranslationServer.tr("hours to go")
	var count: int = roundi(seconds / 60.0) if seconds > 90.0 else ceili(seconds)
	var text: String = TranslationServer.tr_n(
		"about {count} second to go", "about {count} seconds to go", count
	)
	if seconds > 90.0:
		text = TranslationServer.tr_n(
			"about {count} minute to go", "about {count} minutes to go", count
		)
	return counted(text, count)


## [param index] is 0 for January.
static func month(index: int) -> String:
	return [
		TranslationServer.tr("January"),
		TranslationServer.tr("February"),
		TranslationServer.tr("March"),
		TranslationServer.tr("April"),
		TranslationServer.tr("May"),
		TranslationServer.tr("June"),
		TranslationServer.tr("July"),
		TranslationServer.tr("August"),
		TranslationServer.tr("September"),
		TranslationServer.tr("October"),
		TranslationServer.tr("November"),
		TranslationServer.tr("December"),
	][index]


## "April, year 3", or "April 1959".
static func date(tick: int) -> String:
	var parts: Dictionary = {"month": month(_months_at(tick) % 12), "year": year_of(tick)}
	if first_year > 1:
		return TranslationServer.tr("{month} {year}").format(parts)
	return TranslationServer.tr("{month}, year {year}").format(parts)


## "Year 3", or "1959".
static func year(count: int) -> String:
	if first_year > 1 and count >= first_year:
		return str(count)
	return TranslationServer.tr("Year {year}").format({"year": count})


static func year_of(tick: int) -> int:
	@warning_ignore("integer_division")
	return _months_at(tick) / 12 + first_year


## The tick of a year's first of January.
static func new_year(count: int) -> int:
	return ((count - first_year) * 12 - FIRST_MONTH) * ticks_per_month


## A cause of death as a heading.
static func cause(key: String) -> String:
	var headings: Dictionary[String, String] = {
		"predation": TranslationServer.tr("Hunted", "cause of death"),
		"starvation": TranslationServer.tr("Starvation", "cause of death"),
		"thirst": TranslationServer.tr("Thirst", "cause of death"),
		"old_age": TranslationServer.tr("Old age", "cause of death"),
		"injury": TranslationServer.tr("Wounds", "cause of death"),
		"disease": TranslationServer.tr("Disease", "cause of death"),
		"inbreeding": TranslationServer.tr("Inbreeding", "cause of death"),
		"fight": TranslationServer.tr("Fights", "cause of death"),
		"removed": TranslationServer.tr("Removed", "cause of death"),
	}
	return headings.get(key, sentence(key.replace("_", " ")))


## With a capital first letter.
static func sentence(text: String) -> String:
	return text.left(1).to_upper() + text.substr(1)


## With a capital first letter and one full stop.
static func full_sentence(text: String) -> String:
	var words: String = sentence(text.trim_suffix("."))
	return TranslationServer.tr("{sentence}.").format({"sentence": words})


## "a doe", "an old stag".
static func one(noun: String) -> String:
	if noun.left(1).to_lower() in "aeiou":
		return TranslationServer.tr("an {animal}").format({"animal": noun})
	return TranslationServer.tr("a {animal}").format({"animal": noun})


static func _months_at(tick: int) -> int:
	@warning_ignore("integer_division")
	return tick / ticks_per_month + FIRST_MONTH
