// Compiled shaders that take their uniforms by name, and do not mind the ones they lack.
import { contextLost, pause } from "./context.js";

// Every mesh and program has its attributes in these places, so one vertex array serves them all.
export const ATTRIBUTES = "position face normal uvs color copy_x copy_y copy_z".split(" ");

export class Programs {
  #made = new Map();

  constructor(gl, { header, shaders, shader_lines }) {
    Object.assign(this, { gl, header, shaders, shaderLines: shader_lines });
  }

  // It may still be compiling: wait for its `linked` before drawing.
  get({ vertex, fragment, defines }, moreDefines = []) {
    const [vertexShader, fragmentShader] = [this.shaders[vertex], this.shaders[fragment]];
    const key = [vertex, fragment, ...moreDefines, ...defines].join();
    if (!this.#made.has(key)) {
      const lines = [...moreDefines, ...defines].map((text) => `#define ${text}\n`).join("");
      const texts = [vertexShader, fragmentShader].map(
        ({ text }) => this.header + lines + text.map((index) => this.shaderLines[index]).join("\n"),
      );
      const own = { ...vertexShader.uniforms, ...fragmentShader.uniforms };
      this.#made.set(key, new Program(this.gl, texts, own));
    }
    return this.#made.get(key);
  }

  get animated() {
    return [...this.#made.values()].some((program) => program.hasClock);
  }
}

class Program {
  #uniforms = [];

  // `own` are the uniforms that a user has added to the shaders.
  constructor(gl, texts, own) {
    Object.assign(this, { gl, own, handle: gl.createProgram() });
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage, index) => {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, texts[index]);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      return shader;
    });
    ATTRIBUTES.forEach((name, place) => gl.bindAttribLocation(this.handle, place, name));
    gl.linkProgram(this.handle);
    this.linked = this.#finish(shaders);
    this.linked.catch(() => {}); // whoever waits for it reports it, perhaps later
  }

  // Each uniform comes from the first of `sources` that has it: numbers in an array, or a texture.
  use(sources, seconds) {
    const { gl } = this;
    gl.useProgram(this.handle);
    for (const uniform of this.#uniforms) {
      const { name, unit, write } = uniform;
      const value = sources.find((each) => Object.hasOwn(each, name))?.[name];
      if (!write) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(value?.kind ?? gl.TEXTURE_2D, value?.handle ?? null);
        continue;
      }
      const own = this.own[name];
      const numbers = value ?? (own?.runs ? [own.value[0] + seconds] : own?.value);
      if (numbers && numbers !== uniform.last) write((uniform.last = numbers));
    }
  }

  async #finish(shaders) {
    const { gl, handle } = this;
    const parallel = gl.getExtension("KHR_parallel_shader_compile");
    do await pause(10);
    while (parallel && !gl.getProgramParameter(handle, parallel.COMPLETION_STATUS_KHR));
    if (gl.isContextLost()) throw contextLost();
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      const log = shaders.map((shader) => explained(gl, shader)).join("");
      throw new Error(
        `A shader does not compile in WebGL 2.\n${log || gl.getProgramInfoLog(handle)}`,
      );
    }
    gl.useProgram(handle);
    let units = 0;
    for (let index = 0; index < gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS); index++) {
      const { name, type } = gl.getActiveUniform(handle, index);
      const place = gl.getUniformLocation(handle, name);
      const write = uniformWriter(gl, type, place);
      if (!write) gl.uniform1i(place, units);
      this.#uniforms.push({ name: name.replace("[0]", ""), write, unit: write ? null : units++ });
    }
    this.hasClock = this.#uniforms.some(({ name }) => this.own[name]?.runs);
  }
}

// Null for a sampler.
function uniformWriter(gl, type, place) {
  for (const [kind, suffix] of Object.entries({
    FLOAT: "f",
    INT: "i",
    BOOL: "i",
    UNSIGNED_INT: "ui",
  })) {
    const size = 1 + ["", "_VEC2", "_VEC3", "_VEC4"].findIndex((end) => gl[kind + end] === type);
    if (size) return (numbers) => gl[`uniform${size}${suffix}v`](place, numbers);
  }
  const shapes = ["2", "3", "4", "2x3", "2x4", "3x2", "3x4", "4x2", "4x3"];
  const shape = shapes.find((each) => gl[`FLOAT_MAT${each}`] === type);
  return shape ? (numbers) => gl[`uniformMatrix${shape}fv`](place, false, numbers) : null;
}

// The first error with the line that it is about, as the line's number means nothing to a reader.
function explained(gl, shader) {
  const [, line, message] = /ERROR: \d+:(\d+): (.*)/.exec(gl.getShaderInfoLog(shader)) ?? [];
  return line ? `${gl.getShaderSource(shader).split("\n")[line - 1]}\n${message}` : "";
}
