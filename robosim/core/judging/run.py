"""The result of one strategy in one world."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, cast

from robosim.core.judging.explain import count, explain
from robosim.core.judging.objective import Objective
from robosim.core.recording.events import Kind
from robosim.core.recording.trace import Trace
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.rules import Rules
from robosim.core.world.grid import Cell, Mark
from robosim.core.world.model import World
from robosim.core.world.text import to_text

if TYPE_CHECKING:
    from robosim.core.judging.objective import Trail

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
    "expanded",
    "cost",
    "cheapest",
)
"""The attributes of a run that JSON and CSV results hold, after its strategy and world."""


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What a strategy did, as the referee saw it. Figures are worked out when first asked for."""

    strategy: str
    world: World
    outcome: Outcome
    rules: Rules
    objective: Objective
    trace: Trace
    ending: Ending
    trail_indexes: Trail
    moves: int

    def __repr__(self) -> str:
        return f"<Run {self.strategy} in {self.world.name}: {self.outcome}, {self.moves} moves>"

    def _repr_png_(self) -> bytes:
        """The picture that a notebook shows."""
        from robosim.core.world.picture import to_png

        caption = f"{self.strategy}: {self.outcome}, {count(self.moves, 'move')}"
        return to_png(self.world, caption, self.trail_indexes, self._path_indexes)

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

    @cached_property
    def cost(self) -> int | None:
        """The cost of the path; None unless the run is solved."""
        return self.world.route_cost(self._path_indexes) if self.outcome is Outcome.SOLVED else None

    @cached_property
    def has_route(self) -> bool:
        """Whether the world can be solved."""
        return self.objective.has_route(self.world)

    @cached_property
    def shortest(self) -> int | None:
        """Steps in the shortest path or tour; None if there is none, or if it is unknown."""
        route = self.objective.best_route(self.world, by_cost=False)
        return None if route is None else len(route) - 1

    @cached_property
    def cheapest(self) -> int | None:
        """The lowest cost of a path or tour; None if there is none, or if it is unknown."""
        route = self.objective.best_route(self.world, by_cost=True)
        return None if route is None else self.world.route_cost(route)

    @cached_property
    def cells_visited(self) -> int:
        import numpy as np

        visited = np.zeros(len(self.world.cells), bool)
        visited[self.trail_indexes] = True
        return int(np.count_nonzero(visited))

    @property
    def used_map(self) -> bool:
        """Whether it took `robot.map`, or was given the whole maze as a table."""
        return self.trace.has(Kind.TOOK_MAP) or bool(self.ending.table)

    @cached_property
    def expanded(self) -> int | None:
        """Calls of `neighbors` on `robot.map`; None if the strategy never took the map."""
        return self.trace.count(Kind.EXPANSION) if self.trace.has(Kind.TOOK_MAP) else None

    @property
    def score(self) -> float | None:
        """As the mms simulator scores a mouse, where less is better; None for other strategies."""
        return cast(float | None, self._more_figures.get("score"))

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
        return explain(self)

    def flaw(self, shortest: bool = False) -> str:
        """What is wrong with the run, in a word; or nothing. `shortest` demands the lowest cost."""
        if not self.outcome.correct:
            return self.outcome
        if shortest and self.cheapest not in (None, self.cost):
            return "detour"
        return self.objective.flaw(self)

    def summary(self) -> dict[str, object]:
        """The run as plain data, ready for JSON."""
        figures = {key: getattr(self, key) for key in KEYS} | self._more_figures
        if self.ending.called_as:
            figures["called_as"] = self.ending.called_as
        return {"strategy": self.strategy, "world": self.world.name, **figures}

    def marked_text(self) -> str:
        """The world as text, with the robot's marks on it, or its trail if it marked nothing."""
        import numpy as np

        if self.ending.table:
            return self.ending.table
        marks = np.zeros(len(self.world.cells), np.uint8)
        has_marked = False
        for events in self.trace.read_all() if self.trace.abridged_at is None else ():
            at = events.where(Kind.MARK)
            marks[events.robot[at]] = events.variant[at]
            has_marked |= len(at) > 0
        if not has_marked:
            marks[self.trail_indexes] = Mark.DEAD_END.code
            marks[self._path_indexes] = Mark.PATH.code
        return to_text(self.world, marks)

    @cached_property
    def _path_indexes(self) -> list[int]:
        return self.objective.path(self.world, self.trail_indexes)

    @cached_property
    def _more_figures(self) -> dict[str, object]:
        return self.objective.figures(self)
