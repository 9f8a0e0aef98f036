"""--cache: what is redone and why, and that a cached cook always equals a clean one."""

import os
import random
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from builders import PROGRAM, ase, box, image, material, textured_box, world
from houses import DOOR, row, wall

NEW = "it is new to this cache"
LEVEL = {
    "world.xml": world({0: "a.ase", 1: "b.ase"}, {0: [1], 1: [0]}),
    "a.ase": textured_box("red.png"),
    "b.ase": textured_box("blue.png", low=(1, 0, 0), high=(2, 1, 1)),
    "red.png": image((255, 0, 0)),
    "blue.png": image((0, 0, 255)),
}


def reasons(log):
    """{file: why} for the rooms and textures that a verbose cook redid."""
    return dict(re.findall(r"^cook: redid (\S+\.(?:ase|png)): (.*)$", log, re.MULTILINE))


def redone(cook, *options, level="world.xml"):
    """Cooks with the cache, and checks the pak against a clean cook's."""
    log = cook(level, "-o", "cached.pak", "--cache", "cache", "-v", *options).stderr
    cook(level, "-o", "clean.pak", *options)
    assert cook.read("cached.pak") == cook.read("clean.pak")
    return reasons(log)


@pytest.fixture
def warm(cook):
    cook.write(LEVEL)
    assert redone(cook) == dict.fromkeys(["a.ase", "b.ase", "blue.png", "red.png"], NEW)
    return cook


def entries(cook):
    return sorted((cook.folder / "cache").glob("*.cooked"))


def test_an_edit_redoes_only_that_file(warm):
    assert redone(warm) == {}
    warm.write({"a.ase": textured_box("red.png", low=(-1, 0, 0))})
    assert redone(warm) == {"a.ase": "its content changed"}
    warm.write({"blue.png": image((0, 0, 200))})
    assert redone(warm) == {"blue.png": "its content changed"}


