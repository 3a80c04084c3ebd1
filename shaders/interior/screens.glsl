// Televisions and monitors. They are on while their room's lamps are, and what they show comes from
// the time and the room's seed.
#include "indoors.glsl"
#include "occupant.glsl"

const float MEAN_GLOW = 0.26; // of television_glow, over a room's walls

bool has_television(Room room) {
    return HAS_SCREENS && room.type.television_facing != vec3(0.0);
}

// The bits of the shot that is on. Each stretch of `seconds` has two, so cuts come unevenly.
uint shot_at(uint seed, float time, float seconds) {
    float stretches = time / seconds + chance(hash(seed));
    uint first = hash(uint(int(floor(stretches))), seed);
    return hash(first + (fract(stretches) < 0.2 + 0.6 * chance(first) ? 1u : 2u));
}

// The mean colour of a television's picture. Its white is much bluer than a lamp's.
vec3 television_color(Room room, float time) {
    vec4 dice = chances(shot_at(room.seed + 3u, time, 3.1));
    vec3 hue = dice.x < 0.08 ? vec3(0.8, 0.75, 0.8)
             : mix(vec3(0.16, 0.42, 1.35), vec3(0.45, 0.78, 1.25), dice.x);
    float motion = sin(time * (2.0 + 5.0 * dice.z) + 6.0 * dice.w) + 0.5 * sin(time * 11.0);
    return hue * (0.6 + 1.3 * dice.y * dice.y) * (1.0 + 0.12 * motion);
}

// Half of those who watch television turn their lamps down, unless a rule has set the lamps.
float lamp_dimming(Surface surface, Room room) {
    bool directed = surface.direction.lamp != LAMP_AUTO || surface.direction.lamp_color.r > 0.0;
    return has_television(room) && !directed && (room.seed & 1u) == 0u ? 0.08 : 1.0;
}

// The light of a room's lamps and television, as if it were even. `lamp` is 1 if they are on.
vec3 even_lamp_light(Lighting lighting, Surface surface, Room room, float lamp) {
    vec3 light = room.lamp_tone * lamp_dimming(surface, room);
    if (has_television(room)) light += MEAN_GLOW * television_color(room, lighting.screen_time);
    return light * (lamp * lamp_power_in(lighting, surface));
}

// What a surface gets of the television's colour: straight from the screen, with no shadows, and
// evenly from the walls. `away` is in metres from the screen, which looks along `facing`.
float television_glow(vec3 away, vec3 facing, vec3 normal) {
    float squared = dot(away, away) + 1e-4;
    float cosines = max(dot(away, facing), 0.0) * max(-dot(away, normal), 0.0) / squared;
    return 0.16 + 3.0 * cosines / (1.0 + squared);
}

// What a screen's baked picture is multiplied by, at a point in its room's own space.
vec3 screen_color(Room room, int screen, vec3 point, float time) {
    if (screen == TELEVISION) { // soft shapes that drift, and jump at a cut
        vec4 dice = chances(shot_at(room.seed + 3u, time, 3.1));
        vec2 wave = vec2(22.0 * (point.x + point.y), 26.0 * point.z) * (0.5 + dice.zw);
        float shapes = sin(wave.x + 9.0 * dice.x + 0.8 * time) * sin(wave.y + 9.0 * dice.y);
        return (0.35 + 0.45 * television_color(room, time)) * (1.0 + 0.7 * shapes);
    }
    vec4 dice = chances(shot_at(hash(uint(screen), room.seed), time, 7.0));
    return mix(vec3(0.75, 0.88, 1.1), vec3(0.92, 0.95, 1.0), dice.x) * (0.7 + 0.45 * dice.y);
}
