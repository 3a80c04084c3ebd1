// A World on the GPU, and the drawing of it, as in viewer/render/stage.py.
import { lightAt } from "../assets.js";
import { Sample } from "./camera.js";
import { finished, isSwiftShader } from "./context.js";
import { Programs } from "./programs.js";
import { beginPass, coverScreen } from "./runner.js";
import { regionAround, shadowMap } from "./shadows.js";
import { Targets } from "./targets.js";
import { uploadMesh, uploadPlanted, uploadTextures } from "./upload.js";
import {
  add,
  asUniform,
  placement,
  product,
  scaled,
  subtract,
  transform,
  transposed,
} from "./vectors.js";

const PAINTED_GROUPS = ["painted", "trim", "clear"];
const JOINED_GAP = 4096; // vertices. Drawing this many for nothing is cheaper than another call

export class Stage {
  seconds = 0;
  screenSeconds = 0; // for the rooms' screens, which stand still on a slow device
  #drawnFrom = new Map(); // what each map shows
  #targets = null;
  #history = null; // the frame that left it, and its clip_from_world

  constructor(gl, manifest) {
    Object.assign(this, { gl, manifest, programs: new Programs(gl, manifest) });
    this.frames = isSwiftShader(gl) ? manifest.tiled_frames : manifest.frames;
    this.maps = new Targets(gl, manifest.maps, [1, 1]);
    this.setHour(manifest.hour);
  }

  async upload(bundle, onProgress) {
    const { fitted, grids } = this.manifest;
    const parts = [
      ...grids,
      ...(fitted ? [{ ...fitted, mesh: fitted.faces }, ...fitted.painted, ...fitted.planted] : []),
    ];
    const layers = parts
      .flatMap((part) => Object.values(part.textures))
      .flatMap((each) => each.layers);
    let done = 0;
    const [uploaded, known] = [[], new Map()];
    for (const part of parts) {
      const onLayer = () => onProgress(++done / layers.length);
      const textures = await uploadTextures(this.gl, bundle, part.textures, known, onLayer);
      const draw = part.levels
        ? await uploadPlanted(this.gl, bundle, part)
        : await uploadMesh(this.gl, bundle, part.mesh);
      uploaded.push({ ...part, textures, draw });
    }
    this.grids = uploaded.splice(0, grids.length);
    this.planted = uploaded.splice(1 + (fitted?.painted.length ?? 0));
    [this.fitted, ...this.painted] = uploaded;
    for (const name of Object.keys(this.manifest.maps))
      this.fitted.textures[name] = this.maps.texture(name);
  }

  // Starts compiling a frame's programs, and gives a promise for each.
  compile(frame) {
    const passes = [...Object.values(this.manifest.map_passes).flat(), ...this.frames[frame]];
    const features = (pass) =>
      pass.draws === "grids" ? this.manifest.grids.map((grid) => grid.features) : [[]];
    return passes.flatMap((pass) =>
      features(pass).map((each) => this.programs.get(pass, each).linked),
    );
  }

  // Drivers put off most of their compiling until a program draws, so draw each pass very small.
  async prepare(frame, view, onProgress = () => {}) {
    const passes = this.frames[frame];
    const linked = this.compile(frame);
    const advance = (done) => onProgress(done / (linked.length + passes.length));
    for (const [index, program] of linked.entries()) await program.then(() => advance(index + 1));
    const targets = new Targets(this.gl, this.manifest.targets, [1, 1]);
    const sample = new Sample(view, targets.size, this.manifest.boxes);
    const uniforms = this.#frameUniforms(sample);
    for (const [index, pass] of passes.entries()) {
      if (!pass.outputs.includes("canvas")) this.#run([pass], sample, targets, uniforms);
      await finished(this.gl);
      advance(linked.length + index + 1);
    }
    targets.release();
  }

  setHour(hour) {
    this.hour = hour;
    this.#history = null;
    this.light = hour === this.manifest.hour ? {} : lightAt(this.manifest.light_by_hour, hour);
  }

