"""Shops, and a gym."""

from itertools import product

from ..colours import (
    BIRCH,
    BRASS,
    CHARCOAL,
    CLAY,
    CREAM,
    GREY,
    INK,
    LEATHER,
    OAK,
    OATMEAL,
    PACKETS,
    PAPER,
    SAGE,
    SLATE,
    STEEL,
    STONE,
    WALNUT,
    WHITE,
    Random,
    shade,
)
from ..model import Finish, Model, glazed, group
from ..paint import artwork, ceilings, fittings, surfaces, textiles
from ..paint.canvas import Canvas, centres, steps
from ..paint.textiles import creased, wood
from ..pieces import (
    belongings,
    clothes,
    clutter,
    fitness,
    kitchen,
    lamps,
    mess,
    overhead,
    plants,
    screens,
    seating,
    shopfitting,
    storage,
    tables,
)
from ..pieces.tables import TOP
from ..room import HEIGHT, WIDE, Room
from ..shapes import ball, box, drum, mat, pole


def _book_table(rng: Random, width: float) -> Model:
    model = tables.table(width, 0.7, wood(OAK), WALNUT)
    model += box(width - 0.15, 0.2, 0.14, OAK).at(0, 0.17, TOP)
    for x in centres(width - 0.12, round(width / 0.3)):
        model += clutter.book_cover(rng).at(x, 0.14, TOP + 0.14, rng.uniform(-12, 12))
        model += clutter.pile(rng, int(rng.integers(1, 4))).at(x, -0.17, TOP, 90)
    return model


def bookshop(rng: Random) -> Room:
    green, red = "#59635c", "#74544e"
    room = Room(rng, "#d8d3c6", (green, OATMEAL, red, SLATE))
    surfaces.chevrons(room.floor, rng, "#968066")
    room.floor_gloss = 1.0
    textiles.lay(room.floor, textiles.persian_rug(rng, 1.3, 2.2, red, "#464d59"), 1.9, 3.0, 2)
    ceilings.pressed_tin(room.ceiling, "#dcd9d0")
    room.trim(green, cornice=0.14)
    room.wear(2)
    room.left.art(artwork.ink, (0.52, 0.74), 0.75, 1.85, WALNUT)
    room.left.art(artwork.portrait, (0.52, 0.74), 1.55, 1.85, WALNUT)
    room.right.art(artwork.skyline, (0.9, 0.65), 0.95, 1.95, WALNUT)
    room.right.hang(fittings.pinboard(rng, 1.1, 0.75, room.palette), 2.5, 1.8, WALNUT)

    def stock(length: float) -> Model:
        if rng.random() < 0.8:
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
        counter.holding(screens.laptop(rng).at(0.25, turn=160), clutter.pile(rng, 4).at(-0.3)),
        3.35,
        2.4,
    )
    room.add(belongings.cartons(rng, (0.45,)), 2.9, 1.75)
    room.add(seating.tub_chair(LEATHER, WALNUT), 3.25, 0.9, turn=-35)
    for x, y in ((1.2, 1.3), (2.8, 1.3), (2, 3.5)):
        room.suspend(lamps.globe(0.15, 0.4, BRASS), x, y)
    return room


