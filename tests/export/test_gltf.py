"""The GLB, against the renderer's passes, Khronos's validator and three.js's loader."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import viewer
from tests import painted_models
from tests.buildings import shapes
from tests.export import small_scenes
from tests.export.glb_file import GlbFile
from tests.export.pictures import mean_error
from tests.rooms import labelled
from tests.streets import towns
from viewer import files, images
from viewer.arrays import area_vectors
from viewer.export import engine
from viewer.export.gltf.pieces import Part, fitted_pieces
from viewer.scene.schema import Scene
from viewer.world.world import build_world

HERE = Path(__file__).parent
GRID = {
    "camera": {"position": [9, -14, 8], "target": [1, 0, 0]},
    "building": [{"box": [9, 7, 5], "position": [1, 0, 0], "rotation": [10, 20, 30]}],
    "material": {"default": {"layout": "grid", "frequency": [0.5, 0.7, 0.9], "facade": "none"}},
}
TOWN = [  # with trim, signs, doors, a pitched roof, markings, lamps and a tree
    towns.area(-20, 10, 0, 22, building="retail", height=14, name="Café"),
    towns.house(6, 10, 16, 18),
    towns.line((-30, 0), (30, 0), highway="secondary"),
    towns.point(-9, 7, natural="tree", height=8),
]


def exported(folder, document):
    scene = Scene.model_validate(document)
    viewer.export_scene(scene, folder / "scene.glb")
    return scene, GlbFile(folder / "scene.glb")


def atlas_of(glb):
    material = next(each.material for each in glb.primitives if each.has_rooms)
    about = material["extras"]["room_atlas"]
    return glb.picture({"index": about["texture"]}), about["grid"]


def test_uvs_count_the_viewers_rooms_and_masonry_has_none(tmp_path):
    document, size = small_scenes.street(tmp_path, small_scenes.NATIONAL_GRID), (150, 50)
    scene, glb = exported(tmp_path, document)
    which, distance, uv = glb.seen(document["camera"], size)
    depth, cell = small_scenes.passes(scene, size, "depth", "floor")
    has_rooms = np.array([each.has_rooms for each in glb.primitives] + [False])[which]
    in_room = np.isfinite(cell[..., 0])
    solid = np.isfinite(depth) & ~in_room
    upright = np.array([abs(p.corners["NORMAL"][0, 0, 2]) < 0.1 for p in glb.primitives])[which]
    assert in_room.sum() > 1500 and (solid & upright).sum() > 100

    assert has_rooms[in_room].mean() > 0.998 and has_rooms[solid].mean() < 0.005
    assert np.median(abs(distance - depth)[solid]) < 1e-3
    counted = np.floor(uv * (1, -1) + (0, 1)) == cell[..., [0, 2]]
    assert counted.all(axis=-1)[in_room].mean() > 0.995


def test_uvs_count_the_rooms_of_the_grid_layout(tmp_path):
    scene, glb = exported(tmp_path, GRID)
    which, _, uv = glb.seen(GRID["camera"], (80, 60))
    entry = viewer.render_scene(scene, size=(80, 60), pass_name="coordinates")
    shown = (which >= 0) & np.isfinite(entry[..., 0])
    assert shown.sum() > 800

    def from_wall(rooms):
        return abs(rooms - np.rint(rooms))[shown]

    # Each of the two is as far from a whole number as one of room space's three is.
    errors = abs(from_wall(uv)[:, :, None] - from_wall(entry)[:, None]).min(axis=-1)
    assert np.quantile(errors, 0.99) < 2e-3


@pytest.mark.parametrize("layout", ["fitted", "grid"])
def test_tangents_run_along_u_and_their_bitangents_against_v(tmp_path, layout):
    document = small_scenes.street(tmp_path) if layout == "fitted" else GRID
    with_rooms = [
        each.corners for each in exported(tmp_path, document)[1].primitives if each.has_rooms
    ]
    assert with_rooms
    for corners in with_rooms:
        edges, steps = (np.diff(corners[name], axis=1) for name in ("POSITION", "TEXCOORD_0"))
        along = np.linalg.solve(steps, edges)
        along /= np.linalg.norm(along, axis=-1, keepdims=True)
        tangent, side = np.split(corners["TANGENT"], [3], axis=-1)
        assert (tangent * along[:, :1]).sum(axis=-1).min() > 0.99  # a curved wall's are smoothed
        assert (np.cross(corners["NORMAL"], tangent) * side * along[:, 1:]).sum(
            axis=-1
        ).max() < -0.99


@settings(max_examples=20)
@given(
    sides=st.integers(3, 30),
    size=st.tuples(st.floats(2, 30), st.floats(2, 30), st.floats(2, 25)),
    slope=st.floats(0, 0.4),
)
def test_cutting_keeps_the_surface_and_parts_keep_to_their_storeys(
    tmp_path_factory, sides, size, slope
):
    triangles = shapes.prism(shapely.affinity.scale(shapes.regular(sides, 1), *size[:2]), size[2])
    triangles[..., 2] *= 1 + slope * triangles[..., 0] / size[0]
    folder = tmp_path_factory.mktemp("prism")
    material = {"shops": True, "rooms": [small_scenes.grey_room(folder)]}
    building = small_scenes.model(folder / "a.obj", wall=triangles)
    scene = Scene.model_validate({"building": [building], "material": {"default": material}})
    fitted = build_world(scene).fitted
    shell, pieces = fitted.buildings[0].shell, fitted_pieces(fitted, fitted.buildings[0], 0)

    areas = np.zeros((len(shell.faces), 3))
    np.add.at(areas, pieces.face, area_vectors(pieces.points))
    np.subtract.at(areas, shell.face, area_vectors(shell.triangles))
    assert abs(areas).max() < 1e-3
    top = shell.faces["storeys"][pieces.face]
    for part, low, high in (
        (Part.SHOP_FRONT, 0, 1),
        (Part.STOREY, 1, top - 1),
        (Part.TOP_STOREY, top - 1, top),
    ):
        within = (low - 1e-3 < pieces.uv[..., 1].T) & (high + 1e-3 > pieces.uv[..., 1].T)
        assert within.all(axis=0)[pieces.has_room & (pieces.part == part)].all()


@pytest.mark.parametrize("facade", ["stone", "glass", "picture"])
def test_facades_have_the_viewers_windows_and_colours(tmp_path, facade):
    keys = small_scenes.facade_picture(tmp_path) if facade == "picture" else {"facade": facade}
    document, size = small_scenes.wall(tmp_path, 4, 3, shops=True, **keys), (229, 131)
    scene, glb = exported(tmp_path, document)
    which, _, uv = glb.seen(document["camera"], size)
    glass, color = np.zeros(which.shape), np.zeros((*which.shape, 3))
    for index in np.unique(which):
        surface, here = glb.primitives[index].material["pbrMetallicRoughness"], which == index
        glass[here] = glb.texels(surface["metallicRoughnessTexture"], uv[here])[:, 0] / 255
        color[here] = glb.texels(surface["baseColorTexture"], uv[here])
    room, albedo = small_scenes.passes(scene, size, "room", "albedo")

    assert ((glass > 0.5) == (room > 0)).mean() > 0.985
    solid = (room == 0) & (glass == 0)
    assert np.median(color[solid], axis=0) == pytest.approx(
        np.median(albedo[solid], axis=0), abs=12
    )


def test_windows_glow_with_lamps_at_night_and_walls_do_not(tmp_path):
    def glow(lit):
        document = small_scenes.wall(tmp_path, facade="brick") | {"light": {"hour": 23, "lit": lit}}
        glb = exported(tmp_path, document)[1]
        primitive = next(each for each in glb.primitives if each.has_rooms)
        material, corners = primitive.material, primitive.corners
        weights = np.random.default_rng(0).dirichlet([1, 1, 1], 100)
        uv, on_sheet = ((weights @ corners[f"TEXCOORD_{n}"]).reshape(-1, 2) for n in (0, 1))
        glass = glb.texels(material["pbrMetallicRoughness"]["metallicRoughnessTexture"], uv)[:, 0]
        light = glb.texels(material["emissiveTexture"], on_sheet).max(axis=-1)
        return np.median(light[glass == 255]), np.median(light[glass == 0])

    (lit, wall), (dark, _) = glow(1), glow(0)
    assert lit > 150 and dark < 50 and wall < 5


def test_a_projected_room_comes_back_from_the_atlas_with_its_depth(tmp_path):
    tile = labelled.projected(2, 128, 128)
    rooms = [{"file": labelled.saved(tmp_path / "a.png", tile), "format": "projected"}]
    atlas, grid = atlas_of(exported(tmp_path, small_scenes.wall(tmp_path, rooms=rooms))[1])
    assert grid == [1, 1] and (atlas[..., 3] == 85).all()
    ours = images.resized(images.LINEAR_FROM_BYTE[atlas[..., :3]], (128, 128))
    hue, expected = (each / each.sum(axis=-1, keepdims=True) for each in (ours, tile[..., :3]))
    assert abs(hue - expected).mean() < 0.005


def test_the_atlas_has_only_rooms_in_use_and_no_empty_tile(tmp_path):
    document = small_scenes.wall(tmp_path, rooms=small_scenes.two_toned_rooms(tmp_path))
    unused = small_scenes.grey_room(tmp_path) | {"use": "shop"}
    document["material"]["default"]["rooms"].append(unused)
    atlas, grid = atlas_of(exported(tmp_path, document)[1])
    assert grid == [2, 2]
    assert small_scenes.color_index(atlas[256::512, 220::512, :3]).tolist() == [[0, 2], [4, 0]]


def test_a_furnished_room_looks_as_the_baker_draws_it(tmp_path):
    from viewer.rooms.bake.export import write_picture
    from viewer.rooms.roomfile import read_room

    write_picture(
        tmp_path / "a.png", read_room(files.bundled_room_files()["cafe"]), "projected", 256
    )
    document = small_scenes.wall(tmp_path, rooms=[{"bundled": "cafe"}])
    atlas, _ = atlas_of(exported(tmp_path, document)[1])
    expected = np.array(Image.open(tmp_path / "a.png"))
    assert (atlas[..., 3] == expected[0, 0, 3]).all()
    assert mean_error(atlas[..., :3], expected[..., :3]) < 3


def test_a_models_paint_stays_and_only_its_glass_has_rooms(tmp_path):
    pane, paint = exported(tmp_path, small_scenes.house(tmp_path))[1].primitives
    assert pane.has_rooms and not paint.has_rooms
    assert np.linalg.norm(area_vectors(pane.corners["POSITION"]), axis=-1).sum() == pytest.approx(2)
    assert len(np.unique(np.floor(pane.corners["TEXCOORD_0"]).reshape(-1, 2), axis=0)) == 1
    walls = np.linalg.norm(area_vectors(paint.corners["POSITION"]), axis=-1).sum()
    assert walls == pytest.approx(2 * (8 * 6 + 8 * 3 + 6 * 3) - 2, abs=0.01)  # less its window
    assert paint.material["pbrMetallicRoughness"]["baseColorFactor"] == [0.5, 0.25, 0.125, 1]


def test_a_models_texture_lies_as_it_does_in_the_viewer(tmp_path):
    document, size = small_scenes.house(tmp_path), (16, 16)
    sign = small_scenes.COLORS[:4].reshape(2, 2, 3).repeat(32, axis=0).repeat(32, axis=1)
    Image.fromarray(sign).save(tmp_path / "sign.png")
    with (tmp_path / "house.mtl").open("a") as library, (tmp_path / "house.obj").open("a") as model:
        library.write("newmtl sign\nKd 1 1 1\nmap_Kd sign.png\n")
        model.write("\nusemtl sign\nv 5 -1 0\nv 9 -1 0\nv 5 -1 4\nvt 0 0\nvt 2 0\nvt 0 2\n")
        model.write("f -3/1 -2/2 -1/3\n")
    document["camera"] = {"position": [6, -9, 1], "target": [6, 0, 1], "ortho_height": 1.8}
    scene, glb = exported(tmp_path, document)
    which, _, uv = glb.seen(document["camera"], size)
    texture = glb.primitives[which[0, 0]].material["pbrMetallicRoughness"]["baseColorTexture"]
    albedo = viewer.render_scene(scene, size=size, pass_name="albedo").reshape(-1, 3)
    ours, expected = map(small_scenes.color_index, (glb.texels(texture, uv.reshape(-1, 2)), albedo))
    assert len(set(expected)) == 4 and (ours == expected).all()


def test_props_come_back_from_the_file_as_they_went_in(tmp_path):
    camera = {"position": [1, -14, 3], "target": [0, 0, 2], "fov": 30}
    document = {"camera": camera, "prop": painted_models.exhibited(tmp_path, 0, 0)}
    scene, glb = exported(tmp_path, document)
    again = Scene.model_validate(document | {"prop": [{"file": tmp_path / "scene.glb"}]})
    names = ("albedo", "normal", "color")
    first, second = (small_scenes.passes(each, (128, 48), *names) for each in (scene, again))
    assert mean_error(first[0], second[0]) < 0.1 and mean_error(first[2], second[2]) < 0.3
    assert np.nanmean(abs(first[1] - second[1])) < 1e-3
    bumpy = next(each for each in glb.primitives if "normalTexture" in each.material)
    assert np.allclose(bumpy.corners["TANGENT"], [1, 0, 0, 1])


def test_more_copies_of_a_prop_add_only_their_places(tmp_path):
    file = painted_models.saved(tmp_path / "a.glb", (painted_models.ball(), {}))
    row = [{"file": file, "position": [3 * x, 0, 0]} for x in range(100)]
    scene, glb = exported(tmp_path, {"prop": row})
    assert len(glb.document["meshes"]) == 1 and len(glb.primitives) == 100
    (part,) = engine.parts(build_world(scene))
    assert len(part.attributes["position"]) == 3 * 320 and len(part.copies) == 100


def test_a_name_stays_text_and_a_custom_shader_is_named_in_the_warning(tmp_path, caplog):
    name, custom = "a\"},{'<b> ü\\", (files.bundled("shaders") / "custom.glsl").read_text()
    (tmp_path / "shaders").mkdir()
    (tmp_path / f"{name}.toml").write_text(
        'shaders = "shaders"\n[[building]]\nbox = [1, 1, 1]\n[material.default]\nlayout = "grid"\n'
    )
    for text, named in (
        (f"// mine\n{custom}", False),
        (custom.replace("n color", "n color.bgr"), True),
    ):
        (tmp_path / "shaders/custom.glsl").write_text(text)
        viewer.export_scene(viewer.load_scene(tmp_path / f"{name}.toml"), tmp_path / "a.glb")
        assert ("custom.glsl" in caplog.text) == named
    assert GlbFile(tmp_path / "a.glb").root["name"] == name


def test_export_needs_neither_the_bakers_libraries_nor_opengl(tmp_path):
    (tmp_path / "a.toml").write_text(
        '[[building]]\nbox = [8, 8, 3]\n[material.default]\nrooms = [{ bundled = "empty_flat" }]\n'
    )
    code = (
        "import sys; sys.modules.update(embreex=None, scipy=None, glcontext=None)\n"
        "import viewer; viewer.export_scene(viewer.load_scene(sys.argv[1]), sys.argv[2])"
    )
    subprocess.run(
        [sys.executable, "-c", code, tmp_path / "a.toml", tmp_path / "a.glb"], check=True
    )
    assert any(each.has_rooms for each in GlbFile(tmp_path / "a.glb").primitives)


@pytest.mark.engine
def test_khronos_validator_has_no_errors_or_warnings(tmp_path, node_modules):
    documents = [
        GRID,
        small_scenes.street(tmp_path, small_scenes.NATIONAL_GRID, facade="auto", shops=True),
        small_scenes.wall(tmp_path, **small_scenes.facade_picture(tmp_path)),
        small_scenes.house(tmp_path),
        {"prop": painted_models.exhibited(tmp_path, 0, 0)},
        towns.document(tmp_path, TOWN, material={"default": {"rooms": [{"bundled": "cafe"}]}}),
    ]
    scenes = [*map(Scene.model_validate, documents), viewer.load_scene("cube")]
    paths = [tmp_path / f"{index}.glb" for index in range(len(scenes))]
    for scene, path in zip(scenes, paths, strict=True):
        viewer.export_scene(scene, path)
    (broken := tmp_path / "broken.glb").write_bytes(paths[0].read_bytes().replace(b"VEC3", b"VEC2"))
    environment = os.environ | {"NODE_PATH": str(node_modules)}
    command = ["node", HERE / "validate_gltf.cjs", *paths, broken]
    *ours, control = json.loads(subprocess.check_output(command, env=environment))
    assert ours == [[]] * len(paths) and control


@pytest.mark.engine
def test_an_ordinary_viewer_shows_the_walls_and_roofs(tmp_path, node_modules, serve, open_tab):
    document = small_scenes.street(tmp_path, small_scenes.NATIONAL_GRID, facade="plaster")
    scene, _ = exported(tmp_path, document)
    shutil.copy(HERE / "gltf_viewer.html", tmp_path / "index.html")
    (tmp_path / "three").symlink_to(node_modules / "three")
    tab = open_tab(f"{serve(tmp_path)}#flat", size := (720, 240))
    tab.page.evaluate("window.drawn")
    room, depth = small_scenes.passes(scene, size, "room", "depth")
    albedo = viewer.render_scene(scene, size=size, pass_name="albedo", samples=4)
    solid = np.pad((room == 0) & np.isfinite(depth), 1)
    solid = np.lib.stride_tricks.sliding_window_view(solid, (3, 3)).all(axis=(2, 3))
    assert not tab.errors
    assert mean_error(tab.picture(), albedo, solid) < 10
