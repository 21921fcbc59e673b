class_name LifeDialog
extends Dialog
## An animal's family tree and life story. Each name in the tree leads to that animal's own.

signal animal_chosen(id: int)

const CHAPTER: PackedScene = preload("res://scenes/panels/chapter_row.tscn")

var id: int = 0

var _world: WealdWorld
var _narrator: Narrator
var _favourites: Favourites

@onready var tree: FamilyTree = %Tree
@onready var _kind: Label = %Kind
@onready var _chapters: VBoxContainer = %Chapters
@onready var _empty: Label = %Empty
@onready var _pin: Button = %Pin
@onready var _visit: Button = %Visit


func setup(world: WealdWorld, narrator: Narrator, favourites: Favourites, first: int) -> void:
	_world = world
	_narrator = narrator
	_favourites = favourites
	_show_life(first)


func _show_life(wanted: int) -> void:
	id = wanted
	set_title(_narrator.names.name_of(id))
	var animal: WealdAnimal = _world.read_animal(id)
	_kind.text = tr("Died long ago") if animal == null else _describe(animal)
	_visit.visible = animal != null and animal.alive
	_pin.visible = _visit.visible or _favourites.ids.has(id)
	_show_pinning()
	tree.show_family(_world, _narrator.names, id)
	Rows.clear(_chapters)
	for chapter: LifeStory.Chapter in LifeStory.new(_world, _narrator, id).get_chapters():
		(Rows.add(_chapters, CHAPTER) as ChapterRow).show_chapter(chapter)
	_empty.visible = _chapters.get_child_count() == 0


func _describe(animal: WealdAnimal) -> String:
	var text: String = tr("{animal}, {age} old") if animal.alive else tr("{animal}, lived {age}")
	if not animal.alive and animal.age_months == 0.0:
		text = "{animal}"
	var noun: String = _narrator.names.noun_of(animal)
	text = Words.sentence(text.format({"animal": noun, "age": Words.age(animal.age_months)}))
	if _narrator.is_in_pack(animal):
		var pack: String = _narrator.names.pack_name(animal.group)
		text += Words.DOT + tr("Of the {pack} pack").format({"pack": pack})
	return text


func _show_pinning() -> void:
	_pin.text = tr("Unpin") if _favourites.ids.has(id) else tr("Pin as a favourite")


func _on_tree_chosen(relative: int) -> void:
	_show_life(relative)
	take_focus()


func _on_pin_pressed() -> void:
	_favourites.toggle(id)
	_show_pinning()


func _on_visit_pressed() -> void:
	close()
	animal_chosen.emit(id)
