"""Writes a room as 3ds Max's ASCII exporter does, with mapping coordinates and vertex colours but no normals."""
import math
from typing import Callable, Hashable, Iterable, Sequence, TypeVar

from shapes import Material, Piece, Vec3
from textures import rgb

Colours = Sequence[Sequence[Vec3]]  # one for each corner of each face
Key = TypeVar("Key", bound=Hashable)

LAST_FRAME = 240
TICKS_PER_FRAME = 160


def numbers(values: Iterable[float]) -> str:
    return "\t".join(f"{round(value, 3) + 0.0:.3f}" for value in values)


def block(tag: str, lines: Iterable[str]) -> list[str]:
    return [f"*{tag} {{", *("\t" + line for line in lines), "}"]


def number_distinct(rows: Iterable[Iterable[Key]]) -> tuple[list[Key], list[list[int]]]:
    found: dict[Key, int] = {}
    indices = [[found.setdefault(key, len(found)) for key in row] for row in rows]
    return list(found), indices


def bitmap(tag: str, slot: int, image: str) -> list[str]:
    return block(tag, [
        f'*MAP_NAME "{image.split(".")[0]}"', '*MAP_CLASS "Bitmap"', f"*MAP_SUBNO {slot}", "*MAP_AMOUNT 1.000",
        f'*BITMAP "textures\\{image}"', "*MAP_TYPE Screen", "*UVW_U_OFFSET 0.000", "*UVW_V_OFFSET 0.000",
        "*UVW_U_TILING 1.000", "*UVW_V_TILING 1.000", "*UVW_ANGLE 0.000", "*BITMAP_FILTER Pyramidal"])


def material_head(material: Material, kind: str) -> list[str]:
    return [f'*MATERIAL_NAME "{material.name}"', f'*MATERIAL_CLASS "{kind}"',
            f"*MATERIAL_AMBIENT {numbers(rgb(material.colour))}", f"*MATERIAL_DIFFUSE {numbers(rgb(material.colour))}",
            f"*MATERIAL_SPECULAR {numbers([0.9] * 3)}", "*MATERIAL_SHINE 0.400",
            f"*MATERIAL_SHINESTRENGTH {material.shine:.3f}", f"*MATERIAL_TRANSPARENCY {material.transparency:.3f}",
            "*MATERIAL_WIRESIZE 1.000"]


def standard_material(material: Material) -> list[str]:
    lines = material_head(material, "Standard")
    lines += ["*MATERIAL_SHADING Blinn", f"*MATERIAL_SELFILLUM {material.glow:.3f}"]
    if material.cut_out:
        lines.append("*MATERIAL_TWOSIDED")
    if material.image:
        lines += bitmap("MAP_DIFFUSE", 1, material.image)
    if material.cut_out:
        lines += bitmap("MAP_OPACITY", 6, material.image)
    if material.bump:
        lines += bitmap("MAP_BUMP", 8, material.bump)
    return lines


def node(name: str, parent: str, origin: Vec3, turn: float) -> list[str]:
    angle = math.radians(turn)
    rows = [(math.cos(angle), math.sin(angle), 0.0), (-math.sin(angle), math.cos(angle), 0.0), (0.0, 0.0, 1.0), origin]
    matrix = [f'*NODE_NAME "{name}"', "*INHERIT_POS 0 0 0", "*INHERIT_ROT 0 0 0", "*INHERIT_SCL 0 0 0",
              *(f"*TM_ROW{i} {numbers(row)}" for i, row in enumerate(rows)), f"*TM_POS {numbers(origin)}",
              f"*TM_ROTAXIS {numbers((0, 0, -1))}", f"*TM_ROTANGLE {angle:.3f}", f"*TM_SCALE {numbers((1, 1, 1))}"]
    return [f'*NODE_NAME "{name}"', *([f'*NODE_PARENT "{parent}"'] if parent else []), *block("NODE_TM", matrix)]


