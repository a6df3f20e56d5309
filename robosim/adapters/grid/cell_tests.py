"""The values that a grid function compares the maze's cells with, read from its source."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from robosim.adapters.grid.reading import FunctionSource
from robosim.core.running.symbols import Symbol
from robosim.discovery.outline import called_name, is_search, name_added_to


class CellTest(NamedTuple):
    value: Symbol
    is_entered: bool | None
    """Whether the search enters a cell that holds the value; None if the source does not show."""


class CellTests:
    def __init__(self, source: FunctionSource) -> None:
        self._source, self._frontiers = source, set(_frontiers_in(source))
        self._cells = {ast.unparse(use.node) for use in source.maze_uses}
        """The expressions that stand for a cell, such as `maze[y][x]` and a variable set to it."""
        assignments = [node for node in source.nodes if isinstance(node, ast.Assign)]
        self.written = {
            value
            for node in assignments
            if isinstance(node.targets[0], ast.Subscript) and self._is_cell(node.targets[0])
            for value in self._values_of(node.value)
        }
        """The values that it puts into the maze itself."""
        self._cells |= {ast.unparse(n.targets[0]) for n in assignments if self._is_cell(n.value)}
        self.tests = list(self._all_tests())

    def values(self, is_entered: bool | None) -> set[Symbol]:
        return {test.value for test in self.tests if test.is_entered is is_entered}

    def _is_cell(self, node: ast.expr) -> bool:
        return ast.unparse(node) in self._cells

    def _all_tests(self) -> Iterator[CellTest]:
        for node in self._source.nodes:
            match node:
                case ast.If():
                    yield from self._tests_in(node.test, self._enters(node.body))
                case ast.While(test=test) | ast.IfExp(test=test):
                    yield from self._tests_in(test, None)
                case ast.comprehension(ifs=tests):
                    yield from (each for test in tests for each in self._tests_in(test, None))
                case ast.Return(value=ast.expr() as test) | ast.Assign(value=test):
                    if not self._is_cell(test):
                        yield from self._tests_in(test, None)

    def _tests_in(self, test: ast.expr, enters: bool | None) -> Iterator[CellTest]:
        """`enters` is whether the search enters the cell when the test is true."""
        opposite = None if enters is None else not enters
        match test:
            case ast.BoolOp(values=parts):
                yield from (each for part in parts for each in self._tests_in(part, enters))
            case ast.UnaryOp(op=ast.Not(), operand=part):
                yield from self._tests_in(part, opposite)
            case ast.Compare(left=left, ops=[sign], comparators=[right]):
                if not (self._is_cell(left) or self._is_cell(right)):
                    return
                values = self._values_of(right if self._is_cell(left) else left)
                if isinstance(sign, ast.In | ast.NotIn) and len(values) == 1:
                    values = [*values[0]] if isinstance(values[0], str) else values
                meanings = {
                    ast.Eq: enters,
                    ast.In: enters,
                    ast.NotEq: opposite,
                    ast.NotIn: opposite,
                }
                yield from (CellTest(value, meanings.get(type(sign))) for value in values)
            case _ if self._is_cell(test):  # `if maze[y][x]:` means `if maze[y][x] != 0:`.
                yield CellTest(0, opposite)

    def _values_of(self, node: ast.expr) -> list[Symbol]:
        if isinstance(node, ast.Tuple | ast.List | ast.Set):
            return [value for each in node.elts for value in self._values_of(each)]
        value: object = None
        if isinstance(node, ast.Name):
            value = self._source.outline.literal(node.id)
        elif isinstance(node, ast.Constant | ast.UnaryOp):
            with suppress(ValueError):
                value = ast.literal_eval(node)
        return [value] if isinstance(value, Symbol) else []

    def _enters(self, body: list[ast.stmt]) -> bool | None:
        """Whether the body of an `if` goes on with the search, or leaves the cell alone."""
        if ast.unparse(body[0]) in ("continue", "return False", "return None", "return []"):
            return False
        nodes = [node for statement in body for node in ast.walk(statement)]
        if any(isinstance(node, ast.Continue) for node in nodes):
            return None
        adds_a_cell = not self._frontiers.isdisjoint(map(name_added_to, nodes))
        recurses = not self._source.recursive_names.isdisjoint(map(called_name, nodes))
        return True if adds_a_cell or recurses else None


def _frontiers_in(source: FunctionSource) -> Iterator[str]:
    """The lists from which the search may take its next cell."""
    for node in source.nodes:
        match node:
            case ast.Attribute(value=ast.Name(id=name), attr="pop" | "popleft"):
                yield name
            case ast.For(iter=ast.Name(id=name)) if is_search(node):
                yield name


cell_tests_of = lru_cache(maxsize=16)(CellTests)
