class_name Favourites
extends Node
## The animals that the watcher has pinned. It says when one of them breeds or dies.

signal changed
signal told(news: String)
## One of them has bred or died in [param event].
signal concerned(event: WealdEvent)

## Pinning another lets the first go.
const MOST: int = 12

var ids: PackedInt64Array = []:
	set(value):
		ids = value.slice(-MOST)
		_cherish()
		changed.emit()

var _world: WealdWorld
var _stage: Stage
var _narrator: Narrator
## The tick before the first event that has yet to be told, or -1.
var _untold_since: int = -1


func setup(world: WealdWorld, stage: Stage, narrator: Narrator) -> void:
	_world = world
	_stage = stage
	_narrator = narrator
	world.event_occurred.connect(_on_event)
	world.world_changed.connect(_cherish)
	stage.selection_changed.connect(_cherish.unbind(1))


func toggle(id: int) -> void:
	var pinned: PackedInt64Array = ids.duplicate()
	if not pinned.erase(id):
		pinned.append(id)
	ids = pinned


## Who has bred or died after [param tick], of the favourites and [param also], or "".
func get_news(tick: int, also: int = 0) -> String:
	var news: PackedStringArray = []
	for id: int in ids if also == 0 or ids.has(also) else PackedInt64Array([also]) + ids:
		var own: String = LifeStory.new(_world, _narrator, id).get_news(tick)
		if not own.is_empty():
			news.append(own)
	return " ".join(news)


func _cherish() -> void:
	_world.cherish(ids + PackedInt64Array([_stage.selected]))


func _on_event(event: WealdEvent) -> void:
	if ids.is_empty() or not _is_news(event):
		return
	concerned.emit(event)
	# A litter is several events, and one piece of news.
	if _untold_since < 0:
		_untold_since = event.tick - 1
		_tell.call_deferred()


func _is_news(event: WealdEvent) -> bool:
	if event.kind == "birth":
		var newborn: WealdAnimal = _world.read_animal(event.id)
		return ids.has(event.mother) or (newborn != null and ids.has(newborn.father))
	return event.kind == "death" and ids.has(event.id)


func _tell() -> void:
	var news: String = get_news(_untold_since)
	_untold_since = -1
	if not news.is_empty():
		told.emit(news)
