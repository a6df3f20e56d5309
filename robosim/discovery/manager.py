"""One pluggy manager for all the readers and observers of a catalog.

pluggy decides the order of the calls. It would let the failure of one plugin stop the others, so
each function is registered inside a guard that reports a failure and goes on.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import RLock
from typing import Any

import pluggy

from robosim import hookspecs
from robosim.core.errors import PluginError, WorldError
from robosim.core.judging.run import Run
from robosim.core.world.model import World
from robosim.core.world.source import Source
from robosim.discovery.loading import (
    SharedModule,
    describe_failure,
    find_hooks,
    log,
    mistake,
    module_with,
    options_of,
    shared_module,
)
from robosim.discovery.plugin import GENERATE, READ_WORLD, RUN_FINISHED, Plugin

_delayed_errors: ContextVar[list[WorldError]] = ContextVar("delayed_errors")
"""The errors that `trylast` readers raised for the file that is being read.

The character grid refuses nearly every file that it cannot read. Its error must wait, or a user's
`trylast` reader would never be called.
"""

Wrapper = Generator[None, Any, Any]


class HookManager:
    """Calls the hooks that share their module. A plugin is imported when it is first needed."""

    def __init__(self, plugins_with: Callable[[str], list[Plugin]]) -> None:
        self._plugins_with = plugins_with
        self._manager = pluggy.PluginManager("robosim")
        self._manager.add_hookspecs(hookspecs)
        self._modules: dict[Plugin, SharedModule] = {}
        self._registered: dict[str, list[SharedModule]] = {}
        self._lock = RLock()

    def read_world(self, source: Source) -> World | None:
        """Offer a file to each reader until one returns a world."""
        self._import_again_if_edited(self._plugins_with(READ_WORLD))
        token = _delayed_errors.set([])
        try:
            world: World | None = self._caller(READ_WORLD)(source=source)
        finally:
            _delayed_errors.reset(token)
        return world

    def run_finished(self, run: Run) -> None:
        """Call every observer. One that fails is reported, and changes no result."""
        self._caller(RUN_FINISHED)(run=run)

    def generate(self, plugin: Plugin, **arguments: object) -> object:
        """Call one generator."""
        self._import_again_if_edited([plugin])
        module = self._module(plugin)
        caller = module.caller(GENERATE)
        with module.imports_allowed():
            return caller(**arguments)

    def _import_again_if_edited(self, plugins: list[Plugin]) -> None:
        with self._lock:
            for plugin in plugins:
                module = None if plugin.module else self._modules.get(plugin)
                if module and module.is_out_of_date():
                    del self._modules[plugin]

    def _module(self, plugin: Plugin) -> SharedModule:
        with self._lock:
            module = self._modules.get(plugin)
            if module is None:
                module = self._modules[plugin] = shared_module(plugin)
            return module

    def _caller(self, hook: str) -> pluggy.HookCaller:
        caller: pluggy.HookCaller = getattr(self._manager.hook, hook)
        with self._lock:
            modules = [self._module(plugin) for plugin in self._plugins_with(hook)]
            if modules != self._registered.get(hook):
                for old in caller.get_hookimpls():
                    self._manager.unregister(old.plugin)
                for module in modules:
                    self._register(module, hook)
                if hook == READ_WORLD:
                    self._manager.register(module_with(hook, _raise_delayed_error))
                self._registered[hook] = modules
        return caller

    def _register(self, module: SharedModule, hook: str) -> None:
        try:
            functions = find_hooks(module.plugin, module.get(), hook)
        except PluginError as error:
            log.warning("skipped the plugin %s: %s", module.plugin.name, error)
            return
        for function in functions:
            guard = (_ReaderGuard if hook == READ_WORLD else _ObserverGuard)(module, function)
            self._manager.register(module_with(hook, guard.as_hookimpl()))


@hookspecs.hookimpl(trylast=True)
def _raise_delayed_error() -> None:
    """This is registered after all the readers, so it is called only if none read the file."""
    if errors := _delayed_errors.get():
        raise errors[-1]


class _Guard:
    """Calls one function of a plugin. If the function fails, the hook goes on without it."""

    kind: str
    allowed_errors: tuple[type[BaseException], ...] = (KeyboardInterrupt,)
    """The exceptions that are passed on to the caller, because they are not failures."""

    def __init__(self, module: SharedModule, function: Callable[[Any], Any]) -> None:
        self._module, self._function = module, function
        self._options = options_of(function)

    def as_hookimpl(self) -> Callable[..., object]:
        """The function to register, with the same place in the order as the plugin's own."""
        is_wrapper = self._options["wrapper"] or self._options["hookwrapper"]
        # An old-style wrapper is given the outcome as an object, which serves for both styles.
        mark = hookspecs.hookimpl(
            hookwrapper=is_wrapper,
            tryfirst=self._options["tryfirst"],
            trylast=self._options["trylast"],
        )
        return mark(self._with_named_argument(is_wrapper))

    def _with_named_argument(self, is_wrapper: bool) -> Callable[..., object]:
        """`call` or `wrap` as a function whose argument has the name that pluggy looks for."""
        raise NotImplementedError

    def _check(self, result: object, replaced: object = None) -> None:
        """Raise `PluginError` if the hook may not return this, in place of what it was given."""

    def call(self, argument: object) -> object:
        # `_reporting_failure` would do the same, but it is slower, and this runs for every reader.
        try:
            with self._module.imports_allowed():
                result = self._function(argument)
            if result is not None:
                self._check(result)
            return result
        except BaseException as error:
            self._report(error)
            return None

    def wrap(self, argument: object) -> Wrapper:
        wrapper = None
        with self._reporting_failure():
            wrapper = self._run_until_yield(argument)
        outcome: pluggy.Result[object] = yield
        if wrapper is None:
            return
        error = outcome.exception
        result = None if error else outcome.get_result()
        try:
            with self._reporting_failure():
                self._run_after_yield(wrapper, outcome)
                if outcome.exception:
                    raise outcome.exception
                self._check(outcome.get_result(), replaced=result)
                return
        except self.allowed_errors as raised:
            error = raised
        if error:
            outcome.force_exception(error)
        else:
            outcome.force_result(result)

    def _run_until_yield(self, argument: object) -> Wrapper:
        wrapper: Wrapper = self._function(argument)
        with suppress(StopIteration):
            next(wrapper)
            return wrapper
        raise self._mistake("the wrapper did not yield. It must yield exactly once")

    def _run_after_yield(self, wrapper: Wrapper, outcome: pluggy.Result[object]) -> None:
        try:
            if self._options["hookwrapper"]:
                wrapper.send(outcome)
            elif outcome.exception:
                wrapper.throw(outcome.exception)
            else:
                wrapper.send(outcome.get_result())
        except StopIteration as stop:
            if self._options["wrapper"]:
                outcome.force_result(stop.value)
        else:
            wrapper.close()
            raise self._mistake("the wrapper yielded twice. It must yield exactly once")

    def _mistake(self, message: str) -> PluginError:
        return mistake(self._module.plugin, self._function, message)

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            with self._module.imports_allowed():
                yield
        except BaseException as error:
            self._report(error)

    def _report(self, error: BaseException) -> None:
        """Report a failure. An exception that is not a failure is raised again."""
        if isinstance(error, self.allowed_errors):
            raise error
        plugin = self._module.plugin
        is_located = isinstance(error, PluginError)
        message = error if is_located else describe_failure(plugin, error).message
        log.warning("the %s %s failed: %s", self.kind, plugin.name, message)


class _ObserverGuard(_Guard):
    kind = "plugin"

    def _with_named_argument(self, is_wrapper: bool) -> Callable[..., object]:
        def wrap(run: Run) -> Wrapper:
            yield from self.wrap(run)

        return wrap if is_wrapper else lambda run: self.call(run)


class _ReaderGuard(_Guard):
    kind = "reader"
    allowed_errors = (KeyboardInterrupt, WorldError)

    def _with_named_argument(self, is_wrapper: bool) -> Callable[..., object]:
        def wrap(source: Source) -> Wrapper:
            yield from self.wrap(source)

        return wrap if is_wrapper else lambda source: self.call(source)

    def call(self, argument: object) -> object:
        try:
            return super().call(argument)
        except WorldError as error:
            if not self._options["trylast"]:
                raise
            _delayed_errors.get().append(error)
            return None

    def _check(self, result: object, replaced: object = None) -> None:
        if result is None and replaced is not None:
            raise self._mistake("the wrapper did not return the world. Write `return (yield)`")
        if not isinstance(result, World | None):
            raise self._mistake(f"it returned {result!r:.60}, not a World or None")
