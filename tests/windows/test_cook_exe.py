"""cook.exe does what cook does on Linux."""

import json
import shutil
import subprocess

import pytest

from builders import PROGRAM, SAMPLE, ase, box, image, textured_box, world
from reference import REFERENCE_OPTIONS, corpus_files, reference_levels


@pytest.fixture
def agree(wine, tmp_path):
    def check(level, *options):
        linux = subprocess.run([PROGRAM, level, "-o", "linux.pak", *options], cwd=tmp_path, capture_output=True)
        wine("cook.exe", level, "-o", "windows.pak", *options, status=linux.returncode)
        if linux.returncode == 0:
            assert (tmp_path / "windows.pak").read_bytes() == (tmp_path / "linux.pak").read_bytes(), level
        return linux.returncode == 0

    return check


@pytest.mark.parametrize("options", REFERENCE_OPTIONS, ids=" ".join)
def test_it_writes_the_same_pak(agree, tmp_path, options):
    for level in reference_levels(tmp_path).values():
        assert agree(level, *options)


def test_it_writes_the_same_pak_for_real_exporters_files(agree):
    assert sum(agree(path, *REFERENCE_OPTIONS[0]) for path in corpus_files()) >= 10


def test_names_need_not_fit_the_systems_code_page(wine, tmp_path):
    folder = shutil.copytree(SAMPLE.parent, tmp_path / "уровень 地图 🏠")
    subprocess.run([PROGRAM, SAMPLE, "-o", tmp_path / "linux.pak"], check=True, capture_output=True)
    command = [f"{folder.name}\\world.xml", "-o", "πακ.pak", "--cache", "кэш\\雪", "--depfile", "列.d", "-v"]
    wine("cook.exe", *command)
    assert ", 0 redone" in wine("cook.exe", *command).stderr
    assert (tmp_path / "πακ.pak").read_bytes() == (tmp_path / "linux.pak").read_bytes()
    assert (tmp_path / "列.d").read_text().startswith("πακ.pak: \\\n уровень\\ 地图\\ 🏠/world.xml \\\n")
    assert len(json.loads(wine("cook.exe", "--inspect", "πακ.pak", "--format", "json").stdout)["rooms"]) == 5
    assert "нет.ase" in wine("cook.exe", "нет.ase", "-o", "NUL", status=1).stderr


def test_drive_letters_and_letter_case(wine, tmp_path):
    (tmp_path / "Box.ase").write_text(textured_box("wall.png"))
    (tmp_path / "art").mkdir()
    (tmp_path / "art/wall.png").write_bytes(image())
    here = "Z:" + str(tmp_path).replace("/", "\\")
    wine("cook.exe", f"{here}\\BOX.ASE", "-I", f"{here}\\ART", "-o", "NUL")
    wine("cook.exe", "Box.ase", "-I", "art", "-o", f"{here}\\box.ase", status=2)
    assert "*GEOMOBJECT" in (tmp_path / "Box.ase").read_text()


@pytest.mark.parametrize("code_page, names", [
    *((page, [bytes([byte, 0x20]) for byte in range(0x80, 0x100)]) for page in ["CP1250", "CP1251", "CP1252"]),
    ("CP949", ["상자".encode("cp949"), b"\xb0", b"a\xff b"]),
    ("CP932", ["箱ｱ表".encode("cp932"), b"\x81"]),
], ids=lambda value: value if isinstance(value, str) else "")
def test_names_in_a_code_page_are_read_alike(agree, tmp_path, code_page, names):
    (tmp_path / "a.ase").write_bytes(ase(*(box(name.decode("latin-1")) for name in names)).encode("latin-1"))
    assert agree("a.ase", "--code-page", code_page)


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252", "iso-8859-15", "shift_jis"])
def test_encodings_of_the_world_and_its_rooms(agree, tmp_path, encoding):
    name = "部屋" if encoding == "shift_jis" else "pièce €"
    (tmp_path / f"{name}.ase").write_bytes(("\ufeff" + ase(box("é🏠"))).encode("utf-16-be"))
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + world({name: f"{name}.ase"})
    (tmp_path / "world.xml").write_bytes(text.encode(encoding))
    assert agree("world.xml")
