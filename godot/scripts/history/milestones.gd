class_name Milestones
extends RefCounted
## The kinds of notable event in a world's history.

## The weightiest first: where they crowd, the later give way.
const ICONS: Dictionary[String, String] = {
	"extinction": "death",
	"crash": "warning",
	"change": "preferences",
	"high": "high",
	"low": "low",
	"drought": "summer",
}


static func icon_of(milestone: WealdMilestone) -> Texture2D:
	return Icons.named(ICONS[milestone.kind])


static func has_post_mortem(milestone: WealdMilestone) -> bool:
	return milestone.kind in ["extinction", "crash"]


static func weightiest_first(milestones: Array[WealdMilestone]) -> Array[WealdMilestone]:
	var sorted: Array[WealdMilestone] = []
	for kind: String in ICONS:
		sorted.append_array(
			milestones.filter(func(it: WealdMilestone) -> bool: return it.kind == kind)
		)
	return sorted
