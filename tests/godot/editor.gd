@tool
extends EditorPlugin
## Opens the example in Godot's editor.

var failures = 0


func expect(holds, what):
	if not holds:
		failures += 1
		printerr("FAILED: ", what)


func _enter_tree():
	if "--test-editor" not in OS.get_cmdline_user_args():
		return
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path("res://main.tscn")
	var scene = EditorInterface.get_edited_scene_root()
	for i in 10:
		await get_tree().process_frame
	var fire = scene.get_node("Campfire")
	expect(fire.get_particle_count() > 0, "the campfire plays")

	var original = FileAccess.get_file_as_string(fire.preset)
	var edited = {format = "hibana", version = 1, parameters = [{name = "heat"}], emitters = [{}]}
	FileAccess.open(fire.preset, FileAccess.WRITE).store_string(JSON.stringify(edited))
	await fire.property_list_changed
	expect(fire.get_property_list().any(func(row): return row.name == "parameters/heat"), "the inspector has the new row")
	FileAccess.open(fire.preset, FileAccess.WRITE).store_string(original)

	var packed = PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, "res://expected/saved.tscn")
	var saved = FileAccess.get_file_as_string("res://expected/saved.tscn")
	expect(saved.contains('targets/target = NodePath("../Ball")'), "the target is saved")
	expect(saved.length() < 4000 and not saved.contains("parameters/"), "pixels and unchanged parameters are not")
	get_tree().quit(1 if failures else 0)
