// A view is { position, target, fov, ortho_height, shift, upright }. This follows viewer/camera.py
// and viewer/render/sample.py, and the page's comparisons with snapshots hold them together.
import {
  add,
  asUniform,
  clamp,
  distance,
  mix,
  placement,
  product,
  radians,
  scaled,
  subtract,
  transposed,
  UNTURNED,
} from "./vectors.js";

const STEEPEST_UPRIGHT = radians(75); // looking straight up would take an endless shift

// One of the manifest's cameras, for a window of this size.
export function viewFor({ positions, ...lens }, [width, height]) {
  const tallness = clamp(height / width, positions[0][0], positions.at(-1)[0]);
  const next = positions.findIndex(([each], index) => index > 0 && each >= tallness);
  const [[low, from], [high, to]] = positions.slice(next - 1);
  return { ...lens, position: mix(from, to, (tallness - low) / (high - low)) };
}

// Right, up and toward the target. Looking straight up or down, +X is right.
export function axesOf({ position, target }) {
  const [x, y, z] = scaled(subtract(target, position), 1 / distance(target, position));
  const level = Math.hypot(x, y);
  const [rightX, rightY] = level > 1e-12 ? [y / level, -x / level] : [1, 0];
  return [
    [rightX, rightY, 0],
    [rightY * z, -rightX * z, rightX * y - rightY * x],
    [x, y, z],
  ];
}

// In metres if orthographic, else one metre from the eye.
export function halfHeight(view) {
  return view.ortho_height ? view.ortho_height / 2 : Math.tan(radians(view.fov) / 2);
}

// The same picture with `upright` worked into target and shift, so its axes are the film's.
export function levelled(view) {
  if (!view.upright || view.ortho_height) return view;
  const [, up, forward] = axesOf(view);
  const pitch = Math.atan2(forward[2], up[2]);
  const fading =
    ((Math.PI / 2 - Math.abs(pitch)) * STEEPEST_UPRIGHT) / (Math.PI / 2 - STEEPEST_UPRIGHT);
  const turn = view.upright * Math.sign(pitch) * Math.min(Math.abs(pitch), fading);
  const reach = distance(view.position, view.target) * Math.cos(turn);
  const ahead = subtract(scaled(forward, Math.cos(turn)), scaled(up, Math.sin(turn)));
  const shift = [view.shift[0], view.shift[1] + Math.tan(turn) / (2 * halfHeight(view))];
  return { ...view, target: add(view.position, scaled(ahead, reach)), shift, upright: 0 };
}

// A view at one size of picture, relative to the eye so that distance costs no precision.
// It lies `jitter` pixels from the centre, as one of so many `samples`.
export class Sample {
  constructor(aimed, [width, height], boxes, jitter = [0, 0], samples = 1) {
    const lens = levelled(aimed);
    const view = { ...lens, shift: add(lens.shift, scaled(jitter, 1 / height)) };
    this.width = samples ** -0.5;
    this.eye = view.position;
    this.perspective = !view.ortho_height;
    [this.right, this.up, this.forward] = axesOf(view);
    const pixel = (2 * halfHeight(view)) / height;
    const [left, bottom] = [width, height].map((side, i) => view.shift[i] * height - side / 2);
    const corner = add(scaled(this.right, left), scaled(this.up, bottom));
    const offsets = [this.right, this.up, corner].map((column) => scaled(column, pixel));
    const zeros = [
      [0, 0, 0],
      [0, 0, 0],
      [0, 0, 0],
    ];
    const [origins, directions] = this.perspective ? [zeros, offsets] : [offsets, zeros];
    this.originFromPixel = transposed(origins);
    this.directionFromPixel = transposed(directions.with(2, add(directions[2], this.forward)));
    this.pixelCone = scaled(this.perspective ? [0, pixel] : [pixel, 0], this.width);
    const turn = placement([this.right, this.up, scaled(this.forward, -1)], [0, 0, 0]);
    this.clipFromEye = product(projection(view, width / height, boxes), turn);
  }

  // Projects coordinates whose origin and axes in the scene are given.
  clipFrom(origin, turn = UNTURNED) {
    return product(this.clipFromEye, placement(turn, subtract(origin, this.eye)));
  }

  // For camera.glsl, in a space where the eye is at `eye`.
  rayUniforms(eye, localFromScene = UNTURNED) {
    const origin = product(localFromScene, this.originFromPixel);
    return {
      origin_from_pixel: asUniform(origin.map(([x, y, z], i) => [x, y, z + eye[i]])),
      direction_from_pixel: asUniform(product(localFromScene, this.directionFromPixel)),
      pixel_cone: this.pixelCone,
    };
  }
}

function projection(view, aspect, boxes) {
  const [near, far] = clipping(view, aspect, boxes);
  const [top, deep] = [halfHeight(view), near - far];
  const depth = view.ortho_height
    ? [
        [0, 0, 2 / deep, (far + near) / deep],
        [0, 0, 0, 1],
      ]
    : [
        [0, 0, (far + near) / deep, (2 * far * near) / deep],
        [0, 0, -1, 0],
      ];
  const slid = (row, by) => row.map((each, i) => each - 2 * by * depth[1][i]);
  return [
    slid([1 / (top * aspect), 0, 0, 0], view.shift[0] / aspect),
    slid([0, 1 / top, 0, 0], view.shift[1]),
    ...depth,
  ];
}

// Near and far, as tight as the boxes that hold the scene allow.
function clipping(view, aspect, boxes) {
  let [nearest, reach] = [Infinity, [0, 0, 0]];
  for (const box of boxes) {
    const [low, high] = box.map((corner) => subtract(corner, view.position));
    nearest = Math.min(nearest, Math.hypot(...low.map((each, i) => Math.max(each, -high[i], 0))));
    reach = reach.map((each, i) => Math.max(each, -low[i], high[i]));
  }
  const far = 1.01 * Math.hypot(...reach) + 1e-3;
  if (view.ortho_height) return [0, far];
  const corner = [aspect, 1].map((side, i) => side + 2 * Math.abs(view.shift[i]));
  const toCorner = Math.hypot(1, ...scaled(corner, halfHeight(view)));
  return [Math.max((0.9 * nearest) / toCorner, Math.min(far * 3e-4, 0.25)), far];
}
