class_name WorldNames
extends RefCounted
## Suggests what to call a world.

const FIRST: PackedStringArray = [
	"Alder", "Bracken", "Briar", "Elder", "Fallow", "Fern", "Hart", "Hazel", "Rowan", "Thorn", "Yew"
]
const SECOND: PackedStringArray = [
	"Chase", "Combe", "Dene", "Glade", "Heath", "Hollow", "Holt", "Mere", "Reach", "Vale"
]


## The same seed always gets the same name.
static func for_seed(seed_text: String) -> String:
	var digest: PackedByteArray = seed_text.md5_buffer()
	return "%s %s" % [FIRST[digest[0] % FIRST.size()], SECOND[digest[1] % SECOND.size()]]
