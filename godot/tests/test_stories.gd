extends InterfaceCase
## The feed, pausing on events, and the documentary.

const SLICE: float = 0.2


func _is_birth(event: WealdEvent) -> bool:
	return event.kind == "birth"


## Plays a fifth of a second at normal speed, without waiting for it.
func _play_slice() -> void:
	world.advance(SLICE)
	watching.feed._process(SLICE)
	watching.director._process(SLICE)
	stage.camera._process(SLICE)


func test_the_feed_tells_of_many_kinds_and_stays_bounded() -> void:
	await open()
	tap_key(KEY_SPACE)
	var kinds: Dictionary[String, bool] = {}
	for slice: int in 4000:
		_play_slice()
		for event: WealdEvent in watching.feed.get_events().slice(0, 1):
			kinds[event.kind] = true
	for kind: String in ["birth", "death", "hunt_began"]:
		check(kinds.has(kind), "it told of a " + kind)
	check_equal(watching.feed.get_events().size(), Feed.KEPT, "the rows that it keeps")


func test_a_row_of_the_feed_goes_to_the_place() -> void:
	await open()
	var birth: WealdEvent = step_to(_is_birth)
	watching.feed.tell(birth)
	await frames(3)
	check_equal(watching.feed.scroller.size.y, Feed.ROW_HEIGHT, "the room for its first row")
	world.step(2 * Guide.ONGOING_TICKS)
	stage.camera.jump_to(Vector2.ZERO)
	await press(watching.narrator.headline(birth), watching.feed)
	settle()
	check_near(stage.camera.get_centre().distance_to(birth.position), 0.0, 0.1, "the distance")
	check_equal(stage.selected, birth.id, "who is selected")
	tap_key(KEY_SPACE)
	for slice: int in 600:
		_play_slice()
	check_equal(watching.feed.get_events()[0], birth, "the top row, while it is pointed at")


func test_it_pauses_on_the_chosen_kind_of_event_and_no_other() -> void:
	await open()
	tap_key(KEY_P)
	await press("Pause on births")
	await press("Feed hunts")
	tap_key(KEY_ESCAPE)
	var kinds: Array[String] = []
	world.event_occurred.connect(func(event: WealdEvent) -> void: kinds.append(event.kind))
	tap_key(KEY_SPACE)
	for slice: int in 4000:
		if not world.paused:
			_play_slice()
	check(world.paused, "it paused")
	check(kinds.has("birth") and kinds.has("hunt_began"), "for a birth, and not for a hunt")
	var told: Array[WealdEvent] = watching.feed.get_events()
	check_equal(told[0].kind, "birth", "the newest row")
	check_equal(stage.selected, told[0].id, "who is selected")
	check(interface.get_toast().contains("was born"), "it says why: " + interface.get_toast())
	check(
		told.all(func(event: WealdEvent) -> bool: return event.kind != "hunt_began"),
		"hunts are left out of the feed"
	)


func test_the_documentary_finds_hunts_births_and_fights() -> void:
	await open("--size 72 --speed 0")
	tap_key(KEY_V)
	check(not world.paused, "it starts the world")
	var director: Director = watching.director
	var shots: Dictionary[String, bool] = {}
	var captions: PackedStringArray = []
	director.captioned.connect(func(text: String) -> void: captions.append(text))
	var lost: int = 0
	var slices: int = 0
	while slices < 12000 and (shots.size() < Director.SHOTS.size() or slices < 1500):
		slices += 1
		_play_slice()
		var place: Vector2 = WealdPainter.to_picture(world.locate(director.subject))
		if stage.camera.get_view().has_point(place):
			shots[director.shot] = true
		else:
			lost += 1
	check_equal(shots.size(), Director.SHOTS.size(), "kinds of shot, of %s" % [shots.keys()])
	check(lost < slices * 0.06, "its subject was out of view %d times in %d" % [lost, slices])
	check(captions.size() < slices * SLICE / 4.0, "%d captions can be read" % captions.size())
	for words: String in ["goes after", "has given birth", "fight over ground", "lunge"]:
		check(words in "".join(captions), "a caption says `%s`" % words)
	check_equal(watching.caption.get_text(), captions[-1], "the caption on screen")


func test_the_documentary_outlasts_hiding_and_yields_to_the_watcher() -> void:
	await open(SMALL_WORLD + " --documentary --hide-interface")
	await until(func() -> bool: return stage.selected != 0, "it finds a subject")
	check_equal(text_of(interface), watching.caption.get_text(), "all that is on screen")
	drag(Vector2(480, 200), Vector2(560, 240))
	check(not watching.director.is_on and not watching.caption.visible, "a drag ends it")


func test_a_dead_world_is_told_and_breaks_nothing() -> void:
	await open("--size 24 --speed 0")
	for id: int in world.get_frame()["ids"]:
		world.remove_animal(id)
	world.step(3)
	await until_it_says(watching.clock, "Deer  extinct | Wolf  extinct")
	await until_it_says(watching.feed, "The last deer has died")
	while interface.has_dialog():
		tap_key(KEY_ESCAPE)
	for code: Key in [KEY_N, KEY_F, KEY_C, KEY_B, KEY_V]:
		tap_key(code)
	await until_it_says(watching.caption, "Nothing lives here now")
