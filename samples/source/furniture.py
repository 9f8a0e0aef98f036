"""The materials and the furniture. Each function returns one object, standing on the origin and facing -Y."""
import itertools
import math

from shapes import Material, Piece

OAK = Material("Oak", image="oak.jpg", repeat=80, shine=0.1)
WALNUT = Material("Walnut", image="walnut.jpg", repeat=80, shine=0.15)
BRICK = Material("Brick", image="brick.jpg", repeat=96, bump="brick_height.png")
TILES = Material("Wall tiles", image="tiles.png", repeat=30, shine=0.4)
BOOKS = Material("Books", image="books.png", repeat=144)
QUILT = Material("Quilt", image="quilt.png", repeat=64)
LEAF = Material("Fern", image="fern.png", cut_out=True)
LATTICE = Material("Lattice", image="lattice.png", repeat=24, cut_out=True)
GARDEN = Material("View", image="view.jpg", glow=1)
HILLS = Material("Hills", image="hills.png")
VALLEY = Material("Valley", image="view.jpg")
CHART = Material("Chart", image="chart.png")
FIRE = Material("Fire", image="fire.png", glow=1)
GLASS = Material("Glass", 0xA8DCE6, transparency=0.65, shine=0.8)
SHADE = Material("Lampshade", 0xFFE2A8, glow=0.9)
SCREEN = Material("Screen", 0x9CC8E8, glow=1)
WHITE = Material("White paint", 0xF6F2E8)
PLASTER = Material("Plaster", 0xF6F2E8, glow=0.75)
IRON = Material("Iron", 0x34363C, shine=0.3)
STEEL = Material("Steel", 0xB4BAC0, shine=0.7)
BRASS = Material("Brass", 0xD0A048, shine=0.6)
CLAY = Material("Clay", 0xC46E48)
SOIL = Material("Soil", 0x40302A)
TEAL = Material("Teal cloth", 0x2F7C84)
OCHRE = Material("Ochre cloth", 0xE2A63C)
RUST = Material("Rust cloth", 0xB44C38)
SAGE = Material("Sage paint", 0x6E9684, shine=0.1)


def legs(piece: Piece, material: Material, width: float, depth: float, height: float, thickness: float) -> None:
    for x, y in itertools.product((-0.5, 0.5), repeat=2):
        piece.box(material, (x * width, y * depth, 0), (thickness, thickness, height), omit="Z")


def table(name: str, top: Material, frame: Material, width: float, depth: float, height: float) -> Piece:
    piece = Piece(name)
    legs(piece, frame, width - 12, depth - 12, height - 4, 5)
    piece.box(top, (0, 0, height - 4), (width, depth, 4))
    return piece


def round_table(name: str, material: Material, radius: float, height: float) -> Piece:
    piece = Piece(name)
    piece.lathe(IRON, (0, 0, 0), [(radius / 2, 0), (2.5, 5)])
    piece.box(IRON, (0, 0, 0), (4, 4, height - 3), omit="Z")
    piece.lathe(material, (0, 0, height - 3), [(0, 0), (radius, 0), (radius, 3), (0, 3)], 14)
    return piece


def chair(name: str, frame: Material, seat: Material) -> Piece:
    piece = Piece(name)
    for x in (-18, 18):
        piece.box(frame, (x, -18, 0), (4, 4, 42), omit="Z")
        piece.box(frame, (x, 19, 0), (4, 4, 86))
    piece.box(seat, (0, -1, 42), (42, 42, 5))
    piece.box(frame, (0, 19, 68), (32, 2, 15), omit="xX")
    return piece


def sofa(name: str, cloth: Material, pillow: Material, seats: int) -> Piece:
    piece, width = Piece(name), seats * 60
    piece.box(WALNUT, (0, 0, 0), (width + 22, 72, 12))
    piece.cushion(cloth, (0, 32, 10), (width + 8, 20, 72), 6)
    for side in (-1, 1):
        piece.cushion(cloth, (side * (width / 2 + 8), -1, 10), (17, 82, 48), 5)
    for seat in range(seats):
        x = (seat + 0.5) * 60 - width / 2
        piece.cushion(cloth, (x, -10, 10), (59, 66, 33))
        if seat in (0, seats - 1):
            piece.cushion(pillow, (x, 15, 42), (38, 14, 32), 6)
    return piece


