"""A function object from a script or a notebook, which is to run in a worker.

A worker cannot import the caller's script, because that would run it again, and a cell has no file
at all. So the function is copied, with all that it uses (`copies`). When the script is saved, only
the statements that the function needs are run (`script`).
"""

import ast
import inspect
import linecache
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING, Any

from robosim.adapters.base import Adapter
from robosim.core.errors import PluginError
from robosim.core.running.drive import Strategy
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.isolation import OnSource, isolated, restoring_logging
from robosim.discovery.loading import reporting_failures
from robosim.discovery.outline import Outline, outline_of
from robosim.discovery.plugin import DRIVE, Plugin, name_of

if TYPE_CHECKING:  # Every command imports this module, so the rest is imported when it is used.
    from robosim.adapters.function.copies import Copy
    from robosim.adapters.function.script import ScriptFunction

_THONNY_CALL = "_thonny_hidden_before_stmt"


@dataclass(frozen=True)
class FunctionAdapter(Adapter):
    """Its `path` is only the name of a cell, if the function was written in one."""

    copy: "Copy" = field(repr=False)
    script: "ScriptFunction | None"
    """How to find the function again after its script is saved, if that is possible."""
    import_path: tuple[str, ...]

    @classmethod
    def from_spec(cls, catalog: Catalog, spec: str) -> None:
        """Nothing that is written after -s names a function object."""

    @contextmanager
    def loaded(self, rules: Rules, on_source: OnSource | None = None) -> Iterator[Strategy]:
        from robosim.adapters.grid.loading import strategy_from_function

        plugin, sources = Plugin(self.name, self.path), self.copy.sources
        with isolated(plugin, on_source) as importer, restoring_logging():
            sys.path[:] = self.import_path
            if self.script and self.script.is_read_from_file(plugin.origin, sources[plugin.origin]):
                yield self.script.strategy(plugin, importer, rules)
                return
            for file, text in sources.items():
                linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
                if on_source:
                    on_source(file, text)
            with reporting_failures(plugin):
                function = pickle.loads(self.copy.data)
            yield strategy_from_function(function, rules, _outline(sources, plugin.origin))

    @property
    def fixed_files(self) -> frozenset[Path]:
        return frozenset() if self.script else frozenset(map(Path, self.copy.sources))


class TableFunctionAdapter(FunctionAdapter):
    """A grid function that does not take the robot."""

    works_on_a_table = True


def adapter_of(
    function: Callable[..., Any],
    caller: FrameType,
    argument: int,
    name_of_cell: Callable[[str], str | None],
) -> FunctionAdapter:
    """`argument` is the function's position in the call of `watch` that `caller` is making.

    Raises `PluginError` if the function uses a value that cannot be copied.
    """
    from robosim.adapters.function.copies import Copier
    from robosim.adapters.function.script import ScriptFunction
    from robosim.adapters.grid.loading import grid_source_of

    copier, plain = Copier(caller, name_of_cell), _plain_function(function)
    name = getattr(function, "__name__", None) or getattr(plain, "__name__", "strategy")
    name = type(function).__name__ if name == "__call__" else name
    copy = copier.copy_function(function, name)
    file = copier.name_of_source(plain.__code__.co_filename) if inspect.isfunction(plain) else None
    path = Path(file) if file else None
    is_grid = grid_source_of(function, _outline(copy.sources, file or "")) is not None
    script = None
    if path and path.is_absolute():
        name = name_of(path) if name == DRIVE else name
        if (text := copy.sources.get(str(path))) and plain.__globals__ is caller.f_globals:
            script = ScriptFunction.find(function, is_grid, argument, path, text, copier)
    if _is_changed_by_thonny(plain) and not (script and script.is_grid_function):
        raise PluginError(
            f"{name} runs in another process, where Thonny's debugger cannot follow it. Press Run,"
            " and not Debug. robosim's window then lets you step through the code."
        )
    on_a_table = is_grid and "robot" not in inspect.signature(function).parameters
    kind = TableFunctionAdapter if on_a_table else FunctionAdapter
    return kind(name, path, copy, script, tuple(sys.path))


def _is_changed_by_thonny(function: object) -> bool:
    """Its debugger adds calls of its own to each function."""
    return inspect.isfunction(function) and _THONNY_CALL in function.__code__.co_names


def _plain_function(function: Any) -> Any:
    """The function whose code runs when a method, a partial or another object is called."""
    while isinstance(function, partial):
        function = function.func
    with suppress(ValueError):
        function = inspect.unwrap(function)
    if not inspect.isroutine(function):
        function = function.__init__ if inspect.isclass(function) else function.__call__
    return getattr(function, "__func__", function)


def _outline(sources: dict[str, str], main_file: str) -> Outline:
    """Several cells as one file. The main one comes last, so that its definitions count."""
    files = sorted(sources, key=lambda file: file == main_file)
    nodes = [each.node for file in files for each in outline_of(sources[file]).statements]
    return Outline(ast.Module(nodes, []))