  // Onto the canvas, which takes this size. `frame` has been prepared. "moving" is the best one,
  // mixed with those before it; "add" takes the sample with this `index`.
  draw(frame, view, size, index = 0) {
    if (`${size}` !== `${this.#targets?.size}`) {
      this.#targets?.release();
      this.#history = null;
      this.#targets = new Targets(this.gl, this.manifest.targets, size);
      [this.gl.canvas.width, this.gl.canvas.height] = size;
    }
    const { boxes, jitters } = this.manifest;
    const adds = frame === "add";
    const sample = new Sample(view, size, boxes, ...(adds ? [jitters[index], jitters.length] : []));
    const uniforms = this.#frameUniforms(sample);
    uniforms.rough_share = [adds ? 1 - (index + 1) / jitters.length : 1];
    if (frame === "moving") {
      uniforms.has_history = [+Boolean(this.#history)];
      uniforms.last_clip_from_world = (this.#history ?? uniforms).clip_from_world;
      frame = this.#history?.frame === "even" ? "odd" : "even";
      this.#history = { frame, clip_from_world: uniforms.clip_from_world };
    }
    this.#run(this.frames[frame], sample, this.#targets, uniforms);
  }

  #run(passes, sample, targets, uniforms) {
    const clipFromWorld = this.fitted && sample.clipFrom(this.fitted.origin);
    for (const pass of passes) {
      const sources = [beginPass(this.gl, pass, targets), uniforms];
      if (pass.draws === "grids") {
        for (const grid of this.grids) {
          this.#use(
            pass,
            [gridUniforms(grid, sample), grid.uniforms, grid.textures, ...sources],
            grid.features,
          );
          grid.draw();
        }
      } else if (pass.draws === "planted") {
        this.#drawPlanted(pass, sources, clipFromWorld);
      } else if (PAINTED_GROUPS.includes(pass.draws)) {
        this.#drawPainted(pass, sources, { culls: true });
      } else {
        this.#use(pass, sources);
        if (pass.draws === "faces") this.fitted.draw(runsInView(this.fitted.chunks, clipFromWorld));
        else coverScreen(this.gl, pass, targets);
      }
    }
  }

  // With `culls`, a material that has one side shows only that.
  #drawPainted(pass, sources, { culls }) {
    const { gl } = this;
    gl.cullFace(gl.BACK);
    for (const part of this.painted.filter(({ groups }) => groups.includes(pass.draws))) {
      gl[culls && !part.two_sided ? "enable" : "disable"](gl.CULL_FACE);
      this.#use(pass, [part.uniforms, part.textures, ...sources]);
      part.draw();
    }
  }

