// What a room needs to know of the facade in front of it, at one pixel.

struct Window {
    float lamp;  // 1 if its lamps are on; less where the pixel is shared with rooms that are dark
    vec2 offset; // from the pixel's centre to the middle of its open part, in pixels
    float open;  // 1 in the open, and less where other buildings take the room's daylight
};
