extends SceneTree
## Runs each test_ method in turn. An error that Godot logs fails the test, unless the test takes it.


class Errors:
	extends Logger

	var logged = []

	func _log_error(_function, _file, _line, code, rationale, _notify, type, _backtraces):
		if type != ERROR_TYPE_WARNING:
			logged.append(rationale if rationale else code)


var errors = Errors.new()
var failures = 0
var stage
var _written = 0


func _initialize():
	OS.add_logger(errors)
	await process_frame
	for method in get_script().get_script_method_list():
		if not method.name.begins_with("test_"):
			continue
		print("  ", method.name)
		stage = Node.new()
		root.add_child(stage)
		await call(method.name)
		stage.free()
		expect_equal(take_errors(), [])
	OS.remove_logger(errors)
	quit(1 if failures else 0)


func expect(holds, what):
	if not holds:
		failures += 1
		printerr("FAILED: ", what, " ", get_stack().slice(1, 3))


func expect_equal(found, wanted):
	expect(typeof(found) == typeof(wanted) and found == wanted, "%s is not %s" % [var_to_str(found), var_to_str(wanted)])


func take_errors():
	var taken = errors.logged
	errors.logged = []
	return taken


func expect_error(part):
	var taken = take_errors()
	expect(taken.size() == 1 and taken[0].contains(part), "%s is not one error with %s" % [taken, part])


func frames(count):
	for i in count:
		await process_frame


## Returns the path of a preset with these keys.
func write_preset(keys, path = ""):
	_written += 1
	path = path if path else "res://expected/written %d 火花.preset" % _written
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(keys.merged({format = "hibana", version = 1})))
	return path


## Adds an effect whose time stands still.
func add_effect(preset, type = HibanaEffect3D, parent = stage):
	var effect = type.new()
	effect.manual_time = true
	effect.preset = write_preset(preset) if preset is Dictionary else preset
	parent.add_child(effect)
	return effect
