"""Two bedrooms."""

from ..colours import BIRCH, BRASS, CREAM, OAK, PAPER, TEAK, WHITE, Random
from ..paint import artwork, fittings, surfaces, textiles
from ..paint.canvas import Canvas
from ..paint.textiles import checked, striped, wood
from ..pieces import belongings, clutter, lamps, plants, seating, storage, tables
from ..room import Room
from ..shapes import ball


def double(rng: Random) -> Room:
    blue, rust, ochre = "#4b6884", "#b45f3e", "#d0a458"
    room = Room(rng, "#dcd9d3", (blue, rust, ochre, "#8fa396"))
    surfaces.boards(room.floor, rng, "#9f8466")
    textiles.lay(
        room.floor, textiles.persian_rug(rng, 2.2, 2.9, "#b9b4a8", "#71849a"), 2.15, 2.8, 91
    )
    surfaces.plasterwork(room.ceiling, 2, 2.3)
    surfaces.sprigs(room.back, blue, "#9db3b4", "#e3c48c")
    room.trim(cornice=0.1)
    room.right.door(fittings.door(), 3.3)
    room.back.art(artwork.landscape, (1.2, 0.55), 2.2, 1.85, OAK)
    room.right.art(artwork.botanical, (0.5, 0.68), 1.1, 1.7, OAK)
    room.right.art(artwork.arches, (0.5, 0.68), 1.8, 1.7, OAK)
    room.left.hang(fittings.mirror(0.7, 0.9), 1.7, 1.6, BRASS)

    room.back.add(seating.bed(rng, 1.6, "#c2b29a", "#dcd8d0", rust, ochre), 2.2)
    for x, extra in ((1.02, clutter.cup(blue)), (3.4, clutter.pile(rng, 1))):
        stand = storage.cabinet((0.48, 0.4, 0.56), TEAK, (1, 2), feet=0.2)
        room.back.add(
            stand + (lamps.table_lamp(CREAM).at(0, 0.02) + extra.at(0.12, -0.13)).at(z=0.56), x
        )
    bench = seating.bench(1.25, blue) + clutter.pile(
        rng, 3, (CREAM, WHITE, ochre), (0.36, 0.28, 0.045)
    ).at(0.3, 0, 0.46)
    room.add(bench, 2.2, 2.5, turn=-2)
    room.left.add(storage.built_in_wardrobe(2.0, "#b9c2bd"), 3.55)
    chest = storage.cabinet((1.15, 0.45, 0.88), TEAK, (2, 3), feet=0.16)
    top = plants.flowers(rng, PAPER, blue).at(-0.35) + clutter.photo(rng, room.palette).at(
        0.35, 0.08
    )
    room.left.add(chest + (top + clutter.bottle(ochre, 0.14).at(0.1)).at(z=0.88), 1.7)
    chair = seating.sofa(rng, 1, "#8fa396", (striped(CREAM, rust),))
    room.add(
        chair + seating.throw(rng, 0.36, 0.18, 0.32, CREAM).at(-0.38, -0.1, 0.62),
        3.2,
        1.15,
        turn=-50,
    )
    room.add(lamps.floor_lamp(), 3.68, 2.35)
    room.add(tables.round_table(0.22, 0.5, TEAK, TEAK) + clutter.pile(rng, 2).at(z=0.5), 2.7, 0.6)
    room.add(clutter.basket(striped("#b89868", "#a08050", count=20), 0.22, 0.5), 0.4, 4.72)
    room.add(plants.fig(rng, 1.5, "#b89868"), 0.6, 0.55)
    room.suspend(lamps.drum_pendant(0.3, 0.3), 2, 2.3)
    return room


def _paint_mountains(wall: Canvas, rng: Random) -> None:
    wall.fill("#cfe0e6")
    wall.disc(3.1, 2.35, 0.26, "#f0cc6a")
    for x, y in ((0.7, 2.5), (2.0, 2.62), (3.5, 2.1)):
        for offset, radius in ((-0.17, 0.1), (0, 0.15), (0.18, 0.11)):
            wall.disc(x + offset, y + radius, radius, PAPER, tall=0.8)
    for colour, height, peaks in (
        ("#8fb0bd", 2.1, (0.3, 1.5, 2.6, 3.9)),
        ("#5f9490", 1.45, (0.9, 2.1, 3.3)),
    ):
        for x in peaks:
            top = height + rng.uniform(-0.2, 0.2)
            wall.diamond(x, 0, top * 0.75, top, colour)
            snow = [(0, 0), (0.24, 0.32), (0.1, 0.26), (0, 0.36), (-0.1, 0.26), (-0.24, 0.32)]
            wall.polygon([(x + across, top - down) for across, down in snow], PAPER)


