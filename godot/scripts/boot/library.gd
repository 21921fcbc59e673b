extends RefCounted
## Where the simulation's library and its sources are, and whether it needs building.
## Nothing under boot/ may name a class of the library, or a global class: neither may exist yet.

const EXTENSION: String = "res://addons/weald/weald.gdextension"


static func is_loaded() -> bool:
	return ClassDB.class_exists(&"WealdWorld")


## The library's file for this system, or "" on a system that the extension does not list.
static func path() -> String:
	var config: ConfigFile = ConfigFile.new()
	if config.load(EXTENSION) != OK:
		return ""
	for tags: String in config.get_section_keys("libraries"):
		if Array(tags.split(".")).all(OS.has_feature):
			var file: String = config.get_value("libraries", tags)
			return ProjectSettings.globalize_path(EXTENSION.get_base_dir().path_join(file))
	return ""


static func exists() -> bool:
	return FileAccess.file_exists(path())


static func needs_building() -> bool:
	if not exists():
		return true
	var newest: int = _last_change_under(_checkout().path_join("rust"))
	for file: String in ["Cargo.toml", "Cargo.lock"]:
		newest = maxi(newest, FileAccess.get_modified_time(_checkout().path_join(file)))
	return newest > FileAccess.get_modified_time(path())


static func has_sources() -> bool:
	return OS.has_feature("editor") and FileAccess.file_exists(manifest())


static func manifest() -> String:
	return _checkout().path_join("Cargo.toml")


## Cargo's file, or "" without Rust. An editor started from the desktop often lacks the
## shell's PATH, so this also looks where rustup installs.
static func find_cargo() -> String:
	var windows: bool = OS.has_feature("windows")
	var folders: PackedStringArray = OS.get_environment("PATH").split(";" if windows else ":")
	var home: String = OS.get_environment("CARGO_HOME")
	if home.is_empty():
		home = OS.get_environment("USERPROFILE" if windows else "HOME").path_join(".cargo")
	folders.append(home.path_join("bin"))
	for folder: String in folders:
		var cargo: String = folder.path_join("cargo.exe" if windows else "cargo")
		if FileAccess.file_exists(cargo):
			return cargo
	return ""


static func _checkout() -> String:
	return ProjectSettings.globalize_path("res://").path_join("..").simplify_path()


static func _last_change_under(folder: String) -> int:
	var newest: int = 0
	for file: String in DirAccess.get_files_at(folder):
		newest = maxi(newest, FileAccess.get_modified_time(folder.path_join(file)))
	for child: String in DirAccess.get_directories_at(folder):
		newest = maxi(newest, _last_change_under(folder.path_join(child)))
	return newest
