"""The three.js export, in a host scene in Chromium, against the viewer's pictures."""

import base64
import contextlib
import io
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import viewer
from tests.export.browser import Tab
from tests.export.pictures import mean_error, on_buildings, snapshot
from tests.painted_models import exhibits
from viewer.camera import View
from viewer.scene.load import with_settings

pytestmark = [pytest.mark.engine, pytest.mark.slow]

SIZE = (320, 180)
LIMIT = 2.5  # mean levels on buildings
MAGENTA = (255, 0, 255)

STREET = """
camera = { position = [-14, -24, 7], target = [2, 0, 7] }
light = { hour = 14, clouds = 0.2 }
ground.visible = false
material.default = { facade = "brick", rooms = [{ bundled = "kitchen" }], shops = false }
building = [
  { box = [16, 10, 15], position = [0, 0, 7.5] },
  { box = [8, 10, 9], position = [17, 3, 4.5], rotation = [0, 0, 25] },
]
"""
"""The first building's south wall is at y = -5, and the sun is in the south-west."""


class Host:
    def __init__(self, scene, tab):
        self.scene, self.tab = scene, tab

    def draw(self, script=""):
        address = self.tab.page.evaluate("script => draw(script)", script)
        assert not self.tab.errors
        data = io.BytesIO(base64.b64decode(address.partition(",")[2]))
        return np.asarray(Image.open(data).convert("RGB"))

    def error(self, picture, settings=None):
        """Against the viewer's picture of the scene with those settings."""
        scene = with_settings(self.scene, settings or {})
        return mean_error(picture, snapshot(scene, picture), on_buildings(scene, picture))


@pytest.fixture(scope="module")
def exported(node_modules, serve, tmp_path_factory):
    def address_of(scene):
        folder = tmp_path_factory.mktemp("three")
        viewer.export_scene(scene, folder, to="three")
        (folder / "node_modules").symlink_to(node_modules)
        shutil.copy(Path(__file__).with_name("three_host.html"), folder / "host.html")
        return serve(folder)

    return address_of


@pytest.fixture(scope="module")
def street(chromium, exported, tmp_path_factory):
    (path := tmp_path_factory.mktemp("scene") / "street.toml").write_text(STREET)
    scene = viewer.load_scene(path)
    with contextlib.closing(Tab(chromium, exported(scene) + "host.html", SIZE)) as tab:
        yield Host(scene, tab)


@pytest.fixture(scope="module")
def plain(street):
    return street.draw()


@pytest.fixture(scope="module")
def buildings(street, plain):
    return on_buildings(street.scene, plain)


def brightness(picture):
    return picture.mean(axis=-1)


def place(scene, point):
    """The row and column at which the scene's camera shows a point."""
    view = View(scene.camera.position, scene.camera.target, scene.camera.fov)
    right, up, ahead = view.axes() @ np.subtract(point, view.position)
    pixels = SIZE[1] / 2 / view.half_height() / ahead
    return int(SIZE[1] / 2 - up * pixels), int(SIZE[0] / 2 + right * pixels)


def around(picture, row, column, reach=6):
    return picture[row - reach : row + reach, column - reach : column + reach]


@pytest.mark.parametrize("name", ["cube", "tower"])
def test_the_example_matches_the_viewer_and_asks_only_its_own_server(name, exported, open_tab):
    scene = viewer.load_scene(name)
    tab = open_tab((address := exported(scene)) + "#bare", SIZE)
    tab.page.evaluate("interiorsReady.then(({ renderer }) => renderer.setAnimationLoop(null))")
    assert Host(scene, tab).error(tab.picture()) < LIMIT
    assert not tab.errors
    assert all(request.startswith(address) for request in tab.requests)


def test_the_example_says_what_to_do_without_three(tmp_path, serve, open_tab):
    viewer.export_scene(viewer.load_scene("cube"), tmp_path, to="three")
    tab = open_tab(serve(tmp_path), SIZE)
    tab.page.evaluate("interiorsReady.catch(() => {})")
    assert "npm install" in tab.page.inner_text("#message")


@pytest.mark.parametrize("position", [(-3, -9, 5), (30, -25, 25), (-20, 25, 2), (-35, -50, 20)])
def test_rooms_follow_a_camera_that_has_moved_since_the_last_frame(street, position):
    picture = street.draw(f"""
        renderer.render(scene, camera);
        camera.position.copy(at{position});
        camera.lookAt(camera.userData.target);
    """)
    assert street.error(picture, {"camera.position": position}) < LIMIT


