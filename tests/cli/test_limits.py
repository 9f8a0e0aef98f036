"""Goes past each stated limit, and far along below them, with no more than 2 GiB of address space."""

import resource
import struct
import zlib

import pytest

from builders import PROGRAM, ase, box, corridor, image, material, textured_box, world
from images import dds_header
from pak_reader import _xxh3

MIB, GIB = 1 << 20, 1 << 30
SANITIZED = b"san_init" in PROGRAM.read_bytes()
HEAD = "*3DSMAX_ASCIIEXPORT 200\n"
ROOM = '<room id="0" file="room.ase"/>\n'
TRIANGLE = "*MESH {\n*MESH_VERTEX 0 0 0 0\n*MESH_VERTEX 1 1 0 0\n*MESH_VERTEX 2 0 1 0\n*MESH_FACE 0 0 1 2\n}\n"

heavy = pytest.mark.skipif(SANITIZED, reason="takes gigabytes under a sanitizer")


def cap_memory():
    if not SANITIZED:  # a sanitizer reserves terabytes
        resource.setrlimit(resource.RLIMIT_AS, (2 * GIB, 2 * GIB))


def capped(cook, *arguments, status):
    """The findings. Each thread reserves a stack and a heap, so their number is fixed."""
    return cook.json(*arguments, "-j", 4, status=status, preexec_fn=cap_memory)["diagnostics"]


def assert_refused(cook, arguments, code, file, line, cause):
    errors = [each for each in capped(cook, *arguments, status=1) if each["severity"] == "error"]
    assert [(each["code"], each["file"], each["line"]) for each in errors] == [(code, file, line)]
    assert cause in errors[0]["message"]
    assert not (cook.folder / "out.pak").exists()


def assert_cook_refused(cook, level, line, cause, code="limit-exceeded", file=None):
    assert_refused(cook, [level, "-o", "out.pak"], code, file or level, line, cause)


def write_sparse(cook, name, start, size):
    cook.write({name: start})
    with open(cook.folder / name, "r+b") as file:
        file.truncate(size)


def numbered(template, count):
    return "".join(template.replace("#", str(i)) for i in range(count))


def triangle(name, more=""):
    return f'*GEOMOBJECT {{\n*NODE_NAME "{name}"\n{more}{TRIANGLE}}}\n'


def track(keys):
    return f"*TM_ANIMATION {{\n{keys}}}\n"


SLIDE = track("*CONTROL_POS_KEY 0 0 0 0\n*CONTROL_POS_KEY 160 1 0 0\n")


def hanging(levels):
    """An animated node with this many levels below it."""
    return triangle(0, SLIDE) + "".join(triangle(i + 1, f'*NODE_PARENT "{i}"\n') for i in range(levels))


# ---- ASE. Line 1 is the header.

ASE_LIMITS = {
    "objects": (lambda: "*HELPEROBJECT {}\n" * 1_000_001, 1_000_002, "more than 1000000 objects"),
    "meshes": (lambda: "*GEOMOBJECT {\n" + "*MESH {}\n" * 1_000_001 + "}", 1_000_003, "more than 1000000 meshes"),
    "materials": (lambda: "*MATERIAL 0 {}\n" * 1_000_001, 1_000_002, "more than 1000000 materials"),
    "submaterials": (lambda: "*MATERIAL 0 {\n" + "*SUBMATERIAL {}\n" * 1_000_001, 1_000_003, "1000000 materials"),
    "steps of a curve": (
        lambda: triangle("a", track("*CONTROL_TCB_ROT_KEY 0 0 0 1 0\n*CONTROL_TCB_ROT_KEY 160 0 0 1 1e6\n")),
        7, "more than 4000000 animation keys"),
    "nesting": (lambda: '*GROUP "g" {\n' * 65, 66, "more than 64 blocks inside one another"),
    # As tokens, all of this would not fit.
    "nesting of a large file": (lambda: "{{{{\n" * (30 * MIB), 18, "more than 64 blocks"),
    "name": (lambda: triangle("n" * 4097), 3, "more than 4096 bytes in one name"),
    "path": (lambda: f"*MATERIAL 0 {{\n{material(bitmap='p' * 4097)}}}", 6, "more than 4096 bytes in one name or path"),
    "vertex number": (lambda: triangle("a").replace("VERTEX 1", "VERTEX 2000000000"), 6, "limit of 1073741823"),
    "corner": (lambda: triangle("a").replace("0 1 2", "0 1 1073741824"), 8, "limit of 1073741823"),
    "levels below a moving node": (lambda: hanging(1001), 0, "more than 1000 levels"),
}


