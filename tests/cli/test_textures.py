"""Mips, formats and sizes, and the commands that show a texture."""

import io
import math
import re

import pytest
from PIL import Image, ImageChops, ImageStat

from builders import material
from images import Cooked, cook_image, map_block, noise, picture, saved, write_level

EXACT = ("--texture-format", "rgba8")
CHECKER = picture((2, 2), lambda x, y: (255 * ((x + y) % 2),) * 3)
SMOOTH = picture((64, 64), lambda x, y: (4 * x, 4 * y, 128 + round(100 * math.sin(x * y / 200))))
FADING = picture((64, 64), lambda x, y: (*SMOOTH.getpixel((x, y)), min(5 * x + 1, 255)), "RGBA")


def normal(x, y):
    return tuple(round(127.5 + 127.5 * part) for part in (x, y, math.sqrt(1 - x * x - y * y)))


BUMPS = picture((64, 64), lambda x, y: normal(0.6 * math.sin(x / 3), 0.6 * math.cos(y / 5)))


def near(texel, wanted, tolerance=2):
    return all(abs(a - b) <= tolerance for a, b in zip(texel, wanted))


def worst_mean_error(a, b):
    return max(ImageStat.Stat(ImageChops.difference(a.convert("RGBA"), b.convert("RGBA"))).mean)


@pytest.mark.parametrize("options, tolerance", [(EXACT, 0), ((), 2)])
def test_a_checker_averages_to_188_as_colour_and_128_as_data(cook, options, tolerance):
    assert near(cook_image(cook, CHECKER, *options).last_texel(), (188, 188, 188, 255), tolerance)
    assert cook_image(cook, CHECKER, *options, slot="OPACITY").last_texel()[3] == 128


def test_clear_texels_lend_no_colour_to_a_mip(cook):
    image = picture((2, 2), lambda x, y: (0, 0, 255, 0) if x else (255, 0, 0, 100), "RGBA")
    assert cook_image(cook, image, *EXACT).last_texel() == (255, 0, 0, 50)


@pytest.mark.parametrize("options", [EXACT, ()])
@pytest.mark.parametrize(
    "drawn",
    [lambda x, y: x % 4 == 0, lambda x, y: y % 8 < 2, lambda x, y: (x + y) % 4 == 0, lambda x, y: x % 8 * (y % 7) == 0],
)
def test_thin_lines_keep_their_coverage_and_gain_no_dark_fringe(cook, options, drawn):
    image = picture((64, 64), lambda x, y: (40, 200, 60, 255) if drawn(x, y) else (0, 0, 0, 0), "RGBA")
    cooked = cook_image(cook, image, *options)
    assert cooked.materials[0]["method"] == "cut-out"
    assert cooked.mip().getchannel("A").tobytes() == image.getchannel("A").tobytes()
    for level in range(6):
        texels = list(cooked.mip(level).getdata())
        assert sum(texel[3] >= 128 for texel in texels) / len(texels) == pytest.approx(0.25, abs=0.02)
        assert all(near(texel, (40, 200, 60), 4) for texel in texels)


def test_the_mips_of_a_normal_map_have_unit_length(cook):
    ridges = picture((4, 4), lambda x, y: normal(0.8 if x % 2 else -0.8, 0.3))
    slope = 0.3 / math.hypot(0.3, math.sqrt(1 - 0.64 - 0.09))
    assert near(cook_image(cook, ridges, slot="BUMP").last_texel(), normal(0, slope))


@pytest.mark.parametrize(
    "size, shape", [((1, 1), (4, 4, 3)), ((128, 1), (128, 4, 8)), ((250, 250), (252, 252, 8)), ((3, 10), (4, 12, 4))]
)
def test_any_size_becomes_whole_blocks_and_still_tiles(cook, size, shape):
    def wave(size):
        turns = 5 if size[0] > 100 else 0
        return picture(size, lambda x, y: (round(128 + 100 * math.sin((x + 0.5) / size[0] * 2 * turns * math.pi)),) * 3)

    cooked = cook_image(cook, wave(size), "--texture-format", "bc7")
    assert cooked.shape() == (*shape, "bc7")
    assert max(ImageChops.difference(cooked.mip().convert("RGB"), wave(shape[:2])).getextrema())[1] <= 3
    assert cook_image(cook, wave(size), *EXACT).shape()[:2] == size


def test_an_odd_side_loses_no_texel_in_the_next_mip(cook):
    image = picture((3, 1), lambda x, y: (255 * (x == 2),) * 3)
    assert cook_image(cook, image, *EXACT, slot="OPACITY", rule='alpha="blended"').last_texel()[3] == 85


def test_an_edge_blends_with_the_opposite_one_only_when_it_wraps(cook):
    image = picture((10, 4), lambda x, y: (255 * (x < 5),) * 3)
    assert cook_image(cook, image).mip().getpixel((11, 0))[0] > 30
    assert cook_image(cook, image, rule='address="clamp"').mip().getpixel((11, 0))[0] == 0


def test_a_point_filtered_image_is_never_stretched(cook):
    assert cook_image(cook, SMOOTH.resize((10, 6)), rule='filter="point"').shape() == (10, 6, 4, "rgba8")


