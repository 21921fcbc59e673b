extends SceneTree
## Prints the licences of the engine and of everything built into it.


func _initialize() -> void:
	print(Engine.get_license_text())
	for component: Dictionary in Engine.get_copyright_info():
		print(component["name"])
		for part: Dictionary in component["parts"]:
			for holder: String in part["copyright"]:
				print("    Copyright ", holder)
			print("    Licence: ", part["license"])
	var texts: Dictionary = Engine.get_license_info()
	for licence: String in texts:
		print("\n--- %s ---\n\n%s" % [licence, texts[licence]])
	quit()
