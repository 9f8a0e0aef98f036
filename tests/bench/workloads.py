"""The levels that the benchmark cooks. Each is made from a seed when it is first needed, and kept."""

import hashlib
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image  # type: ignore[import]

from levels import Plan, write_level

OPENARENA_TEXTURES = Path("/usr/share/games/openarena/baseoa/pak4-textures.pk3")
IMAGE_SUFFIXES = (".jpg", ".png", ".tga")

# Puts image files in a scratch folder, given the seed, and lists them.
Images = Callable[[Path, int], list[Path]]


def real_images(count: int, least_side: int = 1) -> Images:
    def unpack(scratch: Path, seed: int) -> list[Path]:
        with zipfile.ZipFile(OPENARENA_TEXTURES) as archive:
            names = sorted(name for name in archive.namelist()
                           if name.endswith(IMAGE_SUFFIXES) and min(Image.open(archive.open(name)).size) >= least_side)
            chosen = np.random.default_rng(seed).permutation(len(names))[:count]
            return [Path(archive.extract(names[index], scratch)) for index in chosen]
    return unpack


def mosaic(side: int) -> Images:
    """One large image, tiled from real ones."""
    def paste(scratch: Path, seed: int) -> list[Path]:
        across = side // 512
        whole = Image.new("RGB", (side, side))
        for index, path in enumerate(real_images(across * across)(scratch, seed)):
            tile = Image.open(path).convert("RGB").resize((512, 512))
            whole.paste(tile, (index % across * 512, index // across * 512))
        whole.save(scratch / "mosaic.tga")
        return [scratch / "mosaic.tga"]
    return paste


@dataclass(frozen=True)
class Workload:
    plan: Plan
    images: Images = lambda scratch, seed: []


ROOMS = Plan(columns=4, rows=4, props=20, triangles=1500)
WORKLOADS = {
    "rooms": Workload(ROOMS),
    "one_file": Workload(Plan(columns=1, rows=1, props=40, triangles=6000)),
    "rooms_no_normals": Workload(replace(ROOMS, normals=False)),
    "rooms_q3map2": Workload(replace(ROOMS, dialect="q3map2")),
    "rooms_blender": Workload(replace(ROOMS, dialect="blender")),
    "tiny_objects": Workload(Plan(columns=1, rows=1, props=10_000, triangles=12)),
    "some_rooms": Workload(Plan(columns=8, rows=8, props=2, triangles=100)),
    "many_rooms": Workload(Plan(columns=32, rows=32, props=2, triangles=100)),
    "instances": Workload(Plan(columns=8, rows=8, props=0, triangles=500, instances=160)),
    "textures": Workload(Plan(columns=10, rows=10, props=0), real_images(400)),
    "one_image": Workload(Plan(columns=1, rows=1, props=0), mosaic(8192)),
    "rooms_textured": Workload(ROOMS, real_images(64)),
    "rooms_large_images": Workload(ROOMS, real_images(64, least_side=512)),
    "tiny": Workload(Plan(columns=2, rows=1, props=1, triangles=12)),
    "rooms_x10": Workload(replace(ROOMS, columns=16, rows=10)),
}


def prepare(name: str, seed: int, store: Path) -> Path:
    """The workload's folder under `store`. One that an older generator made is made again."""
    sources = (Path(__file__).with_name(file).read_bytes() for file in ("workloads.py", "levels.py", "ase_text.py"))
    generator = hashlib.sha256(b"".join(sources)).hexdigest()
    folder = store / f"seed{seed}" / name
    stamp = folder / "generator.sha256"
    if not stamp.exists() or stamp.read_text() != generator:
        shutil.rmtree(folder, ignore_errors=True)
        workload = WORKLOADS[name]
        with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor() as pool:
            write_level(folder, replace(workload.plan, seed=seed), workload.images(Path(scratch), seed), pool.map)
        stamp.write_text(generator)
    return folder
