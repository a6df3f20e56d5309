"""What the worker for a whole program is asked to do."""

from dataclasses import dataclass

from robosim.adapters.script import Script
from robosim.core.running.rules import Rules


@dataclass(frozen=True)
class ProgramJob:
    script: Script
    rules: Rules
    captures_output: bool = False
    """Whether its standard output goes to a file that the parent reads."""
    earlier_input: tuple[bytes, ...] | None = None
    """What it reads in place of standard input, when it runs again."""
