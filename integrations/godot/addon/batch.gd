@tool
extends RefCounted
## One emitter's draw call: a MultiMesh whose shader reads each instance from a texture.

# As in hibana.h and native/entries.hpp.
enum Blend { OPAQUE, ALPHA, ADDITIVE, PREMULTIPLIED, MULTIPLY, SUBTRACT, HAZE }
enum Source { QUAD, MESH, RIBBON, TRIANGLE }
const _WRAP_REPEAT: int = 1

const _SHADER_BODY: ShaderInclude = preload("shaders/effect.gdshaderinc")

static var _shaders: Dictionary[String, Shader] = {}
static var _shapes: Dictionary[int, Mesh] = {}

var multimesh := MultiMesh.new()
var material := ShaderMaterial.new()
var is_haze: bool = false
## The canvas item or 3D instance that shows it.
var item: RID

var _canvas: bool
var _image := Image.new()
var _entries := ImageTexture.new()


func _init(canvas: bool) -> void:
	_canvas = canvas
	multimesh.transform_format = MultiMesh.TRANSFORM_2D if canvas else MultiMesh.TRANSFORM_3D
	# Its transforms are not used, so Godot need not measure them.
	multimesh.custom_aabb = AABB(Vector3.ZERO, Vector3.ONE)
	item = RenderingServer.canvas_item_create() if canvas else RenderingServer.instance_create()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		RenderingServer.free_rid(item)


func set_look(look: Dictionary, preset: HibanaPreset, linear: bool, scene_lights: bool) -> void:
	var uniforms: Dictionary = look.uniforms
	var textures: Dictionary = look.textures
	is_haze = look.blend == Blend.HAZE
	material.shader = _shader_for(look, linear, scene_lights)
	for name: String in uniforms:
		material.set_shader_parameter(name, uniforms[name])
	for name: String in textures:
		material.set_shader_parameter(name, preset._textures.get(textures[name]))
		material.set_shader_parameter("has_" + name, textures[name] != 0)
	var source: Source = uniforms.source
	multimesh.mesh = preset._meshes[look.mesh] if source == Source.MESH else _shape(source == Source.TRIANGLE)


func set_entries(count: int, texels: PackedByteArray, width: int) -> void:
	@warning_ignore("integer_division")
	var size := Vector2i(width, texels.size() / (16 * width))
	var resized := size != _image.get_size()
	_image = Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBAF, texels)
	if resized:
		_entries.set_image(_image)
		material.set_shader_parameter("entries", _entries)
	else:
		_entries.update(_image)
	if count > multimesh.instance_count:
		multimesh.visible_instance_count = 0
		multimesh.instance_count = nearest_po2(count)
		var unused := PackedFloat32Array()
		unused.resize(multimesh.instance_count * (8 if _canvas else 12))
		multimesh.buffer = unused
	multimesh.visible_instance_count = count


# A vertex's x is its number, from which the shader works out its place.
static func _shape(triangle: bool) -> Mesh:
	var corners := 3 if triangle else 4
	if not _shapes.has(corners):
		var arrays: Array = []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(
			[Vector3(0, 0, 0), Vector3(1, 1, 0), Vector3(2, 0, 0), Vector3(3, 1, 0)]
		)
		arrays[Mesh.ARRAY_INDEX] = PackedInt32Array([0, 1, 2] if triangle else [0, 1, 2, 2, 1, 3])
		var mesh := ArrayMesh.new()
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		_shapes[corners] = mesh
	return _shapes[corners]


# In 3D, Godot fogs and tone-maps a colour before blending it, so alpha is kept straight where it can be. It cannot
# where the colour would be clipped before alpha dims it.
func _blend_mode(blend: Blend, clips: bool) -> String:
	if blend == Blend.MULTIPLY:
		return "blend_mul"
	if blend == Blend.SUBTRACT:
		return "blend_sub"
	if _canvas or blend == Blend.PREMULTIPLIED or (blend == Blend.ALPHA and clips):
		return "blend_premul_alpha"
	return "blend_add" if blend == Blend.ADDITIVE else "blend_mix"


# Each new shader makes a game stutter, so only what Godot must know beforehand makes a variant.
func _shader_for(look: Dictionary, linear: bool, scene_lights: bool) -> Shader:
	var uniforms: Dictionary = look.uniforms
	var blend: Blend = look.blend
	var lit: bool = scene_lights and uniforms.lighting > 0.0 and blend <= Blend.PREMULTIPLIED
	var solid: bool = blend == Blend.OPAQUE and look.depth_test and look.depth_write and not _canvas
	var whole: bool = uniforms.uv_rect == Vector4(0, 0, 1, 1) and uniforms.grid.x * uniforms.grid.y == 1.0
	var clips: bool = look.has_brightness and not linear and not lit
	var blend_mode := _blend_mode(blend, clips)

	var modes: PackedStringArray = ["skip_vertex_transform", "specular_disabled" if lit else "unshaded", blend_mode]
	if not _canvas:
		modes.append_array(["cull_disabled", "depth_draw_always" if look.depth_write else "depth_draw_never"])
		if not look.depth_test:
			modes.append("depth_test_disabled")
		# Godot would add the fog's colour to each layer of these.
		if blend_mode != "blend_mix" or blend == Blend.HAZE:
			modes.append("fog_disabled")

	var switches := {
		CANVAS = _canvas,
		LINEAR = linear,
		BLEND = blend,
		SOLID = solid,
		PREMULTIPLIES = blend_mode == "blend_premul_alpha",
		SCENE_LIGHTS = lit,
		SOFT = uniforms.soft_distance > 0.0 and not _canvas,
		DISCARDS = uniforms.alpha_cutoff > 0.0 or (uniforms.cull != 0 and uniforms.source == Source.MESH),
		NEAREST = look.nearest,
		REPEATS = whole and uniforms.wrap == _WRAP_REPEAT,
	}
	var code := "shader_type %s;\nrender_mode %s;\n" % ["canvas_item" if _canvas else "spatial", ", ".join(modes)]
	for name: String in switches:
		code += "#define %s %d\n" % [name, type_convert(switches[name], TYPE_INT)]
	if not _shaders.has(code):
		_shaders[code] = Shader.new()
		_shaders[code].code = code + '#include "%s"\n' % _SHADER_BODY.resource_path
	return _shaders[code]
