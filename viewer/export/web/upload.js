// The bundle's textures and meshes, onto the GPU.
import { decodeArray, decodeLayer } from "../assets.js";
import { shownCopies } from "./planted.js";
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

// `known` has those already on the GPU, as many materials may show one picture.
export async function uploadTextures(gl, bundle, textures, known, onLayer) {
  const uploaded = {};
  for (const [name, texture] of Object.entries(textures)) {
    const key = JSON.stringify(texture);
    if (known.has(key)) texture.layers.forEach(onLayer);
    else known.set(key, await uploadTexture(gl, bundle, texture, onLayer));
    uploaded[name] = known.get(key);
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
export async function uploadMesh(gl, bundle, mesh) {
  const buffers = mesh.copies ? [mesh, mesh.copies] : [mesh];
  const data = await Promise.all(buffers.map(({ vertices }) => decodeArray(bundle, vertices)));
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  const [vertices, copies = 1] = buffers.map((each, i) => addBuffer(gl, each, data[i], i));
  return (runs = [[0, vertices]]) => {
    gl.bindVertexArray(array);
    for (const [first, count] of runs) gl.drawArraysInstanced(gl.TRIANGLES, first, count, copies);
  };
}

// Gives a function that draws the copies which a clip_from_world shows, each at its level of detail.
export async function uploadPlanted(gl, bundle, { levels, sizes, copies, spheres }) {
  const floats = async (array) => new Float32Array(await decodeArray(bundle, array));
  const planted = {
    sizes,
    transforms: await floats(copies.vertices),
    spheres: await floats(spheres),
  };
  const data = await Promise.all(levels.map(({ vertices }) => decodeArray(bundle, vertices)));
  const meshes = levels.map((mesh, level) => {
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    const vertices = addBuffer(gl, mesh, data[level], 0);
    addBuffer(gl, copies, new Float32Array(), 1);
    return { array, vertices, places: gl.getParameter(gl.ARRAY_BUFFER_BINDING) };
  });
  return (clipFromWorld, detail) => {
    for (const [level, shown] of shownCopies(planted, clipFromWorld, detail).entries()) {
      if (!shown.length) continue;
      const { array, vertices, places } = meshes[level];
      gl.bindVertexArray(array);
      gl.bindBuffer(gl.ARRAY_BUFFER, places);
      gl.bufferData(gl.ARRAY_BUFFER, shown, gl.STREAM_DRAW);
      gl.drawArraysInstanced(gl.TRIANGLES, 0, vertices, shown.byteLength / copies.vertices.stride);
    }
  };
}

// To the bound vertex array. Gives how many rows it has: with a `divisor` of 1, one for each copy.
function addBuffer(gl, { vertices: { stride }, attributes }, data, divisor) {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
  let offset = 0;
  for (const [name, floats] of Object.entries(attributes)) {
    const place = ATTRIBUTES.indexOf(name);
    gl.enableVertexAttribArray(place);
    gl.vertexAttribPointer(place, floats, gl.FLOAT, false, stride, offset);
    gl.vertexAttribDivisor(place, divisor);
    offset += 4 * floats;
  }
  return data.byteLength / stride;
}