def test_an_orthographic_camera_gets_parallel_rays(street):
    picture = street.draw("""
        const flat = new THREE.OrthographicCamera(-16, 16, 9, -9, 0, 200);
        flat.applyMatrix4(camera.matrix);
        renderer.render(scene, flat);
        return true;
    """)
    assert street.error(picture, {"camera.ortho_height": 18}) < LIMIT


@pytest.mark.parametrize(
    "drawing",
    [
        """renderer.setScissorTest(true);
        for (const [index, eye] of eyes.entries()) {
          renderer.setViewport(160 * index, 0, 160, 180);
          renderer.setScissor(160 * index, 0, 160, 180);
          renderer.render(scene, eye);
        }
        renderer.setScissorTest(false);
        renderer.setViewport(0, 0, 320, 180);""",
        """eyes.forEach((eye, i) => (eye.viewport = new THREE.Vector4(160 * i, 0, 160, 180)));
        renderer.render(scene, new THREE.ArrayCamera(eyes).copy(camera));""",
    ],
    ids=["viewports", "array camera"],
)
def test_each_eye_sees_its_own_rooms_through_an_off_centre_projection(street, drawing):
    """An eye's picture is a part of the wider one that a camera in its place takes."""
    camera = street.scene.camera
    apart = View(camera.position, camera.target).axes()[0]
    picture = street.draw(f"""
        const eyes = [-1, 1].map((side) => {{
          const eye = camera.clone().translateX(side);
          eye.setViewOffset(320, 180, 80 - 20 * side, 0, 160, 180);
          eye.updateMatrixWorld();
          return eye;
        }});
        {drawing}
        return true;
    """)
    for side, half in zip((-1, 1), np.hsplit(picture, 2), strict=True):
        moved = {
            f"camera.{key}": (getattr(camera, key) + side * apart).tolist()
            for key in ("position", "target")
        }
        scene = with_settings(street.scene, moved)
        part = np.s_[:, 80 - 20 * side : 240 - 20 * side]
        expected, where = snapshot(scene, picture)[part], on_buildings(scene, picture)[part]
        assert mean_error(half, expected, where) < LIMIT


def test_buildings_look_the_same_when_all_is_moved_turned_and_scaled(street, buildings):
    picture = street.draw("""
        scene.updateMatrixWorld();
        const sun = new THREE.DirectionalLight().copy(daylight.sun);
        const group = new THREE.Group().add(buildings, sun, sun.target);
        daylight.removeFromParent();
        group.position.set(3000, 40, -2000);
        group.rotation.set(0.3, 2, 0);
        group.scale.setScalar(0.5);
        scene.add(group).updateMatrixWorld();
        group.localToWorld(camera.position);
        camera.quaternion.premultiply(group.quaternion);
    """)
    assert street.error(picture) < LIMIT


def test_a_copy_has_its_own_place_and_its_own_lamps(street):
    """Each of two copies is drawn as it is when alone."""
    setup = """
        const twin = buildings.clone();
        Object.assign(buildings, { hour: 22, lit: 0 }).position.x = -20;
        Object.assign(twin, { hour: 22, lit: 1 }).position.x = 22;
        twin.rotation.y = 0.4;
        scene.add(twin);
        camera.position.set(8, 8, 50);
        camera.lookAt(8, 8, 0);
    """
    both = street.draw(setup)
    left, right = (
        street.draw(f"{setup} {name}.visible = false;") for name in ("twin", "buildings")
    )
    assert mean_error(both[:, :160], left[:, :160]) < 0.05
    assert mean_error(both[:, 160:], right[:, 160:]) < 0.05
    lamps = [(brightness(half) > 120).sum() for half in np.hsplit(both, 2)]
    assert lamps[0] == 0 and lamps[1] > 200


@pytest.mark.parametrize(("north", "shows"), [(-8, True), (-3, False), (9, False)])
def test_an_object_shows_in_front_but_not_inside_or_behind(street, plain, north, shows):
    picture = street.draw(f"box(2, at(0, {north}, 7)).renderOrder = 1;")
    if shows:
        assert tuple(picture[place(street.scene, (0, north, 7))]) == MAGENTA
    else:
        assert (picture == plain).all()


