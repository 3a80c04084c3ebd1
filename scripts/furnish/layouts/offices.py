"""Three offices and a meeting room."""

from itertools import product

from ..colours import BIRCH, BRASS, CLAY, CREAM, INK, OAK, PAPER, STEEL, TEAK, WALNUT, WHITE, Random
from ..model import Finish
from ..paint import artwork, fittings, surfaces, textiles
from ..paint.canvas import steps
from ..paint.textiles import wood
from ..pieces import belongings, clutter, lamps, plants, seating, storage, tables
from ..pieces.tables import TOP
from ..room import Room
from ..shapes import box, mat, slab


def open_plan(rng: Random) -> Room:
    blue, lime = "#3f7096", "#a9b84c"
    room = Room(rng, "#e4e5e3", (blue, lime, "#e08a3a", "#44484f"))
    surfaces.carpet_tiles(room.floor, rng, ("#858a90", "#858a90", "#767c84", "#6c8298"))
    surfaces.ceiling_grid(room.ceiling, rng)
    room.back.fill("#7fa3bc")
    room.trim("#8b8e91")
    room.back.door(fittings.door(OAK, glazed=True), 3.2)
    fittings.clock(room.back, 3.2, 2.5, 0.16)
    room.left.hang(fittings.whiteboard(rng, 1.8, 1.05), 2.6, 1.65, STEEL)
    room.right.art(artwork.geometric, (0.9, 0.9), 1.6, 1.8, WHITE)
    room.right.hang(fittings.pinboard(rng, 1.1, 0.75, room.palette), 3.1, 1.75, STEEL)
    room.left.art(artwork.arches, (0.55, 0.75), 0.95, 1.75)
    room.back.art(artwork.skyline, (1.0, 0.65), 1.85, 1.85, WHITE)

    for x, y in product((0.76, 3.24), (1.5, 3.2)):
        desk = tables.desk(1.45, 0.72, wood(BIRCH)) + tables.workstation(rng, room.palette)
        desk += box(1.4, 0.03, 0.34, lime if y < 2 else blue).at(0, 0.36, TOP)
        room.add(desk, x, y)
        room.add(
            seating.desk_chair("#44484f"),
            x + rng.uniform(-0.15, 0.15),
            y - 0.62,
            turn=rng.uniform(125, 235),
        )
    room.add(plants.herb(rng, WHITE), 1.35, 1.7, TOP)
    room.add(clutter.binders(rng, 0.22, room.palette), 2.68, 3.38, TOP)
    room.back.add(
        storage.bookcase(1.0, 5, WHITE, storage.office_stock(rng, room.palette), 0.39), 0.6
    )
    cupboard = storage.cabinet((1.2, 0.45, 0.85), WHITE, (2, 3), wood(BIRCH))
    room.back.add(
        cupboard + (belongings.printer().at(-0.25) + plants.herb(rng).at(0.35)).at(z=0.85), 1.8
    )
    room.right.add(belongings.water_cooler(), 4.2)
    room.add(plants.snake_plant(rng), 0.35, 0.35)
    for x, y in product((1, 3), (1, 7 / 3, 11 / 3)):
        room.suspend(lamps.ceiling_panel(), x, y)
    return room


