"""A kitchen, two small flats, and the stairs that lead to them."""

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
    PACKETS,
    PAPER,
    SAGE,
    SLATE,
    STEEL,
    TEAK,
    WALNUT,
    WHITE,
    Random,
    pick,
    shade,
)
from ..model import glazed
from ..paint import artwork, ceilings, fittings, surfaces, textiles
from ..paint.canvas import Canvas, steps
from ..paint.textiles import creased, striped, wood
from ..pieces import (
    belongings,
    clothes,
    clutter,
    kitchen,
    lamps,
    mess,
    overhead,
    plants,
    screens,
    seating,
    stairs,
    storage,
    tables,
)
from ..pieces.tables import TOP
from ..room import Room
from ..shapes import box, faced, underside


def family_kitchen(rng: Random) -> Room:
    green = "#8b9488"
    room = Room(rng, "#dfddd6", (green, CLAY, OATMEAL, SLATE))
    surfaces.tiles(room.floor, rng, ("#bdb8ac", "#a39f96"), 0.4, "#8f8b82")
    room.floor_gloss = 1.3
    for wall in (room.left, room.right):
        surfaces.wainscot(wall, "#d0d0c6", 0.9, 0.31)
    room.trim(cornice=0.1)
    for wall, length, middle in ((room.back, 4, 2), (room.left, 2.4, 3.8)):
        splashback = Canvas(length, 0.7, WHITE)
        surfaces.bricks(splashback, rng, ("#e4e5e1",), "#b9bab5", 0.02)
        wall.paste(splashback, middle, 1.25)
    room.right.door(fittings.doorway(rng), 3.5)
    fittings.clock(room.right, 2.45, 2.25, 0.15)
    room.wear(2)
    room.right.hang(fittings.pinboard(rng, 0.5, 0.75, room.palette), 2.45, 1.5, OAK)
    room.left.art(artwork.botanical, (0.62, 0.9), 1.4, 1.7)

    top = wood(OAK)
    room.back.add(
        kitchen.units(1.5, green, top, (3, 1)).holding(kitchen.kettle(STEEL).at(0.4)), 0.78
    )
    room.back.add(kitchen.cooker(), 1.9)
    room.back.add(kitchen.extractor(1.28), 1.9, 1.7)
    things = kitchen.loaves().at(0.12, -0.08, 0, 8) + kitchen.pantry(rng, 0.7, PACKETS).at(0, 0.18)
    room.back.add(kitchen.units(0.9, green, top, (1, 3)).holding(things), 2.72)
    fridge = kitchen.fridge(rng, STEEL, (PAPER, CREAM))
    room.back.add(fridge.holding(plants.trailing(rng, 0.3, CLAY).at(0.1, -0.2)), 3.56, out=0.03)
    for x, width, doors in ((0.73, 1.4, 3), (2.76, 0.8, 2)):
        cupboard = storage.cabinet((width, 0.33, 0.85), "#d9d6cc", (doors, 1), WHITE)
        strip = underside(width - 0.1, 0.02, lamps.BULB)
        room.back.add(cupboard.holding(clutter.storage_box(CARDBOARD).at(0.2)) + strip, x, 1.6)
    plates = clutter.pile(rng, 4, (WHITE,), (0.2, 0.2, 0.02)).at(0.65, -0.1)
    things = kitchen.sink().at(0.15) + plants.herb(rng).at(-0.6, 0.1) + plates
    room.left.add(kitchen.units(1.72, green, top, (3, 1)).holding(things), 3.5)
    for height in (1.65, 2.05):
        room.left.add(storage.shelf(1.4, OAK, kitchen.pantry(rng, 1.3, BOOKS)), 3.45, height)
    cookbooks = clutter.books(rng, 0.45).at(-0.3) + plants.herb(rng, WHITE).at(0.35, -0.03)
    room.right.add(storage.shelf(1.2, OAK, cookbooks), 1.25, 1.5)
    room.right.add(storage.shelf(1.2, OAK, kitchen.pantry(rng, 1.1, BOOKS)), 1.25, 1.95)

    table = tables.table(1.5, 0.85, top, WHITE).holding(
        clutter.fruit_bowl().at(0.25),
        kitchen.pantry(rng, 0.5, PACKETS).at(-0.3, 0.1),
        mess.litter(rng, 3, 0.15).at(-0.4, -0.2),
        clutter.cup(green).at(0.55, -0.25),
    )
    room.add(table, 2.2, 1.7, turn=2)
    for x, y, turn in ((1.85, 2.25, 4), (2.6, 2.35, -14), (1.15, 1.65, 100), (3.2, 1.55, -105)):
        room.add(seating.chair(pick(rng, (WHITE, OAK))), x, y, turn=turn)
    room.add(clutter.bag(CARDBOARD).scaled(1.3), 1.1, 2.5, turn=20)
    for x in (1.8, 2.6):
        room.suspend(lamps.dome_pendant(WHITE, 0.85, 0.16), x, 1.7)
    room.suspend(lamps.track(1.8, 3, STEEL), 2, 3.6)
    room.suspend(plants.hanging(rng, 0.7), 0.55, 0.5)
    room.suspend(overhead.smoke_alarm(), 2.9, 0.8)
    return room


