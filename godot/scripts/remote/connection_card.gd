class_name ConnectionCard
extends Card
## The strip along the bottom edge of a served world: the connection's state, round trip and data.

signal what_if_requested

const REFRESH_SECONDS: float = 0.25

var _world: WealdWorld
var _wait: float = 0.0

@onready var state: Label = %State
@onready var detail: Label = %Detail


func _ready() -> void:
	set_process(false)


func _process(delta: float) -> void:
	_wait -= delta
	if _wait <= 0.0 and _world.is_watching():
		_wait = REFRESH_SECONDS
		refresh()


func setup(world: WealdWorld) -> void:
	_world = world
	show()
	set_process(true)


func refresh() -> void:
	var connection: WealdConnection = _world.read_connection()
	state.text = _describe(connection)
	state.theme_type_variation = &"AccentHeading" if connection.state == "live" else &"Heading"
	detail.text = Words.DOT.join(_facts(connection))
	tooltip_text = tr("The server sends what is in view, and it is shown three seconds later.")
	if connection.mode == "follow":
		tooltip_text = tr(
			"This device runs the world, and checks it against the server's every second."
		)
	if not connection.fallback.is_empty():
		tooltip_text += (
			"\n" + tr("That is because {reason}.").format({"reason": connection.fallback})
		)


func _on_what_if_pressed() -> void:
	what_if_requested.emit()


func _describe(connection: WealdConnection) -> String:
	match connection.state:
		"live":
			return tr("Live")
		"waiting":
			return tr("The server is catching up…")
		"retrying":
			return Words.counted(tr("Trying again in {count} s"), ceili(connection.retry_seconds))
		"resting":
			return tr("Paused, and receiving nothing")
	return tr("Connecting…")


func _facts(connection: WealdConnection) -> PackedStringArray:
	var facts: PackedStringArray = []
	if connection.state == "live":
		facts.append(tr("Following") if connection.mode == "follow" else tr("Frames"))
	elif connection.state in ["retrying", "connecting"] and not connection.problem.is_empty():
		facts.append(Words.sentence(connection.problem).left(60))
	if connection.round_trip_ms >= 0.0:
		facts.append(Words.counted(tr("{count} ms round trip"), ceili(connection.round_trip_ms)))
	var bytes: int = connection.join_bytes + connection.stream_bytes
	var used: String = tr("{amount} kB used") if bytes < 1e6 else tr("{amount} MB used")
	var amount: String = Words.decimal("%.1f" % (bytes / (1e3 if bytes < 1e6 else 1e6)))
	facts.append(used.format({"amount": amount}))
	var desyncs: int = connection.desyncs
	if desyncs > 0:
		var healed: String = tr_n("{count} desync healed", "{count} desyncs healed", desyncs)
		facts.append(Words.counted(healed, desyncs))
	return facts
