// A mip level that is a whole number most of the way from one level to the next, and blends only
// in between. A fetch at a whole level reads half as many texels.
float snapped_mip(float mip) {
    float below = floor(mip);
    return below + clamp(4.0 * (mip - below) - 1.5, 0.0, 1.0);
}
