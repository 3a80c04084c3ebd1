#version 330 core
// The room behind the glass. With TRACED it is near, and furniture.frag has traced its furniture.
// Alpha is what shows beyond a corner room.
#include "flatten.glsl"
#include "../interior/light_room.glsl"
#include "../real/rasterised.glsl"
#include "windows.glsl"
#include "world.glsl"

uniform usampler2D furniture_found; // from furniture.frag
uniform bool last_layer;             // true beyond a corner room

layout(location = 0) out vec4 result;

Traced traced_here(Lighting lighting, Surface surface, float share) {
#ifdef TRACED
    int found = int(texelFetch(furniture_found, ivec2(gl_FragCoord.xy), 0).r);
    return Traced((found >> 1) - 1, share,
                  float(found & 1) * shadow_strength(lighting, surface, sample_width));
#else
    return Traced(-1, 0.0, 0.0);
#endif
}

void main() {
    StoredWindow stored = window_here();
    if (stored.face < 0) discard;

    // Locate.
    Lighting lighting = scene_lighting();
    Surface surface = locate(building_table, stored.face, camera_ray());
    Style style = style_of(material_table, surface);
    Room room = room_at(material_table, surface, style);

    // Trace: floor, step, divide, min.
    RoomRay ray = trace_room(surface, room, stored.window.offset * surface.blur);
#ifdef REAL_TRIANGLES
    if (!last_layer)
        ray.wall = rasterised_wall(ray.wall, ray.entry, ray.direction,
                                   transpose(room.turned.own_from_entered));
#endif
    Traced traced = traced_here(lighting, surface, stored.traced);
    FurniturePlace place = FurniturePlace(0.0, vec2(0.0), vec3(0.0), vec3(0.0), 0);
    if (traced.triangle >= 0) place = furniture_place(furniture_table, room, ray, traced.triangle);

    // Light.
    float sunlit = 0.0;
    if (sun_can_enter(lighting, surface)) {
        SunPath path = sun_path(lighting, surface, room, ray, t_of_sunlight(ray, traced, place));
        sunlit = sun_past_facade(pictures, facade_pictures, surface, style, room, ray, path);
        if (sunlit > 0.0) sunlit *= sun_visible(path.point, path.normal);
    }
    Layer layer =
        light_room(pictures, wall_lights, furniture_atlas, light_field, facade_pictures, lighting,
                   surface, style, room, ray, stored.window, traced, place, sunlit);

    // Nothing is looked for beyond a second corner room. It shows the horizon.
    Layer horizon = Layer(horizon_color(lighting.sky, surface.view), vec3(0.0), 0.0);
    if (last_layer) layer = in_front_of(layer, horizon);
    result = vec4(layer.radiance, layer.transmittance);
}
