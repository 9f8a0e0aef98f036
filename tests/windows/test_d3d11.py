"""The D3D11 module draws what `cook --preview` draws."""

import subprocess

import numpy as np
import pytest

import scenes
from builders import PROGRAM, SAMPLE, box, material, mesh
from scenes import dds, layers, level, pattern, png, slot, textured_tile, tile, with_alpha

# The tolerance that docs/rendering.md states: the mean error of a channel, out of 255, and the share of pixels with
# any channel more than FAR out.
MEAN, SHARE, FAR = 1.0, 0.002, 16
# Direct3D leaves the shape of an anisotropic filter to the driver.
ANISOTROPIC_MEAN, ANISOTROPIC_SHARE = 3.0, 0.1

SLANTED = ["--eye", "0.3,-1.7,1.3", "--look", "0,-0.1,0"]
GRAZING = ["--eye", "0.1,-0.9,0.12", "--look", "0,0,0"]


def errors(first, second):
    difference = np.abs(first - second)
    return difference.mean(), (difference.max(axis=2) > FAR).mean()


@pytest.fixture
def compare(wine, tmp_path):
    def run(files, *view, cooking=(), mean=MEAN, share=SHARE):
        for name, content in (files or {}).items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        view = ["level.pak", "--size", "400x300", *map(str, view)]
        for command in (["world.xml" if files else SAMPLE, "-o", "level.pak", *cooking],
                        ["--preview", *view, "-o", "cpu.png"]):
            subprocess.run([PROGRAM, *command], cwd=tmp_path, check=True)
        wine("samples/viewer/viewer.exe", *view, "-o", "gpu.png")
        cpu, gpu = scenes.pixels(tmp_path / "cpu.png"), scenes.pixels(tmp_path / "gpu.png")
        assert (gpu != gpu[0, 0]).any(axis=2).mean() > 0.1, "the picture is nearly empty"
        measured = errors(cpu, gpu)
        print("mean error %.3f, share of pixels far out %.4f" % measured)
        assert measured[0] <= mean and measured[1] <= share
        return gpu

    return run


@pytest.mark.parametrize("view", [[], ["--eye", "900,60,160", "--look", "500,400,110"],
                                  ["--eye", "1280,30,150", "--look", "1000,400,100", "--fov", 80],
                                  ["--eye", "260,680,130", "--look", "185,775,80", "--time", 1.5]])
def test_sample(compare, view):
    compare(None, *view)


def test_overlay(compare):
    assert (compare(None, "--overlay") == (255, 220, 0)).all(axis=2).sum() > 50


def test_every_axes_gives_the_same_picture(compare):
    source = compare(None)
    for axes in ("d3d", "gl"):
        mean, share = errors(compare(None, cooking=["--axes", axes]), source)
        assert mean <= MEAN and share <= SHARE


@pytest.mark.parametrize("address", [f'address="{name}"' for name in scenes.ADDRESSES] +
                         ['address_u="mirror" address_v="border"'])
def test_address_mode(compare, address):
    border = ' border="0.9 0.5 0.1"' * ("border" in address)
    compare(textured_tile(png(pattern()), address + border, (-1.6, 2.3)), *SLANTED)


def test_filters(compare, tmp_path):
    gpu, cpu = {}, {}
    for name in scenes.FILTERS:
        loose = {"mean": ANISOTROPIC_MEAN, "share": ANISOTROPIC_SHARE} if name == "anisotropic" else {}
        gpu[name] = compare(textured_tile(png(pattern()), f'filter="{name}"', (-3, 3)), *GRAZING, **loose)
        cpu[name] = scenes.pixels(tmp_path / "cpu.png")
    # Whatever the tolerance, no filter may pass for another.
    for name in scenes.FILTERS:
        assert min(scenes.FILTERS, key=lambda other: errors(gpu[name], cpu[other])[0]) == name


FORMATS = {
    "bc1": textured_tile(png(pattern())),
    "bc7": textured_tile(png(pattern()), 'format="bc7"'),
    "rgba8": textured_tile(png(pattern(50)[:, :37]), 'format="rgba8"'),
    "bc5": level([tile()], [material(inside=slot("MAP_BUMP", "n.png"))], n_png=scenes.bumps()),
    "one texel": textured_tile(png([[(200, 90, 30)]])),
    "dds bc1": textured_tile(dds(b"DXT1", 8), kind="dds"),
    "dds bc2": textured_tile(dds(b"DXT3", 16), kind="dds"),
    "dds bc3": textured_tile(dds(b"DXT5", 16), kind="dds"),
    "dds bc7": textured_tile(dds(b"DX10", 16), kind="dds"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_texture_format(compare, name):
    compare(FORMATS[name], *SLANTED)


def many_vertices():
    """Too many for 16-bit indices."""
    side = 260
    points = [(x / 130 - 1, y / 130 - 1, 0) for y in range(side) for x in range(side)]
    cells = [y * side + x for y in range(side - 1) for x in range(side - 1)]
    faces = [face for i in cells for face in ((i, i + 1, i + side), (i + 1, i + side + 1, i + side))]
    return level([mesh("Grid", points, faces, [point[:2] for point in points], material_ref=0)],
                 [material(bitmap="a.png")], a_png=png(pattern()))


MATERIALS = {
    "opaque": lambda: layers(material(bitmap="a.png"), a_png=png(pattern())),
    "cut-out": lambda: layers(material(bitmap="a.png"), a_png=with_alpha(lambda r: r % 16 // 8 * 255)),
    "blended": lambda: layers(material(bitmap="a.png"), a_png=with_alpha(lambda r: r * 5)),
    "opacity map": lambda: layers(material(bitmap="a.png", inside=slot("MAP_OPACITY", "o.png", "*UVW_U_TILING 3\n")),
                                  a_png=png(pattern()), o_png=png(pattern()[..., 0])),
    "highlight": lambda: level([tile()], [material(inside=scenes.SHINY + slot("MAP_BUMP", "n.png"))],
                               n_png=scenes.bumps()),
    "glow": lambda: level([box(low=(-0.5, -0.5, 0), high=(0.2, 0.5, 0.6), material_ref=0)],
                          [material(inside="*MATERIAL_SELFILLUM 0.5\n")]),
    "vertex colours": lambda: level([tile(inside=scenes.CORNER_COLOURS)], [material(diffuse=(1, 1, 1))]),
    "two-sided glass": lambda: level([box(low=(-0.7, -0.5, 0), high=(0.2, 0.5, 0.6), material_ref=0)],
                                     [material(bitmap="a.png", inside=scenes.TWO_SIDED + scenes.HALF_CLEAR)],
                                     a_png=png(pattern())),
    "32-bit indices": many_vertices,
}


@pytest.mark.parametrize("name", MATERIALS)
def test_material(compare, name):
    compare(MATERIALS[name](), *SLANTED)


@pytest.mark.parametrize("axes", ["source", "d3d", "gl"])
def test_mirrored_scaled_and_moving_instances(compare, axes):
    still, moved = (compare(scenes.instances(), "--time", time, cooking=["--axes", axes]) for time in (0, 0.7))
    assert errors(still, moved)[1] > 2 * SHARE
