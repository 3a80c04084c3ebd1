// Buildings from `interiors export`, for your own three.js scene:
//
//     import { loadBuildings } from "./interiors.js";
//     const buildings = await loadBuildings();
//     scene.add(buildings);
//     buildings.hour = 19;
//
// Units are metres. Y is up, X is east and -Z is north. It needs a WebGLRenderer.
import * as THREE from "three";
import { lightAt } from "./assets.js";
import { Daylight } from "./daylight.js";
import { LightMaps, asUniforms, asValue, paintedMesh, surfaceMesh } from "./drawing.js";
import { disposeModel, loadModel } from "./loading.js";

const GROUND_REACH = 100; // its side, in sizes of the buildings
const GROUND_SQUARES = 64; // along a side: each is small enough for its depth to be interpolated well

const copies = new WeakMap(); // the Buildings that share each model, until they are disposed of

/**
 * @param {object} [options]
 * @param {string | URL} [options.assets] Where the folder assets/ is served, if not beside this file.
 * @param {(share: number) => void} [options.onProgress] Called as pictures are decoded, up to 1.
 * @returns {Promise<Buildings>}
 */
export async function loadBuildings({ assets, onProgress = () => {} } = {}) {
  return new Buildings(await loadModel(assets, onProgress));
}

/** A Group that can be moved, turned, scaled and cloned. Get the first from `loadBuildings`. */
export class Buildings extends THREE.Group {
  isBuildings = true;

  /** Those of the scene's custom.glsl, by name: `buildings.uniforms.tint.value = [1, 0, 0]`. */
  uniforms;

  #model;
  #light; // the library's uniforms
  #maps;
  #meshes;
  #ground = null;
  #hour;
  #lit;
  #time = 0;

