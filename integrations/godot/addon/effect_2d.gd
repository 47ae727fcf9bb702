@tool
class_name HibanaEffect2D
extends Node2D
## Plays an effect that Hibana saved, seen from the front without perspective.

## The last particle has gone, and no more will come.
signal finished
## A particle bounced off one of the preset's colliders, at a global position.
signal collided(at: Vector2, normal: Vector2, emitter: String)

const _Drawing := preload("drawing.gd")
const _Playback := preload("playback.gd")

@export_file("*.json") var preset: String:
	set(value):
		preset = value
		_playback.set_preset(value)
## Turning it on calls [method play], and off [method stop]. In the editor an effect that ends starts again.
@export var playing: bool = true:
	set(value):
		if value and not playing:
			_playback.play(seed)
		elif playing and not value:
			_playback.stop()
		playing = value
## 0 looks as it does in Hibana. Changing it starts a playing effect again.
@warning_ignore("shadowed_global_identifier")
@export_range(0, 4294967295) var seed: int = 0:
	set(value):
		seed = value
		if playing:
			_playback.play(seed)
@export_range(0.0, 100.0, 0.01, "exp") var speed_scale: float = 1.0:
	set(value):
		speed_scale = value
		_playback.retune(speed_scale, hue_shift, tint)
@export_range(-180.0, 180.0, 0.1, "degrees") var hue_shift: float = 0.0:
	set(value):
		hue_shift = value
		_playback.retune(speed_scale, hue_shift, tint)
## Above 1 it brightens. Its alpha is the effect's opacity.
@export var tint := Color.WHITE:
	set(value):
		tint = value
		_playback.retune(speed_scale, hue_shift, tint)
## Leaves it to [method advance] and [method seek] to move time on.
@export var manual_time: bool = false
## The length of one of Hibana's units.
@export_range(0.01, 1000.0, 0.01, "or_greater", "suffix:px") var pixels_per_unit: float = 100.0
## Tips the effect towards the viewer, so that what lies on the ground shows.
@export_range(-90.0, 90.0, 0.1, "radians_as_degrees") var tilt: float = 0.0

var _playback := _Playback.new()
var _drawing: _Drawing


func _init() -> void:
	_playback.finished.connect(_on_finished)
	_playback.collided.connect(_on_collided)
	_playback.reloaded.connect(_on_reloaded)
	_playback.play(seed)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_process_internal(true)
		NOTIFICATION_INTERNAL_PROCESS:
			# After the scripts that move this node and the camera.
			_step.call_deferred(get_process_delta_time())
		NOTIFICATION_VISIBILITY_CHANGED:
			_redraw()
		NOTIFICATION_EXIT_TREE:
			_drawing = null
			_playback.teleport()


## Starts the effect from its beginning.
func play() -> void:
	playing = true
	_playback.play(seed)


## Ends emission. Living particles play out, and then [signal finished] comes.
func stop() -> void:
	playing = false


## Plays on by 0 to 3600 seconds.
func advance(seconds: float) -> void:
	_place()
	_playback.advance(seconds)


## Shows the moment [param time], as playing from the start in this place would.
func seek(time: float) -> void:
	_place()
	_playback.seek(time)


## Emits [param count] particles now, even when stopped.
func burst(emitter: String, count: int) -> void:
	_place()
	_playback.burst(emitter, count)


## Call it after a jump, so that no particles are born along the way.
func teleport() -> void:
	_playback.teleport()


## Takes a float, a [Color], or a [Vector3] in the effect's own space. Null returns to the preset's value.
func set_parameter(parameter: String, value: Variant) -> void:
	_playback.set_parameter(parameter, value)


func get_parameter(parameter: String) -> Variant:
	return _playback.get_parameter(parameter)


## Makes a point parameter follow a [Node2D] in the tree, or stay at a global [Vector2]. Null lets it go.
func set_target(parameter: String, target: Variant) -> void:
	if target is Node2D:
		var node: Node2D = target
		_playback.set_target(parameter, node.get_path())
	elif target is Vector2 or target == null:
		_playback.set_target(parameter, target)
	else:
		push_error('target "%s" must be a Node2D, a Vector2 or null' % parameter)


