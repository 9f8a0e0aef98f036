"""The plan of the flat. X runs east and Y north.

    +-----------+-------------+
    |  0 Study     1 Kitchen  |
    +----  -+  -+--   -+  ----+
    |   4        3         2  |
    |Bedroom|  Lounge  |Garden|
    +-------+----------+------+
"""
import furniture as f
from shapes import Box, Material, Piece
from shell import CEILING, SILL, Room, add_window, connect
from textures import flagstones, planks, with_rug

EAST, NORTH, WEST = 90, 180, 270  # turns that make an object face that way


def between(west: float, south: float, east: float, north: float) -> Box:
    return (west, south, 0), (east, north, CEILING)


def study() -> list[Piece]:
    return [
        f.bookcase("Bookcase01", 100, 6).at(56, 883),
        f.bookcase("Bookcase02", 100, 6).at(161, 883),
        f.table("Desk", f.OAK, f.IRON, 170, 72, 76).at(335, 858),
        f.computer("Computer").at(340, 862, 76),
        f.lamp("DeskLamp", 44, 13).at(272, 872, 76),
        f.book_pile("Notebooks").at(395, 850, 76, 15),
        f.chair("DeskChair", f.WALNUT, f.RUST).at(330, 795, 0, 200),
        f.cabinet("PlanChest", f.WALNUT, f.OAK, (110, 50, 88), 1, 4).at(510, 871),
        f.plant("Study_Fern", f.WHITE, 52, 7).at(540, 866, 88),
        f.picture("SeaChart", f.CHART, 84, 56).at(505, 900, 145),
        f.sofa("ReadingChair", f.RUST, f.WHITE, 1).at(85, 740, 0, 60),
        f.round_table("GlobeStand", f.WALNUT, 24, 60).at(185, 775),
        f.globe("Globe", 21, "GlobeStand").at(185, 775, 60),
        f.lamp("ReadingLamp", 155, 21).at(32, 660),
        f.bookcase("Bookcase03", 120, 3).at(17, 555, 0, EAST),
    ]


def kitchen() -> list[Piece]:
    chairs = [(1135, 785, 0, 0), (1205, 790, 0, -10), (1135, 668, 0, NORTH), (1205, 664, 0, NORTH + 8)]
    return [
        f.cabinet("Fridge", f.WHITE, f.WHITE, (68, 62, 182), 1, 2).at(656, 866),
        f.cabinet("Counter", f.SAGE, f.OAK, (220, 60, 90), 4, 1).at(804, 868),
        f.sink("Sink").at(815, 866, 90),
        f.stove("Stove").at(951, 868),
        f.cabinet("Drawers", f.SAGE, f.OAK, (70, 60, 90), 1, 3).at(1023, 868),
        f.panel("Splashback", f.TILES, 172, 75).at(972, 900, 90),
        f.plant("Basil", f.CLAY, 36, 6).at(722, 872, 90),
        f.bowl("MixingBowl", f.WHITE, 15).at(1025, 862, 90),
        f.picture("Kitchen_Sunset", f.HILLS, 70, 54).at(616, 735, 130, EAST),
        f.shelf_of_jars("Jars", 96).at(1112, 889, 150),
        f.table("DiningTable", f.OAK, f.OAK, 160, 88, 76).at(1170, 727),
        f.bowl("FruitBowl", f.TEAL, 19).at(1170, 727, 76),
        *(f.chair(f"DiningChair{i + 1:02}", f.WALNUT, f.OCHRE).at(*place) for i, place in enumerate(chairs)),
        f.cabinet("Island", f.SAGE, f.WHITE, (150, 62, 90), 3, 1).at(850, 705),
        f.book_pile("Cookbooks").at(810, 705, 90, -20),
        f.bowl("SaladBowl", f.RUST, 16).at(885, 708, 90),
    ]


def garden_room() -> list[Piece]:
    return [
        f.table("PottingBench", f.OAK, f.SAGE, 160, 56, 84).at(1205, 428),
        f.panel("Trellis", f.LATTICE, 156, 120).at(1205, 458, 105),
        f.plant("Seedling01", f.CLAY, 46, 6).at(1152, 425, 84),
        f.plant("Seedling02", f.TEAL, 58, 7).at(1208, 422, 84),
        f.plant("Seedling03", f.CLAY, 40, 6).at(1260, 425, 84),
        f.round_table("TeaTable", f.WHITE, 42, 72).at(1150, 205),
        f.bowl("TeaBowl", f.OCHRE, 13).at(1150, 205, 72),
        f.chair("TeaChair01", f.IRON, f.TEAL).at(1085, 225, 0, 70),
        f.chair("TeaChair02", f.IRON, f.TEAL).at(1205, 250, 0, -50),
        f.plant("TreeFern01", f.CLAY, 112, 12).at(1046, 76),
        f.plant("TreeFern02", f.WHITE, 92, 11).at(1238, 64),
    ]


