"""A cafe and a restaurant."""

from itertools import product

import numpy as np

from ..colours import (
    BRASS,
    CARDBOARD,
    CHARCOAL,
    CLAY,
    CREAM,
    INK,
    LEATHER,
    OAK,
    OATMEAL,
    SAGE,
    SLATE,
    STEEL,
    STONE,
    TEAK,
    WALNUT,
    WHITE,
    Random,
    pick,
)
from ..model import glazed, group
from ..paint import artwork, fittings, surfaces
from ..paint.canvas import centres
from ..paint.textiles import creased, wood
from ..pieces import (
    clutter,
    kitchen,
    lamps,
    mess,
    overhead,
    plants,
    seating,
    shopfitting,
    storage,
    tables,
)
from ..room import WIDE, Room
from ..shapes import underside


def cafe(rng: Random) -> Room:
    green = "#5e6b66"
    room = Room(rng, "#d9d4c8", (green, OATMEAL, CLAY, CHARCOAL))
    stores = (CREAM, CARDBOARD, WALNUT, "#4c5840", WHITE, INK)
    surfaces.tiles(room.floor, rng, ("#b9b3a6", "#8f8d86"), 0.25, "#8a867e")
    room.floor_gloss = 1.2
    room.ceiling.fill("#8a857c")
    surfaces.bricks(room.back, rng, ("#c4c9c2", "#b6beb8"), "#9c9c94", 0.04)
    for wall in (room.left, room.right):
        wall.clouded(rng, 0.03, 0.7)
        surfaces.wainscot(wall, green, 1.1, 0.42)
    room.right.door(fittings.door(green, CREAM, glazed=True), 4.2)
    room.wear(2)
    for x in (0.75, 1.6):
        room.back.hang(fittings.menu(rng, 0.72, 0.9), x, 2.1, OAK)
    room.left.hang(fittings.mirror(rng, 1.3, 0.75), 1.7, 1.8, BRASS)
    room.left.art(artwork.photograph, (0.5, 0.7), 3.1, 1.8)
    room.right.art(artwork.abstract, (0.7, 0.95), 1.3, 1.85)
    room.right.art(artwork.botanical, (0.5, 0.66), 2.7, 1.8, OAK)

    for z in (1.55, 1.95, 2.35):
        room.back.add(storage.shelf(1.5, OAK, kitchen.pantry(rng, 1.4, stores)), 3.0, z)
    counter = shopfitting.counter(rng, 2.7, "#a08a6c", glazed(WHITE)).holding(
        kitchen.espresso_machine(STEEL).at(-0.85, 0.03),
        kitchen.loaves().at(0.95, -0.05),
        kitchen.cake_stand("#d2c0a0").at(-0.05, -0.1),
        kitchen.cake_stand("#54402f").at(0.38, -0.05),
    )
    room.add(counter, 1.4, 3.85)
    for x in (1.5, 2.2):
        room.add(seating.stool(0.72, wood(TEAK)), x, 3.2, turn=rng.uniform(0, 90))
    for x, y, turn in ((1.0, 0.9, 8), (3.0, 1.1, -15), (3.3, 2.6, 75)):
        setting = tables.pedestal_table(0.34, glazed(WHITE, 1.5)).holding(
            clutter.cup().at(rng.uniform(-0.2, 0.2), -0.1),
            clutter.bottle(CLAY, 0.16).at(0, 0.15),
            mess.litter(rng, 1, 0.15),
        )
        for side in (-1, 1):
            setting += seating.chair(TEAK, WALNUT).at(
                side * 0.58, 0, 0, -90 * side + rng.uniform(-30, 30)
            )
        room.add(setting, x, y, turn=turn)
        room.suspend(lamps.cone_pendant(BRASS, 0.8), x, y)
    room.add(plants.broadleaf(rng, 1.25, CLAY), 0.55, 2.5)
    room.suspend(plants.hanging(rng, 0.6, WHITE), 3.6, 0.5)
    room.suspend(overhead.baffles(3.9, 4.9, 16, wood("#b09c7e"), 0.1), 2, 2.54)
    for x in (0.6, 1.45, 2.2):
        room.suspend(lamps.globe(0.08, 0.6), x, 3.7)
    return room


