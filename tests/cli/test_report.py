"""cook --report"""

import base64
import io
from xml.etree import ElementTree

from PIL import Image

from builders import SAMPLE, ase, box, corridor, world


def report(cook, level, **options):
    """The page, which is also well-formed XML but for its script."""
    cook("--report", level, "-o", "report.html", **options)
    text = cook.read("report.html").decode()
    return ElementTree.fromstring(text[: text.index("<script>")] + text[text.index("</script>") + len("</script>"):])


def classed(page, name):
    return [element for element in page.iter() if name in element.get("class", "").split()]


def test_the_sample_has_every_section_and_needs_no_network(cook):
    page = report(cook, SAMPLE)
    assert [heading.text for heading in page.iter("h2")] == ["Map", "Findings", "Bytes", "Rooms", "Textures"]
    assert (len(classed(page, "floor")), len(classed(page, "door"))) == (5, 7)
    assert len(classed(page, "opening")) == len(cook.json("--inspect", SAMPLE).get("openings", []))
    assert not classed(page, "fault")
    ids = {element.get("id") for element in page.iter()}
    assert all(link.get("href")[1:] in ids for link in page.iter("a") if link.get("href"))
    pictures = [Image.open(io.BytesIO(base64.b64decode(img.get("src").split(",")[1]))) for img in page.iter("img")]
    assert len(pictures) == 1 + 5 + len(cook.json("--inspect", SAMPLE)["textures"])
    assert all(len(picture.getcolors(1 << 24)) > 100 for picture in pictures[:6])


def test_a_pak_gives_the_same_pictures_as_its_sources(cook):
    cook(SAMPLE, "-o", "level.pak")
    pak, sources = ([img.get("src") for img in report(cook, level).iter("img")] for level in ("level.pak", SAMPLE))
    assert pak == sources


def test_faults_are_marked_on_their_rooms_and_doors(cook):
    cook.write(corridor(3, doors={0: [1], 1: [2], 2: [1]}))
    (cook.folder / "room2.ase").unlink()
    page = report(cook, "world.xml", status=1)
    graph = page.findall(".//svg")[1]
    (door,) = [mark for mark in graph.iter("a") if mark.find("path[@class='fault error']") is not None]
    assert door.find("title").text.startswith("door-one-way: ")
    assert page.find(f".//li[@id='{door.get('href')[1:]}']/code").text == "world.xml:6"
    assert [label.get("href") for label in graph.findall("a[@class='label error']")] == ["#room-2"]


def test_a_meant_one_way_door_is_an_arrow(cook):
    files = corridor(doors={0: [1]})
    cook.write({**files, "world.xml": files["world.xml"].replace('to="1"', 'to="1" one_way="true"')})
    assert len(classed(report(cook, "world.xml"), "one-way")) == 1


def test_stacked_rooms_get_labels_apart(cook):
    floors = {f"{i}.ase": ase(box("Shell", (0, 0, 5 * i), (9, 9, 5 * i + 4), inward=True)) for i in range(12)}
    cook.write({**floors, "world.xml": world({name: name for name in floors})})
    plan = report(cook, "world.xml").find(".//svg")
    assert len({label.get("transform") for label in classed(plan, "label")}) == 12


def test_names_stay_text(cook):
    name = "</title><img src=x onerror='alert(1)'>\"&amp;"
    cook.write({"room.ase": ase(box("\x1b[2J", material_ref=7))})
    cook.write({"world.xml": world({name: "room.ase"}, {name: [name]})})
    page = report(cook, "world.xml")
    assert page.find(".//article/h3").text.strip() == name
    assert not any("onerror" in element.attrib for element in page.iter())
    assert b"\x1b" not in cook.read("report.html")


def test_an_unreadable_world_writes_nothing(cook):
    cook.write({"world.xml": "<world>"})
    cook("--report", "world.xml", "-o", "report.html", status=1)
    assert not (cook.folder / "report.html").exists()


def test_a_model_that_is_missing_does_not_stop_the_report(cook):
    cook.write({"room.ase": ase(box(low=(900, 0, 0), high=(909, 9, 9), inward=True)),
                "world.xml": '<world><model id="crate" file="absent.ase"/><room id="0" file="room.ase">'
                             '<instance model="crate" margin="1"/></room></world>'})
    assert len(list(report(cook, "world.xml", status=1).iter("img"))) == 2
    assert cook.codes("--report", "world.xml", "-o", "report.html") == ["file-missing"]


def test_a_pak_is_held_to_its_budgets(cook):
    cook.write({**corridor(), "cook.json": '{"budgets": {"level": {"triangles": 19}}}'})
    cook("world.xml", "-o", "level.pak")
    cook("--report", "level.pak", "-o", "report.html", "--config", "cook.json", status=1)
    assert b"over the budget of 19" in cook.read("report.html")
