extends SceneTree
## Runs every `test_*` method of every `test_*.gd` beside it, or those whose file or method name
## contains one of the words after `--`. A test fails if a check fails, if the engine logs an error,
## if it checks nothing, or if it hangs.

const FOLDER: String = "res://tests"
const TIMEOUT_MSEC: int = 300000

var _errors: ErrorLog = ErrorLog.new()
var _passed: int = 0
var _failed: int = 0


class ErrorLog:
	extends Logger

	var lines: PackedStringArray = []

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		if error_type != ERROR_TYPE_WARNING:
			lines.append("%s %s (%s:%d)" % [code, rationale, file, line])


func _initialize() -> void:
	OS.add_logger(_errors)
	# The tests read English, whatever the language of the machine.
	TranslationServer.set_locale("en")
	await process_frame
	for file: String in DirAccess.get_files_at(FOLDER):
		if file.begins_with("test_") and file.ends_with(".gd"):
			await _run_file(file)
	OS.remove_logger(_errors)
	print("%d passed, %d failed" % [_passed, _failed])
	quit(0 if _failed == 0 and _passed > 0 else 1)


func _run_file(file: String) -> void:
	var script: GDScript = load(FOLDER.path_join(file))
	if script == null or not script.can_instantiate():
		_record(file, ["it does not compile"], 0)
		return
	var filters: Array = Array(OS.get_cmdline_user_args())
	for method: Dictionary in script.get_script_method_list():
		var title: String = "%s: %s" % [file.get_basename(), method["name"]]
		if (
			method["name"].begins_with("test_")
			and (filters.is_empty() or filters.any(title.contains))
		):
			await _run_test(script.new(), method["name"], title)


func _run_test(test: Case, method: String, title: String) -> void:
	var started: int = Time.get_ticks_msec()
	_errors.lines.clear()
	root.add_child(test)
	test.run(method)
	while not test.is_finished and Time.get_ticks_msec() - started < TIMEOUT_MSEC:
		await process_frame
	var failures: PackedStringArray = test.failures
	if not test.is_finished:
		failures.append("it did not finish")
	elif test.checks == 0:
		failures.append("it checked nothing")
	test.queue_free()
	await process_frame
	_record(title, failures + _errors.lines, Time.get_ticks_msec() - started)


func _record(title: String, failures: PackedStringArray, msec: int) -> void:
	print("%s  %s (%.1f s)" % ["ok    " if failures.is_empty() else "FAILED", title, msec / 1000.0])
	for failure: String in failures:
		print("          ", failure)
	if failures.is_empty():
		_passed += 1
	else:
		_failed += 1
