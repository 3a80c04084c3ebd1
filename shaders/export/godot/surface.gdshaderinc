// What every mesh shares. Include it last, after `Layer layer_here(PixelRay ray, Fragment here)`.
// With PAINTED, that takes a PaintPoint, and the mesh is one of a MultiMesh's copies.
//
// A pixel is worked out once, in full sun. What it would be in shadow goes to EMISSION, and light()
// adds as much of the rest as the host's shadow map lets through.
#include "output.gdshaderinc"

uniform bool has_host_sun;
uniform vec3 to_host_sun;      // in Godot's world space
uniform bool sun_adds_levels;  // Compatibility adds a light that has shadows after the sRGB curve

#ifdef PAINTED
varying vec3 copy_normal;
varying vec4 mesh_uvs;
varying vec4 mesh_color;
#else
varying vec3 local_point;
varying flat vec3 local_normal;
varying flat int mesh_face;
#endif
varying vec3 in_shade;
varying vec3 in_sun;

void vertex() {
#ifdef PAINTED
    copy_normal = normalize(NORMAL * inverse(mat3(MODEL_MATRIX)));
    mesh_uvs = CUSTOM1;
    mesh_color = CUSTOM0;
#else
    local_point = VERTEX;
    local_normal = NORMAL;
    mesh_face = int(CUSTOM0.r);
#endif
#if defined(PAINTED) && CURRENT_RENDERER == RENDERER_COMPATIBILITY
    // Shadows are looked up a little way along this normal, so a face's back would shadow itself.
    if (dot(mat3(MODEL_MATRIX) * NORMAL, to_host_sun) < 0.0) NORMAL = -NORMAL;
#endif
}

void fragment() {
    // In stereo, view space is the head's, and the projection has the eye's offset in it.
    mat4 local_from_eye = inverse(VIEW_MATRIX * MODEL_MATRIX);
    local_from_eye[3] = local_from_eye * vec4(EYE_OFFSET, 1.0);
    vec3 from_eye = VERTEX - EYE_OFFSET;
    PixelRay ray = engine_ray(local_from_eye, PROJECTION_MATRIX, from_eye, VIEWPORT_SIZE.y);
#ifdef PAINTED
    // Here MODEL_MATRIX is the node's, and in vertex() the copy's.
    PaintPoint here = paint_point(z_up((local_from_eye * vec4(from_eye, 1.0)).xyz),
                                  z_up(copy_normal * mat3(MODEL_MATRIX)), mesh_uvs, mesh_color,
                                  FRONT_FACING);
    if (is_hidden(here, IN_SHADOW_PASS)) discard;
    Layer layer = layer_here(ray, here);
#else
    Layer layer = layer_here(ray, Fragment(z_up(local_point), z_up(local_normal), mesh_face));
#endif
#ifdef CLEAR
    ALPHA = 1.0 - layer.transmittance;
    layer = tinted(layer, vec3(1.0 / max(ALPHA, 1e-4)));
#endif

    in_sun = developed(layer.radiance, SCREEN_UV);
    in_shade = has_host_sun ? developed(max(layer.radiance - layer.of_sun, vec3(0.0)), SCREEN_UV) : in_sun;
    ALBEDO = vec3(0.0);
    SPECULAR = 0.0;
    EMISSION = for_renderer(min(in_shade, in_sun)); // custom_color may make the shade the brighter
}

void light() {
    const float SAME_DIRECTION = 0.9999; // Godot may keep directions as half floats
    if (has_host_sun && LIGHT_IS_DIRECTIONAL && dot(LIGHT, mat3(VIEW_MATRIX) * to_host_sun) > SAME_DIRECTION) {
        vec3 emitted = min(in_shade, in_sun), whole = max(mix(in_shade, in_sun, ATTENUATION), emitted);
        SPECULAR_LIGHT += sun_adds_levels ? light_for_level(screen_level(whole) - screen_level(emitted))
                                          : whole - emitted;
    }
}
