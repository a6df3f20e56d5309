"""The places in a line that could change an object, and which objects they turn out to mean.

Each is examined after its line has run. It raises `Unknown` if it cannot tell, and then everything
that the line can reach is compared.
"""

from collections.abc import Container as Collection
from queue import Queue
from threading import Thread
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType, MethodType, ModuleType
from typing import Any, Protocol

from robosim.core.recording.tracing.containers import CHANGING_METHODS, Container, attributes_of
from robosim.core.recording.tracing.expressions import (
    Names,
    Reader,
    Unknown,
    attribute,
    is_array,
    is_robosims,
)
from robosim.core.recording.tracing.values import CannotFollow, ValueRecorder

UNSAFE_BUILTINS = {"setattr", "delattr", "exec", "eval", "__import__", "breakpoint"}
_HARMLESS_MODULES = ("robosim.", "math", "time", "itertools", "copy")
_HARMLESS_FUNCTIONS = {"choice", "choices", "sample", "randint", "randrange", "random", "uniform"}
_CHANGING_FIRST_ARGUMENT = ("_heapq", "heapq", "_bisect")
_STARTING_THREADS = ("concurrent.", "multiprocessing.", "_thread")
_BUILT_IN_CONTAINERS = ("builtins", "collections")

Change = tuple[Container, str, Reader | None]
"""A container, the method that was used on it, and how to read the method's first argument."""


class Findings:
    """What the places of one line have found."""

    __slots__ = ("changes", "files", "glob", "local", "values")

    def __init__(self, values: ValueRecorder, files: Collection[str]) -> None:
        self.values, self.files = values, files
        self.local: Names = {}
        self.glob: Names = {}
        self.changes: list[Change] = []

    def add(self, live: object, method: str, argument: Reader | None) -> None:
        if container := self.values.containers.get(id(live)):
            self.changes.append((container, method, argument))
        elif is_array(live):
            self.values.compare_arrays()


class Place(Protocol):
    def examine(self, findings: Findings) -> bool | None:
        """Returns True if the place can never change anything, and need not be examined again."""


class Target:
    """An item or an attribute that is assigned or deleted, or the left side of `+=`."""

    def __init__(self, changed: Reader | None, method: str, key: Reader | None) -> None:
        self._changed, self._method, self._key = changed, method, key

    def examine(self, findings: Findings) -> None:
        if self._changed is None:
            raise Unknown
        live = self._changed(findings.local, findings.glob)
        if type(live) is int:
            return
        if self._method == "set attribute" and id(live) not in findings.values.containers:
            raise Unknown  # It may be a module, whose attributes are global variables.
        findings.add(live, self._method, self._key)


class FunctionCall:
    def __init__(self, function: Reader | None, argument: Reader | None, is_fixed: bool) -> None:
        """`is_fixed` says that the name always means the same function."""
        self._function, self._argument, self._is_fixed = function, argument, is_fixed

    def examine(self, findings: Findings) -> bool:
        if self._function is None:
            raise Unknown
        function = self._function(findings.local, findings.glob)
        return _examine_call(function, self._argument, findings) and self._is_fixed


class MethodCall:
    def __init__(
        self, receiver: Reader | None, name: str, hint: str, argument: Reader | None
    ) -> None:
        self._receiver, self._name, self._hint, self._argument = receiver, name, hint, argument
        self._changed_class: type | None = None

    def examine(self, findings: Findings) -> bool:
        try:
            if self._receiver is None:
                raise Unknown
            receiver = self._receiver(findings.local, findings.glob)
        except Unknown:
            # The author's own methods are traced, so only those of libraries matter here.
            if self._name in CHANGING_METHODS:
                raise
            return True
        if type(receiver) is self._changed_class:
            findings.add(receiver, self._hint, self._argument)
            return False
        return self._is_harmless_for(receiver, findings) and self._name not in CHANGING_METHODS

    def _is_harmless_for(self, receiver: object, findings: Findings) -> bool:
        kind = type(receiver)
        if is_robosims(kind) or (kind is dict and self._name == "get"):
            return True
        method = attribute(receiver, self._name)
        is_built_in = type(method) is MethodDescriptorType and not issubclass(kind, type)
        if is_built_in and method.__objclass__.__module__ in _BUILT_IN_CONTAINERS:
            if self._name not in CHANGING_METHODS or self._name == "get":
                return True
            self._changed_class = kind
            findings.add(receiver, self._hint, self._argument)
        elif issubclass(kind, Queue):
            findings.add(receiver, "queue", None)
        else:
            is_harmless = _examine_call(method, self._argument, findings)
            # An attribute that holds a function may hold another one later.
            return is_harmless and (kind is ModuleType or self._name not in attributes_of(receiver))
        return False


class PassedMethod:
    """A method such as `visited.add` that is passed to a function, which may use it at any time."""

    def __init__(self, value: Reader | None, is_owner_of_method: bool) -> None:
        self._value, self._is_owner_of_method = value, is_owner_of_method

    def examine(self, findings: Findings) -> None:
        value = self._value and self._value(findings.local, findings.glob)
        if self._is_owner_of_method:
            findings.values.compare_always(value)
        if self._is_owner_of_method or callable(value):
            raise Unknown


def _examine_call(function: Any, argument: Reader | None, findings: Findings) -> bool:
    """Returns True if no call of this function can change anything that is not traced."""
    while type(function) in (MethodType, staticmethod, classmethod):
        function = function.__func__
    kind = type(function)
    if not (kind in (FunctionType, BuiltinFunctionType) or issubclass(kind, type)):
        raise Unknown
    module = function.__module__ or ""
    is_class = issubclass(kind, type)
    if module.startswith(_STARTING_THREADS) or (is_class and Thread in function.__mro__):
        raise CannotFollow  # Other threads are not traced, and could change anything.
    if is_class or (kind is FunctionType and function.__code__.co_filename in findings.files):
        return True
    if module in _CHANGING_FIRST_ARGUMENT and argument:
        findings.add(argument(findings.local, findings.glob), "library function", None)
        return False
    is_harmless_builtin = module == "builtins" and function.__name__ not in UNSAFE_BUILTINS
    if (
        is_harmless_builtin
        or module.startswith(_HARMLESS_MODULES)
        or function.__name__ in _HARMLESS_FUNCTIONS
    ):
        return True
    raise Unknown
