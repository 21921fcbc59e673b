class_name LessonQuestion
extends VBoxContainer
## A page's question, with its choices or a place to type.

signal answered(text: String)
## Enter was pressed in the field of one line.
signal submitted

const CHOICE: PackedScene = preload("res://scenes/panels/lesson_choice.tscn")

@onready var _wording: Label = %Wording
@onready var _choices: VBoxContainer = %Choices
@onready var _line: LineEdit = %Line
@onready var _essay: TextEdit = %Essay
@onready var _remark: Label = %Remark


## What has been typed is put back only if the page [param is_turned], so the caret stays put.
func show_page(page: WealdLessonPage, is_turned: bool) -> void:
	var is_name: bool = page.kind == "hand_in"
	_wording.text = tr("What is your name?") if is_name else page.question
	visible = not _wording.text.is_empty()
	_choices.visible = not page.choices.is_empty()
	_line.visible = is_name or page.wants_number
	_essay.visible = not (_choices.visible or _line.visible)
	if is_turned:
		_line.text = page.answer if _line.visible else ""
		_line.placeholder_text = tr("Your name") if is_name else tr("A number")
		_essay.text = page.answer
		_essay.clear_undo_history()
		_list(page.choices)
	for choice: Button in _choices.get_children():
		choice.set_pressed_no_signal(choice.text == page.answer)
		choice.disabled = page.locked and not choice.button_pressed
	_line.editable = not page.locked
	_essay.editable = not page.locked
	_remark.text = ""
	if page.locked:
		_remark.text = tr("You have seen what happened, so your prediction stands.")
	elif page.wants_number and not page.done and not page.answer.is_empty():
		_remark.text = tr("Type just a number, such as 250.")
	_remark.visible = not _remark.text.is_empty()


func _list(choices: PackedStringArray) -> void:
	Rows.clear(_choices)
	for text: String in choices:
		var choice: Button = Rows.add(_choices, CHOICE)
		choice.text = text
		choice.pressed.connect(answered.emit.bind(text))


func _on_line_text_changed(text: String) -> void:
	answered.emit(text)


func _on_line_text_submitted(_text: String) -> void:
	submitted.emit()


func _on_essay_text_changed() -> void:
	answered.emit(_essay.text)
