// The bundle's textures and meshes, onto the GPU.
import { decodeArray, decodeLayer } from "../assets.js";
import { ATTRIBUTES } from "./programs.js";

const ENCODINGS = {
  srgb: ["SRGB8_ALPHA8", "RGBA", "UNSIGNED_BYTE"],
  bytes: ["RGBA8", "RGBA", "UNSIGNED_BYTE"],
  light: ["RGBA16F", "RGBA", "HALF_FLOAT"],
  words: ["RGBA32UI", "RGBA_INTEGER", "UNSIGNED_INT"],
};
const LAYERS_AT_ONCE = 8; // the browser decodes pictures on other threads

// It is left bound.
export function newTexture(gl, kind, { filtered, mipmapped = false, repeats = [false, false] }) {
  const handle = gl.createTexture();
  const filter = filtered ? gl.LINEAR : gl.NEAREST;
  gl.bindTexture(kind, handle);
  gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, mipmapped ? gl.LINEAR_MIPMAP_LINEAR : filter);
  gl.texParameteri(kind, gl.TEXTURE_WRAP_S, repeats[0] ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  gl.texParameteri(kind, gl.TEXTURE_WRAP_T, repeats[1] ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  return { kind, handle };
}

export async function uploadTextures(gl, bundle, textures, onLayer) {
  const uploaded = {};
  for (const [name, texture] of Object.entries(textures)) {
    uploaded[name] = await uploadTexture(gl, bundle, texture, onLayer);
  }
  return uploaded;
}

async function uploadTexture(gl, bundle, texture, onLayer) {
  const { size, layers, mipmaps, repeats, encoding } = texture;
  const longest = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  if (Math.max(...size) > longest || layers.length > gl.getParameter(gl.MAX_ARRAY_TEXTURE_LAYERS)) {
    throw new Error("The scene has more walls or rooms than this device's graphics can hold.");
  }
  const [format, ...layout] = ENCODINGS[encoding].map((name) => gl[name]);
  const flat = texture.kind === "flat";
  const sampling = { filtered: encoding !== "words", mipmapped: mipmaps > 0, repeats };
  const { kind, handle } = newTexture(gl, flat ? gl.TEXTURE_2D : gl.TEXTURE_2D_ARRAY, sampling);
  if (flat) gl.texStorage2D(kind, mipmaps + 1, format, ...size);
  else gl.texStorage3D(kind, mipmaps + 1, format, ...size, Math.max(layers.length, 1));

  for (let first = 0; first < layers.length; first += LAYERS_AT_ONCE) {
    const some = layers.slice(first, first + LAYERS_AT_ONCE);
    const decoded = await Promise.all(some.map((layer) => decodeLayer(bundle, texture, layer)));
    gl.bindTexture(kind, handle);
    for (const [index, texels] of decoded.entries()) {
      if (flat) gl.texSubImage2D(kind, 0, 0, 0, ...size, ...layout, texels);
      else gl.texSubImage3D(kind, 0, 0, 0, first + index, ...size, 1, ...layout, texels);
      onLayer();
    }
  }
  if (mipmaps) gl.generateMipmap(kind);
  return { kind, handle };
}

// Gives a function that draws it: whole, or the runs of vertices given as first and count.
export async function uploadMesh(gl, bundle, { vertices, attributes }) {
  const data = await decodeArray(bundle, vertices);
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
  let offset = 0;
  for (const [name, floats] of Object.entries(attributes)) {
    const place = ATTRIBUTES.indexOf(name);
    gl.enableVertexAttribArray(place);
    gl.vertexAttribPointer(place, floats, gl.FLOAT, false, vertices.stride, offset);
    offset += 4 * floats;
  }
  const whole = [[0, data.byteLength / vertices.stride]];
  return (runs = whole) => {
    gl.bindVertexArray(array);
    for (const [first, count] of runs) gl.drawArrays(gl.TRIANGLES, first, count);
  };
}