def test_file_times_play_no_part(warm):
    room = warm.folder / "b.ase"
    os.utime(warm.folder / "a.ase", (1, 1))
    before = room.stat()
    room.write_text(LEVEL["b.ase"].replace("\t2\t", "\t3\t"))
    os.utime(room, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert room.stat().st_size == before.st_size
    assert redone(warm) == {"b.ase": "its content changed"}


@pytest.mark.parametrize("options, files", [
    (["--axes", "gl"], ["a.ase", "b.ase"]),
    (["--grid", "0.25"], ["a.ase", "b.ase"]),
    (["--code-page", "CP949"], ["a.ase", "b.ase"]),
    (["--texture-format", "bc7"], ["blue.png", "red.png"]),
    (["--max-texture-size", "2"], ["blue.png", "red.png"]),
    (["--sphere", "centroid", "-j1"], []),
])
def test_a_setting_redoes_what_it_acts_on(warm, options, files):
    assert redone(warm, *options) == dict.fromkeys(files, "its settings changed")


def test_another_checkout_reuses_it(warm):
    warm.write({f"other/{name}": content for name, content in LEVEL.items()})
    assert redone(warm, level="other/world.xml") == {}


def test_another_build_of_cook_reuses_nothing(warm):
    other = shutil.copy(PROGRAM, warm.folder / "other-cook")
    with open(other, "ab") as file:
        file.write(b"\0")
    log = subprocess.run([other, "world.xml", "-o", "level.pak", "--cache", "cache", "-v"], cwd=warm.folder,
                         capture_output=True, text=True, check=True).stderr
    assert list(reasons(log).values()) == ["this is another build of cook"] * 4


@pytest.mark.parametrize("damage", [
    lambda data: b"",
    lambda data: data[:-16],
    lambda data: data[:16] + b"\xff" * 8 + data[24:],
    lambda data: data[:528] + bytes([data[528] ^ 1]) + data[529:],
], ids=["empty", "cut short", "a size", "a part"])
def test_a_damaged_entry_is_redone_and_mended(warm, damage):
    for entry in entries(warm):
        entry.write_bytes(damage(entry.read_bytes()))
    assert list(redone(warm).values()) == ["its entry was damaged"] * 4
    assert redone(warm) == {}


def test_an_entry_under_another_name_is_not_believed(warm):
    paths = entries(warm)
    contents = [path.read_bytes() for path in paths]
    for path, content in zip(paths, contents[1:] + contents[:1]):
        path.write_bytes(content)
    assert len(redone(warm)) == 4


def test_diagnostics_are_the_same_on_a_hit_and_follow_a_rename(cook):
    faulty = ase(box(material_ref=7), materials=[material()])
    cook.write({"a.ase": faulty, "b.ase": faulty})
    for name in ["a.ase", "b.ase", "a.ase", "b.ase"]:
        clean = cook(name, "-o", "level.pak").stderr
        assert clean.startswith(name)
        assert cook(name, "-o", "level.pak", "--cache", "cache").stderr == clean
    assert redone(cook, level="a.ase") == {}
    cook("a.ase", "-o", "level.pak", "--cache", "cache", "--werror", status=1)


def redoes_openings(cook, *options, level="world.xml"):
    """Whether it does, in a cook whose pak and findings equal a clean one's."""
    clean = cook(level, "-o", "clean.pak", *options).stderr
    log = cook(level, "-o", "cached.pak", "--cache", "cache", "-v", *options).stderr
    assert cook.read("cached.pak") == cook.read("clean.pak")
    assert re.sub(r"(?m)^cook: .*\n", "", log) == clean and "[door-missing]" in clean
    return f"redid the openings of {level}" in log


def house_with_a_blind(alpha=255, height=4):
    """The first two rooms lack their door. A blind hangs in the doorway of the other two."""
    blind = wall("Blind", 20, -1, y=(4, 6), z=(0, height), material_ref=1)
    materials = [material("plaster"), material("cloth", "blind.png")]
    files = row([DOOR], [DOOR], inside={1: blind}, doors={1: [2], 2: [1]}, materials=materials)
    return {**files, "blind.png": image((90, 90, 90, alpha))}


def edited_world(old, new):
    return {"world.xml": house_with_a_blind()["world.xml"].replace(old, new, 1)}


@pytest.mark.parametrize("change, options, expected", [
    ({}, [], False),
    ({"blind.png": image((1, 2, 3), (16, 8))}, ["--texture-format", "bc7"], False),
    (house_with_a_blind(alpha=100), [], True),
    (house_with_a_blind(height=3), [], True),
    (edited_world("<room", "\n<room"), [], True),
    (edited_world("<doors", "\n<doors"), [], True),
    (edited_world('to="2"', 'to="2" min="19 4 0" max="21 5 1"'), [], True),
    ({}, ["--smallest-opening", "0.5"], True),
    ({}, ["--axes", "gl"], True),
])
def test_openings_are_found_again_only_when_they_may_differ(cook, change, options, expected):
    cook.write(house_with_a_blind())
    assert redoes_openings(cook)
    cook.write(change)
    assert redoes_openings(cook, *options) == expected


def test_findings_of_doors_follow_a_renamed_world_and_outlast_an_inspection(cook):
    cook.write({**house_with_a_blind(), "other.xml": house_with_a_blind()["world.xml"]})
    cook("--inspect", "world.xml", "--cache", "cache")
    assert redoes_openings(cook) and redoes_openings(cook, level="other.xml")


def row_of_boxes(place, count):
    return ase(*(box(f"Box{i}", (10 + place * 10, 2 * i, 0), (11 + place * 10, 2 * i + 1, 1)) for i in range(count)))


def test_the_size_is_capped_by_dropping_what_was_used_longest_ago(cook):
    cook.write({"cache/notes.txt": "x" * (2 << 20), "cache/.cook-1-0.tmp": "", "cache/.cook-2-0.tmp": "", **LEVEL})
    for name in ["notes.txt", ".cook-1-0.tmp"]:
        os.utime(cook.folder / "cache" / name, (1, 1))
    for round in range(12):
        cook.write({"b.ase": row_of_boxes(round, 300)})
        assert set(redone(cook, "--cache-size", "1")) == ({"b.ase"} if round else {"a.ase", "b.ase", "red.png"})
        assert sum(entry.stat().st_size for entry in entries(cook)) <= 1 << 20
    cook.write({"b.ase": row_of_boxes(0, 300)})
    assert set(redone(cook)) == {"b.ase"}
    others = set((cook.folder / "cache").iterdir()) - set(entries(cook))
    assert {path.name for path in others} == {"notes.txt", ".cook-2-0.tmp"}


def test_small_additions_add_up_to_the_cap(cook):
    for round in range(50):
        cook.write({"a.ase": row_of_boxes(round, 60)})
        cook("a.ase", "-o", "level.pak", "--cache", "cache", "--cache-size", "1")
        assert sum(entry.stat().st_size for entry in entries(cook)) <= 1 << 20
    assert 10 < len(entries(cook)) < 50


def test_a_lower_cap_trims_with_nothing_added(cook):
    for round in range(3):
        cook.write({"a.ase": row_of_boxes(round, 900)})
        cook("a.ase", "-o", "level.pak", "--cache", "cache")
    assert sum(entry.stat().st_size for entry in entries(cook)) > 1 << 20
    assert redone(cook, "--cache-size", "1", level="a.ase") == {}
    assert sum(entry.stat().st_size for entry in entries(cook)) <= 1 << 20


def test_cooks_share_the_folder_while_it_is_trimmed(cook):
    rooms = {f"{room}.ase": row_of_boxes(room, 600) for room in range(6)}
    cook.write({**rooms, "world.xml": world(dict(enumerate(rooms)))})
    clean = cook("world.xml", "-o", "clean.pak").stderr

    def one(index):
        log = cook("world.xml", "-o", f"{index}.pak", "--cache", "deep/cache", "--cache-size", "1").stderr
        return log, cook.read(f"{index}.pak")

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(one, range(12))) == {(clean, cook.read("clean.pak"))}
    assert {path.suffix for path in (cook.folder / "deep/cache").iterdir()} == {".cooked"}
    assert reasons(cook("world.xml", "-o", "last.pak", "--cache", "deep/cache", "-v").stderr), "nothing was trimmed"


