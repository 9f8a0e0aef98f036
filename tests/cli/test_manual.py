"""The manual's commands run, and its links lead somewhere."""

import re
import shlex
import shutil

import pytest

from builders import ROOT, SAMPLE

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    """(arguments, the output shown or None) of each cook command in a code block. --watch never ends by itself."""
    for block in re.findall(r"^```\w*\n(.*?)^```", page.read_text(), re.S | re.M):
        for prompt, command in re.findall(r"^(\$ )?(?:build/)?cook (?!=)(.*)", block, re.M):
            if "--watch" not in command:
                yield shlex.split(command, comments=True), block.split("\n", 1)[1] if prompt else None


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_the_commands_run(cook, page):
    for folder in (".", "samples/level", "levels/keep", "art/cellar"):
        shutil.copytree(SAMPLE.parent, cook.folder / folder, dirs_exist_ok=True)
    (cook.folder / "art/cellar/world.xml").unlink()
    cook.write({"cook.json": "{}"})
    cook("world.xml", "-o", "level.pak")
    cook("level.pak", "-o", "old.pak")
    for arguments, shown in examples(page):
        # Any of the sample's textures serves where the manual names one.
        printed = cook(*("brick.jpg" if word == "wall.tga" else word for word in arguments)).stdout
        assert shown in (None, printed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor
