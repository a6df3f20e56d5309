"""Import a plugin as `python FILE` would, and afterwards undo what it did to the interpreter.

The author's own modules are run again for every run. Libraries are imported once, because many
of them cannot be imported twice.
"""

import builtins
import io
import linecache
import logging
import os
import sys
import threading
import tokenize
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder, SourceFileLoader
from operator import is_
from pathlib import Path
from pkgutil import resolve_name
from types import CodeType, ModuleType
from zlib import crc32

from robosim.core.cpython import RAW_ENVIRONMENT, recursion_limit_of
from robosim.core.running.robot import Robot
from robosim.core.world.grid import Cell, Direction, Mark
from robosim.core.world.model import World
from robosim.discovery.plugin import BUNDLED, DRIVE, Plugin

OnSource = Callable[[str, str], object]
"""Is given the name and the text of each of the author's files, just before it runs."""

_STANDARD_LIBRARY = f"{Path(os.__file__).parent}{os.sep}"
_INSTALLED = (f"{os.sep}site-packages{os.sep}", f"{os.sep}dist-packages{os.sep}")
_BUNDLED = f"{BUNDLED}."
_NAMESPACES = (builtins, sys, Robot, World, Cell, Direction, Mark)
"""Places in which a value that an author stores would still be there in the next run."""

_one_at_a_time = threading.RLock()
"""Only one thread at a time may change the imported modules, because all threads share them."""


