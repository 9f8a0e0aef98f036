"""Fails each allocation, read and write of a cook in turn, and allocations of the other commands."""

import subprocess
from pathlib import Path

import pytest

from builders import PROGRAM, ase, box, corridor, image, material

pytestmark = pytest.mark.skipif(
    b"san_init" in PROGRAM.read_bytes(), reason="a sanitizer replaces the same functions as the preloaded library"
)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("preload") / "failing_calls.so"
    source = Path(__file__).with_name("failing_calls.c")
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-fno-builtin", "-o", path, source], check=True)
    return path


def small_level():
    kinds = {"a.png": "PNG", "b.jpg": "JPEG", "c.tga": "TGA"}
    crates = [box(f"Crate{i}", (2 + 2 * i, 2, 0), (3 + 2 * i, 3, 1), material_ref=i) for i in range(len(kinds))]
    shell = box("Shell", (0, 0, 0), (10, 10, 10), inward=True, without=[5])
    return {
        **corridor(),
        "room0.ase": ase(shell, *crates, materials=[material(name, name) for name in kinds]),
        **{f"art/{name}": image((40 * i, 9, 9), kind=kind) for i, (name, kind) in enumerate(kinds.items())},
    }


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("kind", ["allocation", "read", "write"])
def test_a_failed_call_is_a_clean_error_or_changes_nothing(cook, library, kind, threads):
    def run(call):
        cook.write({"out/level.pak": "the old pak"})
        env = {"LD_PRELOAD": str(library), "FAIL_KIND": kind, "FAIL_CALL": str(call), "FAIL_LOG": "out.log"}
        result = cook("world.xml", "-o", "out/level.pak", "-j", threads, status=None, env=env)
        assert [path.name for path in (cook.folder / "out").iterdir()] == ["level.pak"]
        return (result, cook.read("out/level.pak"), *map(int, cook.read("out.log").split()))

    cook.write(small_level())
    clean, whole_pak, calls, kept_by_libraries = run(0)
    assert clean.returncode == 0
    failures = 0
    for call in range(1, calls + 1):
        result, pak, _, kept = run(call)
        assert (result.returncode, pak) in ((0, whole_pak), (3, b"the old pak")), (call, result.stderr)
        assert result.stderr.count("[system]") == len(result.stderr.splitlines()) >= result.returncode / 3, call
        assert kept <= kept_by_libraries, call
        failures += result.returncode == 3
    assert failures


@pytest.mark.parametrize("command", [["--report"], ["--export"], ["--preview", "--size", "64x64"]], ids=lambda c: c[0])
def test_a_failed_allocation_never_leaves_a_part_out_of_an_output(cook, library, command):
    def run(call):
        cook.write({"out": "the old file"})
        env = {"LD_PRELOAD": str(library), "FAIL_KIND": "allocation", "FAIL_CALL": str(call), "FAIL_LOG": "out.log"}
        return cook(*command, "level.pak", "-o", "out", "-j", 1, status=None, env=env), cook.read("out")

    cook.write(small_level())
    cook("world.xml", "-o", "level.pak")
    whole = run(0)[1]
    calls = int(cook.read("out.log").split()[0])
    statuses = set()
    for call in range(1, calls + 1, 1 + calls // 120):
        result, written = run(call)
        assert (result.returncode, written) in ((0, whole), (3, b"the old file")), call
        assert result.stderr.count("[system]") == len(result.stderr.splitlines()) == result.returncode / 3, call
        statuses.add(result.returncode)
    assert 3 in statuses
