"""Materials, render methods, bump maps, samplers and <texture> rules."""

import pytest
from PIL import Image, ImageDraw

from builders import ase, box, image, material
from images import Cooked, cook_image, map_block, picture, saved
from pak_reader import Pak

EXACT = ("--texture-format", "rgba8")
RAMP = picture((16, 16), lambda x, y: (16 * x,) * 3)


def disc():
    large = Image.new("L", (128, 128))
    ImageDraw.Draw(large).ellipse((16, 16, 112, 112), 255)
    return large.resize((32, 32), Image.LANCZOS)


def with_alpha(alpha):
    coloured = Image.new("RGB", alpha.size, (200, 100, 50))
    coloured.putalpha(alpha)
    return coloured


def test_every_value_of_a_material_reaches_the_pak(cook):
    inside = (
        "*MATERIAL_SPECULAR 1 0.5 0\n*MATERIAL_SHINE 0.25\n*MATERIAL_SHINESTRENGTH 0.5\n"
        "*MATERIAL_TRANSPARENCY 0.25\n*MATERIAL_SELFILLUM 0.75\n*MATERIAL_TWOSIDED\n"
    )
    assert Cooked(cook, {}, [material("glass", diffuse=(0.5, 0.02, 1), inside=inside)]).materials == [
        {
            "name": "glass",
            "method": "blended",
            "two_sided": True,
            "diffuse": pytest.approx([0.2140411, 0.02 / 12.92, 1]),
            "opacity": 0.75,
            "specular": pytest.approx([0.5, 0.1070206, 0]),
            "glossiness": 0.25,
            "self_illumination": 0.75,
            "maps": {},
        }
    ]


def test_a_diffuse_map_replaces_the_colour_as_far_as_its_amount(cook):
    assert cook_image(cook, RAMP).materials[0]["diffuse"] == [1, 1, 1]
    assert cook_image(cook, RAMP, inside="*MAP_AMOUNT 0.5\n").materials[0]["diffuse"] == pytest.approx([0.5225216] * 3)


def test_equal_materials_and_images_are_stored_once(cook):
    files = {"a.png": image(), "copy.png": image(), "a.tga": image(kind="TGA"), "other.png": image((1, 2, 3))}
    cooked = Cooked(cook, files, [material(f"uses {name} too", name) for name in files])
    assert [texture["name"] for texture in cooked.textures] == ["a.png", "other.png"]
    assert [each["name"] for each in cooked.materials] == ["uses a.png too", "uses other.png too"]


