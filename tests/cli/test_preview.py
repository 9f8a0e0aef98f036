"""cook --preview, against values worked out by hand."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import scenes
from builders import SAMPLE, box, corridor, material, mesh
from scenes import BACKGROUND, from_above, layers, level, pattern, png, slot, textured_tile, tile

ASSIMP = Path("/usr/share/assimp/models")
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
CHECKER = png([[(0, 0, 0), WHITE] * 32, [WHITE, (0, 0, 0)] * 32] * 32)


@pytest.fixture
def shoot(cook):
    def run(files, *options, source="world.xml"):
        cook.write(files)
        cook("--preview", source, "-o", "shot.png", *options)
        return scenes.pixels(cook.folder / "shot.png")

    return run


def covered(picture):
    return (picture != BACKGROUND).any(axis=2)


def near(colour, expected, tolerance=1):
    return np.abs(np.asarray(colour) - expected).max() <= tolerance


def test_a_floor_shows_its_texture_exactly(shoot):
    for name in scenes.FILTERS:
        picture = shoot(textured_tile(png(pattern()), f'format="rgba8" filter="{name}"'), *from_above(64))
        assert near(picture, pattern(), 0 if name == "point" else 1), name


def test_pixel_centres_and_the_top_left_rule(shoot):
    # Each edge runs exactly through pixel centres: columns 1 and 5, rows 2 and 6 of 8.
    picture = shoot(level([tile(low=(-0.625, -0.625), high=(0.375, 0.375))], [material()]), *from_above(8))
    expected = np.zeros((8, 8), bool)
    expected[2:6, 1:5] = True
    assert (covered(picture) == expected).all()


def test_triangles_that_share_edges_blend_each_pixel_once(shoot):
    rim = [(3 * np.cos(a), 3 * np.sin(a), 0) for a in np.arange(48) * np.pi / 24]
    fan = mesh("Fan", [(0, 0, 0), *rim], [(0, i + 1, (i + 1) % 48 + 1) for i in range(48)], material_ref=0)
    picture = shoot(level([fan], [material(inside=scenes.HALF_CLEAR)]), *from_above(201))
    assert covered(picture).all() and (picture == picture[0, 0]).all()


@pytest.mark.parametrize("address, expected", [
    ("wrap", "RGRGRGRGRG"), ("mirror", "RGGRRGGRRG"), ("clamp", "RRRRRGGGGG"), ("border", "BBBBRGBBBB"),
    ("mirror-once", "GGGRRGGGGG")])
def test_address_modes(shoot, address, expected):
    settings = f'format="rgba8" filter="point" address_u="{address}"' + ' border="0 0 1"' * (address == "border")
    picture = shoot(textured_tile(png([[RED, GREEN]]), settings, (-2, 3)), *from_above(100))
    assert "".join("RGB"[pixel.argmax()] for pixel in picture[50, 5::10]) == expected


def test_filtering_is_in_linear_light(shoot):
    ramp = textured_tile(png([[(0, 0, 0), WHITE]]), 'format="rgba8" address="clamp"')
    assert near(shoot(ramp, *from_above(65))[32, 32], 188)
    assert near(shoot(textured_tile(CHECKER, 'format="rgba8"'), *from_above(7)), 188)


def test_only_trilinear_blends_two_mips(shoot):
    def contrast(name):
        # 64 texels on 48 pixels is nearer the first mip, a checker, than the second, which is flat.
        return shoot(textured_tile(CHECKER, f'format="rgba8" filter="{name}"'), *from_above(48)).std()

    assert contrast("point") > 120 and 0.4 < contrast("linear") / contrast("bilinear") < 0.7


def test_anisotropic_keeps_stripes_that_run_into_the_distance(shoot):
    stripes = png([[(0, 0, 0), (0, 0, 0), WHITE, WHITE] * 16] * 64)
    view = ["--eye", "0,-1,0.08", "--look", "0,0,0", "--size", "200x100"]
    linear, sharp = (shoot(textured_tile(stripes, f'filter="{name}"'), *view)[50, 60:140].std()
                     for name in ("linear", "anisotropic"))
    assert sharp > 3 * linear


def test_uvs_are_perspective_correct_on_a_floor_cut_by_the_near_plane(shoot):
    floor = level([tile(low=(-1000, -960), high=(1000, 1040))], [material(bitmap="a.png")],
                  '<texture name="a.png" format="rgba8" filter="point"/>', a_png=png([[RED] * 2, [GREEN] * 2]))
    column = shoot(floor, "--eye", "0,0,10", "--look", "0,1,10", "--fov", 90, "--size", "80x80")[:, 40]
    # The colours meet at y = 40, a quarter of the way from the horizon to the bottom.
    assert (column[:40] == BACKGROUND).all() and (column[44:50] == RED).all() and (column[50:] == GREEN).all()


def test_uvs_in_the_thousands_stay_sharp(shoot):
    picture = shoot(textured_tile(png(pattern()), 'format="rgba8"', (10000, 10001)), *from_above(64))
    assert near(picture, pattern())


def test_the_nearest_opaque_surface_wins(shoot):
    assert near(shoot(layers(material(diffuse=(1, 0, 0))), *from_above(20))[[10, 1], [10, 1]], [RED, (51, 178, 102)])


def test_blending_is_far_to_near_in_linear_light(shoot):
    glass = [material(diffuse=colour, inside=scenes.HALF_CLEAR) for colour in ((1, 0, 0), (0, 1, 0))]
    objects = [tile("Near", z=0.4), tile("Far", z=0.2, material_ref=1), tile("Ground", material_ref=2)]
    assert near(shoot(level(objects, [*glass, material(diffuse=(0, 0, 1))]), *from_above(4)), (188, 137, 137))


def test_a_cut_out_shows_what_is_behind_it(shoot):
    image = png([[(*RED, 255)] * 8 + [(*RED, 0)] * 8] * 16)
    files = level([tile("Leaf", z=0.01), tile("Ground", material_ref=1)],
                  [material(bitmap="a.png"), material(diffuse=(0, 0, 1))], a_png=image)
    assert near(shoot(files, *from_above(16))[8, [4, 12]], [RED, BLUE], 2)


def test_vertex_colours(shoot):
    picture = shoot(level([tile(inside=scenes.CORNER_COLOURS)], [material(diffuse=(1, 1, 1))]), *from_above(1024))
    assert near(picture[[-1, -1, 0, 0], [0, -1, -1, 0]], [RED, GREEN, BLUE, (128, 128, 128)], 4)


def test_backs_are_drawn_only_when_two_sided(shoot):
    below = ["--eye", "0,0,-1", "--look", "0,0,0", "--size", "8x8"]
    assert not covered(shoot(level([tile()], [material()]), *below)).any()
    back = shoot(level([tile()], [material(inside=scenes.TWO_SIDED)]), *below)
    ceiling = shoot(level([box(low=(-1, -1, 0), material_ref=0)], [material()]), *below)
    assert covered(back).all() and near(back, ceiling)


@pytest.mark.parametrize("axes, place", [("source", "0,0,{}"), ("d3d", "0,{},0"), ("gl", "0,{},0")])
@pytest.mark.parametrize("texel, normal", [((51, 128, 230), (-0.6, 0, 0.8)), ((128, 51, 230), (0, 0.6, 0.8))])
def test_a_normal_map_lights_as_the_slope_that_it_stands_for(shoot, axes, place, texel, normal):
    view = ["--axes", axes, "--eye", place.format(1), "--look", place.format(0), "--size", "4x4"]
    mapped = level([tile()], [material(inside=slot("MAP_BUMP", "n.png"))], n_png=png([[texel] * 4] * 4))
    corners = [(x, y, -(x * normal[0] + y * normal[1]) / normal[2]) for x, y in ((-1, -1), (1, -1), (0, 1))]
    sloped = level([mesh("Slope", corners, [(0, 1, 2)], material_ref=0)], [material()])
    assert near(shoot(mapped, *view)[2, 2], shoot(sloped, *view)[2, 2])
    assert not near(shoot(mapped, *view)[2, 2], 128)


def test_a_mirrored_instance_looks_like_a_mirrored_mesh(shoot):
    files = level([box(low=(-2, 0, 0), high=(-1, 1, 1), material_ref=0), tile(z=-1)], [material()])
    placed = {**level([tile(z=-1)], [material()]),
              "m.ase": level([box(low=(1, 0, 0), high=(2, 1, 1), material_ref=0)], [material()])["room.ase"],
              "world.xml": '<world><model id="m" file="m.ase"/><room id="0" file="room.ase">'
                           '<instance model="m" scale="-1 1 1"/></room></world>'}
    assert near(shoot(placed, "--size", "90x90"), shoot(files, "--size", "90x90"))


def test_time_moves_only_what_is_animated(shoot):
    still, moved = (shoot(scenes.instances(), "--time", time, "--size", "200x200") for time in (0, 0.7))
    assert 0.005 < (still != moved).any(axis=2).mean() < 0.2


@pytest.mark.parametrize("size", ["320x180", "100x400", "401x33"])
def test_the_default_camera_fills_the_picture_and_cuts_nothing_off(shoot, size):
    drawn = covered(shoot({}, "--size", size, source=SAMPLE))
    assert drawn.shape == tuple(map(int, size.split("x")))[::-1]
    assert not (drawn[0].any() or drawn[-1].any() or drawn[:, 0].any() or drawn[:, -1].any())
    assert max(drawn.any(axis=0).mean(), drawn.any(axis=1).mean()) > 0.8


def test_an_eye_at_the_middle_of_the_level_still_faces_somewhere(shoot):
    camera = ["--eye", "5,5,5", "--size", "64x64", "--fov", "120"]
    assert (shoot(corridor(1), *camera) == shoot(corridor(1), *camera, "--look", "6,5,5")).all()


def test_one_room_is_framed_alone(shoot):
    assert near(shoot(corridor(5), "--room", 1, "--size", "90x90"), shoot(corridor(5), "--room", 3, "--size", "90x90"))


def test_the_picture_is_the_same_for_any_culling_and_thread_count(cook, shoot):
    cook(SAMPLE, "-o", "level.pak")
    view = ["--eye", "900,60,160", "--look", "500,400,110", "--size", "320x180"]
    everything = shoot({}, *view, "--cull", "none", "-j", 1, source=SAMPLE)
    for options in (["--cull", "doors"], ["--cull", "frustum", "-j", 5], ["--depth", 4]):
        assert (shoot({}, *view, *options, source="level.pak") == everything).all()
    assert not covered(shoot({}, *view, "--depth", 1, source="level.pak")).all() and covered(everything).all()


def test_the_overlay_adds_bounds_and_doors(shoot):
    plain, marked = (shoot(corridor(), "--size", "300x200", *option) for option in ([], ["--overlay"]))
    added = {tuple(colour) for colour in marked[(marked != plain).any(axis=2)]}
    assert {WHITE, (255, 220, 0), (0, 255, 80)} <= added


def test_a_camera_far_outside_the_level_is_harmless(shoot):
    for eye in ("1e30,0,0", "3e38,-3e38,3e38"):
        assert not covered(shoot(corridor(), "--eye", eye, "--look", "0,0,0", "--size", "9x9", "--overlay"))[0, 0]


@pytest.mark.skipif(not ASSIMP.exists(), reason="needs assimp-testmodels")
@pytest.mark.parametrize("model, reference", [
    ("ScaleUV2x.ASE", "ScaleUV2x"), ("ScaleUV2x_Rotate45.ASE", "ScaleUV2x_Rotate45"),
    # ASE does not record Max's mirror setting, so this is the same plane without it.
    ("ScaleUV1-2_OffsetUV0-0.9_Rotate-72_mirrorU.ase", "ScaleUV1-2_OffsetUV0-0.9_Rotate-72")])
def test_uv_transforms_match_3ds_max_renders(cook, shoot, model, reference):
    def plane_of(image, area):
        return np.asarray(image.convert("RGB").crop(area).resize((48, 48), Image.BOX)).astype(int)

    def render_of(name):
        image = Image.open(ASSIMP / "ReferenceImages" / "UVTransform" / f"UVTransform_{name}.png").convert("RGB")
        return image, image.point(lambda value: value > 8).getbbox()

    # The package leaves the texture out, but the render of the untransformed plane is a picture of it.
    image, area = render_of("Normal")
    image.crop(area).save(cook.folder / "UVTransformTestImg.png")
    source = (ASSIMP / "ASE" / "TestUVTransform" / f"UVTransform_{model}").read_bytes()
    picture = shoot({"plane.ase": source}, "--eye", "0,0,200", "--look", "0,0,0", "--size", "600x600",
                    source="plane.ase")
    ours = plane_of(Image.fromarray(picture.astype(np.uint8)), Image.fromarray(covered(picture)).getbbox())
    assert np.abs(ours - plane_of(*render_of(reference))).mean() < 12
    assert np.abs(ours - plane_of(image, area)).mean() > 60
