"""The openings that a cook finds, the findings about doors, and cook --init."""

import os
import re
import shlex
from xml.etree import ElementTree

import numpy as np
import pytest

import levels
from builders import SAMPLE, ase, box, corridor, material, mesh, world
from houses import DOOR, room, row, wall, with_door_box

BOTH_WAYS = {0: [1], 1: [0]}


def openings(cook, *options):
    return cook.json("--inspect", "world.xml", *options)["openings"]


def finding(cook, *options):
    findings = cook.json("--check", "world.xml", *options)["diagnostics"]
    [only] = [each for each in findings if each["code"] != "room-unreachable"]
    return only


def graph(path):
    return {(doors.get("room"), door.get("to")) for doors in ElementTree.parse(path).iter("doors") for door in doors}


def command(message):
    """The arguments of the command that a message ends with."""
    return shlex.split(message[message.index("cook --preview"):])[1:]


def is_lost_without(cook, message, *culling):
    """Whether the message's own picture changes with that culling."""
    cook(*command(message), "--size", "320x180")
    shown = cook.read("view.png")
    camera = [word for word in command(message) if word not in ("--cull", "doors", "--depth", "2")]
    cook(*camera, "--size", "320x180", *culling)
    return cook.read("view.png") != shown


@pytest.mark.parametrize("seed, turn, scale", [(1, 0, 1), (2, 30, 1), (3, 0, 0.01), (4, 30, 0.01), (5, 45, 100)])
def test_generated_levels(cook, seed, turn, scale):
    level = levels.write_level(cook.folder, levels.Plan(4, 3, seed=seed, turn=turn, scale=scale))
    found = openings(cook)
    assert sorted(each["rooms"] for each in found) == sorted(doorway.rooms for doorway in level.doorways)
    for doorway in level.doorways:
        [opening] = [each for each in found if each["rooms"] == doorway.rooms]
        slack = np.array([np.subtract(doorway.min, opening["min"]), np.subtract(opening["max"], doorway.max)])
        assert 0 < slack.min() and slack.max() < 5 * scale
    assert cook.codes("--check", "world.xml") == []
    cook("--init", ".", "-o", "drafted.xml")
    assert graph(cook.folder / "drafted.xml") == graph(cook.folder / "world.xml")


def test_the_sample_is_sound(cook):
    assert cook.codes("--check", SAMPLE) == []
    pairs = ["".join(each["rooms"]) for each in cook.json("--inspect", SAMPLE)["openings"]]
    assert pairs == ["01", "03", "04", "12", "13", "23", "23", "34"]


@pytest.mark.parametrize("gap", [0, 0.1, 0.8])
def test_a_doorway_needs_no_jambs(cook, gap):
    cook.write(row([DOOR], gap=gap))
    [opening] = openings(cook)
    assert opening["min"] + opening["max"] == pytest.approx([10, 4, 0, 10 + gap, 6, 4], abs=0.1)
    assert cook.codes("--check", "world.xml") == []


def test_a_hatch_joins_stacked_rooms(cook):
    def storey(z, hatch):
        slabs = [box("Slab", (x, 0, hatch), (x + 4, 10, hatch + 0.2)) for x in (0, 6)] if hatch else []
        return ase(box("Shell", (0, 0, z), (10, 10, z + 10), inward=True, without=[int(z == 0)]), *slabs)

    cook.write({"0.ase": storey(0, 0), "1.ase": storey(10, 10),
                "world.xml": world({0: "0.ase", 1: "1.ase"}, BOTH_WAYS)})
    [opening] = openings(cook)
    assert opening["min"] + opening["max"] == pytest.approx([4, 0, 10, 6, 10, 10], abs=0.3)


def test_a_missing_door_is_a_sight_only_link(cook):
    cook.write(row([DOOR], doors={}))
    inspected = cook.json("--inspect", "world.xml")
    assert [each["sight_only"] for each in inspected["openings"]] == [True]
    assert [each["doors"] for each in inspected["rooms"]] == [[], []]
    camera = ["--visible", "world.xml", "--eye", "2,5,2"]
    assert cook.json(*camera)["rooms"] == ["0", "1"]
    assert cook.json(*camera, "--depth", 9)["rooms"] == ["0"]


@pytest.mark.parametrize("axes", ["source", "d3d", "gl"])
def test_a_missing_door_comes_with_a_camera(cook, axes):
    cook.write(row([DOOR], doors={}))
    missing = finding(cook, "--axes", axes)
    assert (missing["code"], missing["subject"], missing["line"]) == ("door-missing", "0 -> 1", 2)
    assert is_lost_without(cook, missing["message"], "--depth", 9)


def test_a_wall_that_is_see_through_by_mistake_is_named(cook):
    glass = material("plaster", inside="*MATERIAL_TRANSPARENCY 0.1\n")
    pane = wall("Panel", 10, -1, y=DOOR[:2], z=DOOR[2:], material_ref=1)
    cook.write(row([DOOR], doors={}, inside={0: pane}, materials=[material(), glass]))
    assert 'make the see-through material "plaster" opaque' in finding(cook)["message"]