def empty(rng: Random) -> Room:
    fresh, old = "#b0bbbe", "#d2cdc0"
    room = Room(rng, old, (fresh, CLAY, INK, OAK))
    surfaces.boards(room.floor, rng, "#a08e76", 0.13)
    room.floor_gloss = 0.8
    ceilings.plasterwork(room.ceiling, 2, 2.2)
    ceilings.stain(room.ceiling, rng, 3.2, 1.2, 0.55)
    for along, width, height in ((1.6, 0.6, 0.8), (2.5, 0.9, 0.6), (3.7, 0.4, 0.5)):
        room.right.rect(along, 1.8 - height / 2, width, height, "#dcd8cd")  # where pictures hung
    room.wear(3)
    room.left.fill(fresh)
    room.back.rect(0, 0, 1.2, 3, fresh)
    for x in steps(1.1, 2.2, 0.17):
        low, high = (
            0.2 + rng.uniform(0, 0.3) + (x - 1.1) * 0.5,
            3.9 - x * 0.9 + rng.uniform(-0.2, 0.2),
        )
        room.back.line([(x, low), (x + 0.12, high)], 0.21, fresh + "d8")
    room.trim(cornice=0.12)
    room.back.door(fittings.doorway(rng), 3.1)
    dust_sheet = Canvas(2.1, 1.5, "#d2cec4").mottle(rng, 0.04, 0.5, 0.1)
    for x, y in rng.uniform(0.1, (2, 1.4), (25, 2)):
        dust_sheet.disc(x, y, rng.uniform(0.008, 0.035), fresh)
    room.floor.paste(dust_sheet, 1.25, 4.15, 4)

    room.add(belongings.stepladder(), 1.35, 3.95, turn=55)
    for x, y, z in ((0.5, 3.7, 0), (2.1, 4.3, 0), (2.33, 4.5, 0), (2.12, 4.32, 0.2)):
        room.add(belongings.paint_tin(fresh), x, y, z)
    room.left.add(storage.radiator(1.1), 2.0, out=0.03)
    for x, y, widths in (
        (3.5, 3.2, (0.65, 0.58, 0.45)),
        (3.45, 2.4, (0.62, 0.48)),
        (0.9, 1.1, (0.6, 0.46)),
    ):
        room.add(belongings.cartons(rng, widths), x, y)
    room.add(belongings.cartons(rng, (0.55,)).holding(lamps.table_lamp(CLAY)), 2.8, 2.9)
    room.add(plants.herb(rng, WHITE).scaled(1.5), 0.9, 1.1, 0.763)
    room.add(belongings.carton(rng, 0.55, 0.4, opened=True), 2.7, 1.3, turn=25)
    room.add(clutter.pile(rng, 5), 2.1, 1.05)
    room.add(mess.litter(rng, 6, 0.7), 2.0, 2.0)
    room.add(mess.heap(rng, CREAM, 0.9, 0.2), 0.8, 3.0)
    room.right.add(
        belongings.roll(1.9, 0.11, striped("#74544e", OATMEAL)).tilted(9).at(z=0.02), 4.3
    )
    room.right.add(clutter.photo(rng, room.palette, 0.95, OAK), 1.2)
    room.add(seating.chair(WHITE) + clutter.cup(CLAY).at(z=0.475), 1.6, 2.4, turn=25)
    room.suspend(lamps.globe(0.055, 0.5), 2, 2.2)
    return room


