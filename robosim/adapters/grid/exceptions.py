"""Explain an exception in a grid function. Each function gives sentences, or nothing."""

import ast
from collections.abc import Iterator, Mapping
from dis import Positions
from itertools import islice, pairwise
from types import FrameType, TracebackType
from typing import cast

from robosim.adapters.grid.reading import CellUse, FunctionSource, is_bounds_test, names_in
from robosim.adapters.grid.table import Rows
from robosim.core.judging.explain import count, sentences
from robosim.discovery.outline import called_name

_LOWER_BOUNDS = ("0", "-1")
_LIST_OF_LISTS = (
    "robosim gives the maze as a list of lists, and not as a NumPy array or another object. It has"
    " len(maze) rows and len(maze[0]) columns, and a cell is maze[row][col]."
)


def explain_error(
    source: FunctionSource, error: Exception, rows: Rows, left_out: Mapping[str, int]
) -> str:
    """`rows` is the table that the function was given."""
    match error:
        case NameError(name=str(name)) if name in left_out:
            return (
                f"{name} is set by the main program, at line {left_out[name]}, which robosim"
                " does not run. Set it at the top of the file, or inside the function."
            )
        case AttributeError(obj=owner) if owner is rows:
            return _LIST_OF_LISTS
        case TypeError() if "not tuple" in str(error):
            frame, place = _place_of(error)
            subscripts = (n for n in source.nodes if isinstance(n, ast.Subscript))
            if any(_is_at(n, place) and _value_of(n.value, frame) is rows for n in subscripts):
                return _LIST_OF_LISTS
        case IndexError():
            frame, place = _place_of(error)
            uses = (u for u in source.uses if _is_at(u.node, place) or _is_at(u.node.value, place))
            return next(filter(None, (_outside_a_table(source, u, frame, rows) for u in uses)), "")
    return ""


def _place_of(error: Exception) -> tuple[FrameType, Positions]:
    """The frame that raised an error, and the place of the expression that failed."""
    traceback = cast("TracebackType", error.__traceback__)
    while traceback.tb_next:
        traceback = traceback.tb_next
    places = traceback.tb_frame.f_code.co_positions()
    return traceback.tb_frame, Positions(*next(islice(places, traceback.tb_lasti // 2, None)))


def _is_at(node: ast.expr, place: Positions) -> bool:
    """Widths are compared, because an inner function's source is read without its indentation."""
    width = (place.end_col_offset or 0) - (place.col_offset or 0)
    return node.lineno == place.lineno and node.end_col_offset == node.col_offset + width


def _value_of(node: ast.expr, frame: FrameType) -> object:
    """The value of an expression that calls nothing but `len` and `range`; or else None."""
    calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
    if any(called_name(call) not in ("len", "range") for call in calls):
        return None
    try:
        return eval(ast.unparse(node), frame.f_globals | dict(frame.f_locals))
    except Exception:
        return None


def _outside_a_table(source: FunctionSource, use: CellUse, frame: FrameType, rows: Rows) -> str:
    table, first, second = (_value_of(node, frame) for node in (use.table, use.first, use.second))
    if not (isinstance(table, list) and isinstance(first, int) and isinstance(second, int)):
        return ""
    is_constant = isinstance(use.first, ast.Constant) or isinstance(use.second, ast.Constant)
    if not table or not isinstance(table[0], list | str) or (is_constant and table is not rows):
        return ""
    if -len(table) <= first < len(table) and -len(table[0]) <= second < len(table[0]):
        return ""
    text, name, variables = ast.unparse(use.node), ast.unparse(use.table), frame.f_locals
    names = sorted(names_in(use.first) | names_in(use.second))
    values = [f"{each} = {variables[each]}" for each in names if type(variables.get(each)) is int]
    outside = (
        f"{text} is outside the table{' when ' if values else ''}{' and '.join(values)}:"
        f" {name} has {count(len(table), 'row')} of {len(table[0])}."
    )
    if table is not rows and 0 <= first < len(rows) and 0 <= second < len(rows[0]):
        return (
            f"{outside} The maze has {count(len(rows), 'row')} of {len(rows[0])}. Make {name} from"
            " len(maze) and len(maze[0]), so that it fits every maze."
        )
    if first >= len(table):
        return sentences(outside, _fault_in_bounds(source, use, use.first, len(table), frame))
    if first >= 0 and second >= len(table[0]):
        return sentences(outside, _fault_in_bounds(source, use, use.second, len(table[0]), frame))
    return outside


def _fault_in_bounds(
    source: FunctionSource, use: CellUse, index: ast.expr, length: int, frame: FrameType
) -> str:
    """Why no test kept this index below the length, if the source shows that."""
    text, place = ast.unparse(use.node), (use.node.lineno, use.node.col_offset)
    if not any(map(is_bounds_test, source.nodes)):
        return f"Test the bounds before you use {text}."
    around = [function for function in source.functions if use.node in ast.walk(function)]
    tests = sorted(
        ((node.lineno, node.col_offset), ast.unparse(bound), value, allows_bound)
        for function in around[-1:]
        for node in ast.walk(function)
        if isinstance(node, ast.Compare) and is_bounds_test(node)
        for bound, allows_bound in _bounds_on(index, node)
        if isinstance(value := _value_of(bound, frame), int)
        and ast.unparse(bound) not in _LOWER_BOUNDS
    )
    if not tests:
        return ""
    (line, column), bound, value, allows_bound = tests[0]
    if (line, column) > place:
        return f"The bounds test at line {line} comes too late: put it before {text}."
    if allows_bound and value == length == _value_of(index, frame):
        return (
            f"The bounds test at line {line} lets it through: the last index is the length minus 1."
        )
    if value > length:
        named = bound if bound == str(value) else f"{bound}, which is {value}"
        return f"The bounds test at line {line} compares {ast.unparse(index)} with {named}."
    return ""


def _bounds_on(index: ast.expr, test: ast.Compare) -> Iterator[tuple[ast.expr, bool]]:
    """Each upper bound in a test, and whether an index that equals it counts as inside."""
    for (left, right), sign in zip(pairwise([test.left, *test.comparators]), test.ops, strict=True):
        if ast.unparse(left) == ast.unparse(index):
            yield right, isinstance(sign, ast.LtE | ast.Gt)
        elif ast.unparse(right) == ast.unparse(index):
            yield left, isinstance(sign, ast.GtE | ast.Lt)
