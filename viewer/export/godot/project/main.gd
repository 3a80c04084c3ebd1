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
	_buildings.add_child(ground, false, INTERNAL_MODE_FRONT)
