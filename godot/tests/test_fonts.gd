extends Case
## The packed fonts by themselves, as in a browser, where the system's fonts are out of reach.


func test_every_typeface_has_the_latin_greek_and_cyrillic_alphabets() -> void:
	var alphabets: Array[Array] = [
		["A", "Z"], ["À", "ɏ"], ["Ḁ", "ỹ"], ["Α", "Ρ"], ["Σ", "ώ"], ["Ѐ", "ӿ"]
	]
	for font: Font in FetchedFonts.FONTS:
		var missing: String = ""
		for ends: Array in alphabets:
			for letter: int in range(ends[0].unicode_at(0), ends[1].unicode_at(0) + 1):
				missing += "" if font.has_char(letter) else char(letter)
		check_equal(missing, "", "letters that %s lacks" % font.resource_path)


func test_fallbacks_leave_the_height_of_a_line_alone() -> void:
	for font: FontVariation in FetchedFonts.FONTS:
		for size: int in range(10, 33):
			check_equal(font.get_height(size), font.base_font.get_height(size), "at %d" % size)


func test_each_font_that_can_be_fetched_has_what_the_index_says() -> void:
	var folder: String = ProjectSettings.globalize_path("res://").path_join("../fonts/fallback")
	for file: String in FetchedFonts.INDEX.data:
		var font: FontFile = FontFile.new()
		font.data = FileAccess.get_file_as_bytes(folder.path_join(file))
		for run: Array in FetchedFonts.INDEX.data[file]:
			check(font.has_char(run[0]) and font.has_char(run[1]), "%s has %s" % [file, run])
	for letter: String in "森もり숲غابةיערवनป่า🐺":
		check(not FetchedFonts.file_for(letter.unicode_at(0)).is_empty(), "a font has " + letter)
