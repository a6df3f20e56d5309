"""The messages between a batch and its processes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from robosim.adapters import Adapter
from robosim.core.judging.run import Run
from robosim.core.world.model import World
from robosim.lab.tester import Requirements

Row = dict[str, Any]
"""`Run.summary()`."""


class BatchConfig(NamedTuple):
    """The settings that are the same for a whole batch."""

    requirements: Requirements
    folders: list[Path]
    reading: Mapping[str, Any]
    """The user's start, goal and wall."""
    shrink: bool = False
    """Whether each task ends by shrinking a failure."""
    failures_kept: int = 0
    """How many failed runs of a task are sent back whole, to be drawn."""
    observed: bool = False
    """Whether every run is sent back whole, for plugins that observe."""
    class_folder: Path | None = None
    """The folder of the submissions, if each strategy is to run in a private copy of its own."""


class Task(NamedTuple):
    strategy_number: int
    strategy: Adapter
    worlds: list[tuple[int, str | World]]
    """Each world, with its number in the batch."""
    skip_all: bool = False
    """Whether the strategy has timed out so often already that these are all skipped."""


class ReplayTask(NamedTuple):
    """Record a failure with its code, and answer with a `ReplayReport`."""

    strategy: Adapter
    failure: Run


class ReplayReport(NamedTuple):
    html: str
    """The element that plays it, from `robosim.page.replay_element`."""
    remark: str
    """`RecordedFailure.remark`."""


class Result(NamedTuple):
    world: int
    row: Row | None
    flaw: str
    """`Run.flaw`; or, without a row, why the world could not be read."""
    run: Run | None = None


class Report(NamedTuple):
    results: list[Result]
    finished: bool = False
    shrunk: Run | None = None
