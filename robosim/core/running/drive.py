"""Hand a robot to a strategy, and report how the strategy stopped."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from inspect import iscoroutine, isgenerator
from time import perf_counter
from traceback import walk_stack, walk_tb
from typing import Any, NoReturn

from robosim.core import cpython
from robosim.core.errors import Crash, OutOfMoves, ProgramError, WrongAnswer
from robosim.core.recording.writer import TraceWriter
from robosim.core.running import tracebacks
from robosim.core.running.collecting import new_robot
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.robot import Robot, RobotControls
from robosim.core.running.rules import Rules
from robosim.core.world.model import World

Strategy = Callable[[Robot], object]

NO_YIELD = (
    "a strategy must be a plain function, without `yield` or `async`: call robot.move(direction)"
    " and carry on, and the window replays each step"
)

_spare_memory = [bytes(16 * 2**20)]
"""It is freed after a `MemoryError`, so that there is room to report the error."""


class MoveLimiter:
    """Stops a strategy at the move limit, even if the strategy catches every exception."""

    def __init__(self) -> None:
        self.times_stopped = 0
        self._is_active = True
        self._earlier_tracer = sys.gettrace()

    def stop_strategy(self) -> NoReturn:
        self.times_stopped += 1
        if self.times_stopped > 1:  # The strategy caught the last exception and went on.
            for frame, _ in walk_stack(sys._getframe()):
                if frame.f_code is _attempt.__code__:
                    break
                if tracebacks.is_authors(frame.f_code.co_filename):
                    cpython.raise_at_every_line(frame, OutOfMoves, lambda: self._is_active)
        raise OutOfMoves

    def finish(self) -> None:
        self._is_active = False
        if self.times_stopped > 1:
            sys.settrace(self._earlier_tracer)


def drive(strategy: Strategy, world: World, writer: TraceWriter, rules: Rules) -> Ending:
    """Run a strategy in this process. It raises nothing but `KeyboardInterrupt`."""
    limiter = MoveLimiter()
    robot = new_robot(world, writer, rules, on_limit=limiter.stop_strategy)
    depth = rules.depth_in(world)
    with cpython.recursion_limit_of(depth), cpython.fewer_collections():
        began = perf_counter()
        ending = cpython.call_with_own_exception_state(lambda: _attempt(strategy, robot, limiter))
        seconds = perf_counter() - began
        if sys.getrecursionlimit() < depth:
            ending = replace(ending, own_recursion_limit=sys.getrecursionlimit())
    fault = Outcome.MOVE_LIMIT if limiter.times_stopped else ending.fault
    remarks: dict[str, Any] = RobotControls(robot).remarks
    return replace(ending, fault=fault, seconds=seconds, **remarks)


def _attempt(strategy: Strategy, robot: Robot, limiter: MoveLimiter) -> Ending:
    try:
        result = cpython.call_with_large_stack(strategy, robot)
        if isgenerator(result) or iscoroutine(result):
            result.close()
            raise TypeError(NO_YIELD)
        return Ending()
    except KeyboardInterrupt:
        raise
    except OutOfMoves as stop:
        places = tracebacks.authors_places(walk_tb(stop.__traceback__))
        return replace(tracebacks.ending_at(places, Outcome.MOVE_LIMIT), message=str(stop))
    except ProgramError as error:
        return Ending(Outcome.ERROR, message=str(error))
    except WrongAnswer as error:
        return Ending(Outcome.GAVE_UP, message=str(error))
    except BaseException as error:
        if isinstance(error, MemoryError):
            _spare_memory.clear()
        fault = Outcome.CRASHED if isinstance(error, Crash) else Outcome.ERROR
        return tracebacks.ending_from(error, fault)
    finally:
        limiter.finish()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Students call `random.choice` as often as `robot.random.choice`, and both should repeat.

    Load the strategy inside this block too, because its top level may draw random numbers.
    """
    state = random.getstate()
    random.seed(seed + (1 << 64))  # With the robot's own seed, the two would give equal numbers.
    try:
        yield
    finally:
        random.setstate(state)
