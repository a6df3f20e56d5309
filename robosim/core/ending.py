"""How a strategy stopped, before the referee has looked at where the robot is."""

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