def test_materials_that_come_out_the_same_share_a_draw(cook):
    looks = [("a.png", 0), ("b.png", 0), ("a.png", 1), (None, 0), ("b.png", 0), (None, 0), (None, 1)]
    slots = [material(f"slot {i}", bitmap, (grey,) * 3) for i, (bitmap, grey) in enumerate(looks)]
    several = f"*NUMSUBMTLS {len(slots)}\n" + "".join(f"*SUBMATERIAL {i} {{\n{m}}}\n" for i, m in enumerate(slots))
    room = ase(box(material_ref=0, material_ids=[face % 7 for face in range(12)]), materials=[several])
    cook.write({"room.ase": room, "a.png": image(), "b.png": image((1, 2, 3))})
    cook("room.ase", "-o", "level.pak")
    draws = Pak(cook.read("level.pak")).DRAW
    assert [(draw.material, draw.index_count // 3) for draw in draws] == [(0, 4), (1, 4), (2, 3), (3, 1)]


def test_an_alpha_that_nothing_explains_is_noted_once_and_a_rule_settles_it(cook):
    files = {"zinc.png": saved(with_alpha(RAMP.convert("L")))}
    materials = [material(f"tint {i}", "zinc.png", inside=f"*MATERIAL_SHINE 0.{i}\n") for i in range(2)]
    note = Cooked(cook, files, materials, "--werror").stderr
    assert note.count("[alpha-assumed]") == 1 and '<texture name="zinc.png" alpha="opaque"/>' in note
    for method in ("opaque", "blended"):
        cooked = Cooked(cook, files, materials, rules=f'<texture name="zinc.png" alpha="{method}"/>')
        assert "alpha-assumed" not in cooked.stderr and cooked.materials[0]["method"] == method


def test_a_material_that_nothing_draws_is_not_cooked(cook):
    cook.write({"box.ase": ase(box(material_ref=1), materials=[material("unused", "absent.png"), material("used")])})
    summary = cook.json("--inspect", "box.ase")
    assert [each["name"] for each in summary["materials"]] == ["used"] and summary["diagnostics"] == []


def test_only_a_missing_diffuse_map_gets_the_checker(cook):
    maps = "".join(map_block(slot, "absent.png") for slot in ("DIFFUSE", "OPACITY", "BUMP"))
    cooked = Cooked(cook, {}, [material(inside=maps)], "--warn", "texture-missing")
    assert {slot: each["texture"] for slot, each in cooked.materials[0]["maps"].items()} == {"diffuse": "(placeholder)"}


@pytest.mark.parametrize(
    "alpha, method",
    [
        (Image.new("L", (32, 32), 255), "opaque"),
        (picture((32, 32), lambda x, y: 255 - x % 2, "L"), "opaque"),
        (disc(), "cut-out"),
        (disc().point(lambda value: 255 * (value > 127)), "cut-out"),
        (Image.new("L", (32, 32), 128), "blended"),
        (picture((32, 32), lambda x, y: 8 * x, "L"), "blended"),
        (picture((32, 32), lambda x, y: 0 if x < 12 else 255 if x < 28 else 100, "L"), "blended"),
    ],
)
def test_the_method_follows_the_alpha(cook, alpha, method):
    assert cook_image(cook, with_alpha(alpha)).materials[0]["method"] == method
    assert cook_image(cook, alpha, slot="OPACITY").materials[0]["method"] == method


@pytest.mark.parametrize(
    "alpha, method, stored",
    [("opaque", "opaque", "bc1"), ("keep", "opaque", "bc7")] + [(each, each, "bc7") for each in ("blended", "cut-out")],
)
def test_a_rule_sets_how_alpha_is_handled(cook, alpha, method, stored):
    cooked = cook_image(cook, with_alpha(disc()), rule=f'alpha="{alpha}"')
    assert (cooked.materials[0]["method"], cooked.shape()[3]) == (method, stored)


def test_an_opacity_map_that_is_the_diffuse_map_counts_once(cook):
    materials = [material(bitmap="leaf.png", inside=map_block("OPACITY", "leaf.png"))]
    cooked = Cooked(cook, {"leaf.png": saved(with_alpha(disc()))}, materials)
    assert list(cooked.materials[0]["maps"]) == ["diffuse"] and len(cooked.textures) == 1
    assert cooked.materials[0]["method"] == "cut-out"


def test_another_opacity_map_replaces_the_diffuse_alpha_and_the_transparency(cook):
    files = {"leaf.png": saved(with_alpha(Image.new("L", (4, 4), 9))), "mask.png": saved(disc())}
    inside = "*MATERIAL_TRANSPARENCY 1\n" + map_block("OPACITY", "mask.png")
    cooked = Cooked(cook, files, [material(bitmap="leaf.png", inside=inside)], *EXACT)
    assert (cooked.materials[0]["method"], cooked.materials[0]["opacity"]) == ("cut-out", 1)
    assert cooked.mip(name="leaf.png").getpixel((0, 0)) == (200, 100, 50, 255)
    assert cooked.mip(name="mask.png").getchannel("A").tobytes() == disc().tobytes()


def test_an_opacity_map_at_half_its_amount_hides_half_as_much(cook):
    cooked = cook_image(cook, image((0, 0, 0)), slot="OPACITY", inside="*MAP_AMOUNT 0.5\n")
    assert cooked.last_texel()[3] == 128 and cooked.materials[0]["method"] == "blended"


def test_an_inverted_map_is_cooked_inverted(cook):
    mask = cook_image(cook, image((0, 0, 0)), slot="OPACITY", inside="*BITMAP_INVERT\n")
    assert mask.last_texel()[3] == 255 and mask.materials[0]["method"] == "opaque"
    assert cook_image(cook, image((5, 55, 255, 9)), *EXACT, inside="*BITMAP_INVERT\n").last_texel() == (250, 200, 0, 9)


# The ramp rises by 16 / 255 of 8 texels for each texel, so its normal leans 26.7 degrees.
@pytest.mark.parametrize(
    "heights, inside, wanted",
    [
        (RAMP, "", (70, 128, 241)),
        (RAMP.transpose(Image.TRANSPOSE), "", (128, 70, 241)),
        (RAMP, "*MAP_AMOUNT -1\n", (185, 128, 241)),
        (RAMP, "*BITMAP_INVERT\n", (185, 128, 241)),
        (RAMP, "*MAP_AMOUNT 0.3\n", (109, 128, 254)),
        (Image.new("L", (16, 16), 200), "", (128, 128, 255)),
        (Image.new("RGB", (16, 16), (160, 70, 40)), "", (128, 128, 255)),
    ],
)
def test_a_height_map_becomes_normals_that_lean_downhill(cook, heights, inside, wanted):
    cooked = cook_image(cook, heights, slot="BUMP", inside=inside)
    assert cooked.shape()[3] == "bc5" and cooked.mip().getpixel((8, 8))[:3] == pytest.approx(wanted, abs=1)


@pytest.mark.parametrize(
    "texel, rule, wanted",
    [
        ((140, 110, 253), "", (140, 110)),
        ((140, 110, 0), "", (140, 110)),
        ((255, 110, 0, 140), "", (140, 110)),
        ((140, 110, 253), 'green="up"', (140, 145)),
        ((140, 110, 253), 'bump="height"', (128, 128)),
        ((201, 201, 201), 'bump="normal"', (201, 201)),
    ],
)
def test_a_normal_map_is_kept_in_any_layout(cook, texel, rule, wanted):
    assert cook_image(cook, image(texel), slot="BUMP", rule=rule).mip().getpixel((1, 1))[:2] == wanted


def sampler(cooked, index=0):
    found = cooked.materials[index]["maps"]["diffuse"]
    return found["address_u"], found["address_v"], found["filter"]


@pytest.mark.parametrize(
    "rule, wanted",
    [
        ("", ("wrap", "wrap", "linear")),
        ('address="mirror-once" filter="point"', ("mirror-once", "mirror-once", "point")),
        ('address_u="clamp" address_v="mirror" filter="anisotropic"', ("clamp", "mirror", "anisotropic")),
    ],
)
def test_a_rule_sets_the_sampler(cook, rule, wanted):
    assert sampler(cook_image(cook, RAMP, rule=rule)) == wanted


def test_a_border_is_linear_and_a_clear_one_cuts_out(cook):
    (stored,) = cook_image(cook, RAMP, rule='address_v="border" border="1 0.5 0 0"').materials
    assert stored["maps"]["diffuse"]["border"] == pytest.approx([1, 0.2140411, 0, 0]) and stored["method"] == "cut-out"


@pytest.mark.parametrize(
    "name, matched",
    [
        ("wall.png", [True, True, False]),
        ("WALL.tga", [True, False, False]),
        ("old\\wall.png", [False, True, False]),
        ("art/old/*", [False, True, False]),
        ("art/*", [True, True, True]),
        ("?ô?f.*", [False, False, True]),
        ("RÔOF.png", [False, False, True]),
        ("ro\u0302of.png", [False, False, True]),
        ("r??of.png", [False, False, False]),
        ("*l*.png", [True, True, False]),
        ("ld/wall.png", [False, False, False]),
    ],
)
def test_a_rule_matches_by_name_path_or_glob(cook, name, matched):
    files = {"art/wall.png": image((9, 0, 0)), "art/old/wall.png": image((0, 99, 0)), "art/rôof.png": image((0, 0, 99))}
    materials = [material(bitmap=bitmap) for bitmap in ("art\\wall.tga", "art/old/wall.png", "art/rôof.png")]
    cooked = Cooked(cook, files, materials, rules=f'<texture name="{name}" filter="point"/>')
    assert [sampler(cooked, i)[2] == "point" for i in range(3)] == matched
    assert ("texture-rule-unused" in cooked.stderr) == (not any(matched))


def test_a_name_beats_a_glob_and_a_glob_the_command_line(cook):
    rules = (
        '<texture name="a.png" address="clamp" max_size="8"/><texture name="*" address="mirror" filter="point"/>'
        '<texture name="*.png" format="bc7" filter="anisotropic"/>'
    )
    options = (*EXACT, "--max-texture-size", 4)
    cooked = Cooked(cook, {"a.png": saved(RAMP)}, [material(bitmap="a.png")], *options, rules=rules)
    assert sampler(cooked) == ("clamp", "clamp", "anisotropic") and cooked.shape() == (8, 8, 4, "bc7")
