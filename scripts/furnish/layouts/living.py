"""Living rooms, and a dining room."""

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
    WALNUT,
    WHITE,
    Random,
)
from ..model import glazed
from ..paint import artwork, ceilings, fittings, surfaces, textiles
from ..paint.canvas import steps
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
from ..pieces.tables import TOP
from ..room import Room
from ..shapes import box, padded


def nordic(rng: Random) -> Room:
    blush = "#b9a396"
    room = Room(rng, "#dcdbd6", (SLATE, OATMEAL, blush, SAGE))
    surfaces.boards(room.floor, rng, "#bfb19b")
    room.floor_gloss = 0.7
    textiles.lay(room.floor, textiles.berber_rug(rng, 2.1, 2.7, "#d4cfc3", CHARCOAL), 2.05, 3.2, 88)
    surfaces.boards(room.ceiling, rng, "#cfc6b6", 0.16, spread=0.8)
    room.back.fill("#b3b7ac")
    room.trim()
    room.right.door(fittings.doorway(rng), 4.1)
    room.wear()
    room.back.art(artwork.photograph, (0.92, 0.7), 1.5, 1.75, OAK)
    room.back.art(artwork.ink, (0.48, 0.66), 2.36, 1.95)
    room.back.art(artwork.botanical, (0.36, 0.44), 2.9, 1.7, OAK)
    room.back.art(artwork.skyline, (0.42, 0.32), 2.36, 1.35, WHITE)
    room.right.art(artwork.abstract, (0.75, 1.0), 2.95, 1.7, OAK)
    room.left.art(artwork.ink, (0.5, 0.7), 0.95, 1.8, OAK)
    ledge = clutter.books(rng, 0.4).at(-0.25) + clutter.photo(rng, room.palette).at(0.15)
    room.right.add(storage.shelf(1.0, OAK, ledge + clutter.vase(SLATE, 0.2).at(0.38)), 1.45, 1.75)

    sofa = seating.sofa(rng, 3, "#aeaca6", (OATMEAL, SLATE, striped(CREAM, GREY, count=15)), OAK)
    sofa += seating.throw(rng, 0.42, 0.18, 0.3, creased(blush)).at(0.98, -0.12, 0.62)
    room.back.add(sofa + mess.heap(rng, CHARCOAL).at(0.2, -0.15, 0.47), 2.05, out=0.05)
    coffee = tables.round_table(0.48, 0.42, wood(OAK), OAK).holding(
        mess.litter(rng, 3, 0.2, BOOKS),
        clutter.cup().at(0.1, -0.3),
        plants.flowers(rng, CREAM).at(0.25, 0.15),
    )
    room.add(coffee, 2.0, 3.15)
    room.add(seating.sofa(rng, 1, "#a39880", (CREAM,), OAK), 3.1, 1.55, turn=-62)
    room.add(seating.pouf(creased(GREY)), 1.45, 1.9)
    room.add(mess.shoes(rng, STONE), 2.45, 1.3, turn=40)
    room.left.add(
        storage.wall_shelves(1.0, 4, OAK, storage.home_stock(rng, room.palette)), 3.75, 0.7
    )
    room.left.add(plants.trailing(rng, pot=CLAY), 3.45, 2.235, 0.02)
    sideboard = storage.cabinet((1.5, 0.4, 0.6), OAK, (3, 2), feet=0.2)
    room.left.add(sideboard.holding(screens.television(rng, 1.15).at(turn=-8)), 2.2)
    room.add(plants.fig(rng, 1.9), 3.45, 4.42)
    room.add(plants.broadleaf(rng, 1.15, WHITE), 0.58, 0.7)
    room.add(lamps.tripod_lamp(OAK), 0.62, 4.66)
    room.add(lamps.floor_lamp(INK), 3.68, 2.2)
    room.suspend(lamps.tiered_pendant(0.4), 2.0, 2.2)
    room.suspend(overhead.smoke_alarm(), 2.9, 1.2)
    return room


