class_name PreferencesDialog
extends Dialog
## The interface's size, and which events are told or pause the world. Changes apply at once.

const SIZES: PackedFloat64Array = [0.875, 1.0, 1.25, 1.5]
const SIZE_TITLES: PackedStringArray = ["Small", "Normal", "Large", "Largest"]

var _preferences: Preferences


func _init(preferences: Preferences) -> void:
	super("Preferences", 440.0)
	_preferences = preferences
	var sizing: HBoxContainer = Parts.row(body)
	Parts.paragraph(sizing, "Interface size")
	var choice: Choice = Choice.new(SIZE_TITLES, SIZES.bsearch(preferences.read("size", 1.0)))
	choice.chosen.connect(func(index: int) -> void: preferences.write("size", SIZES[index]))
	sizing.add_child(choice)
	body.add_child(HSeparator.new())

	var table: GridContainer = Parts.grid(body, 3)
	Parts.paragraph(table, "Events", &"Heading")
	for heading: String in ["In the feed", "Pause on"]:
		Parts.label(table, heading, &"Small").horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	for topic: String in Topics.ICONS:
		var row: HBoxContainer = Parts.row(table)
		Parts.picture(row, Icons.named(Topics.ICONS[topic]), 18.0).modulate = Palette.MUTED
		Parts.label(row, Words.sentence(topic))
		_add_switch(table, "feed_" + topic, Topics.is_in_feed(preferences, topic))
		_add_switch(table, "pause_on_" + topic, Topics.pauses(preferences, topic))
	Parts.paragraph(table, "Pause only for what is on screen")
	Parts.label(table)
	_add_switch(table, "pause_in_view_only", preferences.read("pause_in_view_only", false))


func _add_switch(table: GridContainer, key: String, on: bool) -> void:
	var store: Callable = func(now_on: bool) -> void: _preferences.write(key, now_on)
	var switch: CheckButton = Parts.switch(table, "", on, store)
	switch.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
	switch.accessibility_name = Words.sentence(key.replace("_", " "))
