"""cook --inspect"""

import json

import numpy as np
import pytest

from builders import BOX_SIDES, SAMPLE, ase, box, corridor, mesh, textured_box

CORNERS = [[1 if corner >> axis & 1 else -1 for axis in range(3)] for corner in range(8)]
WALLS = [face for a, b, c, d in BOX_SIDES if a != 4 for face in ((a, b, c), (c, d, a))]
HOUSE = ase(mesh("House", CORNERS + [(0, 0, 2.69)], WALLS + [(4, 5, 8), (5, 7, 8), (7, 6, 8), (6, 4, 8)]))


def test_the_table_shows_all_three_spheres(cook):
    cook.write({"house.ase": HOUSE})
    assert cook("--inspect", "house.ase", "--object", "House").stdout == (
        "Axes: source. Culling sphere: minimal.\n"
        "\n"
        "ROOM  FILE       OBJECTS  TRIANGLES  DOORS TO\n"
        "0     house.ase        1         14  none\n"
        "\n"
        "NAME   TRIANGLES  VERTICES  BOUND             X        Y        Z  RADIUS  LOOSER\n"
        "House         14        32  box min     -1.0000  -1.0000  -1.0000\n"
        "                            box max      1.0000   1.0000   2.6900\n"
        "                            minimal      0.0000   0.0000   0.5740  2.1160\n"
        "                            box-centre   0.0000   0.0000   0.8450  2.3247   +9.9%\n"
        "                            centroid     0.0000   0.0000   0.2989  2.3911  +13.0%\n"
    )


@pytest.mark.parametrize("axes, low, high", [("d3d", [1, 3, 2], [4, 6, 5]), ("gl", [1, 3, -5], [4, 6, -2])])
def test_axes(cook, axes, low, high):
    cook.write({"box.ase": ase(box(low=(1, 2, 3), high=(4, 5, 6)))})
    bounds = cook.json("--inspect", "box.ase", "--axes", axes)["bounds"]
    assert (bounds["min"], bounds["max"]) == (low, high)


def test_a_pak_shows_what_its_sources_do(cook):
    cook(SAMPLE, "-o", "level.pak")
    pak, sources = cook.json("--inspect", "level.pak"), cook.json("--inspect", SAMPLE)
    assert (pak["bounds"], pak["rooms"]) == (sources["bounds"], sources["rooms"])
    assert "cooked with --axes source" in cook("--inspect", "level.pak", "--axes", "gl", status=2).stderr


def test_it_narrows_to_a_room_or_an_object(cook):
    cook.write({**corridor(), "room1.ase": ase(box("Desk"), box("Lamp"), box("Desk"))})
    assert [room["id"] for room in cook.json("--inspect", "world.xml", "--room", "0")["rooms"]] == ["0"]
    (room,) = cook.json("--inspect", "world.xml", "--object", "Desk")["rooms"]
    assert (room["id"], [found["name"] for found in room["objects"]]) == ("1", ["Desk", "Desk"])


def test_a_missing_texture_is_only_a_warning(cook):
    cook.write({"box.ase": textured_box("absent.tga")})
    (found,) = cook.json("--inspect", "box.ase")["diagnostics"]
    assert (found["code"], found["severity"]) == ("texture-missing", "warning")
    cook("--inspect", "box.ase", "--deny", "texture-missing", status=1)


def test_names_cannot_drive_the_terminal(cook):
    cook.write({"box.ase": ase(box("a\x1b[2Jb"))})
    assert "a\\x1B[2Jb" in cook("--inspect", "box.ase").stdout
    assert cook.json("--inspect", "box.ase")["rooms"][0]["objects"][0]["name"] == "a\x1b[2Jb"


def test_numbers_of_any_size_are_printed_as_printf_would(cook):
    random = np.random.default_rng(5)
    sizes = [*(10 ** random.uniform(-7, 17, 600)), 0.5, 1e-4, 2 ** -13, 0.03125, 0.09375, 9.99999, 1e15, 1e16]
    values = [float(np.float32(size)) * sign for size in sizes for sign in (1, -1)]
    cook.write({"a.ase": ase(*(mesh("A", [(x, 0, 0), (x, 1, 0), (x, 0, 1)], [(0, 1, 2)]) for x in values))})
    document = json.loads(cook("--inspect", "a.ase", "--format", "json").stdout, parse_float=str, parse_int=str)
    assert [each["bounds"]["min"][0] for each in document["rooms"][0]["objects"]] == [f"{x:.17g}" for x in values]
    rows = [line.split() for line in cook("--inspect", "a.ase", "--object", "A").stdout.splitlines()]
    assert [row[5] for row in rows if row[:1] == ["A"]] == [f"{x:z.4f}" for x in values]
