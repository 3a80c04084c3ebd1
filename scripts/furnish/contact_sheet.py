"""One picture of many baked rooms, each with its name."""

from pathlib import Path

from PIL import Image, ImageDraw

from viewer import files
from viewer.rooms.roomfile import open_room
from viewer.rooms.thumbnail import thumbnail

from .colours import INK, PAPER

COLUMNS = 5  # a wide room takes two
TILE = (384, 288)
MARGIN, CAPTION = 8, 28


def write_contact_sheet(paths: list[Path], output: Path) -> None:
    across, down = TILE[0] + MARGIN, TILE[1] + CAPTION
    rooms = [open_room(path) for path in paths]
    narrow = [room for room in rooms if room.size[0] < 2 * room.size[2]]
    wide = [room for room in rooms if room not in narrow]
    placed, rows = [], 0
    while narrow or wide:
        column = 0
        for waiting, span in ((wide, 2), (narrow, 1)):
            while waiting and column + span <= COLUMNS:
                placed.append((waiting.pop(0), column, rows, span))
                column += span
        rows += 1
    sheet = Image.new("RGB", (COLUMNS * across + MARGIN, rows * down + MARGIN), INK)
    for room, column, row, span in placed:
        x, y = MARGIN + column * across, MARGIN + row * down
        sheet.paste(Image.fromarray(thumbnail(room, (span * across - MARGIN, TILE[1]))), (x, y))
        ImageDraw.Draw(sheet).text((x, y + TILE[1] + 3), room.name, PAPER, font_size=17)
    with files.replacing(output) as temporary:
        sheet.save(temporary, "JPEG", quality=82)
