class_name Words
extends RefCounted
## Numbers, dates and causes as a person would write them.

const MONTHS: PackedStringArray = [
	"January",
	"February",
	"March",
	"April",
	"May",
	"June",
	"July",
	"August",
	"September",
	"October",
	"November",
	"December",
]
## Worlds begin on the first of April.
const FIRST_MONTH: int = 3
const CAUSES: Dictionary[String, String] = {
	"predation": "Hunted",
	"injury": "Wounds",
	"fight": "Fights",
}


## 12,345, or 0.25 for a small number that is not whole.
static func number(value: float) -> String:
	if absf(value) < 100.0 and not is_equal_approx(value, roundf(value)):
		return String.num(value, 2)
	var digits: String = str(absi(roundi(value)))
	for comma: int in range(digits.length() - 3, 0, -3):
		digits = digits.insert(comma, ",")
	return "-" + digits if value < 0.0 else digits


## Short enough for an axis: 800, 1.5k, 2M.
static func brief(value: float) -> String:
	if value >= 1e6:
		return number(value / 1e6) + "M"
	return number(value / 1e3) + "k" if value >= 1e3 else number(value)


## To two figures: 0.35, 84, 1.2k.
static func rough(value: float) -> String:
	return brief(snappedf(value, pow(10.0, floorf(log(maxf(value, 0.1)) / log(10.0)) - 1.0)))


## "1 year", "3 years".
static func count(amount: int, noun: String) -> String:
	return "%s %s%s" % [number(amount), noun, "" if amount == 1 else "s"]


static func age(months: float) -> String:
	if months < 1.0:
		return "under a month"
	return count(int(months), "month") if months < 24.0 else count(int(months / 12.0), "year")


## "April, year 3".
static func date(tick: int) -> String:
	return "%s, year %d" % [MONTHS[_months_at(tick) % 12], year_of(tick)]


static func year_of(tick: int) -> int:
	@warning_ignore("integer_division")
	return _months_at(tick) / 12 + 1


## The tick of a year's first of January.
static func new_year(year: int) -> int:
	return ((year - 1) * 12 - FIRST_MONTH) * WealdWorld.TICKS_PER_MONTH


## A cause of death as a heading.
static func cause(key: String) -> String:
	return CAUSES.get(key, sentence(key.replace("_", " ")))


## With a capital first letter.
static func sentence(text: String) -> String:
	return text.left(1).to_upper() + text.substr(1)


## "a doe", "an old stag".
static func one(noun: String) -> String:
	return ("an " if noun.left(1).to_lower() in "aeiou" else "a ") + noun


static func _months_at(tick: int) -> int:
	@warning_ignore("integer_division")
	return tick / WealdWorld.TICKS_PER_MONTH + FIRST_MONTH