def studio(rng: Random) -> Room:
    yellow, red = "#e3b52f", "#cf5238"
    room = Room(rng, "#dfdedb", ("#33465e", yellow, red, "#7fa09a"))
    surfaces.boards(room.floor, rng, "#b8a586", 0.22)
    surfaces.concrete(room.ceiling, rng, "#c4c2bc")
    for wall in (room.back, room.left):
        surfaces.bricks(wall, rng, ("#e6e3dc",), "#c4c1ba", 0.025)
    room.right.rect(3.3, 0, 1.7, 3, yellow)
    room.right.door(fittings.door(yellow, INK, glazed=True), 4.1)
    room.left.hang(fittings.pinboard(rng, 2.4, 1.15, room.palette), 2.5, 1.7, BIRCH)
    room.right.art(fittings.floor_plan, (1.0, 0.75), 2.5, 1.8)
    room.right.art(artwork.geometric, (0.6, 0.9), 1.3, 1.8)
    room.back.art(artwork.geometric, (0.9, 1.2), 3.2, 1.8)

    room.back.add(storage.rack(1.1, 6, BIRCH, storage.home_stock(rng, room.palette)), 0.68)
    room.back.add(storage.rack(1.1, 6, BIRCH, storage.office_stock(rng, room.palette)), 1.84)
    plans = storage.cabinet((1.2, 0.6, 0.85), red, (1, 6), wood(BIRCH), 0.1)
    room.back.add(
        plans
        + (lamps.desk_lamp(INK).at(0.4, 0, 0, -40) + clutter.pile(rng, 3).at(-0.2)).at(z=0.85),
        3.2,
    )
    things = belongings.town_model(rng).at(-0.35, 0, 0, 12) + tables.papers(rng).scaled(1.8).at(
        0.4, -0.1
    )
    room.add(
        tables.trestle_table(1.9, 0.95, BIRCH, INK)
        + (things + clutter.cup(red).at(0.75, 0.25)).at(z=TOP),
        2.35,
        1.45,
        turn=-3,
    )
    room.add(seating.stool(0.55, yellow), 2.0, 2.2)
    room.add(seating.stool(0.55, red), 3.55, 1.2, turn=20)
    desk = tables.trestle_table(1.6, 0.75, BIRCH, INK) + tables.workstation(rng, room.palette)
    room.left.add(desk + lamps.desk_lamp(yellow).at(0.62, 0.2, TOP, -35), 2.9)
    room.add(seating.desk_chair("#33465e"), 1.15, 2.9, turn=-60)
    room.add(clutter.basket(INK, 0.17, 0.45), 3.7, 3.0)
    for turn in (0, 100, 200, 290):
        room.add(
            belongings.roll(rng.uniform(0.75, 1), 0.035, PAPER).tilted(7).at(0, 0.03, 0.06),
            3.7,
            3.0,
            turn=turn,
        )
    room.add(plants.broadleaf(rng, 1.1, CLAY), 0.6, 0.75)
    room.suspend(belongings.duct(4.9), 3.3, 2.52)
    room.suspend(lamps.strip_pendant(1.6, 0.65), 2.2, 1.45)
    room.suspend(lamps.strip_pendant(1.6, 0.65), 1.6, 3.4)
    return room


def private(rng: Random) -> Room:
    bottle, leather = "#3f6154", "#8a4f30"
    room = Room(rng, "#d9d3c2", (bottle, "#c9a050", leather, "#39465e"))
    surfaces.carpet_tiles(room.floor, rng, ("#a39a88",))
    textiles.lay(room.floor, textiles.persian_rug(rng, 2.2, 2.8, "#39465e", leather), 2, 2.8, 90)
    surfaces.tiles(room.ceiling, rng, (WHITE,), 1.0, "#bdb9b0")
    room.back.fill("#96714f")
    room.back.mottle(rng, 0.05, 0.02, 0.9)
    for x, (y, height) in product(steps(0.06, 4, 2 / 3), ((0.2, 0.7), (1.0, 1.8))):
        room.back.inset(x, y, 0.55, height, "#a07a55")
    for wall in (room.left, room.right):
        surfaces.wainscot(wall, "#96714f", pitch=0.625)
    room.trim(WALNUT)
    room.right.door(fittings.door(TEAK, WALNUT), 3.7)
    room.back.art(artwork.landscape, (1.3, 0.85), 2, 1.8, BRASS)
    room.left.art(artwork.colour_field, (1.2, 0.85), 1.6, 1.75, WALNUT)
    for y in (1.2, 1.75, 2.3):
        room.right.art(fittings.floor_plan, (0.36, 0.46), y, 1.7)

    for x in (0.55, 3.45):
        room.back.add(
            storage.bookcase(
                0.9, 6, WALNUT, storage.home_stock(rng, (CREAM, BRASS, bottle, WHITE))
            ),
            x,
        )
    desk = storage.cabinet((0.45, 0.75, 0.7), WALNUT, (1, 1), feet=0.12).paired(1.3)
    desk += box(0.9, 0.03, 0.4, wood(WALNUT)).at(0, -0.28, 0.3) + slab(
        1.9, 0.9, 0.04, wood(WALNUT)
    ).at(z=0.7)
    things = (
        mat(0.8, 0.5, bottle)
        + tables.laptop(rng).at(0, 0.1, 0.004, 170)
        + lamps.table_lamp(BRASS).at(-0.7, 0.1)
    )
    things += clutter.pile(rng, 3).at(0.65, -0.1) + tables.papers(rng).at(0.35, 0.1, 0.004)
    room.add(desk + things.at(z=TOP), 2, 3.3)
    room.add(seating.desk_chair("#3a3836").scaled(1.15), 2.1, 4.15, turn=-15)
    room.add(seating.tub_chair(bottle, WALNUT), 1.55, 2.35, turn=160)
    room.add(seating.tub_chair(bottle, WALNUT), 2.55, 2.3, turn=215)
    room.left.add(seating.sofa(rng, 2, "#46546c", (CREAM, "#c9a050")), 1.5, out=0.04)
    room.add(lamps.floor_lamp(), 0.35, 2.65)
    cupboard = storage.cabinet((1.3, 0.4, 0.8), WALNUT, (3, 1), feet=0.15)
    room.right.add(
        cupboard
        + (
            lamps.table_lamp(bottle).at(0.4)
            + clutter.bottle("#a86a28").at(-0.3)
            + clutter.cup().at(-0.12)
        ).at(z=0.8),
        1.8,
    )
    room.add(plants.snake_plant(rng, BRASS), 3.6, 0.5)
    room.suspend(lamps.drum_pendant(0.42, 0.15), 2, 2.5)
    return room


