// Reads a bundle of viewer/export/assets.py. `bundle` is its bytes, as a Uint8Array.

const TEXEL_ARRAYS = {
  srgb: Uint8Array,
  bytes: Uint8Array,
  light: Uint16Array,
  words: Uint32Array,
};

// The bytes that `Bundle.array` was given, as an ArrayBuffer.
export async function decodeArray(bundle, { span, stride }) {
  const stream = blobAt(bundle, span).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (stride === 1) return planes.buffer;
  const bytes = new Uint8Array(planes.length);
  for (let plane = 0, from = 0; plane < stride; plane++) {
    for (let to = plane; to < bytes.length; to += stride) bytes[to] = planes[from++];
  }
  return bytes.buffer;
}

// All the layers of one of `Bundle.textures`, four channels to a texel. By its `encoding`, they are
// bytes ("srgb", "bytes"), the bits of half floats ("light") or 32-bit integers ("words").
// A texture with no layers gets a blank one, as WebGL has no empty textures.
export async function decodeTexture(bundle, texture, onLayer = () => {}) {
  const length = 4 * texture.size[0] * texture.size[1];
  const texels = new TEXEL_ARRAYS[texture.encoding](length * Math.max(texture.layers.length, 1));
  for (const [index, layer] of texture.layers.entries()) {
    texels.set(await decodeLayer(bundle, texture, layer), index * length);
    onLayer();
  }
  return texels;
}

// One of `texture.layers`.
export async function decodeLayer(bundle, texture, layer) {
  if (layer.exact)
    return new TEXEL_ARRAYS[texture.encoding](await decodeArray(bundle, layer.exact));
  const [color, alpha] = await Promise.all(
    [layer.color, layer.alpha].map((span) => span && decodePicture(bundle, span)),
  );
  if (alpha) for (let at = 0; at < color.length; at += 4) color[at + 3] = alpha[at];
  const texels = layer.levels ? asLight(color, bundle.slice(...layer.levels)) : color;
  if (layer.premultiplied) {
    // Half floats that are not negative compare as their bits do.
    for (let at = 0; at < texels.length; at++) texels[at] = Math.min(texels[at], texels[at | 3]);
  }
  return texels;
}

// The uniforms of `light_by_hour` at any hour from 0 to 24.
export function lightAt(lightByHour, hour) {
  const uniforms = {};
  for (const [name, rows] of Object.entries(lightByHour)) {
    const place = (Math.min(Math.max(hour, 0), 24) / 24) * (rows.length - 1);
    const row = Math.min(Math.floor(place), rows.length - 2);
    uniforms[name] = rows[row].map(
      (value, i) => value + (rows[row + 1][i] - value) * (place - row),
    );
  }
  return uniforms;
}

function blobAt(bundle, [start, end]) {
  return new Blob([bundle.subarray(start, end)]);
}

async function decodePicture(bundle, span) {
  const bitmap = await createImageBitmap(blobAt(bundle, span), { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
}

function asLight(bytes, levelBytes) {
  const levels = new Uint16Array(levelBytes.buffer);
  const halves = new Uint16Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) {
    halves[at] = ((at & 3) === 3 ? HALF_FROM_BYTE : levels)[bytes[at]];
  }
  return halves;
}

const HALF_FROM_BYTE = Uint16Array.from({ length: 256 }, (_, byte) => {
  const [bits] = new Uint32Array(Float32Array.of(byte / 255).buffer);
  // Round the mantissa from 23 bits to 10, and move the exponent's bias from 127 to 15.
  return byte && ((bits + 0x1000) >> 13) - (112 << 10);
});