## A hidden emitter or group plays on unseen.
func set_emitter_visible(emitter: String, shown: bool) -> void:
	_playback.set_emitter_visible(emitter, shown)


func get_particle_count() -> int:
	return _playback.instance.alive() if _playback.instance else 0


## What [code]hibana simulate --hash[/code] prints, for checking that two machines agree.
func get_state_hash() -> String:
	return _playback.state_hash()


func _get_property_list() -> Array[Dictionary]:
	return _playback.property_list("Node2D")


func _get(property: StringName) -> Variant:
	return _playback.get_property(property)


func _set(property: StringName, value: Variant) -> bool:
	return _playback.set_property(property, value)


func _property_can_revert(property: StringName) -> bool:
	return _playback.default_of(property) != null


func _property_get_revert(property: StringName) -> Variant:
	return _playback.default_of(property)


func _get_configuration_warnings() -> PackedStringArray:
	return _playback.warnings()


func _on_finished() -> void:
	if Engine.is_editor_hint():
		if playing:
			play()
		return
	playing = false
	finished.emit()


func _on_reloaded() -> void:
	_drawing = null
	notify_property_list_changed()
	update_configuration_warnings()


func _step(seconds: float) -> void:
	if is_inside_tree() and _playback.active and not manual_time:
		advance(seconds)
	_redraw()


func _place() -> void:
	if is_inside_tree():
		_playback.place(_effect_transform(), _locate)


func _locate(target: Variant) -> Variant:
	if target is NodePath:
		var path: NodePath = target
		var node := get_node_or_null(path) as Node2D
		if not node:
			return null
		target = node.global_position
	var at: Vector2 = target
	return _in_world(at)


func _on_collided(at: Vector3, normal: Vector3, emitter: String) -> void:
	collided.emit(_on_canvas(at), Vector2(normal.x, -normal.y), emitter)


# Hibana's y is up.
func _in_world(at: Vector2) -> Vector3:
	return Vector3(at.x, -at.y, 0.0) / pixels_per_unit


func _on_canvas(at: Vector3) -> Vector2:
	return Vector2(at.x, -at.y) * pixels_per_unit


func _effect_transform() -> Transform3D:
	var flat := global_transform
	var depth := Vector3.BACK * sqrt(absf(flat.determinant()))
	var axes := Basis(Vector3(flat.x.x, -flat.x.y, 0.0), Vector3(-flat.y.x, flat.y.y, 0.0), depth)
	return Transform3D(axes * Basis(Vector3.RIGHT, tilt), _in_world(flat.origin))


func _redraw() -> void:
	if not (is_inside_tree() and is_visible_in_tree() and _playback.instance and _playback.active):
		_drawing = null
		return
	if global_transform.determinant() == 0.0:
		_drawing = null
		return
	if not _drawing:
		_drawing = _Drawing.new(true, get_viewport().use_hdr_2d, false, _attach)
	var screen_pixels_per_unit := pixels_per_unit * absf(get_viewport_transform().get_scale().y)
	# In a viewport two pixels high, this projection has that scale.
	var projection := Projection(Transform3D.IDENTITY.scaled(Vector3(1, 1, -1) * screen_pixels_per_unit))
	var batches := _drawing.update(_playback, Transform3D.IDENTITY, projection, 2.0)
	var box := _playback.bounds().grow(0.01)
	var area := Rect2(_on_canvas(box.position), Vector2.ZERO).expand(_on_canvas(box.end))
	area = global_transform.affine_inverse() * area
	for i: int in batches.size():
		batches[i].material.set_shader_parameter("canvas_scale", Vector2(pixels_per_unit, screen_pixels_per_unit))
		RenderingServer.canvas_item_set_custom_rect(batches[i].item, true, area)
		RenderingServer.canvas_item_set_draw_index(batches[i].item, i - batches.size())


func _attach(batch: _Drawing.Batch) -> void:
	RenderingServer.canvas_item_set_parent(batch.item, get_canvas_item())
	RenderingServer.canvas_item_set_visibility_layer(batch.item, visibility_layer)
	RenderingServer.canvas_item_set_material(batch.item, batch.material.get_rid())
	RenderingServer.canvas_item_add_multimesh(batch.item, batch.multimesh.get_rid())
