"""cook.json, its budgets, and the baseline."""

import json
import shutil

import pytest

from builders import ase, box, corridor, image, material, mesh, textured_box, world

CONFIG = ["--config", "cook.json"]


def check(cook, config, *options, file="world.xml", status=None):
    cook.write({"cook.json": config if isinstance(config, (str, bytes)) else json.dumps(config)})
    return cook.json("--check", file, *CONFIG, *options, status=status)["diagnostics"]


def test_the_command_line_wins_over_severities(cook):
    cook.write(corridor(2, {0: [0, 1]}))
    config = {"severities": {"door-self": "error", "door-one-way": "allow"}}
    assert [(each["code"], each["severity"]) for each in check(cook, config, status=1)] == [("door-self", "error")]
    found = check(cook, config, "--allow", "door-self", "--warn", "door-one-way", status=0)
    assert [each["code"] for each in found] == ["door-one-way"]
    check(cook, {"werror": True}, "--allow", "door-one-way", status=1)


def test_options_in_the_file_give_the_same_pak_as_on_the_command_line(cook):
    cook.write({"box.ase": textured_box("wall.png", name="벽").encode("cp949"), "wall.png": image(size=(16, 16)),
                "cook.json": '{"code_page": "CP949", "axes": "d3d", "max_texture_size": 8, "grid": 0.25}'})
    options = ["--code-page", "CP949", "--max-texture-size", "8", "--grid", "0.25"]
    for axes, more in [("d3d", []), ("source", ["--axes", "source"])]:
        cook("box.ase", "-o", "a.pak", *CONFIG, *more)
        cook("box.ase", "-o", "b.pak", "--axes", axes, *options)
        assert cook.read("a.pak") == cook.read("b.pak")


def test_a_zero_on_the_command_line_wins_too(cook):
    cook.write({"box.ase": ase(box(high=(1.1, 1, 1))), "cook.json": '{"grid": 0.5}'})
    widths = [cook.json("--inspect", "box.ase", *CONFIG, *more)["bounds"]["max"][0] for more in ([], ["--grid", "0"])]
    assert widths == pytest.approx([1, 1.1])


