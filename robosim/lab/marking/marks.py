"""A student's mark, with all that is needed to explain it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from robosim.lab.failures import Failure
from robosim.lab.messages import ReplayReport
from robosim.lab.submissions.submission import Submission

FLAWS = {
    "gave-up": "The code returned without reaching the goal, while a route was still possible.",
    "crashed": "The code told the robot to move where there is a wall.",
    "error": "Python raised an exception, and the run ended there.",
    "move-limit": "The robot was still moving when it reached the limit on moves.",
    "time-limit": "The code ran for too long, so it was stopped.",
    "skipped": "These mazes were not tried, because the ones before them ran out of time.",
    "detour": "The robot reached the goal, but not by the shortest or cheapest path.",
    "wandered": "The robot made more moves than are allowed.",
    "searched too much": "The search expanded more cells than are allowed.",
    "not recursive": "The search was not done by recursion.",
}
"""What each kind of failure means."""


@dataclass(frozen=True)
class FailureKind:
    """All the failures of one kind in one group."""

    flaw: str
    """One of `FLAWS`."""
    count: int
    world: str
    explanation: str
    """The name of the smallest maze in which it happened, and what happened there."""


class GroupMark(NamedTuple):
    name: str
    demands: str
    """What the group asks for, in whole sentences."""
    points: float
    most_points: float
    """The groups' `most_points` add up to 100."""
    passed: int
    total: int
    """How many mazes it has."""
    failures: tuple[FailureKind, ...]
    remark: str = ""
    """Why the points are fewer than the mazes that were passed would give, if they are."""


class Mark(NamedTuple):
    submission: Submission
    groups: tuple[GroupMark, ...] | None
    """None if marking was interrupted first. With nothing to run, each group has 0 points."""
    notes: tuple[str, ...] = ()
    """The submission's notes, and those from marking, such as why the file does not import."""
    used_map: bool = False
    failure: Failure | None = None
    """The smallest failing maze."""
    replay: ReplayReport | None = None
    """The replay of `failure`, if one was recorded."""

    @property
    def score(self) -> int | None:
        """From 0 to 100. It is rounded down, so 100 means that nothing failed."""
        if self.groups is None:
            return None
        return math.floor(round(sum(group.points for group in self.groups), 6))