def mesh(piece: Piece, colours: Colours, material_id: Callable[[Material], int]) -> list[str]:
    fans = [(i, (0, k, k + 1)) for i, face in enumerate(piece.faces) for k in range(1, len(face.points) - 1)]

    def corners(tag: str, indices: list[list[int]]) -> list[str]:
        return [f"*{tag} {n}\t" + "\t".join(str(indices[i][k]) for k in fan) for n, (i, fan) in enumerate(fans)]

    points, indices = number_distinct([numbers(piece.to_world(p)) for p in face.points] for face in piece.faces)
    faces = []
    for n, (i, (a, b, c)) in enumerate(fans):
        face, corner = piece.faces[i], indices[i]
        faces.append(f"*MESH_FACE {n:4}:    A: {corner[a]:4} B: {corner[b]:4} C: {corner[c]:4} "
                     f"AB: {b == 1:4} BC: {1:4} CA: {c == len(corner) - 1:4}\t "
                     f"*MESH_SMOOTHING {face.smoothing} \t*MESH_MTLID {material_id(face.material)}")
    lines = ["*TIMEVALUE 0", f"*MESH_NUMVERTEX {len(points)}", f"*MESH_NUMFACES {len(fans)}",
             *block("MESH_VERTEX_LIST", (f"*MESH_VERTEX {n:4}\t{point}" for n, point in enumerate(points))),
             *block("MESH_FACE_LIST", faces)]
    if any(face.material.image for face in piece.faces):
        uvs, indices = number_distinct([numbers((*uv, 0) if face.material.image else (0, 0, 0)) for uv in face.uvs]
                                       for face in piece.faces)
        lines += [f"*MESH_NUMTVERTEX {len(uvs)}",
                  *block("MESH_TVERTLIST", (f"*MESH_TVERT {n}\t{uv}" for n, uv in enumerate(uvs))),
                  f"*MESH_NUMTVFACES {len(fans)}", *block("MESH_TFACELIST", corners("MESH_TFACE", indices))]
    if colours:
        shades, indices = number_distinct([numbers(colour) for colour in face] for face in colours)
        lines += [f"*MESH_NUMCVERTEX {len(shades)}",
                  *block("MESH_CVERTLIST", (f"*MESH_VERTCOL {n}\t{shade}" for n, shade in enumerate(shades))),
                  f"*MESH_NUMCVFACES {len(fans)}", *block("MESH_CFACELIST", corners("MESH_CFACE", indices))]
    return block("MESH", lines)


def spin(name: str) -> list[str]:
    """One turn about Z. Each of Max's rotation samples is relative to the one before."""
    steps = 8
    samples = [f"*CONTROL_ROT_SAMPLE {LAST_FRAME * TICKS_PER_FRAME * i // steps}\t"
               f"{numbers((0, 0, -1, math.tau / steps if i else 0))}" for i in range(steps + 1)]
    return block("TM_ANIMATION", [f'*NODE_NAME "{name}"', *block("CONTROL_ROT_TRACK", samples)])


def lamp(piece: Piece, position: Vec3) -> list[str]:
    head = node(f"{piece.name}_Light", piece.name, piece.to_world(position), 0)
    settings = ["*TIMEVALUE 0", f"*LIGHT_COLOR {numbers((1, 0.83, 0.58))}", "*LIGHT_INTENS 1.000"]
    return block("LIGHTOBJECT", [*head[:2], "*LIGHT_TYPE Omni", *head[2:], "*LIGHT_SHADOWS Off", "*LIGHT_USELIGHT 1",
                                 *block("LIGHT_SETTINGS", settings)])


def room_text(name: str, pieces: Sequence[Piece], colours: Sequence[Colours]) -> str:
    materials = list(dict.fromkeys(face.material for piece in pieces for face in piece.faces))
    multi = material_head(Material(name), "Multi/Sub-Object") + [f"*NUMSUBMTLS {len(materials)}"]
    for i, material in enumerate(materials):
        multi += block(f"SUBMATERIAL {i}", standard_material(material))
    lines = ["*3DSMAX_ASCIIEXPORT\t200", '*COMMENT "Written by samples/source/make_sample.py"',
             *block("SCENE", [f'*SCENE_FILENAME "{name}.max"', "*SCENE_FIRSTFRAME 0", f"*SCENE_LASTFRAME {LAST_FRAME}",
                              "*SCENE_FRAMESPEED 30", f"*SCENE_TICKSPERFRAME {TICKS_PER_FRAME}"]),
             *block("MATERIAL_LIST", ["*MATERIAL_COUNT 1", *block("MATERIAL 0", multi)])]
    for piece, shades in zip(pieces, colours):
        lines += block("GEOMOBJECT", [
            *node(piece.name, piece.parent, piece.origin, piece.turn), *mesh(piece, shades, materials.index),
            "*PROP_MOTIONBLUR 0", "*PROP_CASTSHADOW 1", "*PROP_RECVSHADOW 1",
            *(spin(piece.name) if piece.spins else []), "*MATERIAL_REF 0"])
        if piece.lamp:
            lines += lamp(piece, piece.lamp)
    return "\n".join(lines) + "\n"
