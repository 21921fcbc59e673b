extends WhatIfCase
## A lesson from its first page to the teacher's chart, and anyone's counts over a chart.

const LESSON: String = """format = 1
title = "[b]Deer[/b]"
first_year = 2000
world = { map.size = 24, climate.weather = 0 }
figures.herd = { take = "last", of = "deer" }

[[step]]
kind = "predict"
title = "Guess"
question = "Up or down?"
choices = ["Up", "Cancel"]

[[step]]
kind = "watch"
title = "Look"
until = 2001
charts = ["deer", "histogram of deer.size"]
findings = [{ say = "There are {herd} deer." }]

[[step]]
kind = "intervene"
title = "Change"
question = "How?"
year = 2000
options = [{ label = "No wolves", schedule = [{ cull = { species = "wolf", share = 1 } }] }]

[[step]]
kind = "watch"
title = "Look again"
until = 2001

[[step]]
kind = "compare"
title = "Both"
charts = ["deer", "wolf"]

[[step]]
kind = "explain"
title = "Why"
question = "Why so?"
"""

var _card: LessonCard


func test_a_lesson_is_taken_resumed_handed_in_and_charted() -> void:
	await _begin()
	check("[b]Deer[/b]" in text_of(_card), "markup is shown as it was written")
	check(button("Next", _card).disabled, "a prediction is needed")
	await press("Up", _card)
	await press("Next", _card)
	await _run()
	var deer: int = world.get_head_counts()["deer"]
	check_equal([world.get_tick(), world.paused], [Words.ticks_per_year(), true], "where it stops")
	check("There are %d deer." % deer in text_of(_card), text_of(_card))
	await until_it_says(watching.clock, "2001")

	await _begin()
	check("There are %d deer." % deer in text_of(_card), "it carries on after a restart")
	await press("Next", _card)
	await arrival()
	await press("No wolves", _card)
	await press("Do it", _card)
	await _run()
	await press("Next", _card)
	await abreast()
	check_equal(branch_names(), ["Untouched", "No wolves"], "the branches")
	check(not what_if.comparing.card.visible, "the lesson's charts stand for the comparison's")
	await press("Next", _card)
	check(what_if.comparing.pair.is_empty(), "the comparison ends with its page")
	await _write_in("Essay", "No hunters")
	await press("Next", _card)
	await _write_in("Line", "A/B")
	await press("Save my work", _card)

	await launch()
	check(not interface.lessons.is_open(), "another world has no lesson")
	_drop(["[b]Deer[_b] - A_B.html", "lesson.toml"])
	await until_it_says(dialog(), "1 student")
	check("“lesson.toml” is left out" in text_of(dialog()), "a wrong file is named")
	var chart: WealdChart = (dialog() as ClassDialog).chart.plot.chart
	check_equal(chart.series[0].points[-1], Vector2(2001, deer), "the end of the first run")
	dialog().get_node("%Names").item_selected.emit(1)
	check("Why so?\n→ No hunters" in text_of(dialog()), text_of(dialog()))


func test_a_lesson_comes_from_the_list_or_a_link_and_a_wrong_one_names_its_line() -> void:
	await launch()
	_write("wrong.toml", LESSON.replace("{herd}", "{heard}"))
	_drop(["wrong.toml"])
	await until_it_says(dialog(), "line 18: there is no figure or answer `heard`")
	for title: String in WealdLesson.get_built_in_names():
		var lesson: WealdLesson = WealdLesson.new()
		lesson.open_named(title)
		check(lesson.get_title() in text_of(dialog()), "the list has " + title)
	dialog().close()

	_write("lesson.toml", LESSON)
	_drop(["lesson.toml"])
	var link: String = Browser.lesson_link(interface.lessons.player.lesson.get_link())
	var first: int = main.history.keeper.get_open_id()
	tap_shifted(KEY_L)
	await press("Start again", dialog())
	check(main.history.keeper.get_open_id() != first, "starting again takes a new world")
	main.history.keeper.create("Plain", WorldSource.found.bind(world, "forest", "2", 24))
	check_equal([interface.lessons.is_open(), Words.year_of(0)], [false, 1], "a plain world")
	tap_key(KEY_L)
	await press("Enter a code", dialog())
	await type(link)
	tap_key(KEY_ENTER)
	await until_it_says(interface, "Up or down?")
	check_equal(main.history.keeper.get_worlds().size(), 3, "the link carries on, in no new world")


func test_counts_are_laid_over_the_chart() -> void:
	await launch()
	_write("wrong.csv", "year,deer\n1959,12 or so")
	_drop(["wrong.csv"])
	await until_it_says(dialog(), "line 2")
	dialog().close()
	_write("mine.csv", "Our counts\n\nYear;Wolves;Deer\n1959;3;40\n1961;4;900")
	_drop(["mine.csv"])
	await until_it_says(dialog(), "Wolf: 2 counts")
	dialog().get_node("%Year").text = "1958"
	await press("Lay them over", dialog())
	var year: int = Words.ticks_per_year()
	var deer: LineChart.Line = watching.charts.grazers.get_lines()[0]
	check_equal(
		deer.counted, PackedVector2Array([Vector2(year, 40), Vector2(3 * year, 900)]), "deer"
	)
	check_equal([deer.highest, watching.charts.hunters.reach], [900.0, 3 * year], "the axes")
	check(screenshot() != null and watching.charts.visible, "the chart is drawn")
	await press("Hide counts")
	check(watching.charts.grazers.get_lines()[0].counted.is_empty(), "they can be hidden")


func _write(file: String, text: String) -> void:
	FileAccess.open(scratch(file), FileAccess.WRITE).store_string(text)


func _drop(files: Array[String]) -> void:
	get_window().files_dropped.emit(PackedStringArray(files.map(scratch)))


func _begin() -> void:
	_write("lesson.toml", LESSON)
	await launch("--speed 0 --lesson " + scratch("lesson.toml"))
	main.get_node("Pacing").free()
	_card = interface.lessons.player.card


## A student's own choice of speed spares the test the wait that makes a step watchable.
func _run() -> void:
	await until_it_says(_card, "Run to 2001")
	await press("Run to", _card)
	world.speed = 5000.0
	await until(func() -> bool: return _card.page.done, "the step ends")
	world.speed = 1.0
	screenshot()


func _write_in(field: String, text: String) -> void:
	await frames(2)
	click(middle_of(_card.question.get_node("%" + field)))
	await type(text)
