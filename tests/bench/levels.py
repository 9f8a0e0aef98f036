"""Writes a seeded level of any size: rooms on a grid, joined by real doorways and strewn with rocks.

The folder gets world.xml, one ASE file for each room, and level.json, which records where the rooms and doorways are.
"""

import argparse
import itertools
import json
import math
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, fields
from functools import partial
from pathlib import Path

import numpy as np

from ase_text import DIALECTS, Floats, Mesh, Node, Writer, face_areas, unit

PITCH = 480.0  # from one room's middle to the next
HEIGHT = 200.0
WALL = 10.0  # each room builds its own half of a wall, so a doorway is twice this deep
FLOOR, CEILING, PLASTER, STONE = range(4)  # submaterials
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]  # to the neighbour on each side, counter-clockwise from +X


@dataclass(frozen=True)
class Plan:
    columns: int = 3
    rows: int = 3
    props: int = 4  # in each room
    triangles: int = 200  # in a prop, on average
    instances: int = 0  # in each room, of one prop that moves
    loops: float = 0.3  # the share of walls that get a door though their rooms are already joined
    normals: bool = True
    dialect: str = "max"
    turn: float = 0.0  # of the whole level, in degrees counter-clockwise about Z
    scale: float = 1.0
    seed: int = 1

    def placement(self) -> Floats:
        return turned(self.turn) * self.scale

    def middle(self, room: int) -> Floats:
        """Of the room's floor, before the level is turned and scaled."""
        return np.array([room % self.columns, room // self.columns, 0.0]) * PITCH


@dataclass(frozen=True)
class Gap:
    """A doorway as one room sees it: `left` and `right` run along the wall, counter-clockwise."""

    side: int
    neighbour: int
    left: float
    right: float
    top: float


@dataclass(frozen=True)
class Doorway:
    rooms: list[str]
    corners: list[list[float]]  # of the rectangle where the two rooms meet
    min: list[float]
    max: list[float]


@dataclass(frozen=True)
class Level:
    """What level.json holds, in source axes after turning and scaling."""

    triangles: int
    middles: list[list[float]]  # of each room's floor
    doorways: list[Doorway]


def turned(degrees: float) -> Floats:
    cosine, sine = (round(function(math.radians(degrees)), 15) for function in (math.cos, math.sin))
    return np.array([[cosine, sine, 0], [-sine, cosine, 0], [0, 0, 1]])


def carve_gaps(plan: Plan) -> list[list[Gap]]:
    """Grows a maze from room 0, so that every room can be reached, and opens some of the walls that it left."""
    random = np.random.default_rng(plan.seed)
    gaps: list[list[Gap]] = [[] for _ in range(plan.columns * plan.rows)]
    reached, met = {0}, set()
    frontier = [(0, side) for side in range(4)]
    while frontier:
        room, side = frontier.pop(int(random.integers(len(frontier))))
        column, row = room % plan.columns + STEPS[side][0], room // plan.columns + STEPS[side][1]
        other = row * plan.columns + column
        if not (0 <= column < plan.columns and 0 <= row < plan.rows) or (other, room) in met:
            continue
        met.add((room, other))
        if other not in reached:
            reached.add(other)
            frontier += [(other, onward) for onward in range(4)]
        elif random.random() >= plan.loops:
            continue
        left, width, top = (float(random.integers(*span)) for span in ((-200, 110), (56, 90), (100, 140)))
        gaps[room].append(Gap(side, other, left, left + width, top))
        gaps[other].append(Gap((side + 2) % 4, room, -left - width, -left, top))
    return gaps


def wall_quads(gap: Gap | None) -> Iterator[list[tuple[float, float, float]]]:
    """The wall at +X, facing into the room, and the room's half of its doorway's lining."""
    face, edge = PITCH / 2 - WALL, PITCH / 2
    panels = [(-face, face, 0.0)]
    if gap:
        panels = [(-face, gap.left, 0.0), (gap.left, gap.right, gap.top), (gap.right, face, 0.0)]
        outline = [(gap.left, 0.0), (gap.right, 0.0), (gap.right, gap.top), (gap.left, gap.top), (gap.left, 0.0)]
        for start, end in itertools.pairwise(outline):
            yield [(face, *start), (edge, *start), (edge, *end), (face, *end)]
    for left, right, bottom in panels:
        yield [(face, right, bottom), (face, left, bottom), (face, left, HEIGHT), (face, right, HEIGHT)]


def shell(gaps: Sequence[Gap]) -> Mesh:
    floor = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]) * (PITCH / 2 - WALL)
    quads = [floor, floor[::-1] + [0, 0, HEIGHT]]
    for side in range(4):
        gap = next((gap for gap in gaps if gap.side == side), None)
        quads += [np.array(quad) @ turned(90 * side) for quad in wall_quads(gap)]
    points = np.concatenate(quads)
    faces = (np.arange(len(quads))[:, None] * 4 + [0, 1, 2, 0, 2, 3]).reshape(-1, 3)
    normals = unit(face_areas(points, faces[::2])).repeat(4, axis=0)
    upright = np.column_stack([points[:, 0] + points[:, 1], points[:, 2]])
    uvs = np.where(np.abs(normals[:, 2:]) > 0.5, points[:, :2], upright) / 100
    materials = np.array([FLOOR, CEILING] + [PLASTER] * (len(quads) - 2)).repeat(2)
    return Mesh(points, normals, faces, uvs, faces, materials)


