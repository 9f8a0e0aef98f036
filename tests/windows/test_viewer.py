"""The viewer in its window: keys, the title, animation and reloading."""

import os
import subprocess
import time

import numpy as np
import pytest
from PIL import ImageGrab

import scenes
from builders import PROGRAM, SAMPLE, corridor
from conftest import WINDOWS_BUILD

VIEWER = "samples/viewer/viewer.exe"
ESCAPE, HOME, PLUS, MINUS = 0x1B, 0x24, 0xBB, 0xBD
LOUNGE = ["--eye", "900,60,160", "--look", "500,400,110", "--size", "320x240"]


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


class Window:
    def __init__(self, wine):
        self.wine = wine

    def operate(self, *actions):
        *area, self.title = self.wine("tests/windows/operate_viewer.exe", *actions).stdout.rstrip("\n").split(" ", 4)
        self.area = tuple(map(int, area))
        return self.title

    def press(self, *keys):
        codes = [ord(key) if isinstance(key, str) else key for key in keys]
        self.operate(*(word for code in codes for word in ("down", code, "up", code)))

    def expect(self, text):
        eventually(lambda: text in self.operate())

    def grab(self):
        return np.asarray(ImageGrab.grab(self.area, xdisplay=os.environ["DISPLAY"]).convert("RGB")).astype(int)


def cook(folder, *arguments):
    subprocess.run([PROGRAM, *map(str, arguments)], cwd=folder, check=True)


def cook_corridor(folder, rooms):
    for name, text in corridor(rooms).items():
        (folder / name).write_text(text)
    cook(folder, "world.xml", "-o", "level.pak")


# The window is found by its class, so one test does everything that needs it.
def test_window(wine, tmp_path):
    cook(tmp_path, SAMPLE, "-o", "level.pak")
    cook(tmp_path, "--preview", "level.pak", *LOUNGE, "-o", "cpu.png")
    window = Window(wine)
    with subprocess.Popen(["wine", WINDOWS_BUILD / VIEWER, "level.pak", *LOUNGE], cwd=tmp_path) as viewer:
        try:
            check_the_picture(window, scenes.pixels(tmp_path / "cpu.png"))
            check_culling_keys(window)
            check_reloading(window, tmp_path)
            window.press(ESCAPE)
            assert viewer.wait(120) == 0
        finally:
            viewer.kill()


def check_the_picture(window, expected):
    window.expect("room 3 | cull doors")
    eventually(lambda: np.abs(window.grab() - expected).mean() < 0.5)
    first = window.grab()
    eventually(lambda: (window.grab() != first).any())  # the globe turns
    window.press("B")
    eventually(lambda: (window.grab() == (0, 255, 80)).all(axis=2).any())
    window.press("B", "P")
    window.expect("paused")
    window.operate("size", 200)
    eventually(lambda: window.operate() and window.area[2] - window.area[0] <= 200)


def check_culling_keys(window):
    window.press(MINUS)
    window.expect("cull depth 1 | 1/5 rooms")
    window.press(PLUS)
    window.expect("cull depth 2 |")
    window.press("C", "C")
    window.expect("cull none | 5/5 rooms")
    window.press("C", MINUS, "F", HOME)
    window.expect("outside | cull depth 1 (frozen) | 1/5 rooms")
    window.press("F")
    window.expect("outside | cull depth 1 | 5/5 rooms")
    window.operate("drag", 780)
    window.expect("| 0/5 rooms")
    window.press(HOME)
    window.operate("down", ord("W"))
    window.expect("outside | cull depth 1 | 0/5 rooms")  # it has flown through the floor
    window.operate("up", ord("W"))


def check_reloading(window, folder):
    cook_corridor(folder, 3)
    window.expect("/3 rooms")
    (folder / "level.pak").write_bytes((folder / "level.pak").read_bytes()[:-9])
    window.expect("not reloaded")
    assert "/3 rooms" in window.title
    cook_corridor(folder, 4)
    window.expect("/4 rooms")
    assert "cull depth 1" in window.title and "not reloaded" not in window.title


@pytest.mark.parametrize("arguments, status, message", [
    ([], 2, "name a pak"),
    (["level.pak", "--size", "12"], 2, "--size"),
    (["level.pak", "--eye", "1,2,3"], 2, "go together"),
    (["absent.pak", "-o", "a.png"], 1, "cannot read the pak"),
    (["world.xml", "-o", "a.png"], 1, "pak"),
    (["level.pak", "-o", "absent/a.png", "--size", "8x8"], 3, "cannot write the picture")])
def test_mistakes(wine, tmp_path, arguments, status, message):
    cook_corridor(tmp_path, 1)
    assert message in wine(VIEWER, *arguments, status=status).stderr


def test_names_outside_the_code_page(wine, tmp_path):
    cook_corridor(tmp_path, 1)
    (tmp_path / "level.pak").rename(tmp_path / "방.pak")
    wine(VIEWER, "방.pak", "-o", "그림.png", "--size", "8x6")
    assert scenes.pixels(tmp_path / "그림.png").shape == (6, 8, 3)
