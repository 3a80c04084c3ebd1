// From the two files in assets/ to three.js's geometries and textures.
import * as THREE from "three";
import { decodeArray, decodeTexture } from "./assets.js";

// What every copy of the buildings shares: buildings.json, with its textures and triangles decoded.
export async function loadModel(folder, onProgress) {
  // Bundlers find assets by these two expressions, so each is written out.
  const addresses = folder
    ? ["json", "bin"].map((end) => `${String(folder).replace(/\/$/, "")}/buildings.${end}`)
    : [
        new URL("./assets/buildings.json", import.meta.url),
        new URL("./assets/buildings.bin", import.meta.url),
      ];
  const [json, binary] = await Promise.all(addresses.map(download));
  const model = await json.json();
  const bundle = new Uint8Array(await binary.arrayBuffer());

  const owners = [model, ...model.parts];
  const layers = owners.flatMap(({ textures }) => Object.values(textures).flatMap((t) => t.layers));
  let decoded = 0;
  const onLayer = () => onProgress(++decoded / layers.length);
  // Many parts may show one picture, and two may draw one mesh.
  const made = new Map();
  const once = async (stored, make) => {
    const key = JSON.stringify(stored);
    if (made.has(key)) stored.layers?.forEach(onLayer);
    else made.set(key, await make());
    return made.get(key);
  };
  for (const { textures } of owners) {
    for (const [name, stored] of Object.entries(textures)) {
      const make = async () => asTexture(stored, await decodeTexture(bundle, stored, onLayer));
      textures[name] = await once(stored, make);
    }
  }
  for (const part of model.parts) {
    part.geometry = await once(part.attributes, () => asGeometry(bundle, part.attributes));
    part.copies &&= asMatrices(new Float32Array(await decodeArray(bundle, part.copies)));
  }
  return model;
}

export function disposeModel(model) {
  for (const { geometry, textures } of [model, ...model.parts]) {
    geometry?.dispose();
    for (const texture of Object.values(textures)) texture.dispose();
  }
}

async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status} ${response.statusText}`);
  return response;
}

async function asGeometry(bundle, attributes) {
  const geometry = new THREE.BufferGeometry();
  for (const [name, stored] of Object.entries(attributes)) {
    const values = new Float32Array(await decodeArray(bundle, stored));
    geometry.setAttribute(name, new THREE.BufferAttribute(values, stored.width));
  }
  return geometry;
}

// For an InstancedMesh, from three rows of each.
function asMatrices(rows) {
  const [count, matrix] = [rows.length / 12, new THREE.Matrix4()];
  const columns = new Float32Array(16 * count);
  for (let i = 0; i < count; i++) {
    matrix.set(...rows.subarray(12 * i, 12 * i + 12), 0, 0, 0, 1).toArray(columns, 16 * i);
  }
  return new THREE.InstancedBufferAttribute(columns, 16);
}

function asTexture({ kind, size, encoding, mipmaps, repeats, layers }, texels) {
  const texture =
    kind === "array"
      ? new THREE.DataArrayTexture(texels, ...size, Math.max(layers.length, 1))
      : new THREE.DataTexture(texels, ...size);
  texture.needsUpdate = true;
  if (encoding === "words") {
    return Object.assign(texture, { format: THREE.RGBAIntegerFormat, type: THREE.UnsignedIntType });
  }
  const [wrapS, wrapT] = repeats.map((on) => (on ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping));
  return Object.assign(texture, {
    type: encoding === "light" ? THREE.HalfFloatType : THREE.UnsignedByteType,
    colorSpace: encoding === "srgb" ? THREE.SRGBColorSpace : THREE.NoColorSpace,
    generateMipmaps: mipmaps > 0,
    minFilter: mipmaps > 0 ? THREE.LinearMipmapLinearFilter : THREE.LinearFilter,
    magFilter: THREE.LinearFilter,
    wrapS,
    wrapT,
  });
}
