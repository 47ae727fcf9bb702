extends "suite.gd"
## Runs from a pack, and is given the hash of with_files.json.


func test_a_preset_finds_its_image_and_mesh_in_the_pack():
	expect(not FileAccess.file_exists("res://project.godot"), "the project's own folder is out of reach")
	var effect = add_effect("res://with_files.json")
	effect.advance(1.5)
	expect_equal(effect.get_state_hash(), OS.get_cmdline_user_args()[0])


func test_the_example_runs():
	var example = load("res://main.tscn").instantiate()
	stage.add_child(example)
	await frames(10)
	expect(example.get_node("Campfire").get_particle_count() > 0, "the campfire burns")
