// What is not a face puts a negative number in the visibility buffer, and the film smooths the
// edges between numbers. This part of it changes at a crease.
float crease_number(vec3 normal) {
    return dot(floor(1.3 * normal + 2.37), vec3(1.0, 4.0, 16.0));
}
