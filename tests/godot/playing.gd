extends "suite.gd"
## All that needs no picture.

const SHOT = "res://presets/effects/charged-shot.json"
const BURST = {name = "puff", rate = 0, bursts = [{count = 5}], lifetime = 1}
const BOUNCE = {name = "drop", position = [1, 1, 0], gravity = [0, -10, 0], colliders = [{type = "plane"}]}
const TUNABLE = {
	parameters = [{name = "power", value = 2}, {name = "glow", type = "color", color = "#ff0000"}],
	emitters = [{rate = 10, lifetime = 9, bindings = [{parameter = "power", target = "rate"}]}],
}


func hash_after(effect, seconds):
	effect.play()
	effect.advance(seconds)
	return effect.get_state_hash()


func test_hashes_are_those_of_the_command():
	var lines = FileAccess.get_file_as_string("res://expected/hashes").split("\n", false)
	expect(lines.size() > 40, "the shipped effects are listed")
	for line in lines:
		for type in [HibanaEffect3D, HibanaEffect2D]:
			var effect = add_effect("res://" + line.get_slice(" ", 0), type)
			effect.seed = 7
			for i in 3:
				effect.advance(0.5)
			expect(effect.get_state_hash() == line.get_slice(" ", 1), line)
			effect.free()


func test_a_bad_preset_gives_the_commands_message():
	var files = Array(DirAccess.get_files_at("res://expected")).filter(func(file): return file.ends_with(".message"))
	expect_equal(files.size(), 8)
	for file in files:
		var effect = add_effect("res://expected/" + file.replace(".message", ".json"))
		var told = "".join(take_errors()).replace("res://expected/", "")
		expect_equal(told, FileAccess.get_file_as_string("res://expected/" + file).strip_edges())
		expect_equal(effect._get_configuration_warnings().size(), 1)
		effect.play()
		effect.burst("none", 1)
		effect.advance(1)
		await frames(2)
		expect_equal(effect.get_particle_count(), 0)


func test_a_damaged_image_is_named():
	FileAccess.open("res://expected/cut.png", FileAccess.WRITE).store_buffer(
		FileAccess.get_file_as_bytes("res://files/lava.png").slice(0, 100)
	)
	add_effect({emitters = [{texture = "cut.png"}]})
	expect_error('the image "cut.png" is damaged')


func test_it_plays_by_itself_and_finishes_once():
	var effect = add_effect({emitters = [BURST]})
	var ends = []
	effect.finished.connect(func(): ends.append(effect.get_particle_count()))
	effect.manual_time = false
	effect.speed_scale = 20
	await effect.finished
	await frames(3)
	expect_equal([ends, effect.playing], [[0], false])


func test_stop_lets_particles_play_out_and_play_starts_again():
	var effect = add_effect({emitters = [{rate = 10, lifetime = 1}]})
	var first = hash_after(effect, 2)
	effect.stop()
	effect.advance(0.5)
	expect(effect.get_particle_count() in range(3, 7), "half are left")
	effect.advance(1)
	expect_equal(effect.get_particle_count(), 0)
	expect_equal(hash_after(effect, 2), first)
	effect.seek(1)
	effect.seek(2)
	expect_equal(effect.get_state_hash(), first)


func test_one_that_is_not_playing_takes_a_burst():
	var effect = HibanaEffect3D.new()
	effect.preset = write_preset({emitters = [BURST]})
	effect.playing = false
	stage.add_child(effect)
	effect.advance(0.1)
	expect_equal(effect.get_particle_count(), 0)
	effect.burst("puff", 3)
	effect.advance(0.1)
	expect_equal(effect.get_particle_count(), 3)


func test_collisions_have_global_positions():
	var hits = []
	for case in [[HibanaEffect3D, Vector3(2, 0, 0)], [HibanaEffect2D, Vector2(200, 0)]]:
		var effect = add_effect({emitters = [BOUNCE.merged(BURST).merged({bursts = [{count = 1}], speed = 0}, true)]}, case[0])
		effect.position = case[1]
		effect.collided.connect(func(at, normal, emitter): hits.append([at.round(), normal, emitter]), CONNECT_ONE_SHOT)
		effect.advance(0.6)
	expect_equal(hits.map(func(hit): return [hit[0].x, hit[1], hit[2]]), [[3.0, Vector3.UP, "drop"], [300.0, Vector2.UP, "drop"]])


