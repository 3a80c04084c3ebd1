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

// How far the point under a pixel moves on a plane, for one step across or up the screen.
vec3 pixel_step(Ray ray, float t, vec3 normal, int axis) {
    vec3 moved = origin_from_pixel[axis] + t * direction_from_pixel[axis];
    return moved - ray.direction * dot(moved, normal) / min(dot(ray.direction, normal), -1e-5);
}
