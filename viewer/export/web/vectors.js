// Vectors are arrays. Matrices are arrays of rows, and act on column vectors.

export const add = (a, b) => a.map((value, i) => value + b[i]);
export const subtract = (a, b) => a.map((value, i) => value - b[i]);
export const scaled = (a, factor) => a.map((value) => value * factor);
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
export const distance = (a, b) => Math.hypot(...subtract(a, b));
export const mix = (a, b, share) => add(a, scaled(subtract(b, a), share));
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const radians = (degrees) => (degrees * Math.PI) / 180;

export const transposed = (matrix) => matrix[0].map((_, i) => matrix.map((row) => row[i]));
export const transform = (matrix, vector) => matrix.map((row) => dot(row, vector));
export const product = (a, b) => transposed(transposed(b).map((column) => transform(a, column)));
export const asUniform = (matrix) => transposed(matrix).flat();

export const UNTURNED = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

// 4 x 4: turns, and then moves.
export function placement(turn, offset) {
  return [...turn.map((row, i) => [...row, offset[i]]), [0, 0, 0, 1]];
}