def test_a_pipe_through_a_wall_is_no_door(cook):
    cook.write(row([], inside={0: box("Pipe", (1, 8, 8), (19, 8.5, 8.5))}))
    assert (openings(cook), cook.codes("--check", "world.xml")) == ([], ["room-unreachable"])


@pytest.mark.parametrize("files, name", [
    (row([], doors=BOTH_WAYS, inside={0: box("Picture", (9.8, 4, 2), (10, 6, 4))}), "East"),
    (row([], doors=BOTH_WAYS, roof=False), "East"),
    (row([DOOR], inside={0: box("Plug", (9.9, 4, 0), (10.1, 6, 4))}), "Plug"),
    (row([DOOR], inside={1: box("Wardrobe", (10.01, 3.5, 0), (10.6, 6.5, 4.5))}), "Wardrobe"),
    (with_door_box(row([], doors=BOTH_WAYS), "10 4 0", "10 6 4"), "East"),
], ids=["wall", "roofless", "plug", "prop", "stated"])
def test_a_blocked_door_names_what_is_in_the_way(cook, files, name):
    cook.write(files)
    blocked = finding(cook)
    assert (blocked["code"], blocked["subject"]) == ("door-blocked", "0 -> 1")
    assert f'"{name}" of room' in blocked["message"]
    cook(*command(blocked["message"]), "--size", "16x9")


def test_a_prop_beside_a_door_blocks_nothing(cook):
    cook.write(row([DOOR], inside={1: box("Wardrobe", (10.01, 5, 0), (10.6, 8, 4.5))}))
    assert cook.codes("--check", "world.xml") == []


def test_a_stated_box_stands_for_the_opening_and_lets_sight_through(cook):
    cook.write(with_door_box(row([DOOR], inside={0: box("Rubble", (9.9, 4, 0), (10.1, 6, 4))}), "9.5 4 0", "10.5 6 4"))
    [opening] = openings(cook)
    assert (opening["min"], opening["max"], opening["stated"]) == ([9.5, 4, 0], [10.5, 6, 4], True)
    assert "1" in cook.json("--visible", "world.xml", "--eye", "2,5,2")["rooms"]


@pytest.mark.parametrize("axes", ["source", "gl"])
def test_the_box_that_a_message_offers_is_large_enough(cook, axes):
    cook.write(with_door_box(row([DOOR]), "10 4 0", "10 5 2"))
    low, high = re.search(r'min="(.*?)" max="(.*?)"', finding(cook, "--axes", axes)["message"]).groups()
    cook.write(with_door_box(row([DOOR]), low, high))
    assert cook.codes("--check", "world.xml", "--axes", axes) == []


def test_too_small_a_depth_says_what_is_needed(cook):
    cook.write(row(*[[DOOR]] * 4, attributes='depth="2"'))
    message = finding(cook)["message"]
    assert "at least depth 5" in message and is_lost_without(cook, message, "--depth", 5)
    assert cook.codes("--check", "world.xml", "--depth", 5) == cook.codes("world.xml", "-o", "level.pak") == []


def test_the_worst_view_draws_what_it_says_and_has_a_budget(cook):
    crates = "".join(box("Crate", (25, 5, z), (25.5, 5.5, z + 0.5)) for z in range(3))
    cook.write(row([DOOR], [DOOR], inside={2: crates}))
    view = cook.json("--check", "world.xml")["checked"][0]["worst_view"]
    camera = command(view["command"])[4:]
    assert cook.json("--visible", "world.xml", *camera)["triangles"] == view["triangles"] > 3 * 8 + 3 * 12
    for budget, codes in ((view["triangles"], []), (view["triangles"] - 1, ["budget-exceeded"])):
        cook.write({"cook.json": f'{{"budgets": {{"view_triangles": {budget}}}}}'})
        assert cook.codes("--check", "world.xml", "--config", "cook.json") == codes


def test_init_names_rooms_after_their_files(cook):
    cook.write({"art/Hall & stairs.ASE": room(0, east=[DOOR]), "art/cellar.ase": room(1, west=[DOOR]),
                "art/notes.txt": ""})
    os.mkdir(cook.folder / "levels")
    assert cook("--init", "art", "-o", "levels/world.xml").stdout == ""
    assert cook.read("levels/world.xml").decode() == (
        '<?xml version="1.0" encoding="UTF-8"?>\n<world>\n'
        '  <room id="Hall &amp; stairs" file="../art/Hall &amp; stairs.ASE"/>\n'
        '  <room id="cellar" file="../art/cellar.ase"/>\n'
        '  <doors room="Hall &amp; stairs">\n    <door to="cellar"/>\n  </doors>\n'
        '  <doors room="cellar">\n    <door to="Hall &amp; stairs"/>\n  </doors>\n</world>\n')
    assert cook.codes("--check", "levels/world.xml") == []


def test_init_counts_in_order_and_prints_without_an_output(cook):
    cook.write(corridor(11))
    rooms = ElementTree.fromstring(cook("--init", ".").stdout).iter("room")
    assert [each.get("id") for each in rooms] == [str(i) for i in range(11)]


