"""Compare an object that can change with the tracer's copy of it, and record what differs.

Items are compared with `is`, because `==` could run the author's code. The methods of the built-in
base class are called directly for the same reason.
"""

from __future__ import annotations

from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from itertools import chain, compress, count, islice, repeat
from operator import is_not
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any

from robosim.core.recording.value_text import FIRST_SLOT
from robosim.core.world.grid import Cell

if TYPE_CHECKING:
    from robosim.core.recording.tracing.values import ValueRecorder

MISSING: Any = object()
"""Stands for a name, a key or an item that does not exist, or that is not known."""

CHANGING_METHODS = frozenset(
    """append appendleft extend extendleft insert pop popleft popitem remove discard clear add
    update setdefault sort reverse rotate move_to_end difference_update intersection_update subtract
    symmetric_difference_update put put_nowait get get_nowait shuffle fill heappush heappop heapify
    heapreplace heappushpop insort __setitem__ __delitem__ __setattr__ __delattr__ __init__ __iadd__
    __ior__""".split()  # noqa: SIM905
)
"""The names of the methods and functions in libraries that change a container."""

_PLAIN = {int, str, float, bool, type(None), bytes}
_LONGEST_NESTED_KEY = 8


def is_plain(key: object) -> bool:
    """Whether a key can be hashed and compared without running any of the author's code."""
    if type(key) is Cell or type(key) is tuple:
        return _PLAIN.issuperset(map(type, key)) or (
            len(key) <= _LONGEST_NESTED_KEY and all(map(_is_flat, key))
        )
    return type(key) in _PLAIN


def _is_flat(key: Any) -> bool:
    kind = type(key)
    return kind in _PLAIN or (kind in (Cell, tuple) and _PLAIN.issuperset(map(type, key)))


class Container:
    """One object of the author's, which is kept alive so that its `id` is never used again."""

    def __init__(self, values: ValueRecorder, live: Any, base: Any) -> None:
        self.values, self.live, self.base = values, live, base
        self.owner = values.new_owner()
        self.value_id = 0
        self.children: set[Container] = set()
        """Every container that has ever been inside this one."""

    def compare(self) -> None:
        """Compare every item."""
        raise NotImplementedError

    def update(self, method: str, argument: Callable[[], Any]) -> None:
        """Compare what one call of `method` can have changed. `argument()` is its argument."""
        self.compare()


class Sequence(Container):
    """A list, a deque, a bytearray or a very long tuple."""

    def __init__(self, values: ValueRecorder, live: Any, base: Any) -> None:
        super().__init__(values, live, base)
        self._items: list[Any] = []
        self._first_slot = FIRST_SLOT
        self._can_overflow = base is deque and deque.maxlen.__get__(live) is not None

    def compare(self) -> None:
        old, new = self._items, list(self.base.__iter__(self.live))
        self.values.spend(len(new))
        if old and len(new) == len(old) - 1 and not any(map(is_not, new, islice(old, 1, None))):
            self._remove_first()
            return
        if old and len(new) == len(old) + 1 and not any(map(is_not, old, islice(new, 1, None))):
            self._first_slot -= 1
            old.insert(0, MISSING)
        for index in compress(count(), map(is_not, new, chain(old, repeat(MISSING)))):
            if index >= len(old) or not self.values.are_same_number(new[index], old[index]):
                self.values.set(self, self._first_slot + index, new[index])
        for index in range(len(new), len(old)):
            self.values.delete(self.owner, self._first_slot + index)
        self._items = new

    def update(self, method: str, argument: Callable[[], Any]) -> None:
        live, items, get_item = self.live, self._items, self.base.__getitem__
        growth = self.base.__len__(live) - len(items)
        if method in ("append", "extend", "+=") and growth >= 0 and not self._can_overflow:
            for index in range(len(items), len(items) + growth):
                items.append(item := get_item(live, index))
                self.values.set(self, self._first_slot + index, item)
        elif method in ("pop last", "popleft") and growth == 0:
            pass
        elif method == "pop last" and growth == -1:
            items.pop()
            self.values.delete(self.owner, self._first_slot + len(items))
        elif method == "popleft" and growth == -1:
            self._remove_first()
        elif method == "set item" and growth == 0 and type(index := argument()) is int:
            if -len(items) <= index < len(items) and items[index] is not get_item(live, index):
                items[index] = get_item(live, index)
                self.values.set(self, self._first_slot + index % len(items), items[index])
        else:
            self.compare()

    def _remove_first(self) -> None:
        del self._items[0]
        self.values.delete(self.owner, self._first_slot)
        self._first_slot += 1


