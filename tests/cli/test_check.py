"""cook --check and --explain, as a build engineer and an artist meet them."""

import json
import os
import pty
import re
import subprocess
import sys

import pytest

from builders import PROGRAM, ROOT, SAMPLE, ase, box, corridor, image, textured_box, world


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def places(cook, *arguments, **more):
    found = cook.json("--check", *arguments, **more)["diagnostics"]
    return [(each["code"], each["file"], each["count"]) for each in found]


def test_the_sample_raises_nothing(cook):
    assert places(cook, SAMPLE) == []


@pytest.mark.parametrize("options", [["--seed", "2"], ["--dialect", "blender", "--turn", "30", "--scale", "0.01"]])
def test_generated_levels_raise_nothing(cook, options):
    subprocess.run([sys.executable, "-B", ROOT / "tests/bench/levels.py", cook.folder, *options], check=True)
    assert places(cook, "world.xml") == []


def test_it_reports_what_a_cook_does_and_writes_nothing(cook):
    cook.write({**corridor(3, {0: [0, 1], 1: [2, 7], 2: [1]}), "room2.ase": textured_box("absent.tga")})
    before = sorted(cook.folder.rglob("*"))
    checked = cook.json("--check", "world.xml", status=1)["diagnostics"]
    assert sorted(cook.folder.rglob("*")) == before
    cooked = cook.json("world.xml", "-o", "level.pak", status=1)["diagnostics"]
    assert {"door-self", "door-one-way", "door-unknown-room", "texture-missing"} <= {each["code"] for each in cooked}
    assert all(each in checked for each in cooked)


def test_a_bad_file_does_not_hide_the_faults_of_the_rest(cook):
    cook.write({**corridor(1, {0: [0]}), "bad.xml": "<world>", "lone.ase": textured_box("absent.tga")})
    cook("room0.ase", "-o", "good.pak")
    pak = cook.read("good.pak")
    cook.write({"bad.pak": pak[:-1] + bytes([pak[-1] ^ 1])})
    files = ["bad.pak", "bad.xml", "absent.ase", "good.pak", "lone.ase", "world.xml"]
    expected = [("pak-damaged", "bad.pak", 1), ("xml-syntax", "bad.xml", 1), ("file-missing", "absent.ase", 1),
                ("texture-missing", "lone.ase", 1), ("door-self", "world.xml", 1)]
    for threads in (1, 4):
        assert places(cook, *files, "-j", threads, status=1) == expected


def test_a_folder_is_checked_once_with_rooms_under_their_worlds(cook):
    cook.write({
        "art/wall.png": image(),
        "levels/a/World.xml": world({0: "room.ase"}, attributes='textures="../../art"'),
        "levels/a/room.ase": textured_box("wall.png"),
        "levels/b/day.xml": world({0: "room.ase"}),
        "levels/b/night.xml": world({0: "room.ase"}),
        "levels/b/unfinished.xml": world({0: "room.ase"})[:-3].encode("utf-16"),
        "levels/b/room.ase": textured_box("absent.png"),
        "levels/props/crate.ASE": textured_box("absent.png"),
        "levels/.old/broken.ase": "",
        "levels/waterworld.xml": "<landscape/>",
    })
    (cook.folder / "levels/loop").symlink_to(".")
    assert places(cook, "levels", "levels/props/crate.ASE", status=1) == [
        ("texture-missing", "levels/b/room.ase", 1), ("xml-syntax", "levels/b/unfinished.xml", 1),
        ("texture-missing", "levels/props/crate.ASE", 1)]
    assert places(cook, "art", status=1) == [("file-missing", "art", 1)]


