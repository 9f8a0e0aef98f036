"""Runs each code's fixture and its near miss."""

import pytest

from faults import all_faults

STOPS_A_COOK = ("fatal", "usage", "system")

each_fault = pytest.mark.parametrize("fault", all_faults(), ids=lambda fault: fault.code)


def findings(cook, fault, raising):
    files = fault.raises if raising else fault.near_miss
    cook.write(files)
    if fault.prepare:
        fault.prepare(cook, raising)
    command = (not raising and fault.near_miss_command) or fault.command
    if not command:
        level = "world.xml" if "world.xml" in files else next(name for name in files if name.lower().endswith(".ase"))
        command = ["--check", level, "--deny", fault.code]
    return cook.json(*command, status=None)["diagnostics"]


def test_every_code_has_a_fixture_and_a_near_miss(cook):
    codes = {entry["code"] for entry in cook.json("--explain")["codes"]}
    assert codes == {fault.code for fault in all_faults()}


@each_fault
def test_the_fixture_raises_its_code(cook, fault):
    found = [each for each in findings(cook, fault, True) if each["code"] == fault.code]
    assert found and found[0]["message"]


@each_fault
def test_the_near_miss_does_not(cook, fault):
    # One that stopped early, on an error with no repair, would prove nothing.
    fatal = {entry["code"] for entry in cook.json("--explain")["codes"] if entry["level"] in STOPS_A_COOK}
    assert [each for each in findings(cook, fault, False) if each["code"] in fatal | {fault.code}] == []
