"""Work out simple expressions, such as `self.maze[y]`, without running the author's code."""

import ast
import operator
import sys
from collections import deque
from collections.abc import Callable, Container, Mapping
from functools import partial
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from robosim.core.recording.tracing.containers import (
    MISSING,
    attributes_of,
    class_attribute,
    is_plain,
)
from robosim.core.world.grid import Cell, Direction

Names = Mapping[str, Any]
Reader = Callable[[Names, Names], Any]
"""Is given the locals and the globals. It may raise `Unknown` or `Absent`."""

_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_SAFE_DESCRIPTORS = (MemberDescriptorType, type(vars(Cell)["x"]))
"""Those of `__slots__` and of named tuples."""


class Unknown(Exception):
    """The value cannot be found out safely."""


class Absent(Exception):
    """A name does not exist here, so the expression has not run here."""


def reader_of(node: ast.expr, unreliable: Container[str], exact: bool = False) -> Reader | None:
    """None if the expression is not a simple one, or uses an `unreliable` name.

    Unless it is `exact`, the reader gives a whole array in place of a part of it.
    """
    part_reader = partial(reader_of, unreliable=unreliable, exact=exact)
    match node:
        case ast.Name(id=name) if name not in unreliable:
            return _name_reader(name)
        case ast.Constant(value=constant):
            return lambda local, glob: constant
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
            return lambda local, glob: -number
        case ast.Attribute(value=inner, attr=name):
            read = part_reader(inner)
            return read and (lambda local, glob: attribute(read(local, glob), name))
        case ast.Subscript(value=inner, slice=key):
            return _combined(_exact_item if exact else _item, inner, key, part_reader)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _ARITHMETIC:
            return _combined(_for_integers(_ARITHMETIC[type(sign)]), left, right, part_reader)
        case ast.Call(func=ast.Attribute(value=cell, attr="step"), args=[way], keywords=[]):
            return _combined(_step, cell, way, part_reader)
        case ast.Call(func=ast.Name() as function, args=[_, *_] as arguments, keywords=[]):
            return _combined(_made_by, function, ast.Tuple(arguments), part_reader)
        case ast.Tuple(elts=parts):
            readers = [read for part in parts if (read := part_reader(part))]
            if len(readers) == len(parts):
                return lambda local, glob: tuple([read(local, glob) for read in readers])
    return None


def _name_reader(name: str) -> Reader:
    def read(local: Names, glob: Names) -> Any:
        value = local.get(name, MISSING)
        if value is MISSING and (value := glob.get(name, MISSING)) is MISSING:
            value = vars(sys.modules["builtins"]).get(name, MISSING)
            if value is MISSING:
                raise Absent
        return value

    return read


def _combined(
    combine: Callable[[Any, Any], Any],
    left: ast.expr,
    right: ast.expr,
    part_reader: Callable[[ast.expr], Reader | None],
) -> Reader | None:
    first, second = part_reader(left), part_reader(right)
    if first is None or second is None:
        return None
    return lambda local, glob: combine(first(local, glob), second(local, glob))


def _for_integers(calculate: Callable[[int, int], int]) -> Callable[[Any, Any], int]:
    def checked(first: object, second: object) -> int:
        try:
            return calculate(integer(first), integer(second))
        except ZeroDivisionError:
            raise Unknown from None

    return checked


def integer(value: Any) -> int:
    """The value of an integer of Python or of NumPy."""
    if type(value) is int:
        return value
    numpy = sys.modules.get("numpy")
    if numpy and type(value).__module__ == "numpy" and issubclass(type(value), numpy.integer):
        return int(value)
    raise Unknown


def _step(cell: object, way: object) -> Cell:
    if type(cell) is Cell and type(way) is Direction and type(cell.x) is type(cell.y) is int:
        return cell.step(way)
    raise Unknown


def _made_by(function: object, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """The two usual ways to make the key of a set or a dictionary."""
    if function is Cell and len(arguments) == 2:
        return Cell(*arguments)
    if function is tuple and len(arguments) == 1 and type(arguments[0]) in (list, tuple):
        return tuple(arguments[0])
    raise Unknown


def _item(container: Any, key: Any) -> Any:
    kind = type(container)
    if type(key) is int and kind in (list, tuple, Cell, deque, str, bytearray):
        if -len(container) <= key < len(container):
            return container[key]
    elif issubclass(kind, dict) and class_attribute(kind, "__getitem__") is dict.__getitem__:
        if is_plain(key) and (value := dict.get(container, key, MISSING)) is not MISSING:
            return value
    elif is_array(container):
        return container  # All arrays are compared together, so the whole array will do.
    raise Unknown


def _exact_item(container: Any, key: Any) -> Any:
    kind = type(container)
    if kind is list or kind is tuple:
        return _item(container, integer(key))
    if issubclass(kind, tuple) and class_attribute(kind, "__getitem__") is tuple.__getitem__:
        return _item(tuple(tuple.__iter__(container)), key)
    if not is_array(container):
        return _item(container, key)
    if kind.__module__ == "numpy" and container.ndim and 0 <= integer(key) < len(container):
        return container[key]
    raise Unknown


def attribute(value: Any, name: str) -> Any:
    """An attribute as it is stored. A method is not bound to its object."""
    kind = type(value)
    if is_robosims(kind):
        if name in ("map", "random"):  # Using these has an effect on the run.
            raise Unknown
        found = getattr(value, name, MISSING)
    elif kind is ModuleType:
        found = vars(value).get(name, MISSING)
    elif issubclass(kind, type):
        found = class_attribute(value, name)
    else:
        found = _instance_attribute(value, name)
    if found is MISSING:
        raise Unknown
    return found


def _instance_attribute(value: object, name: str) -> Any:
    found = class_attribute(type(value), name)
    if type(found) in _SAFE_DESCRIPTORS:
        try:
            return found.__get__(value)
        except AttributeError:
            return MISSING
    is_property = class_attribute(type(found), "__set__") is not MISSING
    has_own_lookup = type(class_attribute(type(value), "__getattribute__")) is FunctionType
    if is_property or has_own_lookup:
        return MISSING
    return attributes_of(value).get(name, found)


def is_robosims(kind: type) -> bool:
    return kind.__module__.startswith("robosim.core.")


def is_array(value: object) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and issubclass(type(value), numpy.ndarray)
