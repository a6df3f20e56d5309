"""The result of one strategy in one world."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from robosim.core.drive import Rules
from robosim.core.ending import Ending, Outcome
from robosim.core.explain import Evidence, explain
from robosim.core.grid import Cell, Mark
from robosim.core.scorecard import scorecard_of, without_walks_home
from robosim.core.text import to_text
from robosim.core.trace import Op, Trace
from robosim.core.world import World

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

KEYS = (
    "outcome",
    "explanation",
    "moves",
    "path_length",
    "shortest",
    "cells_visited",
    "used_map",
    "start",
    "width",
    "height",
    "seconds",
)
"""The attributes of a run that JSON and CSV results hold, after its strategy and world."""


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What a strategy did, as the referee saw it. Figures are worked out when first asked for."""

    strategy: str
    world: World
    outcome: Outcome
    rules: Rules
    trace: Trace
    ending: Ending
    trail_indexes: NDArray[np.int32]

    def __repr__(self) -> str:
        return f"<Run {self.strategy} in {self.world.name}: {self.outcome}, {self.moves} moves>"

    @property
    def moves(self) -> int:
        return len(self.trail_indexes) - 1

    @property
    def trail(self) -> list[Cell]:
        """Every cell that the robot stood on, in order, from the start."""
        return self.world.cells_at(self.trail_indexes.tolist())

    @property
    def path(self) -> list[Cell]:
        """The trail with its loops erased."""
        return self.world.cells_at(self._path_indexes)

    @property
    def path_length(self) -> int | None:
        """Steps in the path; None unless the run is solved."""
        return len(self._path_indexes) - 1 if self.outcome is Outcome.SOLVED else None

    @property
    def shortest(self) -> int | None:
        """Steps in the shortest path; None if there is no route."""
        route = self.world.shortest_route
        return None if route is None else len(route) - 1

    @cached_property
    def cells_visited(self) -> int:
        import numpy as np

        visited = np.zeros(len(self.world.cells), bool)
        visited[self._counted_trail] = True
        return int(np.count_nonzero(visited))

    @property
    def used_map(self) -> bool:
        return Op.MAP in self.trace.ops

    @cached_property
    def score(self) -> float | None:
        """As the mms simulator scores a mouse, where less is better; None for other strategies."""
        return scorecard_of(self.world, self.trace).score if self.rules.mouse else None

    @property
    def start(self) -> Cell:
        return self.world.start

    @property
    def width(self) -> int:
        return self.world.width

    @property
    def height(self) -> int:
        return self.world.height

    @property
    def seconds(self) -> float:
        """How long the strategy ran."""
        return self.ending.seconds

    @property
    def traceback(self) -> str:
        """The author's frames, if the strategy raised an exception."""
        return self.ending.traceback

    @cached_property
    def explanation(self) -> str:
        """What happened, in a sentence or two."""
        seen = Evidence(self.world, self.rules, self.trace, self.ending, self._counted_trail)
        return explain(self.outcome, seen, self.path_length)

    def flaw(self, shortest: bool = False) -> str:
        """What is wrong with the run, in a word; or nothing. `shortest` demands a shortest path."""
        if not self.outcome.correct:
            return self.outcome
        return "detour" if shortest and self.path_length != self.shortest else ""

    def summary(self) -> dict[str, object]:
        """The run as plain data, ready for JSON."""
        figures = {key: getattr(self, key) for key in (*KEYS, *["score"] * self.rules.mouse)}
        return {"strategy": self.strategy, "world": self.world.name, **figures}

    def marked_text(self) -> str:
        """The world as text, with the robot's chalk on it, or its trail if it chalked nothing."""
        import numpy as np

        marks = np.zeros(len(self.world.cells), np.uint8)
        chalked = False
        cursor = self.trace.beginning(self.world)
        while cursor.event < len(self.trace) and self.trace.abridged_at is None:
            events = self.trace.read(self.world, cursor, 1 << 20)
            chalk = np.flatnonzero(events.op >> 2 == Op.MARK >> 2)
            marks[events.robot[chalk]] = events.op[chalk] - Op.MARK
            chalked |= len(chalk) > 0
            cursor = events.end
        if not chalked:
            marks[self._counted_trail] = Mark.DEAD_END.code
            marks[self._path_indexes] = Mark.PATH.code
        return to_text(self.world, marks)

    @cached_property
    def _counted_trail(self) -> NDArray[np.int32]:
        """The cells that a mouse passes while it is taken back to the start count for nothing."""
        trail = self.trail_indexes
        return without_walks_home(trail, self.trace) if self.rules.mouse else trail

    @cached_property
    def _path_indexes(self) -> list[int]:
        import numpy as np

        trail = self._counted_trail
        if not (self.rules.mouse and self.outcome is Outcome.SOLVED):
            return _without_loops(trail, len(self.world.cells))
        # A mouse's path is that of its best run: from leaving the start to first meeting a goal.
        at_goal = np.isin(trail, list(self.world.goal_indexes))
        stops = np.flatnonzero(at_goal | (trail == trail[0])).tolist()
        runs = (trail[a : b + 1] for a, b in pairwise(stops) if at_goal[b] and not at_goal[a])
        distinct = {run.tobytes(): run for run in runs}.values()
        paths = (_without_loops(run, len(self.world.cells)) for run in distinct)
        return min(paths, key=len, default=[int(trail[0])])


def _without_loops(trail: NDArray[np.int32], cells: int) -> list[int]:
    """From each cell, go on as the robot did when it left that cell for the last time."""
    import numpy as np

    left_for = np.empty(cells, np.int32)
    left_for[trail[:-1]] = trail[1:]
    following = left_for.data
    cell, last = int(trail[0]), int(trail[-1])
    path = [cell]
    while cell != last:
        cell = following[cell]
        path.append(cell)
    return path
