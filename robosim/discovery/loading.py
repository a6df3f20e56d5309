"""Import one plugin, find its hooks, and explain its mistakes."""

import inspect
import logging
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from types import FunctionType, ModuleType
from typing import Any

import pluggy

from robosim import hookspecs
from robosim.core.errors import PluginError
from robosim.core.running.drive import NO_YIELD, Strategy
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.tracebacks import ending_from
from robosim.core.shell import as_argument, command
from robosim.discovery.isolation import (
    Importer,
    OnSource,
    importing_with,
    isolated,
    read_source,
    restoring_logging,
)
from robosim.discovery.outline import outline_of_file
from robosim.discovery.plugin import DRIVE, HOOKS, READ_WORLD, RUN_FINISHED, Plugin, nearest_hook
from robosim.discovery.uncallable import problem_with_search

log = logging.getLogger("robosim")


class LoadError(PluginError):
    """A plugin cannot be used. `ending` says where, for a run that was to use it."""

    def __init__(self, ending: Ending) -> None:
        super().__init__(ending.message)
        self.ending = ending


@contextmanager
def fresh_strategy(plugin: Plugin, on_source: OnSource | None = None) -> Iterator[Strategy]:
    """A strategy for one run, inside this block. No other run shares any of its state."""
    with isolated(plugin, on_source) as importer, restoring_logging():
        if plugin.module is None and plugin.is_a_program_with_grid_functions:
            with reporting_failures(plugin):
                importer.compile_file(plugin.origin)  # The window shows it, but it is not run.
            raise _no_hook(plugin, DRIVE)
        hook = _caller_of_one(plugin, _import(plugin, importer), DRIVE)
        yield lambda robot: hook(robot=robot)


class SharedModule:
    """A plugin that is imported once, so that its reader, observer and generator share state."""

    def __init__(self, plugin: Plugin) -> None:
        self.plugin = plugin
        self._importer = Importer(plugin, None)
        self._callers: dict[str, pluggy.HookCaller] = {}
        self._module: object = None
        self._error: LoadError | None = None
        try:
            if plugin.module:  # Nobody edits it while robosim runs, so cached bytecode will do.
                with reporting_failures(plugin):
                    self._module = resolve_name(plugin.module)
            else:
                with isolated(plugin) as importer:
                    self._importer = importer
                    self._module = _import(plugin, importer)
        except LoadError as error:
            self._error = error

    def get(self) -> object:
        """The module. Raises `LoadError` if it could not be imported."""
        if self._error:
            raise LoadError(self._error.ending)
        return self._module

    def caller(self, hook: str) -> pluggy.HookCaller:
        """A caller of this plugin's hook, and of no other plugin's."""
        if hook not in self._callers:
            self._callers[hook] = _caller_of_one(self.plugin, self.get(), hook)
        return self._callers[hook]

    def imports_allowed(self) -> AbstractContextManager[None]:
        """Inside this block, the functions of a loose file can import the modules beside it."""
        return nullcontext() if self.plugin.module else importing_with(self._importer)

    def is_out_of_date(self) -> bool:
        """Whether a loose file failed to import, or it or one of its helpers has been edited."""
        try:
            sources = list(self._importer.sources.items())
            return bool(self._error) or any(read_source(file) != old for file, old in sources)
        except OSError:
            return True


def shared_module(plugin: Plugin) -> SharedModule:
    """Import a loose file now. A bundled or installed module is imported once in each process."""
    return _installed_module(plugin) if plugin.module else SharedModule(plugin)


@cache
def _installed_module(plugin: Plugin) -> SharedModule:
    return SharedModule(plugin)


def describe_failure(plugin: Plugin, error: BaseException) -> Ending:
    """Where and how a plugin's code failed, with a message that starts with the file and line."""
    ending = ending_from(error, Outcome.ERROR)
    if isinstance(error, SyntaxError) and error.filename:
        ending = replace(ending, file=error.filename, line=error.lineno or 0, message=error.msg)
    if isinstance(error, EOFError):
        ending = replace(ending, message="it waited for input(), but nobody can type to a robot.")
        if not (plugin.module or plugin.hooks):
            ending = replace(ending, message=f"{ending.message}\n{ways_to_run(plugin)}")
    where = f"{ending.file}:{ending.line}" if ending.file else plugin.origin
    return replace(ending, message=f"{where}: {ending.exception}: {ending.message}", unusable=True)


def _import(plugin: Plugin, importer: Importer) -> object:
    with reporting_failures(plugin):
        return importer.import_plugin()


