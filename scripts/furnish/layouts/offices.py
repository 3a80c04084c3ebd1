"""Small offices, and a meeting room."""

from itertools import product

from ..colours import (
    BIRCH,
    BRASS,
    CARDBOARD,
    CHARCOAL,
    CLAY,
    CREAM,
    GREY,
    INK,
    LEATHER,
    OAK,
    OATMEAL,
    PAPER,
    SLATE,
    STEEL,
    TEAK,
    WALNUT,
    WHITE,
    Random,
)
from ..paint import artwork, ceilings, fittings, surfaces, textiles
from ..paint.ceilings import TILE
from ..paint.textiles import wood
from ..pieces import (
    belongings,
    clutter,
    lamps,
    mess,
    overhead,
    plants,
    screens,
    seating,
    storage,
    tables,
)
from ..pieces.tables import TOP
from ..room import Room
from ..shapes import box, slab


def shared(rng: Random) -> Room:
    room = Room(rng, "#dfe0de", (SLATE, GREY, WHITE, CHARCOAL))
    surfaces.carpet_tiles(room.floor, rng, ("#7f8285", "#7f8285", "#75797d"))
    ceilings.grid(room.ceiling, rng)
    ceilings.vent(room.ceiling, 2.5 * TILE, 2.5 * TILE)
    ceilings.vent(room.ceiling, 3.5 * TILE, 5.5 * TILE)
    room.back.fill("#b7bec2")
    room.trim(GREY)
    room.back.door(fittings.door(OAK, glazed=True), 3.2)
    fittings.clock(room.back, 3.2, 2.5, 0.14)
    room.wear(2)
    room.left.hang(fittings.whiteboard(rng, 1.8, 1.05), 2.6, 1.65, STEEL)
    room.right.art(artwork.photograph, (0.9, 0.9), 1.6, 1.8, WHITE)
    room.right.hang(fittings.pinboard(rng, 1.1, 0.75, room.palette), 3.1, 1.75, STEEL)
    room.left.add(mess.coats(rng, 2, (CHARCOAL, OATMEAL)), 4.0, 1.8)
    room.back.art(artwork.skyline, (1.0, 0.65), 1.85, 1.85, WHITE)

    for x, y in product((0.76, 3.24), (1.5, 3.2)):
        desk = tables.desk(1.45, 0.72, wood(BIRCH)) + tables.workstation(rng, room.palette)
        room.add(desk + box(1.4, 0.03, 0.34, "#8e9496").at(0, 0.36, TOP), x, y)
        room.add(
            seating.desk_chair(CHARCOAL),
            x + rng.uniform(-0.15, 0.15),
            y - 0.62,
            turn=rng.uniform(125, 235),
        )
    room.add(plants.herb(rng, WHITE), 1.35, 1.7, TOP)
    room.add(clutter.binders(rng, 0.22, room.palette), 2.68, 3.38, TOP)
    shelves = storage.bookcase(1.0, 5, WHITE, storage.office_stock(rng, room.palette), 0.39)
    room.back.add(shelves.holding(clutter.storage_box(CARDBOARD, 0.4, 0.25)), 0.6)
    cupboard = storage.cabinet((1.2, 0.45, 0.85), WHITE, (2, 3), wood(BIRCH))
    room.back.add(
        cupboard.holding(
            belongings.printer().at(-0.25), clutter.pile(rng, 5, (PAPER, CREAM)).at(0.35)
        ),
        1.8,
    )
    room.right.add(belongings.water_cooler(), 4.2)
    room.add(mess.waste_bin(), 1.6, 3.3)
    room.add(clutter.bag(CHARCOAL), 2.45, 1.3, turn=70)
    room.add(plants.snake_plant(rng), 0.35, 0.35)
    for x, y in product((1.5, 4.5), (1.5, 3.5, 5.5)):
        room.suspend(lamps.ceiling_panel(), x * TILE, y * TILE)
    room.suspend(overhead.smoke_alarm(), 3.5 * TILE, 1.5 * TILE)
    return room


