class_name WorldKeeper
extends Node
## Keeps the watcher's worlds: resumes the last, autosaves the open one, and notices time away.
## A world that the options name is only visited, and nothing is stored unless the watcher asks.

## Another world is playing.
signal switched
## The world has just been founded, and should be taken to a moment worth seeing.
signal founded
## The world owes [param ticks]. Unless [param title] is empty, it should then tell what happened.
signal time_missed(ticks: int, title: String)

## What a first launch opens. Wherever a seed, a size or a setting is given, it is the forest.
const FIRST_WORLD: String = "valley"
const AUTOSAVE_SECONDS: float = 10.0
## A world that stands still is saved this seldom, to note that it is still being watched.
const IDLE_SECONDS: float = 120.0
## A larger world waits longer between autosaves, so that they stay a small share of the work.
const ANIMALS_A_SECOND: float = 500.0
## A longer wait for a frame means a hidden tab or a sleeping machine.
const GAP_SECONDS: float = 15.0
const LONG_ABSENCE_SECONDS: float = 600.0

static var folder: String = "user://worlds"

var world: WealdWorld
## Why the last world could not be resumed, or "".
var problem: String = ""
## A tick that the browser noted after the last autosave, or -1.
var bookmark: int = -1
## Whether [method start] founded the watcher's first world.
var is_first_launch: bool = false
## The [ViewNotes] with which the world that is playing was opened, or "".
var notes: String = ""
## Unix time of the last frame, or of the autosave that has just been opened.
var last_watched: float = Time.get_unix_time_from_system()

var _stage: Stage
var _interface: Interface
var _library: WealdLibrary = WealdLibrary.at(ProjectSettings.globalize_path(folder))
var _browser: Browser = Browser.new()
var _since_saved: float = 0.0
var _saved_tick: int = -1
var _is_writing: bool = false
var _failure: String = ""
var _notices: PackedStringArray = []


func _init(node: WealdWorld, stage: Stage, interface: Interface) -> void:
	world = node
	_stage = stage
	_interface = interface
	_browser.leaving.connect(_leave_bookmark)
	world.seek_finished.connect(save_soon.unbind(1))
	interface.watching.favourites.changed.connect(save_soon)


func _ready() -> void:
	set_process(false)


func _process(delta: float) -> void:
	if not _notices.is_empty():
		_interface.toast(" ".join(_notices))
		_notices.clear()
	if get_open_id() == 0:
		return
	_notice_gap()
	_since_saved += delta
	if _library.is_saving():
		return
	if _is_writing:
		_finish_saving()
	elif _since_saved >= AUTOSAVE_SECONDS and _since_saved >= _seconds_between_saves():
		if not Browser.is_copying_files():
			_begin_saving()


func _exit_tree() -> void:
	save_now()
	_library.close()


## Gives the node its first world. Returns what is wrong with the options, or "".
func start(options: ViewerOptions) -> String:
	if options.has("code"):
		tell(WealdWorld.parse_code(options.text("code")).notice)
	var is_link: bool = (
		OS.has_feature("web") and options.has("code") and not options.changes_settings()
	)
	if options.is_scripted() or (options.names_a_world() and not is_link):
		return WorldSource.from_options(world, options)
	var stored: Array[WealdCard] = get_worlds()
	if is_link:
		var wrong: String = WorldSource.from_options(world, options)
		if not wrong.is_empty():
			return wrong
		var codes: Array = [world.get_code(), WealdWorld.parse_code(options.text("code")).code]
		stored = stored.filter(func(card: WealdCard) -> bool: return card.code in codes)
		if options.has("branches"):
			stored = []
	if not stored.is_empty():
		problem = _open(stored[0])
	if not world.is_started():
		world.world = FIRST_WORLD
		is_first_launch = stored.is_empty()
	var not_founded: String = "" if world.is_started() else world.start()
	if stored.is_empty() and not_founded.is_empty():
		tell(keep(WorldNames.for_seed(world.seed)))
	return not_founded


