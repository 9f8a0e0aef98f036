"""Cooking, the command line and exit statuses."""

import struct

import pytest

from builders import SAMPLE, ase, box, corridor, image, material, textured_box


def chunks(pak):
    """(tag, stored bytes) of each chunk."""
    entries = [struct.unpack_from("<4sIQQ", pak, 32 + 40 * i) for i in range(struct.unpack_from("<I", pak, 12)[0])]
    return [(tag, pak[offset:offset + size]) for tag, _, offset, size in entries]


def test_the_sample_cooks_in_silence_with_its_doors(cook):
    run = cook(SAMPLE, "-o", "level.pak")
    assert (run.stdout, run.stderr) == ("", "")
    doors = {room["id"]: " ".join(room["doors"]) for room in cook.json("--inspect", "level.pak")["rooms"]}
    assert doors == {"0": "1 3 4", "1": "0 2 3", "2": "1 3", "3": "0 1 2 4", "4": "0 3"}


def test_every_problem_is_reported_at_once_and_the_old_pak_is_kept(cook):
    cook.write(corridor(3))
    cook("world.xml", "-o", "level.pak")
    before = cook.read("level.pak"), (cook.folder / "level.pak").stat().st_mtime_ns
    cook.write(corridor(3, doors={0: [1, 7], 1: [2], 2: [1]}))
    cook.write({"room0.ase": textured_box("absent.tga"), "room1.ase": ase(box())[:300]})
    (cook.folder / "room2.ase").unlink()
    codes = cook.codes("world.xml", "-o", "level.pak", status=1)
    assert {"door-unknown-room", "door-one-way", "texture-missing", "ase-syntax", "file-missing"} <= set(codes)
    assert (cook.read("level.pak"), (cook.folder / "level.pak").stat().st_mtime_ns) == before


def test_a_diagnostic_gives_file_line_and_code(cook):
    cook.write(corridor(2, doors={0: [1]}))
    line = cook("world.xml", "-o", "level.pak", status=1).stderr.splitlines()[0]
    assert line.startswith("world.xml:5: error: ") and line.endswith(" [door-one-way]")


def test_severities_can_be_changed(cook):
    cook.write(corridor(2, doors={0: [1]}))
    assert ": warning: " in cook("world.xml", "-o", "level.pak", "--warn", "door-one-way").stderr
    assert cook.json("--inspect", "level.pak")["rooms"][1]["doors"] == ["0"]
    assert cook("world.xml", "-o", "level.pak", "--allow=door-one-way,door-self").stderr == ""
    cook("world.xml", "-o", "level.pak", "--warn", "door-one-way", "--werror", status=1)


def test_editing_one_room_leaves_the_other_chunks_alone(cook):
    rooms = {"room0.ase": textured_box("a.png"), "room2.ase": textured_box("b.png", low=(20, 0, 0), high=(21, 1, 1))}
    cook.write({**corridor(3), **rooms, "a.png": image((9, 9, 9)), "b.png": image(), "c.png": image((0, 0, 200))})
    cook("world.xml", "-o", "before.pak")
    materials = [material("c", "c.png"), material("a", "a.png")]
    cook.write({"room0.ase": ase(box(material_ref=0), box("Box02", material_ref=1), materials=materials)})
    cook("world.xml", "-o", "after.pak")
    kept = [tag for tag, stored in chunks(cook.read("before.pak")) if stored in cook.read("after.pak")]
    assert kept == [b"GEOM", b"GEOM", b"TEXR", b"TEXR"]


def test_the_kind_of_a_file_with_another_ending_comes_from_its_content(cook):
    files = corridor()
    cook.write({**files, "level.world": files["world.xml"], "room.txt": files["room0.ase"]})
    cook("level.world", "-o", "level.bin")
    assert len(cook.json("--inspect", "level.bin")["rooms"]) == 2
    assert len(cook.json("--inspect", "room.txt")["rooms"]) == 1