class Keyed(Container):
    """What dictionaries, sets and objects have in common. Keys are known by their `id`."""

    def __init__(self, values: ValueRecorder, live: Any, base: Any) -> None:
        super().__init__(values, live, base)
        self._values: dict[int, Any] = {}
        self._keys: dict[int, tuple[Any, int]] = {}
        """Each key itself, and the number of its text."""
        self._ids_of_plain_keys: dict[Any, int] = {}

    def _compare_with(self, keys: list[Any], values: Iterable[Any], ordered: bool = True) -> None:
        ids, old = list(map(id, keys)), self._values
        self.values.spend(3 * len(ids))
        if ids[: len(old)] != list(old):
            for gone in old.keys() - ids:
                self._remove(gone)
            if ordered and ids[: len(old)] != list(old):
                for moved in list(old):
                    self._remove(moved)
        values = list(values)
        changed = list(map(is_not, values, map(old.get, ids, repeat(MISSING))))
        for key, value in compress(zip(keys, values, strict=True), changed):
            self._store(key, value)

    def _store(self, key: Any, value: Any) -> None:
        known = self._keys.get(id(key))
        if known is None:
            known = self._keys[id(key)] = key, self.values.id_inside(self, key)
            if is_plain(key):
                self._ids_of_plain_keys[key] = id(key)
        self._values[id(key)] = value
        self.values.set(self, known[1], value)

    def _remove(self, key_id: int) -> None:
        del self._values[key_id]
        key, text_id = self._keys.pop(key_id)
        if is_plain(key):
            del self._ids_of_plain_keys[key]
        self.values.delete(self.owner, text_id)

    def _update_after_removal(self, growth: int, argument: Callable[[], Any]) -> None:
        if growth == -1 and is_plain(key := argument()):
            key_id = self._ids_of_plain_keys.get(key)
            if key_id is not None and not self.base.__contains__(self.live, key):
                self._remove(key_id)
                return
        if growth:
            self.compare()


class Dictionary(Keyed):
    def compare(self) -> None:
        if self.base is OrderedDict and not all(map(is_plain, dict.keys(self.live))):
            self.base = dict  # An OrderedDict hashes its keys in order to list them.
        self._compare_with(list(self.base.keys(self.live)), self.base.values(self.live))

    def update(self, method: str, argument: Callable[[], Any]) -> None:
        live = self.live
        growth = dict.__len__(live) - len(self._values)
        if method in ("set item", "setdefault") and growth == 1:
            self._store(*next(reversed(dict.items(live))))
        elif method == "setdefault" and growth == 0:
            pass
        elif method == "set item" and growth == 0 and is_plain(key := argument()):
            key_id = self._ids_of_plain_keys.get(key)
            if key_id is None:
                self.compare()
            elif (value := dict.get(live, key, MISSING)) is not self._values[key_id]:
                self._store(self._keys[key_id][0], value)
        elif method in ("pop", "delete item") and not issubclass(type(live), defaultdict):
            self._update_after_removal(growth, argument)
        else:
            self.compare()

    def add_new_keys(self) -> None:
        """A `defaultdict` grows when it is only read, so this is called after every line."""
        growth = dict.__len__(self.live) - len(self._values)
        if growth > 0:
            newest = list(islice(reversed(dict.items(self.live)), growth))
            for key, value in reversed(newest):
                self._store(key, value)


class Set(Keyed):
    def compare(self) -> None:
        members = list(self.base.__iter__(self.live))
        self._compare_with(members, repeat(True, len(members)), ordered=False)

    def update(self, method: str, argument: Callable[[], Any]) -> None:
        growth = self.base.__len__(self.live) - len(self._values)
        if method == "add" and growth == 0:
            pass
        elif (
            method == "add"
            and growth == 1
            and is_plain(member := argument())
            and member not in self._ids_of_plain_keys
            and self.base.__contains__(self.live, member)
        ):
            self._store(member, True)
        elif method in ("remove", "discard"):
            self._update_after_removal(growth, argument)
        else:
            self.compare()


class Instance(Keyed):
    """An object of one of the author's classes. Its keys are the names of its attributes."""

    def __init__(self, values: ValueRecorder, live: Any, base: Any) -> None:
        super().__init__(values, live, base)
        self._slots = values.slots_of(type(live))

    def compare(self) -> None:
        attributes = dict(attributes_of(self.live))
        for name, slot in self._slots:
            try:  # noqa: SIM105 (suppress() is slow)
                attributes[name] = slot.__get__(self.live)
            except AttributeError:
                pass
        self.values.spend(30)
        self._compare_with(list(attributes), attributes.values(), ordered=False)


def attributes_of(instance: object) -> dict[str, Any]:
    """An object's own `__dict__`, or an empty one."""
    try:
        attributes: dict[str, Any] = object.__getattribute__(instance, "__dict__")
    except AttributeError:
        return {}
    return attributes


def class_attribute(kind: type, name: str) -> Any:
    for base in kind.__mro__:
        if name in (names := vars(base)):
            return names[name]
    return MISSING


def slots_of(kind: type) -> list[tuple[str, MemberDescriptorType]]:
    members = (
        item for base in kind.__mro__ if "__slots__" in vars(base) for item in vars(base).items()
    )
    return [(name, slot) for name, slot in members if type(slot) is MemberDescriptorType]


class Array(Container):
    """A NumPy array. Arrays can share their memory, so they are always compared all together."""

    _copy: Any = None

    def compare(self) -> None:
        import numpy as np

        now = np.asarray(self.live).flatten()
        self.values.spend(50 + now.nbytes // 100)
        if self._copy is None or len(now) != len(self._copy):
            changed = np.arange(len(now))
        else:
            as_bytes = (part.view(np.uint8).reshape(len(now), -1) for part in (now, self._copy))
            changed = np.flatnonzero(np.not_equal(*as_bytes).any(axis=1))
        self._copy = now
        for index, item in zip(changed.tolist(), now[changed].tolist(), strict=True):
            self.values.set(self, FIRST_SLOT + index, item)

    def update(self, method: str, argument: Callable[[], Any]) -> None:
        self.values.compare_arrays()
