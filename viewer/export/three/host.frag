// All that the buildings know of three.js. It follows one of shaders/export/three/*.frag.
#include <common>
#include <packing>
#include <lights_pars_begin>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>

// three.js looks shadows up at the fragment, by varyings. A patch of sun in a room needs them at
// its window, so here those are plain variables.
#undef varying
#define varying
#include <shadowmap_pars_fragment>

uniform mat4 modelMatrix;
uniform mat4 projectionMatrix;
uniform vec4 viewport;
uniform bool ownFilm; // the host has no tone mapping, and would clip our light
uniform float ownExposure;

flat in mat4 vLocalFromView;
flat in vec3 vLocalNormal;
flat in float vFace;
in vec3 vSeen;
in vec3 vLocalPoint;
in vec4 vPaintUvs;
in vec4 vPaintColor;

#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif

float interiors_sun_visible(vec3 point, vec3 normal) {
    if (!receiveShadow) return 1.0;
    vec4 world = modelMatrix * vec4(point, 1.0);
    vec3 outward = normalize(mat3(modelMatrix) * normal);
#if defined(USE_SHADOWMAP) && NUM_SUN_LIGHT_SHADOWS > 0
    vSunShadowWorldPosition = vec4(world.xyz, -vSeen.z);
    vSunShadowWorldNormal = outward;
    return getSunShadow(sunShadowMap[0], sunLightShadows[0], 0);
#elif defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
    DirectionalLightShadow shadow = directionalLightShadows[0];
    world.xyz += outward * shadow.shadowNormalBias;
    return getShadow(directionalShadowMap[0], shadow.shadowMapSize, shadow.shadowIntensity,
                     shadow.shadowBias, shadow.shadowRadius, directionalShadowMatrix[0] * world);
#else
    return 1.0;
#endif
}

IncidentLight brighter(IncidentLight sun, vec3 color, vec3 direction) {
    if (max3(color) > max3(sun.color)) return IncidentLight(color, direction, true);
    return sun;
}

// The first light that casts shadows, which three.js sorts to the front; or else the brightest.
IncidentLight hostSun() {
#if defined(USE_SHADOWMAP) && NUM_SUN_LIGHT_SHADOWS > 0
    return IncidentLight(sunLights[0].color, sunLights[0].direction, true);
#elif defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
    return IncidentLight(directionalLights[0].color, directionalLights[0].direction, true);
#else
    IncidentLight sun = IncidentLight(vec3(0.0), viewMatrix[1].xyz, false);
    #if NUM_DIR_LIGHTS > 0
    for (int i = 0; i < NUM_DIR_LIGHTS; i++)
        sun = brighter(sun, directionalLights[i].color, directionalLights[i].direction);
    #endif
    #if NUM_SUN_LIGHTS > 0
    for (int i = 0; i < NUM_SUN_LIGHTS; i++)
        sun = brighter(sun, sunLights[i].color, sunLights[i].direction);
    #endif
    return sun;
#endif
}

void main() {
    vec4 diffuseColor = vec4(1.0); // which the next chunk may fade
    #include <clipping_planes_fragment>
    #include <logdepthbuf_fragment>

    // In three.js white sends back 1 / pi of a light, and in the library all of it.
    IncidentLight sun = hostSun();
    vec3 light = interiors_radiance(interiors_Fragment(
        vLocalFromView, projectionMatrix, viewport.w, vSeen, vLocalPoint, vLocalNormal, vFace, vPaintUvs,
        vPaintColor, normalize(mat3(vLocalFromView) * sun.direction), sun.color * RECIPROCAL_PI));

    gl_FragColor = vec4(ownFilm ? interiors_film(light * ownExposure) : light, diffuseColor.a);
    gl_FragColor.a *= interiors_coverage;
    #include <tonemapping_fragment>
    gl_FragColor.rgb = interiors_finish(gl_FragColor.rgb, (gl_FragCoord.xy - viewport.xy) / viewport.zw);
    #include <colorspace_fragment>
    #include <fog_fragment>
}
