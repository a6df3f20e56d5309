"""Count the lines that an author's code runs, and stop it at a limit.

Unlike a limit on time, this gives the same result however fast or busy the computer is. It also
stops an endless loop so soon that no maze needs to be skipped.
"""

import sys
from collections.abc import Container
from dataclasses import replace
from traceback import walk_stack
from types import FrameType
from typing import Any, Self

from robosim.core import cpython
from robosim.core.running.ending import Ending, Outcome

LINES_TO_LOAD = 2_000_000
"""The limit for the top level of a file, which runs before the strategy does."""


class OutOfLines(BaseException):
    """`except Exception` does not catch it."""


class LineLimiter:
    def __init__(self, files: Container[str]) -> None:
        """Only the lines of these files count. More may be added while the code runs."""
        self._files = files
        self._stopped: Ending | None = None
        self._is_active = False
        self._last_instruction = -1
        self._on_event = self._count  # Looking a method up for every line would be slower.
        self.restart(LINES_TO_LOAD)

    def restart(self, limit: int) -> None:
        self._limit = self._left = limit
        self._open_calls: dict[int, int] = {}
        """By the `id` of each function's code, because the hash of code is slow."""
        self._deepest = self._repeated_calls = 0
        """The most open calls of one function; and how many open calls are not the first."""
        self._recursive_lines = self._left_when_recursion_began = 0

    def __enter__(self) -> Self:
        self._is_active = True
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *exception: object) -> None:
        self._is_active = False
        sys.settrace(None)

    def judged(self, ending: Ending) -> Ending:
        """The ending of the run, with what was counted."""
        if self._stopped:
            stopped = replace(self._stopped, seconds=ending.seconds, called_as=ending.called_as)
            return replace(stopped, unusable=ending.unusable)
        share = self._recursive_lines / max(1, self._limit - self._left)
        return replace(ending, recursion_depth=self._deepest, recursive_share=share)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self._files:
            return None
        function = id(code)
        depth = self._open_calls[function] = self._open_calls.get(function, 0) + 1
        if depth > 1:
            self._deepest = max(self._deepest, depth)
            if not self._repeated_calls:
                self._left_when_recursion_began = self._left
            self._repeated_calls += 1
        if cpython.has_loop_without_lines(code):
            frame.f_trace_opcodes = True
        return self._on_event

    def _count(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "line":
            self._left -= 1
            if self._left < 0:
                self._stop(frame)
        elif event == "opcode":
            if frame.f_lasti == self._last_instruction:  # Such a loop counts as a line each time.
                self._count(frame, "line", None)
            self._last_instruction = frame.f_lasti
        elif event == "return":
            function = id(frame.f_code)
            depth = self._open_calls.get(function, 1)
            self._open_calls[function] = depth - 1
            if depth > 1:
                self._repeated_calls -= 1
                if not self._repeated_calls:
                    self._recursive_lines += self._left_when_recursion_began - self._left

    def _stop(self, frame: FrameType) -> None:
        file, line = frame.f_code.co_filename, frame.f_lineno
        self._stopped = Ending(Outcome.TIME_LIMIT, file=file, line=line, lines=self._limit)
        for each, _ in walk_stack(frame):
            if each.f_code.co_filename in self._files:
                cpython.raise_at_every_line(each, OutOfLines, lambda: self._is_active)
