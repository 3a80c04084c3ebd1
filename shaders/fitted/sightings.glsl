// What furniture.frag leaves for the film, in one word a pixel. It is 0 where nothing was traced,
// and where the facade covers a part of the pixel, as that filters itself.

// `metres` are from the glass. `patch_number` is above 0, and changes at every edge.
uint packed_sighting(float metres, int patch_number) {
    return uint(clamp(100.0 * metres, 0.0, 65535.0)) | uint(patch_number) << 16;
}

float metres_behind_glass(uint sighting) {
    return 0.01 * float(sighting & 0xffffu);
}

uint patch_of(uint sighting) {
    return sighting >> 16;
}
