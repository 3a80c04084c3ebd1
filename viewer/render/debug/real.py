"""The rooms in view, built as real triangles and rasterised, for the split view.

Only the finding of surfaces differs from the method. They are then shaded by the same code, so a
pixel that differs is the method's own error: mostly the light field's blur.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import moderngl
import numpy as np

from viewer.gpu.programs import Program, Recipe
from viewer.gpu.targets import Targets
from viewer.render.sample import Sample
from viewer.render.stage import Stage
from viewer.world.fitted import Fitted
from viewer.world.occupants import cell_index
from viewer.world.tables import plan_axes

MAX_ROOMS = 400  # the nearest ones; the shader draws the rest

_QUAD = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])
_TURNS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


def room_walls() -> tuple[np.ndarray, np.ndarray]:
    """The (36, 3) corners of a unit room's triangles, facing inward, and each corner's axis."""
    walls = [
        np.roll(np.column_stack([np.full(6, far), _QUAD[:: -1 if far else 1]]), axis, axis=1)
        for axis in range(3)
        for far in (0, 1)
    ]
    return np.concatenate(walls).astype(float), np.repeat(np.arange(3), 12)


@dataclass(frozen=True)
class _Rooms:
    pixels: np.ndarray  # (H, W): which of them a pixel looks into, or -1
    scene_from_room: np.ndarray  # (N, 3, 4)
    type: np.ndarray  # index into the room table, or -1 for bare walls
    open: np.ndarray


def rasterise_rooms(stage: Stage, sample: Sample, targets: Targets) -> int:
    """Fill the target "rasterised". Returns the number of triangles in the rooms built."""
    slots = np.zeros(targets.size[::-1], np.float32)
    batches, count = [], 0
    for rooms in list(_rooms_in_view(stage, sample, targets)):
        eye_from_room = rooms.scene_from_room.copy()
        eye_from_room[..., 3] -= sample.eye
        built = np.argsort(np.linalg.norm(eye_from_room @ [0.5, 0.5, 0.5, 1], axis=1))[:MAX_ROOMS]
        slot = np.zeros(len(eye_from_room) + 1, np.float32)
        slot[built] = count + 1 + np.arange(len(built))
        slots += slot[rooms.pixels]
        count += len(built)
        columns = [eye_from_room.transpose(0, 2, 1).reshape(-1, 12), slot[:-1], rooms.open]
        instances = np.column_stack(columns)[built].astype(np.float32)
        batches += [(kind, instances[rooms.type[built] == kind]) for kind in set(rooms.type[built])]

    targets["slots"].write(slots)
    target = targets.framebuffer("rasterised", depth="depth")
    target.use()
    target.clear()
    # Move the far plane back: a grid's rooms reach beyond the building.
    clip_from_eye = sample.clip_from_eye.copy()
    clip_from_eye[2] = 0.25 * clip_from_eye[2] - 0.75 * clip_from_eye[3]
    program = stage.programs.get(Recipe(stage.shaders, "real/rooms.vert", "real/rooms.frag"))
    program.set({"clip_from_eye": clip_from_eye, "slots": targets["slots"]})
    return sum(_draw(stage, program, kind, instances) for kind, instances in batches)


def _draw(stage: Stage, program: Program, kind: int, instances: np.ndarray) -> int:
    ctx, triangles = stage.ctx, 0

    def render(vertices: np.ndarray, chosen: np.ndarray) -> int:
        if not len(chosen):
            return 0
        program.vertices(
            (ctx.buffer(vertices.astype(np.float32)), "3f 2f", "position", "what"),
            (ctx.buffer(chosen), "12f 2f/i", "eye_from_room", "room"),
        ).render(moderngl.TRIANGLES, vertices=len(vertices), instances=len(chosen))
        return len(vertices) // 3 * len(chosen)

    corners, axes = room_walls()
    walls = np.column_stack([corners, -1 - axes, np.zeros(len(axes))])
    mirrored = np.linalg.det(instances[:, :9].reshape(-1, 3, 3)) < 0
    ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    ctx.depth_func, ctx.cull_face = "<", "back"
    triangles += render(walls, instances[~mirrored]) + render(walls[::-1], instances[mirrored])

    fitted = stage.world.fitted
    if fitted and kind >= 0 and (record := fitted.room_types[kind])["furnished"]:
        furniture = fitted.library.pieces[int(record["piece"])]
        numbers = record["first_triangle"] + 1 + np.arange(len(furniture.triangles))
        labels = np.repeat(np.column_stack([numbers, furniture.hung_on]), 3, axis=0)
        ctx.disable(moderngl.CULL_FACE)
        points = furniture.triangles.reshape(-1, 3)
        triangles += render(np.column_stack([points, labels]), instances)
    return triangles


def _rooms_in_view(stage: Stage, sample: Sample, targets: Targets) -> Iterator[_Rooms]:
    def data() -> np.ndarray:
        return np.frombuffer(targets["data"].read(), np.float32).reshape(*targets.size[::-1], 4)

    if stage.world.grids:
        stage.inspect(sample, targets, "floor")
        floors = data()
        for number, grid in enumerate(stage.world.grids, start=1):
            pixels, first = _distinct(floors[..., :3], floors[..., 3] == number)
            rooms = floors.reshape(-1, 4)[first, :3] + grid.anchor(sample.eye)
            axes = np.broadcast_to(grid.placed.turn / grid.frequency, (len(rooms), 3, 3))
            frames = np.dstack([axes, grid.placed.to_scene(rooms / grid.frequency)])
            yield _Rooms(pixels, frames, np.full(len(rooms), -1), np.zeros(len(rooms)))
    if stage.world.fitted:
        stage.inspect(sample, targets, "floor", "real/cells.frag")
        cells = data()
        faces = np.frombuffer(targets["faces"].read(), np.float32).reshape(cells.shape[:2])
        pixels, first = _distinct(
            np.dstack([cells[..., :2], faces]), (cells[..., 3] < 0) & (faces > 0)
        )
        face, found = faces.ravel()[first].astype(int) - 1, cells.reshape(-1, 4)[first]
        traits = found[:, 2].astype(int)
        yield _Rooms(
            pixels, _frames(stage.world.fitted, face, found), traits >> 5, traits >> 1 & 15
        )


def _distinct(keys: np.ndarray, valid: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the different keys of an (H, W, 3) picture. Also gives one pixel of each."""
    packed = keys[valid].astype(np.int64) @ np.array([1, 2**20, 2**40])
    _, first, numbers = np.unique(packed, return_index=True, return_inverse=True)
    pixels = np.full(valid.shape, -1)
    pixels[valid] = numbers
    return pixels, np.flatnonzero(valid)[first]