def rock(triangles: float, random: np.random.Generator) -> Mesh:
    """A closed, rippled ball of radius about 20, with a UV seam from pole to pole."""
    around = max(3, round(math.sqrt(triangles / 2)))
    rings = max(1, round(triangles / 2 / around))
    row, column = np.mgrid[:rings + 2, :around + 1].reshape(2, -1)
    uvs = np.column_stack([column / around, row / (rings + 1)])
    corner = np.flatnonzero((row <= rings) & (column < around))
    uv_faces = (corner[:, None] + [0, 1, around + 2, 0, around + 2, around + 1]).reshape(-1, 3)

    point_of_uv = np.clip((row - 1) * around + column % around + 1, 0, rings * around + 1)
    faces = point_of_uv[uv_faces]
    whole = (faces != np.roll(faces, 1, axis=1)).all(axis=1)  # at a pole, half of each quad has no area
    faces, uv_faces = faces[whole], uv_faces[whole]

    longitude, latitude = (uvs[np.unique(point_of_uv, return_index=True)[1]] * [2 * math.pi, math.pi]).T
    ball = np.column_stack([np.cos(longitude) * np.sin(latitude), np.sin(longitude) * np.sin(latitude),
                            -np.cos(latitude)])
    ripples = np.sin(ball @ random.normal(0, 2.5, (3, 4)) + random.uniform(0, 6, 4)).sum(axis=1, keepdims=True)
    points = ball * (20 + 1.2 * ripples)
    normals = np.zeros_like(points)
    np.add.at(normals, faces, face_areas(points, faces)[:, None])
    return Mesh(points, unit(normals), faces, uvs, uv_faces, np.full(len(faces), STONE))


def room_nodes(plan: Plan, room: int, gaps: Sequence[Gap]) -> Iterator[Node]:
    random = np.random.default_rng([plan.seed, room])
    placement, middle = plan.placement(), plan.middle(room)
    yield Node("Walls", shell(gaps), placement, middle @ placement)
    for index in range(plan.props):
        mesh = rock(plan.triangles * random.uniform(0.25, 1.75), random)
        tilt = np.roll(turned(random.uniform(0, 360)), 1, axis=(0, 1))
        stretch = random.uniform(0.6, 1.4, 3) * [-1 if random.random() < 0.125 else 1, 1, 1]
        basis = np.diag(stretch) @ tilt @ turned(random.uniform(0, 360))
        origin = middle + random.uniform([-180, -180, 40], [180, 180, HEIGHT - 40])
        yield Node(f"Rock{index:03}", mesh, basis @ placement, origin @ placement)


def write_room(folder: Path, plan: Plan, bitmaps: Sequence[str], room: int, gaps: Sequence[Gap]) -> int:
    """Returns how many triangles it wrote."""
    writer = Writer(DIALECTS[plan.dialect], plan.normals)
    triangles = 0
    with open(folder / f"room{room}.ase", "w", newline="") as file:
        file.write(writer.header([bitmaps[(room * 4 + i) % len(bitmaps)] if bitmaps else None for i in range(4)]))
        for node in room_nodes(plan, room, gaps):
            file.write(writer.node(node))
            triangles += len(node.mesh.faces)
    return triangles


