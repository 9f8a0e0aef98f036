"""cook --export, read back as a viewer would."""

import io
import math
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from builders import SAMPLE, ase, box, image, material, mesh, world
from gltf import Gltf, unit

TO_GLTF = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])  # for row vectors
SLOPE = np.array([(1, 2, 3), (4, 2, 5), (1, 6, 4)], float)
SHEARED = [(0.6, 0.8, 0.3), (-1.6, 1.2, 0), (0.5, 0, 3), (7, 8, 9)]
MIRRORED = [(0, 2, 0), (2, 0, 0), (0, 0, 1), (-3, 0, 1)]
STILL = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0)]

each_axes = pytest.mark.parametrize("axes", ["source", "d3d", "gl"])


def export(cook, files, *options):
    cook.write(files)
    cook("--export", next(iter(files)), "-o", "level.glb", *options)
    return Gltf(cook.read("level.glb"))


def node_text(name, rows, parent=None):
    listed = "".join(f"*TM_ROW{i} {x} {y} {z}\n" for i, (x, y, z) in enumerate(rows))
    return (f'*NODE_PARENT "{parent}"\n' if parent else "") + f'*NODE_TM {{\n*NODE_NAME "{name}"\n{listed}}}\n'


def slope(name, rows=STILL, parent=None, shift=0, after="", **more):
    uvs = [(0, 0), (1, 0), (0, 1)]
    return mesh(name, SLOPE + shift, [(0, 1, 2)], uvs, after=node_text(name, rows, parent) + after, **more)


def facing(triangles):
    return unit(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]))


def assert_triangles(corners, expected, tolerance=1e-4):
    """In any order and from any corner, but facing the same way; `expected` is in the source's axes."""
    found, expected = corners["POSITION"], np.array(expected) @ TO_GLTF
    assert len(found) == len(expected)
    for triangle in expected:
        assert min(abs(found - np.roll(triangle, turn, 0)).max((1, 2)).min() for turn in range(3)) < tolerance
    assert np.allclose(corners["NORMAL"], facing(found)[:, None], atol=0.02)


def tree():
    objects = slope("Top", SHEARED), slope("Middle", MIRRORED, "Top", 10), slope("Leaf", STILL, "Middle", 20)
    return {"room.ase": ase(*objects)}


@each_axes
def test_sheared_and_mirrored_nodes_keep_their_frames_and_triangles(cook, axes):
    gltf = export(cook, tree(), "--axes", axes)
    assert_triangles(gltf.corners(), [SLOPE, SLOPE + 10, SLOPE + 20])
    placed = {node["name"]: (node, matrix) for node, matrix in gltf.placed()}
    assert np.allclose(placed["Top.axes"][1][:3, :3].T, TO_GLTF.T @ SHEARED[:3] @ TO_GLTF, atol=1e-5)
    assert np.allclose(placed["Middle"][1][:3, 3], MIRRORED[3] @ TO_GLTF, atol=1e-5)
    assert all(np.linalg.det(matrix) > 0 for node, matrix in placed.values() if "mesh" in node)


def test_a_node_that_is_scaled_almost_flat_keeps_its_triangles_and_its_childs(cook):
    flat = [(0.6, 0.8, 0.3), (-1.6, 1.2, 0.1), (-1, 2, 0.40001), (7, 8, 9)]
    gltf = export(cook, {"room.ase": ase(slope("Decal", flat), slope("Child", SHEARED, "Decal", 10))})
    assert_triangles(gltf.corners(), [SLOPE, SLOPE + 10])


def with_instances():
    room = """<room id="hall" file="room.ase"><property name="music" value="calm"/>
        <instance model="wedge" name="plain" position="10 0 0"><property name="loot" value="key"/></instance>
        <instance model="wedge" name="odd" position="0 0 5" rotation="0 0 90" scale="-1 2 1"/></room>"""
    models = '<model id="wedge" file="wedge.ase"/><model id="spare" file="wedge.ase"/>'
    return {
        "world.xml": world({}, inside=models + room),
        "room.ase": ase(slope("Floor")),
        "wedge.ase": ase(slope("Wedge", SHEARED)),
    }


@each_axes
def test_instances_share_one_mesh_and_carry_their_properties(cook, axes):
    gltf = export(cook, with_instances(), "--axes", axes)
    odd = (SLOPE * (-1, 2, 1)) @ [(0, 1, 0), (-1, 0, 0), (0, 0, 1)] + (0, 0, 5)
    assert_triangles(gltf.corners(), [SLOPE, SLOPE + (10, 0, 0), odd[::-1]])
    assert len(gltf.json["meshes"]) == 2
    extras = {node["name"]: node["extras"] for node in gltf.json["nodes"] if "extras" in node}
    assert extras == {"hall": {"music": "calm"}, "plain": {"loot": "key"}}


