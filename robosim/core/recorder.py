"""Record a strategy's lines, calls and returns in its trace. Only the window asks for this."""

import sys
from collections.abc import Container
from enum import Enum
from inspect import CO_OPTIMIZED, CO_VARARGS, CO_VARKEYWORDS
from types import CodeType, FrameType
from typing import Any

from robosim.core.drive import Strategy
from robosim.core.grid import Cell
from robosim.core.robot import Robot
from robosim.core.tape import Tape
from robosim.core.trace import Op

BUDGET = 500_000
"""Lines, calls and returns recorded. After that the run goes on at full speed, without them."""
_SHORT = 32


def recorded(strategy: Strategy, tape: Tape, files: Container[str]) -> Strategy:
    """The strategy, with the code in these files followed as it runs."""

    def run(robot: Robot) -> object:
        sys.settrace(_Recorder(tape, files).enter)
        try:
            return strategy(robot)
        finally:
            sys.settrace(None)

    return run


class _Recorder:
    def __init__(self, tape: Tape, files: Container[str]) -> None:
        self._tape, self._files = tape, files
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
        self._note(Op.CALL, self._tape.intern(code.co_filename), self._tape.intern(call))
        return self._follow

    def _follow(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "line":
            if self._raised:
                self._catch_up()
            self._note(Op.LINE, frame.f_lineno or 0, 0)
        elif event == "exception":
            if arg[0] not in (StopIteration, GeneratorExit):  # These end loops, not calls.
                self._raised = f"raised {arg[0].__name__}"
        elif self._raised:
            self._unwound += 1
        else:
            self._note(Op.RETURN, 0, self._tape.intern(brief(arg)))
        return self._follow

    def _catch_up(self) -> None:
        for _ in range(self._unwound):
            self._note(Op.RETURN, 0, self._tape.intern(self._raised))
        self._raised, self._unwound = "", 0

    def _note(self, op: int, number: int, value: int) -> None:
        if self._left > 0:
            self._tape.note(op, number, value)
        elif self._left == 0:
            self._tape.put(Op.UNFOLLOWED)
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
    return name if type(value) is Robot or name == "self" else f"{name}={brief(value)}"


def brief(value: Any, nested: bool = False) -> str:
    """A value in a few characters. It calls no `__repr__` of the author's, which could do harm."""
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
