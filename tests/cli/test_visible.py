"""cook --visible"""

import pytest

from builders import ase, box, corridor, image, material, mesh, world
from houses import DOOR, row, wall

FIVE_DOORS = {"A": "BC", "B": "AC", "C": "ABD", "D": "CE", "E": "D"}


def visible(cook, eye, look=None, *options):
    return cook.json("--visible", "world.xml", "--eye", eye, *(["--look", look] if look else []), *options)


def verdict(cook, name, *arguments):
    [only] = visible(cook, *arguments, "--object", name)["verdicts"]
    assert only["drawn"] == (only["verdict"] == "drawn") and name in only["message"]
    return only["verdict"]


def closed_rooms(boxes, doors=None, **more):
    files = {f"{name}.ase": ase(box("Shell", low, high, inward=True)) for name, (low, high) in boxes.items()}
    return {**files, "world.xml": world({name: f"{name}.ase" for name in boxes}, doors, **more)}


def five_rooms(**more):
    boxes = {name: ((11 * i, 0, 0), (11 * i + 10, 10, 10)) for i, name in enumerate("ABCDE")}
    return closed_rooms(boxes, FIVE_DOORS, **more)


@pytest.mark.parametrize("depth, rooms", [(1, "B"), (2, "ABC"), (3, "ABCD"), (4, "ABCDE"), (99, "ABCDE")])
def test_depth_counts_rooms(cook, depth, rooms):
    cook.write(five_rooms())
    seen = visible(cook, "16,5,5", None, "--cull", "depth", "--depth", depth)
    assert (seen["room"], seen["rooms"]) == ("B", list(rooms))
    assert (seen["objects"], seen["triangles"]) == (len(rooms), 12 * len(rooms))


def test_the_world_s_depth_is_the_default(cook):
    cook.write(five_rooms(attributes='depth="2"'))
    assert visible(cook, "16,5,5")["rooms"] == ["A", "B", "C"]
    assert visible(cook, "16,5,5", None, "--cull", "doors")["rooms"] == ["B"]
    assert visible(cook, "16,5,5", "17,5,5", "--cull", "frustum")["rooms"] == list("BCDE")
    assert visible(cook, "16,5,5", "17,5,5", "--cull", "none")["rooms"] == list("ABCDE")


def test_the_walk_goes_on_through_a_room_outside_the_frustum(cook):
    cook.write(five_rooms(attributes='depth="3"'))
    # C is then reached by way of A, which is behind the camera.
    assert visible(cook, "16,5,5", "17,5,5", "--shut", "B:C")["rooms"] == ["B", "C"]


def test_outside_every_room_the_frustum_is_drawn(cook):
    cook.write(five_rooms(attributes='depth="1"'))
    seen = visible(cook, "27,5,40", "27,5,0")
    assert (seen["room"], seen["rooms"]) == (None, list("ABCDE"))
    assert visible(cook, "27,5,40", "27,5,80")["rooms"] == []


@pytest.mark.parametrize("options", [["--depth", "1"], []], ids=str)
def test_between_two_boxes_both_rooms_are_drawn(cook, options):
    cook.write(row([DOOR], gap=0.1))
    assert visible(cook, "10.05,5,2", None, *options)["rooms"] == ["0", "1"]


def test_a_ring_of_overlapping_rooms_is_drawn_once(cook):
    boxes = {"0": ((0, 0, 0), (12, 10, 9)), "1": ((8, 0, 0), (20, 10, 9)),
             "2": ((10, 10, 0), (20, 20, 9)), "3": ((0, 10, 0), (10, 20, 9))}
    cook.write(closed_rooms(boxes, {0: [1, 3], 1: [0, 2], 2: [1, 3], 3: [2, 0]}))
    seen = visible(cook, "9,5,5", None, "--depth", 1000000)
    assert (seen["rooms"], seen["objects"]) == (["0", "1", "2", "3"], 4)


