"""Rebuild the bundled rooms: furnish each one, export it as a GLB, and bake that."""

import argparse
import sys
import tempfile
from pathlib import Path

from furnish.contact_sheet import write_contact_sheet
from furnish.export import to_glb
from furnish.finishing import finished
from furnish.layouts import LAYOUTS, furnish
from furnish.room import Room

from viewer import files
from viewer.errors import InputError
from viewer.rooms.bake import steps
from viewer.rooms.roomfile import write_room

ROOMS = Path(__file__).parents[1] / "textures" / "rooms"


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: {', '.join(LAYOUTS)}")
    parser.add_argument("--quality", choices=("draft", "default", "high"), default="default")
    parser.add_argument(
        "--output", type=Path, default=ROOMS, metavar="DIR", help="default: textures/rooms"
    )
    parser.add_argument("--models", type=Path, metavar="DIR", help="only write the GLBs, here")
    parser.add_argument("--sheet", type=Path, metavar="JPG", help="only draw the baked rooms, here")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in LAYOUTS:
            parser.error(f'no room "{name}"; choose from {", ".join(LAYOUTS)}')
    return arguments


def write_model(room: Room, path: Path) -> Path:
    files.write_bytes(path, to_glb(room))
    return path


def bake(name: str, quality: str, output: Path) -> Path:
    room, (use, _) = furnish(name), LAYOUTS[name]
    with tempfile.TemporaryDirectory() as folder:
        model = write_model(room, Path(folder) / f"{name}.glb")
        baked = steps.bake(model, quality=quality, use=use, up="y")
    write_room(output, finished(baked, room, steps.QUALITIES[quality].field_samples))
    return output


def main() -> None:
    arguments = parse()
    names = arguments.names or list(LAYOUTS)
    if arguments.sheet:
        write_contact_sheet([arguments.output / f"{name}.room" for name in names], arguments.sheet)
        return
    for name in names:
        if arguments.models:
            print(write_model(furnish(name), arguments.models / f"{name}.glb"))
        else:
            print(bake(name, arguments.quality, arguments.output / f"{name}.room"))


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