class Importer:
    """Imports one plugin and its helper modules from their source, as it is on the disk now.

    Cached bytecode is not used, because it can miss an edit made within the same second.
    """

    def __init__(self, plugin: Plugin, on_source: OnSource | None) -> None:
        self._plugin, self._on_source = plugin, on_source
        self._folder = None if plugin.module or not plugin.path else str(plugin.path.parent)
        self._own_modules: dict[str, ModuleType] = {}
        self.sources: dict[str, bytes] = {}
        """The content of each of the author's files that has been imported."""

    def import_plugin(self) -> object:
        """The module, or the object that an entry point names."""
        name = self._plugin.module
        if name and not name.startswith(_BUNDLED):
            return resolve_name(name)
        module = self.new_module()
        exec(self.compile_file(self._plugin.origin), module.__dict__)
        return module

    def new_module(self) -> ModuleType:
        """An empty module, in which to run the plugin's file."""
        name, file = self._plugin.module, self._plugin.origin
        module = ModuleType(name or _module_name(file))
        module.__file__, module.__package__ = file, module.__name__.rpartition(".")[0]
        sys.modules[module.__name__] = module
        return module

    def compile_file(self, file: str) -> CodeType:
        source = self.sources[file] = read_source(file)
        if self._on_source:
            self._on_source(file, decode_source(source))
        linecache.checkcache(file)
        return _compile(source, file)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python calls this to find a module, while the importer is in `sys.meta_path`."""
        if self._folder and path is None and _is_strategy_with_a_standard_name(self._folder, name):
            path = [folder for folder in sys.path if folder != self._folder]
        spec = PathFinder.find_spec(name, path, target)
        from_source = spec and type(spec.loader) is SourceFileLoader
        if spec and spec.origin and from_source and self.is_authors(name, spec.origin):
            spec.loader = _SourceLoader(name, spec.origin, self)
        return spec

    def is_authors(self, name: str, file: str) -> bool:
        """Whether a module is the author's own, and not a library."""
        top = name.partition(".")[0]
        if top == "robosim":
            return name.startswith(_BUNDLED) and not file.endswith("__init__.py")
        return top in self._plugin.packages or not is_library(file)

    def names_to_hide(self) -> set[str]:
        """The modules that are imported already, but that the plugin must get afresh."""
        if self._folder is None:
            module = (self._plugin.module or "").partition(":")[0].strip()
            if module.startswith(_BUNDLED):
                return {module} & sys.modules.keys()
            tops = sys.modules.keys() & self._plugin.packages
        else:
            tops = set()
            with suppress(OSError):
                entries = {entry.removesuffix(".py") for entry in os.listdir(self._folder)}  # noqa: PTH208
                imported = entries & sys.modules.keys()
                tops = {name for name in imported if _folder_replaces(self._folder, name)}
        if not tops:
            return set()
        return _without_compiled_packages(
            name for name in list(sys.modules) if name.partition(".")[0] in tops
        )

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Let the plugin import its modules. Outside this block, only this importer has them."""
        settings = sys.path, sys.meta_path, sys.argv, sys.dont_write_bytecode
        names = self.names_to_hide() | (self._own_modules.keys() & sys.modules.keys())
        hidden = {name: sys.modules.pop(name) for name in names}
        known = list(sys.modules)
        sys.modules.update(self._own_modules)
        sys.meta_path = [*sys.meta_path]
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        sys.dont_write_bytecode = True
        if self._folder:
            sys.path_importer_cache.pop(self._folder, None)  # It may hold an old list of files.
            sys.path = [self._folder, *sys.path]
            sys.argv = [self._plugin.origin]
        else:
            sys.path = [*sys.path]
        try:
            yield
        finally:
            new = _modules_added_to(known)
            own = {name for name in new if self.is_authors(name, _file_of(name))}
            # A library that was imported meanwhile may hold the author's `queue`, for example.
            if not own.isdisjoint(sys.stdlib_module_names):
                own = {name for name in new if name in own or not name.startswith("robosim.")}
            self._own_modules = {
                name: sys.modules.pop(name) for name in _without_compiled_packages(own)
            }
            sys.modules.update(hidden)
            sys.path, sys.meta_path, sys.argv, sys.dont_write_bytecode = settings


class _SourceLoader(SourceFileLoader):
    def __init__(self, name: str, file: str, importer: Importer) -> None:
        super().__init__(name, file)
        self._importer = importer

    def get_code(self, fullname: str) -> CodeType:
        return self._importer.compile_file(str(self.path))


@contextmanager
def isolated(plugin: Plugin, on_source: OnSource | None = None) -> Iterator[Importer]:
    """Inside this block the plugin may be imported and used. What it changes is then undone."""
    importer = Importer(plugin, on_source)
    with _one_at_a_time, _restoring_namespaces(), _restoring_process(), importer.installed():
        yield importer


@contextmanager
def importing_with(importer: Importer) -> Iterator[None]:
    """Inside this block a plugin that was imported earlier finds its own modules again."""
    with _one_at_a_time, importer.installed():
        yield


def is_running_a_plugin() -> bool:
    """Whether robosim is importing or running an author's file in this process now."""
    return any(isinstance(finder, Importer) for finder in sys.meta_path)


def _modules_added_to(known: list[str]) -> list[str]:
    """New modules are at the end of `sys.modules`, unless an old one was removed or reloaded."""
    now = list(sys.modules)
    return now[len(known) :] if now[: len(known)] == known else list(set(now) - set(known))


def read_source(file: str) -> bytes:
    with io.FileIO(file) as stream:  # This is several times quicker than `Path.read_bytes`.
        return stream.readall()


@contextmanager
def _restoring_namespaces() -> Iterator[None]:
    copies = [vars(owner).copy() for owner in _NAMESPACES]
    try:
        yield
    finally:
        for owner, before in zip(_NAMESPACES, copies, strict=True):
            now = vars(owner)
            if len(now) == len(before) and all(map(is_, now.values(), before.values())):
                continue
            kind = type if isinstance(owner, type) else object  # An Enum would refuse the change.
            for name in now.keys() - before.keys():
                kind.__delattr__(owner, name)
            for name in [name for name, value in before.items() if now.get(name) is not value]:
                kind.__setattr__(owner, name, before[name])


@contextmanager
def _restoring_process() -> Iterator[None]:
    """Put back the current folder, the environment and the recursion limit."""
    folder, environment = _current_folder(), RAW_ENVIRONMENT.copy()
    try:
        with recursion_limit_of(0):
            yield
    finally:
        if folder and _current_folder() != folder:
            with suppress(OSError):
                os.chdir(folder)
        if environment != RAW_ENVIRONMENT:
            os.environ.clear()
            os.environ.update({os.fsdecode(k): os.fsdecode(v) for k, v in environment.items()})


