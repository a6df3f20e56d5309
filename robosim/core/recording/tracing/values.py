"""Turn values into texts, and record the content of containers and of scopes."""

import sys
import weakref
from array import array
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from collections.abc import Container as Collection
from enum import Enum
from functools import cache, partial
from itertools import count
from queue import Queue
from types import (
    BuiltinFunctionType,
    FunctionType,
    GeneratorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, TypeVar

from robosim.core import cpython
from robosim.core.recording import value_text as letters
from robosim.core.recording.events import Kind
from robosim.core.recording.tracing import containers
from robosim.core.recording.tracing.containers import MISSING, Container, attributes_of
from robosim.core.recording.writer import TEXT_BUDGET, TraceWriter
from robosim.core.world.grid import Cell

WORK_BUDGET = 120_000_000
"""About how many items may be compared in one run. That takes a few seconds."""
_WORK_OF_A_CHANGE = 40
"""Recording a change takes as long as comparing this many items."""
MAX_ITEMS = 500_000
"""A container that is larger when it is first seen is not followed."""
_MAX_TUPLE, _MAX_NESTING, _MAX_STRING = 100, 20, 1_900
_MAX_INTEGER_BITS = 256
_MAX_DISTANCE = 1 << 60
"""A pair of integers that is further than this from (0, 0) is not recorded as a cell."""

_CONTAINERS: tuple[tuple[Any, type[Container], str], ...] = (
    (list, containers.Sequence, "list"),
    (deque, containers.Sequence, "list"),
    (bytearray, containers.Sequence, "list"),
    (array, containers.Sequence, "list"),
    (OrderedDict, containers.Dictionary, "dict"),
    (dict, containers.Dictionary, "dict"),
    (set, containers.Set, "set"),
    (frozenset, containers.Set, "set"),
)


_Key = TypeVar("_Key")
_Item = TypeVar("_Item")


class CannotFollow(Exception):
    """Variables cannot be recorded any further."""


class _Cache(dict[_Key, _Item]):
    """A dictionary that works out each missing item once. Looking one up is quicker than a call."""

    def __init__(self, work_out: Callable[[_Key], _Item]) -> None:
        self._work_out = work_out

    def __missing__(self, key: _Key) -> _Item:
        item = self[key] = self._work_out(key)
        return item


class Scope:
    """Some names and their values: the locals of a call, a closure, or a module's globals."""

    __slots__ = ("names", "owner")

    def __init__(self, owner: int) -> None:
        self.owner = owner
        self.names: dict[str, Any] = {}


class ValueRecorder:
    def __init__(self, writer: TraceWriter, files: Collection[str]) -> None:
        self._writer, self._files = writer, files
        self._text_id = writer.text_id
        self._record_owner, self._record_set = map(writer.recorder, (Kind.OWNER, Kind.SET))
        self.new_owner = partial(next, count(1))
        self.slots_of: Callable[[type], list[Any]] = cache(containers.slots_of)
        self.current_owner = 0
        self.work_left = WORK_BUDGET
        self.containers: dict[int, Container] = {}
        """By the `id` of the author's object."""
        self.after_every_line: list[Callable[[], None]] = []
        """The comparisons to make after every line."""
        self._always_compared: set[Container] = set()
        self._arrays: list[Container] = []
        self.unrecorded: list[Container] = []
        """The containers that have been met for the first time."""
        self._found: list[Container] = []
        """The containers that have been met while a value was turned into a text."""
        self._tuples: dict[int, tuple[int, list[Container], object]] = {}
        """By `id`: the number of a tuple's text, the containers in it, and the tuple itself."""
        self._generators: dict[int, weakref.ref[Any]] = {}
        self._nesting = 0
        keyword = _Cache[object, int](
            lambda value: self._text_id(f"{letters.KEYWORD}{value}")
        ).__getitem__
        self._name_ids = _Cache(self._text_id)
        self._cell_ids: _Cache[Cell, int] = _Cache(
            lambda cell: self._text_id(f"{letters.CELL}{cell[0]} {cell[1]}")
        )
        self._encoders: _Cache[type, Callable[[Any], int]] = _Cache(self._encoder_for)
        self._encoders |= {
            int: _Cache(self._integer).__getitem__,
            float: lambda number: self._text_id(f"{letters.FLOAT}{number!r}"),
            bool: keyword,
            type(None): keyword,
            str: self._string,
            Cell: self._cell,
            tuple: self._tuple,
        }

    # Recording.

    def update_scope(self, scope: Scope, live: Mapping[str, Any], names: Iterable[str]) -> None:
        """Record those of some names whose values have been replaced."""
        known, name_ids, encoders = scope.names, self._name_ids, self._encoders
        for name in names:
            value = live.get(name, MISSING)
            if value is not known.get(name, MISSING):
                known[name] = value
                text = 0 if value is MISSING else encoders[type(value)](value)
                if scope.owner != self.current_owner:
                    self._switch_to(scope.owner)
                self._record_set(name_ids[name], text)

    def set(self, container: Container, key: int, value: object) -> None:
        found = self._found
        found.clear()
        text = self._encoders[type(value)](value)
        if found:
            container.children.update(found)
        if container.owner != self.current_owner:
            self._switch_to(container.owner)
        self._record_set(key, text)
        self.work_left -= _WORK_OF_A_CHANGE

    def delete(self, owner: int, key: int) -> None:
        if owner != self.current_owner:
            self._switch_to(owner)
        self._record_set(key, 0)
        self.work_left -= _WORK_OF_A_CHANGE

    def record_new_containers(self) -> None:
        """Record the content of the containers in `unrecorded`, and of those inside them."""
        while self.unrecorded:
            self.unrecorded.pop().compare()

    def check_budgets(self) -> None:
        self._found.clear()
        # A third of the room for texts is left for labels and for what is printed.
        if self.work_left < 0 or self._writer.text_bytes > TEXT_BUDGET * 2 // 3:
            raise CannotFollow

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise CannotFollow

    def _switch_to(self, owner: int) -> None:
        self.current_owner = owner
        self._record_owner(owner, 0)

    # Comparing more than one container.

    def compare_all_inside(self, values: Iterable[object]) -> None:
        """Compare every container that can be reached from these values, or that once could."""
        self._found.clear()
        for value in values:
            if id(value) in self.containers or issubclass(type(value), tuple | MethodType):
                self.id_of(value.__self__ if type(value) is MethodType else value)
        waiting = list(set(self._found))
        seen = set(waiting)
        while waiting:
            container = waiting.pop()
            self.spend(20 + len(container.children))
            container.compare()
            waiting += container.children - seen
            seen |= container.children
        self.compare_arrays()

    def compare_arrays(self) -> None:
        for each in self._arrays:
            each.compare()

    def compare_always(self, value: object) -> None:
        """For an object that code outside the author's files may change at any time."""
        self.id_of(value)
        container = self.containers.get(id(value))
        if container and container not in self._always_compared:
            self._always_compared.add(container)
            self.after_every_line.append(container.compare)

    @staticmethod
    def are_same_number(first: object, second: object) -> bool:
        """An `array` makes a new object each time that it is read."""
        return type(first) is type(second) and type(first) in (int, float) and first == second

    # Turning values into texts.

    def id_of(self, value: Any) -> int:
        """The number of a value's text."""
        return self._encoders[type(value)](value)

    def id_inside(self, container: Container, value: object) -> int:
        found = self._found
        found.clear()
        text = self.id_of(value)
        if found:
            container.children.update(found)
        return text

    def id_without_content(self, value: object) -> int:
        """For a value that a call returns after variables have stopped being recorded."""
        if containers.is_plain(value) or issubclass(type(value), Enum):
            return self.id_of(value)
        return self.id_of_text(f"<{type(value).__name__}>")

    def id_of_text(self, text: str, identity: int = 0, letter: str = letters.OTHER) -> int:
        """`identity` keeps two values apart, for example as the keys of a dictionary."""
        return self._text_id(f"{letter}{identity} {text}")

    def _encoder_for(self, kind: type) -> Callable[[Any], int]:
        if issubclass(kind, Enum):
            return self._enum
        if issubclass(kind, tuple):
            return self._other_tuple
        for base, container, name in _CONTAINERS:
            if issubclass(kind, base):
                return partial(self._container, base, container, name)
        if issubclass(kind, Queue):
            return self._queue
        if issubclass(kind, FunctionType | BuiltinFunctionType | MethodType | partial | type):
            return self._function
        if kind is GeneratorType:
            return self._generator
        if kind is ModuleType:
            return lambda module: self.id_of_text("<module>", id(module), letters.FUNCTION)
        if kind is bytes:  # The text of a very long value would take too long to make.
            return lambda value: self.id_of_text(f"{value[:200]!r:.200}")
        if kind in (range, complex):
            return lambda value: self.id_of_text(f"{value!r:.200}")
        if numpy := sys.modules.get("numpy"):
            if issubclass(kind, numpy.ndarray):
                return self._array
            if issubclass(kind, numpy.number | numpy.bool_ | numpy.str_):
                return self._numpy_scalar
        for base in (int, float, str):
            if issubclass(kind, base):
                convert = str.__str__ if base is str else getattr(base, f"__{base.__name__}__")
                return lambda value: self.id_of(convert(value))
        module = sys.modules.get(kind.__module__)
        is_in_a_file = attributes_of(module).get("__file__") in self._files
        if kind is SimpleNamespace or is_in_a_file or kind.__module__ == "__main__":
            return partial(self._container, None, containers.Instance, "object")
        return lambda value: self.id_of_text(f"<{kind.__name__}>", id(value))

    def _integer(self, number: int) -> int:
        if number.bit_length() > _MAX_INTEGER_BITS:
            self.work_left -= number.bit_length()  # It is kept, so this also limits the memory.
            return self.id_of_text(f"a number of {number.bit_length():,} bits", hash(number))
        return self._text_id(f"{letters.INTEGER}{number}")

    def _string(self, string: str) -> int:
        if len(string) <= _MAX_STRING:
            return self._text_id(letters.STRING + string)
        self.work_left -= len(string) // 10
        return self.id_of_text(string[:_MAX_STRING], hash(string), letters.LONG_STRING)

    def _enum(self, member: Enum) -> int:
        name = attributes_of(member).get("_name_") or "?"
        return self._text_id(f"{letters.ENUM}{type(member).__name__}.{name}")

    def _cell(self, cell: Cell) -> int:
        x, y = cell
        if type(x) is int and type(y) is int and abs(x) + abs(y) < _MAX_DISTANCE:
            return self._cell_ids[cell]
        return self._other_tuple(cell)

    def _tuple(self, items: tuple[Any, ...]) -> int:
        if len(items) == 2:
            x, y = items
            if type(x) is int and type(y) is int and abs(x) + abs(y) < _MAX_DISTANCE:
                return self._text_id(f"{letters.PAIR}{x} {y}")
        return self._other_tuple(items)

    def _other_tuple(self, value: tuple[Any, ...]) -> int:
        if known := self._tuples.get(id(value)):
            self._found += known[1]
            return known[0]
        too_large = tuple.__len__(value) > _MAX_TUPLE or self._nesting > _MAX_NESTING
        if too_large or id(value) in self.containers:
            return self._container(tuple, containers.Sequence, "list", value)
        first_found = len(self._found)
        self._nesting += 1
        items = " ".join([str(self.id_of(item)) for item in tuple.__iter__(value)])
        self._nesting -= 1
        self.work_left -= 10 * tuple.__len__(value)
        kind = type(value)
        fields = None if kind is tuple else containers.class_attribute(kind, "_fields")
        if type(fields) is tuple and fields:
            text = f"{letters.NAMED_TUPLE}{kind.__name__} {','.join(fields)} {items}"
        else:
            text = letters.TUPLE + items
        number = self._text_id(text)
        inside = list(set(self._found[first_found:])) if self._found else []
        self._tuples[id(value)] = number, inside, value
        return number

    def _container(
        self, base: Any, kind: type[Container], name: str, live: Any, shown: object = None
    ) -> int:
        """`shown` is the object whose class names the container, if that is not `live`."""
        container = self.containers.get(id(live))
        if container is None:
            class_name = type(live if shown is None else shown).__name__
            is_array, is_defaultdict = kind is containers.Array, issubclass(type(live), defaultdict)
            size = base.__len__(live) if base else 0
            if is_array:
                size = live.size
            if size > MAX_ITEMS:
                return self.id_of_text(f"<{class_name}, too large to follow>", id(live))
            container = self.containers[id(live)] = kind(self, live, base)
            shape = ",".join(map(str, live.shape)) if is_array else ""
            text = f"{letters.OBJECT}{container.owner} {name} {shape} {class_name}"
            container.value_id = self._text_id(text)
            self.unrecorded.append(container)
            if is_array:
                self._arrays.append(container)
            elif isinstance(container, containers.Dictionary) and is_defaultdict:
                self.after_every_line.append(container.add_new_keys)
        self._found.append(container)
        return container.value_id

    def _queue(self, queue: Queue[Any]) -> int:
        """A `Queue` is shown as the list or deque that it keeps its items in."""
        items = attributes_of(queue).get("queue")
        if type(items) not in (list, deque):
            return self.id_of_text(f"<{type(queue).__name__}>", id(queue))
        text = self._container(type(items), containers.Sequence, "list", items, queue)
        if container := self.containers.get(id(items)):
            self.containers[id(queue)] = container
            self._tuples[id(queue)] = text, [container], queue  # This keeps the queue alive.
        return text

    def _array(self, array: Any) -> int:
        if array.dtype.kind not in "biufU" or not (array.ndim and array.size):
            return self.id_of_text(f"<array of shape {array.shape}>", id(array))
        return self._container(None, containers.Array, "array", array)

    def _numpy_scalar(self, scalar: Any) -> int:
        plain = scalar.item()
        return self.id_of(plain if type(plain) is not type(scalar) else float(plain.real))

    def _generator(self, generator: Any) -> int:
        """If the tracer drops the last reference to a generator, its `finally` runs untraced."""
        if cpython.handles_exceptions(generator.gi_code):
            self._generators[id(generator)] = weakref.ref(generator, self._compare_everything_soon)
        return self.id_of_text(f"<generator {generator.gi_code.co_name}>", id(generator))

    def _compare_everything_soon(self, _: object) -> None:
        self.work_left -= 20 * len(self.containers)
        self.unrecorded += self.containers.values()

    def _function(self, function: Any) -> int:
        kind = type(function)
        # Whoever is given such a function can use it to change the objects that it holds.
        if issubclass(kind, partial):
            for held in (function.func, *function.args):
                self.compare_always(held)
        elif (kind is BuiltinFunctionType and _changes_its_owner(function)) or (
            kind is MethodType and issubclass(type(function.__self__), Queue)
        ):
            self.compare_always(function.__self__)
        named = function.__func__ if kind is MethodType else function
        has_name = type(named) in (FunctionType, BuiltinFunctionType, type)
        word = "class" if issubclass(kind, type) else "function"
        text = f"<{word} {named.__name__}>" if has_name else f"<{word}>"
        return self.id_of_text(text, id(function), letters.FUNCTION)


def _changes_its_owner(method: BuiltinFunctionType) -> bool:
    return method.__name__ in containers.CHANGING_METHODS and method.__name__ != "get"
