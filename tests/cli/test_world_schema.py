"""docs/world.xsd, the examples of docs/world.md and the reader describe one language."""

import re
import subprocess
from xml.etree import ElementTree

import pytest

from builders import ROOT, SAMPLE

SCHEMA = ROOT / "docs/world.xsd"
EVERY_ELEMENT = (ROOT / "tests/fuzz/world/every_element.xml").read_text()
EXAMPLES = re.findall(r"```xml\n(.*?)```", (ROOT / "docs/world.md").read_text(), re.S)


def is_valid(text):
    status = subprocess.run(["xmllint", "--noout", "--schema", SCHEMA, "-"], input=text.encode(),
                            capture_output=True).returncode
    assert status in (0, 3)
    return status == 0


def reader_faults(cook, text):
    cook.write({"world.xml": text})
    found = cook.json("--inspect", "world.xml", status=None)["diagnostics"]
    return [each for each in found if each["code"].startswith(("xml-", "room-duplicate", "model-unknown"))]


def declared(kind):
    nodes = ElementTree.parse(SCHEMA).iter("{http://www.w3.org/2001/XMLSchema}" + kind)
    return {node.get("name") or node.get("value") for node in nodes}


@pytest.mark.parametrize("text", [EVERY_ELEMENT, SAMPLE.read_text(), *EXAMPLES], ids=len)
def test_both_accept(cook, text):
    assert is_valid(text) and reader_faults(cook, text) == []


@pytest.mark.parametrize("old, new", [
    ('depth="3"', 'depth="deep"'), (' file="hall.ase"', ""), ('id="well"', 'id="hall"'), ("1 2 0", "1 2"),
    ('"clamp"', '"repeat"'), ('model="crate"', 'model="box"'), ('"512"', '"16385"'), ("one_way", "both"),
])
def test_both_refuse(cook, old, new):
    text = EVERY_ELEMENT.replace(old, new)
    assert not is_valid(text) and reader_faults(cook, text)


def test_the_schema_and_the_manual_have_every_name_that_the_reader_has(cook):
    """Given a wrong name or value, the reader lists the right ones."""
    root = ElementTree.fromstring(EVERY_ELEMENT.encode())
    for element in list(root.iter()):
        element.attrib.update({name: "?" for name in element.attrib}, qqqqqqqqqq="")
        ElementTree.SubElement(element, "qqqqqqqqqq")
    messages = [each["message"] for each in reader_faults(cook, ElementTree.tostring(root, encoding="unicode"))]

    def listed(pattern):
        return {name for text in messages for names in re.findall(pattern, text) for name in names.split(", ")}

    attributes, choices = listed("no attribute .* it takes (.*)"), listed("must be one of (.*)")
    elements = listed("no element .* it takes (.*)") | {"world"}
    assert (elements, attributes, choices) == (declared("element"), declared("attribute"), declared("enumeration"))
    manual = (ROOT / "docs/world.md").read_text()
    assert all(f"`{name}`" in manual for name in attributes | choices | {f"<{name}>" for name in elements})