def test_paths_are_relative_to_the_file(cook):
    materials = [material(bitmap="c:/Work/Art/stone/wall.png"), material(bitmap="C:\\work\\artists\\floor.png")]
    cook.write({
        "game/level/box.ase": ase(box(material_ref=0), box("Floor", material_ref=1), materials=materials),
        "game/level/wall.png": image((1, 0, 0)),
        "game/new/stone/wall.png": image((2, 0, 0)),
        "game/new/floor.png": image((3, 0, 0)),
        "game/art/shared/floor.png": image((4, 0, 0)),
        "game/cook.json": json.dumps({"remaps": {"C:\\work\\art\\": "new"}, "search_paths": ["Art\\Shared"]}),
    })
    for folder, start in [(".", "game/"), ("game/level", "../")]:
        result = cook.json("--inspect", start + "level/box.ase", "--config", start + "cook.json", cwd=folder)
        sources = sorted(each["source"] for each in result["textures"])
        assert sources == [".../new/stone/wall.png", ".../shared/floor.png"]
        assert result["diagnostics"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_from_windows_editors_are_read(cook, encoding):
    cook.write(corridor())
    text = "\ufeff" * encoding.endswith("be") + '{\r\n"Budgets": {"Level": {"Draws": 1}},\r\n"budget": 1}\r\n'
    assert [(each["code"], each["line"]) for each in check(cook, text.encode(encoding))] == [
        ("config-unknown", 3), ("budget-exceeded", 1)]


@pytest.mark.parametrize("text, code, line, words", [
    ('{\n"search_paths": ["C:\\art"]}', "config-invalid", 2, "backslash twice"),
    ('{\n"search_paths": [\n"art\\textures"]}', "config-invalid", 3, "lone backslash"),
    ('{\n// remark\n"werror": true}', "config-invalid", 2, "no comments"),
    ('{"werror": true\n"axes": "gl"}', "config-invalid", 2, "comma"),
    ("{\n'werror': true}", "config-invalid", 2, "double quotes"),
    (b'{\n"search_paths": ["caf\xe9"]}', "config-invalid", 2, "UTF-8"),
    ('{"search_paths": ["a",\n]}', "config-invalid", 2, "delete the comma"),
    ('{"werror": true,\n}', "config-invalid", 2, "delete the comma"),
    ('{"grid":\nNaN}', "config-invalid", 2, "`NaN}`"),
    pytest.param('{"a": "]]",\n"b": ' + "[" * 1000 + "]" * 1000 + "}", "config-invalid", 2, "1000 deep", id="deep"),
    ("[]", "config-invalid", 1, "one object"),
    ("", "config-invalid", 1, "one object"),
    ('{"werror": true,\n"Werror": false}', "config-invalid", 2, "twice"),
    ('{"//": "a \\" b",\n"axes": "y-up"}', "config-invalid", 2, "source|d3d|gl"),
    ('{\n"code_page": "CP0"}', "config-invalid", 2, "code page"),
    ('{"severities": {\n"xml-syntax": "allow"}}', "config-invalid", 2, "cannot be lowered"),
    ('{"severities": {\n"door-self": 1}}', "config-invalid", 2, '"warning"'),
    ('{"budgets": {"room":\n{"triangles": "1,000"}}}', "config-invalid", 2, "whole number"),
    ('{"budgets": {"room":\n{"triangles": -1}}}', "config-invalid", 2, "whole number"),
    ('{"budgets": {\n"pak_size": "1,5 MB"}}', "config-invalid", 2, "a size such as"),
    ('{"budgets": {\n"room": 5}}', "config-invalid", 2, "must be an object"),
    ('{"budgets": {"room": {\n"triangels": 5}}}', "config-unknown", 2, "did you mean `triangles`?"),
    ('{"severities": {\n"door-slef": "error"}}', "config-unknown", 2, "did you mean `door-self`?"),
    ('{\n"colour": true}', "config-unknown", 2, "the keys here are severities"),
])
def test_a_fault_in_the_file_names_its_line_and_cause(cook, text, code, line, words):
    cook.write(corridor())
    (found,) = check(cook, text, status=int(code == "config-invalid"))
    assert (found["code"], found["file"], found["line"]) == (code, "cook.json", line) and words in found["message"]


def costly_level():
    """Three rooms in a row, with 22, 20 and 22 triangles in 2 draws each, and 8x8 textures: a; a; b."""
    files = corridor(3)
    for room, name in enumerate("aab"):
        crate = box("Crate", (10 * room + 4, 4, 0), (10 * room + 5, 5, 1), material_ref=0)
        files[f"room{room}.ase"] = ase(files[f"room{room}.ase"].split("\n", 1)[1], crate,
                                       materials=[material(bitmap=f"{name}.png")])
    return {**files, "a.png": image((1, 0, 0), (8, 8)), "b.png": image((2, 0, 0), (8, 8))}


TEXTURE_BYTES = 4 * (64 + 16 + 4 + 1)


@pytest.mark.parametrize("file", ["world.xml", "level.pak"])
@pytest.mark.parametrize("scope, key, cost, rooms", [
    ("room", "triangles", 22, [" 0", " 2"]),
    ("room", "draws", 2, [" 0", " 1", " 2"]),
    ("room", "texture_memory", TEXTURE_BYTES, [" 0", " 1", " 2"]),
    ("room_with_neighbours", "triangles", 64, [" 1"]),
    ("room_with_neighbours", "draws", 6, [" 1"]),
    ("room_with_neighbours", "texture_memory", 2 * TEXTURE_BYTES, [" 1", " 2"]),
    ("level", "triangles", 64, [""]),
    ("level", "draws", 6, [""]),
    ("level", "texture_memory", 2 * TEXTURE_BYTES, [""]),
])
def test_a_budget_may_be_met_but_not_passed(cook, file, scope, key, cost, rooms):
    cook.write(costly_level())
    cook("world.xml", "-o", "level.pak", "--texture-format", "rgba8")
    assert check(cook, {"texture_format": "rgba8", "budgets": {scope: {key: cost}}}, file=file, status=0) == []
    found = check(cook, {"texture_format": "rgba8", "budgets": {scope: {key: cost - 1}}}, file=file, status=1)
    assert [each["subject"] for each in found] == [f"{scope}.{key}{room}" for room in rooms]


def test_a_room_over_budget_is_told_where_to_start_and_may_have_its_own(cook):
    cook.write(costly_level())
    exceptions = {"0": {"triangles": 22}, "2": {"draws": 9}}
    (found,) = check(cook, {"budgets": {"room": {"triangles": 21}, "rooms": exceptions}})
    assert found["line"] == 4 and found["message"] == (
        'room "2" has 22 triangles, over the budget of 21; simplify or remove objects, '
        'starting with "Crate" (12), "Shell" (10)')
    cook("world.xml", "-o", "level.pak", *CONFIG, status=1)
    assert not (cook.folder / "level.pak").exists()
    cook("--inspect", "world.xml", *CONFIG)


def test_the_rooms_of_a_pak_use_their_budgets(cook):
    cook.write({**corridor(), "other.xml": world({"hall": "room0.ase"})})
    cook("other.xml", "-o", "other.pak")
    config = {"budgets": {"rooms": {"hall": {"draws": 9}}}}
    assert [each["code"] for each in check(cook, config)] == ["budget-unused"]
    assert check(cook, config, "other.pak") == []


def test_sizes_of_textures_and_the_pak(cook):
    cook.write(costly_level())
    cook("world.xml", "-o", "level.pak")
    size = len(cook.read("level.pak"))
    assert check(cook, {"budgets": {"texture_size": 8, "pak_size": f"{size / 1024} KiB"}}) == []
    assert check(cook, {"budgets": {"pak_size": f"{size / 1024}\u00a0KiB"}}) == []
    found = check(cook, {"budgets": {"texture_size": 7, "pak_size": size - 1}})
    assert [each["subject"] for each in found] == ["texture_size a.png", "texture_size b.png", "pak_size"]
    assert f"{size} bytes, over the budget of {size - 1} bytes" in found[2]["message"]


def test_the_worst_view_is_reported_and_may_be_capped(cook):
    cook.write(costly_level())
    view = cook.json("--check", "world.xml")["checked"][0]["worst_view"]
    camera = [f"--{key}={','.join(map(str, view[key]))}" for key in ("eye", "look")]
    assert view["triangles"] == cook.json("--visible", "world.xml", *camera)["triangles"] > 22
    assert f"draws {view['triangles']} triangles" in cook("--check", "world.xml").stdout
    assert check(cook, {"budgets": {"view_triangles": view["triangles"]}}, status=0) == []
    (found,) = check(cook, {"budgets": {"view_triangles": view["triangles"] - 1}}, status=1)
    assert found["subject"] == "view_triangles" and view["command"] in found["message"]


# ---- The baseline

GATE = ["--baseline", "known.json", "--werror"]


def inherit(cook):
    """Records 300 old findings, and returns the files."""
    files = {f"levels/prop{i}.ase": textured_box(f"C:\\lost\\{i}.tga") for i in range(298)}
    files.update({f"levels/keep/{name}": text for name, text in corridor(2, {0: [0, 1]}).items()})
    cook.write(files)
    cook("--check", "levels", *GATE, "--update-baseline")
    return files


def gate(cook, status, *arguments, **more):
    result = cook.json("--check", *(arguments or ["levels", *GATE]), status=status, **more)
    return result["totals"]["known"], [(each["code"], each["file"]) for each in result["diagnostics"]]


def test_only_new_findings_fail_however_lines_and_folders_move(cook):
    files = inherit(cook)
    cook.write({name: text.replace("\n", "\n\n") for name, text in files.items()})
    assert gate(cook, 0) == (300, [])
    shutil.copytree(cook.folder / "levels", cook.folder / "copy/levels")
    shutil.copy(cook.folder / "known.json", cook.folder / "copy")
    assert gate(cook, 0, "..", "--baseline", cook.folder / "copy/known.json", cwd="copy/levels/keep") == (300, [])

    cook.write({"levels/new.ase": files["levels/prop0.ase"]})
    assert gate(cook, 1) == (300, [("texture-missing", "levels/new.ase")])


def test_the_same_fault_on_a_second_object_of_one_name_is_new(cook):
    def export(count):
        points = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 1, 0)]
        cook.write({"levels/a.ase": ase(*[mesh("A", points, [(0, 1, 2), (1, 2, 3)])] * count)})

    for count in (1, 2):
        export(count)
        cook("--check", "levels", *GATE, "--update-baseline")
        assert gate(cook, 0) == (1, [])
        export(count + 1)
        (found,) = cook.json("--check", "levels", *GATE, status=1)["diagnostics"]
        assert found["message"].endswith(f"The baseline records {count} of these, and there are now {count + 1}")
    export(1)
    assert gate(cook, 0) == (1, [])


