class_name ComparisonWords
extends RefCounted
## What the figures of two branches say, in sentences. Titles come as a pair, the control's first.

## Of more species than this, only those that differ most are told.
const MOST_TOLD: int = 3
## A larger ratio reads better as "3 times as many".
const MANY_TIMES: float = 2.0


## What differs in the one history that each branch has had.
## [param counts] are their head counts now, by species, as far as those are known.
static func of_history(
	comparison: WealdComparison, titles: PackedStringArray, counts: Array[Dictionary], tick: int
) -> String:
	if comparison.parted_at < 0:
		return TranslationServer.tr("These two have had the same changes, and are the same.")
	var parts: Dictionary = {"date": Words.date(comparison.parted_at)}
	if tick <= comparison.parted_at:
		return TranslationServer.tr("These two are the same until {date}.").format(parts)
	var amounts: PackedStringArray = []
	var sentences: PackedStringArray = []
	var notable: Array = comparison.differences.filter(
		func(it: WealdDifference) -> bool: return it.notable
	)
	for difference: WealdDifference in notable.slice(0, MOST_TOLD):
		var now: Array[int] = []
		for side: int in 2:
			now.append(counts[side].get(difference.species, difference.latest[side]))
		if now.count(0) == 1:
			sentences.append(_of_absence(difference.species, now, titles))
		else:
			amounts.append(_amount(difference))
	if not amounts.is_empty():
		var text: String = TranslationServer.tr("“{branch}” has {amounts}.")
		if comparison.months > 0:
			text = TranslationServer.tr("On average, “{branch}” has had {amounts}.")
		sentences.insert(0, text.format({"amounts": _list(amounts), "branch": titles[1]}))
	if sentences.is_empty():
		return TranslationServer.tr("Since {date}, their numbers have hardly differed.").format(
			parts
		)
	return " ".join(sentences)


## What the trials so far say.
static func of_trials(
	effects: Array[WealdEffect], titles: PackedStringArray, reruns: WealdReruns
) -> String:
	var finished: int = reruns.get_finished()
	var clear: Array = effects.filter(func(it: WealdEffect) -> bool: return it.clear)
	clear.sort_custom(func(a: WealdEffect, b: WealdEffect) -> bool: return _weight(a) > _weight(b))
	var opening: String = TranslationServer.tr_n(
		"After {count} trial it is clear.", "After {count} trials it is clear.", finished
	)
	if clear.is_empty() and reruns.is_running():
		opening = TranslationServer.tr_n(
			"After {count} trial it could still be luck.",
			"After {count} trials it could still be luck.",
			finished
		)
	elif clear.is_empty():
		opening = TranslationServer.tr_n(
			"{count} trial shows no clear difference. There may be one that is smaller than luck.",
			"{count} trials show no clear difference. There may be one that is smaller than luck.",
			finished
		)
	var sentences: PackedStringArray = [Words.counted(opening, finished)]
	if not clear.is_empty():
		var amounts: String = _list(clear.slice(0, MOST_TOLD).map(_of_effect))
		var finding: String = TranslationServer.tr("Over {span}, “{branch}” has about {amounts}.")
		var span: String = Words.age(reruns.get_ticks().size())
		sentences.append(finding.format({"span": span, "amounts": amounts, "branch": titles[1]}))
	var unclear: Array = effects.filter(_is_open)
	if not clear.is_empty() and not unclear.is_empty():
		var names: Array = unclear.map(
			func(it: WealdEffect) -> String: return AnimalNames.plural(it.species)
		)
		var text: String = TranslationServer.tr("For {animals} it could be luck.")
		sentences.append(text.format({"animals": _list(names)}))
	return " ".join(sentences)


## A few words for the head of a species' chart.
static func verdict(effect: WealdEffect) -> String:
	if not effect.bounded:
		return TranslationServer.tr("Too few trials")
	var text: String = TranslationServer.tr("Could be luck: {low} to {high}")
	if effect.clear:
		text = TranslationServer.tr("Clear: {low} to {high}")
	return text.format({"low": _signed(effect.low), "high": _signed(effect.high)})


## The same at more length, with the extinctions.
static func explain(effect: WealdEffect, titles: PackedStringArray, finished: int) -> String:
	var parts: Dictionary = {"first": titles[0], "second": titles[1], "trials": finished}
	parts.merge({"on_first": effect.extinctions[0], "on_second": effect.extinctions[1]})
	var meaning: String = TranslationServer.tr(
		"The mean number on “{second}” less that on “{first}”, with 95% confidence."
	)
	var extinctions: String = (
		TranslationServer
		. tr(
			"Trials of {trials} that ended with none: {on_second} on “{second}”, {on_first} on “{first}”."
		)
	)
	return (meaning + "\n" + extinctions).format(parts)


static func _of_absence(species: String, counts: Array[int], titles: PackedStringArray) -> String:
	var side: int = counts.find(0)
	var parts: Dictionary = {"animals": AnimalNames.plural(species)}
	parts["count"] = Words.number(counts[1 - side])
	parts.merge({"branch": titles[side], "other": titles[1 - side]})
	var text: String = TranslationServer.tr(
		"“{branch}” has no {animals}, and “{other}” has {count}."
	)
	return text.format(parts)


## "35% more deer (233 against 172)".
static func _amount(difference: WealdDifference) -> String:
	var ratio: float = difference.means[1] / maxf(difference.means[0], 1e-9)
	var text: String = TranslationServer.tr("{share} fewer {animals} ({ours} against {theirs})")
	if difference.means[0] < 1.0 and ratio > 1.0:
		text = TranslationServer.tr("more {animals} ({ours} against {theirs})")
	elif ratio >= MANY_TIMES:
		text = TranslationServer.tr("{times} times as many {animals} ({ours} against {theirs})")
	elif ratio > 1.0:
		text = TranslationServer.tr("{share} more {animals} ({ours} against {theirs})")
	var parts: Dictionary = {"animals": AnimalNames.plural(difference.species)}
	parts.merge({"share": Words.percent(absf(ratio - 1.0)), "times": Words.rough(ratio)})
	parts.merge({"ours": _count(difference.means[1]), "theirs": _count(difference.means[0])})
	return text.format(parts)


## "87 more deer".
static func _of_effect(effect: WealdEffect) -> String:
	var text: String = TranslationServer.tr("{count} more {animals}")
	if effect.high < 0.0:
		text = TranslationServer.tr("{count} fewer {animals}")
	var count: String = _count(absf(effect.means[1] - effect.means[0]))
	return text.format({"count": count, "animals": AnimalNames.plural(effect.species)})


static func _list(items: PackedStringArray) -> String:
	if items.size() == 1:
		return items[0]
	var parts: Dictionary = {"others": ", ".join(items.slice(0, -1)), "last": items[-1]}
	return TranslationServer.tr("{others} and {last}").format(parts)


static func _is_open(effect: WealdEffect) -> bool:
	return not effect.clear and effect.means[0] + effect.means[1] > 0.0


static func _weight(effect: WealdEffect) -> float:
	return absf(effect.means[1] - effect.means[0]) / (effect.means[0] + effect.means[1] + 1.0)


## Whole animals, unless there are so few that a tenth matters.
static func _count(mean: float) -> String:
	return Words.number(roundf(mean) if absf(mean) >= 10.0 else snappedf(mean, 0.1))


static func _signed(value: float) -> String:
	return ("+" if value > 0.0 else "") + _count(value)