def test_the_room_is_that_of_the_floor_then_the_smallest_box(cook):
    cook.write(closed_rooms({"hall": ((0, 0, 0), (30, 30, 30)), "booth": ((5, 5, 10), (15, 15, 20))}))
    assert [visible(cook, eye)["room"] for eye in ("10,10,5", "10,10,15", "10,10,25")] == ["hall", "booth", "hall"]
    gallery = box("Gallery", (0, 0, 12), (10, 30, 13))
    cook.write({"hall.ase": ase(box("Shell", (0, 0, 0), (30, 30, 30), inward=True), gallery)})
    assert [visible(cook, eye)["room"] for eye in ("8,10,15", "12,10,15")] == ["hall", "booth"]
    cook.write({"hall.ase": ase(box("Shell", (0, 0, 0), (30, 30, 30), inward=True, without=[0])),
                "booth.ase": ase(box("Shell", (5, 5, 10), (15, 15, 20), inward=True, without=[0]))})
    assert visible(cook, "10,10,15")["room"] == "booth"


def test_a_pipe_from_the_next_room_is_drawn(cook):
    cook.write(row([DOOR], inside={0: box("Pipe", (2, 8, 8), (18, 8.2, 8.2))}))
    assert verdict(cook, "Pipe", "13,5,5", "20,8,8") == "drawn"


def test_an_object_shows_through_the_second_window(cook):
    cook.write(row([(1, 2, 4, 6), (8, 9, 4, 6)], inside={1: box("Vase", (12, 9.2, 4.8), (12.4, 9.6, 5.2))}))
    assert verdict(cook, "Vase", "2,5,5", "10,5,5") == "drawn"
    assert visible(cook, "2,5,5", "10,5,5")["objects"] == 6  # each once, but for the wall behind the camera


@pytest.mark.parametrize("x", [9.9, 9.999, 10, 10.001])
@pytest.mark.parametrize("look", ["20,5,2", "0,5,2", "10,9,2", "10.5,0,0"])
def test_nothing_is_lost_in_a_doorway(cook, x, look):
    crates = {i: box("Crate", (10 * i + 0.5, 7, 0), (10 * i + 9.5, 8, 3)) for i in range(2)}
    cook.write(row([DOOR], inside=crates))
    for cull in ("doors", "none"):
        cook("--preview", "world.xml", "-o", f"{cull}.png", "--size", "160x90", "--eye", f"{x},5,2", "--look", look,
             "--cull", cull)
    assert cook.read("doors.png") == cook.read("none.png")


def test_it_says_why(cook):
    things = {1: box("Ahead", (15, 4.8, 1), (15.4, 5.2, 1.4)) + box("Aside", (12, 9, 1), (12.4, 9.4, 1.4)),
              2: box("Beyond", (25, 5, 1), (25.4, 5.4, 1.4))}
    cook.write(row([DOOR], [(0, 1, 9, 10)], inside=things))
    camera = ("2,5,2", "10,5,2")
    verdicts = [verdict(cook, name, *camera) for name in ("Ahead", "Aside", "Beyond")]
    assert verdicts == ["drawn", "outside-openings", "room-unseen"]
    assert verdict(cook, "Ahead", "2,5,2", "0,5,2") == "outside-frustum"
    assert verdict(cook, "Beyond", *camera, "--depth", 2) == "room-too-deep"
    assert verdict(cook, "Ahead", *camera, "--shut", "1:0") == "room-unseen"
    assert cook("--visible", "world.xml", "--eye", "2,5,2", "--look", "10,5,2", "--object", "Aside").stdout == (
        "room       0\n"
        "cull       doors\n"
        "rooms      0, 1\n"
        "objects    6 of 12\n"
        "triangles  44\n"
        '"Aside" in room "1" is not drawn: its room shows, but not the part where it is\n')


def test_a_shut_door_hides_the_room_across_a_gap(cook):
    cook.write(row([DOOR], gap=0.3))
    assert visible(cook, "2,5,2", "10,5,2", "--shut", "0:1")["rooms"] == ["0"]


