"""Paints every image. Colours are sRGB from 0 to 1, in arrays of rows from the bottom up."""
from typing import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Pattern = Callable[[Array, Array], Array]  # the colour at each (x, y), in centimetres


def rgb(colour: int) -> Array:
    return np.array([colour >> 16, colour >> 8 & 255, colour & 255]) / 255


def grid(width: int, height: int) -> tuple[Array, Array]:
    u, v = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    return u, v


def scatter(x: Array, y: Array) -> Array:
    """A number from 0 to 1 for each unit square."""
    table = np.random.RandomState(1).rand(64, 64)
    return np.asarray(table[np.floor(x).astype(int) % 64, np.floor(y).astype(int) % 64])


def noise(u: Array, v: Array, across: int, up: int) -> Array:
    """Smooth noise that repeats with u and v at 1."""
    x, y = u * across, v * up
    s, t = (f * f * (3 - 2 * f) for f in (x % 1, y % 1))
    corners = [scatter((x + i) % across, (y + j) % up) for j in (0, 1) for i in (0, 1)]
    return np.asarray((corners[0] * (1 - s) + corners[1] * s) * (1 - t) + (corners[2] * (1 - s) + corners[3] * s) * t)


def mix(under: Array, over: Array, amount: NDArray[np.generic]) -> Array:
    return np.asarray(under + (over - under) * np.clip(amount.astype(float), 0, 1)[..., None])


def pick(colours: Sequence[int], choice: Array) -> Array:
    return np.asarray(np.array([rgb(colour) for colour in colours])[(choice * len(colours)).astype(int)])


def edge_distance(x: Array, period: float) -> Array:
    return np.asarray(np.minimum(x % period, -x % period))


def wood(light: int, dark: int, u: Array, v: Array) -> Array:
    return mix(rgb(light), rgb(dark), 0.6 * noise(u, v, 2, 24) + 0.4 * noise(u, v, 5, 61))


def planks(light: int, dark: int) -> Pattern:
    def pattern(x: Array, y: Array) -> Array:
        along = x + scatter(y / 16, y * 0) * 400
        boards = wood(light, dark, along / 150, y / 110) * (0.9 + 0.16 * scatter(along / 140, y / 16))[..., None]
        joint = np.minimum(edge_distance(y, 16), edge_distance(along, 140))
        return mix(boards, rgb(dark) * 0.6, (1 - joint) * 0.7)
    return pattern