def classic(rng: Random) -> Room:
    wine, navy, moss = "#74544e", "#464d59", "#777c6c"
    room = Room(rng, "#d3cdbf", (navy, OATMEAL, wine, moss))
    surfaces.chevrons(room.floor, rng, "#8a735b")
    room.floor_gloss = 1.3
    textiles.lay(room.floor, textiles.persian_rug(rng, 2.3, 3.1, wine, navy), 2.05, 2.5, 1)
    ceilings.plasterwork(room.ceiling, 2, 2.0)
    for wall in room.walls:
        surfaces.wainscot(wall, "#dcd8ce")
        surfaces.moulding(wall, "#dcd8ce", 2.5, 0.04)
    room.back.rect(1.25, 0, 1.5, 2.83, "#a3a497")
    room.trim(cornice=0.18)
    room.wear()
    room.back.hang(fittings.mirror(rng, 0.9, 1.0), 2, 1.95, BRASS)
    room.left.art(artwork.landscape, (1.25, 0.8), 2.7, 1.8, BRASS)
    room.right.art(artwork.portrait, (0.7, 0.96), 3.3, 1.85, BRASS)
    room.right.art(artwork.botanical, (0.4, 0.52), 2.4, 1.8, WALNUT)
    room.right.art(artwork.photograph, (0.4, 0.52), 1.8, 1.8, WALNUT)
    room.left.art(artwork.portrait, (0.46, 0.6), 1.15, 1.85, WALNUT)
    room.right.art(artwork.landscape, (0.7, 0.52), 0.9, 1.8, BRASS)

    mantel = clutter.candle().paired(1.1) + clutter.photo(rng, room.palette, frame=BRASS).at(0.25)
    room.back.add(storage.fireplace().holding(mantel, clutter.vase(navy).at(-0.25)), 2)
    for x in (0.68, 3.32):
        room.back.add(
            storage.bookcase(1.0, 5, "#dcd8ce", storage.home_stock(rng, room.palette), 0.42), x
        )
    sofa = seating.sofa(rng, 3, moss, (OATMEAL, checked(CREAM, wine)))
    room.left.add(sofa + mess.heap(rng, CREAM, 0.6).at(-0.1, -0.15, 0.47), 2.6, out=0.08)
    room.add(seating.sofa(rng, 1, LEATHER, (OATMEAL,)), 3.1, 3.4, turn=-48)
    room.add(clutter.pile(rng, 6), 2.75, 2.7)
    coffee = tables.table(1.0, 0.56, wood(WALNUT), WALNUT, 0.44).holding(
        clutter.pile(rng, 3).at(0.3), clutter.cup().at(-0.35, 0.1), mess.litter(rng, 3, 0.15)
    )
    room.add(coffee, 1.85, 2.55, turn=88)
    room.add(
        tables.round_table(0.27, 0.62, wood(WALNUT), WALNUT).holding(lamps.table_lamp(navy)),
        0.42,
        1.1,
    )
    chest = storage.cabinet((1.1, 0.42, 0.88), WALNUT, (2, 3), feet=0.14)
    room.right.add(
        chest.holding(lamps.table_lamp(CREAM).at(0.33), clutter.bowl(BRASS).at(-0.2)), 2.0
    )
    room.add(lamps.floor_lamp(), 3.68, 4.1)
    room.add(plants.broadleaf(rng, 1.3, CLAY), 3.4, 0.65)
    room.suspend(lamps.chandelier(0.65, 6), 2, 2.0)
    return room


