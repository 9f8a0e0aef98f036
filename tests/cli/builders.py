"""Small levels as text, for tests to write into their folder."""

import io
import os
from pathlib import Path
from xml.sax.saxutils import quoteattr

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("COOK", ROOT / "build" / "cook")).resolve()
SAMPLE = ROOT / "samples" / "level" / "world.xml"

# Corners are numbered by bits: 1 is high X, 2 high Y, 4 high Z. The sides are -Z, +Z, -Y, +Y, -X, +X, facing out.
BOX_SIDES = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]


def _rows(tag, rows):
    return "".join(f"\t\t\t*{tag} {i}\t" + "\t".join(map(str, row)) + "\n" for i, row in enumerate(rows))


def mesh(name, points, faces, uvs=None, uv_faces=None, material_ref=None, material_ids=None, inside="", after=""):
    """One GEOMOBJECT with flat faces. `inside` is more text for its MESH block, and `after` for the object."""
    face_lines = "".join(
        f"\t\t\t*MESH_FACE {i}: A: {a} B: {b} C: {c} AB: 1 BC: 1 CA: 1\t*MESH_SMOOTHING 0"
        f"\t*MESH_MTLID {material_ids[i] if material_ids else 0}\n"
        for i, (a, b, c) in enumerate(faces)
    )
    text = (
        f'*GEOMOBJECT {{\n\t*NODE_NAME "{name}"\n\t*MESH {{\n'
        f"\t\t*MESH_NUMVERTEX {len(points)}\n\t\t*MESH_NUMFACES {len(faces)}\n"
        f"\t\t*MESH_VERTEX_LIST {{\n{_rows('MESH_VERTEX', points)}\t\t}}\n"
        f"\t\t*MESH_FACE_LIST {{\n{face_lines}\t\t}}\n"
    )
    if uvs:
        text += (
            f"\t\t*MESH_NUMTVERTEX {len(uvs)}\n"
            f"\t\t*MESH_TVERTLIST {{\n{_rows('MESH_TVERT', [(*uv, 0) for uv in uvs])}\t\t}}\n"
            f"\t\t*MESH_NUMTVFACES {len(faces)}\n"
            f"\t\t*MESH_TFACELIST {{\n{_rows('MESH_TFACE', uv_faces or faces)}\t\t}}\n"
        )
    reference = "" if material_ref is None else f"\t*MATERIAL_REF {material_ref}\n"
    return f"{text}{inside}\t}}\n{after}{reference}}}\n"


def box(name="Box01", low=(0, 0, 0), high=(1, 1, 1), inward=False, without=(), **more):
    """A box with the whole texture on each side. `without` lists sides to leave open, as indices of BOX_SIDES."""
    points = [[(high if corner >> axis & 1 else low)[axis] for axis in range(3)] for corner in range(8)]
    halves = [(2, 1, 0), (0, 3, 2)] if inward else [(0, 1, 2), (2, 3, 0)]
    sides = [side for i, side in enumerate(BOX_SIDES) if i not in without]
    faces = [[side[k] for k in half] for side in sides for half in halves]
    return mesh(name, points, faces, [(0, 0), (1, 0), (1, 1), (0, 1)], halves * len(sides), **more)


def material(name="surface", bitmap=None, diffuse=(0.5, 0.5, 0.5), inside=""):
    """The body of one MATERIAL block. `inside` is more text for it."""
    text = f'\t\t*MATERIAL_NAME "{name}"\n\t\t*MATERIAL_DIFFUSE {" ".join(map(str, diffuse))}\n'
    if bitmap:
        text += f'\t\t*MAP_DIFFUSE {{\n\t\t\t*BITMAP "{bitmap}"\n\t\t}}\n'
    return text + inside


def ase(*objects, materials=()):
    blocks = "".join(f"\t*MATERIAL {i} {{\n{body}\t}}\n" for i, body in enumerate(materials))
    listed = f"*MATERIAL_LIST {{\n\t*MATERIAL_COUNT {len(materials)}\n{blocks}}}\n" if materials else ""
    return "*3DSMAX_ASCIIEXPORT\t200\n" + listed + "".join(objects)


def textured_box(bitmap, **more):
    return ase(box(material_ref=0, **more), materials=[material(bitmap=bitmap)])


def world(rooms, doors=None, attributes="", inside=""):
    """world.xml for {id: file} and {id: [ids that its doors lead to]}, with one element on each line."""
    lines = [f"<world {attributes}>"]
    lines += [f"<room id={quoteattr(str(room))} file={quoteattr(file)}/>" for room, file in rooms.items()]
    for room, others in (doors or {}).items():
        lines += [f"<doors room={quoteattr(str(room))}>", *(f"<door to={quoteattr(str(to))}/>" for to in others)]
        lines += ["</doors>"]
    return "\n".join([*lines, inside + "</world>\n"])


def corridor(count=2, doors=None, **more):
    """The files of a sound level: rooms 0, 1... of side 10 in a row along X, each open to the next."""
    files = {}
    for room in range(count):
        open_sides = [4] * (room > 0) + [5] * (room < count - 1)
        shell = box("Shell", (10 * room, 0, 0), (10 * room + 10, 10, 10), inward=True, without=open_sides)
        files[f"room{room}.ase"] = ase(shell)
    if doors is None:
        doors = {room: [to for to in (room - 1, room + 1) if 0 <= to < count] for room in range(count)}
    return {**files, "world.xml": world({room: f"room{room}.ase" for room in range(count)}, doors, **more)}


def image(colour=(200, 100, 50), size=(4, 4), kind="PNG"):
    """The bytes of a plain image; a colour of four numbers has alpha."""
    saved = io.BytesIO()
    Image.new("RGBA" if len(colour) == 4 else "RGB", size, colour).save(saved, kind)
    return saved.getvalue()
