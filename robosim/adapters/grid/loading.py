"""Make a strategy from a grid function: one in a file, or a function object."""

import inspect
import io
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from copy import copy
from pathlib import Path
from textwrap import dedent
from types import CodeType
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
from robosim.discovery.uncallable import problem_with_function, problem_with_method


@contextmanager
def strategy_from_file(
    plugin: Plugin, name: str, rules: Rules, on_source: OnSource | None
) -> Iterator[Strategy]:
    with isolated(plugin, on_source) as importer, restoring_logging():
        with reporting_failures(plugin):
            importer.compile_file(plugin.origin)
        outline = outline_of(importer.sources[plugin.origin])
        yield strategy_from_outline(plugin, outline, name, vars(importer.new_module()), rules)


def strategy_from_outline(
    plugin: Plugin,
    outline: Outline,
    name: str,
    namespace: dict[str, Any],
    rules: Rules,
    kept: Mapping[str, object] | None = None,
) -> Strategy:
    """If the file has run already, `kept` has the globals that its main program set."""
    _check(plugin, outline, name)
    source = function_source(outline, name)
    top_level = top_level_of(source, plugin.origin)
    parameters = parameters_of(outline.functions[name])

    def run_top_level(statements: list[CodeType], given: Mapping[str, object]) -> None:
        given = {**(kept or {}), **given}
        namespace.update(given)
        with nullcontext() if kept is None else redirect_stdout(io.StringIO()):
            for code in statements:
                exec(code, namespace)
                namespace.update(given)

    with reporting_failures(plugin):
        run_top_level(top_level.before_the_maze, {})

    def strategy(robot: Robot) -> None:
        with _untraced():
            call = GridCall(robot, rules, source, parameters, top_level.roles)
            tables = dict.fromkeys(top_level.table_names, call.rows)
            try:
                run_top_level(top_level.after_the_maze, call.constants() | tables)
            except Exception as error:
                call.explain_top_level(error, top_level.left_out)
                raise
        call.run(namespace[name], top_level.left_out)

    return strategy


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
    file, line = plugin.origin, 0
    find_problem = problem_with_function if name in outline.functions else problem_with_method
    if problem := find_problem(outline, name):
        line, message = problem.line, f"{file}:{problem.line}: {problem.text}"
    elif name not in outline.functions:
        message = f"{file}: it has no function {name!r} at its top level.\n{ways_to_run(plugin)}"
    else:
        return
    raise LoadError(Ending(Outcome.ERROR, message=message, file=file, line=line, unusable=True))


def strategy_from_function(
    function: Callable[..., Any], rules: Rules, outline: Outline | None = None
) -> Strategy:
    """The function itself, unless it is a grid function. `outline` is of its file, if known."""
    source = grid_source_of(function, outline)
    if source is None:
        return function

    def strategy(robot: Robot) -> None:
        call = GridCall(robot, rules, source, _named_parameters(function), {})
        table = {source.global_table: call.rows} if source.global_table else {}
        with _lending(inspect.unwrap(function), table):
            call.run(function, {})

    return strategy


def grid_source_of(function: Callable[..., Any], outline: Outline | None) -> FunctionSource | None:
    """The source of a function whose parameters show that it is a grid function; or else None."""
    try:
        named = _named_parameters(function)
    except (TypeError, ValueError):
        return None
    required = [name for name, parameter in named.items() if parameter.default is parameter.empty]
    given = names_given(named)
    if required == ["robot"] or not set(given).issuperset(required):
        return None
    source = _source_of(inspect.unwrap(function), outline)
    return source if source.global_table or set(given) & set(TABLE_NAMES) else None


def _named_parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(function).parameters
    return {n: p for n, p in parameters.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}


def _source_of(function: Any, of_its_file: Outline | None) -> FunctionSource:
    name, outline = getattr(function, "__name__", "strategy"), outline_of("")
    with suppress(OSError, TypeError):
        if getattr(function, "__qualname__", "") == name:
            if of_its_file and name in of_its_file.functions:
                return function_source(of_its_file, name)
            outline = outline_of_file(Path(inspect.getfile(function)))
        if name not in outline.functions:
            lines, first = inspect.getsourcelines(function)
            outline = outline_of("\n" * (first - 1) + dedent("".join(lines)))
    if name in outline.functions:
        return function_source(outline, name)
    source = FunctionSource(outline, name)
    if inspect.isfunction(function):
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
