"""The robot for --all-goals. It is a class of its own, so that other runs are not slowed."""

from collections.abc import Callable
from typing import NoReturn

from robosim.core.recording.events import Kind
from robosim.core.recording.writer import TraceWriter
from robosim.core.running import robot
from robosim.core.running.rules import Rules
from robosim.core.world.grid import Cell, Direction
from robosim.core.world.model import World


class Robot(robot.Robot):  # Authors see the name of the class, in errors and among variables.
    """A robot that collects each goal as it enters it."""

    __slots__ = ("_goals_left", "_left_as_cells")

    def __init__(
        self, world: World, writer: TraceWriter, rules: Rules, on_limit: Callable[[], NoReturn]
    ) -> None:
        super().__init__(world, writer, rules, on_limit)
        self._goals_left = set(world.goal_indexes - {self._at})
        self._left_as_cells: frozenset[Cell] | None = None
        writer.record(Kind.ALL_GOALS)

    @property
    def at_goal(self) -> bool:
        """Whether no goal is left."""
        return not self._goals_left

    @property
    def goals(self) -> frozenset[Cell]:
        """The goals that are still to be visited."""
        if self._left_as_cells is None:
            self._left_as_cells = frozenset(self._world.cells_at(self._goals_left))
        return self._left_as_cells

    def move(self, direction: Direction) -> None:
        super().move(direction)
        if self._at in self._goals_left:
            self._goals_left.remove(self._at)
            self._left_as_cells = None


def new_robot(
    world: World, writer: TraceWriter, rules: Rules, on_limit: Callable[[], NoReturn]
) -> robot.Robot:
    """The kind of robot that the rules ask for."""
    kind = Robot if rules.all_goals else robot.Robot
    return kind(world, writer, rules, on_limit)
