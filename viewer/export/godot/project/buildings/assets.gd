@tool
extends Resource
## All that was exported of a scene. Being one resource, it needs no import, and goes along when a
## game is exported. Every placed copy of the buildings shares its meshes and textures.

const Bundle := preload("bundle.gd")

## By name.
@export_storage var shaders: Dictionary
## JSON: the parts, their uniforms, and where in the bundle their meshes and textures are.
@export_storage var manifest: PackedByteArray
@export_storage var bundle: PackedByteArray

var contents: Dictionary:
	get:
		if not contents:
			contents = JSON.parse_string(manifest.get_string_from_utf8())
		return contents

var _unpacked := {}


## Numbers from the manifest, as a shader takes them. A matrix comes column by column.
static func value_of(n: Array) -> Variant:
	match n.size():
		2:
			return Vector2(n[0], n[1])
		3:
			return Vector3(n[0], n[1], n[2])
		4:
			return Vector4(n[0], n[1], n[2], n[3])
		9:
			return Basis(value_of(n.slice(0, 3)), value_of(n.slice(3, 6)), value_of(n.slice(6)))
		12:
			return Transform3D(value_of(n.slice(0, 9)), value_of(n.slice(9)))
	return n[0]


static func values_of(uniforms: Dictionary) -> Dictionary:
	var values := {}
	for key: String in uniforms:
		values[key] = value_of(uniforms[key])
	return values


## A new node that draws one of the manifest's parts, with no material yet.
func instance(part: Dictionary) -> GeometryInstance3D:
	var made: GeometryInstance3D
	if part.copies:
		made = MultiMeshInstance3D.new()
		made.multimesh = Bundle.new(bundle).copies(mesh(part.mesh), part.copies)
	else:
		made = MeshInstance3D.new()
		made.mesh = mesh(part.mesh)
	made.transform = value_of(part.placement)
	return made


func mesh(entry: Dictionary) -> ArrayMesh:
	if not _unpacked.has(entry):
		_unpacked[entry] = Bundle.new(bundle).mesh(entry)
	return _unpacked[entry]


func texture(entry: Dictionary) -> Texture:
	if not _unpacked.has(entry):
		_unpacked[entry] = Bundle.new(bundle).texture(entry)
	return _unpacked[entry]


## The uniforms that follow the hour: exact at the scene's own, and else blended from a table.
func light_at(hour: float) -> Dictionary:
	var values := {}
	for key: String in contents.by_hour:
		var rows: Array = contents.by_hour[key]
		var place := fposmod(hour, 24.0) / 24.0 * (rows.size() - 1)
		var before: Array = rows[floori(place)]
		var after: Array = rows[ceili(place)]
		var blended := range(before.size()).map(
			func(i): return lerpf(before[i], after[i], place - floorf(place))
		)
		var exact := is_equal_approx(hour, contents.hour)
		values[key] = value_of(contents.uniforms[key] if exact else blended)
	return values
