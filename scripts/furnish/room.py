"""A room being furnished.

Seen from outside, x runs right from the left wall, y from the window to the back wall, and z up.
"""

from collections.abc import Iterator

from PIL import ImageOps

from .colours import INK, PAPER, WHITE, Palette, Random
from .model import Model, Paint
from .paint import surfaces
from .paint.artwork import Style
from .paint.canvas import Canvas
from .shapes import SHARP, sheet

HEIGHT = 3.0
NARROW, WIDE = (4.0, 5.0), (10.0, 6.0)  # width and depth

GAP = 0.006  # keeps furniture out of the planes of the walls, where it would pass for wall


class Wall(Canvas):
    """A wall to paint and to put things against. `along` is the room's x or y."""

    def __init__(self, room: "Room", side: str, colour: str) -> None:
        super().__init__(room.width if side == "back" else room.depth, HEIGHT, colour)
        self._room, self._side = room, side

    def add(self, piece: Model, along: float, z: float = 0, out: float = 0) -> None:
        """Put a piece with its back to the wall, or `out` from it."""
        away = piece.bounds[1, 1] + out + GAP
        x, y, turn = {
            "back": (along, self._room.depth - away, 0),
            "left": (away, along, 90),
            "right": (self._room.width - away, along, -90),
        }[self._side]
        self._room.add(piece, x, y, z, turn)

    def hang(self, picture: Canvas, along: float, z: float, frame: Paint = INK) -> None:
        """Paint a picture, centred at that height, and put a real frame around it."""
        self.paste(picture, along, z)
        self.add(_frame(picture.width, picture.height, frame), along, z)

    def art(
        self, style: Style, size: tuple[float, float], along: float, z: float, frame: Paint = INK
    ) -> None:
        """Hang a new picture in the room's colours. Small ones get a mount."""
        width, height = size
        mount = 0.28 * min(size) if max(size) < 0.95 else 0
        canvas = Canvas(width, height, PAPER)
        picture = style(self._room.rng, width - mount, height - mount, self._room.palette)
        canvas.paste(picture, width / 2, height / 2)
        self.hang(canvas, along, z, frame)

    def door(self, leaf: Canvas, along: float) -> None:
        self.paste(leaf, along, leaf.height / 2)
        self.inset(along + 0.62, 1.08, 0.08, 0.08, WHITE)  # the light switch


class Room:
    def __init__(
        self, rng: Random, walls: str, palette: Palette, size: tuple[float, float] = NARROW
    ) -> None:
        self.rng, self.palette, (self.width, self.depth) = rng, palette, size
        self.floor_gloss = 0.0  # as Finish.gloss; rugs have none
        self.back, self.left, self.right = (Wall(self, s, walls) for s in ("back", "left", "right"))
        self.walls = (self.back, self.left, self.right)
        self.floor, self.ceiling = Canvas(*size, WHITE), Canvas(*size, WHITE)
        self.furniture = Model()

    def add(self, piece: Model, x: float, y: float, z: float = 0, turn: float = 0) -> None:
        self.furniture += piece.at(x, y, z, turn)

    def suspend(self, piece: Model, x: float, y: float, turn: float = 0) -> None:
        self.add(piece, x, y, HEIGHT - GAP, turn)

    def wear(self, amount: float = 1.0) -> None:
        """Uneven paint, scuffs, and a floor that has been walked on. Do this after painting."""
        for wall in self.walls:
            surfaces.scuffs(wall, self.rng, amount)
        for canvas in (*self.walls, self.ceiling):
            canvas.clouded(self.rng, 0.004 + 0.002 * amount, 1.3)
        self.floor.clouded(self.rng, 0.03 * amount, 0.8)

    def trim(self, colour: str = WHITE, cornice: float = 0) -> None:
        """Skirting boards all round, and a cornice of that height."""
        for wall in self.walls:
            surfaces.moulding(wall, colour, 0, 0.12)
            if cornice:
                surfaces.moulding(wall, WHITE, HEIGHT - cornice, cornice)

    def shell(self) -> Iterator[Model]:
        """Five quads that face inward, each with its picture."""
        w, d, h = self.width, self.depth, HEIGHT
        for canvas, corners, flipped in (
            (self.back, [[(0, d, 0), (w, d, 0)], [(0, d, h), (w, d, h)]], False),
            (self.left, [[(0, 0, 0), (0, d, 0)], [(0, 0, h), (0, d, h)]], False),
            (self.right, [[(w, d, 0), (w, 0, 0)], [(w, d, h), (w, 0, h)]], True),
            (self.floor, [[(0, 0, 0), (w, 0, 0)], [(0, d, 0), (w, d, 0)]], False),
            (self.ceiling, [[(w, 0, h), (0, 0, h)], [(w, d, h), (0, d, h)]], True),
        ):
            picture = canvas.picture()
            yield sheet(corners, ImageOps.mirror(picture) if flipped else picture)


def _frame(width: float, height: float, paint: Paint) -> Model:
    around = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
    rings = [
        [(x * (width / 2 + grow), y, z * (height / 2 + grow)) for x, z in around]
        for grow, y in ((0.012, 0), (0.012, -0.03), (-0.01, -0.014))
    ]
    return sheet(rings, paint, SHARP)