@pytest.mark.parametrize("budgets", [
    {"room": {"triangles": 1}}, {"level": {"draws": 1}}, {"room_with_neighbours": {"texture_memory": 1}},
    {"texture_size": 1}, {"pak_size": 1}, {"view_triangles": 1}], ids=lambda budgets: next(iter(budgets)))
def test_a_known_overrun_may_shrink_but_not_grow(cook, budgets):
    def export(size):
        crates = [box(f"Crate{i}", (4, 4, i), (5, 5, i + 0.5), material_ref=0) for i in range(size)]
        shell = box("Shell", high=(10, 10, 10), inward=True)
        cook.write({"room.ase": ase(shell, *crates, materials=[material(bitmap="a.png")]),
                    "a.png": image(size=(4 << size, 8)), "world.xml": world({0: "room.ase"})})

    config = {"baseline": "known.json", "budgets": budgets}
    export(2)
    check(cook, config, "--update-baseline", status=0)
    assert check(cook, config, status=0) == []
    export(1)
    assert check(cook, config, status=0) == []
    export(3)
    (found,) = check(cook, config, status=1)
    (record,) = json.loads(cook.read("known.json"))["known_findings"]
    assert found["message"].endswith(f"from the {record.pop('amount')} that the baseline records")
    cook("world.xml", "-o", "level.pak", *CONFIG, status=1)

    cook.write({"known.json": json.dumps({"known_findings": [record]})})
    assert [each["code"] for each in check(cook, config, "--werror", status=0)] == ["baseline-stale"]
    assert check(cook, config, "--update-baseline", status=0) == []
    export(4)
    check(cook, config, status=1)


