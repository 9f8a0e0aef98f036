"""For each diagnostic code, a level that raises it and a near miss that does not.

Each faults_*.py beside this file has a list named FAULTS, and test_faults.py runs them all.
"""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Callable, Optional


@dataclass
class Fault:
    code: str
    raises: dict  # {path: text or bytes}
    near_miss: dict
    # By default, the folder's world.xml, or else its first ASE file, is checked with the code switched on.
    command: Optional[list] = None
    near_miss_command: Optional[list] = None  # when it differs from `command`
    prepare: Optional[Callable] = None  # prepare(cook, raising) runs after the files are written


def all_faults():
    modules = sorted(path.stem for path in Path(__file__).parent.glob("faults_*.py"))
    return [fault for module in modules for fault in import_module(module).FAULTS]