def animated(track, start=0):
    """Its track ends at tick 4800, which is one second."""
    scene = f"*SCENE {{\n*SCENE_FIRSTFRAME {start // 160}\n*SCENE_LASTFRAME 30\n*SCENE_FRAMESPEED 30\n"
    keys = f'*TM_ANIMATION {{\n*NODE_NAME "Leaf"\n{track}\n}}\n'
    return {"room.ase": ase(scene + "*SCENE_TICKSPERFRAME 160\n}\n", slope("Leaf", after=keys))}


STRETCH = """*CONTROL_SCALE_TRACK {
*CONTROL_SCALE_SAMPLE 0 1 1 1 0 0 1 0.785398
*CONTROL_SCALE_SAMPLE 4800 3 1 1 0 0 1 0.785398
}"""
SLIDE = "*CONTROL_POS_TRACK {\n*CONTROL_POS_SAMPLE -4800 0 0 0\n*CONTROL_POS_SAMPLE 4800 2 4 6\n}"
SWING = "*CONTROL_ROT_TRACK {\n*CONTROL_ROT_SAMPLE 0 0 0 1 0\n*CONTROL_ROT_SAMPLE 4800 0 0 -1 1.570796\n}"


@each_axes
def test_animation_turns_moves_and_stretches_as_in_the_file(cook, axes):
    swing = export(cook, animated(SWING), "--axes", axes)
    half = math.sqrt(0.5)
    assert_triangles(swing.corners(0.5), [SLOPE @ [(half, half, 0), (-half, half, 0), (0, 0, 1)]], 1e-3)

    starting_early = export(cook, animated(SLIDE, -4800), "--axes", axes)
    assert_triangles(starting_early.corners(1.5), [SLOPE + (1.5, 3, 4.5)])

    stretch = export(cook, animated(STRETCH), "--axes", axes)
    for time in (0, 0.6, 1):
        assert_triangles(stretch.corners(time), [SLOPE @ [(1 + time, -time, 0), (-time, 1 + time, 0), (0, 0, 1)]], 1e-3)


def with_camera_and_light():
    looking_north = [(1, 0, 0), (0, 0, 1), (0, -1, 0), (5, 6, 7)]
    camera = "*CAMERA_SETTINGS {\n*CAMERA_NEAR 0\n*CAMERA_FAR 500\n*CAMERA_FOV 1.570796\n}\n"
    light = "*LIGHT_SETTINGS {\n*LIGHT_COLOR 1 0 0\n*LIGHT_INTENS 2\n*LIGHT_HOTSPOT 60\n*LIGHT_FALLOFF 60\n}\n"
    return {
        "room.ase": ase(
            box(),
            f'*CAMERAOBJECT {{\n*NODE_NAME "Eye"\n*CAMERA_TYPE Free\n{node_text("Eye", looking_north)}{camera}}}\n',
            f'*LIGHTOBJECT {{\n*NODE_NAME "Spot"\n*LIGHT_TYPE Free\n{node_text("Spot", STILL)}{light}}}\n',
        )
    }


@each_axes
def test_cameras_and_lights_point_where_they_did(cook, axes):
    gltf = export(cook, with_camera_and_light(), "--axes", axes)
    [eye] = [matrix for node, matrix in gltf.placed() if "camera" in node]
    assert np.allclose(eye[:3], np.column_stack([np.eye(3), (5, 7, -6)]), atol=1e-6)
    assert gltf.json["cameras"][0]["perspective"]["yfov"] == pytest.approx(2 * math.atan(0.75))
    [lamp] = [matrix for node, matrix in gltf.placed() if "extensions" in node]
    assert np.allclose(-lamp[:3, 2], (0, -1, 0), atol=1e-6)
    [light] = gltf.json["extensions"]["KHR_lights_punctual"]["lights"]
    assert (light["type"], light["color"], light["intensity"]) == ("spot", [1, 0, 0], 2)
    assert light["spot"]["innerConeAngle"] < light["spot"]["outerConeAngle"] == pytest.approx(math.pi / 6)


