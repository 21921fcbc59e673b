extends RefCounted
## Lists the project's files, for the tools and tests that read its sources.


## In the order of their paths, however deep.
static func under(folder: String, extension: String) -> PackedStringArray:
	var paths: PackedStringArray = []
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == extension:
			paths.append(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		paths.append_array(under(folder.path_join(child), extension))
	paths.sort()
	return paths
