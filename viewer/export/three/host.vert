// three.js declares the matrices, and the attributes that it has names for.
#include <common>
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

in float face;
in vec4 uvs;
in vec4 tint;

flat out mat4 vLocalFromView;
flat out vec3 vLocalNormal;
flat out float vFace;
out vec3 vSeen;
out vec3 vLocalPoint;
out vec4 vPaintUvs;
out vec4 vPaintColor;
out vec3 interiors_normal;

void main() {
#ifdef USE_INSTANCING
    vLocalPoint = (instanceMatrix * vec4(position, 1.0)).xyz;
    interiors_normal = normalize(normal * inverse(mat3(instanceMatrix)));
#else
    vLocalPoint = position;
    interiors_normal = normal;
#endif
#ifdef INTERIORS_SKY
    // `position` is a corner of the screen.
    vec4 mvPosition = inverse(projectionMatrix) * vec4(position, 1.0);
    mvPosition /= mvPosition.w;
    gl_Position = vec4(position, 1.0);
#else
    vec4 mvPosition = modelViewMatrix * vec4(vLocalPoint, 1.0);
    gl_Position = projectionMatrix * mvPosition;
#endif
    vLocalFromView = inverse(modelViewMatrix);
    vLocalNormal = normal;
    vFace = face;
    vSeen = mvPosition.xyz;
    vPaintUvs = uvs;
    vPaintColor = tint;

    #include <logdepthbuf_vertex>
    #include <clipping_planes_vertex>
    #include <fog_vertex>
}