@pytest.mark.parametrize("light", ["DirectionalLight", "SunLight"])
def test_an_object_shadows_the_wall_under_the_hosts_own_sun(street, light):
    setup = f"""
        const Light = THREE.{light} ?? (await import("three/addons/lights/SunLight.js")).SunLight;
        const sun = new Light(0xffffff, 6);
        daylight.sun.visible = false;
        sun.position.copy(at(0, -40, 20));
        sun.castShadow = true;
        Object.assign(sun.shadow.camera, {{ left: -30, right: 30, bottom: -30, top: 30 }});
        scene.add(sun);
        const cube = box(4, at(4, -21, 14));
    """
    sunny, shadowed = (street.draw(f"{setup} cube.castShadow = {on};") for on in ("false", "true"))
    under, beside = (place(street.scene, (east, -5, 6)) for east in (4, -4))
    assert around(shadowed, *under).mean() < 0.75 * around(sunny, *under).mean()
    assert (around(shadowed, *beside) == around(sunny, *beside)).all()


def test_the_hosts_sun_lights_the_buildings_in_place_of_the_hours(street):
    picture = street.draw("""
        scene.updateMatrixWorld();
        const sun = new THREE.DirectionalLight().copy(daylight.sun);
        daylight.sun.visible = false;
        sun.color.setRGB(0, 0, 2);
        scene.add(sun, sun.target);
    """)
    dark = street.draw("daylight.sun.intensity = 0;")
    roof_line = place(street.scene, (0, -5, 12))
    red, _, blue = (around(picture, *roof_line) - around(dark, *roof_line).astype(int)).mean((0, 1))
    assert blue > 15 and abs(red) < 2


def test_buildings_shadow_the_hosts_ground(street):
    picture = street.draw("""
        const plane = new THREE.PlaneGeometry(200, 200).rotateX(-Math.PI / 2);
        const ground = new THREE.Mesh(plane, new THREE.MeshLambertMaterial({ color: 0x808080 }));
        ground.receiveShadow = true;
        scene.add(ground);
        camera.position.copy(at(0, 0, 80));
        camera.rotation.set(-Math.PI / 2, 0, 0);
    """)
    metre = SIZE[1] / 2 / (80 * np.tan(np.radians(25)))
    north, south = (picture[int(90 - side * 9 * metre), 160].mean() for side in (1, -1))
    assert north < 0.7 * south


def test_fog_takes_the_share_that_the_distance_gives(street, plain, buildings):
    picture = street.draw("scene.fog = new THREE.Fog(0xff00ff, 15, 45);")
    view = View(street.scene.camera.position, street.scene.camera.target)
    eyes, rays = view.rays(SIZE)
    to_wall = rays * ((-5 - eyes[..., 1]) / rays[..., 1])[..., None]
    on_wall, ahead = buildings & (abs((eyes + to_wall)[..., 0]) < 7.8), to_wall @ view.axes()[2]
    step = np.clip((ahead - 15) / 30, 0, 1)[..., None]
    share = step * step * (3 - 2 * step)
    assert mean_error(picture, plain + share * (MAGENTA - plain.astype(int)), on_wall) < 0.5


@pytest.mark.parametrize(("hour", "lit"), [(7.25, None), (18.4, None), (23, 0.9)])
def test_hour_and_lit_are_the_scenes_keys(street, hour, lit):
    picture = street.draw(f"""
        renderer.render(scene, camera);
        buildings.hour = {hour};
        buildings.lit = {lit or "null"};
    """)
    assert street.error(picture, {"light.hour": hour, "light.lit": lit}) < LIMIT


def test_a_corner_room_shows_the_sky_although_the_hosts_is_black(street):
    corner = {"camera.position": (-2, -11, 10), "camera.target": (-7, -4, 10.8), "camera.fov": 25}
    picture = street.draw("""
        daylight.sky.visible = false;
        camera.position.copy(at(-2, -11, 10));
        camera.lookAt(at(-7, -4, 10.8));
        camera.fov = 25;
        camera.updateProjectionMatrix();
    """)
    scene = with_settings(street.scene, corner)
    depth = viewer.render_scene(scene, size=SIZE, pass_name="depth")
    assert street.error(picture, corner) < LIMIT
    through = ~np.isfinite(depth) & (picture.max(axis=-1) > 0)
    assert through.sum() > 500
    assert mean_error(picture, snapshot(scene, picture), through) < 4


def test_the_hosts_tone_mapping_applies_and_with_none_the_viewers_does(street, plain, buildings):
    assert mean_error(street.draw("renderer.toneMapping = 0;"), plain, buildings) < 0.05
    dimmed = street.draw("renderer.toneMappingExposure = 0.25;")
    assert dimmed[buildings].mean() < 0.7 * plain[buildings].mean()


