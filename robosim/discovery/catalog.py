"""Find the plugins: those that are bundled, installed, or in a folder that the user named."""

import os
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property, lru_cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from robosim.core.errors import PluginError
from robosim.discovery.manager import HookManager
from robosim.discovery.plugin import BUNDLED, DRIVE, GENERATE, Plugin, name_of

ENVIRONMENT = "ROBOSIM_PLUGINS"
_KINDS = {DRIVE: "strategy", GENERATE: "generator"}


class Catalog:
    """The plugins that existed when it was first used. Listing them imports none of them."""

    def __init__(self, folders: Iterable[Path] = ()) -> None:
        named = [Path(part) for part in os.environ.get(ENVIRONMENT, "").split(os.pathsep) if part]
        self.folders = list(
            dict.fromkeys(path.expanduser().resolve() for path in (*folders, *named))
        )
        for folder in self.folders:
            if not folder.is_dir():
                raise PluginError(f"{folder} is not a folder. Check --plugins and {ENVIRONMENT}.")
        self._offering: dict[str, list[Plugin]] = {}

    @cached_property
    def plugins(self) -> list[Plugin]:
        loose = (Plugin(name_of(path), path) for folder in self.folders for path in _files(folder))
        found: dict[object, Plugin] = {}
        for plugin in (*_bundled(), *_installed(), *loose):
            found.setdefault((plugin.name, plugin.origin), plugin)
        return list(found.values())

    @cached_property
    def _by_name(self) -> dict[str, list[Plugin]]:
        by_name: dict[str, list[Plugin]] = {}
        for plugin in self.plugins:
            by_name.setdefault(plugin.name.replace("_", "-"), []).append(plugin)
        return by_name

    @cached_property
    def hooks(self) -> HookManager:
        """Calls the readers, observers and generators."""
        return HookManager(self.offering)

    def offering(self, hook: str) -> list[Plugin]:
        """The plugins that have a hook: bundled ones first, then installed, then loose files."""
        if hook not in self._offering:
            self._offering[hook] = [plugin for plugin in self.plugins if plugin.offers(hook)]
        return self._offering[hook]

    def named(self, name: str, hook: str) -> Plugin:
        """The one strategy or generator with this name."""
        matches = self._by_name.get(name.replace("_", "-"), [])
        real = [plugin for plugin in matches if plugin.hooks]
        if len(real) > 1:
            raise PluginError(
                f"two plugins are named {name!r}: {real[0].origin} and {real[1].origin}."
                " Rename one of them."
            )
        if real and real[0].offers(hook):
            return real[0]
        if matches and not real:
            return matches[0]  # Loading it will report that the hook is missing.
        raise PluginError(self._unknown(name, hook))

    def clashes(self, hook: str) -> Iterator[PluginError]:
        """An error for each name that two plugins share."""
        for name in sorted({plugin.name for plugin in self.offering(hook)}):
            try:
                self.named(name, hook)
            except PluginError as error:
                yield error

    def strategy(self, spec: str) -> Plugin:
        """The plugin that a user means by a name or by a path."""
        if not (spec.lower().endswith(".py") or os.sep in spec or "/" in spec):
            return self.named(spec, DRIVE)
        path = Path(spec).expanduser()
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an over-long name)
            exists = os.path.exists(path)  # noqa: PTH110
            problem = "this is not an ordinary file" if exists else "there is no such file"
            raise PluginError(f"{spec}: {problem}.")
        return Plugin(name_of(path), path.resolve())

    def _unknown(self, name: str, hook: str) -> str:
        message = f"there is no {_KINDS[hook]} named {name!r}."
        names = sorted(plugin.name for plugin in self.offering(hook))
        if hook == DRIVE and os.path.isfile(f"{name}.py"):  # noqa: PTH113
            return f"{message} For the file in this folder, write {name}.py."
        if near := get_close_matches(name.lower(), names, 1):
            return f"{message} Did you mean {near[0]!r}?"
        return f"{message} Choose from: {', '.join(names)}."


def default_catalog() -> Catalog:
    """The catalog for Python callers, kept until a folder that it lists changes."""
    named = os.environ.get(ENVIRONMENT, "")
    folders = [Path(part) for part in named.split(os.pathsep) if part]
    return _catalog_for(named, *(path.stat().st_mtime_ns for path in folders if path.is_dir()))


@lru_cache(maxsize=1)
def _catalog_for(*state: object) -> Catalog:
    return Catalog()


def _files(folder: Path, pattern: str = "*.py") -> list[Path]:
    files = (path for path in folder.glob(pattern) if path.is_file())
    return sorted(path for path in files if not path.name.startswith(("_", ".")))


def _bundled() -> Iterator[Plugin]:
    root = Path(import_module(BUNDLED).__path__[0])
    for path in _files(root, "**/*.py"):
        parts = path.relative_to(root).with_suffix("").parts
        if not any(part.startswith("_") for part in parts):
            importable = all(part.isidentifier() for part in parts)
            yield Plugin(name_of(path), path, ".".join((BUNDLED, *parts)) if importable else None)


def _installed() -> Iterator[Plugin]:
    from importlib.metadata import entry_points

    for entry in entry_points(group="robosim"):
        module = entry.value.partition(":")[0].strip()
        files = (entry.dist and entry.dist.files) or ()
        packages = {file.parts[0].removesuffix(".py") for file in files if file.suffix == ".py"}
        packages = (packages | {module.partition(".")[0]}) - {"robosim"}
        yield Plugin(entry.name, _locate(module), entry.value, packages=frozenset(packages))


def _locate(module: str) -> Path | None:
    """A module's file. `find_spec` alone would import, and so run, the packages above it."""
    top, *parts = module.split(".")
    try:
        spec = find_spec(top)
    except (ImportError, ValueError):
        return None
    for part in parts:
        if spec is not None:
            spec = PathFinder.find_spec(part, list(spec.submodule_search_locations or ()))
    return Path(spec.origin) if spec and spec.origin else None
