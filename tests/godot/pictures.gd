extends "suite.gd"
## Compares Godot's pictures with those of `hibana render`, and tries effects among Godot's own things.

const SIZE = Vector2i(192, 144)
# In levels of 255: the mean difference of a picture, and the share of its channels that differ by more than FAR.
const MOST_MEAN = 1.5
const FAR = 16
const MOST_FAR_SHARE = 0.02
const SQUARE = {
	rate = 0, bursts = [{count = 1}], lifetime = 9, speed = 0, size = 1, color = "#ff0000", texture = "builtin:square", blend = "alpha"
}

var folder = "res://expected/" + OS.get_cmdline_user_args()[0]


func add_viewport(background = Color.BLACK):
	var viewport = SubViewport.new()
	viewport.size = SIZE
	viewport.own_world_3d = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	stage.add_child(viewport)
	var camera = Camera3D.new()
	camera.position.z = 3
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = background
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	viewport.add_child(camera)
	return viewport


func picture_of(viewport):
	await frames(2)
	await RenderingServer.frame_post_draw
	var image = viewport.get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	return image


func expect_centre(viewport, color, what):
	var found = (await picture_of(viewport)).get_pixelv(SIZE / 2)
	expect(Vector3(found.r - color.r, found.g - color.g, found.b - color.b).length() < 0.1, "%s: %s" % [what, found])


# Moves and stops it as Hibana's preview does.
func play_to_poster(effect):
	var preset = JSON.parse_string(FileAccess.get_file_as_string(effect.preset))
	var preview = preset.get("preview", {})
	var motion = preview.get("motion", {})
	if not motion.has("path") and not preview.has("stop_time"):
		return effect.seek(preview.get("poster_time", 1.0))
	for tick in roundi(preview.get("poster_time", 1.0) * 60) + 1:
		var angle = TAU * tick / 60.0 / motion.get("period", 3.0)
		var paths = {
			circle = Vector2.from_angle(angle), line = Vector2(sin(angle), 0), figure_eight = Vector2(1, cos(angle)) * sin(angle)
		}
		var at = paths.get(motion.get("path"), Vector2.ZERO) * motion.get("radius", 1.5)
		var place = Vector3(at.x, at.y, 0) if preset.get("mode") == "2d" else Vector3(at.x, 0, -at.y)
		effect.position = place if effect is Node3D else Vector2(place.x, -place.y) * effect.pixels_per_unit
		effect.advance(1 / 60.0 if tick else 0.0)
		if tick and tick == ceili(preview.get("stop_time", 0.0) * 60):
			effect.stop()


# Returns the mean difference, and the share that is far off.
func difference(image, expected):
	var ours = image.get_data()
	var theirs = expected.get_data()
	var sum = 0.0
	var far = 0.0
	for i in ours.size():
		var apart = absi(ours[i] - theirs[i])
		sum += apart
		far += int(apart > FAR)
	return Vector2(sum, far) / ours.size()


func compare_all(kind, set_up):
	var worst = Vector2.ZERO
	var files = DirAccess.get_files_at(folder.path_join(kind))
	expect(files.size() > 5, "there are pictures to compare")
	for file in files:
		var places = ["presets/effects/", "presets/learn/", ""].map(func(at): return "res://" + at + file.get_basename() + ".json")
		var viewport = add_viewport()
		play_to_poster(set_up.call(places.filter(FileAccess.file_exists)[0], viewport))
		var image = await picture_of(viewport)
		image.save_png("%s/%s-%s" % [folder, kind, file])
		var expected = Image.new()
		expected.load_png_from_buffer(FileAccess.get_file_as_bytes(folder.path_join(kind).path_join(file)))
		expected.convert(Image.FORMAT_RGB8)
		var apart = difference(image, expected)
		expect(apart.x <= MOST_MEAN and apart.y <= MOST_FAR_SHARE, "%s %s differs by %s" % [kind, file, apart])
		worst = worst.max(apart)
		viewport.free()
	print("    %d pictures; the worst mean is %.2f, and far share %.4f" % [files.size(), worst.x, worst.y])


