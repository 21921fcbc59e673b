class_name SettingDialog
extends Dialog
## Finds any setting that a living world can change, and says what a new value would do.

## The world has accepted [param change] in a preview.
signal chosen(change: WealdChange)

var _world: WealdWorld
var _all: Array[WealdSetting] = []
var _listed: Array[WealdSetting] = []
var _setting: WealdSetting
var _change: WealdChange = ToolOptions.usual("setting")

@onready var _search: LineEdit = %Search
@onready var _list: ItemList = %List
@onready var _details: VBoxContainer = %Details
@onready var _none: Label = %None
@onready var _key: Label = %Key
@onready var _description: Label = %Description
@onready var _range: Label = %Range
@onready var _value: LineEdit = %Value
@onready var _halve: Button = %Halve
@onready var _double: Button = %Double
@onready var _switch: Button = %Switch
@onready var _forecast: Label = %Forecast
@onready var _problem: ProblemLabel = %Problem
@onready var _confirm: Button = %Confirm


func setup(world: WealdWorld) -> void:
	_world = world
	_all = world.read_live_settings()
	_on_search_text_changed("")


func take_focus() -> void:
	_search.grab_focus()


func _on_search_text_changed(text: String) -> void:
	var words: Array = Array(text.split(" ", false))
	var by_key: Array[WealdSetting] = []
	var by_description: Array[WealdSetting] = []
	for setting: WealdSetting in _all:
		if words.all(setting.key.containsn):
			by_key.append(setting)
		elif words.all((setting.key + " " + setting.description).containsn):
			by_description.append(setting)
	_listed = by_key + by_description
	_list.clear()
	for setting: WealdSetting in _listed:
		_list.add_item(setting.key.trim_prefix("species."))
	_details.visible = not _listed.is_empty()
	_none.visible = _listed.is_empty()
	_confirm.disabled = true
	if not _listed.is_empty():
		_list.select(0)
		_on_list_item_selected(0)


func _on_list_item_selected(index: int) -> void:
	_setting = _listed[index]
	_key.text = _setting.key
	_description.text = _setting.description
	for part: Control in [_range, _halve, _double]:
		part.visible = _setting.numeric
	var limits: String = tr("A number from {least} to {most}")
	if _setting.whole:
		limits = tr("A whole number from {least} to {most}")
	_range.text = limits.format({"least": _spell(_setting.least), "most": _spell(_setting.most)})
	_switch.visible = not _setting.opposite.is_empty()
	_switch.text = tr("Turn on") if _setting.value == "false" else tr("Turn off")
	_offer(_setting.value)


func _offer(value: String) -> void:
	_value.text = value
	_on_value_text_changed(value)


func _on_value_text_changed(text: String) -> void:
	var value: String = text.strip_edges()
	if _setting.numeric:
		value = value.replace(TranslationServer.tr(".", "decimal point"), ".")
	_change.settings = ["%s=%s" % [_setting.key, value]]
	var preview: WealdPreview = _world.preview_change(_change)
	_forecast.visible = _problem.report(preview.problem)
	_confirm.disabled = not _forecast.visible or preview.count == 0
	var forecast: String = tr("It is {old} now.")
	if preview.count > 0:
		forecast = tr("It will change from {old} to {new}, on a branch.")
	_forecast.text = forecast.format({"old": _setting.value, "new": value})


func _scale(factor: float) -> void:
	var now: float = (_value.text if _value.text.is_valid_float() else _setting.value).to_float()
	var scaled: float = clampf(now * factor, _setting.least, _setting.most)
	_offer(_spell(roundf(scaled) if _setting.whole else scaled))


## As a world file has it.
func _spell(number: float) -> String:
	return String.num(number, 6).trim_suffix(".0")


func _on_switch_pressed() -> void:
	_offer(_setting.opposite)


func _on_search_text_submitted() -> void:
	if _details.visible:
		_value.grab_focus()


func _on_confirm_pressed() -> void:
	if not _confirm.disabled:
		close()
		chosen.emit(_change)
