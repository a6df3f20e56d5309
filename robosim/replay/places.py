"""Find the cell that a value holds, such as that of `(cost, cell)` or of a `Node` object.

One item of a container is examined to learn where its cell is. All are then read in the same way.
"""

import sys
from typing import NamedTuple

import numpy as np

from robosim.replay import value_table as kinds
from robosim.replay.layers import Ints
from robosim.replay.values import ValueLog

_AT_THE_END = sys.maxsize
_COORDINATES = (("x", "y"), ("col", "row"), ("column", "row"), ("c", "r"))
_OTHER_CELLS = ("parent", "prev", "previous", "came_from", "goal", "start", "end", "size")
_MAX_FIELDS = 40
FARTHEST_COORDINATE = 1e9
"""A larger number would not fit in an array of integers, and is not in any world."""


class Step(NamedTuple):
    in_tuple: bool
    key: int
    """An index into a tuple, or else a key of an object, a list or a dictionary."""


class Place(NamedTuple):
    """The steps to a cell, or the steps to its x and to its y."""

    steps: tuple[Step, ...]
    y_steps: tuple[Step, ...] | None = None
    is_guess: bool = False
    """Whether these are just two integers of a longer tuple."""
    x_name: str = ""
    """If the two numbers are found by their names: the name of the one that is read as the x."""


class Field(NamedTuple):
    name: str
    step: Step
    value: int


def fields_of(values: ValueLog, value_id: int) -> list[Field]:
    value = values.value(value_id)
    if value.kind == "tuple":
        slots = values.items(value_id, _AT_THE_END, kinds.PARTS)
        return [Field(slot.label, Step(True, n), slot.value) for n, slot in enumerate(slots)]
    if value.kind not in ("object", "dict", "list"):
        return []
    slots = values.items(value_id, _AT_THE_END, _MAX_FIELDS)
    if value.kind == "dict":
        slots = [slot for slot in slots if values.value(slot.key).kind == "string"]
    is_record = 1 < len(slots) <= kinds.PARTS and values.value(slots[0].value).kind == "number"
    if value.kind == "list" and not is_record:
        return []
    return [Field(slot.label.strip("'"), Step(False, slot.key), slot.value) for slot in slots]


def find_place(values: ValueLog, value_id: int, in_heap: bool = False) -> Place | None:
    value = values.value(value_id)
    if value.kind == "cell":
        return Place(())
    fields = [field for field in fields_of(values, value_id) if field.name not in _OTHER_CELLS]
    integers = {f.name: f.step for f in fields if type(values.value(f.value).plain) is int}
    for x, y in _COORDINATES:
        if x in integers and y in integers:
            return Place((integers[x],), (integers[y],), x_name=x)
    for field in fields:
        if values.value(field.value).kind == "cell":
            return Place((field.step,))
    if value.kind == "tuple":
        for field in fields:
            inner = find_place(values, field.value)
            if inner and not inner.is_guess:
                y_steps = inner.y_steps and (field.step, *inner.y_steps)
                return Place((field.step, *inner.steps), y_steps, x_name=inner.x_name)
    # An entry of a heap begins with its priority. Other tuples usually begin with the cell.
    pairs = [("2", "3"), ("1", "2")] if in_heap and len(fields) > 2 else [("0", "1")]
    for x, y in pairs:
        if x in integers and y in integers:
            return Place((integers[x],), (integers[y],), len(fields) > 2)
    return None


def follow(values: ValueLog, ids: Ints, steps: tuple[Step, ...], event: int) -> Ints:
    """The value that the steps lead to from each of many values, or 0."""
    table = values.table
    for step in steps:
        if step.in_tuple:
            ids = table.part(ids, step.key) * (table.kinds(ids) == kinds.TUPLE)
        else:
            owners = table.part(ids, 0) * (table.kinds(ids) == kinds.CONTAINER)
            ids = values.value_of_each(owners, step.key, event)
    return ids


def read_cells(values: ValueLog, ids: Ints, place: Place, event: int) -> tuple[Ints, Ints, Ints]:
    """For each of many values: the x, the y, and whether it has a cell at all."""
    table, found = values.table, follow(values, ids, place.steps, event)
    if place.y_steps is None:
        return table.part(found, 0), table.part(found, 1), table.kinds(found) == kinds.CELL
    x, y = table.numbers(found), table.numbers(follow(values, ids, place.y_steps, event))
    is_small = (np.abs(x) < FARTHEST_COORDINATE) & (np.abs(y) < FARTHEST_COORDINATE)
    has_cell = is_small & (x == np.floor(x)) & (y == np.floor(y))
    return np.where(has_cell, x, 0).astype(int), np.where(has_cell, y, 0).astype(int), has_cell