@pytest.mark.parametrize("limit", [pytest.param(name, marks=[heavy] * ("large" in name)) for name in ASE_LIMITS])
def test_an_ase_file_past_a_limit(cook, limit):
    text, line, cause = ASE_LIMITS[limit]
    cook.write({"room.ase": HEAD + text()})
    assert_cook_refused(cook, "room.ase", line, cause)
    (cook.folder / "room.ase").unlink()


@pytest.mark.parametrize("text", [
    '*GROUP "g" {\n' * 62 + triangle("a") + "}\n" * 62,
    triangle("n" * 4096),
    triangle("a").replace("VERTEX 2", "VERTEX 1073741823").replace("0 1 2", "0 1 1073741823"),
    hanging(1000),
], ids=["nesting", "name", "index", "levels"])
def test_an_ase_file_at_a_limit(cook, text):
    cook.write({"room.ase": HEAD + text})
    assert capped(cook, "room.ase", "-o", "out.pak", status=0) == []


def test_the_size_of_an_ase_file(cook):
    write_sparse(cook, "room.ase", HEAD, 4000 * MIB + 1)
    assert_cook_refused(cook, "room.ase", 0, "the limit is 4000")


def test_the_length_of_a_line(cook):
    write_sparse(cook, "room.ase", HEAD + triangle("a"), 4000 * MIB)
    assert_cook_refused(cook, "room.ase", 11, "64 MiB without a line feed")


def test_a_coordinate(cook):
    cook.write({"room.ase": HEAD + triangle("a").replace("1 1 0 0", "1 1.1e30 0 0")})
    assert_cook_refused(cook, "room.ase", 6, "under 1e30", "ase-syntax")


def write_repeated(cook, start, block, count):
    with open(cook.folder / "room.ase", "wb") as file:
        file.writelines([(HEAD + start).encode(), *[block.encode()] * count])


@heavy
def test_the_faces_of_an_ase_file(cook):
    write_repeated(cook, "*GEOMOBJECT {\n*MESH {\n", numbered("*MESH_FACE # 0 1 2\n", 1024) * 64, 1025)
    try:
        assert_cook_refused(cook, "room.ase", 4 + (1 << 26), "more than 67108864 faces")
    finally:
        (cook.folder / "room.ase").unlink()


# ---- world.xml. Line 1 opens <world>, and line 2 is a room.

WORLD_LIMITS = {
    "elements": (lambda: "<rooms/>\n" * 999_999, 1_000_001, "more than 1000000 elements"),
    "nesting": (lambda: "<rooms>\n" * 1_000_000, 34, "more than 32 elements inside one another"),
    "attributes": (lambda: "<rooms" + numbered(' a#=""', 257) + "/>", 3, "more than 256 attributes"),
    "many attributes": (lambda: "<rooms" + numbered(' a#=""', 500_000) + "/>", 3, "more than 256 attributes"),
    "namespaces": (lambda: "<rooms" + numbered(' xmlns:a#="b"', 257) + "/>", 3, "more than 256 xmlns"),
    "many namespaces": (lambda: "<rooms" + numbered(' xmlns:a#="b"', 500_000) + "/>", 3, "more than 256 xmlns"),
    "id": (lambda: f'<doors room="{"x" * 4097}"><door to="0"/></doors>', 3, "`room` of <doors> has more than 4096"),
    "path": (lambda: f'<room id="1" file="{"x" * 20_000_000}"/>', 3, "`file` of <room> has more than 4096"),
}


@pytest.mark.parametrize("limit", WORLD_LIMITS)
def test_a_world_past_a_limit(cook, limit):
    text, line, cause = WORLD_LIMITS[limit]
    cook.write({"room.ase": ase(box()), "world.xml": f"<world>\n{ROOM}{text()}</world>"})
    assert_cook_refused(cook, "world.xml", line, cause)


def test_declared_attributes(cook):
    declarations = numbered('<!ATTLIST world a# (x|y) "x">\n', 200_000)
    cook.write({"world.xml": f"<!DOCTYPE world [\n{declarations}]><world/>"})
    assert_cook_refused(cook, "world.xml", 258, "more than 256 attributes in <!ATTLIST>")


def test_the_size_of_a_world(cook):
    write_sparse(cook, "world.xml", "<world>", 3 * GIB)
    assert_cook_refused(cook, "world.xml", 0, f"the limit for its kind is {64 * MIB}")


