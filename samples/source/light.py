"""Bakes soft light by casting rays at the boxes that stand in for the furniture."""
import math

import numpy as np

from shapes import Box, Piece
from shell import Room
from textures import Array

AMBIENT = np.array([0.98, 0.96, 0.95])
DAYLIGHT = np.array([0.9, 0.97, 1.1])
LAMPLIGHT = np.array([1.0, 0.58, 0.2])
SUNLIGHT = np.array([2.6, 2.2, 1.5])
TO_SUN = np.array([-0.5, -0.62, 0.6])
OCCLUSION_REACH = 110


def to_linear(colour: Array) -> Array:
    return np.asarray(np.maximum(colour, 0) ** 2.2)


def to_display(light: Array) -> Array:
    """Rolls bright light off towards white, and encodes it as sRGB."""
    return np.asarray((light / (1 + light ** 4) ** 0.25) ** (1 / 2.2))


def slab_range(box: Box, starts: Array, inverses: Array) -> tuple[Array, Array]:
    """Where rays enter and leave a box. Coordinates run along the first axis."""
    ends = [[(box[end][i] - starts[i]) * inverses[i] for end in (0, 1)] for i in range(3)]
    near, far = [np.minimum(*pair) for pair in ends], [np.maximum(*pair) for pair in ends]
    return np.maximum(np.maximum(near[0], near[1]), near[2]), np.minimum(np.minimum(far[0], far[1]), far[2])


def columns(vectors: Array) -> Array:
    return np.ascontiguousarray(vectors.T)


def first_hit(pieces: list[Piece], starts: Array, directions: Array) -> Array:
    """How far each ray goes, in lengths of its direction. A box that holds its start does not stop it."""
    distance = np.full(len(starts), np.inf)
    for piece in pieces:
        if piece.shadows:
            cos, sin = math.cos(math.radians(piece.turn)), math.sin(math.radians(piece.turn))
            to_local = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
            local, inverses = columns((starts - piece.origin) @ to_local), columns(1 / (directions @ to_local + 1e-9))
            for box in piece.shadows:
                enter, leave = slab_range(box, local, inverses)
                distance = np.where((enter > 0) & (enter < leave) & (enter < distance), enter, distance)
    return distance


def spiral(count: int) -> Array:
    """Directions spread evenly over a sphere."""
    z = 1 - (2 * np.arange(count) + 1) / count
    angle, radius = np.arange(count) * math.pi * (3 - math.sqrt(5)), np.sqrt(1 - z * z)
    return np.stack([radius * np.cos(angle), radius * np.sin(angle), z], axis=1)


def openness(room: Room, pieces: list[Piece], points: Array, normals: Array) -> Array:
    seen, total = np.zeros(len(points)), np.zeros(len(points))
    for direction in spiral(192):
        weight = np.maximum(normals @ direction, 0)
        if weight.any():
            directions = np.broadcast_to(direction, points.shape)
            to_shell = np.abs(slab_range(room.box, columns(points), columns(1 / (directions + 1e-9)))[1])
            distance = np.minimum(first_hit(pieces, points, directions), 25 + to_shell)
            seen += weight * np.minimum(distance / OCCLUSION_REACH, 1)
            total += weight
    return seen / total


def glow(pieces: list[Piece], sources: Array, reach: float, points: Array, normals: Array) -> Array:
    """The mean light from some points, which has halved at a distance of `reach`."""
    light = np.zeros(len(points))
    for source in sources:
        offsets = source - points
        distance = np.linalg.norm(offsets, axis=1)
        facing = np.maximum((offsets * normals).sum(axis=1) / distance, 0)
        light += facing * (first_hit(pieces, points, offsets) > 1) / (1 + (distance / reach) ** 2)
    return light / len(sources)


def soft_light(room: Room, pieces: list[Piece], points: Array, normals: Array) -> Array:
    light = np.outer(0.09 + 0.66 * openness(room, pieces, points, normals) ** 2.2, AMBIENT)
    for hole in room.holes:
        if not hole.beyond:
            low, high = np.array(hole.air(room))
            sources = (low + high) / 2 + spiral(16) * (high - low) / 2
            light += np.outer(glow(pieces, sources, 220, points, normals), DAYLIGHT * 0.6)
    for piece in pieces:
        if piece.lamp:
            others = [other for other in pieces if other is not piece]
            sources = np.array(piece.to_world(piece.lamp)) + spiral(8) * 9
            light += np.outer(glow(others, sources, 85, points, normals), LAMPLIGHT * 2)
    return np.asarray(light)


def sunlight(room: Room, pieces: list[Piece], points: Array) -> Array:
    """What falls on level ground through the windows."""
    lit, samples = np.zeros(len(points)), 4
    for direction in TO_SUN + spiral(samples) * 0.008:
        for hole in room.holes:
            if not hole.beyond and not hole.high:
                to_wall = (room.box[0][hole.axis] - points[:, hole.axis]) / direction[hole.axis]
                crossing = points + np.outer(to_wall, direction)
                low, high = hole.air(room)
                along, height = crossing[:, 1 - hole.axis], crossing[:, 2]
                through = (along > hole.span[0]) & (along < hole.span[1]) & (height > low[2]) & (height < high[2])
                lit[through] += np.isinf(first_hit(pieces, points[through], np.tile(direction, (through.sum(), 1))))
    return np.outer(lit / samples, SUNLIGHT * 0.6)
