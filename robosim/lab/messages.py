"""The messages between a batch and its processes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from robosim.core.judging.run import Run
from robosim.core.world.model import World
from robosim.lab.inputs import BatchEntry
from robosim.lab.requirements import Flaw, Requirements

Row = dict[str, Any]
"""`Run.summary()`."""


class BatchConfig(NamedTuple):
    """The settings that are the same for a whole batch."""

    requirements: tuple[Requirements, ...]
    """One for each group of worlds. Skipping in one group does not reach another."""
    folders: list[Path]
    reading: Mapping[str, Any]
    """The user's start, goal and wall."""
    group_numbers: tuple[int, ...] = ()
    group_names: tuple[str, ...] = ()
    """The group of each world, and the name of each group. With these, a task has all worlds."""
    shrink: bool = False
    """Whether each task ends by shrinking a failure."""
    failures_kept: int = 0
    """How many failed runs of a task are sent back whole, to be drawn."""
    observed: bool = False
    """Whether every run is sent back whole, for plugins that observe."""


class Task(NamedTuple):
    strategy_number: int
    entry: BatchEntry
    worlds: list[tuple[int, str | World]]
    """Each world, with its number in the batch."""
    skip_all: bool = False
    """Whether the strategy has timed out so often already that these are all skipped."""
    in_parallel: bool = False
    """Whether other tasks run at the same time."""


class ReplayTask(NamedTuple):
    """Record a failure with its code, and answer with a `ReplayReport`."""

    entry: BatchEntry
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
    """`Flaw.word`; or, without a row, why the world could not be read."""
    run: Run | None = None
    unmet_demand: str = ""


class Report(NamedTuple):
    results: list[Result]
    finished: bool = False
    shrunk: tuple[Run, Flaw] | None = None
    writes_files: bool = False
    """Whether the rest of the task was left, because the strategy must run alone."""
