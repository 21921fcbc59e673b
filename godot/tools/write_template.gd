extends SceneTree
## Brings the template for translators up to date:
## `cargo xtask godot --headless --script res://tools/write_template.gd`

const Template = preload("res://tools/translation_template.gd")


func _initialize() -> void:
	var template: Template = Template.new()
	template.read_project()
	var file: FileAccess = FileAccess.open(Template.PATH, FileAccess.WRITE)
	if file == null or not file.store_string(template.to_text()):
		printerr("error: cannot write ", Template.PATH)
		quit(1)
		return
	print("%s holds %d messages." % [Template.PATH, template.messages.size()])
	quit()
