@tool
extends RefCounted
## A picture that a shader draws off screen, with no node in the scene tree.

var material: ShaderMaterial

var _viewport := RenderingServer.viewport_create()
var _canvas := RenderingServer.canvas_create()
var _item := RenderingServer.canvas_item_create()


func _init(drawn_with: ShaderMaterial, size: Vector2i, half_floats: bool) -> void:
	material = drawn_with
	RenderingServer.viewport_set_disable_3d(_viewport, true)
	RenderingServer.viewport_set_use_hdr_2d(_viewport, half_floats)
	RenderingServer.viewport_set_transparent_background(_viewport, true)
	# Godot skips a viewport that is one pixel wide or high.
	RenderingServer.viewport_set_size(_viewport, maxi(size.x, 2), maxi(size.y, 2))
	RenderingServer.viewport_attach_canvas(_viewport, _canvas)
	RenderingServer.viewport_set_active(_viewport, true)
	RenderingServer.canvas_item_set_parent(_item, _canvas)
	RenderingServer.canvas_item_set_material(_item, material.get_rid())
	RenderingServer.canvas_item_add_rect(_item, Rect2(Vector2.ZERO, size), Color.WHITE)
	redraw()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for rid: RID in [_item, _viewport, _canvas]:
			RenderingServer.free_rid(rid)


## With the next frame.
func redraw() -> void:
	RenderingServer.viewport_set_update_mode(_viewport, RenderingServer.VIEWPORT_UPDATE_ONCE)


func texture() -> RID:
	return RenderingServer.viewport_get_texture(_viewport)
