// Step 4, light, for what keeps a model's own look. The sun's follows glTF 2.0, appendix B.
#include "light_facade.glsl"
#include "paint.glsl"

const float DIELECTRIC = 0.04; // what is mirrored head on, at an index of refraction of 1.5
const float SMOOTHEST = 0.07;  // roughness. The highlight is then about as wide as the sun's disc

// Trowbridge and Reitz's distribution with Smith's height-correlated masking, times pi, as white
// sends back all of our irradiance. `alpha` is roughness squared.
float microfacet_lobe(float alpha, float n_view, float n_light, float n_halfway) {
    float a2 = alpha * alpha, spread = (1.0 - n_halfway * n_halfway) + n_halfway * n_halfway * a2;
    float masking = n_light * sqrt(a2 + (1.0 - a2) * n_view * n_view)
                  + n_view * sqrt(a2 + (1.0 - a2) * n_light * n_light);
    return 0.5 * a2 / (spread * spread * masking);
}

// How much of an even sky is mirrored: x times the head-on reflectance, plus y (Karis, 2014).
vec2 mirrored_share(float roughness, float n_view) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * n_view)) * fit.x + fit.y;
    return max(vec2(-1.04, 1.04) * grazing + fit.zw, vec2(0.0));
}

// What is mirrored around `direction`. The map has no blurred levels, so a glossy surface takes a
// spiral of taps, and a rough one the ambient light.
vec3 surroundings_in(sampler2D reflections, Lighting lighting, vec3 ambient, vec3 normal,
                     vec3 direction, float roughness) {
    const float GOLDEN_ANGLE = 2.399963;
    float sharp = 1.0 - smoothstep(0.15, 0.5, roughness);
    int taps = sharp == 0.0 ? 0 : (HIGH_QUALITY ? 12 : 3);
    vec3 side = normalize(vec3(-direction.y, direction.x + 1e-6, 0.0));
    vec3 over = cross(direction, side), sum = vec3(0.0);
    for (int i = 0; i < taps; i++) {
        float away = 2.5 * roughness * roughness * sqrt((float(i) + 0.5) / float(taps));
        float angle = GOLDEN_ANGLE * float(i);
        vec3 toward = direction + away * (cos(angle) * side + sin(angle) * over);
        sum += textureLod(reflections, octahedral_from_direction(toward), 0.0).rgb / float(taps);
    }
    vec3 open = ambient_light(lighting, direction);
    return turned_light(lighting, ambient, normal, direction)
         * mix(vec3(1.0), sum / (open + 1e-6), sharp);
}

// As if it covered the whole pixel, and with no haze.
Layer light_coat(sampler2D reflections, Lighting lighting, Material material, Coat coat,
                 vec3 view, vec3 ambient, float sun_visible) {
    if (coat.unlit) return Layer(material.albedo + material.emission, vec3(0.0), 0.0);
    vec3 normal = material.normal, to_sun = lighting.sky.to_sun;
    vec3 halfway = normalize(to_sun - 0.9999 * view); // also when looking into the sun
    float n_view = clamp(abs(dot(normal, view)), 1e-3, 1.0), n_sun = max(dot(normal, to_sun), 0.0);
    float roughness = max(coat.roughness, SMOOTHEST);
    vec3 head_on = mix(vec3(DIELECTRIC), material.albedo, coat.metalness);
    float scattered = (1.0 - coat.metalness) * (1.0 - coat.transmission);

    float grazing = fresnel(0.0, min(abs(dot(view, halfway)), 1.0));
    float lobe = microfacet_lobe(roughness * roughness, n_view, n_sun,
                                 clamp(dot(normal, halfway), 0.0, 1.0));
    vec3 of_sun = lighting.sun_color * (sun_visible * n_sun)
                * (material.albedo * (scattered * (1.0 - DIELECTRIC) * (1.0 - grazing))
                   + mix(head_on, vec3(1.0), grazing) * min(lobe, 1e3));

    vec2 share = mirrored_share(roughness, n_view);
    float entering = 1.0 - (DIELECTRIC * share.x + share.y);
    vec3 sky = ambient * (coat.occlusion * scattered * entering);
    // Light that bounces between microfacets, so that white metal loses none (Turquin, 2019).
    vec3 regained = 1.0 + head_on * (1.0 / (share.x + share.y) - 1.0);
    vec3 mirror =
        surroundings_in(reflections, lighting, ambient, normal, reflect(view, normal), roughness)
        * (head_on * share.x + share.y) * regained * coat.occlusion;
    float through = (1.0 - coat.metalness) * coat.transmission * entering;
    return Layer(radiance(material, sky) + mirror + of_sun, of_sun,
                 through * relative_luminance(material.albedo));
}

// A pixel of a model, `metres` from the eye. Its transmittance is for what lies behind it, which
// has haze of its own.
Layer light_paint(sampler2D reflections, Lighting lighting, Material material, Coat coat,
                  vec3 point, vec3 view, float metres, vec3 ambient, float sun_visible) {
    Layer layer =
        covering(light_coat(reflections, lighting, material, coat, view, ambient, sun_visible),
                 coat.coverage);
    Layer air = in_haze(Layer(vec3(0.0), vec3(0.0), 1.0), lighting, point, view, metres);
    return Layer(air.radiance * (1.0 - layer.transmittance) + air.transmittance * layer.radiance,
                 air.transmittance * layer.of_sun, layer.transmittance);
}
