"""Plain glTF: it needs no shader of ours, and has what an engine's own interior shader takes."""

from dataclasses import replace

from viewer.export.glb import Glb, y_up
from viewer.export.gltf.materials import Textures
from viewer.export.gltf.model import add_scene, left_out, origin_of
from viewer.export.gltf.windows import PaintedWindows
from viewer.export.job import Job


def build(job: Job) -> bytes:
    glb = Glb()
    textures = Textures(glb)
    windows = PaintedWindows(job.world, textures)
    root = add_scene(glb, replace(job, view=job.view.unshifted()), textures, windows)
    root["translation"] = y_up(origin_of(job.world))
    # Importers skip a picture that no material shows.
    surface = {"baseColorTexture": windows.atlas, "metallicFactor": 0}
    glb.add("materials", name="room_atlas", pbrMetallicRoughness=surface)
    job.left_out.extend(_not_shown(job))
    return glb.to_bytes()


def _not_shown(job: Job) -> list[str]:
    scene, fitted = job.world.scene, job.world.fitted
    has_rooms = bool(job.world.grids or (fitted and fitted.rooms))
    has = {
        "depth in its rooms, without an engine's interior shader": has_rooms,
        "the ground": fitted and scene.ground.visible and "STREETS" not in fitted.features,
        "the sky picture": fitted and scene.light.sky,
        "lens shift": not job.view.ortho_height and any(job.view.shift),
    }
    return [name for name, present in has.items() if present] + left_out(job)
