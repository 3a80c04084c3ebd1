// For the split view: takes what the rasteriser found in place of what the ray would.
#include "../interior/trace.glsl"

uniform sampler2D rasterised; // from rooms.frag; 0 where no room was built

vec4 rasterised_here() {
    return texelFetch(rasterised, ivec2(gl_FragCoord.xy), 0);
}

// `entered_from_own` undoes the room's turn and mirroring.
WallHit rasterised_wall(WallHit hit, vec3 entry, vec3 direction, mat2 entered_from_own) {
    vec4 seen = rasterised_here();
    if (seen.w >= 0.0) return hit;
    vec3 axis = vec3(equal(vec3(seen.w), vec3(-1, -2, -3)));
    hit.axis = vec3(abs(entered_from_own * axis.xy), axis.z);
    hit.point = hit.room + vec3(entered_from_own * (seen.xy - 0.5) + 0.5, seen.z);
    hit.t = distance(hit.point, entry) / length(direction);
    return hit;
}
