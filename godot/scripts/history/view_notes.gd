class_name ViewNotes
extends RefCounted
## Where the watcher was looking and at whom, and their lesson, as text to keep with a world.


static func take(stage: Stage, favourites: Favourites, lesson: String) -> String:
	var camera: StageCamera = stage.camera
	var notes: Dictionary = {
		"x": camera.get_centre().x,
		"y": camera.get_centre().y,
		"zoom": camera.zoom.x,
		"globe": camera.is_over_globe,
		"selected": stage.selected,
		"following": camera.following,
		"favourites": Array(favourites.ids),
	}
	return (
		JSON.stringify(notes) if lesson.is_empty() else with_lesson(JSON.stringify(notes), lesson)
	)


static func with_lesson(text: String, lesson: String) -> String:
	return JSON.stringify(_parse(text).merged({"lesson": lesson}, true))


## What [method WealdLesson.store] gave, or "".
static func get_lesson(text: String) -> String:
	return _read(_parse(text), "lesson", "")


## Pins the favourites of [param text], and no others.
static func restore_favourites(text: String, favourites: Favourites) -> void:
	var listed: Array = _read(_parse(text), "favourites", [])
	favourites.ids = listed.filter(func(id: Variant) -> bool: return id is float and id > 0.0)


## Returns false, and leaves the view alone, if [param text] is empty or damaged.
static func restore_view(text: String, stage: Stage) -> bool:
	var notes: Dictionary = _parse(text)
	var centre: Vector2 = Vector2(_read(notes, "x", INF), _read(notes, "y", INF))
	var zoom: float = _read(notes, "zoom", 0.0)
	if not centre.is_finite() or zoom <= 0.0:
		return false
	centre = centre.clamp(Vector2.ZERO, stage.camera.shape.extent)
	if _read(notes, "globe", false) and stage.camera.shape.has_globe:
		stage.look_at_globe(centre)
		stage.look_at_globe(centre, zoom / stage.camera.zoom.x)
	else:
		stage.camera.jump_to(centre, zoom)
	var selected: int = int(_read(notes, "selected", 0.0))
	stage.selected = selected if stage.world.read_animal(selected) != null else 0
	stage.camera.follow(int(_read(notes, "following", 0.0)))
	return true


static func _parse(text: String) -> Dictionary:
	var json: JSON = JSON.new()
	return json.data if json.parse(text) == OK and json.data is Dictionary else {}


static func _read(notes: Dictionary, key: String, fallback: Variant) -> Variant:
	return notes[key] if typeof(notes.get(key)) == typeof(fallback) else fallback
