"""Bedrooms, at home and away."""

from ..colours import (
    BIRCH,
    BRASS,
    CHARCOAL,
    CREAM,
    GREY,
    INK,
    LEATHER,
    OAK,
    OATMEAL,
    PAPER,
    SAGE,
    SLATE,
    STEEL,
    STONE,
    TEAK,
    WALNUT,
    WHITE,
    Random,
)
from ..model import glazed
from ..paint import artwork, ceilings, fittings, surfaces, textiles
from ..paint.canvas import Canvas
from ..paint.textiles import checked, creased, striped, wood
from ..pieces import (
    belongings,
    clutter,
    kitchen,
    lamps,
    mess,
    overhead,
    plants,
    screens,
    seating,
    storage,
    tables,
)
from ..room import Room
from ..shapes import ball, panel


def double(rng: Random) -> Room:
    blue, rust = "#8b959b", "#97786a"
    room = Room(rng, "#d9d6d0", (SLATE, rust, OATMEAL, SAGE))
    surfaces.boards(room.floor, rng, "#95836d")
    room.floor_gloss = 0.8
    textiles.lay(
        room.floor, textiles.persian_rug(rng, 2.2, 2.9, "#b4afa4", "#7a828a"), 2.15, 2.8, 91
    )
    ceilings.plasterwork(room.ceiling, 2, 2.0)
    surfaces.sprigs(room.back, blue, "#9fa8ab", "#b0b2ac")
    room.trim(cornice=0.1)
    room.right.door(fittings.door(), 3.3)
    room.wear()
    room.back.art(artwork.photograph, (1.2, 0.55), 2.2, 1.85, OAK)
    room.right.art(artwork.botanical, (0.5, 0.68), 1.1, 1.7, OAK)
    room.right.art(artwork.ink, (0.5, 0.68), 1.8, 1.7, OAK)
    room.left.hang(fittings.mirror(rng, 0.7, 0.9), 1.7, 1.6, BRASS)
    room.right.add(mess.coats(rng, 2, (CREAM, SLATE)), 3.3, 1.85)

    bed = seating.bed(rng, 1.6, "#aaa194", creased("#dad7d0"), creased(STONE), rust)
    room.back.add(bed + mess.heap(rng, SLATE).at(-0.3, -0.1, 0.59), 2.2)
    for x, extra in ((1.02, clutter.glass()), (3.4, clutter.pile(rng, 2))):
        stand = storage.cabinet((0.48, 0.4, 0.56), TEAK, (1, 2), feet=0.2)
        room.back.add(stand.holding(lamps.table_lamp(CREAM).at(0, 0.02), extra.at(0.12, -0.13)), x)
    bench = seating.bench(1.25, GREY).holding(
        clutter.pile(rng, 3, (CREAM, WHITE, STONE), (0.36, 0.28, 0.045)).at(0.3),
        mess.heap(rng, CHARCOAL).at(-0.3),
    )
    room.add(bench, 2.2, 2.5, turn=-2)
    room.add(mess.shoes(rng, LEATHER), 1.6, 1.9, turn=25)
    room.left.add(storage.built_in_wardrobe(2.0, "#cfcec8"), 3.55)
    chest = storage.cabinet((1.15, 0.45, 0.88), TEAK, (2, 3), feet=0.16).holding(
        plants.flowers(rng, PAPER, blue).at(-0.35),
        clutter.photo(rng, room.palette).at(0.35, 0.08),
        clutter.bottle(OATMEAL, 0.14).at(0.1),
    )
    room.left.add(chest, 1.7)
    chair = seating.sofa(rng, 1, "#9a9c92", (CREAM,))
    room.add(
        chair + seating.throw(rng, 0.36, 0.18, 0.4, creased(WHITE)).at(-0.38, -0.1, 0.62),
        3.2,
        1.15,
        turn=-50,
    )
    room.add(lamps.floor_lamp(), 3.68, 2.35)
    room.add(tables.round_table(0.22, 0.5, TEAK, TEAK).holding(clutter.pile(rng, 2)), 2.7, 0.6)
    room.add(
        clutter.basket(radius=0.22, height=0.5) + mess.heap(rng, WHITE, 0.4).at(z=0.48), 0.45, 4.65
    )
    room.add(plants.fig(rng, 1.5, OATMEAL), 0.6, 0.55)
    room.suspend(lamps.drum_pendant(0.27, 0.3), 2, 2.0)
    return room


