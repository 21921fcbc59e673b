extends AddonCase
## Settings and species as resources.


func _species(like: String, changes: Dictionary) -> WealdSpeciesSettings:
	var species: WealdSpeciesSettings = WealdSpeciesSettings.new()
	species.like = like
	for property: String in changes:
		species.set(property, changes[property])
	return species


func _listed(resource: Resource, property: String) -> Array[Dictionary]:
	return resource.get_property_list().filter(
		func(it: Dictionary) -> bool: return it["name"] == property
	)


func _start(settings: WealdSettings, overrides: PackedStringArray = []) -> Array[String]:
	var world: WealdWorld = WealdWorld.new()
	world.settings = settings
	world.overrides = overrides
	world.size = 32
	var outcome: Array[String] = [world.start(), world.get_hash()]
	world.free()
	return outcome


func test_each_setting_is_a_property_and_only_changes_are_stored() -> void:
	var settings: WealdSettings = WealdSettings.new()
	check_equal(settings.get("grass/growth"), 13.5, "the forest's own")
	check_equal(_listed(settings, "grass/growth")[0]["hint"], PROPERTY_HINT_RANGE, "hint")
	check(_listed(settings, "land/relief").is_empty(), "a table that is off has no keys")
	settings.set("grass/growth", 6.1)
	settings.set("map/torus", true)
	settings.set("map/ponds", 0.2)
	settings.set("map/ponds", settings.property_get_revert("map/ponds"))
	check_equal(Array(settings.changes), ["grass.growth=6.1", "map.torus=true"], "changes")

	var count: int = settings.get_property_list().size()
	settings.set("land/enabled", true)
	settings.set("land/relief", 3)
	check(settings.get_property_list().size() > count, "a table that is on has keys")
	check_equal(settings.get("land/relief"), 3.0, "one of them")
	settings.set("land/enabled", false)
	check_equal(settings.changes.size(), 2, "its changes go with it")

	ResourceSaver.save(settings, "user://settings.tres")
	var stored: WealdSettings = ResourceLoader.load("user://settings.tres", "", 0)
	check(FileAccess.get_file_as_string("user://settings.tres").length() < 200, "a short file")
	check_equal(_start(stored), _start(null, ["grass.growth=6.1", "map.torus=true"]), "the world")
	check(_start(stored) != _start(null), "it differs from the forest")


func test_species_are_changed_renamed_and_borrowed() -> void:
	var settings: WealdSettings = WealdSettings.new()
	var elk: WealdSpeciesSettings = _species("forest/deer", {"name": "elk", "speed/run": 2})
	var wolf: WealdSpeciesSettings = _species("forest/wolf", {"general/founders": 0})
	settings.species = [elk, wolf, _species("planet/hare", {})]
	check(_start(settings)[0].contains("deer"), "wolves cannot hunt what is not there")
	wolf.set("hunting/prey", "[elk, hare]")
	var world: WealdWorld = WealdWorld.new()
	world.settings = settings
	world.size = 32
	add_child(world)
	var counts: Dictionary = world.get_head_counts()
	check(counts["elk"] > 0 and counts["hare"] > 0 and counts["wolf"] == 0, str(counts))
	check_equal(Array(world.read_species()[2].prey), ["elk", "hare"], "prey")

	for bad: Array in [
		[elk, "speed/run", -5, "speed.run"],
		[elk, "name", "wolf", "two species"],
		[elk, "like", "forest/yeti", "planet/lynx"],
		[settings, "world", "tundra", "tundra"],
	]:
		var sound: Variant = bad[0].get(bad[1])
		bad[0].set(bad[1], bad[2])
		check(_start(settings)[0].contains(bad[3]), "`%s` names %s" % [_start(settings)[0], bad[3]])
		bad[0].set(bad[1], sound)
	check_equal(_start(settings)[0], "", "mended")
