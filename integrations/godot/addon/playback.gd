@tool
extends RefCounted
## What the 2D and 3D nodes share: an instance of a preset, with its parameters and targets. Places are in Hibana's
## world, which for 3D is Godot's.

signal finished
signal collided(position: Vector3, normal: Vector3, emitter: String)
signal reloaded

const PARAMETERS: String = "parameters/"
const TARGETS: String = "targets/"

var preset: HibanaPreset
## Null without a preset that loads.
var instance: HibanaNativeInstance
## From [method play] until the last particle has gone.
var active: bool = false
## Only those that differ from the preset's. Points are in the node's space.
var parameters: Dictionary[String, Variant] = {}
## For point parameters: a [NodePath] to follow, or a global position.
var targets: Dictionary[String, Variant] = {}

var _defaults: Dictionary = {}
var _emitters: PackedStringArray
var _hidden: Dictionary[String, bool] = {}
var _moved_points: Dictionary[String, bool] = {}
var _tuning: Array = [1.0, 0.0, Color.WHITE]
var _jumps: bool = true
var _begun: bool = false
var _stopped: bool = false
var _seed: int = 0
var _last_complaint: String


func set_preset(path: String) -> void:
	if preset:
		preset.changed.disconnect(_adopt_effect)
	preset = HibanaPreset.open(path) if path else null
	instance = null
	if preset:
		preset.changed.connect(_adopt_effect)
	_adopt_effect()


func play(with_seed: int) -> void:
	active = true
	_jumps = true
	_begun = false
	_stopped = false
	_seed = with_seed
	if instance:
		_check("play", instance.restart(_seed))


func stop() -> void:
	_stopped = true
	# One that has not begun shows no ending.
	active = active and _begun
	if instance:
		_check("stop", instance.stop())


## Makes the next move a jump, with no births along the way.
func teleport() -> void:
	_jumps = true


func burst(emitter: String, count: int) -> void:
	if not instance:
		return
	active = true
	_check('burst of "%s"' % emitter, instance.burst(emitter, count))


func retune(time_scale: float, hue_shift: float, tint: Color) -> void:
	_tuning = [time_scale, hue_shift, tint]
	if instance:
		_check("speed_scale, hue_shift or tint", instance.retune(time_scale, hue_shift, tint))


func set_emitter_visible(emitter: String, visible: bool) -> void:
	_hidden[emitter] = not visible
	if instance:
		_check('emitter "%s"' % emitter, instance.set_visible(emitter, visible))


func get_parameter(name: String) -> Variant:
	return parameters.get(name, _defaults.get(name))


## Null returns to the preset's value.
func set_parameter(name: String, value: Variant) -> void:
	if value is int:
		value = type_convert(value, TYPE_FLOAT)
	if instance and not _defaults.has(name):
		_check('parameter "%s"' % name, "the preset has only %s" % [_defaults.keys()])
	elif instance and value != null and typeof(value) != typeof(_defaults[name]):
		_check('parameter "%s"' % name, "the value must be a %s" % type_string(typeof(_defaults[name])))
	else:
		parameters[name] = value
		if value == null or is_same(value, _defaults.get(name)):
			parameters.erase(name)
		_send_parameter(name)


func set_target(name: String, target: Variant) -> void:
	if instance and _defaults.get(name) is not Vector3:
		_check('target "%s"' % name, "the preset has no such point parameter")
	elif target == null or is_same(target, NodePath()):
		targets.erase(name)
	else:
		targets[name] = target


## [param locate] turns a target into a [Vector3], or null when it has gone.
func place(transform: Transform3D, locate: Callable) -> void:
	if not instance:
		return
	_check("transform", instance.set_transform(Projection(transform), _jumps))
	_jumps = false
	for name: String in _defaults:
		# Until a point is set the runtime moves it with the effect, and from then on this must.
		if _defaults[name] is Vector3 and (targets.has(name) or parameters.has(name) or _moved_points.has(name)):
			_moved_points[name] = true
			var point: Variant = locate.call(targets[name]) if targets.has(name) else null
			if point == null:
				var local: Vector3 = parameters[name] if parameters.get(name) is Vector3 else _defaults[name]
				point = transform * local
			_check('point "%s"' % name, instance.set_parameter(name, point))


func advance(seconds: float) -> void:
	if not instance or not (active or _begun):
		return
	_begun = true
	_check("advance", instance.update(seconds))
	var collisions: Array = instance.collisions()
	var ended: bool = active and instance.finished()
	active = active and not ended
	# Last, since a handler may play the effect again or change its preset.
	var names := _emitters
	for collision: Dictionary in collisions:
		collided.emit(collision.position, collision.normal, names[collision.emitter])
	if ended:
		finished.emit()