## Gives the node a stored world as its first, in place of [method start]. Returns whether it could.
func resume(card: WealdCard) -> bool:
	var failure: String = _open(card)
	tell(failure)
	return failure.is_empty()


## As [method WealdLibrary.read_worlds].
func get_worlds() -> Array[WealdCard]:
	return _library.read_worlds()


## 0 while the world that is playing is not kept.
func get_open_id() -> int:
	return _library.get_open_id()


## The open world's entry in [method get_worlds], or null.
func get_open_card() -> WealdCard:
	for card: WealdCard in get_worlds():
		if card.id == get_open_id():
			return card
	return null


## Adds the world that is playing to the library. This and the methods below return what went
## wrong, or "".
func keep(title: String) -> String:
	var failure: String = _write(_library.add.bind(title, world))
	if not failure.is_empty():
		return tr("this world is not being kept: {reason}").format({"reason": failure})
	last_watched = Time.get_unix_time_from_system()
	_browser.show_code(world.get_code())
	return ""


## Plays and keeps the world that [param source], a method of [WorldSource], gives the node.
func create(title: String, source: Callable) -> String:
	world.cancel_seek()
	save_now()
	var previous: WealdCard = get_open_card()
	var failure: String = source.call()
	if not failure.is_empty():
		return failure
	_library.close()
	notes = ""
	failure = _stage.sprite_problem
	if failure.is_empty():
		tell(keep(WorldNames.for_seed(world.seed) if title.strip_edges().is_empty() else title))
		for note: String in world.get_land_notes():
			tell(note)
	elif previous != null:
		_open(previous)
	switched.emit()
	return failure


## As [method create], for a world that nobody has seen yet.
func found(title: String, source: Callable) -> String:
	var failure: String = create(title, source)
	if failure.is_empty():
		founded.emit()
	return failure


## Plays the world that [param source] gives the node, and does not keep it.
func visit(source: Callable) -> String:
	world.cancel_seek()
	save_now()
	var failure: String = source.call()
	if not failure.is_empty():
		return failure
	_library.close()
	_browser.show_code("")
	notes = ""
	switched.emit()
	return _stage.sprite_problem


func open(card: WealdCard) -> String:
	world.cancel_seek()
	save_now()
	var failure: String = _open(card)
	if failure.is_empty():
		switched.emit()
		make_up_for_absence()
	return failure


func rename(id: int, title: String) -> String:
	return _write(_library.rename.bind(id, title))


func set_keeps_time(keeps_time: bool) -> String:
	return _write(_library.set_keeps_time.bind(get_open_id(), keeps_time))


## Deleting the open world opens the next, if there is one.
func delete(id: int) -> String:
	var was_open: bool = id == get_open_id()
	if was_open:
		world.cancel_seek()
	var failure: String = _write(_library.delete.bind(id))
	if was_open and failure.is_empty():
		_browser.show_code("")
		var others: Array[WealdCard] = get_worlds()
		failure = "" if others.is_empty() else open(others[0])
	return failure


## Call it when a branch has been made, named or deleted. A world that was only visited is kept
## from then on, since it now holds the watcher's work.
func keep_branches() -> void:
	if get_open_id() == 0:
		tell(keep(WorldNames.for_seed(world.seed)))
	else:
		_begin_saving()


## Autosaves within a second or so.
func save_soon() -> void:
	_saved_tick = -1
	_since_saved = maxf(_since_saved, AUTOSAVE_SECONDS - 1.0)


## Has the browser's address name a lesson in place of the world, unless [param link] is empty.
func show_lesson(link: String) -> void:
	_browser.lesson = link
	_browser.show_code(world.get_code() if get_open_id() != 0 else "")


## Autosaves, and waits until that is done.
func save_now() -> void:
	if get_open_id() != 0:
		_begin_saving()
		_finish_saving()