@contextmanager
def restoring_logging() -> Iterator[None]:
    """Remove the handlers that a run adds. Otherwise the 200th run writes each line 200 times."""
    before = {logger: (logger.level, [*logger.handlers]) for logger in _loggers()}
    try:
        yield
    finally:
        for logger in _loggers():
            level, handlers = before.get(logger, (logger.level, []))
            if logger.level != level:
                logger.setLevel(level)
            for handler in [*logger.handlers]:
                if handler not in handlers and not isinstance(handler, logging.NullHandler):
                    logger.removeHandler(handler)
                    with suppress(OSError, ValueError):
                        handler.close()


def _loggers() -> list[logging.Logger]:
    named = [*logging.root.manager.loggerDict.values()]
    return [logging.root, *(each for each in named if isinstance(each, logging.Logger))]


def _current_folder() -> str | None:
    with suppress(OSError):  # It may have been deleted.
        return os.getcwd()  # noqa: PTH109
    return None


@lru_cache(maxsize=64)
def _compile(source: bytes, file: str) -> CodeType:
    return compile(source, file, "exec", dont_inherit=True)


@lru_cache(maxsize=64)
def decode_source(source: bytes) -> str:
    """Source as Python reads it. If Python cannot, compiling it reports the mistake."""
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(source).readline)[0]
    except SyntaxError:
        encoding = "utf-8"
    return io.TextIOWrapper(io.BytesIO(source), encoding, "replace").read()


def _module_name(file: str) -> str:
    """The name by which `pickle` and `multiprocessing` can import a loose file in another process.

    If that name means something else, as for `random.py`, the file gets a name that hides nothing.
    """
    without_suffix = os.path.splitext(file)[0]  # noqa: PTH122 (`Path` would slow every run)
    name = os.path.basename(without_suffix)  # noqa: PTH119
    is_taken = name in sys.stdlib_module_names or name in sys.modules
    if is_taken or "." in name or os.path.isdir(without_suffix):  # noqa: PTH112
        return f"robosim_file_{crc32(os.fsencode(file)):08x}"
    return name


def is_library(file: str) -> bool:
    return not file or file.startswith(_STANDARD_LIBRARY) or any(p in file for p in _INSTALLED)


def _file_of(name: str) -> str:
    """A module's file; or its folder, for a package with no `__init__.py`; or else nothing."""
    names = getattr(sys.modules.get(name), "__dict__", {})
    if isinstance(file := names.get("__file__"), str):
        return file
    with suppress(KeyError, TypeError, StopIteration):
        return f"{next(iter(names['__path__']))}{os.sep}"
    return ""


def _folder_replaces(folder: str, name: str) -> bool:
    """Whether `python FILE` would take a module from the file's folder, and not the one in use."""
    origin = getattr(getattr(sys.modules[name], "__spec__", None), "origin", None)
    if name in ("robosim", "__main__", "encodings") or origin in ("built-in", "frozen"):
        return False
    if Path(folder, f"{name}.py").is_file():
        return not _is_strategy_with_a_standard_name(folder, name)
    return Path(folder, name, "__init__.py").is_file() or not is_library(_file_of(name))


def _is_strategy_with_a_standard_name(folder: str, name: str) -> bool:
    """`random.py` is a natural name for a strategy, and `import random` does not mean that file."""
    return name in sys.stdlib_module_names and Plugin(name, Path(folder, f"{name}.py")).offers(
        DRIVE
    )


def _without_compiled_packages(names: Iterable[str]) -> set[str]:
    """Leave out each package that holds a compiled module, which cannot be imported twice."""
    names = set(names)
    suffixes = tuple(EXTENSION_SUFFIXES)
    compiled = {name.partition(".")[0] for name in names if _file_of(name).endswith(suffixes)}
    return {name for name in names if name.partition(".")[0] not in compiled}
