// Chooses the resolution and quality of a moving picture, from how long frames take.
import { clamp } from "./vectors.js";

const BUDGET_SECONDS = 1 / 25;
const FEWEST_PIXELS = 192 * 108;
const LOW_QUALITY_STEP = 2;

// Each step about halves the work: one by the lower quality, and the others by half the pixels.
// Steps are few, as a new size reallocates the targets.
export class Governor {
  #step = 0;
  #previous = null;

  get wantsLowQuality() {
    return this.#step >= LOW_QUALITY_STEP;
  }

  size(full) {
    const halvings = Math.min(this.#step - this.wantsLowQuality, mostHalvings(full));
    return full.map((side) => Math.max(1, Math.round(side * 0.5 ** (halvings / 2))));
  }

  // Takes note of a frame drawn at `size(full)`.
  record(full, seconds) {
    // Two frames must agree, as one alone may have lost the processor, unless it was very slow.
    const previous = this.#previous ?? (seconds > 8 * BUDGET_SECONDS ? seconds : BUDGET_SECONDS);
    const [faster, slower] = [Math.min(previous, seconds), Math.max(previous, seconds)];
    let step = this.#step;
    if (faster > BUDGET_SECONDS) step += Math.ceil(Math.log2(faster / BUDGET_SECONDS));
    else if (2 * slower < 0.9 * BUDGET_SECONDS) step -= 1; // the margin keeps it from swinging
    step = clamp(step, 0, Math.max(mostHalvings(full) + 1, LOW_QUALITY_STEP));
    this.#previous = step === this.#step ? seconds : null;
    this.#step = step;
  }
}

function mostHalvings([width, height]) {
  return Math.floor(Math.log2(Math.max((width * height) / FEWEST_PIXELS, 1)));
}