@contextmanager
def reporting_failures(plugin: Plugin) -> Iterator[None]:
    """Turn whatever the plugin's top-level code raises into a `LoadError`."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise LoadError(describe_failure(plugin, error)) from None


def _caller_of_one(plugin: Plugin, module: object, hook: str) -> pluggy.HookCaller:
    """A strategy or generator is chosen by its name, so its manager holds no other plugin."""
    function: Any = getattr(module, hook, None)
    wanted = _parameters_of(getattr(hookspecs, hook))
    # The usual case is tested first, because that is much quicker than `find_hooks`.
    if not (_is_plain_hook(function) and _parameters_of(function) == wanted):
        function = find_hooks(plugin, module, hook)[-1]
    manager = pluggy.PluginManager("robosim")
    manager.add_hookspecs(module_with(hook, getattr(hookspecs, hook)))
    try:
        manager.register(module_with(hook, function), plugin.name)
    except pluggy.PluginValidationError as error:
        raise mistake(plugin, None, str(error)) from None
    caller: pluggy.HookCaller = getattr(manager.hook, hook)
    return caller


def module_with(hook: str, function: object) -> ModuleType:
    """A module with a unique name, in which pluggy finds this function and nothing else."""
    module = ModuleType(f"{hook}_{id(function)}")
    vars(module).update({hook: function, "__dir__": lambda: [hook]})
    return module


def options_of(function: object) -> Any:
    """The options given to `@hookimpl`, or None if the function is not marked with it."""
    return getattr(function, "robosim_impl", None)


def find_hooks(plugin: Plugin, module: object, hook: str) -> list[Any]:
    """The functions that implement a hook. If there are none, the error explains the mistake."""
    wanted = _parameters_of(getattr(hookspecs, hook))
    signature = f"{hook}({', '.join(wanted)})"
    functions = dict(inspect.getmembers(module, inspect.isroutine))
    marked: dict[str, list[Any]] = {}
    for name, function in functions.items():
        if options := options_of(function):
            marked.setdefault(options["specname"] or name, []).append(function)

    if hook not in marked:
        if hook in functions:
            advice = "Write @hookimpl on the line above it (from robosim import hookimpl)"
            raise mistake(plugin, functions[hook], f"{hook} is not marked as a hook. {advice}")
        first_marked = {name: found[0] for name, found in marked.items()}
        for name, function in (first_marked | functions).items():
            if name not in HOOKS and (name in marked or nearest_hook(name) == hook):
                raise mistake(plugin, function, f"{name} is not a hook. Did you mean {signature}?")
        raise _no_hook(plugin, hook)

    for function in marked[hook]:
        _check_arguments(plugin, function, hook, wanted)
        _check_yield(plugin, function, hook)
    return marked[hook]


def _no_hook(plugin: Plugin, hook: str) -> LoadError:
    signature = f"{hook}({', '.join(_parameters_of(getattr(hookspecs, hook)))})"
    error = mistake(plugin, None, f"it has no {hook}. Add @hookimpl above def {signature}")
    if hook != DRIVE or plugin.module:
        return error
    problem = problem_with_search(outline_of_file(Path(plugin.origin)))
    if problem and plugin.is_a_program_with_grid_functions:
        message = f"{plugin.origin}:{problem.line}: {problem.text} The file has no {hook} either."
        error = LoadError(replace(error.ending, message=message, line=problem.line))
    return LoadError(replace(error.ending, message=f"{error}\n{ways_to_run(plugin)}"))


def ways_to_run(plugin: Plugin) -> str:
    """The commands that show a file which has no hook."""
    path = Path(plugin.origin)
    file = as_argument(path)
    lines = []
    if functions := outline_of_file(path).likely_functions:
        lines.append("To run one of its functions in a maze:")
        lines += [f"  {command('watch', '-s', f'{file}:{name}')}" for name in functions]
    return "\n".join([*lines, "To watch the whole program as it is:", f"  {command('run', file)}"])


def _check_arguments(plugin: Plugin, function: Any, hook: str, wanted: tuple[str, ...]) -> None:
    signature = f"{hook}({', '.join(wanted)})"
    parameters = inspect.signature(function).parameters.values()
    needed = [
        p.name for p in parameters if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD
    ]
    if unknown := [name for name in needed if name not in wanted]:
        message = f"{hook} has no argument {unknown[0]!r}; the names are fixed. Write {signature}"
        raise mistake(plugin, function, message)
    if not needed and len(wanted) == 1:
        raise mistake(plugin, function, f"{hook} takes no {wanted[0]}. Write {signature}")


def _check_yield(plugin: Plugin, function: Any, hook: str) -> None:
    """A wrapper must use `yield`, and any other hook must not."""
    options, yields = options_of(function), inspect.isgeneratorfunction(function)
    can_be_wrapped = hook in (READ_WORLD, RUN_FINISHED)
    if can_be_wrapped and (options["wrapper"] or options["hookwrapper"]):
        if options["wrapper"] and options["hookwrapper"]:
            raise mistake(plugin, function, "give wrapper=True or hookwrapper=True, not both")
        if not yields:
            raise mistake(plugin, function, f"{hook} is a wrapper, so it must yield exactly once")
    elif yields or inspect.iscoroutinefunction(function):
        advice = NO_YIELD if hook == DRIVE else "a hook must be a plain function that returns"
        if can_be_wrapped and yields:
            advice = "it is not a wrapper. Write @hookimpl(wrapper=True), or use `return`"
        raise mistake(plugin, function, f"{hook} uses `yield` or `async`, but {advice}")


def _is_plain_hook(function: object) -> bool:
    marked = options_of(function)
    if not (inspect.isfunction(function) and marked and not marked["specname"]):
        return False
    return not function.__code__.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE)


def _parameters_of(function: FunctionType) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


def mistake(plugin: Plugin, function: object, message: str) -> LoadError:
    """An error whose message starts with the file and line of the function."""
    code = getattr(function, "__code__", None)
    file, line = (code.co_filename, code.co_firstlineno) if code else (plugin.origin, 0)
    where = f"{file}:{line}" if line else file
    message = f"{where}: {message}{'' if message.endswith('?') else '.'}"
    return LoadError(Ending(Outcome.ERROR, message=message, file=file, line=line, unusable=True))
