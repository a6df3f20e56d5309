"""Hand a robot to a strategy, and report how the strategy stopped."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import iscoroutine, isgenerator
from time import perf_counter
from traceback import walk_tb

from robosim.core import frames, limits
from robosim.core.brake import Brake
from robosim.core.ending import Ending, Outcome
from robosim.core.errors import Crash, InputError, OutOfMoves, ProgramError
from robosim.core.recursion import call_with_room, room_to_recurse
from robosim.core.robot import Robot
from robosim.core.tape import Tape
from robosim.core.world import World

Strategy = Callable[[Robot], object]

NO_YIELD = (
    "a strategy must be a plain function, without `yield` or `async`: call robot.move(direction)"
    " and carry on, and the window replays each step"
)


_ballast = [bytes(16 * 2**20)]
"""Never touched, so it costs nothing; giving it up makes room to report a `MemoryError`."""


@dataclass(frozen=True)
class Rules:
    """The conditions of a run. None stands for the world's default."""

    seed: int = 0
    max_moves: int | None = None
    timeout: float | None = None
    """Seconds of CPU time. Only a worker can enforce it."""
    allow_map: bool = True
    mouse: bool = False
    """Whether it is judged as a micromouse: solved once it has reached a goal, however it ends."""
    until_goal: bool = False
    """Whether a mouse is stopped there."""

    def __post_init__(self) -> None:
        if self.max_moves is not None and self.max_moves < 0:
            raise InputError(f"the move limit cannot be negative, and is {self.max_moves}.")
        if self.timeout is not None and not self.timeout > 0:
            raise InputError(f"--timeout must be more than 0 seconds, and is {self.timeout}.")

    def moves_in(self, world: World) -> int:
        default = limits.default_max_moves(len(world.cells))
        return default if self.max_moves is None else int(self.max_moves)

    def seconds_in(self, world: World) -> float:
        return self.timeout or limits.default_timeout(len(world.cells))


def drive(strategy: Strategy, world: World, tape: Tape, rules: Rules) -> Ending:
    """Run a strategy in this process. Only Ctrl-C escapes."""
    brake = Brake(drive.__code__)
    robot = Robot(
        world,
        tape,
        seed=rules.seed,
        max_moves=rules.moves_in(world),
        allow_map=rules.allow_map,
        on_limit=brake.pull,
    )
    depth = limits.recursion_depth(world.open_count)
    with room_to_recurse(depth):
        began = perf_counter()
        ending = next(_attempt(strategy, robot, brake))
        seconds = perf_counter() - began
        if sys.getrecursionlimit() < depth:
            ending = replace(ending, own_recursion_limit=sys.getrecursionlimit())
    return replace(
        ending, fault=Outcome.MOVE_LIMIT if brake.pulls else ending.fault, seconds=seconds
    )


def _attempt(strategy: Strategy, robot: Robot, brake: Brake) -> Iterator[Ending]:
    """A generator only because one has its own exception state, which a brake may leave dirty."""
    ending = Ending()
    try:
        result = call_with_room(strategy, robot)
        if isgenerator(result) or iscoroutine(result):
            result.close()
            raise TypeError(NO_YIELD)
    except KeyboardInterrupt:
        raise
    except OutOfMoves as stop:
        places = frames.authors_places(walk_tb(stop.__traceback__))
        ending = replace(frames.ending_at(places, Outcome.MOVE_LIMIT), message=str(stop))
    except ProgramError as error:
        ending = Ending(Outcome.ERROR, message=str(error))
    except BaseException as error:
        if isinstance(error, MemoryError):
            _ballast.clear()
        fault = Outcome.CRASHED if isinstance(error, Crash) else Outcome.ERROR
        ending = frames.ending_from(error, fault)
    finally:
        brake.release()
    yield ending


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Students call `random.choice` as often as `robot.random.choice`; both should repeat.

    Load the strategy inside this block too, because its top level may draw random numbers.
    """
    state = random.getstate()
    random.seed(seed + (1 << 64))  # Not the robot's own seed, or the two would move in step.
    try:
        yield
    finally:
        random.setstate(state)
