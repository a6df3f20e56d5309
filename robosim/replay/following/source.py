"""What the source of a program says about its loops and its variables."""

import ast
import warnings
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

_TAKING = {"pop", "popleft", "heappop", "dequeue", "remove", "get", "get_nowait", "min"}


class Loop(NamedTuple):
    """A loop that is inside no other loop of its function."""

    first_line: int
    last_line: int
    is_while: bool


class FileFacts:
    def __init__(self, text: str) -> None:
        self.loops: dict[int, Loop] = {}
        """For each line that is in a loop."""
        self.inner_loops: list[range] = []
        """The lines of each loop that is inside another."""
        self.counters: dict[int, set[str]] = defaultdict(set)
        """For each line, the variables of the loops around it that count through a table."""
        self.taken: dict[Loop | None, set[str]] = defaultdict(set)
        """The variables that each loop takes out of a queue, a stack or a heap."""
        self.taking_lines: dict[Loop | None, list[int]] = defaultdict(list)
        """The lines at which it does that."""
        self.pairs: Counter[tuple[str, str]] = Counter()
        """How often two names are written one after the other, as in `(x, y)`."""
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(text)
        except (SyntaxError, ValueError):
            return  # The file never ran.
        self._read(tree, None)

    def _read(self, node: ast.AST, loop: Loop | None) -> None:
        match node:
            case ast.FunctionDef():
                loop = None
                for line in _lines_of(node):
                    self.loops.pop(line, None)
            case ast.For() | ast.While() if loop is None:
                lines = _lines_of(node)
                loop = Loop(lines[0], lines[-1], isinstance(node, ast.While))
                self.loops |= dict.fromkeys(lines, loop)
            case ast.For() | ast.While():
                self.inner_loops.append(_lines_of(node))
            case ast.Assign(targets=[target], value=value) if _takes_an_item(value):
                if not isinstance(target, ast.Subscript):  # As in `cost[y][x] = min(...)`.
                    self.taken[loop] |= names_in(target)
                    self.taking_lines[loop].append(node.lineno)
            case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Call(args=parts):
                self.pairs.update(pairwise(getattr(part, "id", "") for part in parts))
        if isinstance(node, ast.stmt | ast.expr):
            for header in getattr(node, "generators", [node] if isinstance(node, ast.For) else []):
                if counters := _counters_of(header.target, header.iter):
                    for line in _lines_of(node):
                        self.counters[line] |= counters
        for child in ast.iter_child_nodes(node):
            self._read(child, loop)


class Source(dict[str, FileFacts]):
    """The facts of each file, which are found when they are first needed."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts

    def __missing__(self, file: str) -> FileFacts:
        facts = self[file] = FileFacts(self._texts.get(file, ""))
        return facts


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _lines_of(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _takes_an_item(value: ast.expr) -> bool:
    match value:
        case ast.Subscript(value=inner):
            return _takes_an_item(inner)
        case ast.Call(func=ast.Attribute(attr="get"), args=[_, *_]):
            return False
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)):
            return name in _TAKING
    return False


def _counters_of(target: ast.expr, items: ast.expr) -> set[str]:
    match items:
        case ast.Call(func=ast.Name(id="range"), args=[first, _]) if names_in(first):
            return set()  # `range(x - 1, x + 2)` goes through the neighbours of a cell.
        case ast.Call(func=ast.Name(id="range")):
            return names_in(target)
        case ast.Call(func=ast.Name(id="enumerate")) if isinstance(target, ast.Tuple):
            return names_in(target.elts[0])
        case ast.Call(func=ast.Name(id="reversed"), args=[inner]):
            return _counters_of(target, inner)
    return set()
