"""Culling through doors hides nothing: a quick share of compare_views, on levels of every kind."""

import random
import re
import subprocess

import pytest

import arena
import levels
from builders import PROGRAM, SAMPLE, ase, box, material, mesh, world
from houses import DOOR, row


def compare(cook, source, views, *options):
    """Returns the figures that compare_views ends with."""
    cook(source, "-o", "level.pak", *options)
    run = subprocess.run([PROGRAM.parent / "compare_views", "level.pak", str(views)], cwd=cook.folder,
                         capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    figures = {name: float(value) for name, value in re.findall(r"(\w[\w/ ]*) ([\d.]+)(?:,|$)", run.stdout)}
    assert figures["views"] == views and figures["failed"] == 0
    return figures


def test_a_lost_view_is_noticed(cook):
    cook.write(row([DOOR]))
    with pytest.raises(AssertionError, match=r"[1-9]\d+ pixels lost"):
        compare(cook, "world.xml", 60, "--smallest-opening", 20)


@pytest.mark.parametrize("axes", ["source", "d3d", "gl"])
def test_the_sample(cook, axes):
    assert compare(cook, SAMPLE, 60, "--axes", axes)["doors/frustum"] < 0.9


@pytest.mark.parametrize("turn, scale", [(0, 1), (30, 0.01)])
def test_a_large_level_draws_a_quarter_of_what_depth_4_does(cook, turn, scale):
    levels.write_level(cook.folder, levels.Plan(8, 8, props=6, triangles=80, normals=False, turn=turn, scale=scale))
    figures = compare(cook, "world.xml", 200)
    assert figures["doors/depth4"] < 0.25
    assert figures["rooms seen from a room"] < 32


@pytest.mark.skipif(not arena.MAPS.exists(), reason="needs openarena-081-maps")
@pytest.mark.parametrize("name", ["aggressor", "oa_dm1", "q3dm6ish"])
def test_real_maps(cook, name):
    cook.write(arena.arena_files(name))
    assert compare(cook, "world.xml", 150)["doors/frustum"] < 0.8


@pytest.mark.parametrize("more", [{"roof": False}, {"gap": 0.1}, {"gap": -1}], ids=str)
def test_open_sky_and_rooms_that_do_not_quite_meet(cook, more):
    towers = {i: box("Tower", (10 * i + 6, 7, 0), (10 * i + 8, 9, 25)) for i in range(4)}
    cook.write(row([DOOR], [], [DOOR, (1, 2, 6, 7)], inside=towers, **more))
    compare(cook, "world.xml", 200)


@pytest.mark.parametrize("seed", range(3))
def test_triangles_thrown_at_random(cook, seed):
    chance = random.Random(seed)
    materials = [material(), material("leaf", inside="*MATERIAL_TWOSIDED\n"),
                 material("glass", inside="*MATERIAL_TRANSPARENCY 0.5\n")]

    def near(point, reach):
        return [round(value + chance.uniform(-reach, reach), chance.choice([0, 0, 4])) for value in point]

    def room():
        middle = near((0, 0, 0), 12)
        shell = box("Shell", near([value - 8 for value in middle], 2), near([value + 8 for value in middle], 2),
                    inward=True, without=chance.sample(range(6), 1), material_ref=0)
        shards = [mesh("Shard", [near(middle, 10) for _ in range(3)], [(0, 1, 2)], material_ref=i % 3)
                  for i in range(12)]
        specks = [box("Speck", corner, [value + 0.4 for value in corner], material_ref=0)
                  for corner in (near(middle, 9) for _ in range(12))]
        return ase(shell, *shards, *specks, materials=materials)

    files = {f"room{i}.ase": room() for i in range(6)}
    cook.write({**files, "world.xml": world(dict(enumerate(files)))})
    compare(cook, "world.xml", 200)