  constructor(model) {
    super();
    this.name = model.name;
    this.#model = model;
    copies.set(model, (copies.get(model) ?? new Set()).add(this));

    const declared = Object.entries(model.shaders.uniforms);
    this.uniforms = asUniforms(Object.fromEntries(declared.map(([name, u]) => [name, u.value])));
    const ours = { screen_time: [0], ...model.uniforms, ...model.textures };
    this.#light = { ...asUniforms(ours), ...this.uniforms };
    this.#maps = model.sky && new LightMaps(model, this.#light);
    this.#meshes = model.parts.map((part) => this.#mesh(part));
    this.add(...this.#meshes);
    this.#hour = model.hour;
    this.lit = model.lit;
  }

  /** The hour of the day, from 0 to 24. It sets the sky's light and which lamps are on. */
  get hour() {
    return this.#hour;
  }

  set hour(hour) {
    const wrapped = THREE.MathUtils.euclideanModulo(finite("hour", hour), 24);
    const next = hour >= 0 && hour <= 24 ? hour : wrapped;
    if (next !== this.#hour) this.#maps?.invalidate();
    this.#hour = next;
    this.#relight();
  }

  /** The share of rooms whose lamps are on, from 0 to 1; or null, to follow the hour. */
  get lit() {
    return this.#lit;
  }

  set lit(share) {
    const next = share === null ? null : THREE.MathUtils.clamp(finite("lit", share), 0, 1);
    if (next !== this.#lit) this.#maps?.invalidate();
    this.#lit = next;
    this.#relight();
  }

  /** Seconds, for the rooms' screens and custom.glsl's `time`. Set it in your animation loop. */
  get time() {
    return this.#time;
  }

  set time(seconds) {
    this.#time = finite("time", seconds);
    const declared = this.#model.shaders.uniforms.time;
    if (declared?.runs) this.uniforms.time.value = declared.value[0] + seconds;
    if (!this.#model.uniforms.screen_time) this.#light.screen_time.value = seconds;
  }

  /** A box around the buildings, in this group's own space. */
  get bounds() {
    return new THREE.Box3().setFromArray(this.#model.bounds.flat());
  }

  /** The same, around the props too. */
  get reach() {
    return new THREE.Box3().setFromArray(this.#model.reach.flat());
  }

  /** A new camera where the exported scene has its own. `userData.target` is what it looks at. */
  createCamera(aspect) {
    const { placement, target, fov, orthoHeight, shift } = this.#model.camera;
    const matrix = new THREE.Matrix4().fromArray(placement);
    const eye = new THREE.Vector3().setFromMatrixPosition(matrix);
    const bounds = this.reach;
    const reach = bounds.distanceToPoint(eye) + bounds.getSize(new THREE.Vector3()).length();
    const [near, far, top] = [Math.min(reach / 200, 0.5), 50 * reach, orthoHeight / 2];
    const camera = orthoHeight
      ? new THREE.OrthographicCamera(-top * aspect, top * aspect, top, -top, 0, far)
      : new THREE.PerspectiveCamera(fov, aspect, near, far);
    if (shift.some(Boolean)) camera.setViewOffset(aspect, 1, shift[0], -shift[1], aspect, 1);
    camera.applyMatrix4(matrix);
    camera.userData.target = new THREE.Vector3(...target);
    return camera;
  }

  /**
   * Light `scene` as the Interiors viewer does. This adds a sun, sky light and a sky, which follow
   * `hour`, and gives `renderer` shadows and the viewer's film curve.
   * @returns {Daylight} What was added to the scene.
   */
  useViewerLight(scene, renderer) {
    for (const earlier of scene.children.filter((child) => child.isDaylight)) earlier.dispose();
    const daylight = new Daylight(this.#model, this.#light);
    daylight.prepare(scene, renderer);
    return daylight;
  }

  /**
   * Add the scene's ground to this group, with its streets and water. It reaches the horizon.
   * @returns {THREE.Mesh | null} The same mesh each time; null if the scene has no ground.
   */
  addGround() {
    const { ground, uniforms } = this.#model;
    if (ground && !this.#ground) {
      const side = GROUND_REACH * this.reach.getSize(new THREE.Vector3()).length();
      const geometry = new THREE.PlaneGeometry(side, side, GROUND_SQUARES, GROUND_SQUARES);
      geometry.rotateX(-Math.PI / 2).translate(0, uniforms.ground_level[0], 0);
      const placement = new THREE.Matrix4().setPosition(...ground.origin).toArray();
      this.#ground = this.#mesh({ kind: "ground", surface: ground.surface, geometry, placement });
      this.#ground.castShadow = false;
      const behindFloors = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 2 };
      Object.assign(this.#ground.material, behindFloors);
      this.#meshes.push(this.#ground);
      this.add(this.#ground);
    }
    return this.#ground;
  }

  /** The copy has its own place, hour, lamps and uniforms, and no ground. It shares the rest. */
  clone(recursive = true) {
    const copy = new Buildings(this.#model).copy(this, false);
    Object.assign(copy, { hour: this.hour, lit: this.lit, time: this.time });
    for (const [name, each] of Object.entries(THREE.UniformsUtils.clone(this.uniforms))) {
      copy.uniforms[name].value = each.value;
    }
    const added = this.children.filter((child) => recursive && !this.#meshes.includes(child));
    for (const child of added) copy.add(child.clone());
    return copy;
  }

  /** Take this copy out of its scene, and free what no other copy uses. */
  dispose() {
    this.removeFromParent();
    this.#maps?.dispose();
    this.#ground?.geometry.dispose();
    for (const mesh of this.#meshes) {
      for (const each of [mesh.material, mesh.customDepthMaterial]) each?.dispose();
      if (mesh.isInstancedMesh) mesh.dispose();
    }
    const sharing = copies.get(this.#model);
    if (sharing.delete(this) && !sharing.size) disposeModel(this.#model);
  }

  #mesh(part) {
    const { kind, surface, geometry, placement, uniforms, textures } = part;
    // A sampler that is not named at all would share a texture unit with one of another type.
    const samplers = { facade_picture: null, ...this.#maps?.textures };
    const all = { ...this.#light, ...asUniforms({ ...samplers, ...textures, ...uniforms }) };
    const mesh =
      kind === "painted"
        ? paintedMesh(this.#model, part, all)
        : surfaceMesh(this.#model, surface, geometry, all);
    Object.assign(mesh, { name: kind, castShadow: !part.clear, receiveShadow: true });
    mesh.applyMatrix4(new THREE.Matrix4().fromArray(placement));
    if (kind !== "grid") {
      mesh.onBeforeRender = (renderer, scene, camera) => this.#maps.update(renderer, camera);
    }
    return mesh;
  }

  #relight() {
    const { hour, uniforms, lightByHour } = this.#model;
    const values = { ...uniforms, ...(this.#hour === hour ? {} : lightAt(lightByHour, this.#hour)) };
    if (this.#lit !== null) values.lit_shares = values.lit_shares.map(() => this.#lit);
    for (const name of [...Object.keys(lightByHour), "lit_shares"]) {
      this.#light[name].value = asValue(values[name]);
    }
  }
}

function finite(name, value) {
  if (!Number.isFinite(value)) throw new TypeError(`${name} must be a number, not ${value}`);
  return value;
}
