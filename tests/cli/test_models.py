"""Models, instances and hierarchies, as a user sees them."""

import re

import pytest

from builders import ROOT, ase, box, world

SLIDE = "\t*TM_ANIMATION {\n\t\t*CONTROL_POS_KEY 0 0 0 0\n\t\t*CONTROL_POS_KEY 4800 5 0 0\n\t}\n"
SPAWN = '*CAMERAOBJECT {\n\t*NODE_NAME "Spawn"\n\t*NODE_TM {\n\t\t*TM_ROW3 1 2 3\n\t}\n}\n'
DOOR = ase(box("Leaf", after=SLIDE), box("Handle", after='\t*NODE_PARENT "Leaf"\n'))


@pytest.fixture
def example(cook):
    text = re.search(r"```xml\n(.*?)```", (ROOT / "docs/models.md").read_text(), re.S)[1]
    cook.write({"world.xml": text, "hall.ase": ase(box("Hall", (-50, -50, 0), (50, 50, 9)), SPAWN), "door.ase": DOOR})
    return cook


def test_the_manuals_example(example):
    found = example.json("--inspect", "world.xml")
    hall, north, south = found["rooms"][0]["objects"]
    assert found["diagnostics"] == [] and "motion_bounds" not in hall
    assert (north["name"], north["triangles"], found["models"][0]["instances"]) == ("north", 24, 2)
    assert (south["bounds"]["min"], south["bounds"]["max"]) == ([0, -41, 0], [1, -40, 1])
    assert south["motion_bounds"]["max"] == pytest.approx([6, -40, 1], abs=0.001)
    assert [instance["bounding"] for instance in found["instances"]] == ["static", "dynamic"]
    room, model = found["hierarchies"]
    assert room["nodes"][1]["position"] == [1, 2, 3] and room["nodes"][1]["camera"]["direction"] == [0, 0, -1]
    assert [(node["name"], node["parent"], node["moves"]) for node in model["nodes"]] == [
        ("Leaf", None, True),
        ("Handle", 0, True),
    ]
    assert model["seconds"] == [0, 1]


def test_the_table_shows_the_tree(example):
    text = example("--inspect", "world.xml").stdout
    assert re.search(r"^door +door\.ase +24 +2$", text, re.M)
    assert re.search(r"^  Leaf +mesh .* 2 position keys\n    Handle +mesh ", text, re.M)
    assert "Handle" not in example("--inspect", "world.xml", "--object", "Hall").stdout


def test_what_is_left_out_is_reported_once(cook):
    frames = "\t*MESH_ANIMATION {\n\t}\n"
    cook.write({"a.ase": ase(box("A", after=frames), box("B", (2, 0, 0), (3, 1, 1), after=frames))})
    assert cook.codes("a.ase", "-o", "a.pak", status=0) == ["not-cooked"]


def test_a_cycle_is_cut_only_when_that_is_allowed(cook):
    cook.write({"a.ase": ase(box("A", after='*NODE_PARENT "B"\n'), box("B", after='*NODE_PARENT "A"\n'))})
    assert "parent-cycle" in cook.codes("a.ase", "-o", "a.pak", status=1)
    nodes = cook.json("--inspect", "a.ase", "--warn", "parent-cycle")["hierarchies"][0]["nodes"]
    assert [node["parent"] for node in nodes] == [None, 0]


def chain(length):
    links = (f'*HELPEROBJECT {{ *NODE_NAME "{i}" *NODE_PARENT "{i - 1}" }}\n' for i in range(1, length - 1))
    return ase(box("0", after=SLIDE), *links, box("End", after=f'*NODE_PARENT "{length - 2}"\n'))


def test_limits(cook):
    huge = '<model id="m" file="b.ase"/><room id="1" file="a.ase"><instance model="m" scale="1e9"/></room>'
    cook.write({"a.ase": chain(1 + 1000), "deep.ase": chain(1 + 1001), "world.xml": world({}, inside=huge)})
    cook.write({"far.ase": ase(box(after=SLIDE.replace("POS", "SCALE").replace("4800 5", "4800 1e30")))})
    cook.write({"b.ase": ase(box(high=(1e15, 1e15, 1e15)))})
    cook("a.ase", "-o", "a.pak")
    for name in ("deep.ase", "far.ase", "world.xml"):
        assert "limit-exceeded" in cook.codes(name, "-o", "a.pak", status=1)
