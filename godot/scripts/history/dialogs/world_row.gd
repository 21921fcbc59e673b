class_name WorldRow
extends HBoxContainer
## One world of the [WorldsDialog]: its name, how it stands, and what can be done with it.

signal keep_requested(title: String)
signal open_requested(stored: WealdCard)
signal rename_requested(stored: WealdCard)
signal delete_requested(stored: WealdCard)

## More species than this are summed up.
const MOST_LISTED: int = 3

var _stored: WealdCard

@onready var _name: Label = %Name
@onready var _detail: Label = %Detail
@onready var _keep: Button = %Keep
@onready var _open: Button = %Open
@onready var _rename: ActionButton = %Rename
@onready var _delete: ActionButton = %Delete


## [param stored] is null if the world is only being visited.
func show_playing(world: WealdWorld, stored: WealdCard) -> void:
	_show_name(stored, WorldNames.for_seed(world.seed) if stored == null else stored.name)
	var state: String = tr("not kept when you leave") if stored == null else tr("playing now")
	_show_detail(Words.year_of(world.get_tick()), world.get_head_counts(), state)
	_open.hide()


func show_stored(stored: WealdCard) -> void:
	_show_name(stored, stored.name)
	_show_detail(stored.year, stored.population, _ago(stored.saved_at))


func get_title() -> String:
	return _name.text


func _show_name(stored: WealdCard, title: String) -> void:
	_stored = stored
	_name.text = title
	_keep.visible = stored == null
	_rename.visible = stored != null
	_delete.visible = stored != null
	_rename.set_title(tr("Rename {world}").format({"world": title}))
	_delete.set_title(tr("Delete {world}").format({"world": title}))


func _show_detail(year: int, population: Dictionary, state: String) -> void:
	var facts: PackedStringArray = [Words.year(year)]
	if population.size() > MOST_LISTED:
		var alive: Array = population.values().filter(func(count: int) -> bool: return count > 0)
		var heads: int = alive.reduce(func(sum: int, count: int) -> int: return sum + count, 0)
		var text: String = tr_n(
			"{count} animal of {kinds} species", "{count} animals of {kinds} species", heads
		)
		facts.append(Words.counted(text, heads).format({"kinds": alive.size()}))
	else:
		for species: String in population:
			facts.append("%s %s" % [AnimalNames.title(species), Words.number(population[species])])
	facts.append(state)
	_detail.text = Words.DOT.join(facts)


func _ago(time: float) -> String:
	if time <= 0.0:
		return tr("date unknown")
	var minutes: int = int((Time.get_unix_time_from_system() - time) / 60.0)
	var hours: int = int(minutes / 60.0)
	var days: int = int(hours / 24.0)
	if days > 0:
		return Words.counted(tr_n("{count} day ago", "{count} days ago", days), days)
	if hours > 0:
		return Words.counted(tr_n("{count} hour ago", "{count} hours ago", hours), hours)
	if minutes > 0:
		return Words.counted(tr_n("{count} minute ago", "{count} minutes ago", minutes), minutes)
	return tr("just now")


func _on_keep_pressed() -> void:
	keep_requested.emit(_name.text)


func _on_open_pressed() -> void:
	open_requested.emit(_stored)


func _on_rename_pressed() -> void:
	rename_requested.emit(_stored)


func _on_delete_pressed() -> void:
	delete_requested.emit(_stored)
