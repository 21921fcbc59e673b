extends InterfaceCase
## Preferences that the first release stored still hold.

const SAMPLE: String = "../tests/saves/release-1/preferences.json"


func test_preferences_of_the_first_release_still_hold() -> void:
	var sample: String = ProjectSettings.globalize_path("res://").path_join(SAMPLE)
	check_equal(DirAccess.copy_absolute(sample, Preferences.file), OK, "copying the sample")
	await open(SMALL_WORLD, Vector2i(1280, 720))
	check(watching.charts.visible and not watching.minimap.visible, "the panels are as they were")
	check_equal(get_window().content_scale_factor, 1.25, "the interface's size")
	check_equal(interface.get_toast(), "", "the welcome, a second time")
	for topic: String in ["hunts", "births", "deaths", "fights", "packs", "extinctions"]:
		check(Topics.pauses(interface.preferences, topic), "it pauses on " + topic)
		check(not Topics.is_in_feed(interface.preferences, topic), "the feed leaves out " + topic)

	interface.preferences.write("welcomed", true)
	var then: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(sample))
	var now: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(Preferences.file))
	for key: String in then:
		check_equal(now.get(key), then[key], "`%s`, once the file is written again" % key)
