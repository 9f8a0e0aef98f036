"""--depfile, and the examples in samples/, driven by the real Make, Ninja, Meson and CMake."""

import os
import shutil
import subprocess
import time

import pytest

from builders import PROGRAM, ROOT, ase, box, image, textured_box, world

# The example, then the commands that set it up and build it, and where its pak is.
SYSTEMS = {
    "make": ("make", [], ["make"], "level.pak"),
    "meson": ("meson", ["meson", "setup", "out"], ["ninja", "-C", "out"], "out/level.pak"),
    "cmake-make": ("cmake", ["cmake", "-B", "out"], ["cmake", "--build", "out"], "out/level.pak"),
    "cmake-ninja": ("cmake", ["cmake", "-B", "out", "-G", "Ninja"], ["cmake", "--build", "out"], "out/level.pak"),
}


class Example:
    """A copy of one example, beside a level of the test's own."""

    def __init__(self, cook, system):
        name, setup, self.build, pak = SYSTEMS[system]
        self.cook = cook
        self.folder = shutil.copytree(ROOT / "samples" / name, cook.folder / name)
        self.pak = self.folder / pak
        if setup:
            self.run(setup)

    def run(self, command):
        environment = {**os.environ, "PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def cooks(self):
        """Builds, and says whether the pak was written."""
        before = self.pak.stat().st_mtime_ns if self.pak.exists() else None
        time.sleep(0.02)  # file times move in steps
        self.run(self.build)
        time.sleep(0.02)
        return self.pak.stat().st_mtime_ns != before

    def follows(self, name):
        """Whether touching a file of the level cooks it once."""
        os.utime(self.cook.folder / "level" / name)
        return self.cooks() and not self.cooks()


def write_level(cook, room, texture):
    cook.write({"level/world.xml": world({0: room}), f"level/{room}": textured_box(texture),
                f"level/{texture}": image()})


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_example_cooks_exactly_when_an_input_changes(cook, system):
    room, texture = "my room #1.ase", "art/$5 wall é.png"
    if system == "cmake-ninja":  # CMake 3.25 rewrites the depfile for Ninja, and loses the escapes of these two
        room, texture = room.replace("#", ""), texture.replace("$", "")
    write_level(cook, room, texture)
    cook.write({"level/unused.png": image()})
    example = Example(cook, system)
    assert example.cooks() and not example.cooks()
    assert example.follows(room) and example.follows(texture) and example.follows("world.xml")
    assert not example.follows("unused.png")

    (cook.folder / "level" / texture).unlink()
    cook.write({f"level/{room}": ase(box())})
    assert example.cooks() and not example.cooks()
    cook("level/world.xml", "-o", "direct.pak")
    assert example.pak.read_bytes() == cook.read("direct.pak")


@pytest.mark.parametrize("system", ["make", "meson"])
@pytest.mark.parametrize("name", ["100%.ase", "a:b.ase", "copy (2) [old].ase", "a,b+c@d!{e}~.ase"])
def test_punctuation_that_both_tools_carry(cook, system, name):
    write_level(cook, f"./{name}", "wall.png")
    example = Example(cook, system)
    assert example.cooks() and not example.cooks() and example.follows(name)
    assert "depfile-name" not in cook.codes("level/world.xml", "-o", "level.pak", "--depfile", "level.d")


@pytest.mark.parametrize("name", ["Bob's.ase", "a&b.ase", "a;touch x.ase", "a=b.ase"])
def test_a_name_that_a_tool_cannot_carry_warns_and_is_never_stale(cook, name):
    write_level(cook, name, "wall.png")
    assert cook.codes("level/world.xml", "-o", "level.pak", "--depfile", "level.d") == ["depfile-name"]
    make, ninja = Example(cook, "make"), Example(cook, "meson")
    assert make.cooks() and not make.cooks() and make.follows(name)
    assert ninja.cooks() and ninja.cooks()


@pytest.mark.parametrize("command, output", [
    ([], "level.pak"), (["--preview"], "a.png"), (["--report"], "a.html"), (["--export"], "a.glb"),
    (["--extract", "--texture", "wall.png"], "a.dds")])
def test_it_lists_every_file_read_once(cook, command, output):
    cook.write({"world.xml": world({0: "a.ase", 1: "a.ase"}, inside='<model id="m" file="m.ase"/>'), "cook.json": "{}",
                "a.ase": textured_box("wall.png"), "m.ase": ase(box()), "wall.png": image()})
    cook(*command, "world.xml", "-o", output, "--depfile", "level.d", "--config", "cook.json")
    inputs = ["cook.json", "world.xml", "a.ase", "m.ase", "wall.png"]
    assert cook.read("level.d").decode() == (
        " \\\n ".join([f"{output}:", *inputs]) + "\n" + "".join(f"\n{name}:\n" for name in inputs))


def test_a_placeholder_is_replaced_when_its_texture_arrives(cook):
    cook.write({"level/world.xml": world({0: "a.ase"}), "level/a.ase": textured_box("wall.png")})
    example = Example(cook, "make")
    example.build = ["make", "COOK=cook --warn texture-missing"]
    assert example.cooks() and not example.cooks()
    cook.write({"level/wall.png": image()})
    assert example.cooks() and not example.cooks()


@pytest.mark.parametrize("depfile", ["a.ase", "level.pak", "./level.pak"])
def test_the_depfile_overwrites_neither_an_input_nor_the_pak(cook, depfile):
    cook.write({"a.ase": ase(box())})
    cook("a.ase", "-o", "level.pak", "--depfile", depfile, status=2)
    assert [path.name for path in cook.folder.iterdir()] == ["a.ase"] and cook.read("a.ase").decode() == ase(box())