def boutique(rng: Random) -> Room:
    plaster, camel, navy, olive = "#ccc0b4", "#a58c6e", "#3c424e", "#72745e"
    room = Room(rng, "#dedbd6", (camel, OATMEAL, navy, olive))
    cloth = (*room.palette, CREAM, WHITE, "#98a3ad", INK)
    surfaces.terrazzo(room.floor, rng, "#bfbcb5", (CLAY, INK, olive, WHITE))
    room.floor_gloss = 1.6
    room.back.fill(plaster)
    for x in (0.95, 3.05):
        room.back.rect(x - 0.68, 0, 1.36, 2.0, shade(plaster, 0.88))
        room.back.disc(x, 2.0, 0.68, shade(plaster, 0.88))
    for wall in room.walls:
        wall.clouded(rng, 0.025, 0.6)
    room.back.hang(fittings.mirror(rng, 0.5, 1.7), 2, 1.25, BRASS)
    room.left.art(artwork.photograph, (0.85, 1.15), 1.2, 1.75, BRASS)
    room.right.art(artwork.ink, (0.7, 0.95), 1.1, 1.8, BRASS)

    room.back.add(clothes.rail(rng, 1.25, cloth), 0.95, out=0.1)
    for z in (0.55, 1.0, 1.45):
        piles = group(clothes.folded(rng, cloth).at(x) for x in centres(1.15, 3))
        room.back.add(storage.shelf(1.25, OAK, piles, 0.32), 3.05, z)
    for wall, along in ((room.back, 3.05), (room.left, 3.0), (room.right, 2.9)):
        bags = clutter.bag(LEATHER).at(-0.35, turn=10) + clutter.bag(INK).at(0.05)
        wall.add(storage.shelf(1.25, OAK, bags + clutter.vase(CREAM).at(0.42)), along, 1.95)
    room.left.add(clothes.rail(rng, 1.5, cloth), 3.0, out=0.06)
    room.right.add(clothes.rail(rng, 1.4, cloth), 2.9, out=0.06)
    piles = group(clothes.folded(rng, cloth).at(0, -0.33).at(turn=turn) for turn in (20, 140, 260))
    table = tables.round_table(0.55, TOP, wood(OAK), BRASS)
    room.add(table.holding(plants.flowers(rng, PAPER, navy), piles), 2.05, 2.5)
    for x, y, height, dummy in (
        (0.7, 0.7, 0.2, clothes.dummy(creased(camel), clothes.pleats(camel), 0.35)),
        (1.4, 0.95, 0.1, clothes.dummy(creased(WHITE), clothes.pleats(navy), 0.45)),
        (3.2, 0.75, 0.16, clothes.dummy(creased(CHARCOAL), clothes.pleats(OATMEAL), 0.4)),
    ):
        room.add(box(0.55, 0.55, height, WHITE).holding(dummy), x, y, turn=rng.uniform(-25, 25))
    room.suspend(lamps.track(3.0, 4), 2, 0.45)
    room.suspend(lamps.track(3.0, 4), 2, 2.2)
    room.suspend(lamps.track(3.0, 4), 2, 4.0)
    return room


def grocer(rng: Random) -> Room:
    room = Room(rng, "#dad8ce", (SAGE, CLAY, OATMEAL, CHARCOAL))
    surfaces.tiles(room.floor, rng, ("#aca598",), 0.4, "#85807a")
    room.floor_gloss = 1.3
    ceilings.grid(room.ceiling, rng, "#d6d4ca")
    ceilings.stain(room.ceiling, rng, 3.3, 3.0, 0.3)
    for wall in room.walls:
        wall.rect(0, 2.45, wall.width, 0.3, "#5c6c5a")
    room.wear(3)
    for y in (0.7, 1.5):
        room.right.hang(fittings.menu(rng, 0.55, 0.7), y, 1.9, OAK)

    room.back.add(shopfitting.chiller(rng, 2.0, PACKETS), 1.45)
    room.back.add(shopfitting.shelving(rng, 1.1, 6, PACKETS), 3.05)
    for wall, y in (*product([room.left], (1.2, 2.45, 3.7)), (room.right, 2.9), (room.right, 4.1)):
        wall.add(shopfitting.shelving(rng, 1.15, 6, PACKETS), y, 0.08)
    gondola = shopfitting.shelving(rng, 1.3, 4, PACKETS).at(0, -0.17) + shopfitting.shelving(
        rng, 1.3, 4, PACKETS
    ).at(0, -0.17).at(turn=180)
    room.add(
        gondola + shopfitting.shelving(rng, 0.68, 4, PACKETS).at(-0.84, turn=-90), 1.9, 3.1, turn=90
    )
    room.add(shopfitting.produce_stand(rng, 4), 1.5, 0.6)
    counter = shopfitting.counter(rng, 1.2, OAK, glazed(STONE), 0.95)
    room.add(
        counter.holding(screens.monitor(rng, 0.34).at(0.3, turn=160), kitchen.loaves().at(-0.3)),
        3.3,
        1.65,
        turn=-4,
    )
    room.add(belongings.cartons(rng, (0.5, 0.45)), 2.85, 3.5)
    for x, y, petals in ((3.2, 0.45, CREAM), (3.55, 0.55, "#b08088")):
        room.add(plants.flowers(rng, petals, STEEL).scaled(1.9), x, y)
    for x, y in product((1.1, 2.8), (1.3, 3.4)):
        room.suspend(lamps.batten(), x, y, 90)
    return room


