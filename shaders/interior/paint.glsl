// Step 3, material, for what keeps a model's own look: glTF 2.0's metallic-roughness.
#include "facade_material.glsl"

const float WRAP_CLAMP = 1.0, WRAP_MIRROR = 2.0; // 0 repeats

// A pixel of a model, and how its values change to the next pixel across and up.
struct PaintPoint {
    vec3 point;
    vec3 point_across;
    vec3 point_up;
    vec4 uvs; // both sets of texture coordinates
    vec4 uvs_across;
    vec4 uvs_up;
    vec3 normal; // of the triangle's front
    float bend;  // the square of how much it turns over the pixel
    vec4 color;
    bool front;
};

// What a Material lacks to be lit as glTF says.
struct Coat {
    float roughness;
    float metalness;
    float occlusion;    // the share of the sky's light that reaches it
    float coverage;     // alpha
    float transmission; // the share of what is not mirrored that goes through, as in glass
    bool unlit;
};

// A pixel in one of a material's pictures.
struct MapPixel {
    vec2 uv;
    vec2 across;
    vec2 up;
    vec2 wrap;
    bool mapped;
    bool blocky;
};

// viewer/world/paint.py fills `mapping`. Its first two columns give u and v from a set of
// coordinates. The third has which set, plus 2 if texels stay square or -1 if there is no picture,
// and then how u and v wrap.
MapPixel pixel_in(mat3 mapping, PaintPoint here) {
    bool second = mod(mapping[2].x, 2.0) == 1.0;
    mat2 turn = mat2(mapping[0].xy, mapping[1].xy);
    return MapPixel((second ? here.uvs.zw : here.uvs.xy) * turn + vec2(mapping[0].z, mapping[1].z),
                     (second ? here.uvs_across.zw : here.uvs_across.xy) * turn,
                     (second ? here.uvs_up.zw : here.uvs_up.xy) * turn, mapping[2].yz,
                     mapping[2].x >= 0.0, mapping[2].x >= 2.0);
}

// Every picture repeats on the GPU, as not all engines have the other modes. Staying `margin` from
// an edge keeps the opposite one out of the filter.
float wrapped(float coordinate, float mode, float margin) {
    float folded = mode == WRAP_MIRROR ? 1.0 - abs(mod(coordinate, 2.0) - 1.0) : coordinate;
    return mode < WRAP_CLAMP ? coordinate : clamp(folded, margin, 1.0 - margin);
}

// White where there is no picture. Up to `most_taps` lie along the pixel's longer side, as drivers'
// own anisotropic filters all differ. A loop with no turns is all that saves software any work.
vec4 filtered_map(sampler2D map, MapPixel pixel, float most_taps) {
    vec2 size = vec2(textureSize(map, 0));
    vec2 sides = vec2(length(pixel.across * size), length(pixel.up * size));
    float longer = max(sides.x, sides.y), shorter = max(min(sides.x, sides.y), 1.0);
    float taps = pixel.mapped ? clamp(floor(longer / shorter + 0.5), 1.0, most_taps) : 0.0;
    float mip = log2(max(longer / max(taps, 1.0), shorter));
    vec2 along = sides.x > sides.y ? pixel.across : pixel.up;
    vec2 margin = min(0.5 * exp2(ceil(mip)) / size, vec2(0.5));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < int(taps); i++) {
        vec2 uv = pixel.uv + along * ((float(i) + 0.5) / taps - 0.5);
        if (pixel.blocky && mip == 0.0) uv = (floor(uv * size) + 0.5) / size;
        uv = vec2(wrapped(uv.x, pixel.wrap.x, margin.x), wrapped(uv.y, pixel.wrap.y, margin.y));
        sum += textureLod(map, uv, mip);
    }
    return pixel.mapped ? sum / taps : vec4(1.0);
}

// The alpha that a cutoff is held against. Averaged over a whole pixel, sparse leaves would all
// fall below it and a far tree go bare, so this is of the pixel's middle.
float alpha_to_cut(sampler2D map, MapPixel pixel) {
    pixel.across *= 0.25;
    pixel.up *= 0.25;
    return filtered_map(map, pixel, 1.0).a;
}

// The triangle's own normal, on the side that `view` meets.
vec3 facet_normal(PaintPoint here, vec3 view) {
    vec3 normal = cross(normalize(here.point_across), normalize(here.point_up));
    return dot(normal, normal) > 0.0 ? normalize(faceforward(normal, view, normal)) : -view;
}

// A highlight narrower than a pixel would sparkle, so a surface is rougher by as much as it bends
// over one (Tokuyoshi and Kaplanyan, 2019).
float filtered_roughness(float roughness, float bend) {
    float alpha = roughness * roughness;
    return sqrt(sqrt(min(alpha * alpha + min(0.3 * bend, 0.18), 1.0)));
}

// `tilt` is from a normal map, whose x runs along u and whose y runs against v. The tangents come
// from how the point and its coordinates change over the pixel.
vec3 bumped(vec3 normal, vec3 tilt, PaintPoint here, MapPixel pixel) {
    float area = pixel.across.x * pixel.up.y - pixel.across.y * pixel.up.x;
    if (!pixel.mapped || area == 0.0) return normal;
    vec3 along_u = (here.point_across * pixel.up.y - here.point_up * pixel.across.y) / area;
    vec3 along_v = (here.point_up * pixel.across.x - here.point_across * pixel.up.x) / area;
    vec3 bitangent = cross(normal, along_u);
    if (dot(bitangent, bitangent) == 0.0) return normal;
    bitangent = normalize(bitangent);
    vec3 tangent = cross(bitangent, normal);
    if (dot(bitangent, along_v) > 0.0) bitangent = -bitangent;
    return normalize(tangent * tilt.x + bitangent * tilt.y + normal * max(tilt.z, 1e-3));
}
