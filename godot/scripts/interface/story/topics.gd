class_name Topics
extends RefCounted
## The groups of events that a watcher can ask for, in the feed or as a reason to pause.

const ICONS: Dictionary[String, String] = {
	"hunts": "hunt",
	"births": "birth",
	"deaths": "death",
	"fights": "fight",
	"packs": "territory",
	"extinctions": "warning",
}
const OF_KIND: Dictionary[String, String] = {
	"hunt_began": "hunts",
	"birth": "births",
	"death": "deaths",
	"fight": "fights",
	"dispersed": "packs",
	"pack_formed": "packs",
	"pack_split": "packs",
	"pack_vanished": "packs",
	"extinction": "extinctions",
}


static func is_in_feed(preferences: Preferences, topic: String) -> bool:
	return preferences.read("feed_" + topic, true)


static func pauses(preferences: Preferences, topic: String) -> bool:
	return preferences.read("pause_on_" + topic, false)
