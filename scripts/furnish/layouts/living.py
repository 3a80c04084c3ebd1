"""Three living rooms."""

from ..colours import BIRCH, BRASS, CLAY, CREAM, INK, OAK, TEAK, WALNUT, WHITE, Random
from ..paint import artwork, fittings, surfaces, textiles
from ..paint.textiles import checked, striped, wood
from ..pieces import belongings, clutter, lamps, plants, seating, storage, tables
from ..room import Room
from ..shapes import box


def nordic(rng: Random) -> Room:
    sage, mustard, slate, blush = "#9cae98", "#c6a050", "#47617a", "#d69c84"
    room = Room(rng, "#e0dfdb", (slate, mustard, blush, "#5f7f68"))
    surfaces.boards(room.floor, rng, "#c6b294")
    textiles.lay(
        room.floor, textiles.berber_rug(rng, 2.1, 2.7, "#e4ded0", "#55524e"), 2.05, 3.2, 88
    )
    surfaces.boards(room.ceiling, rng, "#e4e1da", 0.2, spread=0.3)
    room.back.fill(sage)
    room.trim()
    room.right.door(fittings.door(), 4.1)
    room.back.art(artwork.landscape, (0.95, 0.72), 1.5, 1.75, OAK)
    room.back.art(artwork.geometric, (0.48, 0.66), 2.36, 1.95)
    room.back.art(artwork.botanical, (0.36, 0.44), 2.9, 1.7, OAK)
    room.back.art(artwork.abstract, (0.42, 0.32), 2.36, 1.35, WHITE)
    room.right.art(artwork.abstract, (0.75, 1.0), 2.95, 1.7, OAK)
    room.left.art(artwork.arches, (0.5, 0.7), 0.95, 1.8, OAK)
    ledge = clutter.books(rng, 0.4).at(-0.25) + clutter.photo(rng, room.palette).at(0.15)
    room.right.add(storage.shelf(1.0, OAK, ledge + clutter.vase(slate, 0.2).at(0.38)), 1.45, 1.75)

    sofa = seating.sofa(rng, 3, "#c4c2bd", (mustard, slate, striped(CREAM, INK)), OAK)
    room.back.add(
        sofa + seating.throw(rng, 0.42, 0.18, 0.3, blush).at(0.98, -0.12, 0.62), 2.05, out=0.05
    )
    coffee = tables.round_table(0.48, 0.42, wood(OAK), OAK)
    coffee += (clutter.pile(rng, 2).at(-0.17, -0.1) + clutter.cup(slate).at(0.1, -0.25)).at(z=0.42)
    room.add(coffee + plants.flowers(rng, blush).at(0.15, 0.1, 0.42), 2.0, 3.15)
    room.add(seating.sofa(rng, 1, mustard, (CREAM,), OAK), 3.1, 1.55, turn=-62)
    room.add(seating.pouf(slate), 1.45, 1.9)
    stock = storage.home_stock(rng, room.palette)
    room.left.add(storage.wall_shelves(1.0, 4, OAK, stock), 3.75, 0.7)
    room.left.add(plants.trailing(rng, pot=CLAY), 3.45, 2.235, 0.02)
    sideboard = storage.cabinet((1.5, 0.4, 0.72), OAK, (3, 2), feet=0.2)
    top = (
        lamps.table_lamp(slate).at(-0.5)
        + clutter.vase(blush).at(0.55)
        + clutter.pile(rng, 3).at(0.2)
    )
    room.left.add(sideboard + top.at(z=0.72), 2.2)
    room.left.art(artwork.geometric, (0.9, 0.6), 2.35, 1.65)
    room.add(plants.fig(rng, 1.9), 3.45, 4.42)
    room.add(plants.broadleaf(rng, 1.15, WHITE), 0.58, 0.7)
    room.add(lamps.tripod_lamp(OAK), 0.62, 4.66)
    room.add(lamps.floor_lamp(INK), 3.68, 2.2)
    room.suspend(lamps.globe(0.28, 0.3, WHITE), 2.0, 2.6)
    return room


