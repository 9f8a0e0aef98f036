"""Reading images: every kind of file gives the pixels that it shows, or a message that says why not."""

import io
import struct
import zlib

import pytest
from PIL import Image

from builders import material, textured_box
from images import BLOCK_SIZES, Cooked, cook_image, dds, dds_header, noise, picture, random_blocks, saved

EXACT = ("--texture-format", "rgba8")
COLOURS = Image.frombytes("RGB", (13, 7), noise(13 * 7 * 3))
GLASS = picture((13, 7), lambda x, y: (*COLOURS.getpixel((x, y)), 1 + 19 * x), "RGBA")
OPAQUE = [COLOURS, COLOURS.quantize(), COLOURS.convert("L")]


def same_pixels(a, b):
    return a.size == b.size and a.convert("RGBA").tobytes() == b.convert("RGBA").tobytes()


def refusal(cook, content, name, code="texture-unreadable", options=()):
    cook.write({"box.ase": textured_box(name), name: content})
    (finding,) = cook.json("box.ase", "-o", "level.pak", *options, status=1)["diagnostics"]
    assert finding["code"] == code and name in finding["message"]
    return finding["message"]


def png_of_rows(size, depth, colour_type, rows, interlaced=0):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">2I5B", *size, depth, colour_type, 0, 0, interlaced))
    data = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def bmp_of_32_bits(texel):
    return struct.pack("<2sI4xI3I2H24x", b"BM", 54 + 64, 54, 40, 4, 4, 1, 32) + bytes(texel) * 16


@pytest.mark.parametrize(
    "image, kind, options",
    [(image, kind, {}) for kind in ("PNG", "TGA", "BMP") for image in OPAQUE]
    + [(GLASS, "PNG", {}), (GLASS, "TGA", {}), (GLASS, "TGA", {"rle": True}), (GLASS.convert("LA"), "PNG", {})]
    + [(COLOURS, "TGA", {"rle": True}), (COLOURS, "DDS", {}), (GLASS, "DDS", {})],
)
def test_a_lossless_file_gives_its_pixels_whatever_its_name(cook, image, kind, options):
    assert same_pixels(cook_image(cook, saved(image, kind, **options), *EXACT, name="image.jpg").mip(), image)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"subsampling": 0}])
def test_a_jpeg_gives_what_pillow_sees(cook, options):
    content = saved(picture((40, 24), lambda x, y: (6 * x, 10 * y, 99)), "JPEG", **options)
    cooked = cook_image(cook, content, *EXACT, name="image.jpg").mip().convert("RGB")
    assert max(abs(a - b) for a, b in zip(cooked.tobytes(), Image.open(io.BytesIO(content)).tobytes())) <= 4


def test_a_jpeg_as_other_programs_save_it(cook):
    source = picture((40, 24), lambda x, y: (6 * x, 10 * y, 99))
    plain = saved(source, "JPEG")
    wanted = cook_image(cook, plain, *EXACT).mip()
    long_comments = plain[:2] + (b"\xff\xfe\xff\xff" + bytes(65533)) * 3 + plain[2:]
    for content in (b"\xff" + plain, long_comments, plain[:-2], plain[:-2] + b"junk" + plain[-2:], plain + b"junk"):
        assert same_pixels(cook_image(cook, content, *EXACT).mip(), wanted)
    for mode in ("L", "CMYK"):
        content = saved(source.convert(mode), "JPEG")
        assert same_pixels(cook_image(cook, content, *EXACT).mip(), Image.open(io.BytesIO(content)))


def test_no_part_of_a_jpeg_is_made_up(cook):
    plain, progressive = saved(COLOURS, "JPEG"), saved(COLOURS, "JPEG", progressive=True)
    last_scan = progressive.rindex(b"\xff\xda")
    endless = progressive[:-2] + progressive[last_scan:-2] * 300 + progressive[-2:]
    for content in (plain[:-30] + plain[-2:], progressive[:last_scan], endless):
        assert "damaged" in refusal(cook, content, "image.jpg")


def test_a_tga_that_is_read_in_several_parts(cook):
    image = Image.frombytes("RGB", (1030, 600), noise(1030 * 3) * 599 + bytes(1030 * 3)).rotate(3)
    assert same_pixels(cook_image(cook, saved(image, "TGA"), *EXACT).mip(), image)