def child(rng: Random) -> Room:
    coral, yellow, teal, navy = "#e07f68", "#ecc350", "#58a3a0", "#3f5580"
    room = Room(rng, "#e2e0da", (teal, yellow, coral, navy))
    bright = (*room.palette, PAPER, "#8fbf6a")
    surfaces.boards(room.floor, rng, "#c9b596")
    textiles.round_rug(room.floor, 2.1, 2.2, 1.05, (coral, CREAM, yellow, CREAM, teal, CREAM))
    _paint_mountains(room.back, rng)
    room.ceiling.fill("#cfe0e6")
    for x, y in rng.uniform((0.2, 0.2), (3.8, 4.8), (40, 2)):
        room.ceiling.diamond(x, y, 0.09, 0.028, yellow)
        room.ceiling.diamond(x, y, 0.028, 0.09, yellow)
    for wall in (room.left, room.right):
        wall.rect(0, 0, wall.width, 1.1, "#ecd28e")
        for x, y in rng.uniform((0, 1.2), (5, 2.95), (70, 2)):
            wall.disc(x, y, 0.035, "#9dbcc2")
    room.trim()
    room.left.art(artwork.arches, (0.6, 0.75), 0.75, 1.75, navy)
    room.right.art(artwork.geometric, (0.5, 0.66), 2.7, 1.7, teal)
    room.left.art(artwork.landscape, (0.7, 0.52), 3.9, 1.6, coral)
    room.right.hang(fittings.pinboard(rng, 1.1, 0.75, room.palette), 1.4, 1.5, WHITE)

    bed = seating.bed(rng, 0.95, wood(BIRCH), checked(PAPER, navy, 7), coral, yellow)
    room.back.add(bed + belongings.teddy().at(0.1, 0.05, 0.59, 15), 0.68)
    stand = storage.cabinet((0.42, 0.38, 0.52), WHITE, (1, 2), feet=0.14)
    room.back.add(stand + lamps.table_lamp(coral).at(z=0.52), 1.55)
    room.add(belongings.tent(striped(PAPER, "#e0b0a0", count=21)), 3.2, 4.2, turn=-22)
    room.add(seating.pouf(yellow, 0.24), 2.35, 4.3)
    room.back.add(belongings.bunting(3.8, room.palette), 2, 2.9, 0.03)
    room.add(belongings.bunting(3.98, bright), 2, 1.5, 2.95)
    stock = storage.home_stock(rng, room.palette, bright)
    shelves = storage.bookcase(1.2, 3, WHITE, stock, 0.33)
    top = belongings.teddy("#d9d2c4").at(-0.35) + lamps.table_lamp(teal).at(0.35, -0.03)
    room.left.add(shelves + top.at(z=1.105), 1.75)
    room.left.add(storage.shelf(0.9, BIRCH, stock(0.8)), 2.0, 1.95)
    desk = tables.table(1.1, 0.55, WHITE, BIRCH, 0.66)
    top = (
        lamps.desk_lamp(coral).at(-0.38, 0.1, 0, 30)
        + tables.papers(rng)
        + clutter.cup(teal).at(0.35, 0.1)
    )
    room.right.add(desk + top.at(z=0.66), 1.4)
    room.add(seating.chair(teal, BIRCH).scaled(0.85), 3.15, 1.3, turn=110)
    room.add(belongings.blocks(rng, bright), 1.9, 1.9, turn=15)
    room.add(ball(0.14, striped(coral, PAPER, navy, PAPER, count=8), 10), 1.2, 0.8)
    room.add(
        clutter.basket(striped(CREAM, navy, count=10), 0.24) + ball(0.13, yellow).at(z=0.2),
        3.65,
        2.7,
    )
    room.suspend(lamps.globe(0.25, 0.3, WHITE), 2, 2.7)
    return room
