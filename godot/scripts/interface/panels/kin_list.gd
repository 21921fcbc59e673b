class_name KinList
extends HBoxContainer
## A heading and the names of some animals, each a link. It is hidden when there are none.

signal chosen(id: int)

const LINK: PackedScene = preload("res://scenes/kit/link.tscn")
const SHOWN_AT_FIRST: int = 5
## Each press of the link at the end shows this many more.
const MORE: int = 30

var names: AnimalNames

var _ids: PackedInt64Array = []
var _shown: int = SHOWN_AT_FIRST

@onready var _heading: Label = %Heading
@onready var _links: HFlowContainer = %Links


func _ready() -> void:
	hide()


func show_animals(heading: String, ids: PackedInt64Array) -> void:
	_heading.text = heading
	ids = ids.duplicate()
	ids.erase(0)
	if ids != _ids:
		_ids = ids
		_list()


func reset() -> void:
	_shown = SHOWN_AT_FIRST
	show_animals("", [])


## Links are reused, so that the one with the keyboard keeps it while the herd changes.
func _list() -> void:
	var texts: PackedStringArray = []
	for id: int in _ids.slice(0, _shown):
		texts.append(names.name_of(id))
	if _ids.size() > _shown:
		texts.append("+%d" % (_ids.size() - _shown))
	while _links.get_child_count() < texts.size():
		var link: Button = Rows.add(_links, LINK)
		link.pressed.connect(_on_link_pressed.bind(link.get_index()))
	for link: Button in _links.get_children():
		link.visible = link.get_index() < texts.size()
		link.text = texts[link.get_index()] if link.visible else ""
	visible = not texts.is_empty()


func _on_link_pressed(index: int) -> void:
	if index < _shown:
		chosen.emit(_ids[index])
	else:
		_shown += MORE
		_list()
