@tool
extends EditorPlugin
## Godot exports an image only in its imported form, and a mesh of Hibana's not at all, so this adds each file that an
## exported preset names.


class PresetExporter:
	extends EditorExportPlugin

	var _added: Dictionary[String, bool] = {}

	func _get_name() -> String:
		return "Hibana"

	func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
		_added.clear()

	func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
		if path.get_extension() != "json" or not FileAccess.get_file_as_string(path).contains('"hibana"'):
			return
		for file: String in HibanaPreset.new(path).get_files():
			if file == path and _added.has(file):
				skip()
			elif file != path and not _added.has(file) and FileAccess.file_exists(file):
				add_file(file, FileAccess.get_file_as_bytes(file), false)
			_added[file] = true


var _exporter := PresetExporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
