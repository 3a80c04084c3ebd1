#version 330 core
// One line of the selection's outline, as a strip of even width on screen.

uniform mat4 clip_from_world;
uniform vec4 eye;       // a point, or with w = 0 the way to an orthographic camera
uniform vec2 half_size; // of the picture, in points

in vec3 start;
in vec3 end;
noperspective out float across; // points from the line's middle

const float HALF_WIDTH = 2.5;

// A line lies in its wall, so it is lifted along the line of sight, which leaves it in its pixels.
vec4 lifted(vec3 point) {
    vec3 to_eye = eye.xyz - point * eye.w;
    float metres = eye.w > 0.0 ? min(0.3 + 0.02 * length(to_eye), 0.5 * length(to_eye)) : 0.5;
    return clip_from_world * vec4(point + metres * normalize(to_eye), 1.0);
}

// An end behind the eye has no place on screen, so it slides along the line until it has one.
vec4 in_front(vec4 own, vec4 other) {
    const float NEAREST = 0.01;
    bool crosses = own.w < NEAREST && other.w > NEAREST;
    return crosses ? mix(own, other, (NEAREST - own.w) / (other.w - own.w)) : own;
}

void main() {
    vec4 first = lifted(start), second = lifted(end);
    vec4 a = in_front(first, second), b = in_front(second, first);
    vec2 along = normalize((b.xy / b.w - a.xy / a.w) * half_size + 1e-6);
    vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0;
    across = corner.y * HALF_WIDTH;
    gl_Position = corner.x < 0.0 ? a : b;
    gl_Position.xy +=
        (corner.x * along + across * vec2(-along.y, along.x)) / half_size * gl_Position.w;
    gl_Position.z = max(gl_Position.z, -0.9999 * abs(gl_Position.w)); // lifted past the near plane
}
