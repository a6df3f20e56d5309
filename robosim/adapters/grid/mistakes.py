"""Explain the classic mistakes in a grid function. Each function gives sentences, or nothing."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from traceback import walk_tb

from robosim.adapters.grid.reading import CellUse, FunctionSource, axis_of, cell_use
from robosim.adapters.grid.table import Table
from robosim.core.running.symbols import TableSymbols
from robosim.discovery.outline import called_name, parameters_of

_ORDER = ast.Lt | ast.LtE | ast.Gt | ast.GtE
_ROW_COUNT = re.compile(r"len\((maze|grid|board)\)|rows|height", re.IGNORECASE)
_COLUMN_COUNT = re.compile(r"len\((maze|grid|board)\[\w+\]\)|cols|columns|width", re.IGNORECASE)


def likely_causes(source: FunctionSource, table: Table, symbols: TableSymbols) -> list[str]:
    """What in the source may explain a failure in this maze."""
    causes = [_other_symbols(source, symbols), _swapped(source), _wraps_round(source, table)]
    if table.width != table.height and _takes_it_for_a_square(source):
        causes.append("It counts the rows but never the columns, and this maze is not square.")
    return causes


def goal_not_recognised(source: FunctionSource, symbols: TableSymbols, is_told: bool) -> str:
    """`is_told` is whether the function is given the goal's position."""
    if not source.uses or _mentions(source, symbols.goal) or _other_symbols(source, symbols):
        return ""
    if not is_told:
        marked = "" if symbols.goal is None else f"test for {symbols.goal!r} in the table, or "
        return (
            f"How does it know the goal? That may be anywhere, so {marked}add a parameter named"
            " goal, which is given (row, column)."
        )
    if symbols.goal not in (None, symbols.floor) and not _mentions(source, symbols.wall):
        return f"The goal's cell holds {symbols.goal!r}. Does it take that for a wall?"
    return ""


def _mentions(source: FunctionSource, symbol: object) -> bool:
    """Whether the source has this value, by itself or in a short text such as ".G"."""
    texts = (text for text in source.constants if isinstance(text, str) and len(text) < 6)
    if isinstance(symbol, str):
        return any(symbol in text for text in texts)
    return symbol is not None and symbol in source.constants


@lru_cache(maxsize=16)
def _takes_it_for_a_square(source: FunctionSource) -> bool:
    """Whether it counts the rows, and never the columns."""
    others = (each for each in source.outline.statements if not each.is_definition)
    nodes = [*source.nodes, *(node for each in others for node in each.nodes)]
    lengths = [ast.unparse(node) for node in nodes if called_name(node) == "len"]
    return any(map(_ROW_COUNT.fullmatch, lengths)) and not any("[" in text for text in lengths)


def explain_error(source: FunctionSource, error: Exception, left_out: Mapping[str, int]) -> str:
    if isinstance(error, NameError):
        if error.name is None or error.name not in left_out:
            return ""
        return (
            f"{error.name} is set by the main program, at line {left_out[error.name]}, which"
            " robosim does not run. Set it at the top of the file, or inside the function."
        )
    *_, (frame, line) = walk_tb(error.__traceback__)
    for function in source.functions:
        if function.name == frame.f_code.co_name:
            for use in source.uses:
                if use.node.lineno == line:
                    return _outside_the_table(function, use, frame.f_locals)
    return ""


def _outside_the_table(
    function: ast.FunctionDef, use: CellUse, variables: Mapping[str, object]
) -> str:
    names = sorted(_names_in(use.first) | _names_in(use.second))
    values = [f"{name} = {variables[name]}" for name in names if type(variables.get(name)) is int]
    text = ast.unparse(use.node)
    outside = f"{text} is outside the table{' when ' if values else ''}{' and '.join(values)}."
    tests = [
        (node.lineno, node.col_offset)
        for node in ast.walk(function)
        if _is_bounds_test(node) and isinstance(node, ast.Compare) and _names_in(node) & set(names)
    ]
    later = [
        line for line, column in tests if (line, column) > (use.node.lineno, use.node.col_offset)
    ]
    if later:
        return (
            f"{outside} The bounds test at line {min(later)} comes too late: put it before {text}."
        )
    if tests:
        return f"{outside} The bounds test lets it through: the last index is the length minus 1."
    return f"{outside} Test the bounds before you use {text}."


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _is_bounds_test(node: ast.AST) -> bool:
    """Whether it compares a coordinate, and not the content of a cell."""
    if not isinstance(node, ast.Compare) or any(map(cell_use, ast.walk(node))):
        return False
    return isinstance(node.ops[0], _ORDER) or "range" in _names_in(node)


