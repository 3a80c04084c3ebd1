"""A kitchen, and a flat that nobody has moved into yet."""

from ..colours import BRASS, CLAY, CREAM, INK, OAK, PAPER, WHITE, Random
from ..paint import artwork, fittings, surfaces
from ..paint.canvas import Canvas, steps
from ..paint.textiles import striped, wood
from ..pieces import belongings, clutter, kitchen, lamps, plants, seating, storage, tables
from ..room import Room
from ..shapes import mat


def family_kitchen(rng: Random) -> Room:
    green, tomato, butter = "#5f8570", "#c4512e", "#e2c068"
    room = Room(rng, "#e2dfd6", (green, tomato, butter, "#46617e"))
    groceries = (*room.palette, CREAM, WHITE, "#8a5a36")
    surfaces.tiles(room.floor, rng, ("#ded6c4", "#5c5f5e"), 1 / 3, "#9c978c")
    for wall in (room.left, room.right):
        surfaces.wainscot(wall, "#b4c2ae", 0.9, 0.31)
    room.trim(cornice=0.1)
    for wall, length, middle in ((room.back, 4, 2), (room.left, 2.4, 3.8)):
        splashback = Canvas(length, 0.7, WHITE)
        surfaces.bricks(splashback, rng, ("#eceeea",), "#a9aca6", 0.02)
        wall.paste(splashback, middle, 1.25)
    room.right.door(fittings.door(), 3.5)
    fittings.clock(room.right, 2.45, 2.25)
    room.right.hang(fittings.menu(rng, 0.5, 0.7), 2.45, 1.5, OAK)
    room.left.art(artwork.geometric, (0.62, 0.9), 1.4, 1.7)

    top, z = wood(OAK), kitchen.WORKTOP
    room.back.add(
        kitchen.units(1.5, green, top, (3, 1)) + kitchen.kettle(tomato).at(0.4, 0, z), 0.78
    )
    room.back.add(kitchen.cooker(), 1.9)
    room.back.add(kitchen.extractor(1.28), 1.9, 1.7)
    things = kitchen.loaves().at(0.12, -0.08, 0, 8) + kitchen.pantry(rng, 0.7, groceries).at(
        0, 0.18
    )
    room.back.add(kitchen.units(0.9, green, top, (1, 3)) + things.at(z=z), 2.72)
    room.back.add(
        kitchen.fridge(rng, "#e8dfc6", room.palette)
        + plants.trailing(rng, 0.3, CLAY).at(0.1, -0.2, 1.82),
        3.56,
        out=0.03,
    )
    room.back.add(storage.cabinet((1.4, 0.33, 0.85), CREAM, (3, 1), CREAM), 0.73, 1.6)
    room.back.add(storage.cabinet((0.8, 0.33, 0.85), CREAM, (2, 1), CREAM), 2.76, 1.6)
    things = (
        kitchen.sink().at(0.15)
        + plants.herb(rng).at(-0.6, 0.1)
        + clutter.bottle(butter, 0.2).at(0.55, 0.2)
    )
    room.left.add(kitchen.units(1.72, green, top, (3, 1)) + things.at(z=z), 3.5)
    for height in (1.65, 2.05):
        room.left.add(storage.shelf(1.4, OAK, kitchen.pantry(rng, 1.3, groceries)), 3.45, height)

    cookbooks = clutter.books(rng, 0.45).at(-0.3) + plants.herb(rng, WHITE).at(0.35, -0.03)
    room.right.add(storage.shelf(1.2, OAK, cookbooks), 1.25, 1.5)
    room.right.add(storage.shelf(1.2, OAK, kitchen.pantry(rng, 1.1, groceries)), 1.25, 1.95)

    things = mat(1.3, 0.34, striped(PAPER, "#b9c4b4", count=21)) + clutter.fruit_bowl().at(0.25)
    things += plants.flowers(rng, butter, tomato).at(-0.2, 0.05) + clutter.cup(green).at(
        -0.5, -0.25
    )
    room.add(tables.table(1.5, 0.85, top, WHITE) + things.at(z=tables.TOP), 2.2, 1.7, turn=2)
    for x, y, turn, colour in (
        (1.85, 2.25, 4, tomato),
        (2.6, 2.35, -14, WHITE),
        (1.15, 1.65, 100, WHITE),
        (3.2, 1.55, -105, butter),
    ):
        room.add(seating.chair(colour), x, y, turn=turn)
    for x in (1.8, 2.6):
        room.suspend(lamps.dome_pendant(tomato, 0.85), x, 1.7)
    room.suspend(lamps.track(1.8, 3, WHITE), 2, 3.6)
    room.suspend(plants.hanging(rng, 0.7), 0.55, 0.5)
    room.left.add(lamps.sconce(BRASS), 2.3, 1.95)
    return room