def with_every_map():
    half_clear = io.BytesIO()
    Image.fromarray(np.repeat([[0] * 4 + [255] * 4], 8, 0).astype("u1")).save(half_clear, "PNG")
    maps = '*MAP_OPACITY {\n*BITMAP "mask.png"\n}\n*MAP_BUMP {\n*BITMAP "bumps.png"\n*UVW_U_TILING -2\n}\n'
    surface = material("leaves", "green.png", inside="*MATERIAL_TWOSIDED\n*MATERIAL_SELFILLUM 0.25\n" + maps)
    colours = "*MESH_CVERTLIST {\n*MESH_VERTCOL 0 0.5 0 1\n}\n*MESH_CFACELIST {\n*MESH_CFACE 0 0 0 0\n}\n"
    return {
        "world.xml": world({0: "room.ase"}, inside='<texture name="green.png" address="clamp" filter="point"/>'),
        "room.ase": ase(slope("Bush", MIRRORED, material_ref=0, inside=colours), materials=[surface]),
        "green.png": image((10, 200, 30)),
        "mask.png": half_clear.getvalue(),
        "bumps.png": image((128, 204, 230)),
    }


@each_axes
def test_materials_keep_their_maps_samplers_and_frames(cook, axes):
    gltf = export(cook, with_every_map(), "--axes", axes, "--texture-format", "rgba8")
    [surface] = gltf.json["materials"]
    assert (surface["name"], surface["alphaMode"], surface["doubleSided"]) == ("leaves", "MASK", True)
    base = surface["pbrMetallicRoughness"]["baseColorTexture"]
    assert gltf.image(base)[3].tolist() == [[10, 200, 30, 0]] * 4 + [[10, 200, 30, 255]] * 4
    sampler = gltf.json["samplers"][gltf.json["textures"][base["index"]]["sampler"]]
    assert (sampler["wrapS"], sampler["wrapT"], sampler["magFilter"]) == (33071, 33071, 9728)
    assert surface["emissiveTexture"] == base
    assert abs(gltf.image(surface["normalTexture"])[0, 0] - (128, 51, 230, 255)).max() <= 2

    corners = {name: values[0] for name, values in gltf.corners().items()}
    assert np.allclose(corners["COLOR_0"], (0.216, 0, 1), atol=0.002)
    assert surface["normalTexture"]["texCoord"] == 1
    uvs, points = corners["TEXCOORD_1"], corners["POSITION"]
    assert np.allclose(uvs, corners["TEXCOORD_0"] * (-2, 1) + (1.5, 0))
    right, down = unit(np.linalg.solve(uvs[1:] - uvs[0], points[1:] - points[0]))
    assert np.allclose(corners["TANGENT"], right, atol=0.01) and (corners["BITANGENT"] @ down < -0.9).all()


def test_a_pak_exports_as_its_source_does_with_every_triangle(cook):
    cook(SAMPLE, "-o", "sample.pak")
    cook("--export", SAMPLE, "-o", "source.glb")
    cook("--export", "sample.pak", "-o", "pak.glb", "-j", "1")
    assert cook.read("source.glb") == cook.read("pak.glb")
    level, found = cook.json("--inspect", "sample.pak"), Gltf(cook.read("pak.glb")).corners()["POSITION"] @ TO_GLTF.T
    assert len(found) == sum(room["triangles"] for room in level["rooms"])
    assert np.allclose(found.min((0, 1)), level["bounds"]["min"], atol=0.01)
    assert np.allclose(found.max((0, 1)), level["bounds"]["max"], atol=0.01)


def test_a_level_with_an_error_writes_nothing(cook):
    cook.write({"world.xml": world({0: "absent.ase"}), "level.glb": "old"})
    cook("--export", "world.xml", "-o", "level.glb", status=1)
    assert cook.read("level.glb") == b"old"


VALIDATE = """
const validator = require("gltf-validator"), fs = require("fs");
for (const file of process.argv.slice(1))
    validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {maxIssues: 0}).then(report =>
        report.issues.messages.filter(issue => issue.severity < 2).forEach(issue => console.log(file, issue)));
"""


@pytest.mark.skipif("COOK_GLTF_VALIDATOR" not in os.environ, reason="COOK_GLTF_VALIDATOR names no node_modules folder")
def test_the_khronos_validator_has_no_error_or_warning(cook):
    levels = [tree(), with_instances(), with_camera_and_light(), with_every_map(), animated(STRETCH + "\n" + SWING)]
    for i, files in enumerate(levels):
        cook.write(files)
        cook("--export", next(iter(files)), "-o", f"{i}.glb")
    corpus = Path(os.environ["COOK_CORPUS"]).rglob("*.[aA][sS][eE]") if os.environ.get("COOK_CORPUS") else []
    for i, path in enumerate([SAMPLE, *corpus]):
        codes = cook.codes("--export", path, "-o", f"real{i}.glb", "--warn", "texture-missing")
        assert (cook.folder / f"real{i}.glb").exists() or "room-empty" in codes
    environment = {**os.environ, "NODE_PATH": os.environ["COOK_GLTF_VALIDATOR"]}
    run = subprocess.run(["node", "-e", VALIDATE, *cook.folder.glob("*.glb")], env=environment, capture_output=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, b"", b"")
