class_name SkipDialog
extends Dialog
## Asks how many years to skip.

signal chosen(years: int)

const USUAL: PackedInt32Array = [1, 5, 10, 50, 100]
const MOST: int = 10_000

var _years: LineEdit
var _problem: Label


func _init() -> void:
	super("Skip ahead", 380.0)
	(
		Parts
		. paragraph(
			body,
			"The world runs as fast as it can. You can stop it, and rewind to anything that you missed.",
			&"Muted"
		)
	)
	var row: HBoxContainer = Parts.row(body, 4)
	_years = Fields.line(row, "10", "Years", _confirm)
	_years.virtual_keyboard_type = LineEdit.KEYBOARD_TYPE_NUMBER
	Parts.label(row, " years   ")
	for years: int in USUAL:
		Parts.button(row, str(years), _years.set_text.bind(str(years)), &"Quiet")
	_problem = Fields.problem(body)
	add_button("Cancel", close)
	add_button("Skip", _confirm, true)


func take_focus() -> void:
	_years.grab_focus()


func _confirm() -> void:
	var text: String = _years.text.strip_edges()
	var years: int = text.to_int() if text.is_valid_int() and text.length() < 9 else 0
	if years < 1 or years > MOST:
		Fields.show_problem(_problem, "give a whole number from 1 to %s" % Words.number(MOST))
		return
	close()
	chosen.emit(years)
