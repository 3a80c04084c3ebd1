// The materials that run our shaders in three.js. `uniforms` are by their names in the library.
import * as THREE from "three";

// As three.js takes them, from textures and flat lists of numbers.
export function asUniforms(values) {
  const entries = Object.entries(values);
  return Object.fromEntries(entries.map(([name, value]) => [name, { value: asValue(value) }]));
}

export function asValue(value) {
  if (!Array.isArray(value)) return value;
  return value.length === 1 ? value[0] : [...value];
}

// A mesh that shades one of the model's surfaces, for whichever camera and viewport draw it.
// With `copies`, which are matrices, it is an InstancedMesh.
export function surfaceMesh(model, surface, geometry, uniforms, options, copies) {
  const { surfaces, hostVertex, hostFragment } = model.shaders;
  const { exposure } = model.uniforms;
  const host = asUniforms({ viewport: new THREE.Vector4(), ownFilm: false, ownExposure: exposure });
  const material = new THREE.ShaderMaterial({
    vertexShader: hostVertex,
    fragmentShader: surfaces[surface] + withSunCounts(hostFragment),
    uniforms: {
      ...THREE.UniformsUtils.merge([THREE.UniformsLib.lights, THREE.UniformsLib.fog]),
      ...renamed(model, uniforms),
      ...host,
    },
    lights: true,
    fog: true,
    clipping: true,
    shadowSide: THREE.BackSide, // so that a lit face cannot shadow itself
    toneMapped: Boolean(model.sky), // grids on their own are lit for the screen, with no film
    ...options,
  });
  const mesh = new THREE[copies ? "InstancedMesh" : "Mesh"](geometry, material, 0);
  if (copies) Object.assign(mesh, { instanceMatrix: copies, count: copies.count });
  material.onBeforeRender = (renderer, scene, camera) => {
    // The cameras of an ArrayCamera, as in WebXR, have viewports that the renderer does not report.
    if (camera.viewport) host.viewport.value.copy(camera.viewport);
    else renderer.getCurrentViewport(host.viewport.value);
    host.ownFilm.value = material.toneMapped && wouldClip(renderer);
    material.uniformsNeedUpdate = true; // two eyes may share a material, but not a viewport
  };
  return mesh;
}

// A prop, or a part of a model that keeps its own look.
export function paintedMesh(model, { surface, cutout, geometry, copies, clear }, uniforms) {
  const options = {
    side: uniforms.two_sided.value ? THREE.DoubleSide : THREE.FrontSide,
    shadowSide: THREE.DoubleSide, // a leaf has no back
    transparent: clear,
    depthWrite: !clear,
    forceSinglePass: true, // or three.js would draw the backs as if they were fronts
  };
  const mesh = surfaceMesh(model, surface, geometry, uniforms, options, copies);
  mesh.customDepthMaterial = new THREE.ShaderMaterial({
    vertexShader: model.shaders.hostVertex,
    fragmentShader: model.shaders.surfaces[cutout] + model.shaders.hostShadow,
    uniforms: renamed(model, uniforms),
    clipping: true,
    polygonOffset: true, // so that a lit side does not shadow itself
    polygonOffsetFactor: 2,
  });
  return mesh;
}

// One triangle over the whole screen, in clip space.
export function screenTriangle() {
  const corners = new THREE.Float32BufferAttribute([-1, -1, 0.5, 3, -1, 0.5, -1, 3, 0.5], 3);
  return new THREE.BufferGeometry().setAttribute("position", corners);
}

// The map of the sky that glass mirrors, and the light on walls and ground. They are drawn when
// they are first needed at each hour.
export class LightMaps {
  /** By the names of their samplers. */
  textures = {};

  #passes;
  #camera = new THREE.OrthographicCamera();
  // A renderer has a new `state` when its context has been lost, and the maps with it.
  #drawnIn = new WeakSet();

  constructor(model, uniforms) {
    this.#passes = model.sky.maps.map(({ name, size, shader }) => {
      const target = new THREE.WebGLRenderTarget(...size, {
        type: THREE.HalfFloatType,
        depthBuffer: false,
      });
      const material = new THREE.RawShaderMaterial({
        glslVersion: THREE.GLSL3,
        vertexShader: model.sky.screen,
        fragmentShader: shader,
        uniforms: renamed(model, { ...uniforms, ...asUniforms(this.textures) }),
      });
      this.textures[name] = target.texture;
      const mesh = Object.assign(new THREE.Mesh(screenTriangle(), material), { frustumCulled: false });
      return { target, mesh };
    });
  }

  invalidate() {
    this.#drawnIn = new WeakSet();
  }

  // This runs in the middle of the host's frame, so it puts back all that it changes.
  update(renderer, camera) {
    if (this.#drawnIn.has(renderer.state)) return;
    this.#drawnIn.add(renderer.state);
    const target = [
      renderer.getRenderTarget(),
      renderer.getActiveCubeFace(),
      renderer.getActiveMipmapLevel(),
    ];
    const presenting = renderer.xr.enabled;
    renderer.xr.enabled = false;
    for (const pass of this.#passes) {
      renderer.setRenderTarget(pass.target);
      renderer.render(pass.mesh, this.#camera);
    }
    renderer.setRenderTarget(...target);
    renderer.xr.enabled = presenting;
    if (camera.viewport) renderer.state.viewport(camera.viewport);
  }

  dispose() {
    for (const { target, mesh } of this.#passes) {
      for (const each of [target, mesh.material, mesh.geometry]) each.dispose();
    }
  }
}

function renamed(model, uniforms) {
  const entries = Object.entries(uniforms);
  return Object.fromEntries(entries.map(([name, each]) => [name + model.shaders.suffix, each]));
}

// Whether light over 1 would be lost. A float target keeps it, for a later pass to map.
function wouldClip(renderer) {
  const type = renderer.getRenderTarget()?.texture.type;
  const keeps = type === THREE.HalfFloatType || type === THREE.FloatType;
  return renderer.toneMapping === THREE.NoToneMapping && !keeps;
}

// Releases that have SunLight write its counts into the text. In the others there are none.
function withSunCounts(text) {
  return THREE.UniformsLib.lights.sunLights ? text : text.replace(/NUM_SUN_LIGHT\w+/g, "0");
}
