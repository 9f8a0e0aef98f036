"""Fails each allocation, read and write of a cook that uses the cache and writes a depfile."""

import shutil

import pytest

from builders import image, textured_box
from test_failing_calls import library, pytestmark  # noqa: F401

COMMAND = ["a.ase", "-o", "level.pak", "--cache", "cache", "--depfile", "level.d", "-j1"]


@pytest.mark.parametrize("warm", [False, True])
@pytest.mark.parametrize("kind", ["allocation", "read", "write"])
def test_a_failed_call_spoils_neither_the_outputs_nor_the_cache(cook, library, kind, warm):  # noqa: F811
    def run(call):
        if not warm:
            shutil.rmtree(cook.folder / "cache")
        cook.write({"level.pak": "old", "level.d": "old"})
        env = {"LD_PRELOAD": str(library), "FAIL_KIND": kind, "FAIL_CALL": str(call), "FAIL_LOG": "calls.log"}
        return cook(*COMMAND, status=None, env=env).returncode, *map(int, cook.read("calls.log").split())

    cook.write({"a.ase": textured_box("wall.png"), "wall.png": image()})
    cook(*COMMAND)
    pak, depfile = cook.read("level.pak"), cook.read("level.d")
    _, calls, kept_by_libraries = run(0)
    assert calls
    for call in range(1, calls + 1):
        status, _, kept = run(call)
        assert (status, cook.read("level.pak"), cook.read("level.d")) in [
            (0, pak, depfile), (3, b"old", depfile), (3, b"old", b"old")], call
        assert kept <= kept_by_libraries, call
        assert "damaged" not in cook(*COMMAND, "-v").stderr and cook.read("level.pak") == pak, call