func seek(time: float) -> void:
	if instance:
		active = true
		_begun = true
		_check("seek", instance.seek(time))


func bounds() -> AABB:
	if not instance:
		return AABB()
	var corners: Array = instance.bounds()
	var least: Vector3 = corners[0]
	var greatest: Vector3 = corners[1]
	return AABB(least, greatest - least)


func state_hash() -> String:
	var bits: int = instance.hash() if instance else 0
	return String.num_uint64(bits, 16).lpad(16, "0")


func warnings() -> PackedStringArray:
	if not preset:
		return ["Choose a preset that Hibana saved."]
	if preset.error:
		return [preset.error]
	var plugins: PackedStringArray = ProjectSettings.get_setting("editor_plugins/enabled", PackedStringArray())
	if preset.get_files().size() > 1 and "res://addons/hibana/plugin.cfg" not in plugins:
		return ["Enable Hibana in Project Settings > Plugins, or an exported game will lack this preset's files."]
	return []


## The inspector's rows. While the preset does not load, what was set is kept.
func property_list(target_class: String) -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	var known: Dictionary = _defaults if instance else parameters
	for name: String in known:
		var usage := PROPERTY_USAGE_DEFAULT if parameters.has(name) else PROPERTY_USAGE_EDITOR
		rows.append({name = PARAMETERS + name, type = typeof(known[name]), usage = usage})
		if known[name] is float:
			rows[-1].merge({hint = PROPERTY_HINT_RANGE, hint_string = "0,1000,0.001,hide_slider"})
	for name: String in _defaults if instance else targets:
		if not instance or _defaults[name] is Vector3:
			var usage := PROPERTY_USAGE_DEFAULT if targets.get(name) is NodePath else PROPERTY_USAGE_EDITOR
			rows.append({name = TARGETS + name, type = TYPE_NODE_PATH, usage = usage})
			rows[-1].merge({hint = PROPERTY_HINT_NODE_PATH_VALID_TYPES, hint_string = target_class})
	return rows


func get_property(property: String) -> Variant:
	if property.begins_with(TARGETS):
		var target: Variant = targets.get(property.trim_prefix(TARGETS))
		return target if target is NodePath else NodePath()
	return get_parameter(property.trim_prefix(PARAMETERS)) if property.begins_with(PARAMETERS) else null


func set_property(property: String, value: Variant) -> bool:
	if property.begins_with(TARGETS):
		set_target(property.trim_prefix(TARGETS), value)
	elif property.begins_with(PARAMETERS):
		set_parameter(property.trim_prefix(PARAMETERS), value)
	return property.begins_with(TARGETS) or property.begins_with(PARAMETERS)


## What the inspector's revert button restores; null for other properties.
func default_of(property: String) -> Variant:
	if property.begins_with(TARGETS):
		return NodePath()
	return _defaults.get(property.trim_prefix(PARAMETERS)) if property.begins_with(PARAMETERS) else null


func _adopt_effect() -> void:
	var usable := preset and preset._effect
	_defaults = preset.get_parameters() if usable else {}
	if usable:
		_emitters = preset.get_names(HibanaPreset.Part.EMITTER)
		var fresh := instance == null
		var chosen := HibanaNativeInstance.new() if fresh else instance
		if _check("load", chosen.set_effect(preset._effect)):
			instance = chosen
			_restore_settings(fresh)
	reloaded.emit()


func _restore_settings(fresh: bool) -> void:
	if fresh:
		_moved_points.clear()
		var stopped := _stopped
		play(_seed)
		if stopped:
			stop()
	instance.callv("retune", _tuning)
	for emitter: String in _hidden:
		instance.set_visible(emitter, not _hidden[emitter])
	for name: String in _defaults:
		_send_parameter(name)


func _send_parameter(name: String) -> void:
	var value: Variant = get_parameter(name)
	if instance and value is not Vector3 and typeof(value) == typeof(_defaults[name]):
		_check('parameter "%s"' % name, instance.set_parameter(name, value))


# The same mistake, made in every frame, is reported once.
func _check(what: String, problem: Variant) -> bool:
	if not problem:
		return true
	var complaint := "%s: %s: %s" % [preset.path, what, problem]
	if complaint != _last_complaint:
		push_error(complaint)
	_last_complaint = complaint
	return false
