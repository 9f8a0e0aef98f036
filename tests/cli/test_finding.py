"""Which file a path in an ASE file or in world.xml leads to."""

import os
import shutil
import unicodedata

import pytest

from builders import ase, box, image, material, textured_box, world

KINDS = {".tga": "TGA", ".jpg": "JPEG", ".bmp": "BMP"}
WORLD = "game/level/world.xml"


def write_level(cook, bitmap, images, name="surface", attributes=""):
    """A level in game/level, with its mesh in rooms/ and a different image at each path, given from the level."""
    cook.write({
        WORLD: world({0: "rooms/room.ase"}, attributes=attributes),
        "game/level/rooms/room.ase": ase(box(material_ref=0), materials=[material(name, bitmap)]),
    })
    for i, path in enumerate(images):
        kind = KINDS.get(os.path.splitext(path)[1].lower(), "PNG")
        cook.write({os.path.normpath("game/level/" + path): image((30 * i, 0, 0), kind=kind)})


def chosen(cook, *options, file=WORLD, **more):
    return [texture["source"] for texture in cook.json("--inspect", file, *options, **more)["textures"]]


def finding(cook, code, *options):
    found = cook.json(WORLD, "-o", "level.pak", *options, status=1)["diagnostics"]
    assert [each["code"] for each in found] == [code]
    return found[0]


# The first image is the right one.
@pytest.mark.parametrize("bitmap, images", [
    ("wall.tga", ["rooms/wall.tga", "wall.tga", "maps/wall.tga"]),
    ("maps\\\\wall.tga", ["maps/wall.tga", "rooms/wall.tga"]),
    ("..\\maps\\.\\wall.tga", ["maps/wall.tga", "rooms/maps/wall.tga"]),
    ("C:\\art\\maps\\wall.tga", ["maps/wall.tga", "rooms/wall.tga"]),
    ("C:\\art\\maps\\wall.tga", ["rooms/wall.tga", "../art/maps/wall.tga"]),
    ("C:\\art\\maps\\wall.tga", ["../../art/maps/wall.tga", "../maps/wall.tga", "deep/wall.tga"]),
    ("C:\\art\\maps\\wall.tga", ["deep/maps/wall.png", "deep/other/wall.tga"]),
    ("C:\\Keep\\Maps\\wall.tga", ["b/keep/MAPS/wall.tga", "a/moat/maps/wall.tga", "a/keep/wall.tga"]),
    ("C:\\art\\wall.tga", ["../wall.tga"]),
    ("//base/maps/wall", ["../maps/wall.png", "rooms/wall.png"]),
    ("/maps/wall.tga", ["../maps/wall.tga", "rooms/wall.tga"]),
    ("\\\\base\\C:\\program files\\wall.tga", ["deep/er/wall.tga", ".svn/wall.tga"]),
    ("wall.tga", ["rooms/deep/wall.tga", "other/wall.tga"]),
    ("TEXTURES\\WALL.TGA", ["textures/Wall.tga"]),
    ("textures/Wall.tga", ["textures/Wall.tga", "textures/wall.tga", "Textures/Wall.tga"]),
    ("СТЕНА É.tga", ["стена é.tga"]),
    ("wall.jpg", ["wall.jpg", "rooms/wall.tga"]),
    ("stone/wall.tga", ["stone/wall.jpg", "brick/wall.tga"]),
    ("wall.psd", ["wall.png", "wall.jpg", "rooms/wall.psd"]),
    ("wall.v2", ["wall.v2.png", "rooms/wall.png"]),
    (" wall.tga ", ["wall.tga"]),
])
def test_the_order(cook, bitmap, images):
    write_level(cook, bitmap, images)
    assert chosen(cook) == images[:1]


def test_the_textures_folder_comes_after_the_mesh_and_before_the_level(cook):
    images = ["rooms/wall.tga", "../art/wall.tga", "wall.tga", "../../extra/wall.tga", "../art/deep/wall.tga",
              "deep/wall.tga", "../../extra/deep/wall.tga"]
    write_level(cook, "wall.tga", images, attributes='textures="..\\ART\\"')
    for path in images:
        assert chosen(cook, "-I", "extra") == [path.replace("../../", ".../")]
        (cook.folder / "game/level" / path).unlink()


