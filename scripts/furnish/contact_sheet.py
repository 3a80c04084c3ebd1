"""One picture of many baked rooms, each with its name."""

import math
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from viewer import files
from viewer.rooms.bake import bake_file

from .colours import INK, PAPER

COLUMNS = 4
TILE = (480, 360)
MARGIN, CAPTION = 8, 30


def write_contact_sheet(rooms: list[Path], output: Path) -> None:
    across, down = TILE[0] + MARGIN, TILE[1] + CAPTION
    columns, rows = min(len(rooms), COLUMNS), math.ceil(len(rooms) / COLUMNS)
    sheet = Image.new("RGB", (columns * across + MARGIN, rows * down + MARGIN), INK)
    for index, room in enumerate(rooms):
        x, y = MARGIN + index % COLUMNS * across, MARGIN + index // COLUMNS * down
        sheet.paste(_view(room), (x, y))
        ImageDraw.Draw(sheet).text((x, y + TILE[1] + 3), room.stem, PAPER, font_size=18)
    with files.replacing(output) as temporary:
        sheet.save(temporary, "JPEG", quality=85)


def _view(room: Path) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "view.png"
        bake_file(room, path, format="projected")
        with Image.open(path) as picture:
            return picture.convert("RGB").resize(TILE, Image.Resampling.LANCZOS)
