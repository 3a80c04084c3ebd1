// Trees and lamp posts. Many leaves lie behind each pixel, so they are lit more simply than a prop.
// `traits` is how much a point glows at night, and whether it is leaf.
#include "layer.glsl"
#include "sky.glsl"
#include "spill.glsl"

// No two trees are quite the same green.
vec3 planted_tint(sampler2D noise, vec3 point, vec2 traits) {
    vec4 variety = textureLod(noise, point.xy / 900.0, 0.0) - 0.5;
    return 1.0 + traits.y * (variety.w * vec3(1.2, 0.7, 0.3) + variety.z * vec3(0.5, 0.6, 0.7));
}

// All but the sun. A leaf is lit from behind as well.
vec3 light_at_planted(TABLE buildings, sampler2D light_map, Lighting lighting, vec3 point,
                      vec3 normal, vec2 traits) {
    vec3 lamps = vec3(0.0);
    for (int i = 0; i < (lighting.street_lamp.r > 0.0 ? 1 : 0); i++) { // which software can skip
        Nearby nearby = nearby_of(buildings, lighting, point.xy);
        lamps = street_lamps(lighting, nearby, point, normal)
              + 0.4 * traits.y * street_lamps(lighting, nearby, point, -normal);
    }
    return light_in_street(buildings, light_map, lighting, point, normal) * (1.0 + 0.4 * traits.y)
         + min(lamps, 3.0 * lighting.street_lamp);
}

Layer light_planted(Lighting lighting, Material material, vec2 traits, vec3 view, float metres,
                    vec3 ambient, float sun_visible) {
    const float LANTERN = 60.0; // its radiance, over its light on the ground
    const vec3 THROUGH_A_LEAF = vec3(1.15, 1.1, 0.5);
    float facing = dot(material.normal, lighting.sky.to_sun);
    float backlit = max(dot(view, lighting.sky.to_sun), 0.0);
    // Leaves face every way, and pass some of the sun on to those in their shadow.
    vec3 of_leaf = vec3(0.55 + 0.4 * facing) + 0.5 * backlit * backlit * THROUGH_A_LEAF;
    vec3 sun = lighting.sun_color * mix(vec3(max(facing, 0.0)), of_leaf, traits.y) * sun_visible;
    material.emission += lighting.street_lamp * (LANTERN * traits.x);
    float clear = clear_of_haze(lighting, material.point.z - view.z * metres, metres);
    return mix_layers(Layer(horizon_color(lighting.sky, view), vec3(0.0), 0.0),
                      lit_layer(material, ambient, sun), clear);
}