def bed(name: str) -> Piece:
    piece = Piece(name)
    piece.box(WALNUT, (0, 0, 0), (158, 204, 26))
    piece.box(WALNUT, (0, 103, 0), (166, 6, 104))
    piece.cushion(WHITE, (0, 0, 26), (150, 198, 22))
    piece.cushion(QUILT, (0, -32, 20), (164, 146, 33), 6)
    piece.cushion(WHITE, (0, 38, 22), (167, 22, 34), 6)
    for x in (-37, 37):
        piece.cushion(OCHRE, (x, 77, 47), (60, 38, 15), 7)
    return piece


def cabinet(name: str, body: Material, top: Material, size: tuple[int, int, int], columns: int, rows: int) -> Piece:
    piece, (width, depth, height) = Piece(name), size
    piece.box(body, (0, 0, 0), (width, depth, height - 4), omit="Z")
    piece.box(top, (0, -1, height - 4), (width + 2, depth + 3, 4), omit="z")
    wide, high = width / columns, (height - 13) / rows
    for column, row in itertools.product(range(columns), range(rows)):
        x, z = (column + 0.5) * wide - width / 2, 8 + row * high
        piece.box(body, (x, -depth / 2 - 1, z), (wide - 4, 2, high - 3), omit="Yz")
        piece.card(BRASS, (x, -depth / 2 - 2.5, z + min(high * 0.7, 95)), 12, 2.5)
    return piece


def bookcase(name: str, width: float, shelves: int) -> Piece:
    piece, height = Piece(name), shelves * 36
    piece.box(WALNUT, (0, 13, 0), (width - 6, 4, height), omit="xXZ")
    piece.box(WALNUT, (0, 0, height), (width + 3, 33, 4))
    for side in (-1, 1):
        piece.box(WALNUT, (side * (width / 2 - 1.5), 0, 0), (3, 31, height), omit="Z")
    for shelf in range(shelves):
        piece.box(WALNUT, (0, -2, shelf * 36), (width - 6, 25, 3), omit="xXY")
        piece.box(BOOKS, (0, 0, shelf * 36 + 3), (width - 7, 22, 33), omit="xXYzZ")
    return piece


def fireplace(name: str, ceiling: float) -> Piece:
    piece = Piece(name)
    for x in (-55, 55):
        piece.box(BRICK, (x, 0, 0), (34, 36, 80), omit="YZ")
    piece.box(BRICK, (0, 0, 84), (144, 36, ceiling - 84), omit="YzZ")
    piece.box(OAK, (0, -5, 80), (160, 46, 8), omit="Y")
    piece.box(IRON, (0, -16, 0), (156, 66, 4))
    piece.card(FIRE, (0, 8, 4), 76, 76)
    piece.lamp = (0, -12, 30)
    return piece


def stove(name: str) -> Piece:
    piece = Piece(name)
    piece.box(WHITE, (0, 0, 0), (68, 60, 88), omit="Z")
    piece.box(STEEL, (0, 0, 88), (69, 62, 3))
    piece.card(IRON, (0, -30.5, 22), 52, 40)
    piece.box(STEEL, (0, -32, 68), (52, 3, 3))
    for x, y in itertools.product((-16, 16), (-14, 14)):
        piece.lathe(IRON, (x, y, 92), [(10, 0), (0, 0)])
    piece.lathe(RUST, (-16, -14, 92), [(11, 0), (12, 13), (0, 17)])
    piece.box(STEEL, (0, 5, 165), (68, 48, 10))
    piece.box(STEEL, (0, 15, 175), (28, 28, 84), omit="YzZ")
    return piece


