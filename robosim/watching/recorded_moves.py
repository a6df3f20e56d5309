"""A finished run's moves as a strategy, for when the user edits its world or adds a racer."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Self

from robosim.adapters import Adapter
from robosim.core.judging.run import Run
from robosim.core.running.drive import Strategy
from robosim.core.running.robot import Robot
from robosim.core.running.rules import Rules
from robosim.core.world.grid import DIRECTIONS
from robosim.discovery.catalog import Catalog
from robosim.discovery.isolation import OnSource


@dataclass(frozen=True)
class RecordedMoves(Adapter):
    """Makes the same moves again, whatever the world is now."""

    moves: bytes
    """The index of each move's direction."""

    @classmethod
    def of(cls, run: Run) -> Self:
        directions, _ = run.trace.moves()
        return cls(f"{run.strategy} (recorded)", None, bytes(directions[: run.moves].tolist()))

    @classmethod
    def from_spec(cls, catalog: Catalog, spec: str) -> None:
        """It cannot be named after -s."""

    def loaded(
        self, rules: Rules, on_source: OnSource | None = None
    ) -> AbstractContextManager[Strategy]:
        return nullcontext(self._repeat)

    def _repeat(self, robot: Robot) -> None:
        for index in self.moves:
            robot.move(DIRECTIONS[index])
