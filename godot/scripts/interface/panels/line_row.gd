class_name LineRow
extends HBoxContainer
## One shepherded line of the [ShepherdCard].

signal animal_chosen(id: int)
signal let_go_requested(founder: int)

var _line: WealdLine

@onready var _pin: TextureRect = %Pin
@onready var _visit: Button = %Visit


func show_line(line: WealdLine, founder: String, most_members: int) -> void:
	_line = line
	_pin.modulate = TierMarks.line_colour(get_index())
	_visit.text = tr("{name}'s line · {count} of {most}").format(
		{"name": founder, "count": line.members.size(), "most": most_members}
	)


func _on_visit_pressed() -> void:
	animal_chosen.emit(_line.members[0])


func _on_let_go_pressed() -> void:
	let_go_requested.emit(_line.founder)
