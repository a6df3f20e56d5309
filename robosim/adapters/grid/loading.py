"""Make a strategy from a grid function: one in a file, or a function object."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path
from textwrap import dedent
from typing import Any

from robosim.adapters.grid.calling import GridCall
from robosim.adapters.grid.reading import FunctionSource, function_source
from robosim.adapters.grid.top_level import top_level_of
from robosim.core.running.drive import Strategy
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.robot import Robot
from robosim.core.running.rules import Rules
from robosim.discovery.isolation import OnSource, isolated, restoring_logging
from robosim.discovery.loading import LoadError, reporting_failures, ways_to_run
from robosim.discovery.outline import (
    TABLE_NAMES,
    Outline,
    names_given,
    outline_of,
    outline_of_file,
    parameters_of,
)
from robosim.discovery.plugin import Plugin

_KNOWN_NAMES = (
    "maze, grid or board; x and y, row and col, r and c, or i and j; start; goal or end; and robot"
)


@contextmanager
def strategy_from_file(
    plugin: Plugin, name: str, rules: Rules, on_source: OnSource | None
) -> Iterator[Strategy]:
    with isolated(plugin, on_source) as importer, restoring_logging():
        with reporting_failures(plugin):
            importer.compile_file(plugin.origin)
        outline = outline_of(importer.sources[plugin.origin])
        _check(plugin, outline, name)
        source = function_source(outline, name)
        top_level, namespace = top_level_of(source, plugin.origin), vars(importer.new_module())
        parameters = parameters_of(outline.functions[name])
        with reporting_failures(plugin):
            for code in top_level.before_the_maze:
                exec(code, namespace)

        def strategy(robot: Robot) -> None:
            with _untraced():
                call = GridCall(robot, rules, source, parameters, top_level.roles)
                given = call.constants() | dict.fromkeys(top_level.table_names, call.rows)
                namespace.update(given)
                for code in top_level.after_the_maze:
                    exec(code, namespace)
                    namespace.update(given)
            call.run(namespace[name], top_level.left_out)

        yield strategy


@contextmanager
def _untraced() -> Iterator[None]:
    """The window is to show the search, and not the code that prepares for it."""
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(tracer)


def _check(plugin: Plugin, outline: Outline, name: str) -> None:
    """Raise `LoadError` if robosim cannot call the function."""
    file, function = plugin.origin, outline.functions.get(name)
    if function is None:
        message = f"{file}: it has no function {name!r} at its top level.\n{ways_to_run(plugin)}"
        raise LoadError(Ending(Outcome.ERROR, message=message, file=file, unusable=True))
    parameters = parameters_of(function)
    given = names_given(parameters)
    unknown = [each for each, default in parameters.items() if not default and each not in given]
    if unknown:
        problem = (
            f"robosim has no value for the parameter {unknown[0]!r} of {name}. It knows"
            f" {_KNOWN_NAMES}. Rename {unknown[0]!r}, or give it a default value, or write a"
            f" function with only those parameters that calls {name}."
        )
    elif not (set(given) & {*TABLE_NAMES, "robot"} or outline.global_table(name)):
        problem = (
            f"{name} cannot be given a maze. Name a parameter, or the global that it searches,"
            " maze, grid or board."
        )
    else:
        return
    message = f"{file}:{function.lineno}: {problem}"
    raise LoadError(
        Ending(Outcome.ERROR, message=message, file=file, line=function.lineno, unusable=True)
    )


def strategy_from_function(function: Callable[..., Any], rules: Rules) -> Strategy:
    """The function itself, unless its parameters show that it is a grid function."""
    try:
        parameters = inspect.signature(function).parameters
    except (TypeError, ValueError):
        return function
    named = {n: p for n, p in parameters.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    required = [name for name, parameter in named.items() if parameter.default is parameter.empty]
    given = names_given(named)
    if required == ["robot"] or not set(given).issuperset(required):
        return function
    plain = inspect.unwrap(function)
    source = _source_of(plain)
    if not (source.global_table or set(given) & set(TABLE_NAMES)):
        return function

    def strategy(robot: Robot) -> None:
        call = GridCall(robot, rules, source, named, {})
        table = {source.global_table: call.rows} if source.global_table else {}
        with _lending(plain, table):
            call.run(function, {})

    return strategy


def _source_of(function: Any) -> FunctionSource:
    name, outline = getattr(function, "__name__", "strategy"), outline_of("")
    with suppress(OSError, TypeError):
        if getattr(function, "__qualname__", "") == name:
            outline = outline_of_file(Path(inspect.getfile(function)))
        if name not in outline.functions:
            lines, first = inspect.getsourcelines(function)
            outline = outline_of("\n" * (first - 1) + dedent("".join(lines)))
    source = FunctionSource(outline, name)
    if name not in outline.functions and inspect.isfunction(function):
        used = function.__code__.co_names
        source.global_table = next((table for table in TABLE_NAMES if table in used), None)
    return source


@contextmanager
def _lending(function: Any, new_globals: Mapping[str, object]) -> Iterator[None]:
    """Give a function these globals and new copies of its default values, for one run."""
    if not inspect.isfunction(function):
        yield
        return
    namespace, defaults = function.__globals__, function.__defaults__
    earlier = {name: namespace[name] for name in new_globals if name in namespace}
    namespace.update(new_globals)
    function.__defaults__ = defaults and tuple(
        copy(value) if isinstance(value, list | set | dict) else value for value in defaults
    )
    try:
        yield
    finally:
        function.__defaults__ = defaults
        for name in new_globals:
            namespace.pop(name, None)
        namespace.update(earlier)
