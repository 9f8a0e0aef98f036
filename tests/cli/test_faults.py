"""Runs each code's fixture and its near miss."""

import pytest

from faults import all_faults

each_fault = pytest.mark.parametrize("fault", all_faults(), ids=lambda fault: fault.code)


def findings(cook, fault, raising):
    files = fault.raises if raising else fault.near_miss
    cook.write(files)
    if fault.prepare:
        fault.prepare(cook, raising)
    command = (not raising and fault.near_miss_command) or fault.command
    if not command:
        level = "world.xml" if "world.xml" in files else next(name for name in files if name.lower().endswith(".ase"))
        command = [level, "-o", "level.pak", "--deny", fault.code]
    return [found for found in cook.json(*command, status=None)["diagnostics"] if found["code"] == fault.code]


@each_fault
def test_the_fixture_raises_its_code(cook, fault):
    found = findings(cook, fault, True)
    assert found and found[0]["message"]


@each_fault
def test_the_near_miss_does_not(cook, fault):
    assert findings(cook, fault, False) == []
