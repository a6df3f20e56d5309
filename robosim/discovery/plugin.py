"""What can be known of a plugin by reading its file, without running it."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path

from robosim.discovery.outline import outline_of
from robosim.discovery.uncallable import problem_with_search

BUNDLED = "robosim.plugins"
DRIVE = "robosim_drive"
GENERATE = "robosim_generate"
READ_WORLD = "robosim_read_world"
RUN_FINISHED = "robosim_run_finished"
HOOKS = (DRIVE, GENERATE, READ_WORLD, RUN_FINISHED)


@cache
def nearest_hook(name: str) -> str | None:
    """The hook with this name, or the hook of which it is a misspelling."""
    return next(iter(get_close_matches(name, HOOKS, 1, 0.82)), None)


def name_of(path: Path) -> str:
    return path.stem.replace("_", "-")


@dataclass(frozen=True)
class Plugin:
    name: str
    path: Path | None
    """Its source; None if an entry point names a module that cannot be found."""
    module: str | None = None
    """What to import, as `module` or `module:object`; None for a loose file."""
    packages: frozenset[str] = frozenset()
    """For an installed plugin: the top-level modules and packages that were installed with it."""

    def __getstate__(self) -> dict[str, object]:
        """Leave the parsed file out when the plugin is pickled."""
        return {
            "name": self.name,
            "path": self.path,
            "module": self.module,
            "packages": self.packages,
        }

    @property
    def origin(self) -> str:
        return str(self.path or self.module or self.name)

    @property
    def is_bundled(self) -> bool:
        return (self.module or "").startswith(f"{BUNDLED}.")

    @cached_property
    def description(self) -> str:
        """The first line of its docstring."""
        docstring = ast.get_docstring(self._tree) if self._tree else None
        return (docstring or "").partition("\n")[0]

    def offers(self, hook: str) -> bool:
        """Whether it has this hook. A misspelled name counts, so that loading can report it."""
        if self.is_bundled and f"\ndef {hook}(".encode() in self._source:
            return True  # Every command asks this of many files, and parsing them is slow.
        return hook in self._mentioned and hook in self._defined

    @cached_property
    def hooks(self) -> list[str]:
        return [hook for hook in HOOKS if self.offers(hook)]

    @property
    def is_a_program_with_grid_functions(self) -> bool:
        """Whether it searches a table, and has no sign of a hook of its own or an imported one."""
        if re.search(rb"robosim_|hookimpl|import\s+\*", self._source) or self.hooks:
            return False
        outline = outline_of(self._source)
        return bool(outline.likely_functions or problem_with_search(outline))

    @cached_property
    def _source(self) -> bytes:
        try:
            return self.path.read_bytes() if self.path else b""
        except OSError:
            return b""

    @cached_property
    def _mentioned(self) -> set[str | None]:
        """The hooks that the text mentions. This is quicker to find out than parsing the file."""
        return {nearest_hook(name.decode()) for name in re.findall(rb"robo\w{5,}", self._source)}

    @cached_property
    def _defined(self) -> set[str | None]:
        if self._tree is None:
            return self._mentioned
        names = _names_bound(self._tree)
        return {nearest_hook(name) for name in names if name.startswith("robo")}

    @cached_property
    def _tree(self) -> ast.Module | None:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self._source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def _names_bound(node: ast.AST) -> Iterator[str]:
    """The names that a module defines, imports or assigns, outside its functions' bodies."""
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            yield node.name
            children = node.decorator_list
        case ast.alias(name=name, asname=alias):
            yield alias or name
        case ast.Name(id=name, ctx=ast.Store()):
            yield name
        case ast.keyword(arg="specname", value=ast.Constant(value=str(name))):
            yield name
    for child in children:
        yield from _names_bound(child)
