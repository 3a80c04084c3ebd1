// The textures and framebuffers that passes draw into, made when first used.
import { newTexture } from "./upload.js";
import { clamp } from "./vectors.js";

const RENAMED_FORMATS = {
  srgb: "SRGB8_ALPHA8",
  depth: "DEPTH_COMPONENT32F",
  shadow: "DEPTH_COMPONENT24",
};

export class Targets {
  #textures = new Map();
  #framebuffers = new Map();

  // `kinds` are the manifest's, by name.
  constructor(gl, kinds, size) {
    Object.assign(this, { gl, kinds, size });
  }

  sizeOf(name) {
    const { size, divisor = 1, above = 0, height, widest } = this.kinds[name] ?? {};
    if (height)
      return [clamp(Math.floor((height * this.size[0]) / this.size[1]), 1, widest), height];
    if (this.size[1] <= above) return this.size;
    return size ?? this.size.map((side) => Math.ceil(side / divisor));
  }

  texture(name) {
    if (!this.#textures.has(name)) {
      const { gl } = this;
      const [{ format }, size] = [this.kinds[name], this.sizeOf(name)];
      const filtered = format !== "depth" && !/32|ui/.test(format);
      this.#textures.set(name, newTexture(gl, gl.TEXTURE_2D, { filtered }));
      const stored = gl[RENAMED_FORMATS[format] ?? format.toUpperCase()];
      gl.texStorage2D(gl.TEXTURE_2D, 1, stored, ...size);
      if (format === "shadow") {
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
      }
    }
    return this.#textures.get(name);
  }

  // Draw into these from now on. The name "canvas" is the page's own.
  bind(colors, depth) {
    const { gl } = this;
    const key = `${colors}/${depth}`;
    if (!this.#framebuffers.has(key)) {
      this.#framebuffers.set(key, colors[0] === "canvas" ? null : this.#framebuffer(colors, depth));
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffers.get(key));
    gl.viewport(0, 0, ...this.sizeOf(colors[0] ?? depth));
  }

  clear(name) {
    const { gl } = this;
    const { format, cleared_to } = this.kinds[name];
    if (format === "depth" || format === "shadow") {
      this.bind([], name);
      gl.depthMask(true);
      gl.clearBufferfv(gl.DEPTH, 0, [1]);
    } else {
      this.bind([name], "");
      gl[format.endsWith("ui") ? "clearBufferuiv" : "clearBufferfv"](gl.COLOR, 0, cleared_to);
    }
  }

  release() {
    for (const { handle } of this.#textures.values()) this.gl.deleteTexture(handle);
    for (const framebuffer of this.#framebuffers.values()) this.gl.deleteFramebuffer(framebuffer);
  }

  #framebuffer(colors, depth) {
    const { gl } = this;
    const framebuffer = gl.createFramebuffer();
    const attach = (name, place) => {
      gl.framebufferTexture2D(gl.FRAMEBUFFER, place, gl.TEXTURE_2D, this.texture(name).handle, 0);
      return place;
    };
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.drawBuffers(colors.map((name, index) => attach(name, gl.COLOR_ATTACHMENT0 + index)));
    if (depth) attach(depth, gl.DEPTH_ATTACHMENT);
    return framebuffer;
  }
}
