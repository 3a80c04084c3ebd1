// The viewer's light, as objects of a three.js scene.
import * as THREE from "three";
import { screenTriangle, surfaceMesh } from "./drawing.js";

const SHADOW_MAP_SIDE = 4096;
const SHADOW_MARGIN = 0.1; // around the buildings, as a share of their size, for the host's objects
const SHADOW_REACH = 20; // towards the sun and away from it, in their sizes: a low sun's are long
const PLAIN_TONE_MAPPING = /vec3 CustomToneMapping\( vec3 color \) \{ return color; \}/;

/** From `Buildings.useViewerLight`. Its sun's shadows cover all the Buildings in its scene. */
export class Daylight extends THREE.Group {
  isDaylight = true;
  // White sends back 1 / pi of a light in three.js, and all of it in the viewer.
  sun = new THREE.DirectionalLight(0xffffff, Math.PI);
  /** Lights the host's objects. The buildings work out their own share of the sky. */
  skyLight = new THREE.HemisphereLight(0xffffff, 0xffffff, Math.PI);
  /** A mesh behind everything; hide it to show `scene.background`. Null if all are grids. */
  sky = null;

  #model;
  #light;

  constructor(model, light) {
    super();
    this.#model = model;
    this.#light = light;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_MAP_SIDE);
    this.add(this.sun, this.sun.target, this.skyLight);
    if (model.sky) this.add((this.sky = skyMesh(model, light)));
  }

  prepare(scene, renderer) {
    scene.add(this);
    renderer.shadowMap.enabled = true;
    renderer.outputColorSpace = THREE.SRGBColorSpace;
    if (this.sky) {
      installFilm(this.#model.sky.film);
      renderer.toneMapping = THREE.CustomToneMapping;
      renderer.toneMappingExposure = this.#light.exposure.value;
    } else {
      renderer.toneMapping = THREE.NoToneMapping;
      scene.background = new THREE.Color(...this.#model.backdrop);
    }
  }

  // three.js calls this before it draws each frame's shadows.
  updateMatrixWorld(force) {
    const { sky_to_sun, sun_color, ambient_mean, ambient_gradient } = this.#light;
    const upward = ambient_gradient.value.slice(6);
    const ambient = (sign) => ambient_mean.value.map((mean, i) => Math.max(mean + sign * upward[i], 0));
    this.sun.color.fromArray(sun_color.value);
    this.skyLight.color.fromArray(ambient(1));
    this.skyLight.groundColor.fromArray(ambient(-1));
    const [east, north, up] = sky_to_sun.value;
    this.#aim(new THREE.Vector3(east, up, -north));
    super.updateMatrixWorld(force);
  }

  clone() {
    return new Daylight(this.#model, this.#light).copy(this, false);
  }

  dispose() {
    this.removeFromParent();
    for (const each of [this.sun, this.sky?.geometry, this.sky?.material]) each?.dispose();
  }

  #aim(toSun) {
    const { position, shadow, target } = this.sun;
    const turn = new THREE.Matrix4().lookAt(toSun, new THREE.Vector3(), shadow.camera.up);
    const box = boundsFrom(turn.clone().transpose(), this.parent ?? this);
    const size = box.getSize(new THREE.Vector3());
    const reach = SHADOW_REACH * size.length();
    const [right, top] = size.addScalar(2 * SHADOW_MARGIN * size.length()).divideScalar(2);

    box.getCenter(target.position).applyMatrix4(turn);
    position.copy(target.position).addScaledVector(toSun, reach);
    Object.assign(shadow.camera, { left: -right, right, bottom: -top, top, near: 0, far: 2 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = (1.5 * 2 * Math.max(right, top)) / shadow.mapSize.x; // 1.5 texels
  }
}

// Of all the Buildings under `root`, in a space that `fromWorld` leads to.
function boundsFrom(fromWorld, root) {
  const box = new THREE.Box3();
  root.traverseVisible((object) => {
    if (!object.isBuildings) return;
    object.updateWorldMatrix(true, false);
    box.union(object.reach.applyMatrix4(fromWorld.clone().multiply(object.matrixWorld)));
  });
  return box.isEmpty() ? box.setFromArray([0, 0, 0, 1, 1, 1]) : box;
}

function skyMesh(model, light) {
  const sky = surfaceMesh(model, model.sky.surface, screenTriangle(), light, {
    defines: { INTERIORS_SKY: "" },
    fog: false,
    clipping: false,
    depthTest: false,
    depthWrite: false,
  });
  return Object.assign(sky, { name: "sky", frustumCulled: false, renderOrder: -Infinity, raycast() {} });
}

// Editing this chunk is three.js's way to define CustomToneMapping. One that you defined stays.
function installFilm(film) {
  THREE.ShaderChunk.tonemapping_pars_fragment = THREE.ShaderChunk.tonemapping_pars_fragment.replace(
    PLAIN_TONE_MAPPING,
    () => `${film}
      vec3 CustomToneMapping(vec3 color) { return interiors_tone_mapping(color * toneMappingExposure); }`,
  );
}