def meeting(rng: Random) -> Room:
    orange, petrol = "#cf7436", "#35666e"
    room = Room(rng, "#e5e4e0", (petrol, orange, "#e0c070", "#44484f"))
    surfaces.carpet_tiles(room.floor, rng, ("#70767a", "#7b8184"))
    surfaces.ceiling_grid(room.ceiling, rng)
    surfaces.slats(room.back, rng, "#c0a47e")
    room.left.fill("#6f9a9c")
    room.trim("#55585e")
    room.right.door(fittings.door(OAK, glazed=True), 4.1)
    room.right.hang(fittings.whiteboard(rng, 2.0, 1.1), 2.1, 1.6, STEEL)
    for y, style in ((1.1, artwork.arches), (2.2, artwork.skyline), (3.3, artwork.abstract)):
        room.left.art(style, (0.72, 0.95), y, 1.7, WHITE)

    slide = Finish(fittings.dashboard(rng, 1.7, 1.0).picture(), tables.SCREEN_GLOW)
    room.back.add(tables.screen(1.7, slide), 2, 1.2)
    cupboard = storage.cabinet((1.9, 0.4, 0.68), WHITE, (4, 1), wood(OAK), 0.14)
    room.back.add(
        cupboard + (clutter.pile(rng, 2).at(-0.6) + plants.herb(rng, INK).at(0.7)).at(z=0.68), 2
    )
    table = slab(1.2, 2.8, 0.04, wood(OAK), 0.35).at(z=TOP - 0.04)
    table += box(0.6, 0.08, TOP - 0.04, INK).at(0, -0.8) + box(0.6, 0.08, TOP - 0.04, INK).at(
        0, 0.8
    )
    table += (
        clutter.bottle("#a9c8d0").at(0.05, 0.2) + tables.laptop(rng).at(-0.3, -0.7, 0, -70)
    ).at(z=TOP)
    room.add(table, 2, 2.45)
    for y, side in product((1.6, 2.45, 3.3), (-1, 1)):
        chair = seating.tub_chair(orange)
        room.add(
            chair, 2 + side * rng.uniform(0.75, 0.98), y, turn=-90 * side + rng.uniform(-25, 25)
        )
        room.add(
            tables.papers(rng) + clutter.cup().at(0.22, 0.1),
            2 + side * 0.36,
            y + 0.12,
            TOP,
            90 * side,
        )
    room.add(seating.tub_chair(petrol), 2.1, 0.72, turn=200)
    room.add(plants.fig(rng, 1.9, INK), 0.55, 4.4)
    room.add(
        tables.easel(fittings.whiteboard(rng, 0.7, 0.9).picture(), STEEL), 3.35, 4.35, turn=-25
    )
    room.add(plants.snake_plant(rng), 3.62, 0.45)
    room.suspend(lamps.ring_pendant(0.5, 0.6), 2, 1.8)
    room.suspend(lamps.ring_pendant(0.38, 0.72), 2, 3.05)
    return room
