@tool
extends RefCounted
## Fills batches from an instance, and keeps them between frames. Letting it go removes them from the scene.

const Batch := preload("batch.gd")
const Playback := preload("playback.gd")

var _canvas: bool
var _linear: bool
var _scene_lights: bool
var _attach: Callable
var _list := HibanaNativeDrawList.new()
var _batches: Dictionary[int, Batch] = {}
var _complained: bool = false


## [param attach] puts a new batch's item into the scene.
func _init(canvas: bool, linear: bool, scene_lights: bool, attach: Callable) -> void:
	_canvas = canvas
	_linear = linear
	_scene_lights = scene_lights
	_attach = attach


## Returns the batches that show something, in drawing order.
func update(playback: Playback, view: Transform3D, projection: Projection, viewport_height: float) -> Array[Batch]:
	var shown: Array[Batch] = []
	for data: Dictionary in _list.build(playback.instance, Projection(view), projection, viewport_height, _canvas):
		var count: int = data.count
		if count < 0:
			_complain_of_size(playback.preset)
			continue
		var fresh := not _batches.has(data.slot)
		if fresh:
			_batches[data.slot] = Batch.new(_canvas)
		var batch := _batches[data.slot]
		if data.look:
			var look: Dictionary = data.look
			batch.set_look(look, playback.preset, _linear, _scene_lights)
		var texels: PackedByteArray = data.texels
		var width: int = data.width
		batch.set_entries(count, texels, width)
		if fresh:
			_attach.call(batch)
		# Godot's copy of the screen has no particles in it, so haze that came after them would wipe them out.
		shown.insert(0 if batch.is_haze else shown.size(), batch)
	for batch: Batch in _batches.values():
		if batch not in shown and batch.multimesh.visible_instance_count != 0:
			batch.multimesh.visible_instance_count = 0
	return shown


func _complain_of_size(preset: HibanaPreset) -> void:
	if not _complained:
		push_error("%s: an emitter needs more than 256 MiB to draw, and is left out; lower its capacity" % preset.path)
	_complained = true
