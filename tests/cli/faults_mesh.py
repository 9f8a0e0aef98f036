from builders import BOX_SIDES, ase, box, image, material, mesh, textured_box
from faults import Fault

CORNERS = [(corner & 1, corner >> 1 & 1, corner >> 2) for corner in range(8)]
FACES = [face for a, b, c, d in BOX_SIDES for face in ((a, b, c), (c, d, a))]


def cube(points=CORNERS, faces=FACES, **more):
    return {"box.ase": ase(mesh("Box01", points, faces, **more))}


def with_normal(normal):
    """A triangle that faces +Z."""
    corners = "".join(f"*MESH_VERTEXNORMAL {corner} {normal}\n" for corner in range(3))
    return cube(faces=[(0, 1, 2)], inside=f"*MESH_NORMALS {{\n*MESH_FACENORMAL 0 0 0 1\n{corners}}}\n")


def room_with_lamp(x):
    return {"room.ase": ase(box("Shell", high=(10, 10, 10), inward=True), box("Lamp", (x, 0, 0), (x + 1, 1, 1)))}


def box_at(x, size):
    return {"box.ase": ase(box(low=(x, 0, 0), high=(x + size, size, size)))}


CHECK = ["--check", "box.ase"]
UNMAPPED = ase(mesh("Box01", CORNERS, FACES, material_ref=0), materials=[material(bitmap="wall.png")])
TWO_SIZES = {"box.ase": ase(box("Shell", high=(10, 10, 10)), box("Coin", high=(0.1, 0.1, 0.1)))}

RIM = [(x, y, 0) for x, y in ((2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1))]
SPIKE = {"spike.ase": ase(mesh("Spike", RIM + [(0, 0, 500)], [(i, (i + 1) % 8, 8) for i in range(8)]))}

FAULTS = [
    Fault(
        "face-dropped",
        cube(CORNERS + [(0, 0, "-0.0000")], FACES + [(0, 8, 7)]),
        cube(CORNERS + [(0.5, 0.5, 0.5)], FACES + [(0, 8, 7)]),
    ),
    Fault("face-duplicate", cube(faces=FACES + [(3, 0, 2)]), cube(faces=FACES + [(3, 2, 0)]), CHECK),
    Fault(
        "winding-inconsistent",
        cube(faces=[FACES[0][::-1], *FACES[1:]]),
        cube(faces=FACES + [face[::-1] for face in FACES]),
        CHECK,
    ),
    Fault("normals-rebuilt", with_normal("1 0 0"), with_normal("0.6 0 0.8")),
    Fault("normals-rebuilt", with_normal("-nan(ind) -nan(ind) -nan(ind)"), with_normal("0 0 25")),
    Fault(
        "uv-missing",
        {"box.ase": UNMAPPED, "wall.png": image()},
        {"box.ase": textured_box("wall.png"), "wall.png": image()},
    ),
    Fault("vertex-stray", cube(CORNERS[:7] + [(1, 1, 1000)]), cube(CORNERS[:7] + [(1, 1, 10)])),
    Fault("vertex-stray", cube(CORNERS[:7] + [(1000, 1, 1)]), SPIKE),
    Fault("object-stray", room_with_lamp(500), room_with_lamp(30)),
    Fault("coordinates-far", box_at(10_000_000, 10), box_at(100_000, 100)),
    Fault(
        "grid-too-coarse",
        TWO_SIZES,
        TWO_SIZES,
        [*CHECK, "--grid", "1"],
        [*CHECK, "--grid", "0.05"],
    ),
]
