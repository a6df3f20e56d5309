"""Stop a strategy at the move limit."""

import sys
from traceback import walk_stack
from types import CodeType, FrameType
from typing import NoReturn

from robosim.core import frames
from robosim.core.errors import OutOfMoves


class Brake:
    """It stops even a strategy that catches every exception."""

    def __init__(self, boundary: CodeType) -> None:
        """`boundary` is the code that calls the strategy: frames outside it are left alone."""
        self._boundary = boundary
        self.pulls = 0
        self.held = True
        self._tracer = sys.gettrace()

    def pull(self) -> NoReturn:
        self.pulls += 1
        if self.pulls > 1:  # The last one was swallowed.
            for frame, _ in walk_stack(sys._getframe()):
                if frame.f_code is self._boundary:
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

    def __init__(self, brake: Brake, frame: FrameType) -> None:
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
