@tool
class_name HibanaEffect3D
extends Node3D
## Plays an effect that Hibana saved.

## The last particle has gone, and no more will come.
signal finished
## A particle bounced off one of the preset's colliders, at a global position.
signal collided(at: Vector3, normal: Vector3, emitter: String)

const _Drawing := preload("drawing.gd")
const _Playback := preload("playback.gd")

# Godot sorts by depth, so each of an effect's batches is this much nearer than the one before.
const _SORTING_STEP: float = 0.001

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
## Lit materials take the scene's lights. Otherwise they take the one that Hibana previews with.
@export var scene_lights: bool = true:
	set(value):
		scene_lights = value
		_drawing = null
## As [member VisualInstance3D.layers].
@export_flags_3d_render var layers: int = 1:
	set(value):
		layers = value
		_drawing = null
## As [member VisualInstance3D.sorting_offset].
@export var sorting_offset: float = 0.0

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


## Makes a point parameter follow a [Node3D] in the tree, or stay at a global [Vector3]. Null lets it go.
func set_target(parameter: String, target: Variant) -> void:
	if target is Node3D:
		var node: Node3D = target
		_playback.set_target(parameter, node.get_path())
	elif target is Vector3 or target == null:
		_playback.set_target(parameter, target)
	else:
		push_error('target "%s" must be a Node3D, a Vector3 or null' % parameter)


## A hidden emitter or group plays on unseen.
func set_emitter_visible(emitter: String, shown: bool) -> void:
	_playback.set_emitter_visible(emitter, shown)


func get_particle_count() -> int:
	return _playback.instance.alive() if _playback.instance else 0


## What [code]hibana simulate --hash[/code] prints, for checking that two machines agree.
func get_state_hash() -> String:
	return _playback.state_hash()


func _get_property_list() -> Array[Dictionary]:
	return _playback.property_list("Node3D")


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
		_playback.place(global_transform, _locate)


func _locate(target: Variant) -> Variant:
	if target is NodePath:
		var path: NodePath = target
		var node := get_node_or_null(path) as Node3D
		if not node:
			return null
		target = node.global_position
	return target


func _on_collided(at: Vector3, normal: Vector3, emitter: String) -> void:
	collided.emit(at, normal, emitter)


func _redraw() -> void:
	if not (is_inside_tree() and is_visible_in_tree() and _playback.instance and _playback.active):
		_drawing = null
		return
	var viewport := _viewport()
	var camera := viewport.get_camera_3d()
	if not camera:
		return
	if not _drawing:
		var linear := RenderingServer.get_current_rendering_method() != "gl_compatibility"
		_drawing = _Drawing.new(false, linear, scene_lights, _attach)
	var view := camera.get_camera_transform().affine_inverse()
	var batches := _drawing.update(_playback, view, camera.get_camera_projection(), viewport.get_visible_rect().size.y)
	var box := _playback.bounds().grow(0.01)
	for i: int in batches.size():
		RenderingServer.instance_set_custom_aabb(batches[i].item, box)
		RenderingServer.instance_set_pivot_data(batches[i].item, sorting_offset + i * _SORTING_STEP, true)


func _attach(batch: _Drawing.Batch) -> void:
	RenderingServer.instance_set_base(batch.item, batch.multimesh.get_rid())
	RenderingServer.instance_set_scenario(batch.item, get_world_3d().scenario)
	RenderingServer.instance_set_layer_mask(batch.item, layers)
	RenderingServer.instance_geometry_set_material_override(batch.item, batch.material.get_rid())
	RenderingServer.instance_geometry_set_cast_shadows_setting(batch.item, RenderingServer.SHADOW_CASTING_SETTING_OFF)


# An exported game has no EditorInterface, so it cannot be named.
func _viewport() -> Viewport:
	if is_part_of_edited_scene():
		return Engine.get_singleton("EditorInterface").call("get_editor_viewport_3d", 0)
	return get_viewport()
