"""Hand a robot to a strategy, and report how the strategy stopped."""

import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import iscoroutine, isgenerator
from time import perf_counter
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import NoReturn

from robosim.core import frames, limits
from robosim.core.ending import Ending, Outcome
from robosim.core.errors import Crash, InputError, OutOfMoves, ProgramError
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
    """Seconds. Only a worker can enforce it."""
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
    brake = _Brake()
    robot = Robot(
        world,
        tape,
        seed=rules.seed,
        max_moves=rules.moves_in(world),
        allow_map=rules.allow_map,
        on_limit=brake.pull,
    )
    with _room_to_recurse(limits.recursion_depth(world.open_count)), _seeded(rules.seed):
        began = perf_counter()
        ending = next(_attempt(strategy, robot, brake))
        seconds = perf_counter() - began
    return replace(
        ending, fault=Outcome.MOVE_LIMIT if brake.pulls else ending.fault, seconds=seconds
    )


def _attempt(strategy: Strategy, robot: Robot, brake: "_Brake") -> Iterator[Ending]:
    """A generator only because one has its own exception state, which a `_Trap` leaves dirty."""
    ending = Ending()
    try:
        result = _call_with_room(strategy, robot)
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


def _call_with_room(strategy: Strategy, robot: Robot) -> object:
    return strategy(robot)


# Python keeps frames in 16 kB blocks, which it maps and unmaps whenever a call crosses an edge, as
# a recursive strategy's calls to the robot often do. Claiming a huge frame makes it map one block
# of twice that size instead. Only the pages that are used cost any memory.
_call_with_room.__code__ = _call_with_room.__code__.replace(co_stacksize=1 << 21)


class _Brake:
    """Stops a strategy at the move limit, even one that catches every exception."""

    def __init__(self) -> None:
        self.pulls = 0
        self.held = True
        self._tracer = sys.gettrace()

    def pull(self) -> NoReturn:
        self.pulls += 1
        if self.pulls > 1:  # The last one was swallowed.
            for frame, _ in walk_stack(sys._getframe()):
                if frame.f_code is drive.__code__:
                    break
                if frames.is_authors(frame.f_code.co_filename):
                    _Trap(self, frame).set()
        raise OutOfMoves

    def release(self) -> None:
        self.held = False
        if self.pulls > 1:
            sys.settrace(self._tracer)


class _Trap:
    """A trace function that raises at every line of a frame, the `except` lines included."""

    def __init__(self, brake: _Brake, frame: FrameType) -> None:
        self._brake, self._frame, self._sprung = brake, frame, False

    def set(self) -> None:
        self._frame.f_trace = self
        sys.settrace(lambda *_: None)

    def __call__(self, frame: FrameType, event: str, arg: object) -> None:
        if event == "line":
            self._sprung = True
            del self  # Or the traceback would keep the trap alive.
            raise OutOfMoves

    def __del__(self) -> None:
        # Python discards a trace function that raises, and an outer handler may still be waiting.
        if self._sprung and self._brake.held:
            _Trap(self._brake, self._frame).set()


_recursion_lock = threading.Lock()
_recursion_limits: list[int] = []
"""The caller's own limit, then one for each run in progress."""


@contextmanager
def _room_to_recurse(depth: int) -> Iterator[None]:
    """Raise the recursion limit, which all threads share, until the last run has ended."""
    with _recursion_lock:
        if not _recursion_limits:
            _recursion_limits.append(sys.getrecursionlimit())
        limit = max(depth + 200, _recursion_limits[0])
        _recursion_limits.append(limit)
        sys.setrecursionlimit(max(_recursion_limits))
    try:
        yield
    finally:
        with _recursion_lock:
            del _recursion_limits[_recursion_limits.index(limit, 1)]
            sys.setrecursionlimit(max(_recursion_limits))
            if len(_recursion_limits) == 1:
                _recursion_limits.clear()


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Students call `random.choice` as often as `robot.random.choice`; both should repeat."""
    state = random.getstate()
    random.seed(seed + (1 << 64))  # Not the robot's own seed, or the two would move in step.
    try:
        yield
    finally:
        random.setstate(state)
