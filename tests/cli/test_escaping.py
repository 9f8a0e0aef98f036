"""Names stay text in every format that findings are printed in."""

import json
import re
from urllib.parse import unquote
from xml.sax.saxutils import quoteattr

from builders import ase, box, material

# No double quote, since an ASE string cannot hold one, and no slash, so that it can name a file.
HOSTILE = "<script>'&%0A::error::a,b|`{0}[x](y)\x1b[31m\u009b"
SPELLED = "<script>'&%0A::error::a,b|`{0}[x](y)\\x1B[31m\\xC2\\x9B"
ROOM = '"</script>\n::warning::\r|%0D'
WORLD = f"{HOSTILE}/world.xml"


def hostile_level():
    """A level whose folder, room, object, material and texture have those names. It cooks once textures may miss."""
    room = quoteattr(ROOM)
    return {
        WORLD: f'<world><room id={room} file="room.ase"/><doors room={room}><door to={room}/></doors></world>',
        f"{HOSTILE}/room.ase": ase(box(HOSTILE, material_ref=0), box("Other", (2, 0, 0), (3, 1, 1)),
                                   materials=[material(HOSTILE, HOSTILE + ".tga")]),
    }


def check(cook, form):
    cook.write(hostile_level())
    run = cook("--check", WORLD, "--format", form, status=1)
    if form != "json":
        assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", run.stdout + run.stderr)
    return run


def test_text_has_no_control_character_and_no_forged_line(cook):
    lines = check(cook, "text").stderr.splitlines()
    assert len(lines) == 4
    assert all(line.startswith(SPELLED) for line in lines[::2])
    assert all(re.match(r" +\d+ \| ", line) for line in lines[1::2])
    assert f'"{SPELLED}.tga"' in lines[2] and f'"{SPELLED}.tga"' in lines[3]


def test_json_gives_the_names_back(cook):
    door, texture = json.loads(check(cook, "json").stdout)["diagnostics"]
    assert (door["file"], door["subject"]) == (WORLD, ROOM) and ROOM in door["message"]
    assert texture["subject"] == HOSTILE + ".tga"


def test_annotations_are_one_command_each(cook):
    commands = [line for line in check(cook, "github").stdout.splitlines() if "::" in line]
    assert len(commands) == 2
    for line, name in zip(commands, ["world.xml", "room.ase"]):
        properties, message = re.fullmatch(r"::(?:error|warning) ([^:]*)::(.*)", line).groups()
        fields = dict(pair.split("=", 1) for pair in properties.split(","))
        assert sorted(fields) == ["file", "line", "title"] and unquote(fields["file"]) == f"{SPELLED}/{name}"
    assert f'"{SPELLED}.tga"' in unquote(message)


def test_sarif_has_no_placeholder_no_link_and_a_sound_uri(cook):
    door, texture = json.loads(check(cook, "sarif").stdout)["runs"][0]["results"]
    uri = door["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert re.fullmatch(r"([\w.~/-]|%[0-9A-F]{2})+", uri, re.A) and unquote(uri) == WORLD
    assert SPELLED.replace("{0}", "{{0}}").replace("](", "] (") in texture["message"]["text"]


def test_spheref_keeps_names_inside_their_comments(cook):
    cook.write(hostile_level())
    lines = cook("--inspect", WORLD, "--format", "spheref").stdout.splitlines()
    assert [line[:3] for line in lines] == ["// ", "TNo"] * 2 and SPELLED in lines[0] and lines[0].endswith('"')


def test_a_baseline_holds_such_names(cook):
    cook.write(hostile_level())
    cook("--check", WORLD, "--baseline", "known.json", "--update-baseline")
    assert cook.json("--check", WORLD, "--baseline", "known.json", "--werror")["totals"]["known"] == 2
