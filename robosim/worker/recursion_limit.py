"""Give a traced program the recursion limit that it would have under plain Python."""

import sys
from collections.abc import Callable
from operator import index
from traceback import walk_stack
from types import FrameType
from typing import Any

_ROOM_FOR_THE_TRACER = 100
_LARGEST_LIMIT = 2**31 - 1


class RecursionLimit:
    """Our own calls, below the program's and above them, do not count towards its limit.

    When the program reaches its limit, tracing stops, and Python itself decides what happens.
    """

    def __init__(self, on_stop: Callable[[], object]) -> None:
        """Make it after tracing has begun, and just before the program's first line."""
        self._on_stop, self._tracer = on_stop, sys.gettrace()
        self._set_real_limit, self._limit = sys.setrecursionlimit, sys.getrecursionlimit()
        self._calls_below = 0
        self._room = _ROOM_FOR_THE_TRACER
        self._calls_until_check = 0
        vars(sys).update(getrecursionlimit=lambda: self._limit, setrecursionlimit=self._set)
        sys.settrace(self._on_first_call)

    def _set(self, limit: int, /) -> None:
        if not 1 <= index(limit) <= _LARGEST_LIMIT:
            self._set_real_limit(limit)  # This raises the usual error.
        self._set_real_limit(min(limit + self._calls_below + self._room, _LARGEST_LIMIT))
        self._limit, self._calls_until_check = limit, 0

    def _on_first_call(self, frame: FrameType, event: Any, value: object) -> Any:
        if frame.f_code.co_name != "<module>":
            return None
        self._calls_below = _depth_of(frame) - 1
        if sys.version_info < (3, 12):  # Then `exec` counts too, and so does running our module.
            self._calls_below += 2
        self._set(self._limit)
        sys.settrace(self._on_call)
        return self._on_call(frame, event, value)

    def _on_call(self, frame: FrameType, event: Any, value: object) -> Any:
        self._calls_until_check -= 1
        if self._calls_until_check <= 0:
            # Measuring the depth is slow, and each call adds at most one to it.
            self._calls_until_check = self._limit + self._calls_below - _depth_of(frame) - 10
            if self._calls_until_check <= 0:
                self._stop_tracing()
                return None
        return self._tracer(frame, event, value) if self._tracer else None

    def _stop_tracing(self) -> None:
        self._on_stop()
        sys.settrace(None)
        self._room = 0
        self._set(self._limit)


def _depth_of(frame: FrameType) -> int:
    return sum(1 for _ in walk_stack(frame))
