"""The bake, from the model's file to a Room."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from viewer.images import resized, srgb_from_linear
from viewer.progress import bar
from viewer.rooms.bake import exposure
from viewer.rooms.bake.atlas import Atlas, lay_out
from viewer.rooms.bake.field import light_field
from viewer.rooms.bake.hanging import hung_on
from viewer.rooms.bake.light import Effort, Stage, bake_light
from viewer.rooms.bake.mesh import ColouredMesh, lattice
from viewer.rooms.bake.model import coloured, place
from viewer.rooms.bake.probes import WALL_TEXELS
from viewer.rooms.bake.punctual import find_bulbs
from viewer.rooms.bake.screens import Screens
from viewer.rooms.bake.shading import stored_light
from viewer.rooms.bake.shadows import Filters
from viewer.rooms.bake.shell import split, wall_pictures
from viewer.rooms.bake.simplify import simplify
from viewer.rooms.bake.tree import build_tree
from viewer.rooms.bake.visibility import look
from viewer.rooms.room import WALL_LIGHT_SIZE, Furniture, Room


@dataclass(frozen=True)
class Quality:
    light: Effort
    wall_pixels: int
    colour_samples: int  # along each side of a texel
    field_samples: int


QUALITIES = {
    "draft": Quality(Effort(probes=20_000, bounce_rays=34, shadow_rays=21), 384, 1, 2),
    "default": Quality(Effort(probes=150_000, bounce_rays=144, shadow_rays=89), 512, 2, 13),
    "high": Quality(Effort(probes=250_000, bounce_rays=233, shadow_rays=233), 512, 3, 34),
}


def bake(path: Path, *, quality: str, use: str | None, up: str) -> Room:
    settings = QUALITIES[quality]
    random = np.random.default_rng(0)
    model, size = place(path, up)
    filters, bulbs, screens = Filters(model), find_bulbs(model.lights), Screens(model)
    shell, furniture = split(coloured(path, model), size)
    del model
    furniture = simplify(furniture, size, random)
    with bar(f"Baking {path.name}", 101) as progress:
        hung = hung_on(furniture.corners, shell)
        sight = look(furniture, hung, size, random)
        furniture = furniture.flipped(sight.reversed)
        shown, hung = furniture[sight.seen], hung[sight.seen]
        progress.update(8)

        atlas = lay_out(shown)
        albedo, emission = _atlas_colours(shown, atlas, settings.colour_samples)
        walls = wall_pictures(shell, settings.wall_pixels, settings.colour_samples)
        coarse = [resized(wall, (WALL_LIGHT_SIZE,) * 2).reshape(-1, 3) for wall in walls]
        progress.update(8)

        reflected = np.concatenate([*coarse, albedo])
        stage = Stage(shell, furniture, sight, atlas, reflected, filters, bulbs)
        light, on_walls = bake_light(
            stage, settings.light, random, lambda x: progress.update(72 * x)
        )
        light = exposure.balanced(light, on_walls)
        on_furniture = exposure.open_backs(light[WALL_TEXELS:], shown, hung, atlas, shell)
        albedo, on_furniture = exposure.with_glow(albedo, emission, on_furniture)
        layers = [255 * srgb_from_linear(albedo), *np.hsplit(stored_light(on_furniture), 2)]
        pictures = np.stack([atlas.picture(_bytes(layer)) for layer in layers])
        wall_light = np.stack(np.hsplit(_bytes(stored_light(light[:WALL_TEXELS])), 2))

        tree, order = build_tree(shown.corners / size, size)
        triangles, hung, uv = (shown.corners / size)[order], hung[order], atlas.uv[order]
        field = light_field(triangles, hung, uv, pictures, settings.field_samples)
        progress.update(progress.total - progress.n)

    width, depth, height = (round(float(side), 5) for side in size)
    return Room(
        name=path.stem,
        walls=np.concatenate([walls, np.ones_like(walls[..., :1])], axis=-1).astype(np.float16),
        aspect=width / height,
        depth_in_widths=depth / width,
        use=use,
        furniture=Furniture(
            size=(width, depth, height),
            wall_light=wall_light.reshape(2, 5, WALL_LIGHT_SIZE, WALL_LIGHT_SIZE, 3),
            triangles=triangles,
            hung_on=hung,
            uv=uv,
            atlas=pictures,
            tree=tree,
            light_field=field,
            screens=screens.among(shown)[order],
        ),
    )


def _atlas_colours(mesh: ColouredMesh, atlas: Atlas, samples: int) -> list[np.ndarray]:
    """Albedo and emission of each texel."""
    offsets = lattice(2 * samples**2) - 0.5
    colours = [mesh.colours(*atlas.locate(offset)) for offset in offsets]
    return np.hsplit(np.mean(colours, axis=0), 2)


def _bytes(values: np.ndarray) -> np.ndarray:
    return np.rint(values).astype(np.uint8)
