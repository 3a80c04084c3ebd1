// A user's own masonry, from the layers that viewer/world/wall_textures.py makes.
#include "locate.glsl"
#include "masonry.glsl"

// Metres from the eye, over which the picture's repeat is broken up. That goes by distance and not
// by pixels, so that a view is the same at every size.
const vec2 SHUFFLE_FADE = vec2(20.0, 45.0);

bool has_wall_texture(Style style) {
    return HAS_WALL_TEXTURES && style.wall_repeat.x > 0.0;
}

// `uv` and `blur` are in repeats. Two taps along the pixel's longer side, as drivers' own
// anisotropic filters all differ.
vec4 filtered_layer(sampler2DArray layers, float layer, vec2 uv, vec2 blur) {
    vec2 size = vec2(textureSize(layers, 0).xy), texels = blur * size;
    float each = max(min(texels.x, texels.y), 0.5 * max(texels.x, texels.y));
    vec3 at = vec3(uv.x, -uv.y, layer), tap = vec3(0.5 * max(texels - each, 0.0) / size, 0.0);
    float mip = log2(each);
    return 0.5 * (textureLod(layers, at + tap, mip) + textureLod(layers, at - tap, mip));
}

// Which of three copies of the picture a point shows: the true one, or one of two that are moved.
// Far away a noise deals copies out in patches (after Quilez, "Texture repetition").
struct Shuffle {
    vec3 weights;
    float copy; // the number of the second. The third is the next
};

Shuffle shuffle_at(sampler2D noise, vec2 uv, float strength) {
    float dealt = 24.0 * textureLod(noise, uv / vec2(43.0, 37.0), 2.0).x;
    float next = smoothstep(0.2, 0.8, fract(dealt));
    return Shuffle(vec3(1.0 - strength, strength * (1.0 - next), strength * next), floor(dealt));
}

// `point` and `blur` are in metres. With no picture of the colour, it stays `albedo`.
Cladding wall_texture(sampler2D noise, sampler2DArray layers, Style style, vec3 albedo, vec2 point,
                      vec2 blur, float metres_away) {
    const vec3 FLAT = vec3(0.5, 0.5, 0.0);
    const float SHARPER = 0.7; // mipmaps blur more than a pixel's own box does
    vec2 uv = point / style.wall_repeat, soft = SHARPER * blur / style.wall_repeat;
    float strength = smoothstep(SHUFFLE_FADE.x, SHUFFLE_FADE.y, metres_away);
    Shuffle shuffle = shuffle_at(noise, uv, strength);

    vec3 color = vec3(0.0), bumps = vec3(0.0);
    int last = strength > 0.0 ? 2 : 0;
    for (int i = strength < 1.0 ? 0 : 1; i <= last; i++) {
        float weight = i == 0 ? shuffle.weights.x : i == 1 ? shuffle.weights.y : shuffle.weights.z;
        vec2 moved = i == 0 ? vec2(0.0) : chances(hash(uint(int(shuffle.copy) + i))).xy;
        vec2 at = uv + vec2(moved.x, floor(moved.y * style.wall_courses) / style.wall_courses);
        color += weight * filtered_layer(layers, style.wall_layers.x, at, soft).rgb;
        bumps += weight * (filtered_layer(layers, style.wall_layers.y, at, soft).rgb - FLAT);
    }

    // A mean of copies is flatter than each, so give it back its contrast (Heitz and Neyret, 2018).
    float contrast = inversesqrt(dot(shuffle.weights, shuffle.weights));
    float stains = strength * dot(noise_at(noise, point, blur, vec2(23.0, 61.0)).xz, vec2(0.15));
    color = mix(style.wall_color, color * style.wall_tint, contrast) * (1.0 + stains);
    if (style.wall_layers.x >= 0.0) albedo = clamp(color, 0.0, 1.0);
    if (style.wall_layers.y < 0.0) return smooth_cladding(albedo, 1.0);

    // Bumps that a pixel is too large to show scatter the sheen instead, so that it cannot sparkle,
    // and shorten the normal (Toksvig, 2005).
    vec2 lean = 2.0 * contrast * bumps.xy;
    float grains = max(soft.x, soft.y) / style.wall_grain, squared = bumps.z * bumps.z;
    float hidden = style.wall_variance * grains * grains / (1.0 + grains * grains);
    return Cladding(albedo, vec3(lean.x, -sqrt(max(1.0 - dot(lean, lean) - hidden, 0.04)), lean.y),
                    min(pow(squared * squared + 2.0 * hidden + 1e-4, 0.25), 1.0), 1.0);
}

// The same where the ray has gone `depth` into the relief. `facing` is the x and z of the normal
// there: the picture turns the corner into a reveal. It starts at the ground, so that the courses
// of all walls meet.
Cladding wall_texture_here(sampler2D noise, sampler2DArray layers, Lighting lighting,
                           Surface surface, Style style, vec3 albedo, float depth, vec2 facing) {
    float inward = depth - style.relief;
    vec2 point = surface.on_wall + surface.slope * depth + facing * inward;
    point.y += surface.face.origin.z - lighting.ground_level;
    vec2 inward_blur = min(surface.blur / (abs(surface.slope) + 1e-3), style.setback);
    vec2 on_side = max(surface.blur, inward_blur);
    return wall_texture(noise, layers, style, albedo, point,
                        mix(surface.blur, on_side, abs(facing)), surface.t * surface.stretch);
}
