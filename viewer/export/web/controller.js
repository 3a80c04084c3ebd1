// Orbiting, looking and flying. It knows nothing of events, and time comes in as an argument.
import { axesOf, halfHeight, levelled } from "./camera.js";
import {
  add,
  clamp,
  distance,
  mix,
  radians,
  scaled,
  subtract,
  transform,
  transposed,
} from "./vectors.js";

const EYE_HEIGHT = 1.5;
const STEEPEST_PITCH = radians(89.9); // at 90 degrees the heading would be lost
const GLIDE_SECONDS = 1.2;

// Moves `view`, whose target is the pivot of an orbit.
export class Controller {
  #glide = null;

  constructor(view, { bounds, has_ground }) {
    this.view = view;
    this.diagonal = distance(...bounds);
    this.floor = has_ground ? bounds[0][2] + Math.min(EYE_HEIGHT, this.diagonal / 100) : -Infinity;
    // Metres a second. It grows slower than the scene, as a city is seen a street at a time.
    this.speed = 0.5 * Math.min(this.diagonal, this.diagonal ** 0.75, 10 * this.diagonal ** 0.3);
  }

  get gliding() {
    return this.#glide !== null;
  }

  get #reach() {
    return distance(this.view.position, this.view.target);
  }

  // A camera that is already lower may stay there.
  get #lowest() {
    return Math.min(this.floor, this.view.position[2]);
  }

  // Any move ends a glide.
  set(changes) {
    this.#glide = null;
    this.view = { ...this.view, ...changes };
  }

  // Angles are in degrees, rightward and downward.
  look(rightward, downward) {
    this.set({ target: add(this.view.position, this.#turned(rightward, downward)) });
  }

  orbit(rightward, downward) {
    const from = (down) => subtract(this.view.target, this.#turned(rightward, down));
    this.set({ position: from(from(downward)[2] < this.#lowest ? 0 : downward) });
  }

  // The pivot follows a finger that has moved by these shares of the window's height.
  pan(rightward, downward) {
    const lens = levelled(this.view);
    const reach = lens.ortho_height ? 1 : distance(lens.position, lens.target);
    const [height, [right, up]] = [2 * halfHeight(lens) * reach, axesOf(lens)];
    this.#shift(add(scaled(right, -rightward * height), scaled(up, downward * height)));
  }

  // Toward the pivot, by a factor. Close to it, the camera pushes the pivot along.
  zoom(factor) {
    const { ortho_height } = this.view;
    if (ortho_height) return this.set({ ortho_height: clamp(ortho_height / factor, 1e-3, 1e6) });
    const reach = Math.max(this.#reach, this.speed / 2);
    const farthest = Math.max(20 * this.diagonal, this.#reach);
    this.#advance(Math.max(reach - reach / factor, this.#reach - farthest));
  }

  // So many seconds of flight to the view's right, the scene's up and the view's forward.
  fly([across, rise, ahead]) {
    const [right, up] = axesOf(this.view);
    const axes = transposed([right, this.view.ortho_height ? up : [0, 0, 1]]);
    this.#shift(transform(axes, scaled([across, rise], this.speed)));
    if (this.view.ortho_height)
      this.zoom(Math.exp(ahead / 2)); // coming closer would change nothing
    else this.#advance(ahead * this.speed);
  }

  glideTo(view) {
    if (!view.ortho_height !== !this.view.ortho_height) return this.set(view);
    this.#glide = { from: this.view, to: view, share: 0 };
  }

  // The heading turns by itself: between two targets, the view could pass through the eye.
  advanceGlide(seconds) {
    const { from, to } = this.#glide;
    const share = (this.#glide.share += seconds / GLIDE_SECONDS);
    if (share >= 1) return this.set(to);
    const eased = share * share * (3 - 2 * share);
    const [start, end] = [from, to].map((view) => [
      ...headingOf(view),
      view.fov,
      view.ortho_height,
      view.upright,
      ...view.shift,
    ]);
    end[0] -= 2 * Math.PI * Math.round((end[0] - start[0]) / (2 * Math.PI));
    const [yaw, pitch, reach, fov, height, upright, ...shift] = mix(start, end, eased);
    const position = mix(from.position, to.position, eased);
    const target = add(position, headed(yaw, pitch, reach));
    this.view = { position, target, fov, ortho_height: height || null, shift, upright };
  }

  #shift([x, y, z]) {
    const offset = [x, y, Math.max(z, this.#lowest - this.view.position[2])];
    this.set({ position: add(this.view.position, offset), target: add(this.view.target, offset) });
  }

  #advance(metres) {
    const [, , forward] = axesOf(this.view);
    const reach = Math.max(this.#reach - metres, Math.min(this.#reach, this.speed / 2));
    this.#shift(scaled(forward, metres));
    this.set({ target: add(this.view.position, scaled(forward, reach)) });
  }

  #turned(rightward, downward) {
    const [yaw, pitch, reach] = headingOf(this.view);
    const tilted = clamp(pitch - radians(downward), -STEEPEST_PITCH, STEEPEST_PITCH);
    return headed(yaw - radians(rightward), tilted, reach);
  }
}

function headingOf(view) {
  const [right, , [x, y, z]] = axesOf(view);
  const reach = distance(view.position, view.target);
  return [Math.atan2(right[0], -right[1]), Math.atan2(z, Math.hypot(x, y)), reach];
}

function headed(yaw, pitch, reach) {
  const level = Math.cos(pitch);
  return scaled([level * Math.cos(yaw), level * Math.sin(yaw), Math.sin(pitch)], reach);
}