@pytest.mark.parametrize("bitmap, name, expected", [
    ("a.tga", "maps/b", ["a.tga"]),
    ("absent.tga", "maps/b", ["maps/b.tga"]),
    (None, "maps/b", ["maps/b.tga"]),
    (None, "b.tga", ["maps/b.tga"]),
    (None, "b", []),
    (None, "maps/absent", []),
])
def test_the_bitmap_comes_before_a_material_name_that_is_a_path(cook, bitmap, name, expected):
    write_level(cook, bitmap, ["a.tga", "maps/b.tga"], name)
    assert chosen(cook) == expected
    assert cook.codes(WORLD, "-o", "level.pak", status=0) == []


@pytest.mark.parametrize("bitmap, images", [
    ("TEXTURES\\WALL.TGA", ["textures/Wall.tga", "textures/wall.tga"]),
    ("C:\\art\\wall.tga", ["a/wall.tga", "b/deep/wall.tga"]),
])
def test_equal_candidates_are_an_error(cook, bitmap, images):
    write_level(cook, bitmap, images)
    message = finding(cook, "texture-ambiguous")["message"]
    assert all(f'"game/level/{path}"' in message for path in images)


@pytest.mark.parametrize("bitmap, images, is_shadowed", [
    ("wall.tga", ["rooms/wall.tga", "wall.tga"], True),
    ("C:\\art\\maps\\wall.tga", ["maps/wall.tga", "rooms/wall.tga"], True),
    ("wall.psd", ["wall.tga", "wall.jpg"], True),
    ("wall.tif", ["wall.png", "wall.tif"], False),
    ("wall.tga", ["wall.tga", "wall.jpg"], False),
    ("wall.tga", ["wall.tga", "WALL.tga"], False),
    ("maps/wall.tga", ["maps/wall.tga", "rooms/wall.tga"], False),
    ("C:\\art\\stone\\wall.tga", ["deep/stone/wall.tga", "deep/brick/wall.tga"], False),
])
def test_an_image_is_shadowed_only_when_the_path_fits_both(cook, bitmap, images, is_shadowed):
    write_level(cook, bitmap, images)
    found = cook.json("--check", WORLD)["diagnostics"]
    assert [each["code"] for each in found] == ["texture-shadowed"] * is_shadowed
    for each in found:
        assert 'from "game/level/{}", which hides a different image, "game/level/{}"'.format(*images) in each["message"]


def test_images_of_one_name_are_told_apart_by_their_folders(cook):
    written = ["new/keep/maps", "moat/maps", "old/keep/maps", "maps/keep"]
    images = [f"art/{folder}/wall.png" for folder in written]
    boxes = [box(f"Box{i}", material_ref=i) for i in range(len(written))]
    cook.write({path: image((30 * i, 0, 0)) for i, path in enumerate(images)})
    cook.write({"room.ase": ase(*boxes, materials=[material(path, f"C:/{path}/wall.png") for path in written])})
    assert sorted(chosen(cook, file="room.ase")) == sorted(images)


def test_a_miss_walks_nothing_outside_and_lists_every_place(cook):
    write_level(cook, "C:\\art\\wall.tga", ["../other/wall.tga", "../../wall.tga", "../../extra/a.tga", "maps/a.tga"],
                attributes='textures="maps"')
    found = finding(cook, "texture-missing", "-I", "extra")
    assert (found["file"], found["line"]) == ("game/level/rooms/room.ase", 8)
    for place in ["game/level/rooms", "game/level/maps", "game/level", "extra", "game", "/"]:
        assert f'"{place}"' in found["message"]


def test_a_miss_names_the_image_in_a_kind_that_is_not_read(cook):
    write_level(cook, "C:\\art\\wall.tga", ["deep/Wall.psd"])
    assert '"game/level/deep/Wall.psd" is of a kind' in finding(cook, "texture-missing")["message"]


