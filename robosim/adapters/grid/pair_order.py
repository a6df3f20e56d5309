"""Explain that a grid function reads a (row, column) pair as (column, row)."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from robosim.adapters.grid.reading import FunctionSource, axis_of, names_in

_ROW_OR_COLUMN = re.compile(r"(?:.*_|[a-z]|new|next)?(row|col|r|c)(?:_.*|\d*)")
_STEP = re.compile(r"d_?(x|y|r|c|row|col)")


class _Reading(NamedTuple):
    """A place where the source takes a pair apart."""

    node: ast.expr | ast.stmt
    pair: str
    column_first: bool


@lru_cache(maxsize=16)
def pair_order_advice(source: FunctionSource, pairs: tuple[str, ...]) -> str:
    """Sentences, or nothing. `pairs` are the names that robosim gave a (row, column) pair."""
    readings = sorted(_readings(source), key=lambda reading: reading.node.lineno)
    kept = [name for name in pairs if not _may_be_swapped(source, name)]
    wrong = [each for each in readings if each.pair in kept and each.column_first]
    starts = [name for name in kept if name.lower().startswith("start")]
    if not wrong and any(not _is_taken_apart(source, name) for name in starts):
        # The start is only passed on whole, so it has the order of all the other pairs.
        wrong = readings if all(each.column_first for each in readings) else []
    if not wrong:
        return ""
    node = wrong[0].node
    return (
        f"robosim gives {' and '.join(pairs)} as (row, column), but line {node.lineno} has the"
        f" column first: `{ast.unparse(node)}`. Put the row first in every pair, as in (y, x)."
    )


def _may_be_swapped(source: FunctionSource, name: str) -> bool:
    """Whether this name is ever given another value, which may have the other order."""
    if any(passed == name != ast.unparse(value) for passed, value in source.arguments):
        return True
    names = (node for node in source.nodes if isinstance(node, ast.Name))
    return any(node.id == name and isinstance(node.ctx, ast.Store) for node in names)


def _is_taken_apart(source: FunctionSource, name: str) -> bool:
    for node in source.nodes:
        match node:
            case (
                ast.Subscript(value=ast.Name(id=pair))
                | ast.Starred(value=ast.Name(id=pair))
                | ast.Assign(value=ast.Name(id=pair), targets=[ast.Tuple()])
                | ast.Call(func=ast.Name(id="reversed"), args=[ast.Name(id=pair)])
            ) if pair == name:
                return True
    return False


def _readings(source: FunctionSource) -> Iterator[_Reading]:
    rows = {_letter(use.first) for use in source.maze_uses} - {""}
    columns = {_letter(use.second) for use in source.maze_uses} - {""}
    for node in source.nodes:
        if isinstance(node, ast.Assign | ast.Compare):
            for first, pair in _first_parts(node):
                letter = "" if _STEP.fullmatch(ast.unparse(first)) else _letter(first)
                if letter in rows ^ columns:
                    yield _Reading(node, ast.unparse(pair), letter in columns)
    for use in source.maze_uses:
        for index in (use.first, use.second):
            if pair_of_index := _pair_whose_first_is(index):
                yield _Reading(use.node, ast.unparse(pair_of_index), index is use.second)


def _first_parts(node: ast.Assign | ast.Compare) -> Iterator[tuple[ast.expr, ast.expr]]:
    """The `a` and `pair` of `a, b = pair`, `(a, b) == pair`, `a = pair[0]` and their like."""
    if isinstance(node, ast.Assign):
        sides = [(node.targets[0], node.value)]
    else:
        sides = [(node.left, node.comparators[0]), (node.comparators[0], node.left)]
    for part, whole in sides:
        if (
            isinstance(part, ast.Tuple)
            and isinstance(whole, ast.Tuple)
            and part.elts
            and whole.elts
        ):
            part, whole = part.elts[0], whole.elts[0]
        match part:
            case ast.Name() if pair := _pair_whose_first_is(whole):
                yield part, pair
            case ast.Tuple(elts=[ast.Tuple(elts=[first, _]), *_] | [first, _, *_]):
                yield first, whole


def _pair_whose_first_is(node: ast.expr) -> ast.expr | None:
    match node:
        case ast.Subscript(value=pair, slice=ast.Constant(value=0)):
            return pair
    return None


def _letter(node: ast.expr) -> str:
    """ "x", "y", "r" or "c" for a coordinate such as `new_x` or `row + 1`; or nothing."""
    letters = {m[1][0] for name in names_in(node) if (m := _ROW_OR_COLUMN.fullmatch(name))}
    return axis_of(node) or (letters.pop() if len(letters) == 1 else "")
