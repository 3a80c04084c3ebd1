// Variation from a room's number alone. Integer arithmetic is exact on every driver, where the
// usual fract(sin(x)) is not.

// Wellons's "lowbias32" constants: each input bit flips each output bit half of the time.
uint hash(uint x) {
    x = (x ^ (x >> 16u)) * 0x7feb352du;
    x = (x ^ (x >> 15u)) * 0x846ca68bu;
    return x ^ (x >> 16u);
}

// Hashing twice keeps one seed's sequence from being another's, shifted.
uint hash(uint index, uint seed) {
    return hash(hash(index) ^ seed);
}

// From 0 up to 1. 24 bits is what a float holds exactly.
float chance(uint bits) {
    return float(bits >> 8u) / 16777216.0;
}

// Four coarser numbers from 0 up to 1.
vec4 chances(uint bits) {
    return vec4((uvec4(bits) >> uvec4(0u, 8u, 16u, 24u)) & uvec4(255u)) / 256.0;
}

// From 0 to count - 1, for a count below 65536.
int choice(uint bits, int count) {
    return int(((bits >> 16u) * uint(count)) >> 16u);
}
