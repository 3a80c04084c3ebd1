@tool
extends RefCounted
## Turns the compressed bytes of an export into textures and meshes.

const Canvas := preload("canvas.gd")
const DECODE := preload("decode.gdshader")

var _bytes: PackedByteArray


func _init(bytes: PackedByteArray) -> void:
	_bytes = bytes


static func is_compatibility() -> bool:
	return RenderingServer.get_rendering_device() == null


func mesh(entry: Dictionary) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = _packed(entry.position, TYPE_PACKED_VECTOR3_ARRAY)
	arrays[Mesh.ARRAY_NORMAL] = _packed(entry.normal, TYPE_PACKED_VECTOR3_ARRAY)
	var format := 0
	var custom: Dictionary = entry.get("face", entry.get("tint", {}))
	if custom:
		arrays[Mesh.ARRAY_CUSTOM0] = _array(custom).to_float32_array()
		format = Mesh.ARRAY_CUSTOM_R_FLOAT if entry.has("face") else Mesh.ARRAY_CUSTOM_RGBA_FLOAT
	format <<= Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
	if entry.has("uvs"):
		arrays[Mesh.ARRAY_CUSTOM1] = _array(entry.uvs).to_float32_array()
		format |= Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT
	var made := ArrayMesh.new()
	made.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, format)
	return made


## `entry` has three rows of a matrix for each copy.
func copies(of: Mesh, entry: Dictionary) -> MultiMesh:
	var rows := _array(entry).to_float32_array()
	var made := MultiMesh.new()
	made.transform_format = MultiMesh.TRANSFORM_3D
	made.mesh = of
	@warning_ignore("integer_division")
	made.instance_count = rows.size() / 12
	made.buffer = rows
	return made


## Null for an array with no layers.
func texture(entry: Dictionary) -> Texture:
	var images := _images(entry)
	if images.is_empty():
		return null
	if entry.mipmaps > 0:
		for image in images:
			image.generate_mipmaps()
	if entry.kind == "flat":
		return ImageTexture.create_from_image(images[0])
	var layered := Texture2DArray.new()
	layered.create_from_images(images)
	return layered


func _images(entry: Dictionary) -> Array[Image]:
	var size := Vector2i(entry["size"][0], entry["size"][1])
	if entry.encoding == "words":
		var words := _array(entry.layers[0].exact)
		return [Image.create_from_data(size.x, 4 * size.y, false, Image.FORMAT_RGBA8, words)]
	var images: Array[Image] = []
	for layer: Dictionary in entry.layers:
		if layer.has("exact"):
			var halves := _array(layer.exact)
			images.append(Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBAH, halves))
	return images if images else _decoded(entry.layers, size, entry.encoding)


## The GPU does this, as a loop in GDScript would take a minute.
func _decoded(layers: Array, size: Vector2i, encoding: String) -> Array[Image]:
	# The Compatibility renderer has no sRGB textures, so there they become light as well.
	var linearised := encoding == "srgb" and is_compatibility()
	var half_floats := encoding == "light" or linearised
	var plain_levels := _byte_levels(linearised)
	var canvases := layers.map(
		func(layer): return Canvas.new(_decoder(layer, plain_levels), size, half_floats)
	)
	RenderingServer.force_draw(false)
	var images: Array[Image] = []
	for canvas: Canvas in canvases:
		var image := RenderingServer.texture_2d_get(canvas.texture())
		image.crop(size.x, size.y)
		image.convert(Image.FORMAT_RGBAH if half_floats else Image.FORMAT_RGBA8)
		images.append(image)
	return images


func _decoder(layer: Dictionary, levels: Texture2D) -> ShaderMaterial:
	if layer.levels:
		var image := Image.create_from_data(256, 1, false, Image.FORMAT_RH, _file(layer.levels))
		levels = ImageTexture.create_from_image(image)
	var material := ShaderMaterial.new()
	material.shader = DECODE
	material.set_shader_parameter("color_bytes", _picture(layer.color))
	material.set_shader_parameter("alpha_bytes", _picture(layer.alpha) if layer.alpha else null)
	material.set_shader_parameter("levels", levels)
	material.set_shader_parameter("premultiplied", layer.premultiplied)
	return material


func _byte_levels(linearised: bool) -> Texture2D:
	var image := Image.create_empty(256, 1, false, Image.FORMAT_RF)
	for byte in 256:
		var level := Color(byte / 255.0, 0, 0)
		image.set_pixel(byte, 0, level.srgb_to_linear() if linearised else level)
	return ImageTexture.create_from_image(image)


func _picture(span: Array) -> Texture2D:
	const JPEG_START := 0xff
	const WEBP_START := 0x52
	var file := _file(span)
	var image := Image.new()
	if file[0] == JPEG_START:
		image.load_jpg_from_buffer(file)
	elif file[0] == WEBP_START:
		image.load_webp_from_buffer(file)
	else:
		image.load_png_from_buffer(file)
	return ImageTexture.create_from_image(image)


func _file(span: Array) -> PackedByteArray:
	return _bytes.slice(span[0], span[1])


## Records are stored byte by byte. Transposing them as a picture puts them together again.
func _array(entry: Dictionary) -> PackedByteArray:
	var planes := _file(entry.span).decompress_dynamic(-1, FileAccess.COMPRESSION_DEFLATE)
	@warning_ignore("integer_division")
	var records := planes.size() / int(entry.stride)
	var image := Image.create_from_data(records, entry.stride, false, Image.FORMAT_R8, planes)
	image.rotate_90(CLOCKWISE)
	image.flip_x()
	return image.get_data()


## A packed array is serialised as its type, its length and its bytes.
func _packed(entry: Dictionary, type: Variant.Type) -> Variant:
	var bytes := _array(entry)
	@warning_ignore("integer_division")
	var header := PackedInt32Array([type, bytes.size() / int(entry.stride)])
	return bytes_to_var(header.to_byte_array() + bytes)
