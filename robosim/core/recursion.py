"""Let plain recursion go as deep as a maze needs, and quickly."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from robosim.core.robot import Robot


def call_with_room(strategy: Callable[[Robot], object], robot: Robot) -> object:
    return strategy(robot)


# Python keeps frames in 16 kB blocks, which it maps and unmaps whenever a call crosses an edge, as
# a recursive strategy's calls to the robot often do. Claiming a huge frame makes it map one block
# of twice that size instead. Only the pages that are used cost any memory.
call_with_room.__code__ = call_with_room.__code__.replace(co_stacksize=1 << 21)


_recursion_lock = threading.Lock()
_recursion_limits: list[int] = []
"""The caller's own limit, then one for each run in progress."""


@contextmanager
def room_to_recurse(depth: int) -> Iterator[None]:
    """Raise the recursion limit, which all threads share, until the last run has ended."""
    with _recursion_lock:
        if not _recursion_limits:
            _recursion_limits.append(sys.getrecursionlimit())
        limit = max(depth + 200, sys.getrecursionlimit())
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
