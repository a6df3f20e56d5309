"""Every trick that depends on how CPython works inside, each with its reason.

`tests/core/test_cpython.py` has a test for each, which shows whether it works on a new Python.
"""

import dis
import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, EnumType
from functools import lru_cache
from inspect import CO_OPTIMIZED
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple, TypeVar

_Argument = TypeVar("_Argument")


class QuickEnumType(EnumType):
    """Strategies loop over `Direction` at every cell, and Enum's own iterator is 5× slower."""

    def __iter__(cls) -> Iterator[Any]:
        return iter(cls._member_map_.values())


def store_members_directly(enum: type[Enum]) -> None:
    """Python 3.11 reaches a member through a descriptor written in Python, which is 3× slower."""
    for member in enum:
        type.__setattr__(enum, member.name, member)


def call_with_large_stack(function: Callable[[_Argument], object], argument: _Argument) -> object:
    """Call a function so that deep recursion inside it is quick.

    Python keeps frames in blocks of 16 kB. It asks the system for a block, and gives it back,
    whenever a call crosses the edge of one, which a recursive strategy does very often. This
    function claims to need a huge frame, so Python takes one block of twice that size instead.
    Only the pages that are used cost any memory.
    """
    return function(argument)


call_with_large_stack.__code__ = call_with_large_stack.__code__.replace(co_stacksize=1 << 21)

_recursion_lock = threading.Lock()
_recursion_limits: list[int] = []
"""The caller's own limit, and then one for each run in progress."""


@contextmanager
def recursion_limit_of(depth: int) -> Iterator[None]:
    """Raise the recursion limit. All threads share it, so it stays until the last has finished.

    This is safe because, since Python 3.11, a call from Python to Python uses no C stack.
    """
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


_OBJECTS_BETWEEN_COLLECTIONS = 100_000


@contextmanager
def fewer_collections() -> Iterator[None]:
    """Make the garbage collector run less often.

    A search keeps nearly every object that it makes, and the collector would visit them all again
    and again. Of runs that overlap, only the first changes the setting and puts it back.
    """
    thresholds = gc.get_threshold()
    if not 0 < thresholds[0] < _OBJECTS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def raise_at_every_line(
    frame: FrameType, error: type[BaseException], is_wanted: Callable[[], bool]
) -> None:
    """Make a running function raise at each of its lines, so that no `except` can keep it going.

    This replaces the thread's trace function, which the caller must put back.
    """
    frame.f_trace = _RaisingTracer(frame, error, is_wanted)
    sys.settrace(lambda *_: None)


class _RaisingTracer:
    def __init__(
        self, frame: FrameType, error: type[BaseException], is_wanted: Callable[[], bool]
    ) -> None:
        self._frame, self._error, self._is_wanted = frame, error, is_wanted
        self._has_raised = False

    def __call__(self, frame: FrameType, event: str, arg: object) -> None:
        if event in ("line", "opcode"):
            self._has_raised, error = True, self._error
            del self  # Otherwise the traceback would keep this object alive.
            raise error

    def __del__(self) -> None:
        # Python discards a trace function that raises, so a new one takes its place at once.
        if self._has_raised and self._is_wanted():
            raise_at_every_line(self._frame, self._error, self._is_wanted)


_JUMP_TO_ITSELF = bytes((dis.opmap["JUMP_BACKWARD"], 1))


def has_loop_without_lines(code: CodeType) -> bool:
    """Whether a function has a loop such as `while True: pass`, written on one line.

    That is one instruction which jumps to itself, and Python 3.11 reports no line for it.
    """
    return sys.version_info < (3, 12) and _JUMP_TO_ITSELF in code.co_code


def call_with_own_exception_state(function: Callable[[], _Argument]) -> _Argument:
    """Raising from a trace function inside an `except` block leaves `sys.exception()` set.

    A generator has an exception state of its own, which is thrown away with it.
    """

    def generator() -> Iterator[_Argument]:
        yield function()

    return next(generator())