def classic(rng: Random) -> Room:
    wine, navy, moss, gold = "#84443f", "#38465e", "#5a7060", "#c9a050"
    room = Room(rng, "#d9d2be", (navy, gold, wine, moss))
    surfaces.chevrons(room.floor, rng, "#9c7a58")
    textiles.lay(room.floor, textiles.persian_rug(rng, 2.3, 3.1, wine, navy), 2.05, 2.5, 1)
    surfaces.plasterwork(room.ceiling, 2, 2.4)
    for wall in room.walls:
        surfaces.stripes(wall, "#cbc1a8")
        surfaces.wainscot(wall, "#e6e0d0")
    room.trim(cornice=0.16)
    room.back.rect(1.25, 0, 1.5, 2.83, "#5d7a68")
    room.back.hang(fittings.mirror(0.9, 1.0), 2, 1.95, BRASS)
    room.left.art(artwork.landscape, (1.25, 0.8), 2.7, 1.8, BRASS)
    room.right.art(artwork.portrait, (0.62, 0.86), 3.3, 1.85, BRASS)
    room.right.art(artwork.botanical, (0.4, 0.52), 2.4, 1.8, WALNUT)
    room.right.art(artwork.botanical, (0.4, 0.52), 1.8, 1.8, WALNUT)
    room.left.art(artwork.portrait, (0.46, 0.6), 1.15, 1.85, WALNUT)
    room.right.art(artwork.landscape, (0.7, 0.52), 0.9, 1.8, BRASS)

    mantel = clutter.candle().paired(1.1) + clutter.photo(rng, room.palette, frame=BRASS).at(0.25)
    room.back.add(storage.fireplace() + (mantel + clutter.vase(navy).at(-0.25)).at(z=1.2), 2)
    for x in (0.68, 3.32):
        room.back.add(
            storage.bookcase(1.0, 5, "#e6e0d0", storage.home_stock(rng, room.palette), 0.42), x
        )
    room.left.add(seating.sofa(rng, 3, moss, (gold, checked(CREAM, wine))), 2.6, out=0.08)
    room.add(seating.sofa(rng, 1, wine, (CREAM,)), 3.1, 3.4, turn=-48)
    coffee = tables.table(1.0, 0.56, wood(WALNUT), WALNUT, 0.44)
    room.add(
        coffee + (clutter.pile(rng, 3).at(0.25) + clutter.cup().at(-0.2, 0.1)).at(z=0.44),
        1.85,
        2.55,
        turn=88,
    )
    room.add(
        tables.round_table(0.27, 0.62, WALNUT, WALNUT) + lamps.table_lamp(navy).at(z=0.62),
        0.42,
        1.1,
    )
    chest = storage.cabinet((1.1, 0.42, 0.88), WALNUT, (2, 3), feet=0.14)
    room.right.add(
        chest + (lamps.table_lamp(CREAM).at(0.33) + clutter.bowl(BRASS).at(-0.2)).at(z=0.88), 2.0
    )
    room.add(lamps.floor_lamp(), 3.68, 4.1)
    room.add(plants.broadleaf(rng, 1.3, navy), 3.4, 0.65)
    room.suspend(lamps.chandelier(0.65), 2, 2.4)
    return room


def loft(rng: Random) -> Room:
    tan, teal, orange = "#8a6348", "#2f6f78", "#d9792f"
    room = Room(rng, "#dedbd4", (teal, orange, "#33343a", "#d9b650"))
    surfaces.concrete(room.floor, rng, "#a5a29b")
    textiles.lay(
        room.floor, textiles.kilim(rng, 1.7, 2.4, (teal, "#b5583a", "#d9c8a4")), 2.3, 3.3, -3
    )
    surfaces.boards(room.ceiling, rng, "#dcd2c0", 0.2)
    for wall in (room.back, room.right):
        surfaces.bricks(wall, rng, ("#a27663", "#946a5c", "#ac8872"), "#b8b0a4")
    room.back.art(artwork.abstract, (1.5, 1.15), 2.55, 1.85, WHITE)
    room.left.art(artwork.colour_field, (0.9, 1.15), 1.05, 1.75, OAK)
    room.right.art(artwork.geometric, (0.6, 0.9), 1.9, 1.75)
    room.right.art(artwork.skyline, (0.6, 0.9), 2.7, 1.75)
    for y in (1.0, 2.5, 4.0):
        room.suspend(box(3.98, 0.14, 0.18, wood("#8c6c4e")).at(z=-0.18), 2, y)

    room.back.add(seating.sofa(rng, 3, tan, (teal, striped(CREAM, INK)), INK), 2.55, out=0.05)
    room.back.add(storage.rack(0.95, 5, OAK, storage.home_stock(rng, room.palette)), 0.65)
    room.back.add(plants.trailing(rng), 1.0, 2.2)
    room.back.add(storage.shelf(0.95, OAK, clutter.vase(orange).at(-0.2), 0.3), 0.65, 2.2)
    coffee = tables.table(1.1, 0.6, wood(TEAK), INK, 0.38)
    room.add(
        coffee + (tables.laptop(rng).at(-0.2, turn=20) + clutter.pile(rng, 2).at(0.3)).at(z=0.38),
        2.45,
        3.2,
        turn=4,
    )
    room.left.add(belongings.bicycle(teal), 2.75, 1.15)
    media = storage.cabinet((1.5, 0.38, 0.55), TEAK, (3, 1), feet=0.16)
    records = clutter.books(rng, 0.4, tallest=0.32).at(0.4) + lamps.table_lamp(INK).at(-0.5)
    room.left.add(media + records.at(z=0.55), 2.8)
    room.right.add(belongings.guitar(), 3.3)
    room.add(lamps.tripod_lamp(INK), 3.68, 3.85)
    dining = tables.round_table(0.5, tables.TOP, wood(BIRCH), INK)
    room.add(
        dining
        + (clutter.bottle("#3c5a3a").at(-0.1, 0.15) + clutter.cup(orange).at(0.2, -0.1)).at(
            z=tables.TOP
        ),
        1.2,
        1.1,
    )
    room.add(seating.chair(orange, INK), 0.5, 1.2, turn=80)
    room.add(seating.chair(INK, INK), 1.85, 1.45, turn=-55)
    room.add(plants.fig(rng, 1.75, "#77797a"), 3.42, 0.95)
    room.suspend(lamps.dome_pendant(INK, 0.85, 0.25), 1.2, 1.25)
    for x, y, drop in ((2.3, 3.1, 0.5), (2.55, 3.3, 0.75), (2.75, 3.0, 0.6)):
        room.suspend(lamps.globe(0.075, drop), x, y)
    return room