def test_cooking_a_pak_copies_it_if_it_is_whole(cook):
    cook.write(corridor())
    cook("world.xml", "-o", "level.pak")
    cook("level.pak", "-o", "copy.pak")
    pak = cook.read("level.pak")
    assert cook.read("copy.pak") == pak
    cook.write({"level.pak": pak[:-1] + bytes([pak[-1] ^ 1])})
    assert cook.codes("level.pak", "-o", "copy.pak", status=1) == ["pak-damaged"]
    assert cook.read("copy.pak") == pak


def test_a_copied_pak_is_held_to_budgets_and_cannot_be_reshaped(cook):
    cook.write({**corridor(), "cook.json": '{"grid": 1, "budgets": {"room": {"triangles": 1}}}'})
    cook("world.xml", "-o=level.pak")
    assert set(cook.codes("level.pak", "-o", "copy.pak", "--config", "cook.json", status=1)) == {"budget-exceeded"}
    assert "--grid cannot act" in cook("level.pak", "-o", "copy.pak", "--grid", "1", status=2).stderr
    assert not (cook.folder / "copy.pak").exists()


@pytest.mark.parametrize(
    "arguments, says",
    [
        ([], "an argument is missing"),
        (["world.xml"], "name the file to write with -o"),
        (["world.xml", "-o", "-"], "for standard output give /dev/stdout"),
        (["world.xml", "other.xml", "-o", "x.pak"], "'other.xml' is one argument too many"),
        (["--inspct", "world.xml"], "did you mean --inspect?"),
        (["--inspect", "world.xml", "--axes", "up"], "--axes takes source|d3d|gl, not 'up'"),
        (["--inspect", "world.xml", "-j", "two"], "--jobs takes a whole number"),
        (["--inspect", "world.xml", "--warn", "door-oneway"], "did you mean door-one-way?"),
        (["--inspect", "world.xml", "--warn", "ase-syntax"], "ase-syntax has no safe repair"),
        (["--inspect", "world.xml", "--werror=yes"], "--werror takes no value"),
        (["--inspect", "world.xml", "--code-page", "klingon"], "not a known code page"),
        (["--preview", "world.xml", "-o", "a.JPG"], "cannot write a .JPG file; end the name in .png"),
        (["--export", "world.xml", "-o", "a.gltf"], "end the name in .glb"),
        (["--inspect", "--version", "world.xml"], "separate commands"),
        (["world.xml", "-o", "x.pak", "--room", "0"], "--room has no effect"),
        (["--inspect", "world.xml", "--room", "9"], 'no room is named "9"'),
        (["--inspect", "world.xml", "--object", "Shel"], 'did you mean "Shell"?'),
    ],
)
def test_a_wrong_command_line_exits_2_and_says_why(cook, arguments, says):
    cook.write(corridor())
    run = cook(*arguments, status=2)
    assert says in run.stderr and run.stdout == ""
    assert cook.codes(*arguments, status=2) == ["usage"]


def test_an_absent_input_exits_1_and_an_unwritable_output_3(cook):
    cook.write(corridor())
    assert cook.codes("absent.xml", "-o", "level.pak", status=1) == ["file-missing"]
    assert cook.codes("world.xml", "-o", "absent/level.pak", status=3) == ["system"]


def test_a_folder_or_a_format_that_will_not_do_is_told_what_would(cook):
    cook.write({"keep/world.xml": ""})
    assert "did you mean keep/world.xml?" in cook("keep", "-o", "level.pak", status=1).stderr
    assert "it takes text|json|sarif|github " in cook("--check", "keep", "--format=markdown", status=2).stderr


def test_help_and_version(cook):
    text = cook("--help").stdout
    assert all(f" --{option['name']} " in text for option in cook.json("--help")["options"])
    assert "For --diff:\n  --exit-code " in text
    assert "cook --inspect FILE" in cook("-h").stdout
    assert cook("--version").stdout == "cook {version} (pak format {format})\n".format(**cook.json("--version"))
