"""A student's file of Python, and what in it can be marked. Nothing is run."""

import ast
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

from robosim.discovery.outline import outline_of, parameters_of
from robosim.discovery.plugin import DRIVE, Plugin
from robosim.discovery.uncallable import Problem, problem_with_search
from robosim.lab.submissions.folders import MOST_FILES

MOST_SOURCE_BYTES = 2**20
"""How much of a file is read to find its strategy."""


@dataclass(frozen=True)
class Program:
    name: PurePosixPath
    """What the student called it. It may be a notebook."""
    module: PurePosixPath
    """The name of the `.py` file that is run."""
    path: Path

    @cached_property
    def source(self) -> bytes:
        return start_of(self.path)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree)) if self.tree else []

    @cached_property
    def tree(self) -> ast.Module | None:
        return parsed(self.source)

    @cached_property
    def function(self) -> str | None:
        """The hook, or else the function that is most likely to be the search."""
        if b"robo" in self.source and Plugin(self.name.name, self.path).offers(DRIVE):
            return DRIVE
        outline = outline_of(self.source)
        likely = [*outline.likely_functions, *self._watched_functions()]
        return outline.evident_function or (likely[-1] if likely else None)

    @cached_property
    def problem(self) -> Problem | None:
        """Why its search of a table cannot be called, if it has nothing else to mark."""
        return None if self.function else problem_with_search(outline_of(self.source))

    def _watched_functions(self) -> list[str]:
        """The functions that it gives to `robosim.watch`, or that take nothing but the robot."""
        functions = outline_of(self.source).functions
        calls = [node for node in self.nodes if isinstance(node, ast.Call)]
        watched = [
            argument.id
            for call in sorted(calls, key=lambda call: call.lineno)
            if ast.unparse(call.func) in ("watch", "robosim.watch")
            for argument in call.args
            if isinstance(argument, ast.Name) and argument.id in functions
        ]
        if watched:
            return watched
        return [name for name, each in functions.items() if [*parameters_of(each)] == ["robot"]]

    @cached_property
    def imports(self) -> set[str]:
        """The full name of all that it imports: `from a import b` gives `a.b`."""
        names: set[str] = set()
        for node in self.nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = getattr(node, "module", None)
                names.update(f"{package}.{n.name}" if package else n.name for n in node.names)
        return names

    def imports_module(self, other: "Program") -> bool:
        module = other.module.parent if other.module.stem == "__init__" else other.module
        is_mentioned = other is not self and module.stem.encode(errors="replace") in self.source
        return is_mentioned and any(module.stem in name.split(".") for name in self.imports)

    def with_helpers(self, programs: list["Program"]) -> list["Program"]:
        """This program, and those that it imports, directly or through others."""
        found = [self]
        for each in found:
            found += [
                other for other in programs if other not in found and each.imports_module(other)
            ]
        return found


def parsed(source: bytes | str) -> ast.Module | None:
    with (
        suppress(SyntaxError, ValueError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        return ast.parse(source)
    return None


def start_of(path: Path) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        return file.read(MOST_SOURCE_BYTES)
    return b""


def may_be_a_strategy(path: Path) -> bool:
    """A quick test, which tells a classmate's file from a helper module."""
    source = start_of(path)
    return DRIVE.encode() in source or _has_a_grid_function(source)


@lru_cache(maxsize=MOST_FILES)
def _has_a_grid_function(source: bytes) -> bool:
    return outline_of(source).evident_function is not None
