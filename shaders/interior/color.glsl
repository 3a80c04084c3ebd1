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

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Narkowicz's fit of the ACES film curve (2016), with a gentler toe so that shade keeps its detail.
// A little grey is mixed in first, which lets very bright colours burn out to white.
vec3 filmic(vec3 color) {
    color = 0.62 * mix(color, vec3(luminance(color)), 0.1);
    return color * (2.51 * color + 0.11) / (color * (2.43 * color + 0.59) + 0.14);
}

// Things that share a pixel, mixed as light, would let a lamp outweigh the dark wall beside it, and
// edges would be jagged after the film curve. So mix them as they will look (Karis, 2014): add up
// each one's `weighed`, and divide by the sum's alpha. 0.26 is about the film's mid-grey.
vec4 weighed(vec3 color, float share) {
    return vec4(color, 1.0) * (share / (0.26 + luminance(color)));
}

vec3 mix_as_seen(vec3 a, vec3 b, float share) {
    vec4 sum = weighed(a, 1.0 - share) + weighed(b, share);
    return sum.rgb / sum.a;
}
