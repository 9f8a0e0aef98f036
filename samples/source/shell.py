"""Rooms and the holes in their walls. A shell is the surface around the room's air, facing inwards."""
import itertools
import math
from dataclasses import dataclass, field
from typing import Iterator, Optional

from furniture import GARDEN, GLASS, PLASTER, WHITE
from shapes import Box, Face, Material, Piece, Vec3, box_side, vec3
from textures import Pattern

CEILING = 260
WALL = 16  # the gap between two rooms; each owns the half of a doorway on its side
LINTEL = 205
SILL = 100
SKIRTING = 12
HEIGHTS = (0, SKIRTING, SILL, 150, LINTEL, CEILING)
LONGEST_EDGE = 70  # walls are cut this finely to carry the baked light


@dataclass
class Room:
    name: str
    box: Box
    walls: Material
    floor: Pattern
    pieces: list[Piece]
    holes: list["Hole"] = field(default_factory=list)

    @property
    def openings(self) -> list["Hole"]:
        """The holes that lead to other rooms. The rest are only painted on, and let the sun in."""
        return [hole for hole in self.holes if hole.beyond]

    @property
    def floor_material(self) -> Material:
        return Material(f"{self.name} floor", image=f"floor_{self.name.lower()}.jpg")

    @property
    def floor_area(self) -> tuple[float, float, float, float]:
        """The corner and size of what the floor's image covers."""
        low, high = self.box
        return low[0] - WALL, low[1] - WALL, high[0] - low[0] + 2 * WALL, high[1] - low[1] + 2 * WALL


@dataclass
class Hole:
    axis: int  # of the wall's normal
    high: bool  # which of the room's two walls on that axis
    span: tuple[float, float]  # along the wall
    bottom: float
    beyond: Optional[Room]  # None for a window to the garden

    def air(self, room: Room) -> Box:
        wall = room.box[self.high][self.axis]
        across = (wall, wall + WALL / 2) if self.high else (wall - WALL / 2, wall)
        x, y = (self.span, across) if self.axis else (across, self.span)
        return (x[0], y[0], self.bottom), (x[1], y[1], LINTEL)


def connect(first: Room, second: Room, start: float, end: float, bottom: float = 0) -> None:
    """Cuts a doorway from `first` to the room east or north of it."""
    axis = 0 if first.box[1][0] + WALL == second.box[0][0] else 1
    first.holes.append(Hole(axis, True, (start, end), bottom, second))
    second.holes.append(Hole(axis, False, (start, end), bottom, first))


def add_window(room: Room, side: str, start: float, end: float) -> None:
    room.holes.append(Hole(int(side in "SN"), side in "EN", (start, end), SILL, None))


def air_of(room: Room) -> list[Box]:
    return [room.box] + [hole.air(room) for hole in room.openings]


def corners_along(room: Room, axis: int, came_from: Optional[Room] = None) -> set[float]:
    """Where a shell must have vertices. Both halves of a doorway get the same ones, so they meet exactly."""
    corners = {box[end][axis] for box in air_of(room) for end in (0, 1)}
    for hole in room.holes:
        if hole.beyond and hole.beyond is not came_from and hole.axis != axis:
            corners |= {c for c in corners_along(hole.beyond, axis, room) if hole.span[0] < c < hole.span[1]}
    return corners


def cuts_along(room: Room, axis: int) -> list[float]:
    corners = sorted(corners_along(room, axis))
    cuts = corners[:1]
    for start, end in zip(corners, corners[1:]):
        steps = math.ceil((end - start) / LONGEST_EDGE)
        cuts += [round(start + (end - start) * (step + 1) / steps) for step in range(steps)]
    return cuts


def holds(box: Box, point: Vec3) -> bool:
    return all(box[0][i] < point[i] < box[1][i] for i in range(3))


def cells(room: Room) -> Iterator[tuple[Box, Vec3]]:
    cuts = (cuts_along(room, 0), cuts_along(room, 1), HEIGHTS)
    for spans in itertools.product(*(list(zip(along, along[1:])) for along in cuts)):
        yield (vec3([s[0] for s in spans]), vec3([s[1] for s in spans])), vec3([sum(s) / 2 for s in spans])


def build_shell(room: Room) -> list[Piece]:
    floor, walls, ceiling = (Piece(f"{room.name}_{part}") for part in ("Floor", "Walls", "Ceiling"))
    air = air_of(room)
    middle = [(room.box[0][i] + room.box[1][i]) / 2 for i in range(2)]
    x, y, width, depth = room.floor_area

    def add_floor(points: list[Vec3]) -> None:
        uvs = [((point[0] - x) / width, (point[1] - y) / depth) for point in points]
        floor.faces.append(Face(points, uvs, room.floor_material, 4))

    for cell, centre in cells(room):
        inside = holds(room.box, centre)
        hole = next((hole for hole in room.openings if holds(hole.air(room), centre)), None)
        for axis, high in itertools.product(range(2 if inside else 3 if hole else 0), (False, True)):
            beside = vec3([cell[high][i] + (0.1 if high else -0.1) if i == axis else centre[i] for i in range(3)])
            points = box_side(cell, axis, high)[::-1]
            if inside and not holds(room.box, beside):
                # The floor and ceiling are fans that share each vertex of the walls.
                for a, b in zip(points, points[1:] + points[:1]):
                    if a[2] == b[2] == 0:
                        add_floor([b, a, (middle[0], middle[1], 0)])
                    elif a[2] == b[2] == CEILING:
                        ceiling.face(PLASTER, [b, a, (middle[0], middle[1], CEILING)], 2)
            if any(holds(box, beside) for box in air) or (hole and (axis, high) == (hole.axis, hole.high)):
                continue
            if beside[2] < 0:
                add_floor(points)
            else:
                walls.face(WHITE if hole or centre[2] < SKIRTING else room.walls, points, axis)
    return [floor, walls, ceiling]


def build_frame(room: Room, hole: Hole, number: int) -> Piece:
    """The trim around a hole, and a window's bars and pane."""
    middle, wall = sum(hole.span) / 2, room.box[hole.high][hole.axis]
    x, y = (middle, wall) if hole.axis else (wall, middle)
    piece = Piece(f"{room.name}_{'Window' if hole.bottom else 'DoorFrame'}{number:02}")
    piece.at(x, y, hole.bottom, ((90, 270), (180, 0))[hole.axis][hole.high])
    width, height = hole.span[1] - hole.span[0], LINTEL - hole.bottom
    for side in (-1, 1):
        piece.card(WHITE, (side * (width / 2 + 4), -1, 0), 8, height)
    piece.card(WHITE, (0, -1, height), width + 16, 8)
    if hole.bottom:
        piece.card(WHITE, (0, -1, -8), width + 16, 8)
        panes = round(width / 50)
        depth = 6 if hole.beyond else -0.5
        bars = [((pane * width / panes - width / 2, depth - 0.5, 0.0), 4.0, height) for pane in range(1, panes)]
        for base, wide, high in bars + [((0, depth - 1, height * 0.62), width, 3)]:
            piece.card(WHITE, base, wide, high)
            piece.stand(WHITE, base, (wide, 2, high))
        piece.card(GLASS if hole.beyond else GARDEN, (0, depth, 0), width, height)
    return piece
