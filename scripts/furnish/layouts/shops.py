"""Two shops and a cafe."""

from ..colours import BRASS, CLAY, CREAM, INK, OAK, PAPER, TEAK, WALNUT, WHITE, Random
from ..model import Model
from ..paint import artwork, fittings, surfaces, textiles
from ..paint.canvas import Canvas, centres
from ..paint.textiles import checked, striped, wood
from ..pieces import clothes, clutter, kitchen, lamps, plants, seating, storage, tables
from ..pieces.tables import TOP
from ..room import Room
from ..shapes import box, drum, faced


def _book_table(rng: Random, width: float) -> Model:
    model = tables.table(width, 0.7, wood(OAK), WALNUT)
    model += box(width - 0.15, 0.2, 0.14, OAK).at(0, 0.17, TOP)
    for x in centres(width - 0.12, round(width / 0.3)):
        model += clutter.book_cover(rng).at(x, 0.14, TOP + 0.14, rng.uniform(-12, 12))
        model += clutter.pile(rng, int(rng.integers(1, 4))).at(x, -0.17, TOP, 90)
    return model


def bookshop(rng: Random) -> Room:
    green, red = "#48685e", "#8f4a40"
    room = Room(rng, "#dfdacb", (green, "#d0a040", red, "#2f4f6e"))
    surfaces.chevrons(room.floor, rng, "#a98c68")
    textiles.lay(room.floor, textiles.persian_rug(rng, 1.3, 2.2, red, "#2f3f5c"), 1.9, 3.0, 2)
    surfaces.tiles(room.ceiling, rng, ("#e4e1d8",), 0.5, "#c4bba4")
    room.trim(green, cornice=0.14)
    room.left.art(artwork.geometric, (0.52, 0.74), 0.75, 1.85, WALNUT)
    room.left.art(artwork.portrait, (0.52, 0.74), 1.55, 1.85, WALNUT)
    room.right.art(artwork.skyline, (0.9, 0.65), 0.95, 1.95, WALNUT)
    room.right.hang(fittings.pinboard(rng, 1.1, 0.75, room.palette), 2.5, 1.8, WALNUT)

    def stock(length: float) -> Model:
        if rng.random() < 0.7:
            return clutter.books(rng, length - 0.02, tallest=0.31)
        side = rng.choice((-1, 1))
        row = clutter.books(rng, length - 0.28, tallest=0.31).at(side * 0.13)
        return row + clutter.book_cover(rng).at(-side * (length / 2 - 0.13), -0.05)

    for x in centres(3.96, 3):
        room.back.add(storage.bookcase(1.3, 6, green, stock, 0.41), 2 + x)
    for wall, y in ((room.left, 2.68), (room.left, 3.95), (room.right, 3.95)):
        wall.add(storage.wall_shelves(1.2, 5, green, stock, 0.41), y, 0.5)
    room.add(_book_table(rng, 1.4), 1.15, 0.75, turn=2)
    room.add(_book_table(rng, 1.0), 1.95, 2.7, turn=-8)
    counter = storage.cabinet((1.2, 0.55, 0.98), green, (2, 1), wood(OAK))
    room.add(
        counter
        + (tables.laptop(rng).at(0.25, turn=160) + clutter.pile(rng, 4).at(-0.3)).at(z=0.98),
        3.35,
        2.4,
    )
    room.add(seating.tub_chair(red, WALNUT), 3.25, 0.9, turn=-35)
    room.add(lamps.floor_lamp(), 3.7, 1.6)
    for x, y in ((1.2, 1.3), (2.8, 1.3), (2, 3.5)):
        room.suspend(lamps.globe(0.17, 0.4, BRASS), x, y)
    return room


