// Colour spaces. Everything is filtered and shaded in linear light.

vec3 srgb_from_linear(vec3 color) {
    color = clamp(color, 0.0, 1.0);
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
               lessThan(color, vec3(0.0031308)));
}

vec3 linear_from_srgb(vec3 color) {
    return mix(pow((color + 0.055) / 1.055, vec3(2.4)), color / 12.92,
               lessThan(color, vec3(0.04045)));
}

float relative_luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Narkowicz's fit of the ACES film curve (2016), with a gentler toe so that shade keeps its detail.
// A little grey is mixed in first, which lets very bright colours burn out to white.
vec3 filmic(vec3 color) {
    color = 0.62 * mix(color, vec3(relative_luminance(color)), 0.1);
    return color * (2.51 * color + 0.18) / (color * (2.43 * color + 0.59) + 0.14);
}

// Things that share a pixel, mixed as light, would let a lamp outweigh the dark wall beside it, and
// edges would be jagged after the film curve. So each is weighted by this, to mix them as they will
// look (Karis, 2014). 0.26 is about the film's mid-grey.
float tone_weight(vec3 color) {
    return 1.0 / (0.26 + relative_luminance(color));
}

vec3 mix_as_seen(vec3 a, vec3 b, float share) {
    float of_a = (1.0 - share) * tone_weight(a), of_b = share * tone_weight(b);
    return mix(a, b, of_b / (of_a + of_b));
}
