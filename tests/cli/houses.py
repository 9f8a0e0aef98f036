"""Small levels for the tests of sight: rooms whose walls have holes in them."""

from builders import ase, box, mesh, world

SIZE = 10  # of a room along each axis
DOOR = (4, 6, 0, 4)  # from and to along Y, then along Z


def wall(name, x, facing, holes=(), y=(0, SIZE), z=(0, SIZE), **more):
    """A one-sided wall across X, facing +X or -X, in panels that leave the holes open."""
    ys = sorted({*y, *(edge for hole in holes for edge in hole[:2])})
    points, faces = [], []
    for left, right in zip(ys, ys[1:]):
        cuts = sorted(edge for hole in holes if hole[0] <= left < hole[1] for edge in hole[2:])
        heights = [z[0], *cuts, z[1]]
        for bottom, top in zip(heights[::2], heights[1::2]):
            if bottom < top:
                first = len(points)
                points += [(x, left, bottom), (x, right, bottom), (x, right, top), (x, left, top)][::facing]
                faces += [(first, first + 1, first + 2), (first + 2, first + 3, first)]
    return mesh(name, points, faces, **more)


def room(index, west=(), east=(), inside="", gap=0, roof=True, materials=()):
    """Room `index` of a row along X, with holes in its end walls and more objects inside."""
    low = index * (SIZE + gap)
    shell = box("Shell", (low, 0, 0), (low + SIZE, SIZE, SIZE), inward=True, without=[4, 5] + [1] * (not roof))
    return ase(shell, wall("West", low, 1, west), wall("East", low + SIZE, -1, east), inside, materials=materials)


def row(*partitions, inside=None, doors=None, attributes="", **more):
    """The files of a row of rooms. Each partition lists its holes. By default, those with one have a door."""
    ends = [(), *partitions, ()]
    rooms = range(len(partitions) + 1)
    files = {f"room{i}.ase": room(i, ends[i], ends[i + 1], (inside or {}).get(i, ""), **more) for i in rooms}
    if doors is None:
        doors = {i: [i - 1] * bool(ends[i]) + [i + 1] * bool(ends[i + 1]) for i in rooms}
    return {**files, "world.xml": world({i: f"room{i}.ase" for i in rooms}, doors, attributes)}


def with_door_box(files, low, high):
    return {**files, "world.xml": files["world.xml"].replace('to="1"', f'to="1" min="{low}" max="{high}"', 1)}
