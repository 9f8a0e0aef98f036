"""The reader written from the format's pages alone gets from a pak what cook reports and what the sources hold."""

import math
import re

import numpy as np
import pytest

from builders import SAMPLE, ase, mesh, world
from pak_reader import FORMATS, TABLES, Pak
from showcase import showcase

ADDRESSES = ["wrap", "mirror", "clamp", "border", "mirror-once"]
BOUNDINGS = ["static", "static-subtree", "dynamic"]
NODE_KINDS = ["mesh", "helper", "shape", "light", "camera", "group", "target"]
STEP = 0.0625
GRID = ["--grid", STEP, "--axes", "d3d"]


def sample():
    files = (path for path in SAMPLE.parent.rglob("*") if path.is_file())
    return {path.relative_to(SAMPLE.parent): path.read_bytes() for path in files}


def large():
    """Each corner has a UV of its own, so 22,050 faces have too many vertices for 16-bit indices."""
    side = 106
    cells = [(x, y) for y in range(side) for x in range(side)]
    points = [(x, y, (x * x + 3 * y * y + x * y) % 17 / 16) for x, y in cells]
    quads = [y * side + x for x, y in cells if max(x, y) < side - 1]
    faces = [face for i in quads for face in ((i, i + 1, i + side), (i + 1, i + side + 1, i + side))]
    corners = [(3 * i, 3 * i + 1, 3 * i + 2) for i in range(len(faces))]
    uvs = [(i % 256 / 256, i // 256 / 256) for i in range(3 * len(faces))]
    return {"world.xml": world({0: "field.ase"}), "field.ase": ase(mesh("Field", points, faces, uvs, corners))}


LEVELS = {
    "sample": (sample, []),
    "sample-grid": (sample, GRID),
    "showcase": (showcase, []),
    "showcase-grid": (showcase, GRID),
    "large": (large, []),
}


@pytest.fixture(scope="module")
def cooked():
    return {}


@pytest.fixture(params=LEVELS)
def level(request, cook, cooked):
    """A Pak, with its decoded meshes, what --inspect says of it, and the `cook` of its folder. Each is made once."""
    if request.param not in cooked:
        files, options = LEVELS[request.param]
        cook.write(files())
        cook("world.xml", "-o", "level.pak", *options)
        pak = Pak(cook.read("level.pak"))
        pak.name, pak.cook, pak.on_grid = request.param, cook, bool(options)
        pak.report = cook.json("--inspect", "level.pak")
        pak.decoded = [decoded for number in range(len(pak.GEOM)) for decoded in pak.meshes(number)]
        cooked[request.param] = pak
    return cooked[request.param]


def only(*names):
    return pytest.mark.parametrize("level", names, indirect=True)


def assert_agrees(ours, reported):
    """Compares the keys that `ours` has, at any depth. The report may leave out an empty list."""
    if isinstance(ours, dict):
        for key, value in ours.items():
            assert_agrees(value, reported.get(key, []))
    elif isinstance(ours, list):
        assert len(ours) == len(reported)
        for pair in zip(ours, reported):
            assert_agrees(*pair)
    else:
        assert ours == reported


def fields(record, names):
    return {name: getattr(record, name) for name in names.split()}


def properties(pak, record):
    return [vars(entry) for entry in pak.PROP[record.properties]]


def contents(pak, objects, bounds):
    meshes = [record for item in objects for record in pak.MESH[item.meshes]]
    triangles = sum(record.index_count for record in meshes) // 3
    assert triangles == sum(item.triangles for item in objects)
    return {"triangles": triangles, "vertices": sum(record.vertex_count for record in meshes), "bounds": vars(bounds)}


def test_the_showcase_has_every_table_and_texture_format_and_no_table_is_undocumented(cook):
    cook.write(showcase())
    cook("world.xml", "-o", "level.pak")
    pak = Pak(cook.read("level.pak"))
    assert set(pak.tables) == {"TEXT", *(tag for tag in TABLES if getattr(pak, tag))} == {"TEXT", *TABLES}
    assert {texture.format for texture in pak.TEXS} == set(range(len(FORMATS)))


def test_rooms_doors_objects_and_openings(level):
    (summary,) = level.SUMM
    rooms = [{
        **fields(room, "id file triangles"),
        **contents(level, level.OBJS[room.objects], room.bounds),
        "doors": [level.ROOM[door.to].id for door in level.DOOR[room.doors]],
        "properties": properties(level, room),
        "objects": [{"name": item.name, **contents(level, [item], item.bounds)} for item in level.OBJS[room.objects]],
    } for room in level.ROOM]
    openings = [{
        **vars(opening.box),
        "rooms": [level.ROOM[room].id for room in opening.rooms],
        "sight_only": bool(opening.flags & 1),
        "stated": bool(opening.flags & 2),
    } for opening in level.OPEN]
    assert_agrees({
        **contents(level, level.OBJS, summary.bounds),
        "axes": ["source", "d3d", "gl"][summary.axes],
        "sphere": ["minimal", "box-centre", "centroid"][summary.sphere],
        "depth": summary.depth or None,
        "properties": properties(level, summary),
        "rooms": rooms,
        "openings": openings,
    }, level.report)


def describe_map(pak, slot):
    sampler = pak.SAMP[slot.sampler]
    return {
        "texture": pak.TEXS[slot.texture].name,
        "address_u": ADDRESSES[sampler.address_u],
        "address_v": ADDRESSES[sampler.address_v],
        "filter": ["linear", "point", "anisotropic", "bilinear"][sampler.filter],
        "border": sampler.border,
    }


def test_materials_and_textures(level):
    materials = [{
        **fields(material, "name two_sided diffuse opacity specular glossiness self_illumination"),
        "method": ["opaque", "cut-out", "blended"][material.method],
        "maps": {name: [] if slot.texture is None else describe_map(level, slot)
                 for name, slot in zip(("diffuse", "opacity", "normal"), material.maps)},
    } for material in level.MATL]
    textures = [{
        **fields(texture, "name source width height"),
        "mips": texture.mip_count,
        "format": FORMATS[texture.format][0],
        "srgb": texture.flags,
        "gpu_bytes": sum(map(len, level.mips(number))),
    } for number, texture in enumerate(level.TEXS)]
    assert_agrees({"materials": materials, "textures": textures}, level.report)


@only("sample", "showcase")
def test_mips_are_those_of_the_extracted_dds(level):
    for number, texture in enumerate(level.TEXS):
        level.cook("--extract", "level.pak", "--texture", texture.name, "-o", "x.dds")
        dds = level.cook.read("x.dds")
        assert b"".join(level.mips(number)) == dds[148 if dds[84:88] == b"DX10" else 128:]


def describe_node(pak, node):
    described = {
        **fields(node, "name parent root local"),
        "kind": NODE_KINDS[node.kind],
        "bounding": BOUNDINGS[node.bounding],
        "moves": node.flags & 1,
        "position": node.exported[3],
    }
    if node.animation is not None:
        described["keys"] = {track: len(pak.KEYS[keys]) for track, keys in vars(pak.ANIM[node.animation]).items()}
    if described["kind"] == "light":
        light = pak.LITE[node.settings]
        described["light"] = {
            **fields(light, "colour intensity hotspot falloff fade"),
            "type": ["point", "spot", "directional"][light.kind],
            "on": light.flags & 1,
            "shadows": light.flags >> 1 & 1,
            "direction": pytest.approx(light.aim.forward @ np.array(node.exported[:3]), abs=1e-6),
        }
    if described["kind"] == "camera":
        camera = pak.CAMS[node.settings]
        described["camera"] = {"field_of_view": camera.field_of_view, "near": camera.near_clip, "far": camera.far_clip}
    return described


def test_nodes_models_and_instances(level):
    assert_agrees({
        "hierarchies": [{
            "nodes": [describe_node(level, node) for node in level.NODE[hierarchy.nodes]],
            "seconds": [hierarchy.start, hierarchy.end] if hierarchy.animated else [],
        } for hierarchy in level.HIER],
        "models": [{**fields(model, "id file"), **fields(model.bounds, "min max")} for model in level.MODL],
        "instances": [{
            "name": level.OBJS[instance.object].name,
            "room": level.ROOM[level.OBJS[instance.object].room].id,
            "model": level.MODL[instance.model].id,
            "bounding": BOUNDINGS[instance.bounding],
            "placement": instance.placement,
        } for instance in level.INST],
    }, level.report)


def ase_rows(block, tag, width=3):
    found = re.findall(rf"\*MESH_{tag}\s+\d+:?" + r"\s+(?:[ABC]:\s*)?(\S+)" * width, block)
    return np.array(found, float).reshape(-1, width)


def source_triangles(block, on_grid):
    """For the text of one GEOMOBJECT, an array [triangle, corner] of x, y, z, u, v, red, green, blue as cooked."""
    faces, uv_faces, colour_faces = (ase_rows(block, tag).astype(int) for tag in ("FACE", "TFACE", "CFACE"))
    triangles = np.zeros((len(faces), 3, 8))
    triangles[..., :3] = ase_rows(block, "VERTEX").astype(np.float32)[faces]
    triangles[..., 3:5] = ase_rows(block, "TVERT", 2)[uv_faces] * (1, -1) + (0, 1) if len(uv_faces) else 0
    triangles[..., 5:] = ase_rows(block, "VERTCOL")[colour_faces] if len(colour_faces) else 1
    if on_grid:
        triangles[..., :3] = np.round(triangles[..., [0, 2, 1]] / STEP) * STEP
    return triangles[:, ::-1] if on_grid else triangles


def in_order(triangles):
    """Starts each triangle at its least corner, which keeps its winding, and sorts them."""
    rank = np.lexsort(triangles.reshape(-1, 8).T[::-1]).argsort().reshape(-1, 3)
    turns = (rank.argmin(axis=1)[:, None] + np.arange(3)) % 3
    turned = np.take_along_axis(triangles, turns[..., None], axis=1)
    return turned[np.lexsort(turned.transpose(2, 1, 0).reshape(24, -1)[::-1])]


def test_triangles_are_those_of_the_sources(level):
    for owner, geometry in zip(level.ROOM + level.MODL, level.GEOM, strict=True):
        blocks = level.cook.read(owner.file).decode().split("*GEOMOBJECT")[1:]
        for block, decoded in zip(blocks, level.decoded[geometry.meshes], strict=True):
            colours = np.array(decoded.colours or [(255,) * 4] * len(decoded.uvs))[:, :3] / 255
            ours = in_order(np.hstack([decoded.positions, decoded.uvs, colours])[np.array(decoded.triangles)])
            theirs = in_order(source_triangles(block, level.on_grid))
            assert np.array_equal(ours[..., :3], theirs[..., :3])
            assert abs(ours - theirs)[..., 3:5].max() <= 2e-6 + level.on_grid / 16384
            assert abs(ours - theirs)[..., 5:].max() <= 0.501 / 255
    assert {record.index_size for record in level.MESH} == {4 if level.name == "large" else 2}


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def test_normals_are_unit_and_face_the_front(level):
    for decoded in level.decoded:
        corners, normals = np.array(decoded.triangles).T, np.array(decoded.normals)
        a, b, c = np.array(decoded.positions)[corners]
        assert abs(np.linalg.norm(normals, axis=1) - 1).max() < 0.01
        front = unit(np.cross(b - a, c - a))
        if "sample" in level.name:  # Only it has smooth faces.
            assert (normals[corners, :3] * front).sum(axis=2).min() > 0
        else:
            assert abs(normals[corners, :3] - front).max() <= (2.51 if level.on_grid else 0.51) / 511


@only("sample", "sample-grid", "showcase", "showcase-grid")
def test_tangents_follow_the_uvs_of_each_draw_with_a_normal_map(level):
    bumpy = [(draw, decoded) for record, decoded in zip(level.MESH, level.decoded) for draw in level.DRAW[record.draws]
             if level.MATL[draw.material].maps[2].texture is not None]
    assert bumpy
    for draw, decoded in bumpy:
        corners = np.ravel(decoded.triangles)[draw.first_index:][:draw.index_count].reshape(-1, 3)
        points, uvs, normals, tangents = (
            np.array(values)[corners] for values in (decoded.positions, decoded.uvs, decoded.normals, decoded.tangents))
        along = unit(np.linalg.solve(uvs[:, 1:] - uvs[:, :1], points[:, 1:] - points[:, :1]))
        bitangents = np.cross(normals[..., :3], tangents[..., :3]) * np.where(tangents[..., 3:] == 3, 1, -1)
        assert (tangents[..., :3] * along[:, :1]).sum(axis=2).min() > 0.9
        assert (bitangents * along[:, 1:]).sum(axis=2).min() > 0.9


def affine(matrix):
    """For row vectors: `p @ A @ B` applies A, then B."""
    return np.column_stack([matrix, (0, 0, 0, 1)])


def posed(pak, nodes, index, time):
    node = nodes[index]
    if not node.flags & 1:
        return affine(node.exported)
    local = node.local
    if node.animation is not None:
        def value(track):
            keys = pak.KEYS[track]
            times = [key.time for key in keys]
            return np.array([np.interp(time, times, [key.value[i] for key in keys]) if keys else 0 for i in range(4)])

        position, rotation, (xx, yy, zz, _), (yz, zx, xy, _) = map(value, vars(pak.ANIM[node.animation]).values())
        *axis, w = rotation / np.linalg.norm(rotation)
        rows = np.array([(xx, xy, zx), (xy, yy, yz), (zx, yz, zz)])
        local = [*(rows + 2 * np.cross(axis, np.cross(axis, rows) + w * rows)), position[:3]]
    return affine(local) @ (np.eye(4) if node.parent is None else posed(pak, nodes, node.parent, time))


def world_points(pak, item, time=None):
    """An object's vertices at a time, or else as exported."""
    nodes = pak.NODE[pak.HIER[item.geometry].nodes]
    placement = np.eye(4) if item.instance is None else affine(pak.INST[item.instance].placement)
    points = []
    for record, decoded in zip(pak.MESH[item.meshes], pak.decoded[item.meshes]):
        stored = np.column_stack([decoded.positions, np.ones(record.vertex_count)])
        if time is not None:
            stored = stored @ np.linalg.inv(affine(nodes[record.node].exported)) @ posed(pak, nodes, record.node, time)
        points.append((stored @ placement)[:, :3])
    return np.vstack(points)


def assert_holds(box, spheres, points, slack=1e-4):
    assert (points >= np.array(box.min) - slack).all() and (points <= np.array(box.max) + slack).all()
    for *centre, radius in spheres:
        assert np.linalg.norm(points - centre, axis=1).max() <= radius + slack


def test_bounds_hold_the_vertices_and_volumes_hold_every_pose(level):
    for item in level.OBJS:
        room, hierarchy, exported = level.ROOM[item.room], level.HIER[item.geometry], world_points(level, item)
        for bounds in item.bounds, room.bounds, level.SUMM[0].bounds:
            assert_holds(bounds, [bounds.box_centre, bounds.centroid, bounds.minimal], exported)
        times = np.linspace(hierarchy.start, hierarchy.end, 12 if item.flags & 1 else 1)
        poses = np.array([world_points(level, item, time) for time in times])
        assert np.allclose(poses[0], exported, atol=1e-3)
        assert np.allclose(poses, exported, atol=1e-3) != item.flags & 1
        for volume in item.volume, room.volume:
            assert_holds(volume, [volume.sphere], np.vstack(poses))


def rooms_at(pak, point):
    node = 0
    while node < len(pak.RIDX):
        record = pak.RIDX[node]
        inside = all(low <= at <= high for low, at, high in zip(record.box.min, point, record.box.max))
        if inside and record.item is not None:
            yield record.item
        node = node + 1 if inside else record.next


@only("sample", "sample-grid", "showcase", "showcase-grid")
def test_zones_portals_and_floors(level):
    up = 1 if level.on_grid else 2
    assert level.zone_at((-1e4, -1e4, -1e4)) is level.ZONE[0]
    for number, room in enumerate(level.ROOM[:2]):
        middle = room.bounds.box_centre[:3]
        middle[up] *= 1.5
        assert number in rooms_at(level, middle) and level.zone_at(middle).room == number
        zones = [zone for zone in level.ZONE if zone.room == number]
        listed = {content.object for zone in zones for content in level.CONT[zone.contents]}
        assert room.objects.start in listed
    crossings = {(portal.opening, *sorted((zone.room, level.ZONE[portal.to].room)))
                 for zone in level.ZONE for portal in level.PORT[zone.portals] if portal.opening is not None}
    assert crossings == {(number, *opening.rooms) for number, opening in enumerate(level.OPEN)}
    for portal in level.PORT:
        assert math.hypot(*portal.normal) == pytest.approx(any(portal.normal))
    for floor in level.FLOR:
        a, b, c = corners = np.array(floor.corners)
        assert np.cross(b - a, c - a)[up] > 0
        assert_holds(level.ROOM[floor.room].bounds, [], corners)
