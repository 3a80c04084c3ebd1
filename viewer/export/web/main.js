// Loads the scene, shows it, and plays. page.html defines `showProgress` and `settleReady`.
import { decodeArray } from "../assets.js";
import { takeChunks } from "./chunks.js";
import { contextLost, openContext } from "./context.js";
import { Player } from "./player.js";
import { Stage } from "./stage.js";
import { connectToolbar } from "./toolbar.js";

async function main() {
  const canvas = document.querySelector("canvas");
  const gl = openContext(canvas);
  canvas.addEventListener("webglcontextlost", () => showFailure(contextLost()));
  const player = await loadedPlayer(gl);
  window.interiors = player;
  connectToolbar(player);

  if (player.stage.frames.sketch) {
    await player.stage.prepare("sketch", player.view, progressFrom(0.5, 0.65));
    await player.show("sketch");
    document.body.dataset.state = "sketched";
  }
  await player.stage.prepare("best", player.view, progressFrom(0.65, 1));
  await Promise.all(gathering(player.stage).flatMap((frame) => player.stage.compile(frame)));
  await player.showFirst();
  document.body.dataset.state = "ready";
  // The first callback comes before the frame is painted, and the second after.
  requestAnimationFrame(() => requestAnimationFrame(() => settleReady.resolve()));
  await player.play();
}

async function loadedPlayer(gl) {
  const { digits, manifest } = JSON.parse(document.getElementById("layout").textContent);
  const bundle = takeChunks(digits);
  const text = new TextDecoder().decode(await decodeArray(bundle, manifest));
  const stage = new Stage(gl, JSON.parse(text));
  // The driver compiles while the pictures are decoded.
  for (const frame of ["sketch", "best", ...gathering(stage)]) if (stage.frames[frame]) stage.compile(frame);
  await stage.upload(bundle, progressFrom(0.2, 0.5));
  return new Player(stage);
}

// Between them, these frames have every program that gathers samples.
function gathering(stage) {
  return ["even", "add"].filter((frame) => stage.frames[frame]);
}

function progressFrom(start, end) {
  return (share) => showProgress(start + (end - start) * share);
}

function showFailure(error) {
  document.getElementById("message").textContent = error.message;
  document.body.dataset.state = "failed";
  settleReady.reject(error);
}

main().catch(showFailure);
