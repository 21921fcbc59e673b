class_name Remote
extends Node
## Shows a server's world. It carries the node's messages over a WebSocket, and says what is seen.

## The node has left the server, and its world is now a private copy.
signal copied

const PRIVATE_COPY: String = "res://scenes/dialogs/private_copy_dialog.tscn"
## Frames cover this many tiles beyond the view, so that a slow pan finds its animals in place.
const MARGIN_TILES: float = 10.0

var card: ConnectionCard

var _world: WealdWorld
var _stage: Stage
var _interface: Interface
## Whether it is waiting for the whole world, of which frames show only a part.
var _wants_copy: bool = false
var _address: String
var _socket: WebSocketPeer
var _was_open: bool = false
var _browser: Browser = Browser.new()


func _init(world: WealdWorld, stage: Stage, interface: Interface) -> void:
	_world = world
	_stage = stage
	card = interface.connection_card
	card.setup(world)
	_interface = interface
	card.what_if_requested.connect(_offer_copy)
	interface.shortcuts.bind(&"toggle_what_if", _offer_copy)
	# A hidden tab gets no frame in which to hang up.
	_browser.leaving.connect(_exchange)


func _process(_delta: float) -> void:
	if _world.is_started() and _stage.visible:
		_world.set_interest(_tiles_in_view(), _stage.selected)
	_exchange()
	if _wants_copy:
		_await_copy()


## Returns what is wrong with the options, or "".
func start(options: ViewerOptions) -> String:
	for option: String in ViewerOptions.OWN_WORLD + ["speed"]:
		if options.has(option):
			return "--watch cannot be used with --%s" % option
	var named: WealdAddress = WealdWorld.parse_address(Browser.resolve(options.text("watch")))
	if not named.problem.is_empty():
		return named.problem
	_address = named.address
	return _world.watch(options.text("mode", "follow"), _stage.sprites.list_models())


## Waits until there is a world to show. If it [param gives_up], it returns the first failure.
func reach_world(gives_up: bool) -> String:
	while not _world.is_started():
		var problem: String = _world.read_connection().problem
		if gives_up and not problem.is_empty():
			return "%s: %s" % [_address, problem]
		await get_tree().process_frame
	return _stage.sprite_problem


func _offer_copy() -> void:
	(_interface.open_dialog(PRIVATE_COPY) as QuestionDialog).setup(_ask_for_copy)


## Returns what went wrong, or "".
func _ask_for_copy() -> String:
	_wants_copy = true
	_try_to_copy()
	if _wants_copy:
		_interface.toast(tr("Fetching the whole world…"))
		_world.paused = false
	return ""


func _try_to_copy() -> void:
	if _world.take_private_copy().is_empty():
		_wants_copy = false
		set_process(false)
		_hang_up()
		card.hide()
		queue_free()
		copied.emit()


func _await_copy() -> void:
	var fallback: String = _world.read_connection().fallback
	_wants_copy = fallback.is_empty()
	if _wants_copy:
		_try_to_copy()
	else:
		_interface.toast(tr("No copy can be made, because {reason}.").format({"reason": fallback}))


func _hang_up() -> void:
	if _socket != null:
		_socket.close()
		_socket = null


func _exchange() -> void:
	var is_minimised: bool = get_window().mode == Window.MODE_MINIMIZED
	_world.set_resting(_world.paused or is_minimised or _browser.is_hidden)
	if _socket != null:
		_listen()
	var order: WealdOrder = _world.next_order()
	while order != null:
		match order.kind:
			"connect":
				_dial()
			"send" when _socket.get_ready_state() == WebSocketPeer.STATE_OPEN:
				_socket.send(order.bytes)
			"close":
				_hang_up()
		order = _world.next_order()


func _dial() -> void:
	_socket = WebSocketPeer.new()
	_socket.inbound_buffer_size = 2 * WealdWorld.LARGEST_MESSAGE
	_was_open = false
	# If this fails the socket stays closed, which the next frame reports.
	_socket.connect_to_url(_address)


func _listen() -> void:
	_socket.poll()
	var state: WebSocketPeer.State = _socket.get_ready_state()
	_was_open = _was_open or state == WebSocketPeer.STATE_OPEN
	for packet: int in _socket.get_available_packet_count():
		_world.deliver(_socket.get_packet())
	if state == WebSocketPeer.STATE_CLOSED:
		var usual: String = (
			tr("the server hung up") if _was_open else tr("the server cannot be reached")
		)
		var reason: String = _socket.get_close_reason()
		_world.report_loss(usual if reason.is_empty() else reason)


func _tiles_in_view() -> Rect2:
	var view: Rect2 = _stage.camera.get_view()
	var lifts: Vector2 = _stage.camera.shape.surface.get_lifts()
	view = view.grow_individual(0.0, -lifts.x, 0.0, lifts.y)
	var tiles: Rect2 = Rect2(WealdPainter.to_tiles(view.get_center()), Vector2.ZERO)
	if _stage.camera.altitude > 0.0:
		return tiles.grow(_world.get_map_size())
	for corner: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]:
		tiles = tiles.expand(WealdPainter.to_tiles(view.position + view.size * corner))
	return tiles.grow(MARGIN_TILES)
