"""Hairline gaps, which are too narrow to be openings: a camera sees through them from close by, and only then."""

import math
import random
import re

import pytest

from builders import ase, box, world
from houses import row
from pak_reader import Pak
from test_views import compare
from test_visible import visible

HAIRLINE = (5, 5.0002, 0, 10)


def cracks(cook, *options):
    cook("world.xml", "-o", "level.pak", *options)
    return Pak((cook.folder / "level.pak").read_bytes()).CRAK


def placed(text, turn, tilt, scale):
    """An ASE file turned about X and then Z, and written with an export's four decimals."""
    def move(match):
        x, y, z = (float(value) * scale for value in match[2].split())
        y, z = y * math.cos(tilt) - z * math.sin(tilt), y * math.sin(tilt) + z * math.cos(tilt)
        x, y = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
        return f"{match[1]} {x:.4f} {y:.4f} {z:.4f}"

    return re.sub(r"(\*MESH_VERTEX \d+)(.*)", move, text)


def block_room(index, gaps):
    """A closed room of solid blocks. Each wall is two of them, with the next of `gaps` between."""
    x = 12 * index
    blocks = [((x, 0, -1), (x + 10, 10, 0)), ((x, 0, 6), (x + 10, 10, 7))]
    for side in 0, 9.5:
        blocks += [((x + side, 0, 0), (x + side + 0.5, 5, 6)),
                   ((x + side, 5 + next(gaps), 0), (x + side + 0.5, 10, 6)),
                   ((x + 0.5, side, 0), (x + 4, side + 0.5, 6)),
                   ((x + 4 + next(gaps), side, 0), (x + 9.5, side + 0.5, 6))]
    return ase(*(box("Block", low, high) for low, high in blocks), box("Crate", (x + 4, 4, 0), (x + 4.2, 6, 0.3)))


def block_rooms(gaps, turn=0, tilt=0, scale=1):
    files = {f"room{i}.ase": placed(block_room(i, gaps), turn, tilt, scale) for i in range(3)}
    return {**files, "world.xml": world(dict(enumerate(files)))}


def test_a_crack_is_stored_with_its_width_and_is_no_opening(cook):
    cook.write(row([HAIRLINE], doors={}))
    found = cracks(cook)
    assert {crack.zone for crack in found} == {1, 2}
    for crack in found:
        assert crack.width == pytest.approx(0.0002, rel=0.01) and crack.depth == 0
        assert sorted(end[2] for end in crack.ends) == [0, 10]
    assert cook.json("--inspect", "level.pak")["openings"] == []


def test_edges_that_meet_exactly_or_cross_leave_none(cook):
    cook.write(row([(4, 6, 0, 4), (1, 2, 6, 7)]))
    assert cracks(cook) == []


def test_what_lies_behind_a_crack_is_drawn_while_the_crack_is_wide_enough_on_screen(cook):
    crates = box("Behind", (15, 4.5, 0), (15.5, 5.5, 3)) + box("Beside", (15, 7, 0), (15.5, 7.5, 3))
    cook.write(row([(5, 5.00002, 0, 10)], doors={}, inside={1: crates}))
    for eye, name, options, drawn in [("9,5,2", "Behind", [], True), ("9,5,2", "Beside", [], False),
                                      ("1,5,2", "Behind", [], False), ("1,5,2", "Behind", ["--fov", 10], True),
                                      ("9,5,2", "Behind", ["--smallest-opening", 0.01], False)]:
        [verdict] = visible(cook, eye, "15,5,2", "--object", name, *options)["verdicts"]
        assert verdict["drawn"] == drawn, (eye, name, options)


def test_a_slit_between_blocks_is_seen_through_only_along_it(cook):
    cook.write(block_rooms(iter([0.0002] * 12)))
    assert all(crack.depth > 0 and max(map(abs, crack.normal)) == 1 for crack in cracks(cook))
    assert visible(cook, "8,5.0001,2", "20,5.0001,2")["rooms"] == ["0", "1", "2"]
    assert visible(cook, "8,5.5,2", "20,5,2")["rooms"] == ["0"]


@pytest.mark.parametrize("turn, tilt, scale", [(0.5, 0, 0.3), (0.01, 0.2, 0.3), (0.5, 0.2, 0.01)])
def test_no_view_of_rounded_panels_is_lost(cook, turn, tilt, scale):
    files = row([(4, 6, 0, 4), (1, 2, 6, 7)], [], [(7, 7.1, 2, 3)], inside={2: box("Crate", (24, 4, 0), (25, 6, 2))})
    cook.write({name: placed(text, turn, tilt, scale) for name, text in files.items()})
    compare(cook, "world.xml", 300)


@pytest.mark.parametrize("seed", range(3))
def test_no_view_of_rounded_blocks_is_lost(cook, seed):
    chance = random.Random(seed)
    gaps = (chance.choice([0, 0.0003, -0.0003, 0.001]) for _ in range(12))
    cook.write(block_rooms(gaps, chance.choice([0, 0.5]), chance.choice([0, 0.2]), chance.choice([0.3, 1])))
    compare(cook, "world.xml", 300)