RAW_ENVIRONMENT: dict[str | bytes, str | bytes] = vars(os.environ)["_data"]
"""The dictionary inside `os.environ`. Copying `os.environ` itself takes as long as a small run."""


class AssignedNames(NamedTuple):
    local: tuple[str, ...]
    """Local variables, and those of closures."""
    other: tuple[str, ...]
    """Global variables, and the names in the body of a class or a module."""


def names_assigned_by_line(code: CodeType) -> dict[int, AssignedNames]:
    """The names that each line of a function assigns or deletes, read from its bytecode.

    The source would not show them all: for example, Python deletes the `e` of `except X as e`.
    """
    local: dict[int | None, dict[str, None]] = {line: {} for _, _, line in code.co_lines()}
    other: dict[int | None, dict[str, None]] = {line: {} for line in local}
    for step in dis.get_instructions(code):
        line = step.positions and step.positions.lineno
        if step.opname.startswith(
            ("STORE_FAST", "DELETE_FAST", "STORE_DEREF", "DELETE_DEREF", "LOAD_FAST_AND_CLEAR")
        ):
            # Since Python 3.13, one instruction may use two names.
            local[line] |= dict.fromkeys(
                step.argval if type(step.argval) is tuple else [step.argval]
            )
        elif step.opname in ("STORE_GLOBAL", "DELETE_GLOBAL", "STORE_NAME", "DELETE_NAME"):
            other[line][step.argval] = None
    # An instruction that has no line runs after some other line, so it counts for all of them.
    return {
        line: AssignedNames(
            tuple(local[line] | local.get(None, {})), tuple(other[line] | other.get(None, {}))
        )
        for line in local
        if line is not None
    }


def is_top_level(code: CodeType) -> bool:
    """Whether this is the code of a whole file, whose variables are its globals."""
    return code.co_name == "<module>"


def can_read_locals(code: CodeType) -> bool:
    """Whether a trace function may read `f_locals` of a frame that runs this code.

    In Python 3.12, a comprehension outside a function keeps its variables in the frame. Reading
    `f_locals` there makes Python overwrite them, and print a warning.
    """
    is_function = code.co_flags & CO_OPTIMIZED
    return bool(sys.version_info[:2] != (3, 12) or is_function or not code.co_varnames)


def global_names(code: CodeType) -> tuple[str, ...]:
    """The global names that a function uses, also in the lambdas and comprehensions inside it."""
    steps = list(dis.get_instructions(code))
    names = [step.argval for step in steps if step.opname.endswith("_GLOBAL")]
    if is_top_level(code):
        used = (step.argval for step in steps if step.opname in ("STORE_NAME", "LOAD_NAME"))
        names += [name for name in used if not name.startswith("__")]
    for constant in code.co_consts:
        if isinstance(constant, CodeType) and constant.co_name.startswith("<"):
            names += global_names(constant)
    return tuple(dict.fromkeys(names))


@lru_cache(maxsize=256)
def handles_exceptions(code: CodeType) -> bool:
    """Whether a function has a `try` or a `with` statement."""
    return any(step.opname == "PUSH_EXC_INFO" for step in dis.get_instructions(code))


class ExitReader:
    """Python tells a trace function "return" for a return, a yield and an exception alike.

    The instruction at which the function stopped shows which one it was.
    """

    def __init__(self, code: CodeType) -> None:
        steps = list(dis.get_instructions(code))
        self._returns = {s.offset for s in steps if s.opname in ("RETURN_VALUE", "RETURN_CONST")}
        # Since Python 3.13, a generator has already moved on to its RESUME instruction.
        self._yields = {s.offset for s in steps if s.opname in ("YIELD_VALUE", "RESUME")}

    def how(self, offset: int, failed: bool) -> Literal["returned", "yielded", "raised"]:
        """`failed` says that an exception was thrown at this offset, as `close()` does."""
        if offset in self._returns:
            return "returned"
        return "yielded" if offset in self._yields and not failed else "raised"
