class_name SkipDialog
extends Dialog
## Asks how many years to skip.

signal chosen(years: int)

const MOST: int = 10_000

@onready var _years: LineEdit = %Years
@onready var _problem: ProblemLabel = %Problem


func take_focus() -> void:
	_years.grab_focus()


func _confirm() -> void:
	var text: String = _years.text.strip_edges()
	var years: int = text.to_int() if text.is_valid_int() and text.length() < 9 else 0
	if years < 1 or years > MOST:
		_problem.report(Words.counted(tr("give a whole number from 1 to {count}"), MOST))
		return
	close()
	chosen.emit(years)


func _on_suggestion_pressed(button: Button) -> void:
	_years.text = button.text
