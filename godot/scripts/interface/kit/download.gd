class_name Download
extends RefCounted
## Hands the watcher a file: through the browser on the web, and otherwise in their downloads.

## Replaces the system's folder for downloads, unless it is empty.
static var folder: String = ""


## Never replaces a file. Returns a sentence that says where it went, or why it did not.
static func offer(file_name: String, bytes: PackedByteArray, mime_type: String) -> String:
	file_name = file_name.validate_filename()
	if OS.has_feature("web"):
		JavaScriptBridge.download_buffer(bytes, file_name, mime_type)
		return TranslationServer.tr("Downloading {file}").format({"file": file_name})
	var path: String = _unused_path(file_name)
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		var reason: String = error_string(FileAccess.get_open_error())
		return TranslationServer.tr("Cannot write {file}: {reason}").format(
			{"reason": reason, "file": path}
		)
	file.store_buffer(bytes)
	file.close()
	if FileAccess.get_size(path) != bytes.size():
		DirAccess.remove_absolute(path)
		return TranslationServer.tr("Cannot write {file}: is the disk full?").format({"file": path})
	return TranslationServer.tr("Saved {file}").format({"file": path})


## [param stem], with a number if need be, so that files whose names begin with it keep those names.
static func unused_stem(stem: String) -> String:
	var taken: Array = [] if OS.has_feature("web") else Array(DirAccess.get_files_at(_get_folder()))
	var unused: String = stem
	var copy: int = 1
	while taken.any(_begins_with.bind(unused)):
		copy += 1
		unused = "%s-%d" % [stem, copy]
	return unused


static func _begins_with(file: String, stem: String) -> bool:
	return file.begins_with(stem + ".") or file.begins_with(stem + "-")


static func _get_folder() -> String:
	if not folder.is_empty():
		return folder
	var downloads: String = OS.get_system_dir(OS.SYSTEM_DIR_DOWNLOADS)
	var exists: bool = downloads.is_absolute_path() and DirAccess.dir_exists_absolute(downloads)
	return downloads if exists else OS.get_user_data_dir()


static func _unused_path(file_name: String) -> String:
	var into: String = _get_folder()
	var path: String = into.path_join(file_name)
	var copy: int = 1
	while FileAccess.file_exists(path):
		copy += 1
		path = into.path_join(
			"%s-%d.%s" % [file_name.get_basename(), copy, file_name.get_extension()]
		)
	return path
