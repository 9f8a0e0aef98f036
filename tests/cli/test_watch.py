"""--watch. Each cook ends with a line, which the tests wait for."""

import queue
import shutil
import subprocess
import threading
import time

import pytest

from builders import PROGRAM, ase, box, image, textured_box, world

LEVEL = {"world.xml": world({0: "rooms/a.ase"}, attributes='textures="art"'), "cook.json": "{}",
         "rooms/a.ase": textured_box("wall.png"), "art/wall.png": image()}
OPTIONS = ["world.xml", "--config", "cook.json"]


class Watcher:
    def __init__(self, cook):
        self.cook = cook
        self.lines = queue.Queue()
        self.process = subprocess.Popen(
            [PROGRAM, *OPTIONS, "-o", "level.pak", "--watch", "--cache", "cache", "--depfile", "level.d"],
            cwd=cook.folder, stderr=subprocess.PIPE, text=True)
        threading.Thread(target=lambda: [self.lines.put(line) for line in self.process.stderr], daemon=True).start()

    def until(self, words):
        """Waits for a line that has them."""
        while words not in self.lines.get(timeout=60):
            pass

    def catches_up(self):
        """Waits until the pak is what a clean cook gives now."""
        self.cook(*OPTIONS, "-o", ".clean.pak")
        self.until("wrote level.pak")
        while self.cook.read("level.pak") != self.cook.read(".clean.pak"):
            self.until("wrote level.pak")

    def settles(self):
        """Whether it falls silent. A slow machine may see one change as two."""
        for _ in range(3):
            try:
                self.lines.get(timeout=0.8)
            except queue.Empty:
                return True
        return False


@pytest.fixture
def watcher(cook):
    cook.write(LEVEL)
    watcher = Watcher(cook)
    try:
        watcher.catches_up()
        yield watcher
        assert watcher.process.poll() is None
    finally:
        watcher.process.kill()
        watcher.process.wait()


def test_it_follows_each_kind_of_input_and_not_its_own_output(cook, watcher):
    for change in [{"rooms/a.ase": textured_box("wall.png", high=(2, 2, 2))},
                   {"art/wall.png": image((1, 2, 3))},
                   {"rooms/wall.png": image((200, 200, 0))},
                   {"b.ase": ase(box()), "world.xml": world({0: "b.ase"})},
                   {"b.ase": ase(box(high=(3, 3, 3)))},
                   {"cook.json": '{"axes": "gl"}'}]:
        before = cook.read("level.pak")
        cook.write(change)
        watcher.catches_up()
        assert cook.read("level.pak") != before
    assert watcher.settles()


@pytest.mark.parametrize("name", LEVEL)
def test_it_survives_a_half_saved_file_and_a_deleted_one(cook, watcher, name):
    good = cook.read("level.pak")
    whole = cook.read(name)
    for spoil in (lambda: cook.write({name: whole[:len(whole) // 2]}), (cook.folder / name).unlink):
        spoil()
        watcher.until("level.pak is left as it was")
        assert cook.read("level.pak") == good
        cook.write({name: whole})
        watcher.catches_up()


def test_deleting_the_cache_starts_no_cook(cook, watcher):
    assert watcher.settles()
    shutil.rmtree(cook.folder / "cache")
    time.sleep(0.8)
    assert not (cook.folder / "cache").exists()


def test_a_wrong_command_line_is_not_watched(cook):
    cook("world.xml", "--watch", status=2)
