extends Case
## Sheets that are not packed, as in the web export, against a server of the test's own.

const FOLDER: String = "user://test_fetched_sprites"

var _server: TCPServer = TCPServer.new()
var _peers: Array[StreamPeerTCP] = []
var _asked: PackedStringArray = []
## What the server sends: a status and a body, or nothing at all for a status of 0.
var _status: int = 200
var _body: PackedByteArray = FileAccess.get_file_as_bytes("res://sprites/leveret_0.webp")


func _process(_delta: float) -> void:
	while _server.is_listening() and _server.is_connection_available():
		_peers.append(_server.take_connection())
	for peer: StreamPeerTCP in _peers:
		peer.poll()
		if peer.get_status() == StreamPeerTCP.STATUS_CONNECTED and peer.get_available_bytes() > 0:
			_asked.append(peer.get_string(peer.get_available_bytes()).get_slice(" ", 1))
			if _status != 0:
				var head: String = "HTTP/1.1 %d -\r\nContent-Length: %d\r\n\r\n"
				peer.put_data((head % [_status, _body.size()]).to_ascii_buffer() + _body)


func _exit_tree() -> void:
	_server.stop()
	for file: String in DirAccess.get_files_at(FOLDER):
		DirAccess.remove_absolute(FOLDER.path_join(file))
	DirAccess.remove_absolute(FOLDER)


func test_a_world_fetches_its_own_pages_once() -> void:
	var main: Main = await _open_with_remote_model("near")
	check_equal(main.stage.sprite_problem, "", "problem")
	check(main.interface.get_toast().contains("Downloading"), "the wait is explained")
	await until(func() -> bool: return main.stage.animals_drawn > 0, "the animals appear")
	check_equal(main.interface.get_toast(), "", "the notice afterwards")
	check(Portraits.new().of("near", FOLDER) != null, "the inspector has a portrait")
	check_equal(main.world.start(), "", "starting again")
	await frames(3)
	check_equal(_asked, PackedStringArray(["/stamp-near_0.webp"]), "what was asked for")


func test_a_failed_download_is_explained_and_can_be_tried_again() -> void:
	var page: PackedByteArray = _body
	_status = 404
	var main: Main = await _open_with_remote_model("far")
	var pages: SpritePages = main.stage.sprites.pages
	for next: Array in [
		["answered 404", 200, "<html>Not here</html>".to_ascii_buffer()],
		["not a whole picture", 200, page.slice(0, 1000)],
		["not a whole picture", 0, page],
		["stopped answering", 200, page],
	]:
		if not await until(main.interface.has_dialog, "a dialog opens"):
			return
		check(pages.failure.contains("far_0.webp") and pages.failure.contains(next[0]), next[0])
		check_equal([main.stage.sprite_problem, main.stage.animals_drawn], ["", 0], "meanwhile")
		_status = next[1]
		_body = next[2]
		pages.patience_seconds = 1.0 if _status == 0 else 30.0
		for button: Button in main.interface.find_children("", "Button", true, false):
			if button.text == "Try again" and button.is_visible_in_tree():
				button.pressed.emit()
	await until(func() -> bool: return main.stage.animals_drawn > 0, "the animals appear")
	check_equal([_asked.size(), main.interface.has_dialog()], [5, false], "tries, and a dialog")


## Every animal is drawn as [param model], whose page only the server has.
func _open_with_remote_model(model: String) -> Main:
	var text: String = FileAccess.get_file_as_string("res://sprites/leveret.json")
	var source: String = JSON.parse_string(text)["source"]
	DirAccess.make_dir_recursive_absolute(FOLDER)
	for each: String in [model, "unused"]:
		var file: FileAccess = FileAccess.open(FOLDER.path_join(each + ".json"), FileAccess.WRITE)
		file.store_string(text.replace("leveret", each).replace(source, "stamp"))
		file.close()
	_server.listen(0, "127.0.0.1")

	var main: Main = await open_viewer("--size 24 --speed 0")
	main.stage.sprites.folder = FOLDER
	main.stage.sprites.pages.address = "http://127.0.0.1:%d/" % _server.get_local_port()
	var looks: PackedStringArray = []
	for species: String in ["deer", "wolf"]:
		for who: String in ["female", "male", "young"]:
			looks.append("species.%s.look.%s=%s" % [species, who, model])
	main.world.overrides = looks
	main.world.start()
	main.stage.paint()
	return main