def test_links_neither_loop_nor_double_a_file(cook):
    write_level(cook, "C:\\" + "loop\\" * 30 + "art\\wall.tga", ["a/wall.tga", "../../outside/wall.tga"])
    level = cook.folder / "game/level"
    for link, target in {"loop": ".", "LOOP": ".", "a/up": "../../..", "b/wall.tga": "../a/wall.tga", "c": "c"}.items():
        (level / link).parent.mkdir(exist_ok=True)
        (level / link).symlink_to(target)
    assert chosen(cook) == ["a/wall.tga"]


def test_a_linked_folder_that_the_path_names_is_followed(cook):
    write_level(cook, "maps/wall.tga", ["../../outside/wall.tga"])
    (cook.folder / "game/level/maps").symlink_to("../../outside")
    assert chosen(cook) == ["maps/wall.tga"]


def test_an_absolute_path_wins_unless_the_level_has_a_copy(cook):
    write_level(cook, str(cook.folder / "art/wall.tga"), ["../../art/wall.tga", "wall.tga"])
    assert chosen(cook) == [".../wall.tga"]
    shutil.copy(cook.folder / "art/wall.tga", cook.folder / "game/level")
    assert chosen(cook) == ["wall.tga"]


@pytest.mark.parametrize("written, stored", [("NFC", "NFD"), ("NFD", "NFC")])
def test_names_match_whether_or_not_their_accents_are_apart(cook, written, stored):
    name = "CAFÉ Żółć șőů Ωή Йё ガラスぱ 벽가 🧱/Señor.png"
    write_level(cook, unicodedata.normalize(written, name), [unicodedata.normalize(stored, name.lower())])
    assert chosen(cook) == [unicodedata.normalize(stored, name.lower())]
    write_level(cook, unicodedata.normalize(written, name.replace("ñ", "n")), [])
    finding(cook, "texture-missing")


def test_a_name_on_disk_in_the_code_page_is_found(cook):
    cook.write({"box.ase": textured_box("caf\xe9.png").encode("cp1252"), os.fsdecode(b"CAF\xc9.png"): image()})
    assert cook.codes("box.ase", "-o", "level.pak", status=0) == []


def test_the_pak_is_the_same_from_any_folder(cook):
    write_level(cook, "D:\\work\\art\\wall.tga", ["../art/wall.tga"])
    (cook.folder / "shortcut").symlink_to("game/level")
    paks = set()
    for folder, file in [(".", WORLD), ("game/level", "world.xml"), ("game/level/rooms", "../world.xml"),
                         ("game/art", cook.folder / WORLD), (".", "shortcut/world.xml")]:
        cook(file, "-o", cook.folder / "level.pak", cwd=folder)
        paks.add(cook.read("level.pak"))
    assert len(paks) == 1


def test_a_search_path_leaves_no_trace_of_where_the_level_is(cook):
    write_level(cook, "wall.tga", ["../../extra/wall.tga"])
    shutil.copytree(cook.folder / "game/level", cook.folder / "copy")
    cook(WORLD, "-o", "a.pak", "-I", "extra")
    cook("copy/world.xml", "-o", "b.pak", "-I", cook.folder / "extra")
    assert cook.read("a.pak") == cook.read("b.pak")


@pytest.mark.parametrize("written", ["ROOMS\\Room.ASE", " ./rooms//room.ase ", "..\\Level\\rooms\\room.ase"])
def test_room_files_take_either_slash_and_any_case(cook, written):
    cook.write({"level/world.xml": world({0: written}), "level/rooms/room.ase": ase(box())})
    assert cook.json("--inspect", "level/world.xml")["rooms"][0]["triangles"] == 12


def test_a_room_file_without_its_extension_gets_a_suggestion(cook):
    cook.write({WORLD: world({0: "room"}), "game/level/room.ase": ase(box())})
    assert 'did you mean "room.ase"?' in finding(cook, "file-missing")["message"]
