"""The sample stays small, sound, and a tour of the features."""

from builders import SAMPLE


def test_it_is_small_and_raises_nothing(cook):
    assert sum(path.stat().st_size for path in SAMPLE.parent.rglob("*")) < 2_000_000
    assert cook.codes("--check", SAMPLE, status=0) == []


def test_its_doors_are_its_openings(cook):
    cook(SAMPLE, "-o", "level.pak")
    level = cook.json("--inspect", "level.pak")
    doors = {room["id"]: "".join(room["doors"]) for room in level["rooms"]}
    assert doors == {"0": "134", "1": "023", "2": "13", "3": "0124", "4": "03"}
    linked = {(room, other) for room in doors for other in doors[room] if room < other}
    assert {tuple(opening["rooms"]) for opening in level["openings"]} == linked
    assert {texture["format"] for texture in level["textures"]} == {"bc1", "bc5", "bc7"}
