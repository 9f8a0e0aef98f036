import json

from builders import ase, box, corridor
from faults import Fault

CONFIGURED = ["--check", "world.xml", "--config", "cook.json"]


def authored(attributes):
    """A cube from -1 to 1, whose smallest sphere has the radius 1.73205."""
    return {"room.ase": ase(box("Box", (-1, -1, -1), (1, 1, 1))),
            "world.xml": f'<world><room id="0" file="room.ase"><object {attributes}/></room></world>'}


def configured(text):
    return {**corridor(), "cook.json": text}


def with_baseline(doors):
    known = {"file": "world.xml", "code": "door-self", "subject": "0"}
    return {**corridor(1, doors), "known.json": json.dumps({"known_findings": [known]})}


FAULTS = [
    Fault("object-unknown", authored('name="box" margin="1"'), authored('name="Box" margin="1"')),
    Fault("bounds-too-small", authored('name="Box" sphere="0 0 0 1.732"'),
          authored('name="Box" sphere="0 0 0 1.7321"')),
    Fault("bounds-too-large", authored('name="Box" sphere="0 0 0 3.47"'), authored('name="Box" sphere="0 0 0 3.46"')),
    Fault("budget-exceeded", configured('{"budgets": {"room": {"triangles": 9}}}'),
          configured('{"budgets": {"room": {"triangles": 10}}}'), CONFIGURED),
    Fault("budget-unused", configured('{"budgets": {"rooms": {"2": {"draws": 9}}}}'),
          configured('{"budgets": {"rooms": {"1": {"draws": 9}}}}'), CONFIGURED),
    Fault("budget-unchecked", configured('{"budgets": {"view_triangles": 99}}'),
          configured('{"budgets": {"level": {"triangles": 99}}}'), ["--check", "level.pak", "--config", "cook.json"],
          prepare=lambda cook, raising: cook("world.xml", "-o", "level.pak")),
    Fault("config-invalid", configured('{"werror": true,}'), configured('{"werror": true}'), CONFIGURED),
    Fault("config-unknown", configured('{"search_path": []}'), configured('{"Search-Paths": []}'), CONFIGURED),
    Fault("baseline-stale", with_baseline({}), with_baseline({0: [0]}),
          ["--check", "world.xml", "--baseline", "known.json"]),
]