def studio(rng: Random) -> Room:
    ochre = "#b5a47c"
    room = Room(rng, "#dcdbd8", (CHARCOAL, ochre, CLAY, SLATE))
    surfaces.boards(room.floor, rng, "#ab9f8a", 0.22)
    room.floor_gloss = 0.8
    ceilings.slab(room.ceiling, rng)
    for wall in (room.back, room.left):
        surfaces.bricks(wall, rng, ("#dedcd6",), "#c9c7c0", 0.025)
    room.right.door(fittings.door(CHARCOAL, INK, glazed=True), 4.1)
    room.wear(2)
    room.left.hang(fittings.pinboard(rng, 2.4, 1.15, room.palette), 2.5, 1.7, BIRCH)
    room.right.art(fittings.floor_plan, (1.0, 0.75), 2.5, 1.8)
    room.right.art(artwork.skyline, (0.6, 0.9), 1.3, 1.8)
    room.back.art(artwork.ink, (0.9, 1.2), 3.2, 1.8)

    room.back.add(storage.rack(1.1, 6, BIRCH, storage.home_stock(rng, room.palette)), 0.68)
    room.back.add(
        storage.rack(1.1, 6, BIRCH, storage.office_stock(rng, (WHITE, CHARCOAL, GREY))), 1.84
    )
    plans = storage.cabinet((1.2, 0.6, 0.85), GREY, (1, 6), wood(BIRCH), 0.1)
    room.back.add(
        plans.holding(lamps.desk_lamp(INK).at(0.4, 0, 0, -40), clutter.pile(rng, 3).at(-0.2)), 3.2
    )
    table = tables.trestle_table(1.9, 0.95, BIRCH, INK).holding(
        belongings.town_model(rng).at(-0.35, 0, 0, 12),
        mess.litter(rng, 4, 0.12).scaled(1.8).at(0.4, -0.05),
        clutter.cup().at(0.75, 0.25),
    )
    room.add(table, 2.35, 1.45, turn=-3)
    room.add(seating.stool(0.55, wood(OAK)), 2.0, 2.2)
    room.add(seating.stool(0.55, wood(OAK)), 3.55, 1.2, turn=20)
    desk = tables.trestle_table(1.6, 0.75, BIRCH, INK) + tables.workstation(rng, room.palette)
    room.left.add(desk + lamps.desk_lamp(WHITE).at(0.62, 0.2, TOP, -35), 2.9)
    room.add(seating.desk_chair(CHARCOAL), 1.15, 2.9, turn=-60)
    room.add(clutter.basket(INK, 0.17, 0.45), 3.7, 3.0)
    for turn in (0, 100, 200, 290):
        room.add(
            belongings.roll(rng.uniform(0.75, 1), 0.035, PAPER).tilted(7).at(0, 0.03, 0.06),
            3.7,
            3.0,
            turn=turn,
        )
    room.add(belongings.carton(rng, 0.5, 0.35, opened=True), 2.9, 3.6, turn=-15)
    room.add(plants.broadleaf(rng, 1.1, CLAY), 0.6, 0.75)
    room.suspend(overhead.duct(4.8), 3.3, 2.55, 90)
    room.suspend(overhead.cable_tray(4.8), 0.6, 2.55, 90)
    room.suspend(lamps.strip_pendant(1.6, 0.55), 2.1, 1.45)
    room.suspend(lamps.strip_pendant(1.6, 0.55), 1.8, 3.4)
    return room


