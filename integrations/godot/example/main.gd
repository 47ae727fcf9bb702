extends Node3D

var _time: float = 0.0

@onready var _camera: Camera3D = $Camera
@onready var _ball: Node3D = $Ball


func _process(delta: float) -> void:
	_time += delta
	_ball.position = Vector3(3.0, 1.5 + sin(_time), cos(_time))


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not click or not click.pressed or click.button_index != MOUSE_BUTTON_LEFT:
		return
	var hit: Variant = Plane.PLANE_XZ.intersects_ray(_camera.position, _camera.project_ray_normal(click.position))
	if hit == null:
		return
	var blast := HibanaEffect3D.new()
	blast.preset = "res://presets/effects/explosion.json"
	blast.position = hit
	blast.seed = randi()
	blast.finished.connect(blast.queue_free)
	add_child(blast)