def boutique(rng: Random) -> Room:
    rose, rust, navy, olive = "#dbb0a0", "#b9583a", "#34425e", "#7f8a5a"
    room = Room(rng, "#dfdbd6", (rust, "#d9ae58", navy, olive))
    cloth = (*room.palette, CREAM, WHITE, "#8fa9c0", rose)
    surfaces.terrazzo(room.floor, rng, "#cbc7c0", (rust, INK, olive, WHITE))
    room.back.fill(rose)
    for x in (0.95, 3.05):
        room.back.rect(x - 0.68, 0, 1.36, 2.0, "#c48670")
        room.back.disc(x, 2.0, 0.68, "#c48670")
    room.trim()
    room.back.hang(fittings.mirror(0.5, 1.7), 2, 1.25, BRASS)
    room.left.art(artwork.abstract, (0.85, 1.15), 1.2, 1.75, BRASS)
    room.right.art(artwork.botanical, (0.7, 0.95), 1.1, 1.8, BRASS)

    room.back.add(clothes.rail(rng, 1.25, cloth), 0.95, out=0.1)
    for z in (0.55, 1.0, 1.45):
        piles = sum((clothes.folded(rng, cloth).at(x) for x in centres(1.15, 3)), Model())
        room.back.add(storage.shelf(1.25, OAK, piles, 0.32), 3.05, z)
    for wall, along in ((room.back, 3.05), (room.left, 3.0), (room.right, 2.9)):
        bags = (
            clutter.bag(rust).at(-0.35, turn=10)
            + clutter.bag(navy).at(0.05)
            + clutter.vase(CREAM).at(0.42)
        )
        wall.add(storage.shelf(1.25, OAK, bags), along, 1.95)
    room.left.add(clothes.rail(rng, 1.5, cloth), 3.0, out=0.06)
    room.right.add(clothes.rail(rng, 1.4, cloth), 2.9, out=0.06)
    table = tables.round_table(0.55, TOP, wood(OAK), BRASS) + plants.flowers(rng, PAPER, navy).at(
        z=TOP
    )
    for turn in (20, 140, 260):
        table += clothes.folded(rng, cloth).at(0, -0.33, TOP).at(turn=turn)
    room.add(table, 2.05, 2.5)
    for x, y, height, dummy in (
        (0.7, 0.7, 0.2, clothes.dummy(rust, rust, 0.35)),
        (1.4, 0.95, 0.1, clothes.dummy(striped(PAPER, navy, count=24), "#d9ae58", 0.55)),
        (3.2, 0.75, 0.16, clothes.dummy(CREAM, checked(olive, navy, 9), 0.45)),
    ):
        room.add(
            drum(0.34, height, WHITE, 14) + dummy.at(z=height), x, y, turn=rng.uniform(-25, 25)
        )
    room.suspend(lamps.track(3.0, 4), 2, 1.3)
    room.suspend(lamps.track(3.0, 4), 2, 3.9)
    room.suspend(lamps.globe(0.22, 0.55, BRASS), 2.05, 2.5)
    return room


def cafe(rng: Random) -> Room:
    teal, mustard, red = "#37767a", "#d6a23e", "#b5452f"
    room = Room(rng, "#e0d9c8", (teal, mustard, red, "#3a3f4a"))
    stores = (CREAM, red, WALNUT, mustard, "#4a6a3a", WHITE)
    surfaces.star_tiles(room.floor, rng, "#ded6c2", "#55747c", "#b9684a")
    surfaces.boards(room.ceiling, rng, "#cfbfa4", 0.14)
    surfaces.bricks(room.back, rng, ("#5a9694", "#4f8a8c"), "#d6d8cc", 0.06)
    for wall in (room.left, room.right):
        surfaces.wainscot(wall, teal, 1.1, 0.42)
    for x in (0.75, 1.6):
        room.back.hang(fittings.menu(rng, 0.72, 0.9), x, 2.1, OAK)
    room.left.hang(fittings.mirror(1.3, 0.75), 1.7, 1.8, BRASS)
    room.left.art(artwork.geometric, (0.5, 0.7), 3.1, 1.8)
    room.right.art(artwork.arches, (0.7, 0.95), 1.3, 1.85)
    room.right.art(artwork.botanical, (0.5, 0.66), 2.7, 1.8, OAK)
    room.right.door(fittings.door(teal, CREAM, glazed=True), 4.2)

    for z in (1.55, 1.95, 2.35):
        room.back.add(storage.shelf(1.5, OAK, kitchen.pantry(rng, 1.4, stores)), 3.0, z)
    front = Canvas(2.7, 0.97, OAK)
    surfaces.slats(front, rng, "#c08f58")
    counter = faced(2.7, 0.6, 0.97, TEAK, front.picture())
    things = kitchen.espresso_machine(red).at(-0.85, 0.03) + kitchen.loaves().at(0.95, -0.05)
    things += kitchen.cake_stand("#e6b0a8").at(-0.05, -0.1) + kitchen.cake_stand("#5c3a28").at(
        0.38, -0.05
    )
    room.add(counter + box(2.76, 0.7, 0.04, WHITE).at(z=0.97) + things.at(z=1.01), 1.4, 3.85)
    for x in (1.5, 2.2):
        room.add(seating.stool(0.72, mustard), x, 3.2, turn=rng.uniform(0, 90))
    for x, y, turn, colour in ((1.0, 0.9, 8, red), (3.0, 1.1, -15, mustard), (3.3, 2.6, 75, INK)):
        setting = tables.pedestal_table(0.34, WHITE) + clutter.cup(teal).paired(0.36).at(z=TOP)
        setting += clutter.vase(colour, 0.14).at(0, 0.12, TOP)
        for side in (-1, 1):
            setting += seating.chair(colour, WALNUT).at(
                side * 0.58, 0, 0, -90 * side + rng.uniform(-20, 20)
            )
        room.add(setting, x, y, turn=turn)
    room.add(plants.broadleaf(rng, 1.25, CLAY), 0.55, 2.5)
    room.suspend(plants.hanging(rng, 0.6, WHITE), 3.6, 0.5)
    for x in (0.6, 1.4, 2.2):
        room.suspend(lamps.globe(0.09, 0.6), x, 3.7)
    for x, y in ((1.0, 0.9), (3.0, 1.1), (3.3, 2.6)):
        room.suspend(lamps.dome_pendant(BRASS, 0.75, 0.19), x, y)
    return room