@lru_cache(maxsize=16)
def _has_lower_bound(source: FunctionSource) -> bool:
    for node in source.nodes:
        if isinstance(node, ast.Compare) and not any(map(cell_use, ast.walk(node))):
            sides = [ast.unparse(side) for side in (node.left, *node.comparators)]
            if any(side.startswith("len(") for side in sides) and len(sides) == 2:
                continue
            if {"0", "-1", "1"} & set(sides) or "range" in _names_in(node):
                return True
    return False


def _wraps_round(source: FunctionSource, table: Table) -> str:
    if not source.uses or _has_lower_bound(source):
        return ""
    if not (any(table.open_rows[0]) or any(row[0] for row in table.open_rows)):
        return ""
    name = ast.unparse(source.uses[0].node).partition("[")[0]
    return (
        f"Nothing tests for an index below 0. In Python {name}[-1] is not an error: it is the last"
        " row, so the search wraps round to the other side of the maze. Test for < 0 first."
    )


@lru_cache(maxsize=16)
def _swapped(source: FunctionSource) -> str:
    return next((f"Are x and y swapped? {sign}" for sign in _signs_of_swapping(source)), "")


def _signs_of_swapping(source: FunctionSource) -> Iterator[str]:
    first_uses: dict[str, CellUse] = {}
    for use in source.uses:
        if use.axes in ("xy", "yx"):
            first = first_uses.setdefault(ast.unparse(use.node).partition("[")[0], use)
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
        elif isinstance(node, ast.Compare) and first_uses and _is_bounds_test(node):
            sides = [node.left, *node.comparators]
            texts = [ast.unparse(side).removesuffix(" - 1") for side in sides]
            axes = {axis_of(side) for side in sides if isinstance(side, ast.Name)}
            for axis, size, counted, role in (
                (column, _ROW_COUNT, "rows", "column"),
                (row, _COLUMN_COUNT, "columns", "row"),
            ):
                if axis in axes and any(map(size.fullmatch, texts)):
                    yield (
                        f"Line {node.lineno} compares {axis} with the number of {counted}, but the"
                        f" subscripts use {axis} as the {role}."
                    )


@lru_cache(maxsize=16)
def _other_symbols(source: FunctionSource, symbols: TableSymbols) -> str:
    """The function looks for values that the table does not hold."""
    named: dict[str, object] = {}
    for statement in source.outline.statements:
        match statement.node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=value)):
                named[name] = value
    wanted: list[object] = []
    for node in source.nodes:
        match node:
            case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
                if cell_use(left) and isinstance(right, ast.Constant):
                    wanted.append(right.value)
                elif cell_use(left) and isinstance(right, ast.Name) and right.id in named:
                    wanted.append(named[right.id])
    knows_letters = any(_mentions(source, s) for s in symbols[:2] if isinstance(s, str))
    if not wanted or knows_letters or set(wanted) & set(symbols[:2]):
        return ""
    return (
        f"It compares cells with {', '.join(map(repr, dict.fromkeys(wanted)))}, but a wall is"
        f" {symbols.wall!r} and the floor is {symbols.floor!r}. Name its own values with"
        ' --symbols WALL,FLOOR,START,GOAL, or for example --symbols "1,0".'
    )


def result_not_returned(source: FunctionSource, result: object) -> str:
    """For a function that returned None or False."""
    searches = {f.name for f in source.functions if f.name in map(called_name, ast.walk(f))}
    for node in source.nodes:
        if isinstance(node, ast.Expr) and (name := called_name(node.value)) in searches:
            return (
                f"Line {node.lineno} calls {name} but does not return its result, so a route that"
                f" the call finds is lost. Write `if {ast.unparse(node.value)}: return True`."
            )
    if result is None:
        return "If it found the goal, is a `return` missing? It must return True or the route."
    return ""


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