def test_the_same_grey_in_8_and_16_bits_is_one_texture(cook):
    files = {f"{depth}.png": png_of_rows((4, 4), depth, 0, [b"\x5a" * (depth // 2)] * 4) for depth in (8, 16)}
    cooked = Cooked(cook, files, [material(bitmap=name) for name in files], *EXACT)
    assert len(cooked.textures) == 1 and cooked.last_texel() == (90, 90, 90, 255)


def test_an_interlaced_png(cook):
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    rows = [
        b"".join(bytes(COLOURS.getpixel((x, y))) for x in range(left, 13, across))
        for left, top, across, down in passes
        for y in range(top, 7, down)
    ]
    assert same_pixels(cook_image(cook, png_of_rows((13, 7), 8, 2, rows, 1), *EXACT).mip(), COLOURS)


@pytest.mark.parametrize("rle", [False, True])
@pytest.mark.parametrize("top", [False, True])
@pytest.mark.parametrize("right", [False, True])
def test_a_tga_saved_from_any_corner(cook, rle, top, right):
    stored = COLOURS.transpose(Image.FLIP_LEFT_RIGHT) if right else COLOURS
    content = bytearray(saved(stored, "TGA", rle=rle, orientation=1 if top else -1))
    content[17] |= 16 * right
    assert same_pixels(cook_image(cook, bytes(content), *EXACT, name="image.tga").mip(), COLOURS)


@pytest.mark.parametrize(
    "content", [saved(Image.new("RGBA", (4, 4), (10, 20, 30, 0)), "TGA"), bmp_of_32_bits((30, 20, 10, 0))]
)
def test_alpha_that_is_zero_everywhere_is_opaque_unless_kept(cook, content):
    cooked = cook_image(cook, content)
    assert cooked.shape()[3] == "bc1" and cooked.materials[0]["method"] == "opaque"
    assert cook_image(cook, content, rule='alpha="keep"').mip().getpixel((1, 1)) == (10, 20, 30, 0)


def test_a_clear_png_stays_clear(cook):
    assert cook_image(cook, Image.new("RGBA", (4, 4), (10, 20, 30, 0))).last_texel()[3] == 0


def test_an_image_past_the_limit_is_refused_or_scaled_down(cook):
    content = saved(Image.new("RGB", (16385, 8), (9, 99, 199)))
    message = refusal(cook, content, "wide.png", "texture-too-large")
    assert "16385x8" in message and "16384" in message
    assert cook_image(cook, content, "--max-texture-size", 4096).shape() == (4096, 4, 13, "bc1")
    assert cook_image(cook, content, *EXACT, rule='max_size="100"').mip().getcolors() == [(100, (9, 99, 199, 255))]
    assert cook_image(cook, content, "--warn", "texture-too-large").shape() == (16384, 8, 15, "bc1")


def sized_jpeg(side):
    content = saved(COLOURS, "JPEG")
    at = content.index(b"\xff\xc0") + 5
    return content[:at] + struct.pack(">2H", side, side) + content[at + 4:]


@pytest.mark.parametrize(
    "side, content",
    [(side, png_of_rows((side, side), 8, 6, [])) for side in (16385, 60000, 2**31 - 1)]
    + [(side, sized_jpeg(side)) for side in (60000, 65535)]
    + [(side, dds_header((side, side), b"DXT1")) for side in (60000, 2**31)]
    + [(side, struct.pack("<2sI4xI3I2H24x", b"BM", 54, 54, 40, side, side, 1, 24)) for side in (60000, 2**30)]
    + [(65535, struct.pack("<3B9x2H2B", 0, 0, kind, 65535, 65535, 24, 0)) for kind in (2, 10)],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_every_kind_of_huge_image_is_refused_by_its_size(cook, side, content):
    message = refusal(cook, content, "huge.png", "texture-too-large")
    assert f"{side}x{side}" in message and "16384x16384" in message


def test_a_header_that_claims_a_huge_image_is_refused_unread(cook):
    assert "30000x30000" in refusal(cook, png_of_rows((30000, 30000), 8, 0, []), "huge.png", "texture-too-large")
    assert "cut short" in refusal(cook, png_of_rows((16000, 16000), 8, 0, []), "huge.png")


@pytest.mark.parametrize(
    "kind, options", [(kind, {}) for kind in ("PNG", "JPEG", "BMP", "TGA", "DDS")] + [("TGA", {"rle": True})]
)
def test_a_file_that_is_cut_short_is_refused(cook, kind, options):
    assert "cut short" in refusal(cook, saved(COLOURS, kind, **options)[:-40], "short.tga")


@pytest.mark.parametrize(
    "content, named",
    [
        (saved(COLOURS, "GIF"), "GIF"),
        (saved(COLOURS, "TIFF"), "TIFF"),
        (saved(COLOURS, "PCX"), "PCX"),
        (b"", "empty"),
        (dds_header((4, 4), dxgi=95) + bytes(16), "BC6H"),
        (dds_header((4, 4), b"ATI1") + bytes(8), "BC4"),
        (dds_header((4, 4), b"RXGB") + bytes(16), "RXGB"),
        (dds_header((4, 4), b"DXT1", caps2=0xFE00) + bytes(48), "cube map"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsupported_format_is_named(cook, content, named):
    assert named in refusal(cook, content, "image.png")


def test_a_git_lfs_pointer_is_to_be_fetched_and_not_saved_over(cook):
    message = refusal(cook, b"version https://git-lfs.github.com/spec/v1\n", "image.png")
    assert "git lfs pull" in message and "save" not in message


def test_an_unreadable_image_can_be_cooked_as_a_checker(cook):
    cooked = cook_image(cook, b"nonsense", "--warn", "texture-unreadable")
    assert {colour for _, colour in cooked.mip().getcolors()} == {(255, 0, 255, 255), (0, 0, 0, 255)}


@pytest.mark.parametrize("kind", BLOCK_SIZES)
def test_dds_blocks_and_mips_pass_through(cook, kind):
    blocks = random_blocks(kind, (40, 24), mips=4)
    cooked = cook_image(cook, dds(kind, (40, 24), blocks, mips=4), name="image.dds")
    assert cooked.shape() == (40, 24, 4, kind) and cooked.textures[0]["gpu_bytes"] == len(blocks)
    assert cooked.extract("out.dds").endswith(blocks)


@pytest.mark.parametrize("kind", BLOCK_SIZES)
def test_pillow_decodes_random_blocks_as_we_do(cook, kind):
    cooked = cook_image(cook, dds(kind, (128, 128), random_blocks(kind, (128, 128))), name="image.dds")
    theirs = Image.open(io.BytesIO(cooked.extract("out.dds")))
    ours = cooked.mip()
    for band in "RG" if kind == "bc5" else "RGBA":
        assert ours.getchannel(band).tobytes() == theirs.getchannel(band).tobytes()


def test_a_size_limit_drops_the_largest_mips_of_a_dds(cook):
    blocks = random_blocks("bc3", (32, 32), mips=6)
    cooked = cook_image(cook, dds("bc3", (32, 32), blocks, mips=6), "--max-texture-size", 16)
    assert cooked.shape() == (16, 16, 5, "bc3") and cooked.extract("out.dds")[128:] == blocks[1024:]


@pytest.mark.parametrize(
    "size, options, shape",
    [
        ((6, 6), (), (8, 8, 4, "bc1")),
        ((8, 8), EXACT, (8, 8, 4, "rgba8")),
        ((8, 8), ("--max-texture-size", 4), (4, 4, 3, "bc1")),
    ],
)
def test_a_dds_that_cannot_pass_through_is_cooked_again(cook, size, options, shape):
    cooked = cook_image(cook, dds("bc1", size, struct.pack("<2HI", 0xF800, 0, 0) * 4), *options)
    assert cooked.shape() == shape and cooked.last_texel() == (255, 0, 0, 255)


@pytest.mark.parametrize(
    "block, method",
    [((0, 1, 0x0000C000), "cut-out"), ((1, 0, 0xFFFFFFFF), "opaque"), ((0, 1, 0x66669999), "opaque")],
)
def test_bc1_is_a_cut_out_only_if_it_has_a_clear_texel(cook, block, method):
    assert cook_image(cook, dds("bc1", (4, 4), struct.pack("<2HI", *block))).materials[0]["method"] == method


def test_a_dds_of_16_bit_texels(cook):
    content = dds_header((1, 1), flags=0x41, bits=16, masks=(0xF00, 0xF0, 0xF, 0xF000)) + struct.pack("<H", 0x8F31)
    assert cook_image(cook, content, *EXACT).last_texel() == (255, 51, 17, 136)
