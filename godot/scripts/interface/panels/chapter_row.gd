class_name ChapterRow
extends HBoxContainer
## One dated sentence of a [LifeStory].

@onready var _icon: TextureRect = %Icon
@onready var _date: Label = %Date
@onready var _text: Label = %Text


func show_chapter(chapter: LifeStory.Chapter) -> void:
	_icon.texture = Icons.named(chapter.icon)
	_date.text = Words.date(chapter.tick)
	_text.text = chapter.text
