extends Case
## The template for translators.

const Template = preload("res://tools/translation_template.gd")
const ProjectFiles = preload("res://tools/project_files.gd")

## These hold proper names, JavaScript, and the checks of command-line options.
const NOT_PROSE: PackedStringArray = [
	"animal_names.gd", "world_names.gd", "browser.gd", "file_chooser.gd", "world_source.gd"
]


func test_the_template_is_fresh() -> void:
	var template: Template = Template.new()
	template.read_project()
	check(template.messages.size() > 300, "%d messages were found" % template.messages.size())
	var committed: String = FileAccess.get_file_as_string(Template.PATH).replace("\r\n", "\n")
	check(
		template.to_text() == committed,
		"it is stale: run `cargo xtask godot --headless --script res://tools/write_template.gd`"
	)


func test_contexts_plurals_and_long_lines_are_gathered() -> void:
	var template: Template = Template.new()
	template.read_script(
		(
			'tr("Home", "key") + str("no") + Engine.tr("Say \\"{a}\\"").format({"a": "no"})\n'
			+ 'tr_n(\n\t(\n"one "\n+ "day"\n),\n\t"days",\n\tcount\n)\nf(tr("Last"), "no")'
		),
		"a.gd"
	)
	var found: Array = template.messages.values().map(
		func(it: Template.Message) -> String: return "|".join([it.context, it.text, it.plural])
	)
	check_equal(found, ["key|Home|", '|Say "{a}"|', "|one day|days", "|Last|"], "the messages")


## This reaches the text that is drawn, and the branches that no other test shows.
func test_no_script_of_the_interface_has_prose_outside_tr() -> void:
	var ignored: RegEx = RegEx.create_from_string(
		r'(?m)^\s*#.*|.*\b(push_warning|printerr)\(.*|&"\w*"|"--.*"|' + Template.CALL
	)
	var literals: RegEx = RegEx.create_from_string(Template.LITERAL)
	var prose: RegEx = RegEx.create_from_string(r'^"[A-Z][a-z]+[ ."]|\b[a-z]{2,} [a-z]{2,}\b')
	var read: int = 0
	for folder: String in ["interface", "history", "remote", "what_if"]:
		for path: String in ProjectFiles.under("res://scripts/" + folder, "gd"):
			if path.get_file() in NOT_PROSE:
				continue
			var rest: String = ignored.sub(FileAccess.get_file_as_string(path), "", true)
			for literal: RegExMatch in literals.search_all(rest):
				read += 1
				var text: String = literal.get_string()
				var is_name: bool = text in ['"Windows"']
				check(is_name or prose.search(text) == null, "%s in %s" % [text, path])
	check(read > 200, "%d literals were read" % read)
