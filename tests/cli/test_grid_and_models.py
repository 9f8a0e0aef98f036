"""--grid is in the level's units, so it snaps rooms and leaves models alone."""

from builders import ase, box, world


def test_a_small_model_that_is_scaled_up_keeps_its_shape(cook):
    placed = '<room id="0" file="box.ase"><instance model="m" scale="8 8 8"/></room>'
    cook.write({"box.ase": ase(box(high=(1.25, 1.25, 0.25))),
                "world.xml": world({}, inside=f'<model id="m" file="box.ase"/>{placed}')})
    for _ in ("cold", "warm"):
        objects = cook.json("--inspect", "world.xml", "--grid", "1", "--cache", "cache")["rooms"][0]["objects"]
        assert [each["bounds"]["max"] for each in objects] == [[1, 1, 0], [10, 10, 2]]


def test_a_room_that_the_grid_empties_says_so(cook):
    cook.write({"box.ase": ase(box())})
    assert "give --grid a smaller step" in cook("box.ase", "-o", "level.pak", "--grid", "100", status=1).stderr
