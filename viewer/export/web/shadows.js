// Where the sun's two shadow maps lie, as in viewer/render/shadows.py.
import { axesOf } from "./camera.js";
import {
  clamp,
  distance,
  dot,
  placement,
  product,
  scaled,
  subtract,
  transform,
  transposed,
  UNTURNED,
} from "./vectors.js";

const MAP_FROM_CLIP = placement(
  UNTURNED.map((row) => scaled(row, 0.5)),
  [0.5, 0.5, 0.5],
);

// The middle and reach of the sharper map. It moves in steps, and grows with height.
export function regionAround(eye, [low, high], leastReach) {
  const nearest = eye.map((each, i) => clamp(each, low[i], high[i]));
  const away = distance(eye, nearest) + 0.7 * (nearest[2] - low[2]);
  const reach = leastReach * 2 ** Math.round(Math.log2(1 + (2 * away) / leastReach));
  return { middle: nearest.map((each) => (Math.round((4 * each) / reach) * reach) / 4), reach };
}

// With no region, it covers the whole scene.
export function shadowMap(toSun, bounds, region, side) {
  const axes = axesOf({ position: toSun, target: [0, 0, 0] });
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((n) =>
    [0, 1, 2].map((i) => bounds[(n >> i) & 1][i]),
  );
  const spans = transposed(corners.map((corner) => transform(axes, corner))).map((values, axis) => {
    const margin = 0.01 * (Math.max(...values) - Math.min(...values)) + 0.1;
    const [low, high] = [Math.min(...values) - margin, Math.max(...values) + margin];
    if (!region || axis === 2) return [low, high];
    const middle = dot(axes[axis], region.middle);
    const start = clamp(middle - region.reach, low, high - 0.1);
    return [start, clamp(middle + region.reach, start + 0.1, high)];
  });
  const [low, high] = transposed(spans);
  const sizes = subtract(high, low);
  const clipFromWorld = placement(
    axes.map((axis, i) => scaled(axis, 2 / sizes[i])),
    sizes.map((size, i) => -(high[i] + low[i]) / size),
  );
  const texel = Math.max(sizes[0], sizes[1]) / side;
  return { clipFromWorld, mapFromWorld: product(MAP_FROM_CLIP, clipFromWorld), texel };
}