def pharmacy(rng: Random) -> Room:
    mint = "#8fb0a2"
    packs = (WHITE, PAPER, PAPER, "#9db4c6", mint, "#c8a8a4", "#d6cc9c", "#5b7590")
    room = Room(rng, "#e2e3e1", (mint, SLATE, WHITE, OATMEAL))
    surfaces.tiles(room.floor, rng, ("#aeada8",), 2 / 3, "#969591")
    room.floor_gloss = 1.8
    for wall in room.walls:
        wall.rect(0, 2.4, wall.width, 0.12, mint)
    ceilings.hatch(room.ceiling, 0.9, 3.6)
    room.wear(0.5)
    room.right.art(artwork.botanical, (0.7, 1.0), 0.7, 1.65, WHITE)

    green = Finish("#5cc08a", 0.3)
    room.back.add(box(0.42, 0.05, 0.14, green).at(z=0.14) + box(0.14, 0.052, 0.42, green), 2, 2.52)
    for x in (0.95, 3.05):
        room.back.add(shopfitting.shelving(rng, 1.0, 6, packs), x)
    room.back.add(storage.cabinet((1.1, 0.36, 2.2), WHITE, (3, 10), WHITE), 2)
    for wall, y in (*product([room.left], (0.9, 2.1, 3.3)), *product([room.right], (1.9, 3.1))):
        wall.add(shopfitting.shelving(rng, 1.12, 6, packs), y, 0.08)
    counter = shopfitting.counter(rng, 2.4, BIRCH, glazed(WHITE))
    room.add(
        counter.holding(
            screens.monitor(rng, 0.4).at(turn=170).paired(1.4), kitchen.pantry(rng, 0.6, packs)
        ),
        2,
        3.8,
    )
    island = shopfitting.shelving(rng, 1.0, 3, packs).at(0, -0.17)
    room.add(island + island.at(turn=180), 1.5, 1.6, turn=20)
    room.add(drum(0.28, 0.8, WHITE, 12).holding(kitchen.pantry(rng, 0.45, packs)), 3.1, 0.55)
    for x, y, radius in ((1.4, 1.0, 0.42), (2.7, 1.7, 0.3), (1.8, 2.7, 0.34)):
        room.suspend(lamps.light_disc(radius), x, y)
    for x in (1, 2, 3):
        room.suspend(lamps.downlight(), x, 4.1)
    room.suspend(overhead.air_conditioner(), 3.0, 3.0)
    return room


def gym(rng: Random) -> Room:
    room = Room(rng, "#c9c9c6", (CHARCOAL, SLATE, CLAY, OATMEAL), WIDE)
    surfaces.tiles(room.floor, rng, ("#58595b",), 1.0, "#434446")
    room.floor_gloss = 0.6
    platform = Canvas(2.4, 2.4, OAK)
    surfaces.boards(platform, rng, OAK)
    room.floor.paste(platform, 8.4, 4.6)
    ceilings.metal_deck(room.ceiling, rng, "#727476")
    surfaces.concrete(room.left, rng, "#aeada9")
    surfaces.slats(room.right, rng, "#a8967c")
    for x in steps(1.3, 6.5, 1.55):
        room.back.paste(fittings.mirror(rng, 1.52, 2.0), x, 1.3)
    room.back.rect(7.0, 0, 3, HEIGHT, "#6a7074")
    fittings.clock(room.back, 6.0, 2.6)
    room.wear(2)
    room.left.add(screens.display(rng, 1.3), 2.6, 1.7)

    for x in (1.1, 2.5, 3.9):
        room.add(fitness.treadmill(rng), x, 1.5, turn=145)
    for x in (5.6, 6.8):
        room.add(fitness.exercise_bike(), x, 1.1, turn=rng.normal(130, 8))
    for x in (1.8, 4.2):
        room.back.add(fitness.dumbbell_rack(1.9), x, out=0.05)
        room.add(fitness.weight_bench(), x + 0.4, 4.2, turn=rng.uniform(-50, 50))
    room.add(fitness.power_rack(), 8.4, 5.1)
    room.add(mess.heap(rng, WHITE, 0.4), 5.6, 3.6)
    for x, y, colour in ((8.3, 1.6, SLATE), (9.2, 1.8, SAGE)):
        room.add(mat(0.62, 1.8, colour), x, y, turn=rng.normal(0, 5))
    room.add(fitness.dumbbell(0.06).at(z=0.06), 8.3, 1.2, turn=30)
    for x, y, colour in ((9.5, 3.2, GREY), (6.6, 5.5, SLATE)):
        room.add(ball(0.3, glazed(colour), 12), x, y)
    room.add(drum(0.18, 1.2, LEATHER).at(z=0.7) + pole(1.09, 0.01, STEEL).at(z=1.9), 6.4, 3.5)
    room.back.add(belongings.water_cooler(), 5.8)
    room.suspend(overhead.duct(9.9, 0.16), 5, 5.5)
    for x, y in product(centres(9.6, 4), (1.4, 4.5)):
        room.suspend(lamps.strip_pendant(2.0, 0.25), 5 + x, y, 35 if y < 3 else -35)
    return room
