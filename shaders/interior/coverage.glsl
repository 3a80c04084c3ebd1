// How much of a pixel a repeating rectangle covers. This is exact at any distance, so a facade made
// of rectangles needs no levels of detail and cannot shimmer.
//
// A rectangle is a vec4: its low corner, then its high corner.

vec4 overlap(vec4 a, vec4 b) {
    return vec4(max(a.xy, b.xy), min(a.zw, b.zw));
}

bool contains(vec4 rectangle, vec2 point) {
    return all(greaterThanEqual(point, rectangle.xy)) && all(lessThanEqual(point, rectangle.zw));
}

// A pixel, as a box on a pattern that repeats.
struct Footprint {
    vec2 from;    // its two ends, each within its own repeat
    vec2 to;
    vec2 repeats; // how many times the pattern starts again between them
    vec2 width;
};

Footprint footprint(vec2 centre, vec2 width, vec2 period) {
    vec2 from = centre - 0.5 * width, to = centre + 0.5 * width;
    vec2 first = floor(from / period), last = floor(to / period);
    return Footprint(from - first * period, to - last * period, last - first, width);
}

// The share covered along each axis, for a rectangle that lies within one repeat.
vec2 spans(Footprint pixel, vec4 rectangle) {
    vec2 low = rectangle.xy, high = max(rectangle.zw, low);
    vec2 ends = clamp(pixel.to, low, high) - clamp(pixel.from, low, high);
    return clamp((pixel.repeats * (high - low) + ends) / pixel.width, 0.0, 1.0);
}

float covered(Footprint pixel, vec4 rectangle) {
    vec2 share = spans(pixel, rectangle);
    return share.x * share.y;
}

// The same for lines of a given thickness on the multiples of `period`. Once they are less than
// two pixels apart a box lets some moire through, so they fade to their mean.
vec2 lines(vec2 centre, vec2 width, vec2 period, vec2 thickness) {
    thickness = min(thickness, period);
    vec2 share =
        spans(footprint(centre + 0.5 * thickness, width, period), vec4(0.0, 0.0, thickness));
    return mix(share, thickness / period, clamp(2.0 * width / period - 1.0, 0.0, 1.0));
}

// An offset, less the whole number of repeats that makes it least.
vec2 nearest_repeat(vec2 offset, vec2 period) {
    return offset - period * floor(offset / period + 0.5);
}

struct Patch {
    vec2 centre;
    vec2 size;
};

// The part of a pixel that lies in the nearest repeat of a rectangle.
Patch part_within(vec4 rectangle, vec2 centre, vec2 width, vec2 period) {
    vec2 middle = 0.5 * (rectangle.xy + rectangle.zw);
    centre = middle + nearest_repeat(centre - middle, period);
    vec2 low = min(max(centre - 0.5 * width, rectangle.xy), rectangle.zw);
    vec2 high = min(max(centre + 0.5 * width, rectangle.xy), rectangle.zw);
    return Patch(0.5 * (low + high), high - low);
}

// The share that is on a line of either direction.
float either(vec2 share) {
    return share.x + share.y - share.x * share.y;
}

// 1 inside a rectangle that does not repeat, with edges `blur` wide.
float within(vec4 rectangle, vec2 point, vec2 blur) {
    vec2 share = min(rectangle.zw, point + 0.5 * blur) - max(rectangle.xy, point - 0.5 * blur);
    share = clamp(share / blur, 0.0, 1.0);
    return share.x * share.y;
}
