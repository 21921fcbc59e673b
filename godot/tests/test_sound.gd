extends InterfaceCase
## What is heard, from where, and how loud.

var _sounds: Soundscape
## Each sound's name, tile and volume.
var _heard: Array[Array] = []


func test_the_mixer_plays_and_a_sound_comes_from_its_side() -> void:
	await _open()
	var centre: Vector2 = stage.camera.get_centre()
	for side: float in [-1.0, 1.0]:
		var capture: AudioEffectCapture = AudioEffectCapture.new()
		capture.buffer_length = 2.0
		AudioServer.add_bus_effect(0, capture)
		_sounds.voices.play("howl", centre + side * Vector2(4.0, -4.0), 1.0, 10.0)
		await until(func() -> bool: return capture.get_frames_available() > 30000, "it is mixed")
		var power: Vector2 = Vector2.ZERO
		for sample: Vector2 in capture.get_buffer(30000).slice(15000):
			power += sample * sample
		check(power.length() > 1.0, "something is heard: %s" % power)
		check(side * log(power.y / power.x) > log(4.0), "side %d: %s" % [side, power])
		_sounds.voices.silence()
		AudioServer.remove_bus_effect(0, 0)
	_sounds.voices.play("bark", centre + Vector2(15.0, 0.0), 1.0, 5.0)
	check_near(_heard[-1][2], 0.1, 0.01, "the volume at three times its reach")


func test_sounds_follow_the_hour_the_season_the_zoom_and_the_speed() -> void:
	await _open()
	var day: WealdCalendar = _next(
		func(it: WealdCalendar) -> bool: return it.month == 4 and not it.night
	)
	var night: WealdCalendar = _next(
		func(it: WealdCalendar) -> bool: return it.month == 6 and it.night
	)
	var cold: WealdCalendar = _next(
		func(it: WealdCalendar) -> bool: return it.month == 0 and it.night
	)
	var may: Hearing = Hearing.new(day, 1.0, 1.0, 0.0)
	var july: Hearing = Hearing.new(night, 1.0, 1.0, 0.0)
	var january: Hearing = Hearing.new(cold, 1.0, 1.0, 0.0)
	check(may.birds > 0.8 and may.insects == 0.0, "a spring day has birds")
	check(july.birds == 0.0 and july.insects > 0.3, "a summer night has insects")
	check(january.insects == 0.0 and january.wind > july.wind, "a winter night has wind")
	check(january.howls > july.howls and july.howls > may.howls, "and the most howling")
	var high: Hearing = Hearing.new(day, 0.05, 1.0, 0.0)
	check(high.birds == 0.0 and high.wind > may.wind, "from above there is wind")
	var wet: Hearing = Hearing.new(day, 1.0, 1.0, 1.0)
	check(wet.rain > 0.5 and wet.birds == 0.0, "rain hushes the birds")


func test_hunts_are_heard_and_thin_out_at_high_speed() -> void:
	var counts: Array[int] = []
	for speed: float in [1.0, 8.0, 64.0]:
		await _open()
		_play(60.0, speed, true)
		counts.append(_heard.size())
		for sound: String in ["bark", "hooves", "bird"] if speed == 1.0 else []:
			check(_of(sound).size() > 0, "a %s is heard" % sound)
	check(
		counts[0] > counts[1] and counts[1] > 0 and counts[2] == 0, "sounds a minute: %s" % [counts]
	)
	check(_sounds.wind.level > 0.0, "the wind stays")


func test_a_howl_is_answered_by_another_pack() -> void:
	await _open()
	var packs: Array[int] = []
	_sounds.voices.sounded.connect(
		func(sound: String, tile: Vector2, _volume: float) -> void:
			if sound == "howl":
				var caller: WealdAnimal = world.read_animal(world.find_nearest(tile, 0.01))
				check_equal(caller.species, "wolf", "who howls")
				packs.append(caller.group)
	)
	_play(30.0, 1.0, false)
	check(packs.size() >= 2 and packs[0] != packs[1], "the packs that howled: %s" % [packs])


