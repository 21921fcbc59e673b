class_name MilestoneRow
extends HBoxContainer
## One notable event of an [AccountDialog].

signal explanation_requested(tick: int)

var _tick: int

@onready var _icon: TextureRect = %Icon
@onready var _text: Label = %Text
@onready var _why: Button = %Why


func show_milestone(milestone: WealdMilestone) -> void:
	_tick = milestone.tick
	_why.visible = Milestones.has_post_mortem(milestone)
	_icon.texture = Milestones.icon_of(milestone)
	_icon.modulate = Palette.warning if _why.visible else Palette.muted
	# The text of a collapse has its own date.
	var dated: String = "{event}" if _why.visible else tr("{date}. {event}")
	_text.text = dated.format({"date": Words.date(_tick), "event": milestone.text})


func _on_why_pressed() -> void:
	explanation_requested.emit(_tick)