def sink(name: str) -> Piece:
    piece = Piece(name)
    piece.box(STEEL, (0, 0, 0), (72, 44, 1.5))
    piece.box(IRON, (-8, -2, 1), (44, 30, 1), omit="xXyYz")
    piece.box(BRASS, (-8, 18, 1), (3, 3, 24), omit="zZ")
    piece.box(BRASS, (-8, 11, 25), (3.5, 18, 3))
    return piece


def shelf_of_jars(name: str, width: int) -> Piece:
    piece = Piece(name)
    piece.box(OAK, (0, 0, 0.5), (width, 22, 3), omit="Y")
    for i, x in enumerate(range(14 - width // 2, width // 2 - 8, 23)):
        height = 13 + i % 3 * 4
        piece.lathe((WHITE, RUST, OCHRE, TEAL)[i % 4], (x, 0, 3.5), [(7, 0), (7, height), (0, height + 2)], 6)
    return piece


def lamp(name: str, height: float, radius: float) -> Piece:
    piece = Piece(name)
    piece.lathe(BRASS, (0, 0, 0), [(radius * 0.6, 0), (1.5, 4)], 6)
    piece.box(BRASS, (0, 0, 0), (2.5, 2.5, height - radius), omit="Z")
    top = (radius * 0.6, radius * 1.2)
    piece.lathe(SHADE, (0, 0, height - top[1]), [(0, 0), (radius, 0), top, (0, top[1])], 10)
    piece.lamp = (0, 0, height - radius / 2)
    return piece


def plant(name: str, pot: Material, size: float, fronds: int = 9) -> Piece:
    piece, radius, rim = Piece(name), size * 0.19, size * 0.32
    piece.lathe(pot, (0, 0, 0), [(radius * 0.7, 0), (radius, rim), (radius * 0.85, rim)])
    piece.lathe(SOIL, (0, 0, rim - 0.2), [(radius * 0.9, 0), (0, 0)])
    for i in range(fronds):
        upright = i / fronds
        heading = i * math.pi * (3 - math.sqrt(5))
        piece.frond(LEAF, (0, 0, rim + i * 0.1), heading, size * (0.62 - 0.34 * upright), size * (0.25 + 0.7 * upright))
    return piece


def picture(name: str, image: Material, width: float, height: float) -> Piece:
    piece = Piece(name)
    piece.card(WALNUT, (0, -1, 0), width + 12, height + 12)
    piece.card(WHITE, (0, -1.5, 3), width + 6, height + 6)
    piece.card(image, (0, -2, 6), width, height)
    return piece


def panel(name: str, material: Material, width: float, height: float) -> Piece:
    piece, half = Piece(name), width / 2
    piece.face(material, [(-half, -1, 0), (half, -1, 0), (half, -1, height), (-half, -1, height)], 1)
    return piece


def computer(name: str) -> Piece:
    piece = Piece(name)
    piece.box(IRON, (0, 14, 0), (10, 5, 16))
    piece.box(IRON, (0, 10, 10), (54, 3, 33))
    piece.card(SCREEN, (0, 8, 12), 50, 29)
    piece.box(WHITE, (0, -14, 0), (40, 13, 2))
    return piece


def book_pile(name: str) -> Piece:
    piece = Piece(name)
    for i, cover in enumerate((RUST, WHITE, TEAL)):
        piece.box(cover, (i % 2 * 2, i, i * 3), (26 - i * 2, 19 - i, 3), omit="z")
    return piece


def bowl(name: str, material: Material, radius: float) -> Piece:
    piece = Piece(name)
    piece.lathe(material, (0, 0, 0), [(radius / 2, 0), (radius, radius * 0.4), (0, 1)])
    return piece


def globe(name: str, radius: float, stand: str) -> Piece:
    piece = Piece(name, spins=True, parent=stand)
    angles = [math.pi * i / 6 for i in range(7)]
    piece.lathe(CHART, (0, 0, radius), [(round(radius * math.sin(a), 3), -radius * math.cos(a)) for a in angles], 12)
    return piece