def test_a_slip_in_a_world_does_not_blame_its_rooms(cook):
    cook.write({"art/wall.png": image(), "levels/a/room.ase": textured_box("wall.png"), "levels/ab.ase": "",
                "levels/a/world.xml": world({0: "room.ase"}, attributes="textures=../../art")})
    assert [file for _, file, _ in places(cook, "levels", status=1)] == ["levels/a/world.xml", "levels/ab.ase"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_text_shows_the_source_line(cook, encoding):
    text = textured_box("café.tga").replace("\n", "\r\n" + "*COMMENT \"\"\r\n" * 2000, 1)
    cook.write({"box.ase": text.encode(encoding)})
    run = cook("--check", "box.ase", status=1)
    first, second = run.stderr.splitlines()
    assert re.fullmatch(r'box\.ase:2008: error: cannot find the texture "café\.tga".* \[texture-missing\]', first)
    assert second == '   2008 | *BITMAP "café.tga"'
    assert run.stdout.splitlines()[-1].startswith("1 error, 0 warnings.")
    assert cook("box.ase", "-o", "level.pak", status=1).stderr.splitlines() == [first]


def test_a_long_source_line_is_cut_between_characters(cook):
    cook.write({"room.ase": ase(box()), "world.xml": world({0: "room.ase"}, attributes=f'xy="{"é" * 5000}"')})
    assert re.fullmatch(r' +1 \| <world xy="é{75}\.\.\.', cook("--check", "world.xml").stderr.splitlines()[1])


@pytest.mark.parametrize("no_colour, is_coloured", [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_is_refused(cook, no_colour, is_coloured):
    cook.write(corridor(1, {0: [0]}))
    ours, theirs = pty.openpty()
    subprocess.run([PROGRAM, "--inspect", "world.xml"], cwd=cook.folder, stdout=subprocess.DEVNULL, stderr=theirs,
                   env={**os.environ, "TERM": "xterm", "NO_COLOR": no_colour}, check=True)
    shown = os.read(ours, 65536).decode()
    os.close(ours), os.close(theirs)
    assert '<door to="0"/>' in shown
    assert bool(re.search("\033\\[[0-9;]*m", shown)) == is_coloured


def test_sarif_keeps_faults_of_the_run_apart_from_results(cook):
    cook.write(under("my level", corridor(1, {0: [0]})))
    (run,) = json.loads(cook("--check", cook.folder / "my level/world.xml", "--format", "sarif").stdout)["runs"]
    (result,) = run["results"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "door-self"
    assert result["level"] == "warning" and run["invocations"][0]["executionSuccessful"]
    assert result["locations"] == [
        {"physicalLocation": {"artifactLocation": {"uri": "my%20level/world.xml"}, "region": {"startLine": 4}}}]

    cook.write({"my level/world.xml": "\n" + corridor(1, {0: [0]})["world.xml"]})
    moved = json.loads(cook("--check", "my level", "--format", "sarif").stdout)["runs"][0]["results"][0]
    assert moved["partialFingerprints"] == result["partialFingerprints"]

    (run,) = json.loads(cook("--check", "--format", "sarif", status=2).stdout)["runs"]
    (invocation,) = run["invocations"]
    assert run["results"] == [] and not invocation["executionSuccessful"]
    assert [each["level"] for each in invocation["toolExecutionNotifications"]] == ["error"]


def test_annotations_give_paths_from_the_checkout(cook):
    cook.write(under("levels/keep", corridor(1, {0: [0]})))
    run = cook("--check", "world.xml", "--format", "github", cwd="levels/keep",
               env={"GITHUB_WORKSPACE": str(cook.folder)})
    assert run.stdout.startswith("::warning file=levels/keep/world.xml,line=4,title=door-self::room ")


def test_the_commands_of_the_manual_gate_a_pull_request(cook):
    page = (ROOT / "docs/checking.md").read_text()
    commands = re.findall(r"^(?: +run: )?(cook --check .*)$", page, re.M)
    assert len(commands) == 5

    def run(command):
        path = f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.run(["sh", "-ec", command], cwd=cook.folder, capture_output=True, text=True,
                              env={**os.environ, "PATH": path, "GITHUB_WORKSPACE": str(cook.folder)})

    example = re.search(r"```json\n(.*?)```", (ROOT / "docs/project.md").read_text(), re.S)[1]
    cook.write({"cook.json": example.replace("cathedral", "1"),
                "art/shared/wall.png": image(), **under("levels/keep", corridor(2, {0: [0, 1]}))})
    assert [run(command).returncode for command in commands] == [1, 0, 0, 0, 0]

    cook.write(under("levels/keep", corridor(2, {0: [1, 1, 0]})))
    annotated = run(commands[3])
    assert annotated.returncode == 1
    assert re.findall("^::.*?::", annotated.stdout, re.M) == [
        "::error file=levels/keep/world.xml,line=6,title=door-duplicate::"]
    assert run(commands[4]).returncode == 0
    assert [each["ruleId"] for each in json.loads(cook.read("cook.sarif"))["runs"][0]["results"]] == ["door-duplicate"]


def test_explain_gives_the_meaning_and_the_remedy(cook):
    (entry,) = cook.json("--explain", "door-one-way")["codes"]
    text = " ".join(cook("--explain", "[door-one-way]").stdout.split())
    assert entry["summary"] in text and entry["advice"] in text
    assert "did you mean door-one-way?" in cook("--explain", "door-oneway", status=2).stderr
    assert entry["summary"] in cook("--explain").stdout


def test_the_page_of_diagnostics_is_current(cook):
    written = cook("--explain", "--format", "markdown").stdout
    page = (ROOT / "docs/diagnostics.md").read_text()
    assert page == written, "run: cook --explain --format markdown >docs/diagnostics.md"


def test_a_folder_that_cannot_be_listed_does_not_pass(cook):
    cook.write({"levels/box.ase": ase(box()), "levels/locked/box.ase": "damaged"})
    (cook.folder / "levels/locked").chmod(0)
    # Root may list any folder until it gives up these two powers.
    plain = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    run = subprocess.run([*plain, PROGRAM, "--check", "levels"], cwd=cook.folder, capture_output=True, text=True)
    (cook.folder / "levels/locked").chmod(0o700)
    assert run.returncode == 3 and "levels/locked: error: this folder cannot be listed" in run.stderr


def test_a_depth_that_cannot_be_checked_is_refused(cook):
    cook.write(corridor(3))
    cook("world.xml", "-o", "level.pak")
    assert "check its world.xml" in cook("--check", "level.pak", "--depth", "1", status=2).stderr
    assert cook.codes("--check", "level.pak", "world.xml", "--depth", "1") == ["depth-too-small"]


@pytest.mark.parametrize("command", ["--preview", "--report", "--export"])
@pytest.mark.parametrize("chunk", ["geometry", "texture"])
def test_other_commands_refuse_a_damaged_chunk_as_a_check_does(cook, command, chunk):
    cook.write({"box.ase": textured_box("wall.png"), "wall.png": image()})
    cook("box.ase", "-o", "level.pak")
    pak = bytearray(cook.read("level.pak"))
    (texture,) = cook.json("--inspect", "level.pak")["textures"]
    pak[-1 - texture["stored_bytes"] * (chunk == "geometry")] ^= 1
    cook.write({"level.pak": bytes(pak)})
    checked = cook.json("--check", "level.pak", status=1)["diagnostics"]
    assert cook.json(command, "level.pak", "-o", "out", status=1)["diagnostics"] == checked
    assert not (cook.folder / "out").exists()
