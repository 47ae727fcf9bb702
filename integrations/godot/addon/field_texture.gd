@tool
class_name HibanaFieldTexture
extends ImageTexture
## A preset's noise field as a texture. A scene stores these settings, and not the pixels.

@export_file("*.json") var preset: String:
	set(value):
		preset = value
		if _preset:
			_preset.changed.disconnect(_invalidate)
		_preset = HibanaPreset.open(value) if value else null
		if _preset:
			_preset.changed.connect(_invalidate)
		notify_property_list_changed()
		_invalidate()
## Empty for the preset's first field.
@export var field: String:
	set(value):
		field = value
		_invalidate()
## Up to 8192 pixels a side.
@export var size := Vector2i(256, 256):
	set(value):
		size = value
		_invalidate()
## In seconds, for a field that moves.
@export var time: float = 0.0:
	set(value):
		time = value
		_invalidate()
## Applies the field's gradient. Otherwise the red channel holds the values, from about -1 to 1.
@export var colored: bool = true:
	set(value):
		colored = value
		_invalidate()

var _preset: HibanaPreset
var _stale: bool = false


func _validate_property(property: Dictionary) -> void:
	if property.name == "image":
		property.usage = PROPERTY_USAGE_NONE
	elif property.name == "field" and _preset:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_preset.get_names(HibanaPreset.Part.FIELD))


func _invalidate() -> void:
	if not _stale:
		_stale = true
		_refresh.call_deferred()


func _refresh() -> void:
	_stale = false
	if not _preset or not _preset._effect:
		return
	var names := _preset.get_names(HibanaPreset.Part.FIELD)
	var pixels := _preset.get_field_image(field if field or names.is_empty() else names[0], size, time, colored)
	if pixels:
		pixels.generate_mipmaps()
		set_image(pixels)
