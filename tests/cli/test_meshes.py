"""What an artist is told about a mesh, and what the grid does to a level."""

from builders import SAMPLE, ase, box, mesh
from faults_mesh import CORNERS, FACES, box_at, cube


def findings(cook, files):
    cook.write(files)
    return cook.json("--check", next(iter(files)), status=None)["diagnostics"]


def test_a_flipped_face_is_named_rather_than_its_neighbours(cook):
    [finding] = findings(cook, cube(faces=[*FACES[:5], FACES[5][::-1], *FACES[6:]]))
    assert finding["line"] == 2
    assert 'object "Box01" has 3 edges, as at MESH_FACE 5 near (0.333333, 0, 0.666667)' in finding["message"]


def test_faces_meet_by_position_and_not_by_entry(cook):
    soup = [CORNERS[corner] for face in [*FACES, FACES[3]] for corner in face]
    [finding] = findings(cook, cube(soup, [(i, i + 1, i + 2) for i in range(0, len(soup), 3)]))
    assert finding["code"] == "face-duplicate" and "MESH_FACE 12" in finding["message"]


def test_a_stray_vertex_is_given_in_the_artists_axes(cook):
    cook.write(cube([(-700, 20, 3), *CORNERS[1:]]))
    [finding] = cook.json("--check", "box.ase", "--axes", "gl")["diagnostics"]
    assert "a vertex at (-700, 20, 3)" in finding["message"]


def test_strays_do_not_hide_each_other_and_two_halves_are_not_stray(cook):
    shell = box("Shell", high=(10, 10, 10))
    strays = [box(name, (x, 0, 0), (x + 1, 1, 1)) for name, x in (("A", 900), ("B", 902), ("C", -5000))]
    assert [f["message"].split('"')[1] for f in findings(cook, {"room.ase": ase(shell, *strays)})] == ["A", "B", "C"]
    assert findings(cook, {"room.ase": ase(shell, box("Twin", (900, 0, 0), (910, 10, 10)))}) == []


def test_an_object_that_float32_flattens_says_why(cook):
    far = [[value + 1e9 for value in corner] for corner in CORNERS]
    assert "coordinates-far" in [f["code"] for f in findings(cook, {"box.ase": ase(mesh("Box01", far, FACES))})]
    assert findings(cook, box_at(30_000, 0.5)) == []


def test_the_grid_makes_a_smaller_pak_with_snapped_bounds(cook):
    cook.write({"box.ase": ase(box(low=(0.013, 0, 0), high=(1.996, 1, 1)))})
    bounds = cook.json("--inspect", "box.ase", "--grid", "0.25")["bounds"]
    assert (bounds["min"], bounds["max"]) == ([0, 0, 0], [2, 1, 1])
    cook(SAMPLE, "-o", "exact.pak")
    cook(SAMPLE, "-o", "snapped.pak", "--grid", "0.001")
    assert len(cook.read("snapped.pak")) < len(cook.read("exact.pak"))
