"""Wide offices. Towers repeat and mirror them, so nothing in them stands out."""

from itertools import product

from ..colours import (
    BIRCH,
    BOOKS,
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
    SAGE,
    SLATE,
    STEEL,
    STONE,
    TEAK,
    WHITE,
    Random,
    pick,
    shade,
)
from ..model import Model, Paint, glazed, group
from ..paint import artwork, ceilings, fittings, surfaces, textiles
from ..paint.canvas import Canvas, centres, steps
from ..paint.ceilings import TILE
from ..paint.textiles import wood
from ..pieces import (
    belongings,
    clothes,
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
from ..room import HEIGHT, WIDE, Room
from ..shapes import box, faced, mat, underside


def _column(room: Room, x: float, y: float, paint: str) -> None:
    room.add(box(0.45, 0.45, HEIGHT - 0.012, paint), x, y)


def _place(room: Room, top: Paint, frame: str, chair: str) -> Model:
    """A desk, with its chair as it was left."""
    rng = room.rng
    seat = seating.task_chair(chair)
    if rng.random() < 0.25:
        seat += (
            clothes.garment(pick(rng, (INK, OATMEAL, SLATE)), 0.9)
            .scaled(1, 2, 0.7)
            .at(0, 0.3, 1.14)
        )
    seat = seat.at(rng.normal(0, 0.15), -rng.uniform(0.5, 0.8), 0, rng.normal(180, 35))
    return tables.desk(1.4, 0.72, top, frame) + tables.workstation(rng, room.palette) + seat


def _bench(room: Room, top: Paint, frame: str, chair: str, divider: str) -> Model:
    """Four desks, face to face. It runs inward from the window."""
    places = (
        _place(room, top, frame, chair).at(x, -0.38).at(turn=turn)
        for x, turn in product((-0.71, 0.71), (0, 180))
    )
    return (group(places) + box(2.8, 0.03, 0.32, divider).at(z=TOP)).at(turn=90)


def benches(rng: Random) -> Room:
    room = Room(rng, "#dedfdd", (SLATE, GREY, WHITE, CHARCOAL), WIDE)
    surfaces.carpet_tiles(room.floor, rng, ("#808386", "#787b7f", "#808386", "#6e7276"))
    ceilings.planks(room.ceiling, rng, "#dcdddc")
    for x in (1.7, 5, 8.3):
        ceilings.slot(room.ceiling, x, 0.45, 2.2)
    ceilings.sprinklers(room.ceiling)
    room.trim(GREY)
    room.back.paste(fittings.glass_partition(rng, 5.3), 3.0, 1.3)
    room.back.door(fittings.flush_door(BIRCH), 6.5)
    room.wear()
    room.back.add(lamps.exit_sign(), 6.5, 2.3)
    room.left.hang(fittings.whiteboard(rng, 2.0, 1.1), 2.6, 1.6, STEEL)
    room.right.art(artwork.photograph, (1.4, 0.95), 1.8, 1.75, WHITE)
    room.right.add(mess.coats(rng, 4, (CHARCOAL, OATMEAL, SLATE, INK)), 4.2, 1.8)
    room.back.art(artwork.skyline, (1.5, 0.8), 8.5, 1.95, WHITE)

    for x in (1.75, 5, 8.25):
        room.add(_bench(room, glazed(WHITE), WHITE, CHARCOAL, "#8e9698"), x, 2.15)
        cupboard = storage.cabinet((1.5, 0.42, 1.1), WHITE, (3, 1), wood(BIRCH))
        room.add(
            cupboard.holding(
                plants.herb(rng, WHITE).scaled(1.6).at(rng.uniform(-0.5, 0)),
                clutter.pile(rng, 3).at(0.4),
            ),
            x,
            3.85,
        )
        room.add(mess.waste_bin(), x + 0.95, 3.8)
    lockers = storage.cabinet((2.2, 0.45, 1.2), "#c9cac8", (5, 3), WHITE)
    room.back.add(lockers.holding(belongings.printer().at(0.6)), 8.6)
    _column(room, 3.35, 4.3, WHITE)
    room.add(plants.fig(rng, 1.9, GREY), 0.6, 5.2)
    for x, y in product((1.7, 5, 8.3), (1.5, 3.0, 4.5)):
        room.suspend(lamps.light_line(2.5), x, y)
    room.suspend(overhead.smoke_alarm(), 6.6, 2.2)
    return room


def cubicles(rng: Random) -> Room:
    cloth = "#a29e94"
    room = Room(rng, "#d9d6ce", (SLATE, CHARCOAL, WHITE, "#75524a"), WIDE)
    surfaces.carpet_tiles(room.floor, rng, ("#70747a", "#74787c"))
    ceilings.grid(room.ceiling, rng, "#dad9d3")
    for x, y in ((3.5, 2.5), (7.5, 5.5), (11.5, 2.5)):
        ceilings.vent(room.ceiling, x * TILE, y * TILE)
    ceilings.sprinklers(room.ceiling)
    room.trim(GREY)
    for x in (1.2, 6.6):
        room.back.door(fittings.door(OAK, GREY, glazed=True), x)
    fittings.clock(room.back, 5.2, 2.35, 0.15)
    room.wear(2)
    room.back.add(lamps.exit_sign(), 1.2, 2.3)
    room.back.hang(fittings.pinboard(rng, 1.5, 0.8, room.palette), 3.3, 1.95, STEEL)
    room.left.art(artwork.landscape, (0.9, 0.65), 2.4, 1.9, STEEL)
    room.right.hang(fittings.whiteboard(rng, 1.6, 1.0), 2.8, 1.8, STEEL)

    for x, y in product(centres(9.2, 5), (1.5, 3.7)):
        back = Canvas(1.7, 1.35, cloth)
        for along in rng.uniform(0.15, 1.55, 3):
            back.paste(Canvas(0.17, 0.23, PAPER), along, rng.uniform(1.0, 1.18), rng.normal(0, 4))
        cubicle = _place(room, wood(BIRCH), GREY, pick(rng, (CHARCOAL, "#4c5560")))
        cubicle += faced(1.7, 0.05, 1.35, cloth, back.picture()).at(0, 0.4)
        cubicle += box(0.05, 1.1, 1.35, shade(cloth, 0.92)).at(0.87, -0.12)
        room.add(cubicle, 5 + x, y)
    for x in (2.6, 3.5, 4.4):
        files = storage.cabinet((0.86, 0.45, 1.35), "#bdbab0", (1, 4), "#bdbab0")
        room.back.add(files.holding(clutter.binders(rng, rng.uniform(0.2, 0.6), room.palette)), x)
    for x in (8.2, 9.25):
        shelves = storage.bookcase(1.0, 5, "#bdbab0", storage.office_stock(rng, room.palette), 0.39)
        room.back.add(shelves.holding(clutter.storage_box(CARDBOARD, 0.4, 0.26)), x)
    room.back.add(belongings.water_cooler(), 5.5)
    room.add(plants.snake_plant(rng, GREY), 0.3, 0.45)
    for x, y in product((2, 6, 9, 13), (1.5, 4.5, 7.5)):
        room.suspend(lamps.troffer(), x * TILE, y * TILE)
    return room


def loft(rng: Random) -> Room:
    room = Room(rng, "#dad8d2", (CHARCOAL, OATMEAL, SAGE, WHITE), WIDE)
    surfaces.concrete(room.floor, rng, "#9a9892")
    room.floor_gloss = 1.2
    ceilings.slab(room.ceiling, rng, "#b9b7b2")
    surfaces.veneer(room.back, rng, "#bcae96", 1.25)
    room.back.paste(fittings.glass_partition(rng, 3.2), 8.1, 1.3)
    surfaces.bricks(room.left, rng, ("#d9d6cf",), "#c4c1ba", 0.025)
    room.wear()
    room.back.hang(fittings.whiteboard(rng, 2.0, 1.1), 5.0, 1.6, STEEL)
    room.left.art(artwork.abstract, (1.3, 1.0), 2.4, 1.75, BIRCH)
    room.right.hang(fittings.pinboard(rng, 2.0, 1.1, room.palette), 2.6, 1.7, BIRCH)

    for x in (1.9, 8.1):
        room.add(_bench(room, wood(OAK), INK, pick(rng, (CHARCOAL, GREY)), SAGE), x, 2.2)
        for y in (1.2, 3.2):
            room.suspend(lamps.strip_pendant(2.2, 0.55), x, y)
        room.suspend(overhead.raft(2.0, 1.1, 0.22, "#d9d7d0"), x, 2.2)
    table = tables.round_table(0.6, TOP, wood(OAK), INK).holding(
        screens.laptop(rng).at(0.2, turn=30), mess.litter(rng, 3, 0.2).at(-0.2)
    )
    chairs = (
        seating.side_chair(wood(OAK), INK).at(0, rng.uniform(0.65, 0.9)).at(turn=turn)
        for turn in (20, 130, 260)
    )
    room.add(table + group(chairs), 5, 1.8)
    room.back.add(seating.sofa(rng, 3, "#8a8d86", (OATMEAL,), INK), 5.0, out=0.05)
    for x in (0.9, 2.2):
        room.back.add(storage.rack(1.2, 5, OAK, storage.office_stock(rng, room.palette)), x)
    room.add(plants.fig(rng, 2.0, GREY), 3.4, 4.9)
    room.add(plants.broadleaf(rng, 1.3, GREY), 6.4, 3.7)
    for x in (3.4, 6.6):
        room.suspend(overhead.beam(5.9, 0.3, 0.25, "#b0aea9"), x, 3.04, 90)
    room.suspend(overhead.duct(9.9, 0.19), 5, 4.4)
    room.suspend(overhead.pipe(9.9, "#7a4c44", 0.3), 5, 0.6)
    room.suspend(overhead.cable_tray(5.7), 4.1, 3.1, 90)
    for y in (1.8, 5.1):
        room.suspend(lamps.dome_pendant(INK, 0.6, 0.24), 5, y)
    return room


def vacant(rng: Random) -> Room:
    """Stripped out between tenants."""
    room = Room(rng, "#c9c8c3", (GREY, STONE, CLAY, SLATE), WIDE)
    surfaces.concrete(room.floor, rng, "#96948e")
    room.floor_gloss = 0.7
    room.floor.wash("#7a7466", 0.4 * room.floor.clouds(rng, 1.5))  # old carpet glue
    ceilings.metal_deck(room.ceiling, rng, "#a9abab")
    for wall in room.walls:
        for x in steps(1.2, wall.width, 1.2):  # plasterboard, jointed but not painted
            wall.rect(x - 0.09, 0, 0.18, HEIGHT, "#deddd8")
            for y in steps(0.3, HEIGHT, 0.45):
                wall.disc(x - 0.6, y, 0.04, "#d9d8d3")
        wall.rect(0, 2.62, wall.width, 0.4, "#9c9b97")
    room.back.door(fittings.flush_door(GREY), 7.4)
    room.wear(4)
    room.back.add(lamps.exit_sign(), 7.4, 2.3)

    for x in (3.33, 6.67):
        _column(room, x, 3.2, "#adaba6")
        room.suspend(overhead.girder(5.9, "#77787a"), x, 3.04, 90)
    room.suspend(overhead.duct(9.9, 0.17), 5, 4.6)
    room.suspend(overhead.pipe(9.9, "#7a4c44", 0.33), 5, 2.2)
    room.suspend(overhead.cable_tray(5.7), 1.0, 3.1, 90)
    for x, y in product((1.8, 5, 8.3), (1.3, 3.7)):
        room.suspend(lamps.batten(), x, y)
        room.suspend(mess.cable(rng, rng.uniform(0.4, 1.1)), x + rng.uniform(-0.9, 0.9), y + 0.4)
    room.add(belongings.stepladder(), 2.2, 3.9, turn=40)
    room.add(clutter.pile(rng, 6, ("#c4c3bc", "#b4b3ac"), (2.2, 1.2, 0.04)), 4.9, 4.7)
    room.add(belongings.cartons(rng, (0.6, 0.5)), 9.1, 5.2)
    room.add(seating.task_chair(CHARCOAL), 8.2, 2.3, turn=50)
    room.add(belongings.paint_tin(WHITE).paired(0.3), 2.9, 4.5, turn=30)
    room.add(mess.heap(rng, CREAM, 1.3, 0.25), 1.0, 5.0)
    room.add(mess.litter(rng, 6, 1.5), 5.5, 2.0)
    return room


def lobby(rng: Random) -> Room:
    room = Room(rng, "#d3cfc6", (CHARCOAL, OATMEAL, SLATE, CLAY), WIDE)
    surfaces.marble(room.floor, rng, "#8f8c86")
    room.floor_gloss = 2.2
    for wall in (room.back, room.left):
        surfaces.marble(wall, rng, "#cfcabf", 1.5)
    surfaces.veneer(room.right, rng, "#8c7762")
    screen = Canvas(4.4, HEIGHT, TEAK)
    surfaces.slats(screen, rng, "#94795e")
    room.back.paste(screen, 3.0, HEIGHT / 2)
    for x in (6.6, 8.6):
        room.back.paste(fittings.lift_doors(rng), x, 1.2)
    room.back.rect(7.55, 1.05, 0.1, 0.22, CHARCOAL)
    for x in (1.7, 5, 8.3):
        ceilings.slot(room.ceiling, x, 0.35, 2.4)
    room.left.art(artwork.abstract, (2.2, 1.5), 2.8, 1.7, BRASS)
    room.right.art(artwork.photograph, (1.6, 1.1), 2.2, 1.75)
    textiles.lay(room.floor, textiles.wool_rug(rng, 2.2, 2.4, "#7f7c78"), 8.4, 1.9)

    stone = Canvas(3.2, 0.98, WHITE)
    surfaces.marble(stone, rng, "#dedbd4", 1.6)
    desk = (
        box(3.0, 0.5, 0.12, INK)
        .holding(faced(3.2, 0.7, 0.98, WHITE, glazed(stone.picture())))
        .holding(
            screens.monitor(rng).at(-0.6, 0.15, -0.1, 170),
            plants.flowers(rng, PAPER, CHARCOAL).scaled(1.6).at(1.2),
            lamps.table_lamp(BRASS).at(-1.3),
        )
    )
    room.add(desk + underside(3.0, 0.03, lamps.BULB).at(0, -0.3, 0.12), 3.0, 4.3)
    room.add(seating.task_chair(INK), 2.6, 5.15, turn=15)
    for x in steps(6.1, 9.3, 0.95):
        room.add(box(0.16, 1.0, 0.98, STEEL).holding(mat(0.16, 1.0, INK)), x, 4.3)
    room.right.add(seating.sofa(rng, 3, LEATHER, feet=STEEL), 1.9, out=0.1)
    room.add(
        tables.round_table(0.42, 0.38, glazed(WHITE), STEEL).holding(
            mess.litter(rng, 3, 0.15, BOOKS)
        ),
        8.3,
        1.9,
    )
    for y, turn in ((1.3, 110), (2.5, 70)):
        room.add(seating.tub_chair(OATMEAL, STEEL).scaled(1.15, 1.15, 1), 7.35, y, turn=turn)
    room.left.add(seating.bench(2.0, LEATHER, STEEL), 2.8, out=0.1)
    for x, y in ((0.7, 0.8), (0.7, 5.2)):
        room.add(plants.fig(rng, 2.2, CHARCOAL), x, y)
    room.suspend(overhead.baffles(4.4, 5.2, 20, wood("#94795e"), 0.12), 3.0, 3.38)
    for x, y, radius, drop in ((2.4, 2.0, 0.6, 0.45), (3.5, 2.3, 0.42, 0.62), (8.2, 1.9, 0.5, 0.5)):
        room.suspend(lamps.ring_pendant(radius, drop), x, y)
    for x, y in (
        (5.7, 5.55),
        (7.6, 5.55),
        (9.4, 5.55),
        (0.4, 2),
        (0.4, 3.6),
        (6.2, 1.4),
        (6.2, 3.2),
    ):
        room.suspend(lamps.downlight(), x, y)
    for x in (1.79, 3.0, 4.21):
        room.suspend(lamps.downlight().at(z=-0.08), x, 5.55)
    return room