def empty(rng: Random) -> Room:
    fresh, old = "#a9c0c4", "#d6d2c6"
    room = Room(rng, old, (fresh, CLAY, INK, OAK))
    surfaces.boards(room.floor, rng, "#ad9576", 0.13)
    surfaces.plasterwork(room.ceiling, 2, 2.5)
    for wall in room.walls:
        wall.mottle(rng, 0.012, 0.5)
    for along, width, height in ((1.6, 0.6, 0.8), (2.5, 0.9, 0.6), (3.7, 0.4, 0.5)):
        room.right.rect(along, 1.8 - height / 2, width, height, "#eee9de")  # where pictures hung
    room.left.fill(fresh)
    room.back.rect(0, 0, 1.2, 3, fresh)
    for x in steps(1.1, 2.2, 0.17):
        stroke = [
            (x, 0.2 + rng.uniform(0, 0.3) + (x - 1.1) * 0.5),
            (x + 0.12, 3.9 - x * 0.9 + rng.uniform(-0.2, 0.2)),
        ]
        room.back.line(stroke, 0.21, fresh + "d8")
    room.trim(cornice=0.12)
    room.back.door(fittings.door(), 3.1)
    dust_sheet = Canvas(2.1, 1.5, "#ddd8cc").mottle(rng, 0.04, 0.5, 0.1)
    for x, y in rng.uniform(0.1, (2, 1.4), (25, 2)):
        dust_sheet.disc(x, y, rng.uniform(0.008, 0.035), fresh)
    room.floor.paste(dust_sheet, 1.25, 4.15, 4)

    room.add(belongings.stepladder(), 1.35, 3.95, turn=55)
    for x, y, z in ((0.5, 3.7, 0), (2.1, 4.3, 0), (2.33, 4.5, 0), (2.12, 4.32, 0.2)):
        room.add(belongings.paint_tin(fresh), x, y, z)
    room.left.add(storage.radiator(1.1), 2.0, out=0.03)
    for x, y, sizes in (
        (3.5, 3.2, (0.65, 0.58, 0.45)),
        (3.45, 2.4, (0.62, 0.48)),
        (2.8, 2.9, (0.55,)),
        (0.9, 1.1, (0.6, 0.46)),
    ):
        z = 0.0
        for width in sizes:
            room.add(belongings.carton(rng, width, width * 0.72), x, y, z, rng.uniform(-22, 22))
            z += width * 0.72
    room.add(plants.herb(rng, WHITE).scaled(1.5), 0.9, 1.1, 0.763)
    room.add(belongings.carton(rng, 0.55, 0.4, opened=True), 2.7, 1.3, turn=25)
    room.add(clutter.pile(rng, 5), 2.1, 1.05)
    room.add(lamps.table_lamp(CLAY), 2.8, 2.9, 0.396)
    room.right.add(
        belongings.roll(1.9, 0.11, striped("#8e3630", "#c9a468", "#2f3f5c")).tilted(9).at(z=0.02),
        4.3,
    )
    room.right.add(clutter.photo(rng, room.palette, 0.95, OAK), 1.2)
    room.add(seating.chair(WHITE) + clutter.cup(CLAY).at(z=0.475), 1.6, 2.4, turn=25)
    room.suspend(lamps.globe(0.07, 0.5), 2, 2.5)
    return room
