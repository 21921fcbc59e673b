class_name QuestionDialog
extends Dialog
## Asks for a confirmation, or for a line of text.

var field: LineEdit

var _act: Callable
var _problem: Label
var _cancel: Button


## [param act] does what was asked, and returns what went wrong or "". It is given the text, if
## [method ask_for_text] was called.
func _init(title: String, explanation: String, verb: String, act: Callable) -> void:
	super(title, 420.0)
	_act = act
	if not explanation.is_empty():
		Parts.paragraph(body, explanation, &"Muted")
	_problem = Fields.problem(body)
	_cancel = add_button("Cancel", close)
	add_button(verb, _confirm, true)


func ask_for_text(text: String, hint: String, longest: int = 0) -> QuestionDialog:
	field = Fields.line(body, text, hint, _confirm)
	field.max_length = longest
	body.move_child(_problem, -1)
	return self


## Enter alone never confirms what cannot be undone.
func take_focus() -> void:
	(_cancel if field == null else field).grab_focus()


func _confirm() -> void:
	if Fields.show_problem(_problem, _act.call() if field == null else _act.call(field.text)):
		close()