def _frames(fitted: Fitted, face: np.ndarray, found: np.ndarray) -> np.ndarray:
    """Where rooms stand, from their cells: (N, 3, 4), scene from own unit cube."""
    wall, (column, storey, traits) = fitted.faces[face], found[:, :3].astype(int).T
    cell = fitted.cells[cell_index(fitted, face, column, storey)]
    scene_from_plan = plan_axes(wall)
    normal = (wall["normal"][:, None] @ scene_from_plan)[:, 0]

    inward, lift = cell["right"][:, ::-1] * [-1, 1], storey * wall["storey_height"]
    lean = normal[:, 2] / np.hypot(*normal[:, :2].T)
    plan = np.stack([cell["right"] * cell["width"][:, None], inward * -found[:, 3:]], axis=-1)
    middle = cell["start"] + inward * (lean * lift)[:, None] + plan.sum(axis=-1) / 2
    right = _TURNS[cell["turn"]]
    plan = plan @ np.stack([right, right[:, ::-1] * [-1, 1]], axis=1)
    plan[..., 0] *= 1 - 2 * (traits[:, None] & 1)

    frames = np.zeros((len(cell), 3, 4))
    frames[:, :2, :2], frames[:, 2, 2] = plan, wall["storey_height"]
    frames[:, :2, 3], frames[:, 2, 3] = middle - plan.sum(axis=-1) / 2 - wall["plan_origin"], lift
    frames = scene_from_plan @ frames
    frames[..., 3] += wall["origin"] + fitted.origin
    return frames