def _bar(room: Room) -> None:
    rng, bottles = room.rng, ("#38453a", "#6c4c2c", "#a4aca8", "#4a2c28", "#b09858")
    room.back.paste(fittings.mirror(rng, 3.2, 1.3).times(np.array(0.7)), 7.9, 1.85)
    for z in (1.3, 1.72, 2.14):
        row = (
            clutter.bottle(pick(rng, bottles), rng.uniform(0.24, 0.33)).at(x + rng.normal(0, 0.04))
            for x in centres(3.1, 9)
        )
        strip = underside(3.1, 0.012, lamps.BULB).at(0, 0.05, -0.035)
        room.back.add(storage.shelf(3.2, WALNUT, group(row)) + strip, 7.9, z)
    counter = shopfitting.counter(rng, 3.6, TEAK, glazed(STONE, 2), 1.08)
    room.add(
        counter.holding(
            lamps.table_lamp(BRASS).at(-1.55),
            clutter.glass().paired(0.2).at(0.4),
        ),
        7.9,
        4.7,
    )
    for x in (7.0, 7.9, 8.9):
        room.add(seating.stool(0.76, LEATHER), x, 4.05, turn=rng.uniform(0, 90))


def restaurant(rng: Random) -> Room:
    room = Room(rng, "#cdc4b2", (WALNUT, OATMEAL, SAGE, CLAY), WIDE)
    surfaces.chevrons(room.floor, rng, "#806b55")
    room.floor_gloss = 1.4
    room.ceiling.fill("#d3ccbe")
    for wall in room.walls:
        wall.clouded(rng, 0.03, 0.8)
        surfaces.wainscot(wall, "#565a52", 1.15, 0.625)
    room.back.door(fittings.door(WALNUT, WALNUT, glazed=True), 5.35)
    room.wear()
    for x in (1.3, 3.5):
        room.back.hang(fittings.mirror(rng, 1.4, 1.0), x, 1.9, BRASS)
    room.back.add(lamps.sconce(), 2.4, 1.9)
    for wall in (room.left, room.right):
        wall.art(artwork.landscape, (1.1, 0.8), 1.3, 1.85, BRASS)
        wall.add(lamps.sconce(), 2.3, 1.9)
        wall.art(artwork.photograph, (0.55, 0.75), 3.1, 1.85)
    room.left.add(mess.coats(rng, 3, (INK, OATMEAL, SLATE)), 4.3, 1.85)
    _bar(room)

    room.back.add(seating.banquette(4.3, LEATHER), 2.4)
    cloth, chair = creased("#e4e1d9"), seating.side_chair(wood(TEAK))
    for x in (1.0, 2.4, 3.8):
        room.add(
            tables.laid_table(rng, 0.74, cloth) + chair.at(-0.62, turn=rng.normal(90, 10)),
            x,
            5.0,
            turn=90,
        )
    for x, y in (*product((1.2, 3.7, 6.3, 8.8), [0.95]), *product((2.2, 4.9, 7.6), [2.7])):
        seats = (
            chair.at(side * rng.uniform(0.55, 0.72), 0, 0, rng.normal(-90 * side, 14))
            for side in (-1, 1)
        )
        room.add(tables.laid_table(rng, 0.8, cloth) + group(seats), x, y, turn=rng.normal(0, 4))
        room.suspend(
            lamps.globe(0.1, 0.6, BRASS) if y < 2 else lamps.cone_pendant(BRASS, 0.8, 0.17), x, y
        )
    room.suspend(overhead.coffers(9.98, 5.98, 4, 3, wood("#6c5a4a")), 5, 3)
    return room
