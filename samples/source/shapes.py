"""Materials, faces and the solids that everything is modelled from. Units are centimetres, and Z is up."""
import itertools
import math
from dataclasses import dataclass, field
from typing import Optional, Sequence

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Box = tuple[Vec3, Vec3]

SMOOTH = 1  # the smoothing group of rounded surfaces; flat ones take 2 and up
WHOLE_IMAGE = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))


@dataclass(frozen=True)
class Material:
    name: str
    colour: int = 0xFFFFFF  # sRGB
    image: str = ""
    repeat: float = 100  # how much of a surface one copy of the image covers
    bump: str = ""
    cut_out: bool = False
    transparency: float = 0
    shine: float = 0
    glow: float = 0


@dataclass
class Face:
    """A convex polygon, counter-clockwise from the front."""
    points: Sequence[Vec3]
    uvs: Sequence[Vec2]
    material: Material
    smoothing: int


def vec3(values: Sequence[float]) -> Vec3:
    return values[0], values[1], values[2]


def box_side(box: Box, axis: int, high: bool) -> list[Vec3]:
    """The corners of one side of a box, facing out."""
    corners = []
    for first, second in ((0, 0), (1, 0), (1, 1), (0, 1)):
        ends = {axis: int(high), (axis + 1) % 3: first, (axis + 2) % 3: second}
        corners.append(vec3([box[ends[i]][i] for i in range(3)]))
    return corners if high else corners[::-1]


@dataclass
class Piece:
    """One named object. It is modelled standing on the origin and facing -Y, then placed."""
    name: str
    origin: Vec3 = (0, 0, 0)
    turn: float = 0  # degrees, counter-clockwise from above
    faces: list[Face] = field(default_factory=list)
    shadows: list[Box] = field(default_factory=list)  # what stands in for it when light is baked
    lamp: Optional[Vec3] = None
    spins: bool = False
    parent: str = ""

    def at(self, x: float, y: float, z: float = 0, turn: float = 0) -> "Piece":
        self.origin, self.turn = (x, y, z), turn
        return self

    def to_world(self, point: Vec3) -> Vec3:
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        x, y, z = point
        return self.origin[0] + x * cos - y * sin, self.origin[1] + x * sin + y * cos, self.origin[2] + z

    def face(self, material: Material, points: Sequence[Vec3], axis: int, smoothing: int = 0) -> None:
        """Adds a face whose image is projected along an axis."""
        u, v = ((1, 2), (0, 2), (0, 1))[axis]
        uvs = [(point[u] / material.repeat, point[v] / material.repeat) for point in points]
        self.faces.append(Face(points, uvs, material, smoothing or 2 + axis))

    def card(self, material: Material, centre: Vec3, width: float, height: float) -> None:
        """Adds an upright rectangle that shows the whole image. `centre` is the middle of its lower edge."""
        x, y, z = centre
        points = [(x + (u - 0.5) * width, y, z + v * height) for u, v in WHOLE_IMAGE]
        self.faces.append(Face(points, WHOLE_IMAGE, material, 3))

    def stand(self, material: Material, base: Vec3, size: Vec3) -> Box:
        box = ((base[0] - size[0] / 2, base[1] - size[1] / 2, base[2]),
               (base[0] + size[0] / 2, base[1] + size[1] / 2, base[2] + size[2]))
        if not material.transparency and not material.glow:
            self.shadows.append(box)
        return box

    def box(self, material: Material, base: Vec3, size: Vec3, omit: str = "") -> None:
        """Adds a box standing on `base`. `omit` names hidden sides: x, y, z for the low ones, X, Y, Z the high."""
        box = self.stand(material, base, size)
        for axis, high in itertools.product(range(3), (False, True)):
            side = ("XYZ" if high else "xyz")[axis]
            if side not in omit and not (side == "z" and base[2] == 0):
                self.face(material, box_side(box, axis, high), axis)

    def cushion(self, material: Material, base: Vec3, size: Vec3, bevel: float = 4) -> None:
        """Adds a box with a rounded top and no underside."""
        low, high = self.stand(material, base, size)
        top = box_side(((low[0] + bevel, low[1] + bevel, 0), (high[0] - bevel, high[1] - bevel, high[2])), 2, True)
        outline = [(low[0], low[1] + bevel), (low[0] + bevel, low[1]), (high[0] - bevel, low[1]),
                   (high[0], low[1] + bevel), (high[0], high[1] - bevel), (high[0] - bevel, high[1]),
                   (low[0] + bevel, high[1]), (low[0], high[1] - bevel)]
        self.face(material, top, 2, SMOOTH)
        for i, (a, b) in enumerate(zip(outline, outline[1:] + outline[:1])):
            shoulder = [(*a, high[2] - bevel), (*b, high[2] - bevel)]
            crown = [top[(i // 2 + 1) % 4], top[i // 2]] if i % 2 else [top[i // 2]]
            self.face(material, [(*a, low[2]), (*b, low[2]), *shoulder[::-1]], int(a[0] != b[0]), SMOOTH)
            self.face(material, shoulder + crown, 2, SMOOTH)

    def lathe(self, material: Material, base: Vec3, profile: Sequence[Vec2], sides: int = 8) -> None:
        """Adds a solid of revolution. `profile` is (radius, height) going up the outside."""
        bottom, top = profile[0][1], max(z for _, z in profile)
        width = 1.5 * (profile[0][0] or max(r for r, _ in profile))
        self.stand(material, (base[0], base[1], base[2] + bottom), (width, width, top - bottom))
        for lower, upper in zip(profile, profile[1:]):
            for i in range(sides):
                corners = [(i, lower), (i + 1, lower), (i + 1, upper), (i, upper)]
                if lower[0] == 0 or upper[0] == 0:
                    del corners[0 if lower[0] == 0 else 3]
                points = [(base[0] + r * math.cos(math.tau * step / sides),
                           base[1] + r * math.sin(math.tau * step / sides), base[2] + z) for step, (r, z) in corners]
                if lower[1] == upper[1]:
                    self.face(material, points, 2)
                else:
                    uvs = [(step / sides, (z - bottom) / (top - bottom)) for step, (_, z) in corners]
                    self.faces.append(Face(points, uvs, material, SMOOTH))

    def frond(self, material: Material, root: Vec3, heading: float, reach: float, rise: float) -> None:
        """Adds an arching strip that shows the whole image."""
        cos, sin, half = math.cos(heading), math.sin(heading), math.hypot(reach, rise) * 0.24
        spine = ((0.0, 0.0, 0.0), (0.4, 0.75, 0.55), (1.0, 1.0, 1.0))
        rows = [[((root[0] + cos * reach * out - sin * half * side, root[1] + sin * reach * out + cos * half * side,
                   root[2] + rise * up), (0.5 - side / 2, v)) for side in (1, -1)] for out, up, v in spine]
        for near, far in zip(rows, rows[1:]):
            corners = near + far[::-1]
            self.faces.append(Face([point for point, _ in corners], [uv for _, uv in corners], material, SMOOTH))
