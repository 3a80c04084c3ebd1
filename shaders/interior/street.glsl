// The ground: paving, grass, and a grid of streets with markings and lamps.
#include "masonry.glsl"

struct Paving {
    vec3 albedo;
    float wear; // patches and grain, around 1
};

Paving paving_at(sampler2D noise, vec2 point, vec2 blur, vec3 color) {
    vec4 patches = noise_at(noise, point, blur, vec2(173.0));
    vec4 grain = noise_at(noise, point, blur, vec2(9.0));
    vec2 joints = lines(point, blur, vec2(1.5), vec2(0.025));
    float wear = 1.0 + 0.3 * patches.x + 0.25 * patches.z + 0.25 * grain.y + 0.3 * grain.w;
    return Paving(color * wear * (1.0 - 0.4 * max(joints.x, joints.y)), wear);
}

vec3 grass_at(sampler2D noise, vec2 point, vec2 blur, vec3 color) {
    vec4 meadows = noise_at(noise, point, blur, vec2(1310.0));
    vec4 tufts = noise_at(noise, point, blur, vec2(37.0));
    return color * (1.0 + meadows.x * vec3(0.8, 0.4, 0.4) + 0.3 * (meadows.w + tufts.z + tufts.w));
}

const float PAVEMENT = 3.0; // metres

struct Street {
    vec3 albedo;
    float lamps; // how strongly street lamps light it
};

// Streets `width` wide run along the multiples of `block`, with `land` between them.
Street street(vec2 point, vec2 blur, vec2 block, float width, Paving paving, vec3 land) {
    vec2 paved = lines(point, blur, block, vec2(width + 2.0 * PAVEMENT));
    vec2 road = lines(point, blur, block, vec2(width));
    vec2 kerb = lines(point, blur, block, vec2(width + 0.5));
    vec2 crossing = lines(point, blur, block, vec2(width + 8.0));
    vec2 approach = lines(point, blur, block, vec2(width + 2.0));
    vec2 centre = lines(point, blur, block, vec2(0.16));
    vec2 dashes = lines(point, blur, vec2(6.0), vec2(3.0));
    vec2 stripes = lines(point, blur, vec2(1.1), vec2(0.55));
    float paint = dot(centre, dashes.yx * (1.0 - crossing.yx))
                + dot(road * stripes, (crossing - approach).yx);

    vec3 asphalt = vec3(0.075, 0.076, 0.08) * paving.wear;
    vec3 albedo = mix(land, paving.albedo, either(paved));
    albedo = mix(albedo, 1.4 * paving.albedo, either(kerb));
    albedo = mix(albedo, asphalt, either(road));
    albedo = mix(albedo, vec3(0.55), 0.85 * min(paint, 1.0));

    const float SPACING = 22.0, REACH = 5.5;
    vec2 across = (0.5 - abs(fract(point / block) - 0.5)) * block - 0.4 * width;
    vec2 pools =
        0.5 + 0.5 * cos(6.2832 * point / SPACING) * clamp(1.0 - 2.0 * blur / SPACING, 0.0, 1.0);
    vec2 spread = REACH + blur;
    vec2 beside = exp(-across * across / (spread * spread)) * REACH / spread;
    return Street(albedo, dot(beside, 0.15 + pools.yx * pools.yx));
}
