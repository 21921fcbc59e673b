class_name KinList
extends HBoxContainer
## A heading and the names of some animals, each a link. It is hidden when there are none.

signal chosen(id: int)

const SHOWN_AT_FIRST: int = 5
## Each press of the link at the end shows this many more.
const MORE: int = 30

var _cast: Cast
var _heading: Label = Parts.label(self, "", &"Small")
var _links: HFlowContainer = HFlowContainer.new()
var _ids: PackedInt64Array = []
var _shown: int = SHOWN_AT_FIRST


func _init(cast: Cast) -> void:
	_cast = cast
	hide()
	_heading.custom_minimum_size = Vector2(52, 24)
	_heading.size_flags_vertical = Control.SIZE_SHRINK_BEGIN
	_links.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_links.add_theme_constant_override(&"h_separation", 0)
	_links.add_theme_constant_override(&"v_separation", -2)
	add_child(_links)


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
		texts.append(_cast.name_of(id))
	if _ids.size() > _shown:
		texts.append("+%d" % (_ids.size() - _shown))
	while _links.get_child_count() < texts.size():
		Parts.button(_links, "", _on_pressed.bind(_links.get_child_count()), &"Link")
	for link: Button in _links.get_children():
		link.visible = link.get_index() < texts.size()
		link.text = texts[link.get_index()] if link.visible else ""
	visible = not texts.is_empty()


func _on_pressed(index: int) -> void:
	if index < _shown:
		chosen.emit(_ids[index])
	else:
		_shown += MORE
		_list()