func test_the_renderer_is_the_one_asked_for():
	expect_equal(RenderingServer.get_current_rendering_method(), OS.get_cmdline_user_args()[0])


func test_3d_pictures_are_those_of_the_command():
	await compare_all("3d", func(path, viewport):
		var camera = viewport.get_camera_3d()
		camera.environment.background_color = HibanaPreset.open(path).apply_preview(camera)
		var effect = add_effect(path, HibanaEffect3D, viewport)
		effect.scene_lights = false
		return effect)


func test_2d_pictures_are_those_of_the_command():
	await compare_all("2d", func(path, viewport):
		var background = ColorRect.new()
		background.color = HibanaPreset.open(path).apply_preview(viewport.get_camera_3d())
		background.position = Vector2(-500, -500)
		background.size = Vector2(1000, 1000)
		viewport.disable_3d = true
		viewport.add_child(background)
		var camera = Camera2D.new()
		camera.position.y = -18
		camera.zoom = Vector2(2, 2)
		viewport.add_child(camera)
		var effect = add_effect(path, HibanaEffect2D, viewport)
		effect.pixels_per_unit = 18
		return effect)


func add_square(viewport, changes = {}, type = HibanaEffect3D):
	var effect = add_effect({emitters = [SQUARE.merged(changes, true)]}, type, viewport)
	effect.advance(0.1)
	return effect


func add_wall(viewport, z, transparency = BaseMaterial3D.TRANSPARENCY_DISABLED):
	var wall = MeshInstance3D.new()
	wall.mesh = QuadMesh.new()
	wall.material_override = StandardMaterial3D.new()
	wall.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	wall.material_override.albedo_color = Color.BLUE
	wall.material_override.transparency = transparency
	wall.position.z = z
	viewport.add_child(wall)
	return wall


func test_it_sorts_with_solid_and_transparent_meshes():
	for transparency in [BaseMaterial3D.TRANSPARENCY_DISABLED, BaseMaterial3D.TRANSPARENCY_ALPHA]:
		var viewport = add_viewport()
		var effect = add_square(viewport)
		var wall = add_wall(viewport, 1, transparency)
		await expect_centre(viewport, Color.BLUE, "behind a wall")
		wall.position.z = -1
		await expect_centre(viewport, Color.RED, "before a wall")
		effect.hide()
		await expect_centre(viewport, Color.BLUE, "hidden")


func test_soft_particles_fade_at_a_wall():
	var viewport = add_viewport()
	add_square(viewport, {soft_distance = 1})
	var wall = add_wall(viewport, -1.1)
	await expect_centre(viewport, Color.RED, "clear of the wall")
	wall.position.z = -0.002
	await expect_centre(viewport, Color.BLUE, "against the wall")


func test_lit_materials_take_the_scenes_lights():
	var viewport = add_viewport(Color.BLUE)
	add_square(viewport, {lighting = 1, color = "#ffffff"})
	await expect_centre(viewport, Color.BLACK, "in the dark")
	var light = DirectionalLight3D.new()
	light.light_color = Color.GREEN
	viewport.add_child(light)
	await expect_centre(viewport, Color.GREEN, "in a green light")


func test_2d_follows_the_tree_order_and_modulate():
	var viewport = add_viewport()
	var effect = add_square(viewport, {color = "#ffffff", space = "local"}, HibanaEffect2D)
	effect.position = SIZE / 2
	effect.modulate = Color.GREEN
	effect.advance(0.1)
	await expect_centre(viewport, Color.GREEN, "modulated")
	var cover = ColorRect.new()
	cover.size = SIZE
	viewport.add_child(cover)
	await expect_centre(viewport, Color.WHITE, "under a later sibling")