@pytest.mark.parametrize(
    "image, slot, setting, stored, tolerance",
    [
        (SMOOTH, "DIFFUSE", "auto", "bc1", 5),
        (FADING, "DIFFUSE", "auto", "bc7", 3),
        (BUMPS, "BUMP", "auto", "bc5", 2),
        (SMOOTH, "DIFFUSE", "bc7", "bc7", 2),
        (BUMPS, "BUMP", "bc7", "bc7", 3),
        (FADING, "DIFFUSE", "rgba8", "rgba8", 0),
    ],
)
def test_each_format_holds_the_picture_and_pillow_agrees(cook, image, slot, setting, stored, tolerance):
    cooked = cook_image(cook, image, "--texture-format", setting, slot=slot)
    assert cooked.shape() == (64, 64, 7, stored) and cooked.textures[0]["srgb"] == (slot == "DIFFUSE")
    ours, theirs = cooked.mip(), Image.open(io.BytesIO(cooked.extract("out.dds"))).convert("RGBA")
    assert worst_mean_error(ours, image) <= tolerance
    for band in "RG" if stored == "bc5" else "RGBA":
        assert ours.getchannel(band).tobytes() == theirs.getchannel(band).tobytes()


def test_a_large_texture_is_the_same_on_any_number_of_threads(cook):
    content = saved(Image.frombytes("RGBA", (1101, 901), noise(1101 * 901 * 4)), "TGA")
    assert cook_image(cook, content, *EXACT, "-j", 1).textures[0]["gpu_bytes"] > 4 << 20
    alone = cook.read("level.pak")
    assert cook_image(cook, content, *EXACT, "-j", 5).mip(10).size == (1, 1)
    assert cook.read("level.pak") == alone


def test_a_file_too_large_to_survey_at_once_is_still_told_apart_by_content(cook):
    first = Image.new("RGB", (1200, 1200))
    second = first.copy()
    second.putpixel((0, 0), (255, 255, 255))
    files = {"a.tga": saved(first, "TGA"), "b.tga": saved(second, "TGA"), "copy.tga": saved(first, "TGA")}
    write_level(cook, files, [material(bitmap=name) for name in files])
    assert [texture["name"] for texture in cook.json("--inspect", "world.xml")["textures"]] == ["a.tga", "b.tga"]


def test_inspect_of_sources_foresees_the_cook_from_headers(cook):
    files = {"wall.jpg": saved(SMOOTH.resize((250, 60)), "JPEG"), "glass.png": saved(FADING), "bumps.png": saved(BUMPS)}
    materials = [material("wall", "wall.jpg", inside=map_block("BUMP", "bumps.png")), material("glass", "glass.png")]
    cooked = Cooked(cook, files, materials, "--max-texture-size", 128)
    foreseen = cook.json("--inspect", "world.xml", "--max-texture-size", 128)["textures"]
    assert foreseen == [{**texture, "stored_bytes": None} for texture in cooked.textures]
    assert [(each["format"], *each["materials"]) for each in foreseen] == [
        ("bc1", "wall"),
        ("bc5", "wall"),
        ("bc7", "glass"),
    ]
    assert all(0 < texture["stored_bytes"] < texture["gpu_bytes"] for texture in cooked.textures)
    assert cook("--inspect", "world.xml", "--object", "Box1").stdout.endswith(
        "MATERIAL  METHOD   SIDES  DIFFUSE    OPACITY  NORMAL\n"
        "glass     cut-out      1  glass.png\n"
        "\n"
        "TEXTURE    SOURCE      SIZE  FORMAT  MIPS  STORED   GPU  MATERIALS\n"
        "glass.png  glass.png  64x64  bc7        7       -  5488  glass\n"
    )


def test_check_names_the_size_that_a_blurred_texture_needs(cook):
    write_level(cook, {"sky.png": saved(SMOOTH.resize((1024, 1024), Image.BICUBIC))}, [material(bitmap="sky.png")])
    (finding,) = cook.json("--check", "world.xml")["diagnostics"]
    assert finding["code"] == "texture-oversized" and "1024x1024" in finding["message"]
    rule = re.search("<texture.*/>", finding["message"])[0]
    write_level(cook, {}, [material(bitmap="sky.png")], rule)
    assert cook.codes("--check", "world.xml") == []


def test_check_passes_a_large_texture_with_any_fine_detail(cook):
    image = Image.new("RGB", (512, 512))
    image.putpixel((500, 500), (60, 60, 60))
    write_level(cook, {"stars.png": saved(image)}, [material(bitmap="stars.png")])
    assert cook.codes("--check", "world.xml") == []


def test_the_cache_follows_the_image_and_its_settings(cook):
    for image, rule in [(SMOOTH, ""), (SMOOTH, ""), (FADING, ""), (FADING, 'alpha="opaque"'), (FADING, 'max_size="8"')]:
        cook_image(cook, image, "--cache", "cache", rule=rule)
        cook("world.xml", "-o", "clean.pak")
        assert cook.read("level.pak") == cook.read("clean.pak")


def test_extract_tells_textures_of_one_name_apart(cook):
    files = {"a/wall.png": saved(SMOOTH), "b/wall.png": saved(CHECKER)}
    materials = [material(bitmap="a/wall.png", inside=map_block("BUMP", "a/wall.png")), material(bitmap="b/wall.png")]
    cooked = Cooked(cook, files, materials)
    message = cook("--extract", "level.pak", "--texture", "wall.png", "-o", "out.png", status=2).stderr
    assert "a/wall.png#1, a/wall.png#2, b/wall.png" in message
    assert cooked.mip(name="b/wall.png").size == (4, 4)
    assert near(cooked.mip(6, name="a/wall.png#2").getpixel((0, 0)), (128, 128, 255), 8)


@pytest.mark.parametrize(
    "arguments, said",
    [
        (["-o", "out.png"], "--texture NAME"),
        (["--texture", "image.png", "-o", "out.gif"], ".png or .dds"),
        (["--texture", "imago.png", "-o", "out.png"], 'did you mean "image.png"'),
        (["--texture", "image.png", "--mip", 3, "-o", "out.png"], "0 to 2"),
    ],
)
def test_extract_says_what_is_wrong_with_its_command(cook, arguments, said):
    cook_image(cook, CHECKER)
    assert said in cook("--extract", "level.pak", *arguments, status=2).stderr