def test_a_composer_gets_light_and_maps_it_once(street, plain, buildings):
    picture = street.draw("""
        const load = async (name) => (await import(`three/addons/postprocessing/${name}.js`))[name];
        const composer = new (await load("EffectComposer"))(renderer);
        composer.addPass(new (await load("RenderPass"))(scene, camera));
        composer.addPass(new (await load("OutputPass"))());
        composer.render();
        return true;
    """)
    assert mean_error(picture, plain, buildings) < 0.3


CUSTOM = """
#include "interior/material.glsl"
#define PI 3.0
uniform vec3 fogColor = vec3(0.1, 0.7, 0.2);
uniform float time, t;
float luminance(vec3 color) { return color.g; }
float rand(vec2 seed) { return fract(seed.t * PI); }
float saturate(float value) { return clamp(value, 0.0, 1.0); }

void custom_material(inout Material material) {
    float fade = saturate(t + time + rand(material.point.xz / 30.0));
    if (material.part == PART_MODEL || material.part == PART_WALL)
        material.albedo *= mix(fogColor, vec3(1.0), fade);
}

vec3 custom_color(vec3 color, vec2 screen) {
    return mix(color, vec3(luminance(color)), screen.x);
}
"""

MIXED = """
shaders = "shaders"
uniforms.t = 0.1
camera = { position = [-2, -13, 4], target = [2, 0, 2.5] }
light = { sky = "sky.png", exposure = 0.5 }
material.default.rooms = [{ floor = "sky.png" }]
material.poster = { facade = "facade.png", rooms = [{ floor = "sky.png" }] }
material.grid = { layout = "grid", frequency = [0.5, 0.5, 0.5], facade = "facade.png" }
building = [
  { file = "house.obj", up = "z", glass = ["glass"] },
  { box = [4, 5, 6], position = [9.5, 2, 3], material = "poster" },
  { box = [4, 4, 4], position = [-4, 1, 2], rotation = [0, 0, 30], material = "grid" },
]
prop = [
  { file = "exhibits.glb", position = [0.5, -3, 0], scale = 0.6 },
  { file = "exhibits.glb", position = [5, -2, 0], scale = [-0.4, 0.5, 0.6], rotation = [0, 0, 25] },
]
"""


def write_mixed_scene(folder):
    """A model with its own glass, a facade picture and a grid, under a sky picture and hooks."""
    corners = [(x, y, z) for x in (0, 6) for y in (0, 5) for z in (0, 3)]
    corners += [(1, -0.01, 1), (5, -0.01, 1), (5, -0.01, 2.5), (1, -0.01, 2.5)]
    walls = ["1 2 4 3", "5 7 8 6", "1 5 6 2", "3 4 8 7", "1 3 7 5", "2 6 8 4"]
    lines = [*(f"v {x} {y} {z}" for x, y, z in corners), "usemtl wall"]
    lines += [*(f"f {each}" for each in walls), "usemtl glass", "f 9 10 11 12"]
    (folder / "house.obj").write_text("\n".join(lines))
    sky = np.linspace((60, 110, 220), (250, 220, 180), 32)[:, None].repeat(64, axis=1)
    Image.fromarray(sky.astype(np.uint8)).save(folder / "sky.png")
    facade = np.full((64, 64, 4), (200, 120, 60, 255), np.uint8)
    facade[8:40, 12:52, 3] = 0
    Image.fromarray(facade).save(folder / "facade.png")
    (folder / "shaders").mkdir()
    (folder / "shaders/custom.glsl").write_text(CUSTOM)
    exhibits(folder)
    (folder / "mixed.toml").write_text(MIXED)
    return viewer.load_scene(folder / "mixed.toml")


def test_models_grids_pictures_and_hooks_with_threes_own_names_go_along(
    tmp_path, exported, open_tab
):
    scene = write_mixed_scene(tmp_path)
    host = Host(scene, open_tab(exported(scene) + "host.html", SIZE))
    first = host.draw()
    assert host.error(first) < LIMIT
    later = host.draw("buildings.time = 0.6; buildings.uniforms.fogColor.value = [1, 0, 0];")
    assert host.error(later, {"uniforms.time": 0.6, "uniforms.fogColor": [1, 0, 0]}) < LIMIT
    assert host.error(later) > LIMIT
