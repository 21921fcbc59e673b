class_name FamilyTree
extends VBoxContainer
## An animal under its parents and grandparents, beside its mates, and over its young.

signal chosen(id: int)

const LINK: PackedScene = preload("res://scenes/kit/link.tscn")
## Of more young or mates than this, only the latest are shown.
const MOST_SHOWN: int = 24

var _world: WealdWorld
var _names: AnimalNames
## Each link of an ancestor, with that of its child.
var _descents: Dictionary[Control, Control] = {}

@onready var _grandparents: HBoxContainer = %Grandparents
@onready var _parents: HBoxContainer = %Parents
@onready var _subject: Label = %Subject
@onready var _mates: HFlowContainer = %Mates
@onready var _young: HFlowContainer = %Young


func _draw() -> void:
	for parent: Control in _descents:
		var from: Vector2 = _edge(parent, 1.0)
		var to: Vector2 = _edge(_descents[parent], 0.0)
		var level: float = (from.y + to.y) / 2.0
		var elbow: PackedVector2Array = [from, Vector2(from.x, level), Vector2(to.x, level), to]
		draw_polyline(elbow, Palette.muted, 1.0)
	if _young.visible:
		var top: Vector2 = _edge(_young, 0.0) + Vector2.UP * 2.0
		var reach: Vector2 = Vector2.RIGHT * _young_width() / 2.0
		draw_line(_edge(_subject.get_parent(), 1.0), top, Palette.muted, 1.0)
		draw_line(top - reach, top + reach, Palette.muted, 1.0)


func show_family(world: WealdWorld, names: AnimalNames, id: int) -> void:
	_world = world
	_names = names
	_descents.clear()
	for row: Container in [_grandparents, _parents, _young]:
		Rows.clear(row)
	_subject.text = names.name_of(id)
	var parents: Array[Button] = _add_parents(_parents, id, _subject)
	for index: int in parents.size():
		_add_parents(_grandparents, _parents_of(id)[index], parents[index])
	for row: Container in [_grandparents, _parents]:
		row.visible = row.get_children().any(func(link: Button) -> bool: return not link.disabled)

	var life: WealdLife = world.read_life(id)
	Rows.clear(_mates, 1)
	for mate: int in [] if life == null else life.mates.slice(-MOST_SHOWN):
		_add(_mates, mate)
	_mates.visible = _mates.get_child_count() > 1
	for young: int in [] if life == null else life.young.slice(-MOST_SHOWN):
		_add(_young, young)
	_young.visible = _young.get_child_count() > 0
	queue_redraw()


func _parents_of(id: int) -> PackedInt64Array:
	var life: WealdLife = _world.read_life(id)
	return [0, 0] if life == null else [life.mother, life.father]


## One that is not known keeps its place, so that the others stand over their children.
func _add_parents(row: Container, id: int, child: Control) -> Array[Button]:
	var links: Array[Button] = []
	for parent: int in _parents_of(id):
		links.append(_add(row, parent))
		links[-1].size_flags_horizontal = SIZE_EXPAND_FILL
		links[-1].clip_text = true
		if parent != 0:
			_descents[links[-1]] = child
	return links


func _add(row: Container, id: int) -> Button:
	var link: Button = Rows.add(row, LINK)
	link.text = "" if id == 0 else _names.name_of(id)
	link.disabled = id == 0
	link.focus_mode = FOCUS_NONE if id == 0 else FOCUS_ALL
	link.pressed.connect(chosen.emit.bind(id))
	var animal: WealdAnimal = _world.read_animal(id)
	if id != 0 and (animal == null or not animal.alive):
		link.text = tr("({name})", "a dead animal in a family tree").format({"name": link.text})
		link.self_modulate.a = 0.65
	link.tooltip_text = link.text
	return link


## The middle of a control's top for a [param side] of 0, and of its foot for 1.
func _edge(control: Control, side: float) -> Vector2:
	return (control.global_position - global_position + control.size * Vector2(0.5, side)).round()


func _young_width() -> float:
	var width: float = 0.0
	for link: Control in _young.get_children():
		width += link.size.x
	return minf(width, _young.size.x)
