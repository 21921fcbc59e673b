class_name Shortlist
extends RefCounted
## Far more happens than anyone can be told. This keeps the newest event of each kind and species,
## and hands out whichever sort has gone untold the longest, so that the rare is never drowned by
## the common. Its size is bounded however fast events come.

var _waiting: Dictionary[String, WealdEvent] = {}
var _told: Dictionary[String, int] = {}
var _turn: int = 0


func offer(event: WealdEvent) -> void:
	_waiting[_sort_of(event)] = event


## Drops the events that [param is_wanted] refuses. Null if none is left.
func take(is_wanted: Callable) -> WealdEvent:
	var best: String = ""
	for sort: String in _waiting.keys():
		if not is_wanted.call(_waiting[sort]):
			_waiting.erase(sort)
		elif best.is_empty() or _told.get(sort, 0) < _told.get(best, 0):
			best = sort
	var event: WealdEvent = _waiting.get(best)
	if _waiting.erase(best):
		_turn += 1
		_told[best] = _turn
	return event


func clear() -> void:
	_waiting.clear()


func _sort_of(event: WealdEvent) -> String:
	return event.kind + event.species + event.cause
