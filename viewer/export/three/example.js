// The host scene of index.html. Yours needs only the three lines that are marked.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { loadBuildings } from "./interiors.js";

export async function start(onProgress) {
  const bare = location.hash === "#bare";
  const renderer = new THREE.WebGLRenderer({ antialias: !bare });
  const scene = new THREE.Scene();

  const buildings = await loadBuildings({ onProgress }); // 1
  scene.add(buildings); // 2
  buildings.useViewerLight(scene, renderer); // 3, unless you have a sun of your own
  buildings.addGround();

  const camera = buildings.createCamera(innerWidth / innerHeight);
  if (!bare) showHourSlider(buildings);
  document.body.append(renderer.domElement);
  fillWindow(renderer, camera);
  addEventListener("resize", () => fillWindow(renderer, camera));
  renderer.render(scene, camera);

  const orbit = new OrbitControls(camera, renderer.domElement);
  orbit.target.copy(camera.userData.target);
  orbit.update();
  const started = performance.now();
  renderer.setAnimationLoop(() => {
    buildings.time = (performance.now() - started) / 1000;
    renderer.render(scene, camera);
  });
  return { renderer, scene, camera, buildings };
}

function showHourSlider(buildings) {
  const controls = document.getElementById("controls");
  const slider = controls.querySelector("input");
  slider.value = buildings.hour;
  slider.addEventListener("input", () => (buildings.hour = slider.valueAsNumber));
  controls.hidden = false;
}

function fillWindow(renderer, camera) {
  const aspect = innerWidth / innerHeight;
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  if (camera.isPerspectiveCamera) camera.aspect = aspect;
  else Object.assign(camera, { left: -camera.top * aspect, right: camera.top * aspect });
  if (camera.view) Object.assign(camera.view, { fullWidth: aspect, width: aspect }); // lens shift
  camera.updateProjectionMatrix();
}
