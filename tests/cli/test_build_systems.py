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


class Build:
    def __init__(self, cook, folder, command, pak):
        self.cook, self.folder, self.build, self.pak = cook, folder, command, folder / pak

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


class Example(Build):
    """A copy of one example, beside a level of the test's own."""

    def __init__(self, cook, system):
        name, setup, command, pak = SYSTEMS[system]
        super().__init__(cook, shutil.copytree(ROOT / "samples" / name, cook.folder / name), command, pak)
        if setup:
            self.run(setup)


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


def write_shadowable_level(cook):
    """Its image is found by a walk of the level's whole tree."""
    cook.write({"level/world.xml": world({0: "rooms/a.ase"}), "level/rooms/a.ase": textured_box("C:/maps/wall.png"),
                "level/art/stone/wall.png": image(), "level/art/maps/notes.txt": ""})


def follows_a_shadow(example, name, shade):
    example.cook.write({f"level/{name}": image((shade, 1, 2))})
    before = example.pak.read_bytes()
    return example.cooks() and example.pak.read_bytes() != before and not example.cooks()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_image_that_shadows_the_one_in_use_starts_a_cook(cook, system):
    write_shadowable_level(cook)
    example = Example(cook, system)
    assert example.cooks() and not example.cooks()
    for shade, name in enumerate(["art/maps/wall.png", "wall.png", "rooms/wall.png", "rooms/maps/wall.png"]):
        assert follows_a_shadow(example, name, 50 * shade), name
    shutil.rmtree(cook.folder / "level/rooms/maps")
    assert example.cooks() and not example.cooks()


IN_THE_LEVEL = {
    "make": ("Makefile", """
art: {0}game.zip
{0}game.zip: {0}level.pak {0}copy.pak
\tcat $^ >$@.new && mv $@.new $@
%.pak: world.xml
\tmkdir -p $(@D) && cook $< -o $@ --depfile $*.d --cache {0}cook-cache
-include {0}level.d {0}copy.d
.PHONY: art
"""),
    "ninja": ("build.ninja", """
rule cook
  command = cook $in -o $out --depfile $out.d --cache {0}cook-cache
  depfile = $out.d
  deps = gcc
build {0}level.pak: cook world.xml
build {0}copy.pak: cook world.xml
build art: phony {0}level.pak {0}copy.pak
"""),
}


@pytest.mark.parametrize("out", ["", "out/"])
@pytest.mark.parametrize("tool", IN_THE_LEVEL)
def test_a_build_that_writes_into_the_level_comes_to_rest(cook, tool, out):
    """With two paks, a later step, and a target that is named like a folder."""
    write_shadowable_level(cook)
    name, text = IN_THE_LEVEL[tool]
    cook.write({f"level/{name}": text.format(out)})
    example = Build(cook, cook.folder / "level", [tool], f"{out}level.pak")
    assert example.cooks() and not example.cooks()
    assert follows_a_shadow(example, "art/maps/wall.png", 10)
    assert follows_a_shadow(example, "rooms/wall.png", 90)


def test_a_missing_texture_is_awaited_beside_the_pak_too(cook):
    cook.write({"level/a.ase": textured_box("wall.png"), "level/Makefile":
                "a.pak:\n\tcook a.ase -o a.pak --depfile a.d --warn texture-missing\n-include a.d\n"})
    example = Build(cook, cook.folder / "level", ["make"], "a.pak")
    assert example.cooks() and not example.cooks() and follows_a_shadow(example, "wall.png", 10)


@pytest.mark.parametrize("system", ["make", "meson"])
@pytest.mark.parametrize("name", ["100%.ase", "a:b.ase", "copy (2) [old].ase", "a,b+c@d!{e}~.ase"])
def test_punctuation_that_both_tools_carry(cook, system, name):
    write_level(cook, f"./{name}", "wall.png")
    example = Example(cook, system)
    assert example.cooks() and not example.cooks() and example.follows(name)
    assert "depfile-name" not in cook.codes("level/world.xml", "-o", "level.pak", "--depfile", "level.d")


@pytest.mark.parametrize("system", ["make", "meson", "cmake-ninja"])  # CMake's Makefiles write rules of their own
def test_a_deleted_name_with_a_percent_sign_does_not_stop_the_build(cook, system):
    write_level(cook, "a.ase", "art/old%20wall.png")
    example = Example(cook, system)
    assert example.cooks() and not example.cooks() and example.follows("art/old%20wall.png")
    (cook.folder / "level/art/old%20wall.png").unlink()
    cook.write({"level/a.ase": ase(box())})
    assert example.cooks() and not example.cooks()


def test_a_room_that_is_saved_during_the_cook_is_newer_than_the_pak(cook):
    """The cook is held up by its depfile, a full pipe."""
    cook.write({"a.ase": ase(box())})
    os.mkfifo(cook.folder / "level.d")
    with open(os.open(cook.folder / "level.d", os.O_RDWR | os.O_NONBLOCK), "r+b", buffering=0) as pipe:
        while pipe.write(bytes(4096)):
            pass
        process = subprocess.Popen([PROGRAM, "a.ase", "-o", "level.pak", "--depfile", "level.d", "--cache", "cache"],
                                   cwd=cook.folder)
        while not list(cook.folder.glob("cache/*.cooked")) and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.02)
        cook.write({"a.ase": ase(box(high=(2, 2, 2)))})
        pipe.read()
        assert process.wait(60) == 0
    assert (cook.folder / "level.pak").stat().st_mtime_ns < (cook.folder / "a.ase").stat().st_mtime_ns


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