def test_mended_findings_are_noted_and_then_dropped(cook):
    inherit(cook)
    before = cook.read("known.json").splitlines()
    cook.write({"levels/prop7.ase": ase(box())})
    (cook.folder / "levels/prop8.ase").unlink()
    assert gate(cook, 0) == (298, [("baseline-stale", "known.json")])
    cook("--check", "levels/prop7.ase", *GATE, "--update-baseline")
    assert cook.read("known.json").splitlines() == [
        line for line in before if b"prop7." not in line and b"prop8." not in line]
    assert gate(cook, 0) == (298, [])


def test_a_slip_that_stops_the_checks_mends_nothing(cook):
    cook.write(corridor(1, {0: [0]}))
    cook("--check", "world.xml", *GATE, "--update-baseline")
    cook.write({"world.xml": "<world>"})
    assert gate(cook, 1, "world.xml", *GATE) == (0, [("xml-syntax", "world.xml")])


def test_a_known_error_with_no_repair_passes_a_check_but_stops_a_cook(cook):
    cook.write({"world.xml": world({0: "absent.ase"}), "cook.json": '{"baseline": "known.json"}'})
    assert "1 would stop a cook" in cook("--check", "world.xml", *CONFIG, "--update-baseline").stdout
    cook("--check", "world.xml", *CONFIG)
    assert cook.codes("world.xml", "-o", "level.pak", *CONFIG, status=1) == ["file-missing"]


def test_a_known_error_with_a_repair_cooks(cook):
    cook.write(corridor(2, {0: [1]}))
    cook("--check", "world.xml", *GATE, "--update-baseline")
    assert cook.codes("world.xml", "-o", "level.pak", *GATE, status=0) == []
    assert cook.json("--inspect", "level.pak")["rooms"][1]["doors"] == ["0"]


def test_a_gate_that_checks_nothing_never_passes(cook):
    cook.write(corridor())
    assert gate(cook, 1, "world.xml", *GATE) == (0, [("file-missing", "known.json")])
    assert gate(cook, 1, "wrold.xml", *GATE, "--update-baseline") == (0, [("file-missing", "wrold.xml")])
    cook("--check", "world.xml", "--update-baseline", status=2)


@pytest.mark.parametrize("text", ['{"werror": true}', '{"known_findings": [{"code": 1}]}', "<<<<<<< HEAD\n"])
def test_a_file_that_is_no_baseline_is_not_overwritten(cook, text):
    cook.write({**corridor(), "known.json": text})
    assert gate(cook, 1, "world.xml", *GATE, "--update-baseline") == (0, [("config-invalid", "known.json")])
    assert cook.read("known.json") == text.encode()