def studio(rng: Random) -> Room:
    """One room to sleep, work and wash clothes in."""
    room = Room(rng, "#dbd5c8", (SLATE, CLAY, SAGE, CHARCOAL))
    surfaces.boards(room.floor, rng, "#ad9b80", 0.1)
    room.floor_gloss = 0.9
    textiles.lay(room.floor, textiles.kilim(rng, 1.2, 1.8, (CLAY, OATMEAL, SLATE)), 1.9, 2.3, 8)
    ceilings.stain(room.ceiling, rng, 0.5, 2.8, 0.4)
    room.ceiling.line(
        [(2.1, 1.8), (2.1, 0.9), (4, 0.9)], 0.025, shade(WHITE, 0.86)
    )  # the lamp's wire
    for y, z in product((1.3, 1.65, 2.0, 2.35), (1.6, 2.0)):
        style = (artwork.photograph, artwork.landscape, artwork.ink)[rng.integers(3)]
        room.left.paste(
            style(rng, 0.22, 0.3, room.palette), y, z + rng.normal(0, 0.04), rng.normal(0, 3)
        )
    room.right.paste(artwork.abstract(rng, 0.7, 1.0, room.palette), 3.6, 1.8, 1)
    room.right.paste(artwork.skyline(rng, 0.6, 0.85, room.palette), 1.0, 1.9, -1)
    room.trim()
    room.back.door(fittings.door(), 1.75)
    room.wear(3)

    bed = seating.bed(rng, 1.2, WHITE, creased("#9ea6aa"), creased(CREAM), CLAY)
    room.back.add(bed + mess.heap(rng, CHARCOAL).at(0, -0.4, 0.62), 3.25)
    room.back.add(
        storage.wall_shelves(1.2, 2, BIRCH, storage.home_stock(rng, room.palette)), 3.25, 1.65
    )
    room.back.add(mess.coats(rng, 3, (CHARCOAL, SAGE, LEATHER)), 1.75, 1.85)
    wardrobe = storage.cabinet((1.0, 0.58, 2.05), WHITE, (2, 1), WHITE)
    room.back.add(wardrobe.holding(belongings.cartons(rng, (0.5,))), 0.58, out=0.02)
    desk = tables.desk(1.4, 0.65, wood(BIRCH), INK) + tables.workstation(rng, room.palette)
    room.left.add(desk + lamps.desk_lamp(INK).at(0.62, 0.2, TOP, -35), 1.8)
    room.add(
        seating.desk_chair(CHARCOAL) + mess.heap(rng, SAGE, 0.4).at(z=0.51), 1.05, 1.6, turn=-40
    )
    room.left.add(
        storage.cabinet((1.1, 0.4, 0.85), BIRCH, (2, 3)).holding(
            screens.television(rng, 0.95).at(turn=-12)
        ),
        3.4,
    )
    room.right.add(
        clothes.rail(rng, 1.0, (CHARCOAL, WHITE, SLATE, OATMEAL, SAGE), STEEL), 2.1, out=0.03
    )
    room.add(mess.drying_rack(rng, (WHITE, SLATE, CLAY)), 3.1, 0.7, turn=-10)
    for x, y, colour in ((2.3, 2.9, WHITE), (2.6, 1.7, SLATE)):
        room.add(mess.heap(rng, colour), x, y)
    room.add(mess.shoes(rng, WHITE), 1.6, 4.3, turn=20)
    room.add(mess.waste_bin(), 0.3, 0.85)
    room.add(clutter.pile(rng, 7).holding(lamps.table_lamp(SAGE)), 2.42, 4.65)
    room.right.add(lamps.fairy_lights(3.6), 2.6, 2.7, 0.03)
    room.suspend(overhead.pipe(4.9, WHITE, 0.1), 0.15, 2.52, 90)
    room.suspend(lamps.flush_dome(), 2.1, 1.8)
    room.suspend(overhead.smoke_alarm(), 2.9, 2.4)
    return room


def stairwell(rng: Random) -> Room:
    """It is seen through a door in the middle of its front."""
    paint, treads = "#d6d2c6", glazed("#8f8a80")
    room = Room(rng, paint, (SAGE, OATMEAL, SLATE, CLAY))
    surfaces.tiles(room.floor, rng, ("#bab4a6", "#86837c"), 1 / 3, "#7c7870")
    room.floor_gloss = 1.4
    room.floor.paste(textiles.wool_rug(rng, 1.4, 0.8, "#4c4740"), 2, 0.55)
    for wall in room.walls:
        surfaces.dado(wall, "#949a8e", 1.3)
    room.trim("#5f5e5a")
    room.back.door(fittings.door(TEAK, CREAM), 0.85)
    room.ceiling.rect(0, 3.0, 4, 2, shade(paint, 0.8))  # the well that the stairs climb into
    room.wear(3)
    room.right.hang(fittings.pinboard(rng, 0.8, 0.75, room.palette), 0.8, 1.7, STEEL)
    boxes = fittings.letterboxes(5, 3)
    room.left.add(
        faced(boxes.width, 0.14, boxes.height, GREY, glazed(boxes.picture(), 2)), 1.5, 1.15
    )

    # One flight climbs away from the door to a landing, and the next across the back wall.
    count, landing = 9, 9 * stairs.RISE
    room.add(stairs.flight(count, 1.5, treads, paint), 3.2, 1.5)
    room.add(stairs.banister(count, INK, wood(WALNUT)), 2.5, 1.5)
    room.add(
        box(1.52, 1.14, landing - 0.035, paint).holding(box(1.54, 1.14, 0.035, treads)), 3.2, 4.41
    )
    room.add(stairs.flight(8, 1.08, treads, paint), 2.44, 4.42, landing, 90)
    room.add(stairs.banister(2, INK, wood(WALNUT)), 2.44, 3.9, landing, 90)
    room.suspend(overhead.beam(3.98, 0.25, 0.25, paint), 2, 2.9)
    room.left.add(belongings.bicycle(SLATE, hung=False), 3.3, out=0.02)
    room.add(belongings.cartons(rng, (0.42, 0.3)), 0.35, 1.3)
    room.add(mess.litter(rng, 3, 0.25), 0.9, 1.5)
    room.add(plants.snake_plant(rng, CLAY), 2.1, 3.6)
    room.suspend(lamps.globe(0.16, 0.3, BRASS), 2, 1.3)
    room.right.add(lamps.sconce(), 4.3, 2.6)
    room.left.add(lamps.sconce(), 3.6, 2.1)
    return room
