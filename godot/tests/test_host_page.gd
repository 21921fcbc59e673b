extends WhatIfCase
## The messages of a page that has the viewer in an iframe.

var _host: HostPage
var _told: Array[Dictionary] = []


func test_a_host_opens_seeks_plays_and_hears_counts() -> void:
	await _open()
	var seed_text: String = "18446744073709551615"
	var opened: Dictionary = await _ask({"weald": "open", "seed": seed_text, "size": 24})
	check_equal([opened["weald"], world.seed, world.get_map_size()], ["done", seed_text, 24], "it")
	check_equal(main.history.keeper.get_worlds().size(), 0, "the worlds that are kept")
	var sought: Dictionary = await _ask({"weald": "seek", "tick": 900})
	check_equal([sought["tick"], sought["month"]], [900.0, 5.0], "the moment")
	check_equal(int(sought["counts"]["deer"]), world.get_head_counts()["deer"], "the deer")
	await _ask({"weald": "play", "speed": 4})
	var has_run_on: Callable = func() -> bool:
		return _told[-1]["weald"] == "state" and _told[-1]["tick"] > 920
	await until(has_run_on, "it tells of later ticks")
	check_equal([(await _ask({"weald": "pause"}))["paused"], world.speed], [true, 4.0], "the pace")


func test_a_bad_message_is_explained_and_changes_nothing() -> void:
	await _open()
	var before: String = world.get_hash()
	var messages: Dictionary[String, Dictionary] = {
		"not `stop`": {"weald": "stop"},
		"no field `load`": {"weald": "open", "load": "/userfs/x"},
		"one of forest": {"weald": "open", "world": "/tmp/mine.toml"},
		"as a string": {"weald": "open", "seed": 1e19},
		"seed": {"weald": "open", "seed": "seven"},
		"typo": {"weald": "open", "code": "0010-1G2D-B24F"},
		"cannot be used with": {"weald": "open", "code": "x", "size": 24},
		"grass.grwth": {"weald": "open", "set": ["grass.grwth=1"]},
		"list of strings": {"weald": "open", "set": [1]},
		"needs a `tick`": {"weald": "seek"},
		"0 or more": {"weald": "seek", "tick": -1},
		"above 0": {"weald": "play", "speed": "fast"},
	}
	for reason: String in messages:
		var answer: Dictionary = await _ask(messages[reason])
		check(
			answer["weald"] == "error" and reason in answer["message"], "%s: %s" % [reason, answer]
		)
	check_equal([world.get_hash(), world.paused], [before, true], "the world")


func _open() -> void:
	await launch()
	_host = HostPage.new(main, func(json: String) -> void: _told.append(JSON.parse_string(json)))
	main.add_child(_host)


func _ask(message: Dictionary) -> Dictionary:
	var id: String = str(_told.size())
	var is_answer: Callable = func(it: Dictionary) -> bool: return it.get("id") == id
	_host.receive(JSON.stringify(message.merged({"id": id})))
	await until(func() -> bool: return _told.any(is_answer), "%s is answered" % message)
	return _told.filter(is_answer)[0]