func test_parameters_act_and_are_saved_with_the_scene():
	var effect = add_effect(TUNABLE)
	expect_equal([effect.get("parameters/power"), effect.get_parameter("glow")], [2.0, Color.RED])
	effect.set_parameter("power", 5)
	var packed = PackedScene.new()
	packed.pack(effect)
	var copy = packed.instantiate()
	stage.add_child(copy)
	copy.advance(2)
	expect(copy.get_particle_count() in range(99, 102), "the rate is five times ten")
	copy.set_parameter("power", null)
	hash_after(copy, 2)
	expect(copy.get_particle_count() in range(39, 42), "the rate is the preset's again")


func test_a_target_is_a_node_or_a_place():
	var effect = add_effect(SHOT)
	var untouched = hash_after(effect, 1.2)
	var marker = Node3D.new()
	marker.position = Vector3(0, 4, 0)
	stage.add_child(marker)
	effect.set_target("target", marker)
	var bounds_with = func(): return [hash_after(effect, 1.2), effect._playback.bounds()]
	var aimed = bounds_with.call()
	effect.set_target("target", marker.position)
	expect_equal(bounds_with.call(), aimed)
	effect.set_target("target", marker)
	marker.free()
	expect(bounds_with.call() != aimed, "a target that has gone is let go")
	expect_equal(hash_after(effect, 1.2), untouched)


func test_mistakes_in_calls_are_reported():
	var effect = add_effect(TUNABLE)
	effect.set_parameter("pwer", 1)
	expect_error('["power", "glow"]')
	effect.set_parameter("power", Color.RED)
	expect_error("must be a float")
	effect.set_parameter("power", NAN)
	expect_error('parameter "power"')
	effect.set_target("power", Vector3.ONE)
	expect_error("no such point")
	effect.burst("none", 1)
	expect_error('burst of "none"')
	effect.advance(-1)
	expect_error("advance")


func test_a_saved_preset_reloads_and_a_broken_one_plays_on():
	var effect = add_effect({emitters = [{name = "a", rate = 10, lifetime = 9}]})
	effect.advance(1)
	var preset = HibanaPreset.open(effect.preset)
	write_preset({emitters = [{name = "a", rate = 100, lifetime = 9, capacity = 999}]}, effect.preset)
	await preset.changed
	effect.advance(1)
	expect(effect.get_particle_count() in range(105, 115), "the old particles stay, and the new rate holds")
	write_preset({emitters = 3}, effect.preset)
	await preset.changed
	expect_error("emitters")
	effect.advance(1)
	expect(effect.get_particle_count() > 200, "the last good version plays on")


func test_fields_are_sampled_and_become_textures():
	var lava = HibanaPreset.open("res://presets/noise/lava.json")
	var field = lava.get_names(HibanaPreset.Part.FIELD)[0]
	var values = lava.get_field_image(field, Vector2i(8, 8), 0, false)
	expect_equal(values.get_pixel(0, 0).r, lava.sample_field(field, Vector3.ZERO))
	expect(values.get_pixel(3, 5) != values.get_pixel(0, 0), "the field varies")

	var texture = HibanaFieldTexture.new()
	texture.preset = lava.path
	texture.size = Vector2i(32, 32)
	await frames(2)
	var exported = Image.new()
	exported.load_png_from_buffer(FileAccess.get_file_as_bytes("res://files/lava.png"))
	exported.convert(Image.FORMAT_RGBA8)
	expect(texture.get_image().get_data().slice(0, 4096) == exported.get_data(), "the pixels are those of `hibana noise`")

	expect_equal(lava.get_field_image(field, Vector2i(9000, 1)), null)
	expect_error("1 to 8192")
	lava.sample_field("none", Vector3.ZERO)
	expect_error('no field "none"')
	var sparks = HibanaPreset.open("res://presets/effects/welding-sparks.json")
	expect(sparks.sample_wave("sputter", 0.3) != sparks.sample_wave("sputter", 0.4), "the wave moves")


func test_effects_come_and_go_without_growing():
	stage.add_child(Camera3D.new())
	var counts = []
	for round in 30:
		var effects = [add_effect(SHOT), add_effect(SHOT, HibanaEffect2D)]
		for effect in effects:
			effect.advance(0.9)
		await frames(2)
		for effect in effects:
			effect.free()
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	expect_equal(counts[-1], counts[2])


func test_the_example_runs():
	var example = load("res://main.tscn").instantiate()
	stage.add_child(example)
	await frames(10)
	expect(example.get_node("Campfire").get_particle_count() > 0, "the campfire burns")