class Artist:
    """Makes seeded changes to a level. Values come from small sets, so that old contents return under new names."""

    IMAGES = ["brick.png", "moss.png", "tile.png"]

    def __init__(self, cook):
        self.cook = cook
        self.random = random.Random(8)
        self.rooms = {}
        cook.write({f"art/{name}": self.picture() for name in self.IMAGES})
        for _ in range(3):
            self.add_room()

    def picture(self):
        return image((self.random.randrange(0, 256, 51), 90, 90), (self.random.choice([4, 6]), 4))

    def path(self, name):
        return self.cook.folder / name

    def any_room(self):
        return self.random.choice(sorted(self.rooms))

    def edit_room(self, room=None):
        shape = box(high=(self.random.randint(1, 3), 1, 1), material_ref=self.random.choice([0, 0, 0, 5]))
        text = ase(shape, materials=[material(bitmap=self.random.choice(self.IMAGES))])
        cut = self.random.random() < 0.05
        self.cook.write({self.rooms[room or self.any_room()]: text[:len(text) // 2] if cut else text})

    def add_room(self):
        room = f"r{self.random.randrange(5)}"
        self.rooms[room] = f"rooms/{room}.ase"
        self.edit_room(room)

    def rename_room(self):
        room = self.any_room()
        renamed = f"rooms/{room}-{self.random.randrange(3)}.ase"
        self.path(self.rooms[room]).rename(self.path(renamed))
        self.rooms[room] = renamed

    def delete_room(self):
        if len(self.rooms) > 1:
            self.path(self.rooms.pop(self.any_room())).unlink()

    def edit_texture(self):
        self.cook.write({f"art/{self.random.choice(self.IMAGES)}": self.picture()})

    def rename_texture(self):
        old, new = (self.path(f"art/{name}") for name in self.random.sample(self.IMAGES, 2))
        if old.exists():
            old.rename(new)

    def shadow_texture(self):
        self.cook.write({f"rooms/{self.random.choice(self.IMAGES)}": self.picture()})

    def delete_texture(self):
        self.path(f"{self.random.choice(['art', 'rooms', 'rooms'])}/{self.random.choice(self.IMAGES)}").unlink(True)

    def change(self):
        action = self.random.choice([self.edit_room, self.add_room, self.rename_room, self.delete_room,
                                     self.edit_texture, self.rename_texture, self.shadow_texture, self.delete_texture])
        action()
        self.cook.write({"world.xml": world(self.rooms, attributes='textures="art"')})
        return action.__name__


def test_a_cached_cook_equals_a_clean_one_after_each_of_200_changes(cook):
    def outcome(output, *options):
        run = cook("world.xml", "-o", output, "--warn", "texture-missing", *options, status=None)
        return run.returncode, run.stderr, cook.read(output) if run.returncode == 0 else None

    artist = Artist(cook)
    last, effective = None, set()
    for step in range(200):
        action = artist.change()
        clean = outcome("clean.pak")
        assert outcome("cached.pak", "--cache", "cache") == clean, f"step {step}, {action}"
        if last and last[2] and clean[2] and last[2] != clean[2]:
            effective.add(action)
        last = clean
    assert {"edit_room", "edit_texture", "rename_texture", "shadow_texture", "delete_texture"} <= effective