def test_init_overwrites_only_when_asked(cook):
    cook.write({**corridor(), "world.xml": "mine"})
    assert "--force" in cook("--init", ".", "-o", "world.xml", status=2).stderr
    cook("--init", ".", "-o", "room0.ase", "--force", status=2)
    assert (cook.read("world.xml"), cook.read("room0.ase").decode()) == (b"mine", corridor()["room0.ase"])
    cook("--init", ".", "-o", "world.xml", "--force")
    assert graph(cook.folder / "world.xml") == {("0", "1"), ("1", "0")}


def test_init_writes_nothing_without_sound_rooms(cook):
    cook.write({"empty/notes.txt": "", "bad/room.ase": "*3DSMAX_ASCIIEXPORT 200\n"})
    for folder, code in (("empty", "file-missing"), ("absent", "file-missing"), ("bad", "room-empty")):
        assert cook.codes("--init", folder, "-o", "world.xml", status=1) == [code]
    assert not (cook.folder / "world.xml").exists()


def solid_room(index, west=False, east=False):
    """Walls, floor and ceiling are each a closed box, and stand back to back with those of the next room."""
    x = 10 * index
    slabs = [((x, 0, -0.2), (x + 10, 8, 0)), ((x, 0, 3), (x + 10, 8, 3.2)),
             ((x, -0.2, 0), (x + 10, 0, 3)), ((x, 8, 0), (x + 10, 8.2, 3))]
    for low, has_doorway in ((x, west), (x + 9.8, east)):
        spans = [(0, 3, 0), (3, 4, 2), (4, 8, 0)] if has_doorway else [(0, 8, 0)]
        slabs += [((low, left, bottom), (low + 0.2, right, 3)) for left, right, bottom in spans]
    return ase(*(box("Slab", low, high) for low, high in slabs))


def test_the_inside_of_a_solid_wall_is_no_air(cook):
    files = {"0.ase": solid_room(0, east=True), "1.ase": solid_room(1, west=True), "2.ase": solid_room(2)}
    cook.write({**files, "world.xml": world(dict(enumerate(files)), {0: [1], 1: [0, 2], 2: [1]})})
    [opening] = openings(cook)
    assert opening["min"] + opening["max"] == pytest.approx([10, 3, 0, 10, 4, 2], abs=0.1)
    assert finding(cook)["subject"] == "1 -> 2"


def test_a_small_room_between_two_halls_has_its_own_doors(cook):
    def hall(x, facing):
        shell = box("Shell", (x, 0, 0), (x + 100, 100, 30), inward=True, without=[4 if facing > 0 else 5])
        return ase(shell, wall("End", x + 100 * (facing < 0), facing, [(50, 52, 0, 2)], y=(0, 100), z=(0, 30)))

    porch = ase(box("Porch", (100, 50, 0), (103, 52, 2), inward=True, without=[4, 5]))
    cook.write({"0.ase": hall(0, -1), "1.ase": porch, "2.ase": hall(103, 1)})
    cook("--init", ".", "-o", "world.xml")
    assert [each["rooms"] for each in openings(cook) if not each["sight_only"]] == [["0", "1"], ["1", "2"]]
    assert cook.codes("--check", "world.xml") == []


def test_a_sky_box_opens_no_wall(cook):
    cook.write(row([DOOR], [DOOR], inside={0: box("Sky", (-500, -500, -500), (500, 500, 500), inward=True)}))
    assert [each["max"][1] - each["min"][1] for each in openings(cook)] == pytest.approx([2, 2], abs=0.2)


def test_sealed_rooms_that_overlap_have_no_opening(cook):
    cook.write(row([], gap=-0.2))
    assert (openings(cook), cook.codes("--check", "world.xml")) == ([], ["room-unreachable"])


def test_a_door_past_the_room_between_is_blocked(cook):
    cook.write(row([DOOR], [DOOR], doors={0: [1, 2], 1: [0, 2], 2: [0, 1]}))
    assert finding(cook)["subject"] == "0 -> 2"


def test_rooms_that_are_too_detailed_meet_roughly_and_hide_nothing(cook):
    def ground(index, size=100):
        heights = np.random.default_rng(index).uniform(0, 0.5, (size + 1, size + 1)).round(3)
        points = [(size * index + x, y, heights[x, y]) for x, y in np.ndindex(heights.shape)]
        corners = [x * (size + 1) + y for x, y in np.ndindex(size, size)]
        faces = [face for c in corners for face in ((c, c + size + 1, c + 1), (c + 1, c + size + 1, c + size + 2))]
        return ase(mesh("Ground", points, faces))

    cook.write({"0.ase": ground(0), "1.ase": ground(1), "world.xml": world({0: "0.ase", 1: "1.ase"}, BOTH_WAYS)})
    assert [each["rough"] for each in openings(cook)] == [True]
    assert cook.json("--visible", "world.xml", "--eye", "50,50,0.4")["rooms"] == ["0", "1"]
