#!/usr/bin/python3
"""Writes the rooms and textures of samples/level, or of the folder given. Needs NumPy and Pillow."""
import sys
from pathlib import Path

import numpy as np
from PIL import Image  # type: ignore[import]

import ase
import house
import light
from shapes import Piece, Vec3, vec3
from shell import Room, build_frame, build_shell
from textures import Array, grid, paint_all

FLOOR_TEXELS = 512
FLOOR_LIGHT_TEXELS = 112
SHADES = 50  # vertex colours are rounded to this many steps, so that corners share them


def save_image(path: Path, pixels: Array) -> None:
    image = Image.fromarray(np.round(np.clip(pixels[::-1], 0, 1) * 255).astype(np.uint8))
    image.save(path, quality=82, optimize=True)


def bake_floor(room: Room, pieces: list[Piece]) -> Array:
    """A floor takes the sharpest shadows, so its light goes into an image and not into its vertices."""
    def points(texels: int) -> Array:
        u, v = grid(texels, texels)
        x, y, width, depth = room.floor_area
        # Just under the floor, so that what stands on it is in the way.
        return np.stack([x + u * width, y + v * depth, np.full_like(u, -0.01)], axis=2)

    low, high = np.array(room.box)
    coarse = np.clip(points(FLOOR_LIGHT_TEXELS).reshape(-1, 3), low + (1, 1, -1), high - 1)
    fine = points(FLOOR_TEXELS)
    soft = light.soft_light(room, pieces, coarse, np.tile([0.0, 0.0, 1.0], (len(coarse), 1)))
    channels = [Image.fromarray(channel.reshape(FLOOR_LIGHT_TEXELS, -1).astype(np.float32)) for channel in soft.T]
    total = np.dstack([np.asarray(channel.resize(fine.shape[:2], Image.BILINEAR)) for channel in channels])
    total += light.sunlight(room, pieces, fine.reshape(-1, 3)).reshape(fine.shape)
    return light.to_display(light.to_linear(room.floor(fine[..., 0], fine[..., 1])) * total * 1.05)


def bake_vertices(room: Room, pieces: list[Piece]) -> list[ase.Colours]:
    """Lights each corner from just inside its face, then blends the corners that are smoothed together."""
    points, normals, keys = [], [], []
    for piece in pieces:
        for face in piece.faces:
            corners = np.array([piece.to_world(point) for point in face.points])
            normal = np.cross(corners[1] - corners[0], corners[2] - corners[0])
            normal /= np.linalg.norm(normal)
            points += list(corners + np.clip((corners.mean(axis=0) - corners) * 0.3, -4, 4) + normal * 0.4)
            normals += [normal] * len(corners)
            keys.append([(piece.name, face.smoothing, ase.numbers(corner)) for corner in corners])
    vertices, indices = ase.number_distinct(keys)
    owner = np.concatenate(indices)
    sums = np.zeros((len(vertices), 3))
    np.add.at(sums, owner, light.soft_light(room, pieces, np.array(points), np.array(normals)))
    shades = np.round(light.to_display(sums / np.bincount(owner)[:, None] * 1.3) * SHADES) / SHADES
    rows, white = iter(indices), vec3([1.0] * 3)
    colours: list[ase.Colours] = []
    for piece in pieces:
        faces: list[list[Vec3]] = [[white if face.material.glow > 0.8 else vec3(shades[i]) for i in next(rows)]
                                   for face in piece.faces]
        if piece.faces[0].material == room.floor_material:
            faces.clear()
        colours.append(faces)
    return colours


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent / "level"
    (folder / "textures").mkdir(parents=True, exist_ok=True)
    for name, pixels in paint_all().items():
        save_image(folder / "textures" / name, pixels)
    for number, room in enumerate(house.build()):
        frames = [build_frame(room, hole, i + 1) for i, hole in enumerate(room.holes)]
        pieces = build_shell(room) + frames + room.pieces
        save_image(folder / "textures" / room.floor_material.image, bake_floor(room, pieces))
        text = ase.room_text(room.name, pieces, bake_vertices(room, pieces))
        (folder / f"Room{number}.ase").write_bytes(text.encode())


if __name__ == "__main__":
    main()
