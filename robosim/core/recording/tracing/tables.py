"""Find the places in a file that use a table with two subscripts, and record their cells.

A use is recorded just before its line runs. So it is also recorded when `and` or `or` then skips
it, and its cell may be outside the table.
"""

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from robosim.core.recording.events import Kind
from robosim.core.recording.tracing.containers import attributes_of
from robosim.core.recording.tracing.expressions import (
    Absent,
    Names,
    Unknown,
    integer,
    is_array,
    reader_of,
)
from robosim.core.recording.tracing.values import ValueRecorder
from robosim.core.recording.value_text import TableUse
from robosim.core.recording.writer import TraceWriter

_WORK_OF_A_USE = 40


class Subscripts:
    """One place such as `maze[y][x]` or `maze[y, x]`. `key` is the pair of its subscripts."""

    def __init__(self, node: ast.Subscript, table: ast.expr, key: ast.expr) -> None:
        self.read_table = reader_of(table, (), exact=True)
        self.read_key = reader_of(key, (), exact=True)
        self.needs_array = table is node.value
        self.is_wanted = True
        """False once the place has turned out to mean something other than a table."""
        self.text_ids: dict[int, int] = {}
        """By the value text of each table that has been used here."""
        row, column = "", ""
        if isinstance(key, ast.Tuple) and len(key.elts) == 2:
            row, column = map(ast.unparse, key.elts)
        is_write = not isinstance(node.ctx, ast.Load)
        self.use = TableUse(0, ast.unparse(table), row, column, is_write, node.lineno)

    def cell(self, table: Any, local: Names, glob: Names) -> tuple[int, int]:
        key: Any = self.read_key and self.read_key(local, glob)
        if not issubclass(type(key), tuple) or tuple.__len__(key) != 2:
            raise Unknown
        row, column = tuple.__iter__(key)
        return integer(row), integer(column)


class RowSubscript(Subscripts):
    """`row[x]`, where `row` was taken from a table. Its key holds the row itself."""

    def cell(self, table: Any, local: Names, glob: Names) -> tuple[int, int]:
        if self.read_key is None:
            raise Unknown
        row, column, *hint = self.read_key(local, glob)
        # Equal strings may be one object, and an array makes a new object for each row.
        for index in (*map(integer, hint), *range(len(table))):
            if 0 <= index < len(table) and (table[index] is row or (hint and is_array(table))):
                return index, integer(column)
        raise Unknown


def subscripts_of_lines(source: str) -> dict[int, list[Subscripts]]:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source)
    found: dict[int, list[Subscripts]] = defaultdict(list)
    for place in _subscripts_in(tree, {}):
        if place.read_table:
            found[place.use.line].append(place)
    return dict(found)


_Rows = dict[str, tuple[ast.expr, ast.expr | None]]
"""For each name that may hold a row: its table, and its index if the source gives one."""


def _subscripts_in(node: ast.AST, rows: _Rows) -> Iterator[Subscripts]:
    match node:
        case ast.FunctionDef():
            rows = {}
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Subscript(value=table, slice=index)):
            rows[name] = table, index
        case ast.For(target=ast.Name(id=name), iter=table):
            rows[name] = table, None
        case ast.For() | ast.comprehension():
            yield from _enumerated(node.target, node.iter, rows)
        case ast.Subscript(slice=ast.Constant() | ast.Slice() | ast.UnaryOp()):
            pass  # `path[i][0]` takes a part of a pair, and not a cell of a table.
        case ast.Subscript(value=ast.Subscript(value=table, slice=row), slice=column):
            yield Subscripts(node, table, ast.Tuple([row, column]))
        case ast.Subscript(value=ast.Name(id=name), slice=column) if name in rows:
            yield _through_row(node, *rows[name])
            yield Subscripts(node, node.value, column)
        case ast.Subscript(value=table, slice=key):
            yield Subscripts(node, table, key)
    for child in ast.iter_child_nodes(node):
        yield from _subscripts_in(child, rows)


def _enumerated(target: ast.expr, items: ast.expr, rows: _Rows) -> Iterator[Subscripts]:
    """`for x, cell in enumerate(row)` reads a table too. It is recorded as a use of `row[0]`."""
    match target, items:
        case (
            ast.Tuple(elts=[index, ast.Name(id=name)]),
            ast.Call(func=ast.Name(id="enumerate"), args=[inner]),
        ):
            if isinstance(inner, ast.Name) and inner.id in rows:
                first = ast.copy_location(ast.Subscript(inner, ast.Constant(0), ast.Load()), items)
                place = _through_row(first, *rows[inner.id])
                place.use = place.use._replace(column=ast.unparse(index))
                yield place
            rows[name] = inner, index


def _through_row(node: ast.Subscript, table: ast.expr, index: ast.expr | None) -> Subscripts:
    key = ast.Tuple([node.value, node.slice, *([index] if index else [])])
    place = RowSubscript(node, table, key)
    row = ast.unparse(index or node.value)
    place.use = place.use._replace(row=row, column=ast.unparse(node.slice))
    return place


class TableRecorder:
    def __init__(self, writer: TraceWriter, values: ValueRecorder) -> None:
        self._text_id, self._values = writer.text_id, values
        self._record = writer.recorder(Kind.TABLE_USE)

    def record(self, places: list[Subscripts], local: Names, glob: Names, file: str) -> None:
        values = self._values
        for place in places:
            if not (place.is_wanted and place.read_table):
                continue
            try:
                table = place.read_table(local, glob)
                if place.needs_array and not is_array(table):
                    place.is_wanted = False
                    continue
                table = _table_in(table)
            except (Unknown, Absent):
                continue
            try:
                cell_id = values.id_of(place.cell(table, local, glob))
            except (Unknown, Absent):
                cell_id = 0
            table_id = values.id_of(table)
            values.record_new_containers()
            values.spend(_WORK_OF_A_USE)
            if table_id not in place.text_ids:
                use = place.use._replace(table_id=table_id, file=file)
                place.text_ids[table_id] = self._text_id(use.to_text())
            self._record(place.text_ids[table_id], cell_id)


def _table_in(value: object) -> Any:
    """The value itself, or the table of an object that passes subscripts on to one."""
    if _is_table(value):
        return value
    for held in attributes_of(value).values():
        if _is_table(held):
            return held
    raise Unknown


def _is_table(value: Any) -> bool:
    if type(value) is list or type(value) is tuple:
        return bool(value) and (type(value[0]) in (list, str, tuple) or is_array(value[0]))
    return is_array(value) and type(value).__module__ == "numpy" and value.ndim == 2
