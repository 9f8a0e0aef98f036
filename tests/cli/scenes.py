"""Levels that each show one feature of the renderers, and ways to compare pictures."""

import io
import random
import struct

import numpy as np
from PIL import Image

from builders import ase, box, material, mesh, world

ADDRESSES = ["wrap", "mirror", "clamp", "border", "mirror-once"]
FILTERS = ["point", "bilinear", "linear", "anisotropic"]
BACKGROUND = (32, 36, 42)


def pixels(path):
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def png(array):
    saved = io.BytesIO()
    Image.fromarray(np.asarray(array, np.uint8)).save(saved, "PNG")
    return saved.getvalue()


def pattern(size=64):
    """Has no symmetry, and detail at every mip."""
    y, x = np.mgrid[:size, :size] * 64 // size
    return np.dstack([x * 4, y * 4, (x // 8 + y // 4) % 2 * 200 + x % 2 * 55])


def with_alpha(alpha):
    y, x = np.mgrid[:64, :64]
    return png(np.dstack([pattern(), alpha(np.hypot(x - 24, y - 36))]))


def dds(code, block_size):
    """Random blocks, which reach every mode of a format."""
    header = struct.pack("<4s7I44x2I4s5I5I", b"DDS ", 124, 0x81007, 16, 16, 16 * block_size, 0, 1, 32, 4, code,
                         0, 0, 0, 0, 0, 0x1000, 0, 0, 0, 0)
    bc7 = struct.pack("<5I", 98, 3, 0, 1, 0) if code == b"DX10" else b""
    return header + bc7 + random.Random(1).randbytes(16 * block_size)


def slot(tag, bitmap, inside=""):
    return f'\t\t*{tag} {{\n\t\t\t*BITMAP "{bitmap}"\n{inside}\t\t}}\n'


def tile(name="Tile", low=(-1, -1), high=(1, 1), z=0, uv=(0, 1), material_ref=0, **more):
    """A level rectangle that faces up."""
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    points = [((low, high)[x][0], (low, high)[y][1], z) for x, y in corners]
    uvs = [(uv[x], uv[y]) for x, y in corners]
    return mesh(name, points, [(0, 1, 2), (2, 3, 0)], uvs, material_ref=material_ref, **more)


def level(objects, materials, inside="", **images):
    """One room. A keyword such as a_png gives the bytes of a.png."""
    files = {name.replace("_", "."): content for name, content in images.items()}
    return {**files, "room.ase": ase(*objects, materials=materials),
            "world.xml": world({0: "room.ase"}, inside=inside)}


def from_above(size, x=0, y=0):
    """Options for a square picture that the default tile exactly fills."""
    return ["--eye", f"{x},{y},1", "--look", f"{x},{y},0", "--fov", 90, "--size", f"{size}x{size}"]


def textured_tile(image, settings="", uv=(0, 1), kind="png"):
    return level([tile(uv=uv)], [material(bitmap=f"a.{kind}")], f'<texture name="a.{kind}" {settings}/>',
                 **{f"a_{kind}": image})


def layers(front, **images):
    """The material `front` on two overlapping tiles, the nearer one first, over an opaque one."""
    objects = [tile("Near", (-0.6, -0.6), (0.3, 0.3), 0.4), tile("Middle", (-0.3, -0.3), (0.7, 0.7), 0.2),
               tile("Ground", material_ref=1)]
    return level(objects, [front, material("ground", diffuse=(0.2, 0.7, 0.4))], **images)


SHINY = "\t\t*MATERIAL_SPECULAR 1 0.8 0.6\n\t\t*MATERIAL_SHINE 0.2\n\t\t*MATERIAL_SHINESTRENGTH 1\n"
TWO_SIDED = "\t\t*MATERIAL_TWOSIDED\n"
HALF_CLEAR = "\t\t*MATERIAL_TRANSPARENCY 0.5\n"
CORNER_COLOURS = ("*MESH_NUMCVERTEX 4\n*MESH_CVERTLIST {\n*MESH_VERTCOL 0 1 0 0\n*MESH_VERTCOL 1 0 1 0\n"
                  "*MESH_VERTCOL 2 0 0 1\n*MESH_VERTCOL 3 0.5 0.5 0.5\n}\n"
                  "*MESH_NUMCVFACES 2\n*MESH_CFACELIST {\n*MESH_CFACE 0 0 1 2\n*MESH_CFACE 1 2 3 0\n}\n")


def bumps():
    y, x = np.mgrid[:64, :64]
    normals = np.dstack([np.sin(x / 5) * 0.6, np.sin(y / 3) * 0.6, np.ones_like(x)])
    return png(normals / np.linalg.norm(normals, axis=2, keepdims=True) * 127.5 + 128)


def instances():
    """A bumpy model whose lid slides and turns, placed as it is, mirrored, stretched, and mirrored twice."""
    motion = ('*TM_ANIMATION {\n*NODE_NAME "Lid"\n*CONTROL_POS_TRACK {\n*CONTROL_POS_SAMPLE 0 0 0 0\n'
              "*CONTROL_POS_SAMPLE 4800 0.3 0 0.4\n}\n*CONTROL_ROT_TRACK {\n*CONTROL_ROT_SAMPLE 0 0 0 1 0\n"
              "*CONTROL_ROT_SAMPLE 4800 0 0 1 1.2\n}\n}\n")
    model = ase(box("Body", (0, 0, 0), (0.4, 0.3, 0.2), material_ref=0),
                box("Lid", (0, 0, 0.25), (0.3, 0.1, 0.3), material_ref=0, after=motion),
                materials=[material(bitmap="a.png", inside=SHINY + slot("MAP_BUMP", "n.png"))])
    places = ['position="-0.9 -0.8 0.01"', 'position="0.6 -0.8 0.01" scale="-1 1 1"',
              'position="-0.6 0 0.01" scale="0.6 2 1.5" rotation="0 0 30"', 'position="0.8 0.6 0.01" scale="-1.5 -1 1"']
    placed = "".join(f'<instance model="m" name="m{i}" {place}/>' for i, place in enumerate(places))
    return {**level([tile()], [material()], a_png=png(pattern()), n_png=bumps()), "m.ase": model,
            "world.xml": f'<world><model id="m" file="m.ase"/><room id="0" file="room.ase">{placed}</room></world>'}