def loft(rng: Random) -> Room:
    petrol, rust = "#4e6062", "#93705a"
    room = Room(rng, "#d8d6d0", (petrol, rust, CHARCOAL, OATMEAL))
    surfaces.concrete(room.floor, rng, "#96948f")
    room.floor_gloss = 1.2
    textiles.lay(room.floor, textiles.kilim(rng, 1.7, 2.4, (petrol, rust, OATMEAL)), 2.3, 3.3, -3)
    surfaces.boards(room.ceiling, rng, "#b5a894", 0.2)
    for wall in (room.back, room.right):
        surfaces.bricks(wall, rng, ("#94796b", "#866f65", "#9c8778"), "#a39c92")
        wall.wash("#c9c4ba", 0.3 * wall.clouds(rng, 1.1))  # what is left of the limewash
    room.wear(2)
    room.back.art(artwork.abstract, (1.5, 1.15), 2.55, 1.85, WHITE)
    room.left.art(artwork.colour_field, (0.9, 1.15), 1.05, 1.75, OAK)
    room.right.art(artwork.photograph, (0.6, 0.9), 1.9, 1.75)
    room.right.art(artwork.skyline, (0.6, 0.9), 2.7, 1.75)
    for y in steps(0.5, 5, 0.8):
        room.suspend(overhead.beam(3.98, 0.09, 0.17, wood("#7a6754")), 2, y)
    room.suspend(overhead.pipe(4.9, "#6a4c44", 0.22), 3.1, 2.52, 90)

    sofa = seating.sofa(rng, 3, LEATHER, (petrol, striped(CREAM, CHARCOAL, count=15)), INK)
    room.back.add(sofa + mess.heap(rng, STONE, 0.6).at(0.1, -0.15, 0.47), 2.55, out=0.05)
    room.back.add(storage.rack(0.95, 5, OAK, storage.home_stock(rng, room.palette)), 0.65)
    room.back.add(plants.trailing(rng), 1.0, 2.2)
    room.back.add(storage.shelf(0.95, OAK, clutter.vase(rust).at(-0.2), 0.3), 0.65, 2.2)
    coffee = tables.table(1.1, 0.6, wood(TEAK), INK, 0.38)
    room.add(
        coffee.holding(screens.laptop(rng).at(-0.2, turn=20), clutter.pile(rng, 2).at(0.3)),
        2.45,
        3.2,
        turn=4,
    )
    room.left.add(belongings.bicycle(petrol), 2.75, 1.15)
    media = storage.cabinet((1.5, 0.38, 0.55), TEAK, (3, 1), feet=0.16)
    room.left.add(
        media.holding(
            clutter.books(rng, 0.4, tallest=0.32).at(0.4), lamps.table_lamp(INK).at(-0.5)
        ),
        2.8,
    )
    room.right.add(belongings.guitar(), 3.3)
    room.add(lamps.tripod_lamp(INK), 3.68, 3.85)
    dining = tables.round_table(0.5, TOP, wood(BIRCH), INK).holding(
        clutter.bottle("#38453a").at(-0.1, 0.15),
        clutter.glass().at(0.2, -0.1),
        mess.litter(rng, 2, 0.2),
    )
    room.add(dining, 1.2, 1.1)
    room.add(seating.chair(TEAK, INK), 0.5, 1.2, turn=80)
    room.add(seating.chair(INK, INK), 1.85, 1.45, turn=-55)
    room.add(mess.shoes(rng, LEATHER), 2.4, 1.9, turn=-30)
    room.add(plants.fig(rng, 1.75, GREY), 3.42, 0.95)
    room.suspend(lamps.dome_pendant(INK, 0.85, 0.22), 1.2, 1.0)
    for x, y, drop in ((2.3, 2.5, 0.5), (2.55, 2.6, 0.75), (2.75, 2.4, 0.6)):
        room.suspend(lamps.globe(0.05, drop), x, y)
    return room


