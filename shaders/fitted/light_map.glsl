// One texel of the light map. Include it after ground.glsl and the tables' samplers.
//
//                   first pass                            with BOUNCES
// LIGHT_ON_GROUND   sky light; height of the shadow       all but the sun; height of the buildings
// LOOK_OF_GROUND    albedo; light of lamps and windows    radiance; share of open sky
// a facing tile     nothing                               as LIGHT_ON_GROUND
// a face's patch    sky and lamp light; as the ground's   all but the sun and lamps; the same
#include "../interior/gather.glsl"

#ifdef BOUNCES
const bool WITH_BOUNCES = true;
uniform sampler2D first_light_map;
#define FIRST_PASS first_light_map
#else
const bool WITH_BOUNCES = false;
#define FIRST_PASS noise // which is never read
#endif

vec4 look_of_ground(Lighting lighting, vec3 point, float texel) {
    if (!WITH_BOUNCES) {
        Nearby nearby = nearby_of(building_table, lighting, point.xy);
        vec3 lamps =
            spill_at(building_table, material_table, lighting, nearby, point, vec3(0.0, 0.0, 1.0));
        bool roofed = height_at(building_table, lighting, point.xy) > 1.0 && nearby.walls.x < 0;
        return vec4(roofed ? vec3(0.15) : ground_albedo(point.xy, texel),
                    relative_luminance(lamps));
    }
    vec4 look = ground_tile(FIRST_PASS, lighting, LOOK_OF_GROUND, point.xy);
    vec4 direct = ground_tile(FIRST_PASS, lighting, LIGHT_ON_GROUND, point.xy);
    float open = min(
        relative_luminance(direct.rgb) / (relative_luminance(lighting.sky_on_ground) + 1e-6), 1.0);
    vec3 bounced = 0.5 * (1.0 - open) * lighting.ground_light;
    return vec4(look.rgb * (direct_on_ground(lighting, direct, look.a) + bounced), open);
}

// `texel` counts from the map's corner, with halves at the middles of texels.
vec4 light_map_texel(vec2 texel) {
    Lighting lighting = scene_lighting();
    float side = lighting.light_map_shape.z;
    float metres = lighting.skyline_place.z * lighting.skyline_side / side;
    vec3 point = vec3(lighting.skyline_place.xy + mod(texel, side) * metres, lighting.ground_level);
    vec3 normal = vec3(0.0, 0.0, 1.0), across = vec3(metres, 0.0, 0.0), up = across.yxz;
    bool on_ground = texel.y < side;
    if (on_ground && texel.x > side)
        return texel.x < 2.0 * side ? look_of_ground(lighting, point, metres) : vec4(0.0);
    bool faces_a_way = lighting.light_map_shape.w > 0.0 && texel.y > lighting.light_map_shape.w;
    if (faces_a_way) {
        if (!WITH_BOUNCES || texel.x > 2.0 * side) return vec4(0.0);
        vec2 at = 2.0 * (texel - vec2(0.0, lighting.light_map_shape.w));
        float angle = dot(floor(at / side), vec2(1.0, 4.0)) * 6.283185 / FACINGS;
        point = vec3(lighting.skyline_place.xy + mod(at, side) * metres,
                     lighting.ground_level + FACING_HEIGHT);
        normal = vec3(cos(angle), sin(angle), 0.0);
        across = normal * 2.0 * metres; // out of a building, it should step forward first
        up = vec3(-across.y, across.x, 0.0);
    } else if (!on_ground) {
        int index = int(texel.y - side) * int(lighting.light_map_shape.x) + int(texel.x);
        int owner = int(word_at(building_table, lighting.outdoors_rows.z, index));
        if (owner < 0) return vec4(0.0);
        Face face = face_at(building_table, owner);
        vec2 steps = vec2(face.patch_size) - 1.0, size = face.extent.zw - face.extent.xy;
        vec2 spacing = size / max(steps, 1.0), within = texel - vec2(face.patch_corner) - 0.5;
        vec2 on_wall = face.extent.xy + 0.5 * size + (within - 0.5 * steps) * spacing;
        point = on_wall.x * face.right + on_wall.y * face.up;
        point += face.origin - face.normal * dot(point, face.normal); // a wall may lean
        normal = face.normal;
        across = face.right * spacing.x;
        up = face.up * spacing.y;
    }

    Probe probe = freed(building_table, lighting, point, normal, across, up);
    vec4 light = gather(building_table, material_table, FIRST_PASS, lighting, probe, WITH_BOUNCES);
    if (WITH_BOUNCES && (on_ground || faces_a_way)) return light;
    if (WITH_BOUNCES) return vec4(light.rgb, texelFetch(FIRST_PASS, ivec2(texel), 0).a);
    if (!on_ground)
        light.rgb +=
            street_lamps(lighting, nearby_of(building_table, lighting, point.xy), point, normal);
    vec2 clear = probe.point.xy + normal.xy * lighting.skyline_place.z;
    float shadow = shadow_height(building_table, lighting, clear);
    return vec4(light.rgb, on_ground ? shadow - (probe.point.z - lighting.ground_level) : shadow);
}
