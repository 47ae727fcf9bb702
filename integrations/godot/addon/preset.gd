@tool
class_name HibanaPreset
extends RefCounted
## A preset that Hibana saved, with its textures, meshes, fields and waves. Get one from [method open].

## The preset, or a file that it names, was saved again. See [member error].
signal changed

enum Part { EMITTER, FIELD, WAVE, PARAMETER }

const _SECONDS_BETWEEN_CHECKS: float = 0.5

static var _opened: Dictionary[String, HibanaPreset] = {}
static var _watching: bool = false

var path: String
## Why the file could not be loaded, as [code]hibana validate[/code] says it; or empty. After a failed reload the last
## good version stays in use.
var error: String

# For the add-on's other scripts. The effect is null until a load succeeds.
var _effect: HibanaNativeEffect
var _textures: Dictionary[int, Texture2D] = {}
var _meshes: Dictionary[int, Mesh] = {}

var _files: PackedStringArray
var _stamp: String


## Loads the preset, or returns the copy that is loaded already. It never returns null: see [member error].
static func open(file: String) -> HibanaPreset:
	file = ResourceUID.ensure_path(file).simplify_path()
	if not _opened.has(file):
		_opened[file] = HibanaPreset.new(file)
		_opened[file]._report()
		if OS.has_feature("editor") and not _watching:
			_watching = true
			_check_files.call_deferred()
	return _opened[file]


## Lets the preset's memory go once nothing uses it. Until then [method open] keeps every preset.
static func forget(file: String) -> void:
	_opened.erase(ResourceUID.ensure_path(file).simplify_path())


static func _check_files() -> void:
	for preset: HibanaPreset in _opened.values():
		if preset._stamp != preset._current_stamp():
			preset.reload()
	var tree := Engine.get_main_loop() as SceneTree
	if tree:
		tree.create_timer(_SECONDS_BETWEEN_CHECKS, true, false, true).timeout.connect(_check_files)


func _init(file: String = "") -> void:
	path = file
	error = _load()


## Reads the files again. In the editor, and in a game started from it, that happens whenever they change.
func reload() -> void:
	error = _load()
	_report()
	changed.emit()


## The preset's own path, and those of the images, meshes and presets that it names.
func get_files() -> PackedStringArray:
	return _files.duplicate()


## The names of its emitters, fields, waves or parameters.
func get_names(part: Part) -> PackedStringArray:
	var names: Array = _effect.names(part) if _effect else []
	return PackedStringArray(names)


## The preset's value of each parameter: a float, a [Color] or a [Vector3].
func get_parameters() -> Dictionary:
	return _effect.parameters() if _effect else {}


## Gives [param camera] the view that the artist previewed with, and returns the background's colour.
func apply_preview(camera: Camera3D) -> Color:
	if not _effect:
		return Color.BLACK
	var preview: Dictionary = _effect.preview(1.0)
	var view: Projection = preview.view
	var projection: Projection = preview.projection
	camera.transform = Transform3D(view).affine_inverse()
	if projection.is_orthogonal():
		camera.set_orthogonal(2.0 / projection.y.y, projection.get_z_near(), projection.get_z_far())
	else:
		camera.set_perspective(projection.get_fov(), projection.get_z_near(), projection.get_z_far())
	return preview.background


## The field's value, roughly between -1 and 1, at a place counted in noise cells.
func sample_field(field: String, at: Vector3, time: float = 0.0) -> float:
	var value: Variant = _effect.sample_field(field, at, time) if _effect else null
	if value == null:
		_complain(Part.FIELD, field, "the place and time must be finite")
		return 0.0
	return value


## The wave after [param time] seconds of playing.
func sample_wave(wave: String, time: float) -> float:
	var value: Variant = _effect.sample_wave(wave, time) if _effect else null
	if value == null:
		_complain(Part.WAVE, wave, "the time must be finite")
		return 0.0
	return value


## The whole field, up to 8192 pixels a side: RGBA8 in its gradient's colours, or else the values themselves as
## [constant Image.FORMAT_RF]. Null on failure.
func get_field_image(field: String, size: Vector2i, time: float = 0.0, colored: bool = true) -> Image:
	var result: Variant = _effect.field_pixels(field, size.x, size.y, time, colored) if _effect else null
	if result == null:
		_complain(Part.FIELD, field, "each side must be 1 to 8192 pixels, and the time finite")
		return null
	var pixels: PackedByteArray = result
	return Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8 if colored else Image.FORMAT_RF, pixels)


func _complain(part: Part, name: String, otherwise: String) -> void:
	var kind: String = Part.keys()[part]
	var names := get_names(part)
	if name in names:
		push_error('%s: %s "%s": %s' % [path, kind.to_lower(), name, otherwise])
	else:
		push_error('%s: there is no %s "%s" among %s' % [path, kind.to_lower(), name, names])


func _report() -> void:
	if error:
		push_error(error)


# Modification times count whole seconds, and a preset may be saved twice in one.
func _current_stamp() -> String:
	var stamp := FileAccess.get_md5(path) if FileAccess.file_exists(path) else ""
	for file: String in _files:
		if FileAccess.file_exists(file):
			stamp += " %d %d" % [FileAccess.get_modified_time(file), FileAccess.get_size(file)]
	return stamp


func _read(named: String) -> Variant:
	var file := named if named.is_absolute_path() else path.get_base_dir().path_join(named).simplify_path()
	_files.append(file)
	if not FileAccess.file_exists(file):
		return null
	return FileAccess.get_file_as_bytes(file)


func _load() -> String:
	_files = [path]
	var effect := HibanaNativeEffect.new()
	var problems := "preset: cannot read the preset: there is no such file"
	if FileAccess.file_exists(path):
		problems = effect.load(FileAccess.get_file_as_bytes(path), _read)
	if OS.has_feature("editor"):
		_stamp = _current_stamp()
	if problems:
		# Loading from memory calls the file "preset".
		return ("\n" + problems).replace("\npreset:", "\n%s:" % path).substr(1)

	var textures: Dictionary[int, Texture2D] = {}
	for texture: Dictionary in effect.textures():
		if texture.error:
			return "%s: %s" % [path, texture.error]
		textures[texture.key] = _texture_from(texture)
	_effect = effect
	_textures = textures
	_meshes = {}
	for mesh: Dictionary in effect.meshes():
		_meshes[mesh.key] = _mesh_from(mesh)
	return ""


static func _texture_from(texture: Dictionary) -> Texture2D:
	var size := Vector2i.ZERO
	size.x = texture.width
	size.y = texture.height
	var pixels: PackedByteArray = texture.pixels
	var image := Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBA8, pixels)
	# Filtering straight alpha would let the colour of clear texels leak in as a fringe.
	if not texture.premultiplied:
		image.premultiply_alpha()
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


static func _mesh_from(mesh: Dictionary) -> Mesh:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _bytes(mesh, "positions").to_vector3_array()
	arrays[Mesh.ARRAY_NORMAL] = _bytes(mesh, "normals").to_vector3_array()
	arrays[Mesh.ARRAY_TEX_UV] = _bytes(mesh, "uvs").to_vector2_array()
	arrays[Mesh.ARRAY_COLOR] = _bytes(mesh, "colors").to_color_array()
	arrays[Mesh.ARRAY_INDEX] = _bytes(mesh, "indices").to_int32_array()
	var made := ArrayMesh.new()
	made.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return made


static func _bytes(mesh: Dictionary, array: String) -> PackedByteArray:
	return mesh[array]
