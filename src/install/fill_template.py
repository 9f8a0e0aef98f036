"""fill_template.py COOK TEMPLATE [NAME=VALUE...]: prints the template with each @NAME@ filled in.

The lists come from `cook --help --format json`, so the manual page and the completion follow the option table.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Record = dict[str, Any]


def roff(text: str) -> str:
    return text.replace("\\", "\\e").replace("-", "\\-")


def spellings(option: Record) -> list[str]:
    return [f"-{option['letter']}"] * bool(option["letter"]) + [f"--{option['name']}"]


def flag(command: Record) -> str:
    return f"--{command['name']}" if command["name"] else ""


def manual_fields(commands: list[Record], options: list[Record]) -> dict[str, str]:
    forms = [roff(" ".join(filter(None, ["cook", flag(command), command["usage"]]))) for command in commands]
    entries = []
    for option in options:
        takers = [flag(command) or "a cook" for command in commands if option["name"] in command["options"]]
        limit = f" For {', '.join(takers)}." if len(takers) < len(commands) else ""
        entries.append(f".TP\n\\fB{roff(', '.join(spellings(option)))}\\fR \\fI{roff(option['argument'])}\\fR\n"
                       + roff(f"{option['help']}.{limit}"))
    return {
        "SYNOPSIS": "\n.br\n".join(f".B {form}" for form in forms),
        "COMMANDS": "\n".join(f".TP\n.B {form}\n{roff(command['help'])}." for form, command in zip(forms, commands)),
        "OPTIONS": "\n".join(entries),
    }


def completion_fields(commands: list[Record], options: list[Record], codes: list[str]) -> dict[str, str]:
    def dashed(command: Record) -> str:
        return " ".join(f"--{name}" for name in command["options"])

    def action(argument: str) -> str:
        if "|" in argument or argument == "CODE":
            return f"words='{' '.join(codes if argument == 'CODE' else argument.split('|'))}'"
        if argument == "DIR":
            return "compopt -o dirnames +o default 2>/dev/null; return 0"
        return "return 0" if argument == "FILE" else "compopt +o default 2>/dev/null; return 0"

    patterns: dict[str, list[str]] = {action("CODE"): ["--explain"]}
    for option in options:
        if option["argument"]:
            patterns.setdefault(action(option["argument"]), []).extend(spellings(option))
    return {
        "VALUES": "\n    ".join(f"{' | '.join(words)}) {then} ;;" for then, words in patterns.items()),
        "FIRST_WORDS": " ".join([*map(flag, commands[1:]), dashed(commands[0])]),
        "COMMAND_OPTIONS": "\n            ".join(f"{flag(each)}) words='{dashed(each)}' ;;" for each in commands[1:]),
    }


def main() -> None:
    cook, template, *assignments = sys.argv[1:]
    table = json.loads(subprocess.check_output([Path(cook).resolve(), "--help", "--format", "json"]))
    fields = manual_fields(table["commands"], table["options"])
    fields |= completion_fields(table["commands"], table["options"], table["codes"])
    fields |= {name: roff(value) for name, _, value in (assignment.partition("=") for assignment in assignments)}
    sys.stdout.write(re.sub(r"(?:# )?@([A-Z_]+)@", lambda match: fields[match[1]], Path(template).read_text()))


if __name__ == "__main__":
    main()
