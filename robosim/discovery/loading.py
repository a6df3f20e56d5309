"""Import one plugin, name its mistakes, and call its hook through pluggy."""

import inspect
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from types import FunctionType, ModuleType
from typing import Any

import pluggy

from robosim import hookspecs
from robosim.core.errors import PluginError
from robosim.core.running.drive import NO_YIELD, Strategy
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.tracebacks import ending_from
from robosim.discovery.isolation import Importer, OnSource, isolated
from robosim.discovery.plugin import DRIVE, HOOKS, Plugin, nearest_hook

log = logging.getLogger("robosim")


class LoadError(PluginError):
    """A plugin cannot be used. `ending` says where, for a run that was to use it."""

    def __init__(self, ending: Ending) -> None:
        super().__init__(ending.message)
        self.ending = ending


@contextmanager
def fresh_strategy(plugin: Plugin, on_source: OnSource | None = None) -> Iterator[Strategy]:
    """A strategy for one run, inside this block. No other run shares any of its state."""
    with isolated(plugin, on_source) as importer:
        hook = _load(plugin, DRIVE, importer)
        yield lambda robot: hook(robot=robot)


def load_hook(plugin: Plugin, hook: str) -> pluggy.HookCaller:
    """One plugin's hook. A loose file is read afresh; an installed module is imported once."""
    if plugin.module:
        return _load_installed(plugin, hook)
    with isolated(plugin) as importer:
        return _load(plugin, hook, importer)


def load_all(plugins: list[Plugin], hook: str) -> list[tuple[Plugin, pluggy.HookCaller]]:
    """The hook of each plugin that loads. One that does not is reported, and breaks no other."""
    loaded = []
    for plugin in plugins:
        try:
            loaded.append((plugin, load_hook(plugin, hook)))
        except PluginError as error:
            log.warning("skipped the plugin %s: %s", plugin.name, error)
    return loaded


def describe_failure(plugin: Plugin, error: BaseException) -> Ending:
    """Where and how a plugin's code failed, with a message that starts with the file and line."""
    ending = ending_from(error, Outcome.ERROR)
    if isinstance(error, SyntaxError) and error.filename:
        ending = replace(ending, file=error.filename, line=error.lineno or 0, message=error.msg)
    if isinstance(error, EOFError):
        ending = replace(ending, message="it waited for input(), but nobody can type to a robot.")
    where = f"{ending.file}:{ending.line}" if ending.file else plugin.origin
    return replace(ending, message=f"{where}: {ending.exception}: {ending.message}", unusable=True)


def _load(plugin: Plugin, hook: str, importer: Importer) -> pluggy.HookCaller:
    try:
        module = importer.import_plugin()
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise LoadError(describe_failure(plugin, error)) from None
    # A manager to each plugin, holding only the wanted hook: pluggy itself isolates nothing.
    manager = pluggy.PluginManager("robosim")
    manager.add_hookspecs(_holding("hookspecs", hook, getattr(hookspecs, hook)))
    try:
        manager.register(_holding(plugin.name, hook, _find_hook(plugin, module, hook)))
    except pluggy.PluginValidationError as error:
        raise _mistake(plugin, None, str(error)) from None
    caller: pluggy.HookCaller = getattr(manager.hook, hook)
    return caller


def _holding(name: str, hook: str, function: object) -> ModuleType:
    """A module in which pluggy finds one function, and no other name to examine."""
    holder = ModuleType(name)
    vars(holder).update({hook: function, "__dir__": lambda: [hook]})
    return holder


@cache
def _load_installed(plugin: Plugin, hook: str) -> pluggy.HookCaller:
    return _load(plugin, hook, Importer(plugin, None))


def _find_hook(plugin: Plugin, module: object, hook: str) -> object:
    """The function that implements a hook; an error that names the mistake if none does."""
    wanted = _parameters_of(getattr(hookspecs, hook))
    function: Any = getattr(module, hook, None)
    if _is_plain_hook(function) and _parameters_of(function) == wanted:
        return function  # This is the usual case, and it is much quicker than the search below.
    signature = f"{hook}({', '.join(wanted)})"
    functions = dict(inspect.getmembers(module, inspect.isroutine))
    options = {
        name: getattr(function, "robosim_impl", None) for name, function in functions.items()
    }
    marked = {opts["specname"] or name: functions[name] for name, opts in options.items() if opts}

    if hook not in marked:
        if hook in functions:
            advice = "Write @hookimpl on the line above it (from robosim import hookimpl)"
            raise _mistake(plugin, functions[hook], f"{hook} is not marked as a hook. {advice}")
        for name, function in (marked | functions).items():
            if name not in HOOKS and (name in marked or nearest_hook(name) == hook):
                raise _mistake(plugin, function, f"{name} is not a hook. Did you mean {signature}?")
        raise _mistake(plugin, None, f"it has no {hook}. Add @hookimpl above def {signature}")

    function = marked[hook]
    parameters = inspect.signature(function).parameters.values()
    needed = [
        p.name for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD
    ]
    if unknown := [name for name in needed if name not in wanted]:
        message = f"{hook} has no argument {unknown[0]!r}; the names are fixed. Write {signature}"
        raise _mistake(plugin, function, message)
    if not needed and len(wanted) == 1:
        raise _mistake(plugin, function, f"{hook} takes no {wanted[0]}. Write {signature}")
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        advice = NO_YIELD if hook == DRIVE else "a hook must be a plain function that returns"
        raise _mistake(plugin, function, f"{hook} uses `yield` or `async`, but {advice}")
    return function


def _is_plain_hook(function: object) -> bool:
    marked = getattr(function, "robosim_impl", None)
    if not (inspect.isfunction(function) and marked and not marked["specname"]):
        return False
    return not function.__code__.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE)


def _parameters_of(function: FunctionType) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def _mistake(plugin: Plugin, function: object, message: str) -> LoadError:
    code = getattr(function, "__code__", None)
    file, line = (code.co_filename, code.co_firstlineno) if code else (plugin.origin, 0)
    where = f"{file}:{line}" if line else file
    message = f"{where}: {message}{'' if message.endswith('?') else '.'}"
    return LoadError(Ending(Outcome.ERROR, message=message, file=file, line=line, unusable=True))