def doorway(plan: Plan, room: int, gap: Gap) -> Doorway:
    outline = [(gap.left, 0.0), (gap.right, 0.0), (gap.right, gap.top), (gap.left, gap.top)]
    in_room = np.array([(PITCH / 2, *corner) for corner in outline]) @ turned(90 * gap.side)
    corners = (in_room + plan.middle(room)) @ plan.placement()
    return Doorway([str(room), str(gap.neighbour)], corners.tolist(), corners.min(0).tolist(), corners.max(0).tolist())


def write_model(folder: Path, plan: Plan) -> None:
    writer = Writer(DIALECTS[plan.dialect], plan.normals)
    node = Node("Rock", rock(plan.triangles, np.random.default_rng(plan.seed)), np.eye(3), np.zeros(3), rise=10)
    (folder / "model.ase").write_text(writer.header([None] * 4) + writer.node(node), newline="")


def instances_text(plan: Plan, room: int) -> str:
    random = np.random.default_rng([plan.seed, room, 1])
    places = plan.middle(room) + random.uniform([-180, -180, 40], [180, 180, HEIGHT - 40], (plan.instances, 3))
    return "".join(
        f'    <instance model="rock" name="rock{room}.{index}" position="{x:.3f} {y:.3f} {z:.3f}" '
        f'rotation="0 0 {random.integers(360)}" scale="{plan.scale} {plan.scale} {plan.scale}"/>\n'
        for index, (x, y, z) in enumerate(places @ plan.placement()))


def world_text(plan: Plan, gaps: Sequence[Sequence[Gap]]) -> str:
    rooms = '  <model id="rock" file="model.ase"/>\n' if plan.instances else ""
    for room in range(len(gaps)):
        inside = f">\n{instances_text(plan, room)}  </room>" if plan.instances else "/>"
        rooms += f'  <room id="{room}" file="room{room}.ase"{inside}\n'
    doors = "".join(
        f'  <doors room="{room}">' + "".join(f'<door to="{gap.neighbour}"/>' for gap in own) + "</doors>\n"
        for room, own in enumerate(gaps))
    return f"<world>\n{rooms}{doors}</world>\n"


def write_level(folder: Path, plan: Plan, images: Sequence[Path] = (),
                each: Callable[..., Iterable[int]] = map) -> Level:
    """Each room uses the next four of `images`. For a large level, pass a process pool's `map` as `each`."""
    (folder / "textures").mkdir(parents=True, exist_ok=True)
    names = [f"image{index}{image.suffix}" for index, image in enumerate(images)]
    for name, image in zip(names, images):
        shutil.copyfile(image, folder / "textures" / name)
    bitmaps = [f"D:\\game\\textures\\{name}" for name in names]

    gaps = carve_gaps(plan)
    level = Level(
        triangles=sum(each(partial(write_room, folder, plan, bitmaps), range(len(gaps)), gaps)),
        middles=[(plan.middle(room) @ plan.placement()).tolist() for room in range(len(gaps))],
        doorways=[doorway(plan, room, gap) for room, own in enumerate(gaps) for gap in own if room < gap.neighbour])
    (folder / "level.json").write_text(json.dumps(asdict(level)))
    (folder / "world.xml").write_text(world_text(plan, gaps))
    if plan.instances:
        write_model(folder, plan)
    return level


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("images", type=Path, nargs="*", help="to use as textures")
    for field in fields(Plan):
        if field.type is bool:
            parser.add_argument(f"--no-{field.name}", dest=field.name, action="store_false")
        else:
            parser.add_argument(f"--{field.name}", type=field.type, default=field.default, help="default %(default)s",
                                choices=DIALECTS if field.name == "dialect" else None)
    options = vars(parser.parse_args())
    folder, images = options.pop("folder"), options.pop("images")
    with ProcessPoolExecutor() as pool:
        level = write_level(folder, Plan(**options), images, pool.map)
    print(f"{len(level.middles)} rooms, {len(level.doorways)} doorways, {level.triangles} triangles")


if __name__ == "__main__":
    main()