def _paint_mountains(wall: Canvas, rng: Random) -> None:
    wall.fill("#d5d9d8")
    wall.disc(3.1, 2.3, 0.2, "#ddd3b4")
    _, y = wall.places()
    for level, colour in ((0.62, "#bfc7c8"), (0.47, "#a6b2b2"), (0.32, "#8d9c99")):
        ridge = level + 0.07 * wall.clouds(rng, 1.1, 50)
        wall.wash(colour, (ridge - y) * 200)


def child(rng: Random) -> Room:
    coral, yellow, teal, navy = "#bf9a8c", "#ccbb8a", "#8ba3a0", "#5c677a"
    room = Room(rng, "#dedcd6", (teal, yellow, coral, navy))
    toys = (*room.palette, PAPER, "#a8584c", BIRCH)
    surfaces.boards(room.floor, rng, "#bdaf98")
    room.floor_gloss = 0.4
    textiles.round_rug(room.floor, 2.1, 2.2, 1.05, (OATMEAL, "#c6beb0", OATMEAL, "#a9b0a8"))
    _paint_mountains(room.back, rng)
    room.ceiling.fill("#c6d0d4")
    for x, y in rng.uniform((0.2, 1.2), (2.6, 4.8), (30, 2)):
        room.ceiling.diamond(x, y, 0.05, 0.016, "#eeeacc")
        room.ceiling.diamond(x, y, 0.016, 0.05, "#eeeacc")
    for wall in (room.left, room.right):
        wall.rect(0, 0, wall.width, 1.1, "#c9c6b6")
    for y, z in rng.uniform((2.2, 1.3), (3.6, 2.0), (5, 2)):
        room.right.paste(
            artwork.ink(rng, 0.21, 0.29, rng.permutation(toys).tolist()), y, z, rng.normal(0, 6)
        )
    room.trim()
    room.wear(2.5)
    room.left.art(artwork.botanical, (0.6, 0.75), 0.75, 1.75, WHITE)
    room.left.art(artwork.landscape, (0.7, 0.52), 3.9, 1.6, BIRCH)
    room.right.hang(fittings.pinboard(rng, 1.1, 0.75, room.palette), 1.4, 1.5, WHITE)

    bed = seating.bed(rng, 0.95, wood(BIRCH), checked(PAPER, "#a4abb4", 11), creased(coral), yellow)
    room.back.add(bed + belongings.teddy().at(0.1, 0.05, 0.57, 15), 0.68)
    room.back.add(
        storage.cabinet((0.42, 0.38, 0.52), WHITE, (1, 2), feet=0.14).holding(
            lamps.table_lamp(coral)
        ),
        1.55,
    )
    room.add(belongings.tent(creased(CREAM)), 3.2, 4.2, turn=-22)
    room.add(seating.pouf(creased(yellow), 0.24), 2.35, 4.3)
    room.back.add(lamps.fairy_lights(3.7), 2, 2.75, 0.04)
    room.left.add(belongings.bunting(3.4, (*room.palette, PAPER)), 2.2, 2.85, 0.03)
    stock = storage.home_stock(rng, room.palette, toys)
    shelves = storage.bookcase(1.2, 3, WHITE, stock, 0.33)
    room.left.add(
        shelves.holding(belongings.teddy(CREAM).at(-0.35), lamps.table_lamp(teal).at(0.35, -0.03)),
        1.75,
    )
    room.left.add(storage.shelf(0.9, BIRCH, stock(0.8)), 2.0, 1.95)
    desk = tables.table(1.1, 0.55, WHITE, BIRCH, 0.66).holding(
        lamps.desk_lamp(WHITE).at(-0.38, 0.1, 0, 30),
        mess.litter(rng, 4, 0.2),
        clutter.cup(teal).at(0.35, 0.1),
    )
    room.right.add(desk, 1.4)
    room.add(seating.chair(WHITE, BIRCH).scaled(0.85), 3.15, 1.3, turn=110)
    room.add(belongings.blocks(rng, toys).scaled(0.7), 1.9, 1.9, turn=15)
    room.add(mess.litter(rng, 4, 0.6, toys), 2.2, 2.7)
    for x, y, colour in ((1.5, 2.9, navy), (2.6, 1.0, coral)):
        room.add(mess.heap(rng, colour, 0.45), x, y)
    room.add(ball(0.11, glazed(striped(navy, PAPER, count=6)), 10), 1.2, 0.8)
    room.add(clutter.basket(OATMEAL, 0.24) + ball(0.13, yellow).at(z=0.2), 3.65, 2.7)
    room.suspend(lamps.lantern(0.27, 0.25), 2, 2.2)
    return room