## Has a world that keeps time catch up on the while since its autosave, and starts autosaving.
func make_up_for_absence() -> void:
	set_process(true)
	var missed: int = _take_missed_ticks()
	if missed > 0 and _keeps_time():
		_catch_up(missed)
	elif missed >= LONG_ABSENCE_SECONDS * WealdWorld.TICKS_PER_SECOND and world.get_tick() > 0:
		var text: String = tr("this world waited while you were away. It is still {date}")
		tell(text.format({"date": Words.date(world.get_tick())}))


## Shows a notice, unless it is empty. It waits for a frame with the world on screen.
func tell(news: String) -> void:
	if not news.is_empty():
		_notices.append(Words.full_sentence(news))


func _open(card: WealdCard) -> String:
	var outcome: WealdOpening = _library.open_world(card.id, world)
	if not outcome.problem.is_empty():
		var text: String = tr("“{world}” cannot be opened: {reason}")
		return text.format({"reason": outcome.problem, "world": card.name})
	tell(" ".join(outcome.notices))
	notes = card.notes
	# A card that was lost has no date.
	last_watched = card.saved_at if card.saved_at > 0.0 else Time.get_unix_time_from_system()
	var mark: Browser.Bookmark = _browser.read_bookmark(card.id, card.saved_at)
	bookmark = -1 if mark == null else mark.tick
	last_watched = last_watched if mark == null else mark.time
	if mark != null and not mark.lesson.is_empty():
		notes = ViewNotes.with_lesson(notes, mark.lesson)
	_browser.show_code(world.get_code())
	_browser.claim_storage()
	save_soon()
	return ""


## A world that does not keep time still plays on behind a hidden tab, for up to a year.
func _notice_gap() -> void:
	var missed: int = _take_missed_ticks()
	if missed < GAP_SECONDS * WealdWorld.TICKS_PER_SECOND or world.paused:
		return
	if not world.get_seek().is_empty():
		return
	if _keeps_time():
		_catch_up(missed)
	else:
		time_missed.emit(mini(missed, Words.ticks_per_year()), "")


func _keeps_time() -> bool:
	var card: WealdCard = get_open_card()
	return card != null and card.keeps_time


func _kept_elsewhere() -> String:
	return tr("another tab now keeps your worlds; reload this one to keep them here")


func _catch_up(ticks: int) -> void:
	time_missed.emit(ticks, tr("While you were away") if ticks >= Words.ticks_per_month else "")


func _take_missed_ticks() -> int:
	var then: float = last_watched
	last_watched = Time.get_unix_time_from_system()
	return WealdLibrary.get_ticks_missed(last_watched - then)


func _seconds_between_saves() -> float:
	if world.get_tick() == _saved_tick and world.get_seek().is_empty():
		return IDLE_SECONDS
	var animals: int = 0
	for count: int in world.get_head_counts().values():
		animals += count
	return minf(animals / ANIMALS_A_SECOND, IDLE_SECONDS)


func _begin_saving() -> void:
	_since_saved = 0.0
	_saved_tick = world.get_tick()
	if _browser.claim_storage():
		# Until it is processing, the view has not been put back as it was.
		if is_processing():
			var favourites: Favourites = _interface.watching.favourites
			_library.set_notes(ViewNotes.take(_stage, favourites, _interface.lessons.store()))
		_library.autosave(world)
		# A branch has no code, and a reload with the trunk's would found the world anew.
		_browser.show_code(world.get_code())
		_is_writing = true
	else:
		_library.close()
		tell(_kept_elsewhere())


func _finish_saving() -> void:
	_is_writing = false
	var failure: String = _library.finish_saving()
	if not failure.is_empty() and failure != _failure:
		var text: String = tr(
			"this world was not autosaved: {reason}. What was saved before is safe"
		)
		tell(text.format({"reason": failure}))
	_failure = failure


## Calls something that changes the library, and returns what that does.
func _write(change: Callable) -> String:
	return change.call() if _browser.claim_storage() else _kept_elsewhere()


func _leave_bookmark() -> void:
	if get_open_id() != 0:
		var progress: String = _interface.lessons.store()
		_browser.write_bookmark(get_open_id(), world.get_tick(), last_watched, progress)
