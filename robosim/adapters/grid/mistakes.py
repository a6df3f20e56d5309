"""Explain the classic mistakes in a grid function. Each function gives sentences, or nothing."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache

from robosim.adapters.grid.reading import (
    CellUse,
    FunctionSource,
    axis_of,
    cell_use,
    is_bounds_test,
    names_in,
)
from robosim.adapters.grid.table import Table
from robosim.discovery.outline import called_name, parameters_of

_ROW_COUNT = re.compile(r"len\((maze|grid|board)\)|rows|height", re.IGNORECASE)
_COLUMN_COUNT = re.compile(r"len\((maze|grid|board)\[\w+\]\)|cols|columns|width", re.IGNORECASE)


def likely_causes(source: FunctionSource, table: Table) -> list[str]:
    """What in the source may explain a failure in this maze."""
    causes = [_swapped(source), _wraps_round(source, table)]
    if table.width != table.height and _takes_it_for_a_square(source):
        causes.append("It counts the rows but never the columns, and this maze is not square.")
    return causes


@lru_cache(maxsize=16)
def _takes_it_for_a_square(source: FunctionSource) -> bool:
    """Whether it counts the rows, and never the columns."""
    others = (each for each in source.outline.statements if not each.is_definition)
    nodes = [*source.nodes, *(node for each in others for node in each.nodes)]
    lengths = [ast.unparse(node) for node in nodes if called_name(node) == "len"]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    loops = (node for node in nodes if isinstance(node, ast.For | ast.comprehension))
    of_rows = {f"len({name})" for loop in loops for name in names_in(loop.target)}
    counts_columns = any("[" in text or text in of_rows for text in lengths)
    names_columns = any(map(_COLUMN_COUNT.fullmatch, names))
    return any(map(_ROW_COUNT.fullmatch, lengths)) and not counts_columns and not names_columns


@lru_cache(maxsize=16)
def _has_lower_bound(source: FunctionSource) -> bool:
    for node in source.nodes:
        if isinstance(node, ast.Compare) and not any(map(cell_use, ast.walk(node))):
            sides = [ast.unparse(side) for side in (node.left, *node.comparators)]
            if any(side.startswith("len(") for side in sides) and len(sides) == 2:
                continue
            if {"0", "-1", "1"} & set(sides) or "range" in names_in(node):
                return True
    return False


@lru_cache(maxsize=16)
def _steps_back(source: FunctionSource) -> bool:
    """Whether it can go up or left. A subtraction inside a comparison is not a step."""
    tests = (node for node in source.nodes if isinstance(node, ast.Compare))
    compared = {side for test in tests for side in (test.left, *test.comparators)}
    return any(
        isinstance(node, ast.BinOp | ast.AugAssign | ast.UnaryOp)
        and isinstance(node.op, ast.Sub | ast.USub)
        and node not in compared
        for node in source.nodes_and_globals
    )


def _wraps_round(source: FunctionSource, table: Table) -> str:
    if not source.maze_uses or _has_lower_bound(source) or not _steps_back(source):
        return ""
    if not (any(table.open_rows[0]) or any(row[0] for row in table.open_rows)):
        return ""
    name = ast.unparse(source.maze_uses[0].table)
    return (
        f"Nothing tests for an index below 0. In Python {name}[-1] is not an error: it is the last"
        " row, so the search can wrap round to the other side of the maze. Test for < 0 first."
    )


@lru_cache(maxsize=16)
def _swapped(source: FunctionSource) -> str:
    return next((f"Are x and y swapped? {sign}" for sign in _signs_of_swapping(source)), "")


def _signs_of_swapping(source: FunctionSource) -> Iterator[str]:
    first_uses: dict[str, CellUse] = {}
    for use in source.uses:
        if use.axes in ("xy", "yx"):
            first = first_uses.setdefault(ast.unparse(use.table), use)
            if first.axes != use.axes:
                yield (
                    f"Line {first.node.lineno} has {ast.unparse(first.node)}, but line"
                    f" {use.node.lineno} has {ast.unparse(use.node)}."
                )
    parameters = {function.name: list(parameters_of(function)) for function in source.functions}
    row, column = "xy" if source.x_is_the_row else "yx"
    for node in source.nodes:
        if isinstance(node, ast.Call) and called_name(node) in parameters:
            passed = dict(zip(parameters[called_name(node)], map(axis_of, node.args), strict=False))
            if (passed.get("x"), passed.get("y")) == ("y", "x"):
                yield f"Line {node.lineno} passes y as x, and x as y: {ast.unparse(node)}."
    for axis, other, size, counted, role in (
        (column, row, _ROW_COUNT, "rows", "column"),
        (row, column, _COLUMN_COUNT, "columns", "row"),
    ):
        lines = _lines_comparing(source, axis, size)
        # A function that compares both with one size takes the maze for a square.
        if first_uses and lines and not _lines_comparing(source, other, size):
            yield (
                f"Line {min(lines)} compares {axis} with the number of {counted}, but the"
                f" subscripts use {axis} as the {role}."
            )


def _lines_comparing(source: FunctionSource, axis: str, size: re.Pattern[str]) -> list[int]:
    lines = []
    for node in source.nodes:
        if isinstance(node, ast.Compare) and is_bounds_test(node):
            sides = [node.left, *node.comparators]
            texts = [ast.unparse(side).removesuffix(" - 1") for side in sides]
            axes = {axis_of(side) for side in sides if isinstance(side, ast.Name)}
            if axis in axes and any(map(size.fullmatch, texts)):
                lines.append(node.lineno)
    return lines


@lru_cache(maxsize=16)
def result_not_returned(source: FunctionSource) -> str:
    """For a function that returned None or False."""
    answering = {function.name for function in source.functions if _answers_in(function)}
    for function in source.functions:
        # A search may keep its route in a variable, and return that after the call.
        variables = [n for n in _answers_in(function) if not isinstance(n, ast.Constant)]
        for node in _own_nodes(function):
            if (
                isinstance(node, ast.Expr)
                and (name := called_name(node.value)) in source.recursive_names & answering
                and not any(answer.lineno > node.lineno for answer in variables)
            ):
                return (
                    f"Line {node.lineno} calls {name} but does not return its result, so a route"
                    f" that the call finds is lost."
                    f" Write `if {ast.unparse(node.value)}: return True`."
                )
    if source.functions and source.name not in answering:
        return f"{source.name} has no `return` for a route that it finds. Return True or the route."
    return ""


def _answers_in(function: ast.FunctionDef) -> list[ast.expr]:
    """What a function returns, apart from None and False."""
    values = (node.value for node in _own_nodes(function) if isinstance(node, ast.Return))
    return [value for value in values if value and ast.unparse(value) not in ("None", "False")]


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes inside this one, without the functions that are defined there."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef):
            yield child
            yield from _own_nodes(child)


@lru_cache(maxsize=16)
def mutable_default(source: FunctionSource) -> str:
    for function in source.functions:
        for name, default in parameters_of(function).items():
            if default and _is_mutable(default) and _is_changed(function, name):
                return (
                    f"Take care: {name}={ast.unparse(default)} at line {default.lineno} is a"
                    " mutable default. Python makes it only once, so a second search would begin"
                    f" with what the first left in it. Write {name}=None, and make it in the"
                    " function."
                )
    return ""


def _is_mutable(default: ast.expr) -> bool:
    is_literal = isinstance(default, ast.List | ast.Dict | ast.Set)
    return is_literal or called_name(default) in ("list", "set", "dict", "deque")


def _is_changed(function: ast.FunctionDef, name: str) -> bool:
    """Whether the default itself is changed, and not a copy such as `path = path + [cell]`."""
    changed = False
    for node in ast.walk(function):
        match node:
            case ast.Assign(targets=[ast.Name(id=target)]) if target == name:
                return False
            case (
                ast.Attribute(value=ast.Name(id=target), attr="append" | "add" | "extend")
                | ast.Subscript(value=ast.Name(id=target), ctx=ast.Store())
                | ast.AugAssign(target=ast.Name(id=target))
            ):
                changed |= target == name
    return changed