@pytest.mark.parametrize("inside, code, cause", [
    ('position="0 0 1.1e18"', "xml-attribute", "at most 1e18"),
    ('scale="1e18"', "limit-exceeded", "too far out"),
])
def test_a_number_in_a_world(cook, inside, code, cause):
    room = f'<room id="0" file="room.ase">\n<instance model="m" {inside}/></room>'
    cook.write({"room.ase": ase(box()), "vast.ase": ase(box(high=(1e13, 1e13, 1e13)))})
    cook.write({"world.xml": f'<world><model id="m" file="vast.ase"/>\n{room}</world>'})
    assert_cook_refused(cook, "world.xml", 3, cause, code)


def test_a_world_at_its_limits(cook):
    namespaces, long_value = numbered(' xmlns:a#="b"', 256), f'<property name="a" value="{"v" * 20 * MIB}"/>'
    cook.write({"room.ase": ase(box()), "world.xml": world({"r" * 4096: "room.ase"}, None, namespaces, long_value)})
    assert capped(cook, "world.xml", "-o", "out.pak", status=0) == []


# ---- cook.json and baselines

@pytest.mark.parametrize("option, limit", [("--config", MIB), ("--baseline", 64 * MIB)])
@pytest.mark.parametrize("excess", [1, 3 * GIB])
def test_the_size_of_a_json_file(cook, option, limit, excess):
    cook.write(corridor())
    write_sparse(cook, "cook.json", "{}", limit + excess)
    assert_refused(cook, ["--check", "world.xml", option, "cook.json"], "limit-exceeded", "cook.json", 0,
                   f"the limit for its kind is {limit}")


def test_the_nesting_of_a_json_file(cook):
    cook.write({**corridor(), "cook.json": '{\n"//":\n' + "[" * 400_000 + "]" * 400_000 + "}"})
    assert_refused(cook, ["--check", "world.xml", "--config", "cook.json"], "config-invalid", "cook.json", 3, "deep")


# ---- Images

def png_header(size):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    header = chunk(b"IHDR" + struct.pack(">2I5B", *size, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes(99))) + chunk(b"IEND")


def restated(kind, mark, offset, layout, *numbers):
    """A small image whose header states another size, `offset` bytes after `mark`."""
    data = bytearray(image(kind=kind))
    struct.pack_into(layout, data, data.index(mark) + offset, *numbers)
    return bytes(data)


HEADERS = {
    "png": png_header,
    "jpg": lambda size: restated("JPEG", b"\xff\xc0", 5, ">2H", *reversed(size)),
    "tga": lambda size: restated("TGA", b"", 12, "<2H", *size),
    "bmp": lambda size: restated("BMP", b"BM", 18, "<2i", *size),
    "dds": lambda size: dds_header(size, b"DXT1") + bytes(64),
}


@pytest.mark.parametrize("size", [(60000, 60000), (16385, 16384)], ids=str)
@pytest.mark.parametrize("kind", HEADERS)
def test_the_texels_of_an_image(cook, kind, size):
    cook.write({"room.ase": textured_box(f"wall.{kind}"), f"wall.{kind}": HEADERS[kind](size)})
    assert_cook_refused(cook, "room.ase", 8, "wall.{} is {}x{} pixels".format(kind, *size), "texture-too-large")


def test_the_size_of_an_image_file(cook):
    cook.write({"room.ase": textured_box("wall.png")})
    write_sparse(cook, "wall.png", image(), 2 * GIB)
    assert_cook_refused(cook, "room.ase", 0, "limit", file="wall.png")


def test_the_side_of_a_texture(cook):
    cook.write({"room.ase": textured_box("wall.png"), "wall.png": image(size=(16385, 4))})
    assert_cook_refused(cook, "room.ase", 8, "the limit is 16384 a side", "texture-too-large")
    cook.write({"wall.png": image(size=(16384, 4))})
    assert capped(cook, "room.ase", "-o", "out.pak", status=0) == []


# ---- Paks

def write_pak(cook, chunk_count, world_size):
    """A sparse pak of 3 GiB, all of which is its world."""
    directory = b"WRLD" + struct.pack("<I4Q", 1, 72, 3 * GIB - 72, world_size, 0)
    header = b"\x89COOK\r\n\x1a" + struct.pack("<2I2Q", 1, chunk_count, 3 * GIB, _xxh3(directory, len(directory)))
    write_sparse(cook, "in.pak", header + directory, 3 * GIB)