func test_water_is_heard_beside_it_and_a_pause_is_silent() -> void:
	await _open()
	var levels: Dictionary[String, float] = {"water": 0.0, "grass": 1.0}
	for tile: int in range(0, 1600, 7):
		var place: Vector2 = Vector2(tile % 40, floorf(tile / 40.0))
		var cover: String = world.get_cover(place)
		stage.camera.jump_to(place)
		_sounds._find_water(1.0)
		if cover in levels:
			var level: float = _sounds.water.level
			levels[cover] = (
				maxf(levels[cover], level) if cover == "water" else minf(levels[cover], level)
			)
	check(levels["water"] > 0.4 and levels["grass"] < 0.5 * levels["water"], str(levels))
	world.paused = false
	var wind: Array[Node] = _sounds.wind.get_children()
	var is_playing: Callable = func(it: AudioStreamPlayer2D) -> bool: return it.playing
	await until(wind.all.bind(is_playing), "the wind's second playing starts before its first ends")
	world.paused = true
	await until(func() -> bool: return not wind.any(is_playing), "it fades out")


func test_showers_pass_but_not_in_a_drought_and_sound_changes_nothing() -> void:
	var wet_spells: Array[int] = []
	for severity: float in [0.05, 1.0]:
		await open("--size 16 --speed 0")
		var drought: WealdChange = ToolOptions.usual("drought")
		drought.months = 60
		drought.severity = severity
		check_equal(world.make_change(drought, "Dry", false), "", "the drought")
		wet_spells.append(0)
		for spell: int in 70:
			world.step(int(Showers.SPELL_SECONDS) * WealdWorld.TICKS_PER_SECOND)
			wet_spells[-1] += int(Showers.is_raining(world))
	check(wet_spells[0] in range(1, 20) and wet_spells[1] == 0, "wet spells: %s" % [wet_spells])
	await _open()
	_play(20.0, 1.0, true)
	var state: Array = [world.get_tick(), world.get_hash()]
	await open(SMALL_WORLD + " --tick %d" % state[0])
	check_equal(world.get_hash(), state[1], "the hash of a world that nobody heard")


func test_volume_and_mute_are_remembered() -> void:
	await _open()
	tap_key(KEY_P)
	await frames(2)
	(dialog().find_child("Slider") as HSlider).value = 0.5
	tap_key(KEY_ESCAPE)
	await press("Turn sound off")
	await _open()
	check(AudioServer.is_bus_mute(0), "it is still muted")
	_play(10.0, 1.0, true)
	check_equal([_heard.size(), _sounds.wind.level], [0, 0.0], "what plays while it is")
	tap_shifted(KEY_M)
	check(not AudioServer.is_bus_mute(0) and button("Turn sound off") != null, "the key unmutes")
	check_near(AudioServer.get_bus_volume_linear(0), 0.25, 0.001, "the gain")


func _open() -> void:
	await open()
	_sounds = main.soundscape
	_heard = []
	_sounds.voices.sounded.connect(
		func(sound: String, tile: Vector2, volume: float) -> void:
			_heard.append([sound, tile, volume])
	)


## Listens for [param seconds] of the watcher's time, without waiting for them.
func _play(seconds: float, speed: float, follows_hunts: bool) -> void:
	world.paused = false
	world.speed = speed
	for quarter: int in int(4.0 * seconds):
		world.step(int(speed * WealdWorld.TICKS_PER_SECOND / 4.0))
		if follows_hunts:
			stage.look_at_life()
		_sounds._listen(0.25)
		_sounds.voices.silence()
	world.paused = true


func _of(sound: String) -> Array[Array]:
	return _heard.filter(func(it: Array) -> bool: return it[0] == sound)


func _next(is_wanted: Callable) -> WealdCalendar:
	while not is_wanted.call(world.read_calendar()):
		world.step(30)
	return world.read_calendar()
