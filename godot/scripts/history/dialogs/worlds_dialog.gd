class_name WorldsDialog
extends Dialog
## The watcher's worlds: the one that is playing, the others, and the ways to get a new one.

const LONGEST_NAME: int = 40

var _keeper: WorldKeeper
var _travel: TimeTravel
var _interface: Interface
var _problem: Label
var _list: VBoxContainer
var _chooser: FileChooser = FileChooser.new()


func _init(keeper: WorldKeeper, travel: TimeTravel, interface: Interface) -> void:
	super("Worlds", 620.0)
	_keeper = keeper
	_travel = travel
	_interface = interface
	_problem = Fields.problem(body)
	_list = Parts.column(body)
	add_child(_chooser)
	_chooser.chosen.connect(open_file)
	add_button("Open a file", _chooser.ask).icon = Icons.named("folder")
	add_button("Enter a code", _ask_for_code).icon = Icons.named("edit")
	add_button("New world", _ask_for_new, true).icon = Icons.named("plus")
	keeper.save_now()
	_refresh()


## Returns whether [param problem] was empty.
func show_problem(problem: String) -> bool:
	return Fields.show_problem(_problem, problem)


## Adds a save or a world file to the library, and plays it.
func open_file(path: String) -> void:
	var title: String = path.get_file().get_basename().get_slice(", year ", 0)
	if show_problem(_keeper.create(title, WorldSource.from_file.bind(_keeper.world, path))):
		close()


func _refresh() -> void:
	Parts.clear(_list)
	var cards: Array[Dictionary] = _keeper.get_worlds()
	_add_current(_keeper.get_open_card())
	for card: Dictionary in cards:
		if card["id"] != _keeper.get_open_id():
			_add_other(card)
	if is_inside_tree():
		take_focus()


func _add_current(card: Dictionary) -> void:
	var well: PanelContainer = PanelContainer.new()
	well.theme_type_variation = &"Well"
	well.mouse_filter = Control.MOUSE_FILTER_PASS
	_list.add_child(well)
	var column: VBoxContainer = Parts.column(well)
	var row: HBoxContainer = Parts.row(column, 2)
	var title: String = card.get("name", WorldNames.for_seed(_keeper.world.seed))
	var state: String = _describe(_keeper.world.get_tick(), _keeper.world.get_head_counts())
	if card.is_empty():
		_add_names(row, title, "%s  ·  not kept when you leave" % state)
		var keep: Button = Parts.button(row, "Keep this world", _keep.bind(title))
		keep.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	else:
		_add_names(row, title, "%s  ·  playing now" % state)
		_add_tools(row, card)
	var sharing: Sharing = Sharing.new(_keeper.world, title)
	sharing.told.connect(_interface.toast)
	column.add_child(sharing)
	if not card.is_empty():
		var text: String = "Keep time while closed (five years an hour, up to fifty)"
		Parts.switch(column, text, card["keeps_time"], _set_keeps_time)


func _add_other(card: Dictionary) -> void:
	var margins: MarginContainer = MarginContainer.new()
	margins.add_theme_constant_override(&"margin_left", 10)
	margins.add_theme_constant_override(&"margin_right", 10)
	_list.add_child(margins)
	var row: HBoxContainer = Parts.row(margins, 2)
	var state: String = _describe(card["tick"], card["population"])
	_add_names(row, card["name"], "%s  ·  %s" % [state, _ago(card["saved_at"])])
	var open: Button = Parts.button(row, "Open", _open.bind(card))
	open.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	_add_tools(row, card)


func _add_names(row: Control, title: String, detail: String) -> void:
	var column: VBoxContainer = Parts.column(row, 0)
	column.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	for label: Label in [
		Parts.label(column, title, &"Heading"), Parts.label(column, detail, &"Small")
	]:
		label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS


func _add_tools(row: Control, card: Dictionary) -> void:
	row.add_child(IconButton.new("edit", "Rename %s" % card["name"], _ask_for_name.bind(card)))
	row.add_child(IconButton.new("delete", "Delete %s" % card["name"], _ask_to_delete.bind(card)))


func _open(card: Dictionary) -> void:
	if show_problem(_keeper.open(card)):
		close()


func _keep(title: String) -> void:
	show_problem(_keeper.keep(title))
	_refresh()


func _set_keeps_time(keeps_time: bool) -> void:
	show_problem(_keeper.set_keeps_time(keeps_time))


func _ask(question: QuestionDialog) -> void:
	_interface.open_dialog(question)
	question.closed.connect(_refresh)


func _ask_for_name(card: Dictionary) -> void:
	var rename: Callable = func(title: String) -> String: return _keeper.rename(card["id"], title)
	var question: QuestionDialog = QuestionDialog.new("Rename", "", "Rename", rename)
	_ask(question.ask_for_text(card["name"], "Name", LONGEST_NAME))


func _ask_to_delete(card: Dictionary) -> void:
	var title: String = "Delete “%s”?" % card["name"]
	var warning: String = "The world and its whole history go. This cannot be undone."
	_ask(QuestionDialog.new(title, warning, "Delete", _keeper.delete.bind(card["id"])))


func _ask_for_new() -> void:
	var dialog: NewWorldDialog = NewWorldDialog.new(_keeper)
	dialog.created.connect(close)
	_interface.open_dialog(dialog)


func _ask_for_code() -> void:
	var explanation: String = "Paste a world code, or a link to a world."
	var question: QuestionDialog = QuestionDialog.new(
		"Enter a code", explanation, "Open", _open_code
	)
	_interface.open_dialog(question.ask_for_text("", "Code or link"))


func _open_code(text: String) -> String:
	var link: Dictionary = WorldSource.read_link(text)
	var problem: String = _keeper.create(
		"", WorldSource.from_code.bind(_keeper.world, link["code"])
	)
	if problem.is_empty():
		_keeper.tell(WealdWorld.read_code(link["code"])["notice"])
		if link["tick"] > 0:
			_travel.go_to(link["tick"])
		close()
	return problem


static func _describe(tick: int, population: Dictionary) -> String:
	var words: PackedStringArray = ["Year %d" % Words.year_of(tick)]
	if population.size() > 3:
		var alive: Array = population.values().filter(func(count: int) -> bool: return count > 0)
		var heads: int = alive.reduce(func(sum: int, count: int) -> int: return sum + count, 0)
		return "%s  ·  %s of %d species" % [words[0], Words.count(heads, "animal"), alive.size()]
	for species: String in population:
		words.append("%s %s" % [Cast.title(species), Words.number(population[species])])
	return "  ·  ".join(words)


static func _ago(time: float) -> String:
	var seconds: float = Time.get_unix_time_from_system() - time
	for unit: Array in [[86400.0, "day"], [3600.0, "hour"], [60.0, "minute"]]:
		if seconds >= unit[0] and time > 0.0:
			return "%s ago" % Words.count(int(seconds / unit[0]), unit[1])
	return "just now" if time > 0.0 else "date unknown"
