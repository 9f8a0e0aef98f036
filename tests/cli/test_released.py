"""What users stored with a release still opens. Each folder of tests/released is one format version: never edit it."""

import json

import pytest

from builders import ROOT

FOLDERS = sorted((ROOT / "tests/released").iterdir())
PAKS = [pak for folder in FOLDERS for pak in sorted(folder.glob("*.pak"))]


def assert_holds(now, then, path=""):
    """A later version may add members, but keeps those that were there."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value, f"{path}/{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), path
        for index, value in enumerate(then):
            assert_holds(now[index], value, f"{path}/{index}")
    else:
        assert now == then, path


@pytest.mark.parametrize("pak", PAKS, ids=lambda pak: f"{pak.parent.name}/{pak.name}")
def test_a_pak_is_whole_and_shows_what_it_did(cook, pak):
    assert cook.codes("--check", pak, status=0) == []
    assert_holds(cook.json("--inspect", pak), json.loads(pak.with_suffix(".json").read_text()))
    assert "den" in cook.json("--visible", pak, "--eye", "1,5,5", "--look", "20,5,5")["rooms"]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_project_is_read_and_its_baseline_still_matches(cook, folder):
    project = folder / "project"
    check = ["--check", project / "world.xml", "--config", project / "cook.json"]
    assert "budget-exceeded" in cook.codes(*check, status=1)
    assert "budget-exceeded" not in cook.codes(*check, "--baseline", project / "baseline.json", status=0)
    cook(project / "world.xml", "-o", "level.pak")
    now, then = cook.json("--inspect", "level.pak"), json.loads((folder / "exact.json").read_text())
    assert [(room["id"], room["doors"], room["triangles"]) for room in now["rooms"]] == [
        (room["id"], room["doors"], room["triangles"]) for room in then["rooms"]
    ]