@pytest.mark.parametrize("command", [["--inspect"], ["--check"], ["-o", "out.pak"]], ids=lambda command: command[0])
@pytest.mark.parametrize("chunk_count, world_size, cause", [
    ((1 << 20) + 1, 8, "more than 1048576 chunks"),
    (1, GIB + 1, "chunk 0 is larger than"),
], ids=["chunks", "world"])
def test_a_pak_past_a_limit(cook, command, chunk_count, world_size, cause):
    write_pak(cook, chunk_count, world_size)
    assert_refused(cook, [*command, "in.pak"], "pak-damaged", "in.pak", 0, cause)


# ---- Below the limits. Memory that grew with the square of a count would pass the cap.

def numbered_materials(tag, count):
    return numbered(f'*{tag} # {{\n*MATERIAL_NAME "m#"\n}}\n', count)


MANY = 30_000
STRIP = numbered("*MESH_VERTEX # # 0 0\n", MANY) + f"*MESH_VERTEX {MANY} 0 1 0\n*MESH_VERTEX {MANY + 1} 0 0 1\n"
LARGE_FILES = {
    "materials": lambda: numbered_materials("MATERIAL", MANY) + numbered(triangle("o#", "*MATERIAL_REF #\n"), MANY),
    "submaterials": lambda: (
        f"*MATERIAL 0 {{\n{numbered_materials('SUBMATERIAL', MANY)}}}\n*GEOMOBJECT {{\n*MESH {{\n{STRIP}"
        + numbered(f"*MESH_FACE # # {MANY} {MANY + 1} *MESH_MTLID #\n", MANY) + "}}"),
    "chain of parents": lambda: "".join(triangle(i, f'*NODE_PARENT "{i - 1}"\n' * (i > 0)) for i in range(MANY)),
    "one line": lambda: numbered(triangle("o#"), MANY).replace("\n", " "),
    "meshes of one long name": lambda: triangle("n" * 4096, TRIANGLE * (MANY - 1)),
}


def triangles_in_pak(cook):
    return cook.json("--visible", "out.pak", "--eye", "1,1,1", "--cull", "none")["triangles"]


@pytest.mark.parametrize("kind", LARGE_FILES)
def test_a_large_ase_file_loses_nothing(cook, kind):
    cook.write({"room.ase": HEAD + LARGE_FILES[kind]()})
    assert capped(cook, "room.ase", "-o", "out.pak", status=0) == []
    assert triangles_in_pak(cook) == MANY


def test_a_tag_and_its_brace_may_be_far_apart(cook):
    """Further than the reader takes in at a time."""
    blank_lines = (" " * 127 + "\n") * 600_000
    cook.write({"room.ase": HEAD + triangle("a").replace("*MESH {", f"*MESH\n{blank_lines}{{\n*MESH_NUMFACES 2")})
    found = capped(cook, "room.ase", "-o", "out.pak", status=0)
    assert [(each["code"], each["line"]) for each in found] == [("ase-incomplete", 4)]
    assert triangles_in_pak(cook) == 1


def test_many_rooms_doors_instances_and_properties(cook):
    files = corridor(2048, inside='<model id="m" file="crate.ase"/>' + numbered('<property name="p#"/>', MANY))
    instances = numbered('<instance model="m" position="1 1 1.#"/>', MANY)
    files["world.xml"] = files["world.xml"].replace('"room0.ase"/>', f'"room0.ase">{instances}</room>')
    cook.write({**files, "crate.ase": HEAD + triangle("a")})
    assert capped(cook, "world.xml", "-o", "out.pak", status=0) == []
    assert triangles_in_pak(cook) == 8 * 2048 + 4 + MANY


def test_a_fault_on_each_of_many_lines_is_one_finding(cook):
    cook.write({"room.ase": HEAD + triangle("n" * 4096).replace("*MESH_VERTEX 0 0 0 0", "*MESH_VERTEX x\n" * 400_000)})
    assert_cook_refused(cook, "room.ase", 5, "needs an index", "ase-syntax")


def test_many_rooms_whose_images_have_one_name(cook):
    rooms = range(1024)
    cook.write({"world.xml": world({i: f"{i}/room.ase" for i in rooms})})
    for i in rooms:
        room = textured_box(f"C:/{i}/maps/wall.png", low=(2 * i, 0, 0), high=(2 * i + 1, 1, 1))
        cook.write({f"{i}/room.ase": room, f"art/{i}/maps/wall.png": image((i % 256, i // 256, 0))})
    summary = cook.json("--inspect", "world.xml", "-j", 4, preexec_fn=cap_memory)
    assert sorted(each["source"] for each in summary["textures"]) == sorted(f"art/{i}/maps/wall.png" for i in rooms)
