// Light on its way to the eye: several surfaces in one pixel, and layers one behind another.
#include "color.glsl"
#include "material.glsl"

struct Layer {
    vec3 radiance;
    vec3 of_sun;         // the part of it that is sunlight, for an engine to cast its shadows on
    float transmittance; // how much of the next layer shows
};

Layer lit_layer(Material material, vec3 shade, vec3 sun) {
    return Layer(radiance(material, shade + sun), material.albedo * sun, 0.0);
}

Layer in_front_of(Layer front, Layer back) {
    return Layer(front.radiance + front.transmittance * back.radiance,
                 front.of_sun + front.transmittance * back.of_sun,
                 front.transmittance * back.transmittance);
}

Layer mix_layers(Layer a, Layer b, float share) {
    return Layer(mix(a.radiance, b.radiance, share), mix(a.of_sun, b.of_sun, share),
                 mix(a.transmittance, b.transmittance, share));
}

Layer tinted(Layer layer, vec3 tint) {
    return Layer(layer.radiance * tint, layer.of_sun * tint, layer.transmittance);
}

// A layer that covers only a share of the pixel, and lets the next show in the rest.
Layer covering(Layer layer, float share) {
    return Layer(layer.radiance * share, layer.of_sun * share,
                 mix(1.0, layer.transmittance, share));
}

// Surfaces side by side in one pixel, added up with their tone weights.
struct Blend {
    vec3 radiance;
    vec3 of_sun;
    float weight;
};

// A surface that covers `share` of the pixel. `sunlit` is the share that the sun also reaches.
void add_surface(inout Blend blend, Material material, vec3 shade, vec3 sun, float share,
                 float sunlit) {
    vec3 shaded = radiance(material, shade), of_sun = material.albedo * sun;
    float in_sun = sunlit * tone_weight(shaded + of_sun);
    float weight = (share - sunlit) * tone_weight(shaded) + in_sun;
    blend.radiance += shaded * weight + of_sun * in_sun;
    blend.of_sun += of_sun * in_sun;
    blend.weight += weight;
}

// The whole pixel: those surfaces, and beside them a layer with this tone weight.
Layer side_by_side(Blend blend, Layer layer, float weight) {
    float scale = 1.0 / max(blend.weight + weight, 1e-6);
    return Layer((blend.radiance + layer.radiance * weight) * scale,
                 (blend.of_sun + layer.of_sun * weight) * scale,
                 layer.transmittance * weight * scale);
}