def private(rng: Random) -> Room:
    bottle, navy = "#525e56", "#4c525c"
    room = Room(rng, "#d3cec2", (bottle, OATMEAL, LEATHER, navy))
    room.floor.paste(textiles.wool_rug(rng, 4, 5, "#968f82"), 2, 2.5)
    textiles.lay(room.floor, textiles.persian_rug(rng, 2.2, 2.8, navy, LEATHER), 2, 2.8, 90)
    surfaces.veneer(room.back, rng, "#846f5a", 2 / 3)
    for wall in (room.left, room.right):
        surfaces.wainscot(wall, "#846f5a", pitch=0.625)
    room.trim(WALNUT)
    room.right.door(fittings.door(TEAK, WALNUT), 3.7)
    ceilings.slot(room.ceiling, 2, 0.4, 2.4)
    room.wear(0.5)
    room.back.art(artwork.landscape, (1.3, 0.85), 2, 1.8, BRASS)
    room.left.art(artwork.colour_field, (1.2, 0.85), 1.6, 1.75, WALNUT)
    for y in (1.2, 1.75, 2.3):
        room.right.art(artwork.skyline, (0.36, 0.46), y, 1.7)

    for x in (0.55, 3.45):
        room.back.add(
            storage.bookcase(
                0.9, 6, WALNUT, storage.home_stock(rng, (CREAM, BRASS, bottle, WHITE))
            ),
            x,
        )
    desk = storage.cabinet((0.45, 0.75, 0.7), WALNUT, (1, 1), feet=0.12).paired(1.3)
    desk += box(0.9, 0.03, 0.4, wood(WALNUT)).at(0, -0.28, 0.3)
    desk = desk.holding(slab(1.9, 0.9, 0.04, wood(WALNUT))).holding(
        screens.laptop(rng).at(0, 0.1, 0, 170),
        lamps.table_lamp(BRASS).at(-0.7, 0.1),
        clutter.pile(rng, 5, (PAPER, OATMEAL)).at(0.7, -0.1),
        mess.litter(rng, 4, 0.25).at(0.2, -0.15),
    )
    room.add(desk, 2, 3.3)
    room.add(seating.desk_chair(INK).scaled(1.15), 2.1, 4.15, turn=-15)
    room.add(seating.tub_chair(LEATHER, WALNUT), 1.55, 2.35, turn=160)
    room.add(seating.tub_chair(LEATHER, WALNUT), 2.55, 2.3, turn=215)
    sofa = seating.sofa(rng, 2, "#66696c", (CREAM,))
    room.left.add(sofa + mess.heap(rng, INK, 0.6).at(0.3, -0.15, 0.47), 1.5, out=0.04)
    room.add(lamps.floor_lamp(), 0.35, 2.65)
    cupboard = storage.cabinet((1.3, 0.4, 0.8), WALNUT, (3, 1), feet=0.15)
    room.right.add(
        cupboard.holding(
            lamps.table_lamp(bottle).at(0.4),
            clutter.bottle("#80603a").at(-0.3),
            clutter.glass().at(-0.12),
        ),
        1.8,
    )
    room.add(plants.snake_plant(rng, BRASS), 3.6, 0.5)
    for wall in (room.left, room.right):
        wall.add(lamps.cove(4.5), 2.3, 2.72)
    for x, y in product((1.3, 2.7), (1.2, 2.8, 4.3)):
        room.suspend(lamps.downlight(), x, y)
    return room


def meeting(rng: Random) -> Room:
    room = Room(rng, "#e0dfdb", (SLATE, CLAY, OATMEAL, CHARCOAL))
    surfaces.carpet_tiles(room.floor, rng, ("#6c7073", "#74787a"))
    ceilings.planks(room.ceiling, rng, "#d9dad8")
    surfaces.slats(room.back, rng, "#b0a086")
    room.left.fill("#a5adac")
    room.trim(CHARCOAL)
    room.right.door(fittings.door(OAK, glazed=True), 4.1)
    room.wear()
    room.right.hang(fittings.whiteboard(rng, 2.0, 1.1), 2.1, 1.6, STEEL)
    for y, style in ((1.1, artwork.photograph), (2.2, artwork.skyline), (3.3, artwork.photograph)):
        room.left.art(style, (0.72, 0.94), y, 1.7, WHITE)

    room.back.add(screens.display(rng, 1.7), 2, 1.2)
    cupboard = storage.cabinet((1.9, 0.4, 0.68), WHITE, (4, 1), wood(OAK), 0.14)
    room.back.add(cupboard.holding(clutter.pile(rng, 2).at(-0.6), plants.herb(rng, INK).at(0.7)), 2)
    table = box(0.6, 0.08, TOP - 0.04, INK).at(0, -0.8) + box(0.6, 0.08, TOP - 0.04, INK).at(0, 0.8)
    table = table.holding(slab(1.2, 2.8, 0.04, wood(OAK), 0.35))
    room.add(
        table.holding(
            clutter.bottle("#a4b2b6").at(0.05, 0.2), screens.laptop(rng).at(-0.3, -0.7, 0, -70)
        ),
        2,
        2.45,
    )
    for y, side in product((1.6, 2.45, 3.3), (-1, 1)):
        room.add(
            seating.tub_chair("#85837e", STEEL),
            2 + side * rng.uniform(0.75, 1.1),
            y,
            turn=-90 * side + rng.uniform(-35, 35),
        )
        room.add(
            tables.papers(rng) + clutter.cup().at(0.22, 0.1),
            2 + side * 0.36,
            y + 0.12,
            TOP,
            90 * side,
        )
    room.add(seating.tub_chair(CHARCOAL, STEEL), 2.1, 0.72, turn=200)
    room.add(plants.fig(rng, 1.9, INK), 0.55, 4.4)
    room.add(
        tables.easel(fittings.whiteboard(rng, 0.7, 0.9).picture(), STEEL), 3.35, 4.35, turn=-25
    )
    room.add(plants.snake_plant(rng), 3.62, 0.45)
    room.suspend(lamps.ring_pendant(0.55, 0.5), 2, 1.6)
    room.suspend(lamps.ring_pendant(0.38, 0.65), 2, 2.9)
    room.suspend(overhead.air_conditioner(), 3.1, 3.7)
    return room
