// Which copies of a tree or lamp post a view shows, as in viewer/world/streets/planted.py.
import { add, subtract } from "./vectors.js";

const FLOATS = 12; // of a copy's transform

// The transforms of those in view, for each level of detail.
export function shownCopies({ sizes, transforms, spheres }, clip, detail) {
  const planes = clip
    .slice(0, 3)
    .flatMap((row) => [add(clip[3], row), subtract(clip[3], row)])
    .map((plane) => plane.map((each) => each / Math.hypot(...plane.slice(0, 3))));
  const zoom = detail * Math.hypot(...clip[1].slice(0, 3));
  const along = (row, at) =>
    row[0] * spheres[at] + row[1] * spheres[at + 1] + row[2] * spheres[at + 2] + row[3];
  const levels = sizes.map(() => []);
  for (let at = 0; at < spheres.length; at += 4) {
    const radius = spheres[at + 3];
    const smallness = along(clip[3], at) / (zoom * radius);
    if (smallness * sizes.at(-1) >= 1) continue;
    if (planes.every((plane) => along(plane, at) > -radius))
      levels[sizes.findIndex((size) => smallness * size < 1)].push(at / 4);
  }
  return levels.map((copies) => {
    const shown = new Float32Array(FLOATS * copies.length);
    copies.forEach((copy, index) =>
      shown.set(transforms.subarray(FLOATS * copy, FLOATS * (copy + 1)), FLOATS * index),
    );
    return shown;
  });
}
