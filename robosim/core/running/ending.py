"""How a strategy stopped, before the referee has looked at where the robot is."""

import signal
from dataclasses import dataclass
from enum import StrEnum


class Outcome(StrEnum):
    SOLVED = "solved"
    NO_PATH = "no-path"
    GAVE_UP = "gave-up"
    CRASHED = "crashed"
    ERROR = "error"
    MOVE_LIMIT = "move-limit"
    TIME_LIMIT = "time-limit"
    SKIPPED = "skipped"

    @property
    def correct(self) -> bool:
        return self in (Outcome.SOLVED, Outcome.NO_PATH)


@dataclass(frozen=True)
class Ending:
    """Plain data, so that a worker can send it as JSON."""

    fault: Outcome | None = None
    """What stopped the strategy; None if it returned."""
    seconds: float = 0.0
    message: str = ""
    """For a crash or an error, what was said."""
    exception: str = ""
    """The name of the exception's class."""
    file: str = ""
    line: int = 0
    """Where the author's code had got to."""
    depth: int = 0
    """How many of the author's calls were open."""
    traceback: str = ""
    unusable: bool = False
    """Whether the strategy could not even be loaded."""
    was_about_to_write: bool = False
    """Whether it was stopped before it wrote a file, so that it can run again alone."""
    waited: float = 0.0
    """If it was stopped by the clock and not by its CPU time: after how many seconds."""
    own_recursion_limit: int = 0
    """The recursion limit, if the strategy lowered it."""
    lines: int = 0
    """If it was stopped by a limit on lines: that limit."""
    recursion_depth: int = 0
    recursive_share: float = 0
    """Under a limit on lines: how deep one function recursed, and the share of lines run so."""

    # An adapter may set the fields below, through `RobotControls.remarks`.
    called_as: str = ""
    """How the author's function was called."""
    answer: str = ""
    """What it returned, as a clause, if that was no route."""
    table: str = ""
    """Its own table, as it left it. This is shown in place of the marked maze."""
    advice: str = ""
    """Likely mistakes, which are told only if the run is not correct."""
    warning: str = ""
    """A mistake that is told after every run."""


_WINDOWS_FAULTS = {
    0xC0000005: "access violation",
    0xC0000017: "out of memory",
    0xC000001D: "illegal instruction",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
    0xC0000135: "a DLL was not found",
    0xC000013A: "interrupted",
    0xC0000374: "corrupted heap",
    0xC0000409: "aborted",
}


def describe_exit_status(status: int) -> str:
    """Why a process ended, in a few words."""
    if status < 0:
        return (signal.strsignal(-status) or f"signal {-status}").lower()
    return _WINDOWS_FAULTS.get(status, f"exit status {status}")
