"""A run in which the user is the strategy."""

from contextlib import suppress
from typing import NoReturn

from robosim.core.errors import Crash, OutOfMoves
from robosim.core.judging.referee import judge
from robosim.core.recording.recording import Recording
from robosim.core.recording.trace import Trace
from robosim.core.recording.writer import LocalWriter
from robosim.core.running.collecting import new_robot
from robosim.core.running.ending import Ending
from robosim.core.running.rules import Rules
from robosim.core.world.grid import Direction
from robosim.core.world.model import World

NAME = "you"


class Driver:
    def __init__(self, world: World, all_goals: bool) -> None:
        self.recording = Recording(NAME, Trace(world))
        self._writer = LocalWriter(self.recording.trace)
        self._rules = Rules(allow_map=False, all_goals=all_goals)
        self._robot = new_robot(world, self._writer, self._rules, on_limit=_stop_at_limit)
        self._look_around()

    def go(self, direction: Direction) -> None:
        if self.recording.result:
            return
        with suppress(Crash, OutOfMoves):
            self._robot.move(direction)
            self._look_around()
        self._writer.flush()
        if self._robot.at_goal:
            self.recording.result = judge(NAME, self.recording.trace, self._rules, Ending())

    def _look_around(self) -> None:
        """Sense every side, so that the fog clears from the neighbouring cells."""
        for direction in Direction:
            self._robot.can_move(direction)
        self._writer.flush()


def _stop_at_limit() -> NoReturn:
    raise OutOfMoves
