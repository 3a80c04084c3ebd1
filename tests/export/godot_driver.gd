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


## Godot's own headset, which draws both eyes in one pass. The picture is the left eye's.
func _use_stereo(centimetres_apart: float) -> void:
	var headset := XRServer.find_interface("Native mobile")
	headset.iod = centimetres_apart
	headset.display_width = 2 * centimetres_apart
	headset.display_to_lens = centimetres_apart
	headset.eye_height = 0.0
	headset.oversample = 1.0
	headset.initialize()
	root.use_xr = true
