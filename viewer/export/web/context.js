// The WebGL 2 context, and waiting for it without holding up the page.

export const pause = (milliseconds = 0) => new Promise((done) => setTimeout(done, milliseconds));

export function openContext(canvas) {
  const gl = canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    depth: false,
    powerPreference: "high-performance",
    preserveDrawingBuffer: true, // so that the picture can be copied, saved and printed
  });
  if (!gl) {
    throw new Error(
      "This page needs WebGL 2, which this browser lacks or has turned off. Turn on graphics " +
        "acceleration in its settings, or open the page in a recent Chrome, Edge, Firefox or Safari.",
    );
  }
  if (!gl.getExtension("EXT_color_buffer_float")) {
    throw new Error(
      "This page needs WebGL 2 with floating-point pictures (EXT_color_buffer_float), which this " +
        "device lacks. Open it on another.",
    );
  }
  return gl;
}

// Whether the browser has no GPU to use, and draws with SwiftShader.
export function isSwiftShader(gl) {
  const name = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  return /swiftshader/i.test(gl.getParameter(name));
}

// Resolves when the GPU has done all that it was given.
export async function finished(gl) {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) await pause(1);
  gl.deleteSync(fence);
  if (gl.isContextLost()) throw contextLost();
}

export function contextLost() {
  return new Error("The browser has taken the graphics card away. Reload the page to go on.");
}
