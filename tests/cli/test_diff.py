"""cook --diff"""

import pytest

from builders import ase, box, corridor, image, material

SHELL = box("Shell", (0, 0, 0), (10, 10, 10), inward=True, without=[5], after="*WIREFRAME_COLOR 1 1 1\n")
DESK = box("Desk", (2, 2, 0), (4, 3, 1), material_ref=0)
LAMP = box("Lamp", (5, 5, 0), (6, 6, 2), material_ref=0)
WOOD = material("wood", "wood.png")
CRATES = '<model id="crate" file="crate.ase"/>'


def furnished(*objects, materials=(WOOD,)):
    return {"room0.ase": ase(SHELL, *objects, materials=materials)}


def with_crate(placement):
    text = corridor(inside=CRATES)["world.xml"]
    instance = f'file="room1.ase"><instance model="crate" name="crate1" {placement}/></room>'
    return {"world.xml": text.replace('file="room1.ase"/>', instance), "crate.ase": ase(box(low=(-1, -1, 0)))}


@pytest.fixture
def changes(cook):
    """changes(files) edits the level, and gives {(change, kind, room, name): changed fields} but for sizes."""
    cook.write({**corridor(), **furnished(DESK, LAMP), "wood.png": image()})
    cook("world.xml", "-o", "old.pak")

    def edited(files):
        cook.write(files)
        found = cook.json("--diff", "old.pak", "world.xml")["changes"]
        cook("world.xml", "-o", "old.pak")
        fields = {(c["change"], c["kind"], c["room"], c["name"]): set(c["fields"]) - {"bytes"} for c in found}
        return {key: names for key, names in fields.items() if names or key[0] != "changed"}

    return edited


def test_a_pak_equals_its_sources(cook, changes):
    assert cook("--diff", "old.pak", "world.xml", "--exit-code").stdout == "No changes.\n"
    assert cook.json("--diff", "old.pak", "old.pak")["same"] is True


def test_it_exits_1_on_a_difference_only_when_asked(cook, changes):
    cook.write(furnished(DESK))
    assert "- object Lamp in room 0: triangles 12, vertices 24\n" in cook("--diff", "old.pak", "world.xml").stdout
    cook("--diff", "old.pak", "world.xml", "--exit-code", status=1)


def test_objects_are_matched_by_name_and_not_by_order(changes):
    assert changes(furnished(LAMP, DESK)) == {}
    assert changes(furnished(LAMP, DESK, DESK)) == {
        ("changed", "room", None, "0"): {"objects", "triangles"},
        ("added", "object", "0", "Desk #2"): set(),
    }


def test_a_moved_object_shows_its_old_and_new_bounds(cook, changes):
    cook.write(furnished(DESK, box("Lamp", (5, 5, 0), (6, 6, 2.5), material_ref=0)))
    text = cook("--diff", "old.pak", "world.xml").stdout
    assert "~ object Lamp in room 0\n    mesh changed\n" in text
    assert "box (5, 5, 0) to (6, 6, 2) -> (5, 5, 0) to (6, 6, 2.5)" in text


def test_an_edit_that_keeps_counts_and_bounds_still_shows(changes):
    turned_inside_out = box("Lamp", (5, 5, 0), (6, 6, 2), inward=True, material_ref=0)
    assert changes(furnished(DESK, turned_inside_out)) == {("changed", "object", "0", "Lamp"): {"mesh"}}


def test_textures_and_materials(changes):
    assert changes({"wood.png": image((1, 2, 3))}) == {("changed", "texture", None, "wood.png"): {"texels"}}
    glass = material("wood", "wood.png", inside="*MATERIAL_TRANSPARENCY 0.5\n")
    assert changes(furnished(DESK, LAMP, materials=[glass])) == {
        ("changed", "material", None, "wood"): {"method", "shading"}
    }


def test_an_added_room_stands_for_its_objects(changes):
    found = changes({**corridor(3), **furnished(DESK, LAMP)})
    assert {key[1:] for key in found if key[0] == "added"} == {
        ("room", None, "2"),
        ("door", None, "1 -> 2"),
        ("door", None, "2 -> 1"),
        ("opening", None, "1 - 2"),
    }


def test_instances_and_nodes(changes):
    assert ("added", "model", None, "crate") in changes(with_crate('position="15 5 0"'))
    turned = changes(with_crate('position="15 5 0" rotation="0 0 90"'))
    assert "placement" in turned["changed", "instance", "1", "crate1"]
    assert changes(furnished(DESK, LAMP, '*HELPEROBJECT {\n*NODE_NAME "Spawn"\n}\n')) == {
        ("added", "node", "0", "Spawn"): set()
    }


def test_settings_in_the_world(changes):
    text = corridor()["world.xml"]
    text = text.replace('"room0.ase"/>', '"room0.ase"><object name="Desk" bounds="dynamic"/></room>')
    assert "bounding" in changes({"world.xml": text})["changed", "object", "0", "Desk"]
    text = text.replace('<door to="1"', '<door to="1" min="9 -1 -1" max="11 11 11"')
    assert changes({"world.xml": text}) == {("changed", "opening", None, "0 - 1"): {"box"}}


def test_a_level_with_a_mendable_error_is_still_compared(cook, changes):
    (cook.folder / "wood.png").unlink()
    assert "warning" in cook("--diff", "old.pak", "world.xml").stderr
    assert cook.codes("--diff", "old.pak", "absent.pak", status=1) == ["file-missing"]


def test_names_stay_text(cook, changes):
    cook.write(furnished(DESK, LAMP, box("<script>|`x`::%0A\x1b[2J", (7, 7, 0), (8, 8, 1))))
    markdown = cook("--diff", "old.pak", "world.xml", "--format", "markdown").stdout
    rows = [line for line in markdown.splitlines() if line.startswith("|")]
    assert all(row.count("|") == 4 for row in rows)
    assert "<code>&#60;script&#62;&#124;&#96;x&#96;&#58;&#58;&#37;0A&#92;x1B&#91;2J</code>" in markdown
    assert "\x1b" not in cook("--diff", "old.pak", "world.xml").stdout


def test_markdown_fits_in_a_pull_request_comment(cook, changes):
    cook.write(furnished(*(box(f"Book{i}", (1, 1, i / 200), (2, 2, i / 200 + 0.004)) for i in range(1000))))
    markdown = cook("--diff", "old.pak", "world.xml", "--format", "markdown").stdout
    assert len(markdown) < 65536 and "more changes do not fit here" in markdown
