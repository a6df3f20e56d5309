"""Record a strategy's lines, calls and returns in its trace. Only the window asks for this."""

import sys
from collections.abc import Container, Iterator
from contextlib import contextmanager
from enum import Enum
from inspect import CO_OPTIMIZED, CO_VARARGS, CO_VARKEYWORDS
from types import CodeType, FrameType
from typing import Any

from robosim.core.recording.events import Kind
from robosim.core.recording.writer import TraceWriter
from robosim.core.world.grid import Cell

BUDGET = 500_000
"""Lines, calls and returns recorded. After that the run goes on at full speed, without them."""
_SHORT = 32


@contextmanager
def tracing(writer: TraceWriter, files: Container[str]) -> Iterator[None]:
    """Inside this block, the code in these files is followed as it runs."""
    sys.settrace(_Tracer(writer, files).enter)
    try:
        yield
    finally:
        sys.settrace(None)


class _Tracer:
    def __init__(self, writer: TraceWriter, files: Container[str]) -> None:
        self._writer, self._files = writer, files
        self._recorders = {
            kind: writer.recorder(kind) for kind in (Kind.LINE, Kind.CALL, Kind.RETURN)
        }
        self._left = BUDGET
        self._parameters: dict[CodeType, tuple[str, ...] | None] = {}
        self._raised = ""
        self._unwound = 0
        """Calls that an exception has left. If nothing catches it, the stack stays as it was."""

    def enter(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if code not in self._parameters:
            self._parameters[code] = self._parameters_of(code)
        if (names := self._parameters[code]) is None:
            return None
        self._catch_up()
        values = frame.f_locals
        arguments = (_argument(name, values[name]) for name in names if name in values)
        call = f"{code.co_name}({', '.join(arguments)})"
        self._note(Kind.CALL, self._writer.text_id(code.co_filename), self._writer.text_id(call))
        return self._follow

    def _follow(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "line":
            if self._raised:
                self._catch_up()
            self._note(Kind.LINE, frame.f_lineno or 0, 0)
        elif event == "exception":
            if arg[0] not in (StopIteration, GeneratorExit):  # These end loops, not calls.
                self._raised = f"raised {arg[0].__name__}"
        elif self._raised:
            self._unwound += 1
        else:
            self._note(Kind.RETURN, 0, self._writer.text_id(brief(arg)))
        return self._follow

    def _catch_up(self) -> None:
        for _ in range(self._unwound):
            self._note(Kind.RETURN, 0, self._writer.text_id(self._raised))
        self._raised, self._unwound = "", 0

    def _note(self, kind: Kind, number: int, value: int) -> None:
        if self._left > 0:
            self._recorders[kind](number, value)
        elif self._left == 0:
            self._writer.record(Kind.CODE_STOPPED)
            sys.settrace(None)
        self._left -= 1

    def _parameters_of(self, code: CodeType) -> tuple[str, ...] | None:
        """None for code that is not followed: libraries', lambdas, comprehensions, class bodies."""
        own = code.co_filename in self._files
        if not own or code.co_name.startswith("<") or not code.co_flags & CO_OPTIMIZED:
            return None
        starred = (code.co_flags & (CO_VARARGS | CO_VARKEYWORDS)).bit_count()
        return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


def _argument(name: str, value: object) -> str:
    return name if name in ("robot", "self") else f"{name}={brief(value)}"


def brief(value: Any, nested: bool = False) -> str:
    """A value in a few characters. It runs none of the author's code, such as `__repr__`."""
    kind = type(value)
    if kind is Cell and all(type(part) is int for part in value):
        return str(value)
    if isinstance(value, Enum):
        return value.name
    if kind is int and value.bit_length() > 64:
        return "a huge number"
    if kind in (int, bool, type(None)):
        return repr(value)
    if kind is float:
        return f"{value:.4g}"
    if kind is str:
        return repr(value if len(value) <= _SHORT else value[:_SHORT] + "…")
    if kind not in (list, tuple, set, frozenset, dict):
        return f"<{kind.__name__}>"
    left, right = "[]" if kind is list else "()" if kind is tuple else "{}"
    few = kind is not dict and len(value) <= (2 if nested else 4)
    if few and (not nested or all(type(part) is int for part in value)):
        return f"{left}{', '.join(brief(part, nested=True) for part in value)}{right}"
    return f"{left}{len(value):,} item{'s' * (len(value) != 1)}{right}"
