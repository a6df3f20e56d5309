"""Copy a function for another process, with its helpers, classes, globals and source."""

import io
import linecache
import marshal
import os
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from traceback import walk_stack
from types import CodeType, FrameType, FunctionType
from typing import Any

import cloudpickle

from robosim.core.cpython import global_names
from robosim.core.errors import PluginError
from robosim.core.running.tracebacks import is_authors
from robosim.discovery.isolation import is_library

_CachedFunction = type(lru_cache(print))


@dataclass(frozen=True)
class Copy:
    data: bytes
    """For `pickle.loads`."""
    sources: dict[str, str] = field(hash=False)
    """The text of each file or cell from which code was copied."""


class Copier:
    """Copies what the caller's own module defines. Other modules are left to be imported."""

    def __init__(self, caller: FrameType, name_of_cell: Callable[[str], str | None]) -> None:
        self.globals, self._name_of_cell = caller.f_globals, name_of_cell
        self.copied_modules = {"__main__", self.globals.get("__name__")}
        frames = [frame for frame, _ in walk_stack(caller) if frame.f_globals is self.globals]
        # Thonny and IDLE run a script with the globals of their own code, which is further out.
        scripts = (frame for frame in frames if frame.f_code.co_name == "<module>")
        self.top_level = next(scripts, frames[-1])
        """The running top-level code of the caller's module, or else its outermost function."""

    def name_of_source(self, file: str) -> str | None:
        """The name to show for the file of some code. None if it has no text of the user's."""
        if file == "<string>" or not is_authors(file) or is_library(file):
            return None
        if not self.text_of(file):
            return None
        if cell := self._name_of_cell(file):
            return cell
        return os.path.abspath(file) if os.path.isfile(file) else file  # noqa: PTH100, PTH113

    def text_of(self, file: str) -> str:
        return _text_when_first_read(file, self.top_level.f_code)

    def copy(self, value: object) -> Copy:
        return self._copy_with(_Pickler(self), value)

    def copy_function(self, function: object, name: str) -> Copy:
        """Like `copy`, but a failure is explained."""
        pickler = _Pickler(self)
        try:
            return self._copy_with(pickler, function)
        except Exception as error:
            global_name = self._global_that_cannot_be_copied(pickler.functions)
            what = f"the global {global_name!r}" if global_name else "a value that it uses"
            raise PluginError(
                f"{name} runs in another process, and {what} cannot be copied there ({error})."
                " Make that value inside the function, or use simulate(), which copies nothing."
            ) from None

    def _copy_with(self, pickler: "_Pickler", value: object) -> Copy:
        with self._copying_the_callers_module():
            pickler.dump(value)
        return Copy(pickler.file.getvalue(), pickler.sources)

    def _global_that_cannot_be_copied(self, functions: list[FunctionType]) -> str | None:
        for function in reversed(functions):
            for name in global_names(function.__code__):
                try:
                    self.copy(function.__globals__.get(name))
                except Exception:
                    return name
        return None

    @contextmanager
    def _copying_the_callers_module(self) -> Iterator[None]:
        name = self.globals.get("__name__", "")
        module = sys.modules.get(name)
        if module is None or name in {"__main__", *cloudpickle.list_registry_pickle_by_value()}:
            yield
            return
        cloudpickle.register_pickle_by_value(module)
        try:
            yield
        finally:
            cloudpickle.unregister_pickle_by_value(module)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, copier: Copier) -> None:
        self.file, self._copier = io.BytesIO(), copier
        self.sources: dict[str, str] = {}
        self.functions: list[FunctionType] = []
        super().__init__(self.file)

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            return self._code_with_source(value)
        if value is _shared_random():  # As after `from random import choice`. A run seeds it.
            return _shared_random, ()
        if isinstance(value, _CachedFunction) and value.__module__ in self._copier.copied_modules:
            return _cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, FunctionType) and value.__module__ in self._copier.copied_modules:
            self.functions.append(value)
        return super().reducer_override(value)

    def _code_with_source(self, code: CodeType) -> Any:
        name = self._copier.name_of_source(code.co_filename)
        if name is None:
            return NotImplemented
        self.sources[name] = self._copier.text_of(code.co_filename)
        # cloudpickle would leave out the file's name, which tracebacks and the tracer need.
        return marshal.loads, (marshal.dumps(_in_file(code, name)),)


@lru_cache(maxsize=64)
def _text_when_first_read(file: str, program: CodeType) -> str:
    """A script may be saved between two calls of `watch`, while its old code goes on running."""
    linecache.checkcache(file)
    return "".join(linecache.getlines(file))


def _in_file(code: CodeType, file: str) -> CodeType:
    """The same code, and the code inside it, with another name for its file."""
    constants = (_in_file(c, file) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_filename=file, co_consts=tuple(constants))


def _shared_random() -> object:
    return getattr(random.choice, "__self__")  # noqa: B009 (its type has no such attribute)


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)
