extends HistoryCase
## Keeping, resuming and sharing worlds, by keyboard in the smallest window.


func _stored() -> String:
	return FileAccess.get_md5(scratch("worlds/1/autosave"))


## As if the viewer had been closed this long ago.
func _backdate(seconds: float) -> void:
	var path: String = scratch("worlds/1/card.json")
	var card: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path))
	var kept: Dictionary = {"name": card["name"], "keeps_time": card["keeps_time"]}
	kept["saved_at"] = Time.get_unix_time_from_system() - seconds
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(kept))


func test_closing_and_reopening_resumes_the_world_with_its_past() -> void:
	await launch()
	main.world.step(1000)
	var state: Array = [main.world.get_hash(), main.world.get_record(0, YEAR, 99)]
	await launch()
	check_equal([main.world.get_hash(), main.world.get_record(0, YEAR, 99)], state, "the world")
	check_equal(names().size(), 1, "the worlds kept")


func test_it_autosaves_while_it_plays_and_falls_back_on_the_save_before() -> void:
	await launch_kept()
	var first: String = _stored()
	main.history.travel.go_to(500)
	await until(func() -> bool: return _stored() not in [first, ""], "it autosaves by itself")
	var good: String = main.world.get_hash()
	main.world.step(100)
	await close_viewer()
	FileAccess.open(scratch("worlds/1/autosave"), FileAccess.WRITE).store_string("cut sho")
	await launch()
	check_equal(main.world.get_hash(), good, "the hash")
	check(main.interface.get_toast().contains("damaged"), "it says so")

	await close_viewer()
	for file: String in ["autosave", "autosave.previous"]:
		FileAccess.open(scratch("worlds/1/" + file), FileAccess.WRITE).store_string(file)
	await launch()
	check(dialog_text().contains("cannot be opened"), "with both spoilt it says so")
	await close_viewer()
	check_equal(_stored(), "autosave".md5_text(), "and leaves them alone")


func test_a_world_named_by_options_is_only_visited() -> void:
	await launch_kept()
	main.world.step(300)
	await close_viewer()
	var stored: String = _stored()
	for line: String in ["--seed 7 --size 24", "--json", "--tick 0"]:
		await launch(line)
		main.options = ViewerOptions.new([])
		check_equal(main.world.get_tick(), 0, "the tick at which `%s` opens" % line)
		main.world.step(10)
		main.history.keeper.save_now()
	check_equal([_stored(), names()], [stored, ["Small"]], "the library")


func test_worlds_are_created_renamed_reopened_and_deleted() -> void:
	await launch_kept()
	main.world.step(200)
	var small: String = main.world.get_hash()
	tap_key(KEY_L)
	await press("New world")
	await enter("Second")
	check_equal([names(), dialog() == null], [["Second", "Small"], true], "after creating")
	tap_key(KEY_L)
	await press("Rename Small")
	await enter("First")
	await press("Open")
	check_equal(main.world.get_hash(), small, "the reopened world")
	tap_key(KEY_L)
	await press("Delete Second")
	tap_key(KEY_ENTER)
	check_equal(names(), ["First", "Second"], "Enter alone deletes nothing")
	await press("Delete Second")
	await press("Delete")
	check_equal(names(), ["First"], "after deleting")
	await press("Rename First")
	tap_key(KEY_ESCAPE)
	check(dialog() is WorldsDialog, "one Escape leaves a field's dialog")


func test_a_copied_code_founds_the_same_world_and_a_typo_founds_none() -> void:
	await launch("--seed 18446744073709551615 --size 24 --tick 40")
	var original: String = main.world.get_hash()
	tap_key(KEY_L)
	await press("Copy code")
	var code: String = DisplayServer.clipboard_get()
	await press("Enter a code")
	await enter(code.left(-1) + ("0" if code[-1] != "0" else "1"))
	check(dialog_text().contains("typo") and names().is_empty(), "a typo is reported")
	await enter("https://example.org/weald/?code=%s&tick=40" % code.to_lower())
	await arrival()
	check_equal([main.world.get_hash(), names().size()], [original, 1], "the pasted link")


func test_a_custom_world_is_shared_as_a_file() -> void:
	await launch("--size 24 --set grass.growth=5 --tick 40")
	var original: String = main.world.get_hash()
	tap_key(KEY_L)
	check(dialog_text().contains("Share it as a file"), "it says that there is no code")
	await press("Save file")
	var file: String = scratch(DirAccess.get_files_at(scratch(""))[0])
	await launch("--size 24")
	get_window().files_dropped.emit(PackedStringArray(["res://icon.svg"]))
	check(dialog_text().contains("not a Weald save"), "a foreign file is refused")
	dialog().close()
	get_window().files_dropped.emit(PackedStringArray([file]))
	check_equal([main.world.get_hash(), names().size()], [original, 1], "the dropped file")


func test_only_a_world_that_keeps_time_catches_up_and_tells_what_happened() -> void:
	await launch_kept()
	await close_viewer()
	_backdate(720.0)
	await launch()
	await arrival()
	check_equal(main.world.get_tick(), 0, "the tick of one that does not")
	tap_key(KEY_L)
	await press("Keep time")
	await close_viewer()
	_backdate(720.0)
	await launch()
	await arrival()
	check_near(main.world.get_tick(), YEAR + 450, 450, "the tick after twelve minutes away")
	check(dialog() != null and dialog_text().contains("While you were away"), "an account")

	await close_viewer()
	_backdate(1e8)
	await launch()
	var owed: int = main.history.travel.get_destination() - main.world.get_tick()
	check_equal(owed, 50 * YEAR, "the ticks owed after years away")
	tap_key(KEY_ESCAPE)
	check(main.world.get_seek().is_empty(), "Escape stops it")


func test_eight_hours_without_a_frame_cost_at_most_a_year() -> void:
	await launch_kept()
	main.world.paused = false
	main.world.speed = 0.0
	main.history.keeper.last_watched -= 8 * 3600.0
	await frames(2)
	await arrival()
	check_equal(main.world.get_tick(), YEAR, "the tick")
