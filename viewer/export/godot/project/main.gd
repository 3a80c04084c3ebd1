@tool
extends Node3D
## Adds the viewer's sky, ground and bloom to the buildings. Another project needs only buildings/.

## Each square of the ground is small enough for its depth to be interpolated well.
const GROUND_SQUARES := 64

var _sky := Sky.new()

@onready var _buildings := $Buildings
@onready var _contents: Dictionary = _buildings.assets.contents


func _ready() -> void:
	if DisplayServer.get_name() == "headless":
		return
	if _contents.has("sky"):
		_add_sky(_contents.sky)
	if _contents.has("ground"):
		_add_ground(_contents.ground)
	if _contents.has("bloom") and _buildings.film and not Engine.is_editor_hint():
		_add_bloom(_contents.bloom)


func _add_bloom(part: Dictionary) -> void:
	var cover := ColorRect.new()
	cover.material = _buildings.material_for(part)
	cover.mouse_filter = Control.MOUSE_FILTER_IGNORE
	cover.set_anchors_preset(Control.PRESET_FULL_RECT)
	var layer := CanvasLayer.new()
	layer.layer = -1  # under any menus
	layer.add_child(cover)
	add_child(layer, false, INTERNAL_MODE_FRONT)
	_buildings.finishes = false


func _add_sky(part: Dictionary) -> void:
	_sky.radiance_size = Sky.RADIANCE_SIZE_32
	_sky.sky_material = _buildings.material_for(part)
	# Past the Environment resource, or the editor would save the sky's textures into this scene.
	var environment: RID = $WorldEnvironment.environment.get_rid()
	RenderingServer.environment_set_sky(environment, _sky.get_rid())
	RenderingServer.environment_set_background(environment, RenderingServer.ENV_BG_SKY)


func _add_ground(part: Dictionary) -> void:
	var middle: Vector3 = _buildings.assets.value_of(part.middle)
	var plan := _plan(middle, part.plan_side)
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * 2.0 * $Camera.far
	plane.center_offset.y = _contents.uniforms.ground_level[0]
	plane.subdivide_width = GROUND_SQUARES
	plane.subdivide_depth = GROUND_SQUARES
	var ground := MeshInstance3D.new()
	ground.mesh = plane
	ground.position = middle
	ground.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	ground.material_override = _buildings.material_for(part)
	ground.material_override.set_shader_parameter("buildings_plan", plan)
	_buildings.add_child(ground, false, INTERNAL_MODE_FRONT)


## The buildings from above, white on black, with south at the top.
func _plan(middle: Vector3, side: int) -> Texture2D:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(side, side)
	viewport.own_world_3d = true
	viewport.transparent_bg = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	var white := StandardMaterial3D.new()
	white.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	white.cull_mode = BaseMaterial3D.CULL_DISABLED
	for part: Dictionary in _contents.parts.filter(func(each): return not each.is_prop):
		var outline: GeometryInstance3D = _buildings.assets.instance(part)
		outline.material_override = white
		viewport.add_child(outline)
	var width: float = 1.0 / _contents.uniforms.plan_scale[0]
	var camera := Camera3D.new()
	camera.set_orthogonal(width, 1.0, 2.0 * width)
	camera.look_at_from_position(middle + Vector3.UP * width, middle, Vector3.FORWARD)
	viewport.add_child(camera)
	add_child(viewport)
	for node: Node3D in viewport.get_children():
		node.force_update_transform()
	RenderingServer.force_draw(false)
	var image := viewport.get_texture().get_image()
	viewport.free()
	image.flip_y()
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
