"""Turns a map of Debian's openarena-081-maps into a level: real walls, cut into rooms that overlap and stack."""

import struct
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from builders import ase, material, mesh, world

MAPS = Path("/usr/share/games/openarena/baseoa/pak1-maps.pk3")
SHADERS, VERTICES, INDICES, SURFACES = 1, 10, 11, 13  # lumps of a Quake 3 BSP file
CURVED, HIDDEN, TRANSLUCENT = 2, 0x80, 0x20000000
ALONG_CURVE = np.array([[1, 0, 0], [4 / 9, 4 / 9, 1 / 9], [1 / 9, 4 / 9, 4 / 9], [0, 0, 1]])


def curve_triangles(controls):
    for row in range(0, controls.shape[0] - 2, 2):
        for column in range(0, controls.shape[1] - 2, 2):
            net = (ALONG_CURVE @ controls[row:row + 3, column:column + 3].transpose(2, 0, 1) @ ALONG_CURVE.T).T
            for i, k in np.ndindex(3, 3):
                yield [net[i, k], net[i, k + 1], net[i + 1, k]]
                yield [net[i + 1, k], net[i, k + 1], net[i + 1, k + 1]]


def surfaces(name):
    """Each drawn surface's shader, whether that is see-through, and its triangles."""
    with zipfile.ZipFile(MAPS) as archive:
        data = archive.read(f"maps/{name}.bsp")
    lumps = [data[start:start + size] for start, size in struct.iter_unpack("<2i", data[8:144])]
    shaders = list(struct.iter_unpack("<64x2I", lumps[SHADERS]))
    points = np.frombuffer(lumps[VERTICES], "<f4").reshape(-1, 11)[:, :3].astype(float)
    indices = np.frombuffer(lumps[INDICES], "<i4")
    for shader, kind, first, count, start, corners, width, height in struct.iter_unpack("<i4x5i68x2i", lumps[SURFACES]):
        own = points[first:first + count]
        if kind == CURVED:
            triangles = np.array(list(curve_triangles(own.reshape(height, width, 3))))
        else:
            triangles = own[indices[start:start + corners]].reshape(-1, 3, 3)
        if len(triangles) and not shaders[shader][0] & HIDDEN:
            yield shader, bool(shaders[shader][1] & TRANSLUCENT), triangles[:, ::-1]


def arena_files(name, room_count=10):
    """Each surface goes to the nearest of some points that are spread far apart. The world has no doors."""
    parts = list(surfaces(name))
    middles = np.array([triangles.mean(axis=(0, 1)) for _, _, triangles in parts])
    distances = [np.linalg.norm(middles - middles[0], axis=1)]
    while len(distances) < room_count:
        distances.append(np.linalg.norm(middles - middles[np.min(distances, axis=0).argmax()], axis=1))
    rooms = [defaultdict(list) for _ in range(room_count)]
    for room, (shader, see_through, triangles) in zip(np.argmin(distances, axis=0), parts):
        rooms[room][shader, see_through] += triangles.reshape(-1, 3).round(4).tolist()
    materials = [material("solid"), material("glass", inside="*MATERIAL_TRANSPARENCY 0.5\n")]
    files = {
        f"room{room}.ase": ase(*(mesh(f"Shader{shader}", points, np.arange(len(points)).reshape(-1, 3),
                                      material_ref=int(see_through))
                                 for (shader, see_through), points in objects.items()), materials=materials)
        for room, objects in enumerate(rooms)
    }
    return {**files, "world.xml": world(dict(enumerate(files)))}
