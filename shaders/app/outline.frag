#version 330 core
// An amber line with a dark edge, which shows on a white wall as on a night sky.

uniform float opacity;

noperspective in float across;
out vec4 color;

void main() {
    float core = 1.0 - smoothstep(0.7, 1.5, abs(across));
    float edge = 0.55 * (1.0 - smoothstep(1.5, 2.5, abs(across)));
    color = vec4(core * vec3(1.0, 0.72, 0.3), opacity * max(core, edge));
}
