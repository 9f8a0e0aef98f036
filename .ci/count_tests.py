"""Adds up the single tests in the logs that Meson and pytest left in some build folders."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

CMOCKA_OUTCOMES = {"OK": "passed", "FAILED": "failed", "SKIPPED": "skipped"}


def meson_outcomes(log: Path) -> Iterator[str]:
    for line in log.read_text().splitlines():
        program = json.loads(line)
        marks = re.findall(r"^\[ +(OK|FAILED|SKIPPED) +\] \S+$", program["stdout"], re.MULTILINE)
        outcomes = [CMOCKA_OUTCOMES[mark] for mark in marks]
        yield from outcomes
        # A program that crashed or leaked fails without naming a test. One that is not cmocka's is a single test.
        if program["result"] not in ("OK", "SKIP"):
            if "failed" not in outcomes:
                yield "failed"
        elif not outcomes:
            yield "passed" if program["result"] == "OK" else "skipped"


def pytest_outcomes(log: Path) -> Iterator[str]:
    for case in ElementTree.parse(log).iter("testcase"):
        tags = {child.tag for child in case}
        yield "failed" if tags & {"failure", "error"} else "skipped" if "skipped" in tags else "passed"


def main() -> int:
    counts: Counter[str] = Counter()
    for folder in sys.argv[1:]:
        for name, outcomes in (("testlog.json", meson_outcomes), ("pytest.xml", pytest_outcomes)):
            log = Path(folder, "meson-logs", name)
            found = Counter(outcomes(log)) if log.exists() else Counter()
            if not found:
                print(f"{log} records no test")
            counts += found or Counter(failed=1)
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