def with_television(rng: Random) -> Room:
    room = Room(rng, "#d6d3cd", (SLATE, OATMEAL, CHARCOAL, "#8c8078"))
    surfaces.boards(room.floor, rng, "#9a8e7e", 0.2)
    room.floor_gloss = 1.0
    textiles.lay(room.floor, textiles.wool_rug(rng, 2.0, 2.6, "#aaa69e"), 2.0, 3.0, 92)
    room.back.fill("#aeafad")
    room.trim()
    room.left.door(fittings.doorway(rng), 4.1)
    room.wear(1.5)
    room.left.art(artwork.skyline, (1.3, 0.8), 2.1, 1.75, WHITE)
    for y, z in ((1.3, 1.9), (1.8, 1.65), (2.25, 1.95), (2.7, 1.7)):
        room.right.art(artwork.photograph, (0.32, 0.42), y, z)

    room.back.add(screens.television(rng, 1.6, feet=False), 1.9, 1.05, 0.03)
    console = storage.cabinet((2.2, 0.4, 0.45), WHITE, (4, 1), wood(OAK))
    room.back.add(
        console.holding(
            box(0.9, 0.09, 0.07, INK),
            clutter.pile(rng, 3).at(-0.8),
            plants.herb(rng, WHITE).at(0.9),
        ),
        1.9,
    )
    room.back.add(storage.bookcase(0.7, 6, WHITE, storage.home_stock(rng, room.palette)), 3.55)
    sofa = seating.sofa(rng, 3, "#74777a", (OATMEAL, STONE, CREAM), INK)
    room.right.add(sofa + mess.heap(rng, CREAM, 0.8, 0.14).at(0.2, -0.2, 0.47), 2.6, out=0.05)
    room.add(padded(0.75, 0.62, 0.36, creased("#74777a")).at(z=0.05), 2.65, 1.95, turn=4)
    coffee = tables.table(1.0, 0.55, glazed(WHITE), WHITE, 0.42).holding(
        box(0.34, 0.34, 0.04, CARDBOARD).at(0.2, turn=15),
        clutter.bottle("#54402c", 0.22).at(-0.15, 0.1),
        clutter.cup().at(-0.3, -0.1),
    )
    room.add(coffee, 2.15, 3.0, turn=84)
    room.add(seating.sofa(rng, 1, OATMEAL, (SLATE,)), 0.95, 2.2, turn=150)
    room.add(clutter.basket(WHITE, 0.25) + mess.heap(rng, SLATE, 0.45).at(z=0.3), 0.6, 0.9)
    room.add(mess.shoes(rng), 1.8, 1.5, turn=70)
    room.add(lamps.floor_lamp(STEEL), 0.4, 4.65)
    room.add(plants.snake_plant(rng), 3.6, 0.8)
    room.suspend(overhead.fan(wood(WALNUT)) + lamps.flush_dome(0.13).at(z=-0.34), 2, 1.9)
    room.suspend(overhead.smoke_alarm(), 1, 3.2)
    return room


def dining(rng: Random) -> Room:
    blue = "#8e999c"
    room = Room(rng, "#c4c8c4", (blue, OATMEAL, WALNUT, CLAY))
    surfaces.chevrons(room.floor, rng, "#ab977a")
    room.floor_gloss = 1.1
    room.trim(cornice=0.15)
    room.back.door(fittings.doorway(rng, "#9a917f"), 3.1)
    room.wear()
    room.suspend(overhead.coffers(3.98, 4.98, 3, 4, WHITE), 2, 2.5)
    room.back.art(artwork.colour_field, (1.1, 1.0), 1.3, 1.85, OAK)
    room.left.hang(fittings.mirror(rng, 1.3, 0.85), 2.2, 1.75, BRASS)
    room.right.art(artwork.ink, (0.6, 0.8), 1.0, 1.75, OAK)
    for y in (1.1, 3.3):
        room.left.add(lamps.sconce(), y, 1.85)
    room.right.add(
        storage.wall_shelves(1.8, 4, WHITE, storage.home_stock(rng, room.palette)), 2.8, 0.95
    )

    sideboard = storage.cabinet((1.9, 0.45, 0.85), TEAK, (4, 1), feet=0.18)
    room.back.add(
        sideboard.holding(
            lamps.table_lamp(CREAM).at(-0.7), kitchen.pantry(rng, 0.6, BOOKS).at(0.5)
        ),
        1.3,
    )
    table = tables.table(1.9, 0.95, wood(OAK), OAK).holding(
        plants.flowers(rng, PAPER, blue),
        clutter.candle().paired(0.7),
        screens.laptop(rng).at(0.6, 0.15, 0, 30),
        mess.litter(rng, 4, 0.15).at(-0.6, -0.15),
        clutter.cup(blue).at(0.3, -0.3),
    )
    for x, side in product((-0.55, 0.1, 0.65), (-1, 1)):
        turn = 90 - 90 * side + rng.uniform(-18, 18)
        table += seating.chair(OATMEAL, WALNUT).at(x, side * rng.uniform(0.5, 0.75), 0, turn)
    room.add(table, 2, 2.2, turn=90)
    room.add(plants.fig(rng, 1.8, CLAY), 0.6, 3.9)
    room.add(clutter.bag(LEATHER), 3.0, 1.2, turn=30)
    room.left.add(storage.radiator(1.1), 2.2, out=0.03)
    room.suspend(lamps.branching_pendant(0.7, BRASS), 2, 1.9)
    return room
