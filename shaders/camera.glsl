// The view ray, worked out from the pixel. Unlike an interpolated position it does not depend on
// how the rasteriser snaps vertices, so it is the same on every driver.

uniform mat3 origin_from_pixel;
uniform mat3 direction_from_pixel; // a step of 1 along it is 1 m further from the camera's plane
uniform vec2 pixel_cone;           // a pixel is x + y * t metres wide

struct Ray {
    vec3 origin;
    vec3 direction;
};

Ray pixel_ray() {
    vec3 pixel = vec3(gl_FragCoord.xy, 1.0);
    return Ray(origin_from_pixel * pixel, direction_from_pixel * pixel);
}

float pixel_width(float t) {
    return pixel_cone.x + pixel_cone.y * t;
}
