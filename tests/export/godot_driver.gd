extends SceneTree
## Loads a scene, and takes a picture after each step of a plan. godot.py describes the steps.

var _plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
var _scene: Node


func _initialize() -> void:
	_scene = load(_plan.scene).instantiate() if _plan.scene else Node3D.new()
	root.add_child(_scene)
	_run()


func _run() -> void:
	await process_frame
	for step: Dictionary in _plan.steps:
		for node_name: String in step.add:
			_add(node_name, step.add[node_name])
		for path: String in step.values:
			var found := _scene.get_node_and_resource(path)
			(found[1] if found[1] else found[0]).set_indexed(found[2], str_to_var(step.values[path]))
		if step.stereo:
			_use_stereo(step.stereo)
		for frame in 2:
			await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(step.picture)
	if root.use_xr:
		root.use_xr = false
		XRServer.remove_interface(XRServer.primary_interface)
		XRServer.primary_interface = null
	quit()


func _add(node_name: String, kind: String) -> void:
	var node: Node = load(kind).instantiate() if "/" in kind else ClassDB.instantiate(kind)
	node.name = node_name
	if node is WorldEnvironment:
		node.environment = Environment.new()
	if node is MeshInstance3D:
		node.mesh = BoxMesh.new()
		node.material_override = StandardMaterial3D.new()
	_scene.add_child(node)


func _use_stereo(metres: float) -> void:
	var headset := Headset.new()
	headset.camera = root.get_camera_3d()
	headset.size = root.size
	headset.offset = metres
	XRServer.add_interface(headset)
	XRServer.primary_interface = headset
	root.use_xr = true


## Both eyes are drawn in one pass. The picture is the first's, `offset` to the left of the camera.
class Headset:
	extends XRInterfaceExtension

	var camera: Camera3D
	var size: Vector2
	var offset: float

	func _get_name() -> StringName:
		return &"Headset"

	func _is_initialized() -> bool:
		return true

	func _get_view_count() -> int:
		return 2

	func _get_render_target_size() -> Vector2:
		return size

	func _get_camera_transform() -> Transform3D:
		return camera.global_transform

	func _get_transform_for_view(view: int, _origin: Transform3D) -> Transform3D:
		return camera.global_transform.translated_local(Vector3.LEFT * offset * (1 - 2 * view))

	func _get_projection_for_view(_view: int, aspect: float, near: float, far: float):
		var projection := Projection.create_perspective(camera.fov, aspect, near, far)
		return PackedFloat64Array(range(16).map(func(i): return projection[i >> 2][i & 3]))
