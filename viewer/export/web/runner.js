// Runs a pass of viewer/render/passes: sets the state that it declares, and has it drawn.

const BLENDS = {
  under: ["DST_ALPHA", "ONE", "DST_ALPHA", "ZERO"],
  over: ["ONE", "SRC_ALPHA", "ZERO", "SRC_ALPHA"],
  add: ["ONE", "ONE", "ONE", "ONE"],
};

// Clears and binds its targets. Gives the uniforms and textures that are the pass's own.
export function beginPass(gl, pass, targets) {
  for (const name of pass.clears) targets.clear(name);
  const own = { ...pass.uniforms };
  for (const [sampler, name] of Object.entries(pass.inputs)) own[sampler] = targets.texture(name);

  const classed = pass.sorts || pass.only !== null;
  const depth = classed ? "classes" : pass.depth;
  targets.bind(pass.outputs, depth);
  own.target_size = targets.sizeOf(pass.outputs[0] ?? depth);

  const isScreen = pass.draws === "screen" || pass.draws === "tiles";
  const toggle = (feature, on) => (on ? gl.enable(feature) : gl.disable(feature));
  toggle(gl.DEPTH_TEST, depth);
  toggle(gl.CULL_FACE, pass.culls);
  toggle(gl.BLEND, pass.blend);
  // The screen lies at the far plane, behind whatever was drawn.
  if (classed) gl.depthFunc(pass.sorts ? gl.ALWAYS : gl.EQUAL);
  else gl.depthFunc(isScreen ? gl.GREATER : gl.LESS);
  gl.depthMask(pass.sorts || (!isScreen && pass.blend !== "over"));
  if (pass.culls) gl.cullFace(gl[pass.culls.toUpperCase()]);
  if (pass.blend) gl.blendFuncSeparate(...BLENDS[pass.blend].map((name) => gl[name]));
  return own;
}

export function coverScreen(gl, pass, targets) {
  gl.bindVertexArray(null);
  const [columns, rows] = targets.sizeOf("tiles");
  gl.drawArrays(gl.TRIANGLES, 0, pass.draws === "tiles" ? 6 * columns * rows : 3);
}
