// What the ground is made of. As in masonry.glsl, each pattern is a factor whose mean is 1.
#include "masonry.glsl"

// A pixel on the ground, and how far it reaches to the next one across and up the picture.
struct GroundPixel {
    vec2 point;
    vec2 across;
    vec2 up;
};

// How wide the pixel is along a unit vector.
float width_along(GroundPixel pixel, vec2 direction) {
    return length(vec2(dot(pixel.across, direction), dot(pixel.up, direction))) + 1e-3;
}

// The side of a square with the pixel's area.
float mean_width(GroundPixel pixel) {
    return sqrt(abs(pixel.across.x * pixel.up.y - pixel.across.y * pixel.up.x)) + 1e-3;
}

vec2 turned_left(vec2 direction) {
    return vec2(-direction.y, direction.x);
}

// The share of a pixel that is less than `reach` from a line which it is `away` from.
float band(float away, float reach, float width) {
    return clamp((reach - away) / width + 0.5, 0.0, 1.0)
         - clamp((-reach - away) / width + 0.5, 0.0, 1.0);
}

// A surface, and how its pattern lies.
struct Paving {
    int cover;
    vec2 heading;
    vec2 place; // along that, and to its left
};

Paving paving_along(int cover, vec2 heading, vec2 point) {
    return Paving(cover, heading, vec2(dot(point, heading), dot(point, turned_left(heading))));
}

struct Wear {
    vec4 patches; // tens of metres wide
    vec4 stains;
    vec4 grain;
};

Wear wear_at(sampler2D noise, GroundPixel pixel) {
    vec2 blur = vec2(1.4 * mean_width(pixel));
    return Wear(noise_at(noise, pixel.point, blur, vec2(173.0)),
                noise_at(noise, pixel.point, blur, vec2(13.0)),
                noise_at(noise, pixel.point, blur, vec2(1.3)));
}

// Courses of stones, each of its own tone, with dark joints.
vec3 stones(vec2 place, vec2 blur, vec2 size, float joint_width, float variety) {
    float course = floor(place.y / size.y);
    place.x += 0.5 * size.x * mod(course, 2.0);
    vec4 dice = chances(hash(uint(int(floor(place.x / size.x)) + 7919 * int(course) + 16777216)));
    vec2 distinct = clamp(1.6 * size / blur - 0.9, 0.0, 1.0);
    vec3 tone = vec3(dice.x + dice.y - 1.0) + (dice.z - 0.5) * vec3(0.22, 0.0, -0.2);
    float joints = either(lines(place, blur, size, vec2(joint_width)));
    return (1.0 + tone * (variety * distinct.x * distinct.y)) * (1.0 - 0.6 * joints)
         / (1.0 - 0.6 * either(joint_width / size));
}

vec3 pattern_of(Paving paving, Wear wear, GroundPixel pixel) {
    int cover = paving.cover;
    if (cover == COVER_WATER) return vec3(1.0);
    if (cover == COVER_GRASS || cover == COVER_UNDERGROWTH)
        return 1.0 + (wear.patches.y + 0.6 * wear.stains.x) * vec3(0.75, 0.4, 0.4)
             + 0.3 * wear.patches.w + 0.55 * wear.stains.w + 0.6 * wear.grain.z
             + 1.3 * wear.grain.w;
    float rough = cover == COVER_SLABS ? 0.3 : cover == COVER_BALLAST ? 1.9 : 0.85;
    vec3 worn = vec3(1.0 + 0.3 * wear.patches.x + 0.2 * wear.patches.z + 0.24 * wear.stains.x
                     + 0.18 * wear.stains.z + 0.15 * wear.grain.y + rough * wear.grain.w);
    if (cover > COVER_BRICKS || mean_width(pixel) > 1.6) return worn;

    vec2 blur =
        vec2(width_along(pixel, paving.heading), width_along(pixel, turned_left(paving.heading)));
    bool slabs = cover == COVER_SLABS;
    vec2 size = slabs ? vec2(0.9, 0.6) : cover == COVER_SETTS ? vec2(0.24, 0.15) : vec2(0.21, 0.1);
    // Setts lie across the way that wheels go.
    return worn
         * stones(slabs ? paving.place : paving.place.yx, slabs ? blur : blur.yx, size,
                  slabs ? 0.014 : 0.02, slabs ? 0.17 : 0.42);
}

// Past the edge of the data: plots with roads between them, too plain to draw the eye. `plots` has
// their size, the roads' width and their turn. `town` falls to 0 where fields take over.
// Alpha is how strongly their street lamps light it.
vec4 outskirts_at(sampler2D noise, GroundPixel pixel, vec4 plots, vec2 start, vec3 paving,
                  vec3 grass, float town) {
    vec2 heading = vec2(cos(plots.w), sin(plots.w));
    vec2 place = paving_along(0, heading, pixel.point).place + start;
    vec2 blur = vec2(width_along(pixel, heading), width_along(pixel, turned_left(heading)));
    vec2 lot = plots.xy / vec2(4.0, 3.0);
    ivec2 block = ivec2(floor(place / plots.xy)), plot = ivec2(floor(place / lot));
    vec4 district = noise_at(noise, place, vec2(mean_width(pixel)), vec2(5300.0));
    vec4 broad = chances(hash(uint(block.x + 7919 * block.y + 16777216))) - 0.5;
    vec4 fine = chances(hash(uint(plot.x + 7919 * plot.y + 16777216))) - 0.5;
    float widest = max(blur.x, blur.y);
    broad *= clamp(1.5 - 2.0 * widest / plots.y, 0.0, 1.0);
    fine *= clamp(1.5 - 2.0 * widest / lot.y, 0.0, 1.0);

    float built = clamp(town * (0.8 + 1.8 * district.y + 0.6 * broad.x + 0.7 * fine.x), 0.0, 1.0);
    vec3 albedo = mix(0.7 * grass * (1.0 + 0.5 * broad.y + district.x),
                      paving * (0.55 + 0.35 * fine.y + fine.z * vec3(0.14, 0.0, -0.06)), built);
    // Whole streets give out, one by one, towards the fields.
    ivec2 line = ivec2(floor(place / plots.xy + 0.5)) + 16777216;
    vec2 luck = vec2(chance(hash(uint(line.x))), chance(hash(uint(line.y))));
    vec2 kept = smoothstep(-0.1, 0.1, 1.25 * town + 0.8 * district.z * (1.0 - town) - 0.15 - luck);
    float paved = either(kept * lines(place, blur, plots.xy, vec2(plots.z + 5.0)));
    float road = either(kept * lines(place, blur, plots.xy, vec2(plots.z)));
    vec4 clumps = noise_at(noise, place, vec2(mean_width(pixel)), vec2(610.0));
    float wooded = smoothstep(-0.08, 0.16, clumps.w + 0.8 * clumps.z - district.y - 0.1 * built);
    wooded *= 0.8 * smoothstep(0.15, 1.0, widest); // from close by, flat woods would fool nobody
    albedo = mix(albedo, grass * vec3(0.3, 0.38, 0.3), wooded);
    vec2 beside = kept * lines(place, blur + plots.z, plots.xy, vec2(plots.z + 4.0));
    vec2 pools = lines(place, blur + 9.0, vec2(26.0), vec2(11.0));
    return vec4(mix(mix(albedo, 0.8 * paving, paved), ASPHALT_COLOR, road),
                dot(beside, 0.2 + 0.8 * pools.yx));
}
