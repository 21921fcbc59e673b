class_name NewWorldDialog
extends Dialog
## Founds a world from a name, a kind, a size, a controller and a seed.

signal created

const SIZES: Dictionary[String, int] = {"Small": 48, "Usual": 0, "Large": 160, "Huge": 256}
const MINDS: Dictionary[String, String] = {"Written rules": "", "Neural brains": "neural"}
const BLURBS: Dictionary[String, String] = {
	"forest": "Deer and wolves, on a map with edges.",
	"planet": "Eight species among rocks and living trees, on a globe.",
	"wilderness": "Millions of deer and wolves, in full detail round one wandering spot.",
}

var _keeper: WorldKeeper
var _name: LineEdit
var _kind: Choice
var _blurb: Label
var _size: Choice = Choice.new(SIZES.keys(), 1)
var _minds: Choice = Choice.new(MINDS.keys())
var _seed: LineEdit
var _problem: Label


func _init(keeper: WorldKeeper) -> void:
	super("New world", 420.0)
	_keeper = keeper
	var seed_text: String = str(randi_range(2, 999_999))
	var form: GridContainer = Parts.grid(body, 2)
	form.add_theme_constant_override(&"v_separation", Look.GAP)
	form.add_theme_constant_override(&"h_separation", 14)
	Parts.label(form, "Name", &"Muted")
	_name = Fields.line(form, WorldNames.for_seed(seed_text), "Name", _confirm)
	_name.max_length = WorldsDialog.LONGEST_NAME
	_kind = Choice.new(Array(WealdWorld.get_built_in_worlds()).map(Words.sentence))
	Parts.label(form, "Kind", &"Muted")
	form.add_child(_kind)
	Parts.label(form)
	_blurb = Parts.paragraph(form, "", &"Small")
	_kind.chosen.connect(_describe)
	_describe(_kind.index)
	Parts.label(form, "Size", &"Muted")
	form.add_child(_size)
	Parts.label(form, "Minds", &"Muted")
	form.add_child(_minds)
	Parts.label(form, "Seed", &"Muted")
	_seed = Fields.line(form, seed_text, "Seed", _confirm)
	Parts.paragraph(body, "The same choices always give the same history.", &"Small")
	_problem = Fields.problem(body)
	add_button("Cancel", close)
	add_button("Create", _confirm, true)


func take_focus() -> void:
	_name.grab_focus()


func _describe(kind: int) -> void:
	_blurb.text = BLURBS.get(WealdWorld.get_built_in_worlds()[kind], "")


func _confirm() -> void:
	var kind: String = WealdWorld.get_built_in_worlds()[_kind.index]
	var source: Callable = WorldSource.found.bind(
		_keeper.world, kind, _seed.text, SIZES.values()[_size.index], MINDS.values()[_minds.index]
	)
	if Fields.show_problem(_problem, _keeper.create(_name.text, source)):
		close()
		created.emit()
