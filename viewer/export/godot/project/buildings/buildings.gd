@tool
extends Node3D
## Buildings with rooms behind their windows. Move, turn and copy this node as any other.

const Assets := preload("assets.gd")
const Bundle := preload("bundle.gd")
const Canvas := preload("canvas.gd")

## The shaders' space has Z up.
const Y_UP := Basis(Vector3.RIGHT, Vector3.FORWARD, Vector3.UP)
## The shaders' names for those in custom.glsl start with this.
const USER_PREFIX := "user_"

## Time of day. It sets the light of the sky, what glass mirrors, and how many lamps are on.
@export_range(0.0, 24.0, 0.01) var hour := 12.0:
	set(value):
		hour = value
		_light_is_stale = true
## Share of rooms with their lamps on. Below 0, it follows the hour.
@export_range(-1.0, 1.0, 0.01) var lit_share := -1.0:
	set(value):
		lit_share = value
		_light_is_stale = true
## The light that is the sun. Left empty, it is the first visible DirectionalLight3D in the same
## world. If there is none, the buildings have the hour's own sun, without shadows.
@export var sun: DirectionalLight3D
## Turn and colour that light as the hour says, instead of following it.
@export var moves_sun := false
## Apply the viewer's film curve. Turn this off if your Environment has a tone mapper.
@export var film := true
## Values for the uniforms of custom.glsl, by name, in place of the exported ones.
@export var uniforms := {}
@export_storage var assets: Assets

## False where a later pass over the whole picture calls custom_color, as in the main scene.
var finishes := true

var _materials: Array[ShaderMaterial] = []
var _values := {}  # of the uniforms that all materials share
var _light := {}  # those that follow the hour
var _light_is_stale := true
var _maps := {}  # of the sky and the light, by their samplers, in the order that they are drawn
var _lights: Array = []  # every DirectionalLight3D in the tree
var _seconds := 0.0


func _enter_tree() -> void:
	_lights = get_tree().root.find_children("*", "DirectionalLight3D", true, false)
	get_tree().node_added.connect(_note_light)
	RenderingServer.frame_pre_draw.connect(_update)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_note_light)
	RenderingServer.frame_pre_draw.disconnect(_update)


func _ready() -> void:
	if DisplayServer.get_name() == "headless":
		return  # there is no GPU to decode the pictures, and nobody to see them
	var meshes: Array = assets.contents.parts.map(_mesh_for)
	for map: Dictionary in assets.contents.get("maps", []):
		_maps[map.name] = Canvas.new(material_for(map), Vector2i(map.size[0], map.size[1]), true)
	for mesh: GeometryInstance3D in meshes:
		add_child(mesh, false, INTERNAL_MODE_FRONT)
		_bind_maps(mesh.material_override)


func _process(delta: float) -> void:
	_seconds += delta


func _mesh_for(part: Dictionary) -> GeometryInstance3D:
	var instance := assets.instance(part)
	instance.material_override = material_for(part)
	if not part.casts:
		instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	elif part.copies:  # models are not always closed
		instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_DOUBLE_SIDED
	return instance


## A material that follows this node's light from now on.
func material_for(part: Dictionary) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = assets.shaders[part.shader]
	_materials.append(material)  # now, as decoding a texture draws a frame and so calls _update
	var values := _values.merged(Assets.values_of(part.uniforms))
	for key: String in part.textures:
		values[key] = assets.texture(part.textures[key])
	for key: String in values:
		material.set_shader_parameter(key, values[key])
	_bind_maps(material)
	return material


func _bind_maps(material: ShaderMaterial) -> void:
	for sampler: String in _maps:
		RenderingServer.material_set_param(material.get_rid(), sampler, _maps[sampler].texture())


func _note_light(node: Node) -> void:
	if node is DirectionalLight3D and node not in _lights:
		_lights.append(node)


## Runs just before each frame is drawn, so after every script that moves the sun or this node.
func _update() -> void:
	if _light_is_stale:
		_light_is_stale = false
		_light = Assets.values_of(assets.contents.uniforms).merged(assets.light_at(hour), true)
		if lit_share >= 0.0:
			_light.lit_shares = Vector3.ONE * lit_share
	var light := sun if is_instance_valid(sun) and sun.is_inside_tree() else _first_light()
	if light and moves_sun and _light.has("sun_color"):
		_move(light)
	var lighting := _light.merged(_sun_uniforms(light), true)
	if _apply(lighting):
		for map: Canvas in _maps.values():
			map.redraw()
	_apply({screen_time = _light.get("screen_time", _seconds)})
	_apply(_user_uniforms())
	_apply({film = film and assets.contents.has_film, finishes = finishes})


## Gives whether anything has changed.
func _apply(values: Dictionary) -> bool:
	var changed := false
	for key: String in values:
		if _values.has(key) and is_same(_values[key], values[key]):
			continue
		changed = true
		_values[key] = values[key]
		for material in _materials:
			material.set_shader_parameter(key, values[key])
	return changed


func _first_light() -> DirectionalLight3D:
	_lights = _lights.filter(func(light): return is_instance_valid(light) and light.is_inside_tree())
	for light: DirectionalLight3D in _lights:
		var shines := light.sky_mode != DirectionalLight3D.SKY_MODE_SKY_ONLY
		if shines and light.is_visible_in_tree() and light.get_world_3d() == get_world_3d():
			return light
	return null


func _move(light: DirectionalLight3D) -> void:
	var to_sun: Vector3 = (global_basis * (Y_UP * _light.sky_to_sun)).normalized()
	var up := Vector3.UP if absf(to_sun.y) < 0.999 else Vector3.FORWARD
	var facing := Basis.looking_at(-to_sun, up)
	if not light.global_basis.is_equal_approx(facing):
		light.global_basis = facing
		light.force_update_transform()
	var color: Vector3 = _light.sun_color
	var energy := color[color.max_axis_index()]
	color /= maxf(energy, 1e-6)
	light.light_color = Color(color.x, color.y, color.z).linear_to_srgb()
	light.light_energy = energy


func _sun_uniforms(light: DirectionalLight3D) -> Dictionary:
	if not light:
		return {has_host_sun = false}
	var to_sun := light.global_basis.z.normalized()
	var energy := light.light_energy if light.is_visible_in_tree() else 0.0
	var color := light.light_color.srgb_to_linear() * energy
	return {
		has_host_sun = energy > 0.0,
		to_host_sun = to_sun,
		sun_adds_levels = light.shadow_enabled and Bundle.is_compatibility(),
		sky_to_sun = (global_basis.inverse() * to_sun).normalized() * Y_UP,
		# The shaders tell by its red whether the sun is up.
		sun_color = Vector3(maxf(color.r, 1e-6 * energy), color.g, color.b),
	}


func _user_uniforms() -> Dictionary:
	var values := {}
	for key: String in assets.contents.user_uniforms:
		var uniform: Dictionary = assets.contents.user_uniforms[key]
		var value: Variant = Assets.value_of(uniform.value)
		values[key] = value + _seconds if uniform.runs else value
	for key: String in uniforms:
		values[USER_PREFIX + key] = uniforms[key]
	return values
