class_name LessonRow
extends PanelContainer
## One lesson in the list.

signal open_requested
signal restart_requested
signal link_requested

@onready var _title: Label = %Title
@onready var _summary: Label = %Summary
@onready var _open: Button = %Open
@onready var _restart: Button = %Restart
@onready var _link: ActionButton = %CopyLink


func show_lesson(lesson: WealdLesson, is_begun: bool) -> void:
	var parts: Dictionary = {"lesson": lesson.get_title()}
	_title.text = lesson.get_title()
	_summary.text = lesson.get_summary()
	_open.text = tr("Carry on") if is_begun else tr("Start")
	_open.accessibility_description = lesson.get_title()
	_restart.visible = is_begun
	_restart.accessibility_description = lesson.get_title()
	_link.set_title(tr("Copy a link to “{lesson}”").format(parts))


func _on_open_pressed() -> void:
	open_requested.emit()


func _on_restart_pressed() -> void:
	restart_requested.emit()


func _on_copy_link_pressed() -> void:
	link_requested.emit()
