class_name FeedRow
extends Button
## One event of the [Feed].

signal chosen(event: WealdEvent)

var event: WealdEvent


func show_event(shown: WealdEvent, narrator: Narrator) -> void:
	event = shown
	icon = Icons.named(Topics.ICONS[Topics.OF_KIND[event.kind]])
	text = narrator.headline(event)
	tooltip_text = "%s\n%s" % [text, Words.date(event.tick)]
	theme_type_variation = Palette.series_variation(narrator.names.index_of(event.species))


func _on_pressed() -> void:
	chosen.emit(event)
