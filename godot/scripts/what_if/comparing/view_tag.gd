class_name ViewTag
extends Card
## Names the branch in one of two views, and gives its head counts.

signal chosen

const MOST_SPECIES: int = 3

@onready var _name: Button = %Name
@onready var _counts: Label = %Counts


## [param side] is 0 for the first of the two. The panels and tools belong to the one that
## [param is_shown].
func show_branch(title: String, side: int, is_shown: bool, counts: Dictionary) -> void:
	_name.text = title
	_name.icon = Icons.named("line_dashed" if side == 0 else "line")
	_name.tooltip_text = title if is_shown else tr("Go to “{branch}”").format({"branch": title})
	theme_type_variation = &"LitBar" if is_shown else &"Bar"
	var facts: PackedStringArray = []
	for species: String in counts if counts.size() <= MOST_SPECIES else {}:
		facts.append("%s %s" % [AnimalNames.title(species), Words.number(counts[species])])
	_counts.text = Words.DOT.join(facts)
	_counts.visible = not facts.is_empty()


func _on_name_pressed() -> void:
	if theme_type_variation != &"LitBar":
		chosen.emit()
