extends InterfaceCase
## The interface in a made-up language, in which each vowel of the template is doubled and has an
## accent. A plain vowel on screen is then text that was not translated, and all text is longer.

const Template = preload("res://tools/translation_template.gd")

const LOCALE: String = "eo"
const VOWELS: String = "aeiouyAEIOUY"
const ACCENTED: String = "áéíóúýÁÉÍÓÚÝ"
## A species and a world whose names are also words of the interface.
const SPECIES: String = "charts"
const WORLD: String = "Cancel"

var _translation: Translation = Translation.new()
var _usual_locale: String = TranslationServer.get_locale()
var _usual_folder: String = WorldKeeper.folder
var _scratch: DirAccess = DirAccess.create_temp("weald")
var _english_word: RegEx = RegEx.create_from_string(r"[A-Za-z]*[aeiouy][A-Za-z]*")
## What the simulation has written, and other text that stays as it is.
var _as_given: PackedStringArray = []


func _enter_tree() -> void:
	super()
	var template: Template = Template.new()
	template.read_project()
	_translation.locale = LOCALE
	for message: Template.Message in template.messages.values():
		if message.plural.is_empty():
			_translation.add_message(message.text, _disguise(message.text), message.context)
		else:
			var forms: PackedStringArray = [_disguise(message.text), _disguise(message.plural)]
			_translation.add_plural_message(message.text, forms, message.context)
	TranslationServer.add_translation(_translation)
	TranslationServer.set_locale(LOCALE)
	WorldKeeper.folder = _scratch.get_current_dir().path_join("worlds")


func _exit_tree() -> void:
	super()
	TranslationServer.remove_translation(_translation)
	TranslationServer.set_locale(_usual_locale)
	WorldKeeper.folder = _usual_folder


func test_untranslated_and_clipped_text_is_noticed() -> void:
	await open()
	check_equal(_faults(), PackedStringArray(), "faults at first")
	var label: Label = Label.new()
	label.text = "Forgotten words"
	label.clip_text = true
	interface.add_child(label)
	label.size.x = 30.0
	var faults: String = "\n".join(_faults())
	check("`Forgotten` is not translated" in faults and "is clipped" in faults, faults)


func test_the_panels_are_translated_and_whole() -> void:
	await open(SMALL_WORLD + " --tick 4600")
	await _check_screen("the welcome")
	watching.feed.tell(step_to(func(it: WealdEvent) -> bool: return it.kind == "hunt_began"))
	for code: Key in [KEY_G, KEY_N]:
		tap_key(code)
	await _check_screen("the feed, the legend and the inspector")
	tap_key(KEY_C)
	for page: String in ["Numbers", "Cycle", "Deaths", "More", "Energy"]:
		await press(page)
		await _check_screen("the chart " + page)
	move_mouse(middle_of(main.history.timeline.track))
	await _check_screen("the timeline's reading")
	var id: int = stage.selected
	world.remove_animal(id)
	world.step(3)
	await until_it_says(watching.inspector, _disguise("was taken away"))
	await _check_screen("a dead animal")
	watching.open_life(id)
	await _check_dialog()
	tap_key(KEY_V)
	await until(func() -> bool: return watching.caption.visible, "there is a caption")
	world.paused = true
	await _check_screen("the documentary")


func test_the_cards_of_scenarios_and_tiers_are_translated_and_whole() -> void:
	await open("--scenario water-behind-wall/deer/1 --speed 0")
	var trial: WealdTrial = watching.scenario.trial
	_as_given = [trial.name, trial.goal, trial.reason]
	world.step(trial.decided)
	await until_it_says(watching.scenario, _disguise("Passed"))
	await _check_screen("a verdict")
	await open("--world wilderness --size 640 --speed 0 --set tiers.active=14 --set tiers.fold=20")
	stage.selected = world.find_most_watchable()
	tap_key(KEY_K)
	await until(func() -> bool: return watching.shepherd_card.visible, "a line is listed")
	await _check_screen("shepherding")
	tap_key(KEY_0)
	settle()
	await until(func() -> bool: return watching.density_legend.visible, "the legend shows")
	await _check_screen("the density map")


