// Decides when to draw, and how well: fast while the picture changes, and at its best once it rests.
import { viewFor } from "./camera.js";
import { finished, isSwiftShader } from "./context.js";
import { Controller } from "./controller.js";
import { Governor } from "./governor.js";
import { Input } from "./input.js";
import { clamp } from "./vectors.js";

const REST_MILLISECONDS = 250;
const MOST_PIXELS = 3840 * 2160;
const LONGEST_STEP_SECONDS = 0.25; // of flight, however long a frame took
const FLICKER_MILLISECONDS = 66; // between pictures of a still scene whose screens flicker
const FLICKER_FRAME_SECONDS = 0.03; // a device that is slower than this is left to rest

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion)");

const nextFrame = () => new Promise(requestAnimationFrame);

export class Player {
  camera = 0; // which of the manifest's the view is, or null once it has been moved
  shown = null; // the frame, size and view on the canvas
  onChange = () => {};
  #governor = new Governor();
  #changedAt = -Infinity;
  #dirty = false;
  #software;
  #sharp = false; // it has all its pixels, at the best quality
  #taken = 0; // of the samples that refine that picture
  #stillSeconds = 0; // the screens' time in those, or null once they are shown at others
  #sharpSeconds = Infinity; // that the last picture at its best took
  #low = "unprepared";
  #wake = () => {};

  constructor(stage) {
    this.stage = stage;
    this.#software = isSwiftShader(stage.gl);
    this.controller = new Controller(this.#viewOf(0), stage.manifest);
    this.input = new Input(stage.gl.canvas, this.controller, () => this.setView({}));
    addEventListener("resize", () => {
      if (this.camera !== null) this.controller.set(this.#viewOf(this.camera));
      this.#changed();
    });
  }

  get view() {
    return this.controller.view;
  }

  // Whether the canvas shows the present view at its best.
  get resting() {
    const moves = this.#dirty || this.controller.gliding || this.input.holdsKeys;
    return this.#sharp && !this.#refines && !moves;
  }

  // SwiftShader has no frames for it, as each would hold the page up for seconds.
  get #refines() {
    const { frames, manifest, programs } = this.stage;
    return Boolean(frames.add) && !programs.animated && this.#taken < manifest.jitters.length;
  }

  // Any of position, target, fov, ortho_height, shift and upright.
  setView(changes) {
    this.controller.set(changes);
    this.camera = null;
    this.#changed();
  }

  // 0 is the scene's camera, and its bookmarks follow.
  goTo(camera) {
    if (REDUCED_MOTION.matches) this.controller.set(this.#viewOf(camera));
    else this.controller.glideTo(this.#viewOf(camera));
    this.camera = camera;
    this.#changed();
  }

  setHour(hour) {
    this.stage.setHour(hour);
    this.#changed();
  }

  // Draws one of the manifest's frames, which has been prepared. Gives the seconds that it took.
  async show(frame, size = this.#fullSize()) {
    const [start, view] = [performance.now(), this.view];
    [this.#dirty, this.#sharp, this.#taken] = [false, false, 0];
    this.stage.draw(frame, view, size);
    await finished(this.stage.gl);
    this.shown = { frame, size, view };
    this.#sharp = ["best", "moving"].includes(frame) && `${size}` === `${this.#fullSize()}`;
    const seconds = (performance.now() - start) / 1000;
    if (this.#sharp) this.#sharpSeconds = seconds;
    return seconds;
  }

  // How long it takes tells how to draw the first move.
  async showFirst() {
    this.#governor.record(this.#fullSize(), await this.show("best"));
  }

  // It ends only by an error.
  async play() {
    const start = await nextFrame();
    for (let last = start, flickeredAt = start; ;) {
      const now = await nextFrame();
      this.#advance(clamp((now - last) / 1000, 0, LONGEST_STEP_SECONDS));
      this.stage.seconds = (now - start) / 1000;
      const flickers = this.#flickers();
      if (flickers) this.stage.screenSeconds = this.stage.seconds;
      last = now;
      if (this.#governor.wantsLowQuality) this.#prepareLowQuality();
      const { animated } = this.stage.programs;
      if (this.#dirty) await this.#showQuickly();
      else if (now - this.#changedAt < REST_MILLISECONDS && !this.#sharp) continue;
      else if (!this.#sharp || animated) await this.show("best");
      else if (this.#refines) await this.#refine(now - this.#changedAt);
      else if (!flickers) last = await new Promise((wake) => (this.#wake = wake));
      else if (now - flickeredAt >= FLICKER_MILLISECONDS) {
        flickeredAt = now;
        await this.#showAgain();
      }
    }
  }

  async #refine(restedMilliseconds) {
    if (restedMilliseconds < REST_MILLISECONDS) return;
    const { stage, shown } = this;
    if (this.#taken === 0) {
      this.#stillSeconds = stage.screenSeconds;
      stage.draw("start", shown.view, shown.size);
    }
    stage.screenSeconds = this.#stillSeconds;
    stage.draw("add", shown.view, shown.size, this.#taken++);
    await finished(stage.gl);
  }

  // The refined picture at the screens' present time, for the price of one sample.
  async #showAgain() {
    const { stage, shown } = this;
    if (this.#stillSeconds !== null) {
      [stage.screenSeconds, this.#stillSeconds] = [this.#stillSeconds, null];
      stage.draw("subtract", shown.view, shown.size);
      stage.screenSeconds = stage.seconds;
    }
    stage.draw("again", shown.view, shown.size);
    await finished(stage.gl);
  }

  #flickers() {
    if (!this.stage.manifest.fitted?.flickers || this.#software || REDUCED_MOTION.matches) return false;
    return this.#sharpSeconds < FLICKER_FRAME_SECONDS;
  }

  #advance(seconds) {
    if (this.input.holdsKeys) this.input.advance(seconds);
    else if (this.controller.gliding) this.controller.advanceGlide(seconds);
    else return;
    this.#changed();
  }

  // Only a slow device needs it, so only that one waits for it to compile.
  #prepareLowQuality() {
    if (this.#low !== "unprepared" || !this.stage.frames.low) return;
    this.#low = "preparing";
    this.stage.prepare("low", this.view).then(() => (this.#low = "ready"), console.error);
  }

  async #showQuickly() {
    const full = this.#fullSize();
    const best = this.stage.frames.even && !this.stage.programs.animated ? "moving" : "best";
    const frame = this.#governor.wantsLowQuality && this.#low === "ready" ? "low" : best;
    const seconds = await this.show(frame, this.#governor.size(full));
    if (this.#low !== "preparing") this.#governor.record(full, seconds);
    this.#changedAt = performance.now(); // a slow frame must not count as rest
  }

  #changed() {
    this.#dirty = true;
    this.#wake(performance.now());
    this.onChange();
  }

  #viewOf(camera) {
    return viewFor(this.stage.manifest.cameras[camera], this.#fullSize());
  }

  #fullSize() {
    const { gl } = this.stage;
    const size = [gl.canvas.clientWidth, gl.canvas.clientHeight].map((side) => Math.max(side, 1));
    const scale = Math.min(
      devicePixelRatio,
      Math.sqrt(MOST_PIXELS / (size[0] * size[1])),
      (this.longestSide ??= gl.getParameter(gl.MAX_TEXTURE_SIZE)) / Math.max(...size),
    );
    return size.map((side) => Math.max(1, Math.round(side * scale)));
  }
}
