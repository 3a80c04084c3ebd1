// The mouse, keys and touch, as moves of a Controller.
import { add, clamp, distance, scaled, subtract } from "./vectors.js";

const ORBIT_DEGREES_PER_POINT = 0.3;
const LOOK_DEGREES_PER_POINT = 0.15;
const KEY_POINTS_PER_SECOND = 240;
const HURRY_FACTOR = 4;
const TAP_SECONDS = 0.05; // the least that a key counts as held, as frames may be slower than a tap
const WHEEL_POINTS_TO_DOUBLE = 500;
const WHEEL_LINE_POINTS = 33;

// By the key's place on a US keyboard: flight to the right, up and ahead; a turn right and down.
const HELD_KEYS = {
  KeyW: [0, 0, 1, 0, 0],
  KeyS: [0, 0, -1, 0, 0],
  KeyA: [-1, 0, 0, 0, 0],
  KeyD: [1, 0, 0, 0, 0],
  KeyQ: [0, -1, 0, 0, 0],
  KeyE: [0, 1, 0, 0, 0],
  ArrowLeft: [0, 0, 0, -1, 0],
  ArrowRight: [0, 0, 0, 1, 0],
  ArrowUp: [0, 0, 0, 0, -1],
  ArrowDown: [0, 0, 0, 0, 1],
};

export class Input {
  flies = false; // then a drag looks around, where otherwise it orbits
  #pointers = new Map();
  #held = new Set();
  #hurries = false;

  constructor(canvas, controller, onMove) {
    Object.assign(this, { controller, onMove });
    const release = (event) => this.#pointers.delete(event.pointerId);
    canvas.addEventListener("pointerdown", (event) => {
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointerup", release);
    canvas.addEventListener("pointercancel", release);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => {
      this.#hurries = event.shiftKey;
      this.#held.delete(event.code);
    });
    addEventListener("blur", () => this.#held.clear());
  }

  get holdsKeys() {
    return this.#held.size > 0;
  }

  advance(seconds, keys = this.#held) {
    const heading = [...keys].map((key) => HELD_KEYS[key]).reduce(add, [0, 0, 0, 0, 0]);
    this.controller.fly(scaled(heading.slice(0, 3), seconds * (this.#hurries ? HURRY_FACTOR : 1)));
    const turn = scaled(heading.slice(3), seconds * KEY_POINTS_PER_SECOND);
    if (turn.some(Boolean)) this.#turn(turn, this.flies);
  }

  #press(event) {
    this.#hurries = event.shiftKey;
    const forSlider = event.target.type === "range" && event.code.startsWith("Arrow");
    if (!HELD_KEYS[event.code] || forSlider || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    if (!event.repeat) this.advance(TAP_SECONDS, [event.code]);
    this.#held.add(event.code);
    this.onMove();
  }

  #drag(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), [event.clientX, event.clientY]];
    if (!from || !distance(from, to)) return;
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers.values()].find((point) => point !== to);
    const moved = subtract(to, from);
    if (other) {
      this.controller.pan(...scaled(moved, 0.5 / innerHeight));
      this.#approach(Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1));
    } else if (event.shiftKey || event.buttons & 4) {
      this.controller.pan(...scaled(moved, 1 / innerHeight));
    } else {
      this.#turn(moved, this.flies || event.buttons & 2);
    }
    this.onMove();
  }

  #wheel(event) {
    event.preventDefault();
    const points = event.deltaY * (event.deltaMode ? WHEEL_LINE_POINTS : 1);
    const pinch = event.ctrlKey ? 5 : 1; // a touchpad's pinch comes as a slow wheel with Ctrl held
    this.#approach(2 ** clamp((-points * pinch) / WHEEL_POINTS_TO_DOUBLE, -1, 1));
    this.onMove();
  }

  #turn(points, looks) {
    if (looks) this.controller.look(...scaled(points, LOOK_DEGREES_PER_POINT));
    else this.controller.orbit(...scaled(points, ORBIT_DEGREES_PER_POINT));
  }

  #approach(factor) {
    if (this.flies) this.controller.fly([0, 0, Math.log2(factor)]);
    else this.controller.zoom(factor);
  }
}