func test_the_dialogs_are_translated_and_whole() -> void:
	await open("--size 24 --speed 0 --set species.deer.founders=0")
	for code: Key in [KEY_F1, KEY_P, KEY_J, KEY_L]:
		tap_key(code)
		await _check_dialog()
	main.history.keeper.keep(WORLD)
	main.history.keeper.create(WORLD, WorldSource.found.bind(world, "forest", "2", 24))
	tap_key(KEY_L)
	for title: String in ["New world", "Enter a code", _disguise("Rename"), _disguise("Delete")]:
		await press(title, dialog())
		check(dialog() is not WorldsDialog, "`%s` opens a dialog" % title)
		await _check_dialog()
	await _check_dialog()

	await open("--size 24 --speed 0 --set species.deer.founders=0")
	main.history.travel.skip(3)
	await until(interface.has_dialog, "an account is given", 120.0)
	for milestone: WealdMilestone in world.read_milestones():
		_as_given.append(milestone.text)
	await _check_dialog()
	tap_key(KEY_Y)
	var report: WealdPostMortem = (dialog() as PostMortemDialog).report
	_as_given = [report.headline, report.diagnosis]
	for row: PackedStringArray in report.rows:
		_as_given.append_array(" ".join(row).split(" ", false))
	await _check_dialog()


func test_asking_what_if_is_translated_and_whole() -> void:
	await open("--size 24 --speed 0 --set climate.month_seconds=20")
	var what_if: WhatIf = interface.what_if
	tap_key(KEY_I)
	await _check_screen("the questions and the tools")
	for tool: Node in what_if.toolbox.panel.get_node("%Tools").get_children():
		var kind: String = tool.get_meta(&"kind")
		what_if.toolbox.take_up(kind)
		if kind == "setting":
			var setting: WealdSetting = world.read_live_settings()[0]
			_as_given = [setting.key, setting.description]
			await _check_dialog()
		else:
			await _check_screen("the tool " + kind)
	what_if.toolbox.take_up("")
	await press(_disguise("…there were no "))
	world.paused = true
	world.step(2 * Words.ticks_per_month)
	await press(_disguise("Try "))
	var card: ComparisonCard = what_if.comparing.card
	await until(func() -> bool: return card.reruns.get_finished() > 6, "trials finish", 200.0)
	await _check_screen("a comparison")
	await press(_disguise("More about “Without "))
	await _check_dialog()


func test_the_names_of_worlds_and_species_are_not_translated() -> void:
	var path: String = _scratch.get_current_dir().path_join("named.toml")
	FileAccess.open(path, FileAccess.WRITE).store_line('[species.%s]\nlike = "deer"' % SPECIES)
	await open("--size 24 --speed 0 --world " + path)
	check(tr("Charts") != "Charts" and tr(WORLD) != WORLD, "the interface's own words change")
	main.history.keeper.keep(WORLD)
	tap_key(KEY_L)
	check(WORLD in _texts_on_screen(), "the world keeps its name")
	await press(_disguise("Rename") + " " + WORLD, dialog())
	check_equal((get_viewport().gui_get_focus_owner() as LineEdit).text, WORLD, "the field")
	for closing: int in 2:
		tap_key(KEY_ESCAPE)
	main.history.travel.skip(1)
	await until(interface.has_dialog, "an account is given", 120.0)
	check("Charts" in _texts_on_screen(), "the species keeps its name")


func _disguise(text: String) -> String:
	var disguised: String = ""
	var is_placeholder: bool = false
	for letter: String in text:
		is_placeholder = letter == "{" or (is_placeholder and letter != "}")
		var vowel: int = -1 if is_placeholder else VOWELS.find(letter)
		disguised += letter if vowel < 0 else ACCENTED[vowel] + ACCENTED[vowel].to_lower()
	return disguised


func _check_dialog() -> void:
	if check(interface.has_dialog(), "a dialog is open"):
		await _check_screen(dialog().name)
		dialog().close()
		await frames(2)


