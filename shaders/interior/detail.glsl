// How much a pixel can show. Each tier has a program of its own, which leaves out what the tier
// before it has already faded to a mean. So two tiers agree exactly where they meet.
#include "locate.glsl"

const vec2 FINE_FADE = vec2(0.035, 0.05); // metres a sample, over which the fine things fade
const vec2 ROOM_FADE = vec2(5.5, 3.5); // samples across a room, over which it fades to one colour

struct Detail {
    float fine;  // the sides of the relief, and pleats in cloth. Only the near tier has any
    float rooms; // insides of rooms, blocks, letters and panes. The far tier has none
};

Detail detail_at(Surface surface, int tier) {
    vec2 samples = surface.room_size / surface.blur;
    float rooms = smoothstep(ROOM_FADE.y, ROOM_FADE.x, sqrt(samples.x * samples.y));
    float fine = 1.0 - smoothstep(FINE_FADE.x, FINE_FADE.y, surface.width);
    return Detail(HIGH_QUALITY && tier == TIER_NEAR ? fine * rooms : 0.0,
                  tier == TIER_FAR ? 0.0 : rooms);
}

// The cheapest tier that loses nothing here.
int tier_of(Surface surface) {
    Detail detail = detail_at(surface, TIER_NEAR);
    return detail.fine > 0.0 ? TIER_NEAR : detail.rooms > 0.0 ? TIER_MIDDLE : TIER_FAR;
}
