class_name BranchNames
extends RefCounted
## What branches are called.


## Null if the world has no such branch.
static func find(world: WealdWorld, id: int) -> WealdBranch:
	for branch: WealdBranch in world.read_branches():
		if branch.id == id:
			return branch
	return null


static func of(branch: WealdBranch) -> String:
	if branch.untouched:
		return TranslationServer.tr("Untouched")
	if not branch.name.is_empty():
		return branch.name
	if branch.parent < 0:
		return TranslationServer.tr("Original")
	return TranslationServer.tr("Branch {number}").format({"number": branch.id})


## [param wanted], with a number after it if a branch is already called that.
static func unused(world: WealdWorld, wanted: String) -> String:
	const LONGEST: int = 35
	var taken: Array = world.read_branches().map(of)
	var title: String = wanted.left(LONGEST).strip_edges()
	var number: int = 1
	while title in taken:
		number += 1
		title = "%s (%d)" % [wanted.left(LONGEST).strip_edges(), number]
	return title