func _check_screen(what: String) -> void:
	await frames(5)
	check_equal(_faults(), PackedStringArray(), what)


func _texts_on_screen() -> Array:
	return shown(interface).map(func(control: Control) -> String: return control.atr(control.text))


func _faults() -> PackedStringArray:
	var faults: PackedStringArray = []
	var names: Dictionary[String, bool] = _proper_names()
	for control: Control in interface.find_children("*", "Control", true, false):
		if not control.is_visible_in_tree():
			continue
		for text: String in _texts_of(control):
			for given: String in _as_given:
				text = RegEx.create_from_string(r"(?<!\w)\Q%s\E(?!\w)" % given).sub(text, "", true)
			for word: RegExMatch in _english_word.search_all(text):
				if not names.has(word.get_string().to_lower()):
					faults.append("`%s` is not translated in `%s`" % [word.get_string(), text])
			if text.contains("{"):
				faults.append("`%s` has a placeholder left" % text)
		if (control is Label or control is Button) and _is_clipped(control):
			faults.append("`%s` is clipped" % control.atr(control.text))
	var panels: Array[Node] = (
		interface.left_dock.get_children() + interface.right_dock.get_children()
	)
	panels = panels.filter(func(panel: Control) -> bool: return panel.is_visible_in_tree())
	for panel: Control in panels:
		for other: Control in panels.slice(panels.find(panel) + 1):
			if panel.get_global_rect().intersects(other.get_global_rect()):
				faults.append("%s is covered by %s" % [panel.name, other.name])
	return faults


## As they are shown, or read out.
func _texts_of(control: Control) -> PackedStringArray:
	var texts: PackedStringArray = [control.accessibility_name, control.accessibility_description]
	var is_fixed: bool = control.tooltip_auto_translate_mode == AUTO_TRANSLATE_MODE_ALWAYS
	texts.append(tr(control.get_tooltip()) if is_fixed else control.atr(control.get_tooltip()))
	if control is Label or control is Button:
		texts.append(control.atr(control.text))
	elif control is LineEdit:
		texts.append(control.atr(control.placeholder_text))
	return texts


## In lower case: those of the world, its species and their sprites, and its animals and packs.
func _proper_names() -> Dictionary[String, bool]:
	var names: AnimalNames = watching.narrator.names
	var all: PackedStringArray = [WORLD, WorldNames.for_seed(world.seed)]
	for kind: WealdSpecies in names.species:
		all.append_array([kind.name, AnimalNames.plural(kind.name)] + AnimalNames.models_of(kind))
	# Names come round again before this.
	for id: int in 1500:
		all.append_array([names.name_of(id), names.pack_name(id)])
	var words: Dictionary[String, bool] = {}
	for word: String in " ".join(all).to_lower().replace("_", " ").split(" "):
		words[word] = true
	return words


## Text may end in an ellipsis if its tooltip gives the whole, and may be scrolled to.
func _is_clipped(control: Control) -> bool:
	var place: Rect2 = control.get_global_rect()
	var window: Rect2 = get_viewport().get_visible_rect().grow(0.5)
	var holder: Node = control
	while holder != null and holder is not ScrollContainer:
		holder = holder.get_parent()
	if holder != null:
		place = Rect2(place.position.x, holder.global_position.y, place.size.x, holder.size.y)
	if not window.encloses(place):
		return true
	var text: String = control.atr(control.text)
	if text.is_empty() or control.get_tooltip().contains(text):
		return false
	var room: float = control.size.x - control.get_theme_stylebox(&"normal").get_minimum_size().x
	if control is Button and control.icon != null:
		room -= control.get_theme_constant(&"icon_max_width")
		room -= control.get_theme_constant(&"h_separation")
	var wraps: bool = control.autowrap_mode != TextServer.AUTOWRAP_OFF
	var font: Font = control.get_theme_font(&"font")
	for piece: String in text.replace(" ", "\n").split("\n") if wraps else text.split("\n"):
		if (
			font.get_string_size(piece, 0, -1, control.get_theme_font_size(&"font_size")).x
			> room + 1
		):
			return true
	return false
