class_name Shortcuts
extends RefCounted
## The keys and what they do. The help is written from this list, so it cannot fall behind.

const HARD_TO_SEE: Array[Key] = [KEY_COMMA, KEY_PERIOD]

var entries: Array[Entry] = []


class Entry:
	extends RefCounted

	var group: String
	var title: String
	## How the help writes the key.
	var keys: String
	## With its modifiers' masks, or KEY_NONE for something that is handled elsewhere.
	var key: int = KEY_NONE
	var action: Callable


static func name_of(key: int) -> String:
	var code: int = key & KEY_CODE_MASK
	var is_symbol: bool = code > KEY_SPACE and code < KEY_SPECIAL and code not in HARD_TO_SEE
	var text: String = char(code) if is_symbol else OS.get_keycode_string(code as Key)
	if key & KEY_MASK_SHIFT:
		text = "Shift+" + text
	if key & KEY_MASK_CTRL:
		text = ("Cmd+" if OS.has_feature("macos") else "Ctrl+") + text
	return text.replace("Escape", "Esc")


## [param key] may have KEY_MASK_SHIFT and KEY_MASK_CTRL, which also stands for Command. An empty
## [param title] keeps it out of the help.
func add(group: String, key: int, title: String, action: Callable) -> void:
	describe(group, name_of(key), title)
	entries[-1].key = key
	entries[-1].action = action


## Adds a line to the help alone.
func describe(group: String, keys: String, title: String) -> void:
	var entry: Entry = Entry.new()
	entry.group = group
	entry.keys = keys
	entry.title = title
	entries.append(entry)


## Returns whether [param event] was a shortcut.
func handle(event: InputEventKey) -> bool:
	if not event.pressed or event.echo or event.alt_pressed:
		return false
	var control: int = KEY_MASK_CTRL if event.is_command_or_control_pressed() else 0
	var pressed: int = event.keycode | control | (KEY_MASK_SHIFT if event.shift_pressed else 0)
	# Which symbols need Shift depends on the keyboard, so the character typed counts as well.
	for key: int in [pressed, event.unicode | control]:
		for entry: Entry in entries:
			if entry.key == key and key != KEY_NONE:
				entry.action.call()
				return true
	return false
