"""The buildings, props, streets and the camera as glTF nodes."""

import math
from collections.abc import Sequence

import numpy as np

from viewer.buildings.shell import Kind
from viewer.camera import quaternion_of
from viewer.export.glb import Glb, y_up
from viewer.export.gltf.looks import Look, Roof, Wall, buildings
from viewer.export.gltf.materials import Json, Materials, Textures, Windows
from viewer.export.gltf.paints import Paints, painted_attributes
from viewer.export.gltf.pieces import Part, Pieces
from viewer.export.gltf.signs import Signs
from viewer.export.gltf.streets import street_props
from viewer.export.job import ASPECT, Job
from viewer.models.model import Painted
from viewer.progress import bar
from viewer.world.occupants import style_of_face
from viewer.world.painted import is_two_sided
from viewer.world.placing import Placed, extent
from viewer.world.props import Props, model_pivot
from viewer.world.world import World

MANY_LOOKS = 200  # of one entry, from which there is a progress bar
_FAR_OFF = 8000.0  # metres, within which float32 holds a millimetre


def origin_of(world: World) -> np.ndarray:
    """The point of the scene that the root node stands for: in a national grid, one nearby."""
    middle = np.append(world.bounds.mean(axis=0)[:2], world.bounds[0, 2])
    return middle.round() if abs(middle).max() > _FAR_OFF else np.zeros(3)


def pivot_of(placed: Placed) -> np.ndarray:
    """The middle of a building's base, in its own frame. Its node stands there."""
    parts = [placed.shell.triangles, *(part.triangles for part in placed.shell.painted)]
    low, high = extent(np.concatenate(parts))
    return np.append((low + high)[:2] / 2, low[2])


def add_scene(glb: Glb, job: Job, textures: Textures, windows: Windows) -> Json:
    """Gives the root node, whose children are relative to `origin_of` the world."""
    origin, children = origin_of(job.world), []
    materials, paints = Materials(glb, job.world, textures, windows), Paints(glb)
    signs = job.world.fitted and Signs(glb, job.world.fitted, textures)

    def painted(parts: Sequence[Painted], pivot: np.ndarray, *, is_prop: bool) -> list[Json]:
        sides = (is_two_sided(part, job.world.scene.version, is_prop=is_prop) for part in parts)
        return [
            _primitive(glb, painted_attributes(part, pivot), paints.of(part.material, two_sided))
            for part, two_sided in zip(parts, sides, strict=True)
        ]

    for index, (placed, looks) in enumerate(buildings(job.world)):
        pivot = pivot_of(placed)
        primitives = []
        with bar("Baking materials", len(looks), shown=len(looks) >= MANY_LOOKS) as progress:
            for look, pieces in looks:
                corners = _attributes(look, pieces, pivot, windows)
                primitives.append(_primitive(glb, corners, materials.of(look)))
                progress.update()
        primitives += painted(placed.shell.painted, pivot, is_prop=False)
        if signs and index >= len(job.world.grids):
            own = signs.on(index - len(job.world.grids), pivot)
            primitives += [_primitive(glb, *each) for each in own]
            primitives += painted(_trim(job.world, index), pivot, is_prop=True)
        name, turn = f"building_{index}", y_up(y_up(placed.turn).T).T
        mesh = {"mesh": glb.add("meshes", name=name, primitives=primitives)} if primitives else {}
        place = _placement(turn, placed.to_scene(pivot) - origin)
        children.append(glb.node(root=False, name=name, **mesh, **place))
    streets = street_props(job.world.fitted, job.world.scene.ground) if job.world.fitted else []
    for props in (*job.world.props, *streets):
        pivot = model_pivot(props.parts)
        primitives = painted(props.parts, pivot, is_prop=True)
        mesh = {"mesh": glb.add("meshes", name=_unicode(props.name), primitives=primitives)}
        children += [glb.node(root=False, **mesh, **each) for each in _copies(props, pivot, origin)]
    if credit := job.world.credit or job.world.owed_credit:
        glb.document["asset"]["copyright"] = credit
    children.append(_camera(glb, job, origin))
    return glb.document["nodes"][glb.node(name=_unicode(job.name), children=children)]


def _trim(world: World, index: int) -> list[Painted]:
    """On one building, in its own frame. `index` counts the grid buildings first."""
    fitted, entry = world.fitted, index - len(world.grids)
    assert fitted
    placed, parts = fitted.buildings[entry], []
    for trim in fitted.trim:
        if (own := fitted.site.entry[trim.building] == entry).any():
            parts.append(trim.painted(own, placed.turn, fitted.origin - placed.position))
    return parts


