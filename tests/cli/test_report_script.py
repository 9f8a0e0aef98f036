"""The report's filter and its maps, as a reader meets them in Chromium."""

import shutil
import subprocess

import pytest

from browser import Browser
from builders import PROGRAM, corridor, image, textured_box

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """A row of 14 rooms whose doors all go one way, and one room with a texture."""
    folder = tmp_path_factory.mktemp("report")
    files = corridor(14, {room: [room + 1] + [room] * (room == 3) for room in range(13)}, attributes='textures="art"')
    files["room13.ase"] = textured_box("wall.png", low=(130, 0, 0), high=(140, 10, 10), inward=True, without=[4])
    for name, text in files.items():
        (folder / name).write_text(text)
    (folder / "art").mkdir()
    (folder / "art/wall.png").write_bytes(image())
    assert subprocess.run([PROGRAM, "--report", "world.xml", "-o", "report.html"], cwd=folder).returncode == 1
    browser = Browser(folder / "profile")
    yield browser, folder / "report.html"
    browser.close()


@pytest.fixture
def page(opened):
    browser, path = opened
    browser.open(path)
    yield browser
    assert browser.errors == []


def shown(page):
    """How many groups of findings, findings, rooms and textures can be seen."""
    return page.value("['details', 'li', '.rooms article', '.textures article'].map("
                      "selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility()).length)")


def view(page):
    return [float(number) for number in page.value("document.querySelector('.map').getAttribute('viewBox')").split()]


@pytest.mark.parametrize("text, expected", [
    ("DOOR-ONE-WAY", [1, 13, 0, 0]), ("door-self", [1, 1, 0, 0]), ("room13.ase", [0, 0, 1, 0]),
    ("10 triangles", [0, 0, 2, 0]), ("art/wall", [0, 0, 0, 1]), ("nothing of the kind", [0, 0, 0, 0])])
def test_the_filter_keeps_what_holds_the_text(page, text, expected):
    before = shown(page)
    assert before == [2, 1, 14, 1]
    page.search(text)
    assert shown(page) == expected
    page.search(" ")
    assert shown(page) == before


def test_a_link_leads_to_what_is_filtered_out_or_folded(page):
    page.search("door-self")
    page.click(page.middle("li:not([hidden]) .chip"))
    assert page.value("document.querySelector(':target').checkVisibility() && location.hash") == "#room-3"
    page.click(page.middle("#room-3 .badge"))
    assert page.value("document.querySelector('li:target').checkVisibility()")


def test_a_map_zooms_at_the_pointer_moves_and_comes_back(page):
    whole, label = view(page), page.middle(".label[href='#room-5'] circle")
    for _ in range(4):
        page.wheel(label, -100)
    zoomed = view(page)
    assert zoomed[2] < whole[2] / 3
    assert page.middle(".label[href='#room-5'] circle") == pytest.approx(label, abs=3)

    page.drag(label, (label[0] + 10, label[1]), (label[0] + 50, label[1]))
    assert page.middle(".label[href='#room-5'] circle")[0] == pytest.approx(label[0] + 50, abs=3)
    assert page.value("location.hash") == ""

    page.click(page.middle(".zoom button:last-child"))
    assert view(page) == pytest.approx(whole, abs=0.01)
    page.wheel(label, 100)
    assert view(page) == pytest.approx(whole, abs=0.01)
    page.click(label)
    assert page.value("location.hash") == "#room-5"