  // They all have one material.
  #drawPlanted(pass, sources, clipFromWorld) {
    const [{ uniforms, textures }] = this.planted;
    this.#use(pass, [uniforms, textures, ...sources]);
    for (const part of this.planted) part.draw(clipFromWorld, pass.uniforms.detail[0]);
  }

  #use(pass, sources, features) {
    const shared = this.fitted ? [this.light, this.fitted.uniforms, this.fitted.textures] : [];
    const clock = { screen_time: [this.screenSeconds] };
    this.programs.get(pass, features).use([...sources, ...shared, clock], this.seconds);
  }

  #frameUniforms(sample) {
    if (!this.fitted) return {};
    return {
      ...this.#updatedMaps(sample),
      ...sample.rayUniforms(subtract(sample.eye, this.fitted.origin)),
      clip_from_world: asUniform(sample.clipFrom(this.fitted.origin)),
      screen_right: sample.right,
      screen_up: sample.up,
      sample_width: [sample.width],
    };
  }

  // True the first time that this is asked for. The caller then draws it.
  #isStale(name, ...wanted) {
    const stale = this.#drawnFrom.get(name) !== JSON.stringify(wanted);
    this.#drawnFrom.set(name, JSON.stringify(wanted));
    return stale;
  }

  // Draws those that are out of date, and gives the uniforms that say where they lie.
  #updatedMaps(sample) {
    const { gl, maps } = this;
    const { light } = this.manifest.map_passes;
    for (const pass of this.#isStale("light", this.hour) ? light : []) {
      this.#use(pass, [beginPass(gl, pass, maps)]);
      coverScreen(gl, pass, maps);
    }
    return this.#updatedShadows(subtract(sample.eye, this.fitted.origin));
  }

  #updatedShadows(eye) {
    const { gl, maps, fitted } = this;
    const passes = this.manifest.map_passes.shadows;
    const [, side] = maps.sizeOf(passes[0].depth);
    const toSun = this.light.sky_to_sun ?? fitted.uniforms.sky_to_sun;
    const bounds = this.manifest.reach.map((corner) => subtract(corner, fitted.origin));
    const [near, far] = [regionAround(eye, bounds, fitted.shadow_reach), null].map(
      (region, index) => {
        const map = shadowMap(toSun, bounds, region, side);
        if (toSun[2] > 0 && this.#isStale(index, toSun, region)) {
          const box = [index * side, 0, side, side];
          gl.enable(gl.SCISSOR_TEST);
          gl.scissor(...box);
          maps.clear(passes[0].depth);
          for (const pass of passes) {
            const own = beginPass(gl, pass, maps);
            gl.viewport(...box);
            this.#drawCasters(pass, [own], map.clipFromWorld);
          }
          gl.disable(gl.SCISSOR_TEST);
        }
        return map;
      },
    );
    return {
      near_map_from_world: asUniform(near.mapFromWorld),
      far_map_from_world: asUniform(far.mapFromWorld),
      shadow_texels: [near.texel, far.texel],
    };
  }

  #drawCasters(pass, sources, clipFromWorld) {
    if (pass.draws !== "casters") {
      const own = { clip_from_world: asUniform(clipFromWorld) };
      if (pass.draws === "planted") this.#drawPlanted(pass, [own, ...sources], clipFromWorld);
      else this.#drawPainted(pass, [own, ...sources], { culls: false });
      return;
    }
    const use = (matrix) => this.#use(pass, [{ clip_from_world: asUniform(matrix) }, ...sources]);
    use(clipFromWorld);
    this.fitted.draw(runsInView(this.fitted.chunks, clipFromWorld));
    for (const grid of this.grids) {
      use(product(clipFromWorld, placement(grid.turn, subtract(grid.middle, this.fitted.origin))));
      grid.draw();
    }
  }
}

// For shaders/grid.*, whose rays are in room space.
function gridUniforms({ turn, middle, uniforms: { frequency, scene_anchor } }, sample) {
  const roomsFromScene = transposed(turn).map((axis, i) => scaled(axis, frequency[i]));
  const eye = transform(roomsFromScene, subtract(sample.eye, scene_anchor));
  const rays = sample.rayUniforms(eye, roomsFromScene);
  return {
    ...rays,
    ahead: transform(transposed(turn), sample.forward).map((each, i) => each / frequency[i]),
    eye: sample.perspective ? [...eye, 1] : [...scaled(rays.direction_from_pixel.slice(6), -1), 0],
    clip_from_mesh: asUniform(sample.clipFrom(middle, turn)),
  };
}

// Runs of vertices, as first and count, that hold every chunk of the mesh that is in view.
function runsInView({ boxes, starts }, clip) {
  const planes = clip.slice(0, 3).flatMap((row) => [add(clip[3], row), subtract(clip[3], row)]);
  const runs = [];
  for (const [index, box] of boxes.entries()) {
    const reaches = ([x, y, z, w]) =>
      x * box[+(x > 0)][0] + y * box[+(y > 0)][1] + z * box[+(z > 0)][2] + w >= 0;
    if (!planes.every(reaches)) continue;
    const last = runs.at(-1);
    const joins = last && starts[index] - (last[0] + last[1]) < JOINED_GAP;
    const [first] = joins ? runs.pop() : [starts[index]];
    runs.push([first, starts[index + 1] - first]);
  }
  return runs;
}
