"""Spheres and margins in world.xml, and --format spheref."""

import itertools
import math
import random
import re
import struct
from fractions import Fraction

import pytest

from builders import ase, box, mesh

CUBE = box("Box", (9, 19, 29), (11, 21, 31))


def write(cook, inside, *objects):
    cook.write({"room.ase": ase(*objects or [CUBE]), "crate.ase": ase(box()),
                "world.xml": f'<world><model id="crate" file="crate.ase"/><room id="0" file="room.ase">\n{inside}'
                             "</room></world>"})


def spheres(cook, file, *options):
    lines = cook("--inspect", file, "--format", "spheref", *options).stdout
    return [found.split(", ") for found in re.findall(r"^TNode\.BoundingSphere Spheref\( (.*) \);$", lines, re.M)]


def single(value):
    return Fraction(struct.unpack("f", struct.pack("f", float(value)))[0])


def test_the_line_for_a_cube_with_a_spire(cook):
    points = [*itertools.product((-1, 1), repeat=3), (0, 0, 2.69)]
    cook.write({"spire.ase": ase(mesh("Spire", points, [(0, 1, 2), (3, 4, 5), (6, 7, 8)]))})
    assert cook("--inspect", "spire.ase", "--format", "spheref", "--sphere", "centroid").stdout == (
        "TNode.BoundingSphere Spheref( 0, 0, 0.2989, 2.3912 );\n")


def test_printed_spheres_hold_every_vertex_at_any_scale_and_stay_tight(cook):
    chance = random.Random(5)
    clouds = []
    for size, distance in itertools.product((1e-4, 0.03, 1, 700, 1e5), (0, 3, 100)):
        for _ in range(10):
            clouds.append([[float(single(size * (distance + chance.uniform(-1, 1)))) for _ in "xyz"] for _ in range(6)])
    cook.write({"room.ase": ase(*(mesh(f"M{i}", each, [(0, 1, 2), (3, 4, 5)]) for i, each in enumerate(clouds)))})
    exact = [each["bounds"]["minimal"][3] for each in cook.json("--inspect", "room.ase")["rooms"][0]["objects"]]
    printed = spheres(cook, "room.ase")
    assert len(printed) == len(clouds)
    for points, numbers, radius in zip(clouds, printed, exact):
        assert float(numbers[3]) <= radius * 1.002
        for read in (Fraction, single):
            *centre, reach = map(read, numbers)
            assert all(sum((Fraction(a) - b) ** 2 for a, b in zip(point, centre)) <= reach ** 2 for point in points)


@pytest.mark.parametrize("axes", ["source", "d3d", "gl"])
@pytest.mark.parametrize("element, bound, code", [
    ('object name="Box"', 'sphere="10 20 30 1.7"', "bounds-too-small"),
    ('object name="Box"', 'sphere="10 30 20 2"', "bounds-too-small"),
    ('object name="Box"', 'margin="-0.1"', "bounds-too-small"),
    ('object name="Box"', 'sphere="0 0 0 100"', "bounds-too-large"),
    ('object name="Box"', 'margin="2"', "bounds-too-large"),
    ('instance model="crate" position="9 19 29" scale="2"', 'sphere="0 0 0 2"', "bounds-too-small"),
    ('instance model="crate" position="11 19 29" scale="-2 2 2"', 'margin="9"', "bounds-too-large"),
])
def test_the_sphere_in_the_message_mends_the_fault(cook, axes, element, bound, code):
    write(cook, f"<{element} {bound}/>")
    (found,) = cook.json("--check", "world.xml", "--axes", axes, status=int(code == "bounds-too-small"))["diagnostics"]
    assert (found["code"], found["line"]) == (code, 2) and 'sphere="10 20 30 1.7321"' in found["message"]
    write(cook, f'<{element} sphere="10 20 30 1.7321"/>')
    assert cook.codes("--check", "world.xml", "--axes", axes) == []


@pytest.mark.parametrize("bound, expected", [
    ('sphere="10.5 20 30 3"', ["10.5", "20", "30", "3"]),
    ('margin="1"', ["10", "20", "30", "2.7321"]),
    ('sphere="10 20 30 1"', ["10", "20", "30", "1.7321"]),
])
def test_a_sound_bound_reaches_the_pak_and_an_unsound_one_does_not(cook, bound, expected):
    write(cook, f'<object name="Box" {bound}/>')
    cook("world.xml", "-o", "level.pak", "--allow", "bounds-too-small")
    assert spheres(cook, "level.pak") == [expected]


def test_a_sphere_must_hold_every_object_of_its_name(cook):
    write(cook, '<object name="Box" sphere="10 20 30 2"/>', CUBE, box("Box", (11, 19, 29), (13, 21, 31)))
    (found,) = cook.json("--check", "world.xml", status=1)["diagnostics"]
    assert 'sphere="11 20 30 2.4495"' in found["message"]


def test_a_sphere_must_hold_the_whole_motion(cook):
    slide = ('\t*TM_ANIMATION {\n*NODE_NAME "Box"\n*CONTROL_POS_TRACK {\n'
             "*CONTROL_POS_SAMPLE 0 0 0 0\n*CONTROL_POS_SAMPLE 4800 20 0 0\n}\n}\n")
    sliding = box("Box", (-1, -1, -1), (1, 1, 1), after=slide)
    write(cook, '<object name="Box" sphere="0 0 0 2"/>', sliding)
    (found,) = cook.json("--check", "world.xml", status=1)["diagnostics"]
    advised = re.search('sphere="(.*?)"', found["message"])
    x, y, z, radius = map(float, advised[1].split())
    assert (x, y, z) == (10, 0, 0) and math.hypot(11, 1, 1) <= radius < 12
    write(cook, f'<object name="Box" {advised[0]}/>', sliding)
    assert cook.codes("--check", "world.xml") == []


def test_a_helper_takes_a_mode_but_no_sphere(cook):
    helper = '*HELPEROBJECT {\n\t*NODE_NAME "Pivot"\n}\n'
    write(cook, '<object name="Pivot" bounds="static-subtree"/>', CUBE, helper)
    assert cook.codes("--check", "world.xml") == []
    write(cook, '<object name="Pivot" margin="1"/>', CUBE, helper)
    assert cook.codes("--check", "world.xml") == ["object-unknown"]
