"""The levels and options on which different builds of cook must agree."""

import os
from pathlib import Path

import levels
from builders import SAMPLE, ase, box, world

REFERENCE_OPTIONS = [
    ["--warn", "texture-missing,texture-ambiguous", *more]
    for more in ([], ["--axes", "d3d", "--texture-format", "bc7", "--grid", "0.03", "--max-texture-size", "100"])
]


def reference_levels(folder):
    """Writes some levels under `folder`, and returns {name: world.xml}, the sample included."""
    plan = levels.Plan(columns=3, rows=2, triangles=600, normals=False, turn=17, scale=0.37)
    levels.write_level(folder / "generated", plan, sorted((SAMPLE.parent / "textures").iterdir())[:4])

    # Instances take sines and cosines, which differ from one C library to the next.
    (folder / "placed").mkdir()
    (folder / "placed/box.ase").write_text(ase(box()))
    instances = "".join(f'<instance model="m" name="m{i}" rotation="{i * 7.3} {i * -31} {i / 7}" scale="1 -2 0.3"/>'
                        for i in range(50))
    (folder / "placed/world.xml").write_text(
        world({}, inside=f'<model id="m" file="box.ase"/><room id="0" file="box.ase">{instances}</room>'))
    return {"sample": SAMPLE, "generated": folder / "generated/world.xml", "placed": folder / "placed/world.xml"}


def corpus_files():
    corpus = os.environ.get("COOK_CORPUS")
    folders = [Path("/usr/share/assimp/models/ASE"), *([Path(corpus)] if corpus else [])]
    return sorted(path for folder in folders for path in folder.rglob("*") if path.suffix.lower() == ".ase")
