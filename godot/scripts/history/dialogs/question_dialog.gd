class_name QuestionDialog
extends Dialog
## Asks for a confirmation, or for a line of text if its scene shows the field. Each question is a
## scene that inherits question_dialog.tscn.

var _act: Callable

@onready var _explanation: Label = %Explanation
@onready var _field: LineEdit = %Field
@onready var _problem: ProblemLabel = %Problem
@onready var _cancel: Button = %Cancel


## [param act] does what was asked, and returns what went wrong or "". It is given the text of the
## field, if that shows, which starts as [param text].
func setup(act: Callable, text: String = "") -> void:
	_act = act
	_field.text = text
	_field.select_all()


func explain(text: String) -> void:
	_explanation.text = text


## Enter alone never confirms what cannot be undone.
func take_focus() -> void:
	(_field if _field.visible else _cancel).grab_focus()


func _confirm() -> void:
	if _problem.report(_act.call(_field.text) if _field.visible else _act.call()):
		close()
