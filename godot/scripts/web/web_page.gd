class_name WebPage
extends RefCounted
## Joins the viewer to the page of the web export, `export/page.html`.


## Does nothing outside a browser.
static func join(main: Main) -> void:
	if not OS.has_feature("web"):
		return
	main.add_child(FetchedFonts.new())
	# Someone else's page may lack this.
	if JavaScriptBridge.eval("'weald' in window"):
		var page: JavaScriptObject = JavaScriptBridge.get_interface("weald")
		main.add_child(Pasting.new(page))
		main.add_child(ContextRecovery.new(main, page))