def flagstones(even: int, odd: int, grout: int, size: float) -> Pattern:
    def pattern(x: Array, y: Array) -> Array:
        tiles = mix(rgb(even), rgb(odd), (x // size + y // size) % 2)
        tiles *= (0.92 + 0.08 * scatter(x / size, y / size) + 0.04 * noise(x / 300, y / 300, 40, 40))[..., None]
        return mix(tiles, rgb(grout), 1.3 - np.minimum(edge_distance(x, size), edge_distance(y, size)))
    return pattern


def with_rug(floor: Pattern, area: tuple[float, float, float, float], ground: int, figure: int) -> Pattern:
    def pattern(x: Array, y: Array) -> Array:
        inset = np.minimum(np.minimum(x - area[0], area[2] - x), np.minimum(y - area[1], area[3] - y))
        diamonds = edge_distance(x - (area[0] + area[2]) / 2, 44) + edge_distance(y - (area[1] + area[3]) / 2, 44)
        motif = np.maximum(2 - abs(diamonds - 22), 5 - diamonds)
        rug = mix(rgb(ground), rgb(figure), np.where(inset > 24, motif * 0.6, 3 - abs(abs(inset - 15) - 6) * 1.2))
        rug *= (0.95 + 0.07 * scatter(x * 0.7, y * 0.7))[..., None]
        return mix(mix(floor(x, y), rgb(0), (inset + 3) / 3 * (inset < 1) * 0.3), rug, inset)
    return pattern


def brick() -> tuple[Array, Array]:
    u, v = grid(256, 256)
    x, y = u * 4 + np.floor(v * 12) % 2 / 2, v * 12
    height = np.clip(np.minimum(edge_distance(x, 1) * 24, edge_distance(y, 1) * 8) * 1.6 - 0.6, 0, 1)
    clay = mix(rgb(0xC98262), rgb(0xA05A44), scatter(x % 4, y) * 0.7 + noise(u, v, 48, 48) * 0.3)
    return mix(rgb(0xD8CCBA), clay, height * 2), height


def books() -> Array:
    u, v = grid(256, 256)
    shelf, rise = np.floor(v * 4), v * 4 % 1
    book = u * 36 + noise(u, shelf / 4, 18, 4) * 1.4
    spine = pick((0xA63C32, 0x2F6C78, 0xDDB04E, 0xE8DEC8, 0x3C4C70, 0x5C7C4C, 0x7A4A38), scatter(book, shelf))
    top = 0.62 + 0.26 * scatter(book, shelf + 7)
    spine = mix(spine, rgb(0xF0DCA0), (abs(rise - top + 0.14) < 0.025) * 0.7)
    return mix(spine, rgb(0x2A1C16), (rise > top) + (book % 1 < 0.15) * 0.5)


def fern() -> Array:
    u, v = grid(128, 256)
    out = abs(u - 0.5) * 2
    outline = np.sin(np.pi * np.clip((v - 0.1) / 0.9, 0, 1) ** 0.75) * 0.95
    leaflet = edge_distance(v * 11 - out * 1.5, 1) * 2
    cover = (out < outline * (1 - 0.8 * leaflet ** 3)) | (out < 0.05) & (v < 0.95)
    colour = mix(mix(rgb(0x2E7036), rgb(0x7CB84C), v * 0.6 + out * 0.5 - leaflet * 0.2), rgb(0xA4C468), out < 0.04)
    return np.dstack([np.round(colour * 32) / 32, cover])


def landscape(sky: Sequence[int], ridges: Sequence[int], sun: float) -> Array:
    u, v = grid(128, 128)
    image = mix(mix(rgb(sky[0]), rgb(sky[1]), v * 2 - 1), rgb(0xFFF6DC), (sun - np.hypot(u - 0.7, v - 0.75)) * 100)
    for i, ridge in enumerate(ridges):
        crest = 0.45 - i * 0.16 + 0.2 * noise(u, v * 0 + i / 4, 3 + i * 2, 4)
        image = mix(image, rgb(ridge), (crest - v) * 128)
    return image


def paint_all() -> dict[str, Array]:
    u, v = grid(128, 128)
    bricks, brick_height = brick()
    land = noise(u, v, 6, 5) + 0.4 * noise(u, v, 17, 13)
    flame = 1 - v * 1.5 - abs(u - 0.5) * 2.2 + noise(u, v, 11, 2) * 0.5
    laths = np.minimum(edge_distance(u + v, 1), edge_distance(u - v, 1)) < 0.12
    patches = scatter(u * 4, v * 4 + (u * 4 % 1 > v * 4 % 1) * 8)
    grout = np.minimum(edge_distance(u, 0.5), edge_distance(v, 0.25)) < 0.015
    return {
        "oak.jpg": wood(0xE0B680, 0xBE8C56, u, v),
        "walnut.jpg": wood(0x94603E, 0x68402A, u, v),
        "brick.jpg": bricks,
        "brick_height.png": brick_height,
        "tiles.png": mix(rgb(0xE4F0EE), rgb(0x9CB0B0), grout),
        "books.png": books(),
        "quilt.png": pick((0x2F6C84, 0xEEE6D4, 0x78A8B4, 0x2F6C84, 0xC8603F, 0xEEE6D4), patches),
        "fern.png": fern(),
        "lattice.png": np.dstack([mix(rgb(0xF0ECE0), rgb(0xD8D2C2), edge_distance(u + v, 1) < 0.12), laths]),
        "view.jpg": landscape((0xF4F8F4, 0xB0D8F4), (0xB8D4C4, 0x98C488, 0x6CA862), sun=0),
        "hills.png": landscape((0xF4C484, 0xF4C484), (0xD88458, 0x9C5050, 0x3C4860), sun=0.09),
        "chart.png": mix(mix(rgb(0x5C9CB8), rgb(0xE4D29C), land > 0.76), rgb(0x9CAC6C), land > 0.95),
        "fire.png": pick((0x1C1412, 0x5C2010, 0xE05818, 0xFFA030, 0xFFE488), np.clip(flame, 0, 0.99)),
    }