def _unicode(name: str) -> str:
    """A file's name need not be."""
    return name.encode(errors="replace").decode()


def _copies(props: Props, pivot: np.ndarray, origin: np.ndarray) -> list[Json]:
    """A node for each, as every importer then shares their mesh."""
    nodes = []
    for index, transform in enumerate(props.transforms):
        linear = y_up(y_up(transform[:, :3]).T).T
        scale = np.linalg.norm(linear, axis=0)
        place = _placement(linear / scale, transform @ (*pivot, 1) - origin)
        nodes.append({"name": f"{_unicode(props.name)}_{index}", "scale": scale, **place})
    return nodes


def left_out(job: Job) -> list[str]:
    """What the scene has that only our own shader shows."""
    missing = []
    if fitted := job.world.fitted:
        styles = fitted.styles[style_of_face(fitted)]
        if (styles["blinds"] * styles["variation"]).any():
            missing.append("blinds")
        if (fitted.faces["shops"] * (styles["relief"] + styles["setback"])).any():
            missing.append(
                "shops' own doors" if fitted.plan.modern else "the letters on shop signs"
            )
        pictured = (fitted.styles["facade_layer"][1:] >= 0).any()
        modelled = Kind.PANE in fitted.faces["kind"]
        if (pictured or modelled) and any(order.door for order in fitted.plan.orders):
            missing.append("doors in modelled glass or a facade picture")
        if "SCREENS" in fitted.features:
            missing.append("the flicker of screens")
    edited = job.edited_shaders()
    return missing + ([f"your edits to {', '.join(edited)}"] if edited else [])


def _attributes(
    look: Look, pieces: Pieces, pivot: np.ndarray, windows: Windows
) -> dict[str, np.ndarray]:
    attributes = {"POSITION": y_up(pieces.points - pivot), "NORMAL": y_up(pieces.normals)}
    coordinates = [pieces.uv]
    if not isinstance(look, Roof) and not (isinstance(look, Wall) and look.part == Part.MASONRY):
        attributes["TANGENT"] = np.insert(y_up(pieces.tangents), 3, 1, axis=-1)
        coordinates += windows.coordinates(look, pieces) if pieces.has_room[0] else []
    # glTF's v runs down. Unity and Blender turn it into 1 - v, which counts storeys up from 0.
    flipped = [each * (1, -1) + (0, 1) for each in coordinates]
    return attributes | {f"TEXCOORD_{index}": each for index, each in enumerate(flipped)}


def _primitive(glb: Glb, corners: dict[str, np.ndarray], material: int) -> Json:
    """From attributes of (T, 3, N). Corners that are the same in all of them become one vertex."""
    rows = np.concatenate(list(corners.values()), axis=-1, dtype=np.float32)
    rows = np.ascontiguousarray(rows.reshape(-1, rows.shape[-1]))
    keys = rows.view(f"V{rows[0].nbytes}").ravel()
    _, first, indices = np.unique(keys, return_index=True, return_inverse=True)
    ends = np.cumsum([values.shape[-1] for values in corners.values()])
    vertices = dict(zip(corners, np.split(rows[first], ends[:-1], axis=1), strict=True))
    return glb.primitive(vertices, indices=indices, material=material)


def _placement(turn: np.ndarray, position: np.ndarray) -> Json:
    """`turn` gives glTF's axes, and `position` is in the scene's."""
    return {"rotation": quaternion_of(turn), "translation": y_up(position)}


def _camera(glb: Glb, job: Job, origin: np.ndarray) -> int:
    view, bounds = job.view, job.world.reach
    size = float(np.linalg.norm(bounds[1] - bounds[0]))
    reach = math.dist(view.position, bounds.mean(axis=0)) + size
    lens: Json = {"znear": min(0.01 * size, 0.1), "zfar": 4 * reach}
    if view.ortho_height:
        lens |= {"xmag": view.half_height() * ASPECT, "ymag": view.half_height()}
    else:
        lens["yfov"] = math.radians(view.fov)
    kind = "orthographic" if view.ortho_height else "perspective"
    camera = glb.add("cameras", name="camera", type=kind, **{kind: lens})
    turn = y_up(view.axes() * [[1], [1], [-1]]).T  # it looks along its own -Z
    place = _placement(turn, view.position - origin)
    return glb.node(root=False, name="camera", camera=camera, **place)
