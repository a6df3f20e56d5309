"""A run in which the user is the strategy."""

from contextlib import suppress
from typing import NoReturn

from robosim.core.drive import Rules
from robosim.core.ending import Ending
from robosim.core.errors import Crash, OutOfMoves
from robosim.core.grid import Direction
from robosim.core.referee import judge
from robosim.core.robot import Robot
from robosim.core.run import Run
from robosim.core.tape import LocalTape
from robosim.core.trace import Trace
from robosim.core.world import World

NAME = "you"


class Driver:
    def __init__(self, world: World) -> None:
        self.trace = Trace()
        self.run: Run | None = None
        self._world = world
        self._tape = LocalTape(self.trace)
        most = Rules().moves_in(world)
        self._robot = Robot(
            world, self._tape, seed=0, max_moves=most, allow_map=False, on_limit=_tire
        )
        self._look_around()

    def go(self, direction: Direction) -> None:
        if self.run:
            return
        with suppress(Crash, OutOfMoves):
            self._robot.move(direction)
            self._look_around()
        self._tape.flush()
        if self._robot.at_goal:
            self.run = judge(NAME, self._world, Rules(), self.trace, Ending())

    def stop(self) -> None:
        """There is no process to end."""

    def _look_around(self) -> None:
        """So that fog lifts from the cells next door."""
        for direction in Direction:
            self._robot.can_move(direction)
        self._tape.flush()


def _tire() -> NoReturn:
    raise OutOfMoves
