"""One level gives one pak, wherever and however it is cooked."""

import os
import shutil
import subprocess

import pytest

from builders import PROGRAM
from reference import REFERENCE_OPTIONS, reference_levels


@pytest.fixture(scope="module")
def worlds(tmp_path_factory):
    return reference_levels(tmp_path_factory.mktemp("levels"))


@pytest.fixture(scope="module")
def comma_locale(tmp_path_factory):
    """The environment of a German process, which writes 1,5."""
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder / "de_DE"], check=True)
    environment = {"LOCPATH": str(folder), "LC_ALL": "de_DE", "TZ": "Asia/Kathmandu"}
    assert subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **environment}) == b",\n"
    return environment


@pytest.mark.parametrize("name", ["sample", "generated"])
def test_threads_folder_time_and_locale_change_nothing(cook, worlds, comma_locale, name):
    cook(worlds[name], "-o", "first.pak", "-j1")
    copy = shutil.copytree(worlds[name].parent, cook.folder / "a/b é", copy_function=shutil.copyfile)
    cook("world.xml", "-o", "../../inside.pak", "-j2", cwd=copy)
    cook("a/../a/b é/world.xml", "-o", "outside.pak", "-j7", env=comma_locale)
    assert cook.read("first.pak") == cook.read("inside.pak") == cook.read("outside.pak")
    assert cook("--inspect", "first.pak").stdout == cook("--inspect", "first.pak", env=comma_locale).stdout


# .ci/run names the release build of gcc here while it tests the others, clang's among them.
OTHER = os.environ.get("COOK_REFERENCE")
if OTHER:
    @pytest.mark.parametrize("options", REFERENCE_OPTIONS, ids=" ".join)
    def test_another_compiler_gives_the_same_pak(cook, worlds, options):
        assert not PROGRAM.samefile(OTHER)
        for world in worlds.values():
            subprocess.run([OTHER, world, "-o", cook.folder / "other.pak", *options], check=True, capture_output=True)
            cook(world, "-o", "own.pak", *options)
            assert cook.read("own.pak") == cook.read("other.pak"), world