def hotel(rng: Random) -> Room:
    taupe = "#8f867a"
    room = Room(rng, "#cfc9be", (taupe, SLATE, BRASS, OATMEAL))
    room.floor.paste(textiles.wool_rug(rng, 4, 5, "#7c7872"), 2, 2.5)
    surfaces.veneer(room.left, rng, "#86725e")
    room.trim(WALNUT)
    room.back.door(fittings.flush_door(TEAK, WALNUT), 3.2)
    room.wear(0.5)
    room.back.hang(fittings.mirror(rng, 0.6, 1.8), 2.2, 1.2, BRASS)
    room.left.art(artwork.abstract, (1.5, 0.65), 2.3, 1.85, BRASS)
    room.right.art(artwork.photograph, (0.7, 0.9), 1.0, 1.7)
    room.back.add(storage.built_in_wardrobe(1.5, "#a89c8a"), 0.9)

    room.left.add(seating.bed(rng, 1.8, taupe, creased("#e8e6e2"), SLATE, OATMEAL), 2.3)
    for y in (1.0, 3.6):
        room.left.add(
            storage.cabinet((0.5, 0.4, 0.5), WALNUT, (1, 2)).holding(lamps.table_lamp(BRASS)), y
        )
    room.right.add(screens.television(rng, 1.2, feet=False), 2.5, 1.15, 0.02)
    desk = tables.desk(2.0, 0.5, wood(WALNUT), INK).holding(
        kitchen.kettle(STEEL).at(-0.8),
        clutter.cup().paired(0.12).at(-0.55),
        lamps.desk_lamp(BRASS).at(0.8, 0.05),
        mess.litter(rng, 2, 0.1).at(0.3),
    )
    room.right.add(desk, 2.4)
    room.add(seating.tub_chair(taupe, WALNUT), 3.15, 1.9, turn=70)
    room.add(
        seating.sofa(rng, 1, OATMEAL, (SLATE,)) + mess.heap(rng, WHITE).at(0, -0.15, 0.47),
        3.2,
        0.7,
        turn=-120,
    )
    room.add(mess.suitcase(glazed(SLATE)), 2.6, 3.9, turn=25)
    room.add(mess.shoes(rng), 2.45, 2.9, turn=60)
    room.left.add(lamps.cove(3.8), 1.92, 2.72)
    room.suspend(overhead.beam(3.98, 1.1, 0.35, WHITE), 2, 4.43)
    room.add(panel(1.0, 0.16, striped(WHITE, GREY, count=9).rotate(90)), 2.9, 3.875, 2.74)
    room.add(lamps.downlight(), 3.1, 4.35, 2.64)
    for y in (1.0, 2.6):
        room.suspend(lamps.downlight(), 3.4, y)
    room.suspend(overhead.smoke_alarm(), 2, 1.6)
    return room
