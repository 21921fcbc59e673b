class_name ConnectionCard
extends Card
## The strip along the bottom edge of a served world: the connection's state, round trip and data.

const REFRESH_SECONDS: float = 0.25
const MODES: Dictionary[String, String] = {"follow": "Following", "frames": "Frames"}
const HINTS: Dictionary[String, String] = {
	"follow": "This device runs the world, and checks it against the server's every second.",
	"frames": "The server sends what is in view, and it is shown three seconds later.",
}

var state: Label
var detail: Label

var _world: WealdWorld
var _wait: float = 0.0


func _init(world: WealdWorld) -> void:
	super()
	_world = world
	size_flags_horizontal = Control.SIZE_SHRINK_CENTER
	var row: HBoxContainer = Parts.row(body, 12)
	state = Parts.label(row, "", &"Heading")
	detail = Parts.label(row, "", &"Small")


func _process(delta: float) -> void:
	_wait -= delta
	if _wait <= 0.0 and _world.is_watching():
		_wait = REFRESH_SECONDS
		refresh()


func refresh() -> void:
	var connection: Dictionary = _world.get_connection()
	var is_live: bool = connection["state"] == "live"
	state.text = _describe(connection)
	state.self_modulate = Palette.ACCENT if is_live else Color.WHITE
	var facts: PackedStringArray = []
	if is_live:
		facts.append(MODES[connection["mode"]])
	elif connection["state"] in ["retrying", "connecting"] and not connection["problem"].is_empty():
		facts.append(Words.sentence(connection["problem"]).left(60))
	if connection["round_trip_ms"] >= 0.0:
		facts.append("%s ms round trip" % Words.number(ceili(connection["round_trip_ms"])))
	facts.append("%s used" % _amount(connection["join_bytes"] + connection["stream_bytes"]))
	if connection["desyncs"] > 0:
		facts.append("%s healed" % Words.count(connection["desyncs"], "desync"))
	detail.text = "  ·  ".join(facts)
	tooltip_text = HINTS[connection["mode"]]
	if not connection["fallback"].is_empty():
		tooltip_text += "\nThat is because %s." % connection["fallback"]


static func _describe(connection: Dictionary) -> String:
	match connection["state"]:
		"live":
			return "Live"
		"waiting":
			return "The server is catching up…"
		"retrying":
			return "Trying again in %d s" % ceili(connection["retry_seconds"])
		"resting":
			return "Paused, and receiving nothing"
	return "Connecting…"


static func _amount(bytes: int) -> String:
	return "%.1f kB" % (bytes / 1e3) if bytes < 1e6 else "%.1f MB" % (bytes / 1e6)
