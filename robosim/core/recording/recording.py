"""All that passes from running a strategy to showing it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from robosim.core.recording.trace import Trace
from robosim.core.world.model import World

if TYPE_CHECKING:
    from robosim.core.judging.run import Run


class Coordinates(NamedTuple):
    """How a program's own numbers name the cells of the world."""

    pairs_begin_with_row: bool = False
    x_is_row: bool = False
    doubled: bool = False
    """Whether thin walls have become blocks, so that cell n of the world is at 2n + 1."""
    y_counts_up: bool = False
    """Whether its row 0 is the lowest one."""
    origin: int = 0
    """The number of its first row and of its first column."""


@dataclass(eq=False)
class Recording:
    """One run. Its trace and sources may grow, in another thread, until its result is set."""

    name: str
    """The name of the strategy."""
    trace: Trace
    main_file: str | None = None
    """The strategy's own file, if it has one."""
    follows_code: bool = False
    """Whether lines and calls are recorded."""
    sources: dict[str, str] = field(default_factory=dict)
    """The text of each of the strategy's files, as it was when it ran."""
    result: Run | None = None
    coordinates: Coordinates = Coordinates()  # noqa: RUF009 (it cannot be changed)
    table_id: int = 0
    """For a program that works on a table: the number of that table's value text."""
    table_name: str = ""
    shows_ends: bool = True
    """False if the start and the goal of its world mean nothing."""

    @classmethod
    def of(cls, run: Run) -> Recording:
        """A finished run, without its code."""
        return cls(run.strategy, run.trace, result=run)

    @property
    def world(self) -> World:
        return self.trace.world