def lounge() -> list[Piece]:
    return [
        f.fireplace("Fireplace", CEILING).at(650, 442),
        f.picture("Sunset", f.HILLS, 84, 62).at(650, 424, 122),
        f.sofa("Sofa", f.TEAL, f.OCHRE, 3).at(500, 190, 0, EAST),
        f.sofa("Armchair01", f.OCHRE, f.WHITE, 1).at(800, 265, 0, WEST + 15),
        f.sofa("Armchair02", f.OCHRE, f.TEAL, 1).at(800, 125, 0, WEST - 25),
        f.table("CoffeeTable", f.GLASS, f.BRASS, 70, 120, 42).at(645, 195),
        f.book_pile("Magazines").at(645, 170, 42, 25),
        f.bowl("Dish", f.WHITE, 14).at(642, 222, 42),
        f.lamp("FloorLamp", 160, 22).at(428, 52),
        f.picture("Valley", f.VALLEY, 96, 60).at(396, 175, 125, EAST),
        f.plant("Lounge_Fern", f.WHITE, 72).at(755, 410),
    ]


def bedroom() -> list[Piece]:
    return [
        f.bed("Bed").at(135, 353),
        f.cabinet("Nightstand", f.OAK, f.OAK, (42, 38, 54), 1, 2).at(26, 438),
        f.lamp("BedsideLamp", 46, 14).at(26, 438, 54),
        f.picture("Bedroom_Sunset", f.HILLS, 90, 52).at(135, 460, 135),
        f.cabinet("BlanketChest", f.OAK, f.RUST, (110, 38, 44), 2, 1).at(135, 222),
        f.cabinet("Wardrobe", f.WHITE, f.OAK, (110, 56, 200), 2, 1).at(31, 64, 0, EAST),
        f.picture("Bedroom_Chart", f.CHART, 100, 64).at(380, 200, 125, WEST),
        f.chair("Bedroom_Chair", f.OAK, f.TEAL).at(335, 130, 0, WEST - 15),
        f.plant("Bedroom_Fern", f.CLAY, 74).at(328, 52),
    ]


def build() -> list[Room]:
    """The rooms, in the order of their ids."""
    oak, dark = planks(0xDCB488, 0xB88C5E), planks(0xB48458, 0x8C603E)
    rooms = [
        Room("Study", between(0, 476, 600, 900), Material("Green wall", 0x86A890),
             with_rug(dark, (140, 590, 470, 810), 0x35506E, 0xD8C8A0), study()),
        Room("Kitchen", between(616, 476, 1300, 900), Material("Cream wall", 0xF4E2B8),
             flagstones(0xF0EADC, 0x8C9CA0, 0xB0ACA4, 38), kitchen()),
        Room("Garden", between(972, 0, 1300, 460), f.BRICK,
             flagstones(0xD49870, 0xC88860, 0xE0D4C0, 41), garden_room()),
        Room("Lounge", between(396, 0, 956, 460), Material("Ivory wall", 0xEEDFC8),
             with_rug(oak, (520, 70, 790, 330), 0xA84434, 0xF0DCB4), lounge()),
        Room("Bedroom", between(0, 0, 380, 460), Material("Blue wall", 0x9CB8D0),
             with_rug(oak, (85, 120, 290, 370), 0xD4C8B0, 0x5C84A0), bedroom()),
    ]
    connect(rooms[0], rooms[1], 560, 650)
    connect(rooms[2], rooms[1], 1000, 1090)
    connect(rooms[3], rooms[0], 430, 520)
    connect(rooms[3], rooms[1], 810, 930)
    connect(rooms[3], rooms[2], 330, 420)
    connect(rooms[3], rooms[2], 70, 250, bottom=SILL)
    connect(rooms[4], rooms[0], 260, 350)
    connect(rooms[4], rooms[3], 330, 420)
    for room, side, start, end in ((0, "N", 260, 430), (0, "W", 650, 800), (1, "N", 740, 870), (1, "N", 1180, 1270),
                                   (1, "E", 650, 800), (2, "S", 1000, 1270), (2, "E", 70, 330), (3, "S", 430, 590),
                                   (3, "S", 700, 860), (4, "S", 110, 260), (4, "W", 160, 330)):
        add_window(rooms[room], side, start, end)
    return rooms