@pytest.mark.parametrize("leaf, rooms", [
    (material("oak"), ["0"]),
    (material("glass", inside="*MATERIAL_TRANSPARENCY 0.5\n"), ["0", "1"]),
    (material("grille", "grille.png"), ["0", "1"]),
], ids=["opaque", "glass", "alpha"])
def test_only_what_is_opaque_hides(cook, leaf, rooms):
    pane = wall("Leaf", 10, -1, y=DOOR[:2], z=DOOR[2:], material_ref=1)
    cook.write({**row([DOOR], inside={0: pane}, materials=[material(), leaf]), "grille.png": image((9, 9, 9, 100))})
    assert visible(cook, "2,5,2", "10,5,2")["rooms"] == rooms
    assert visible(cook, "18,5,2", "10,5,2")["rooms"] == ["0", "1"]


@pytest.mark.parametrize("depth, drawn", [(0, True), (0.1, False)])
def test_a_wall_that_grazes_the_surface_in_front_of_it_is_drawn(cook, depth, drawn):
    """Beside the fold it is so close behind that rounding lets it win the depth test."""
    points = [(x, y, z) for x, y in [(7.8, 0), (8, 5), (7.8, 10)] for z in (0, 10)]
    fold = mesh("Fold", points, [(0, 1, 3), (3, 2, 0), (2, 3, 5), (5, 4, 2)])
    cook.write(row([], inside={0: fold + wall("Behind", 8 + depth, -1)}))
    assert (verdict(cook, "Behind", "2,5,2", "8,5,2") == "drawn") == drawn


def test_a_moving_object_hides_nothing(cook):
    files = row([DOOR], inside={0: wall("Leaf", 10, -1, y=DOOR[:2], z=DOOR[2:])})
    xml = files["world.xml"].replace('"room0.ase"/>', '"room0.ase"><object name="Leaf" bounds="dynamic"/></room>')
    cook.write({**files, "world.xml": xml})
    seen = visible(cook, "2,5,2", "10,5,2")
    assert (seen["rooms"], seen["diagnostics"]) == (["0", "1"], [])


@pytest.mark.parametrize("scale, rooms", [("1 1 1", ["0"]), ("1 -1 1", ["0"]), ("-1 1 1", ["0", "1"])])
def test_an_instance_hides_with_its_front(cook, scale, rooms):
    files = corridor(inside='<model id="screen" file="screen.ase"/>')
    placed = f'"room0.ase"><instance model="screen" position="9 5 0" scale="{scale}"/></room>'
    cook.write({**files, "screen.ase": ase(wall("Screen", 0, -1, y=(-5, 5))),
                "world.xml": files["world.xml"].replace('"room0.ase"/>', placed)})
    assert visible(cook, "2,5,2", "10,5,2")["rooms"] == rooms


def test_the_smallest_opening_decides_what_is_a_crack(cook):
    cook.write(row([(5, 5.01, 0, 10)]))
    assert visible(cook, "2,5,2", "10,5,2")["rooms"] == ["0", "1"]
    assert visible(cook, "2,5,2", "10,5,2", "--smallest-opening", "0.05")["rooms"] == ["0"]


@pytest.mark.parametrize("options, advice", [
    ([], "add --eye"),
    (["--eye", "1,1,1", "--look", "1,1,1"], "same point"),
    (["--eye", "1,1,1", "--cull", "depth"], "needs --depth"),
    (["--eye", "1,1,1", "--cull", "doors", "--depth", "2"], "only applies"),
    (["--eye", "1,1,1", "--shut", "0"], "ids of two rooms"),
    (["--eye", "1,1,1", "--shut", "0:2"], "share no door"),
    (["--eye", "1,1,1", "--object", "Shel"], 'did you mean "Shell"'),
])
def test_mistakes(cook, options, advice):
    cook.write(corridor(3))
    assert advice in cook("--visible", "world.xml", *options, status=2).stderr
