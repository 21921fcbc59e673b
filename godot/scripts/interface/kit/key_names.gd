class_name KeyNames
extends RefCounted
## The keys of the input map's actions, as the help and the tooltips write them.


## "Shift+N", for the first key of [param action].
static func of(action: StringName) -> String:
	var event: InputEventKey = InputMap.action_get_events(action)[0]
	var text: String = without_modifiers(action)
	if event.shift_pressed:
		text = TranslationServer.tr("Shift+{key}").format({"key": text})
	if event.ctrl_pressed:
		text = TranslationServer.tr("Ctrl+{key}").format({"key": text})
	if event.meta_pressed:
		text = TranslationServer.tr("Cmd+{key}").format({"key": text})
	return text


static func without_modifiers(action: StringName) -> String:
	var code: Key = (InputMap.action_get_events(action)[0] as InputEventKey).keycode
	var words: Dictionary[Key, String] = {
		KEY_SPACE: TranslationServer.tr("Space", "key"),
		KEY_COMMA: TranslationServer.tr("Comma", "key"),
		KEY_PERIOD: TranslationServer.tr("Period", "key"),
		KEY_ESCAPE: TranslationServer.tr("Esc", "key"),
		KEY_HOME: TranslationServer.tr("Home", "key"),
		KEY_END: TranslationServer.tr("End", "key"),
	}
	return words.get(code, char(code) if code < KEY_SPECIAL else OS.get_keycode_string(code))


## "Pause (Space)". A phone has no keys to name.
static func after(title: String, action: StringName) -> String:
	if Phone.is_in_use():
		return title
	return TranslationServer.tr("{title} ({key})").format({"key": of(action), "title": title})
