"""The value of any variable, and the content of any container, at any event of a trace.

Everywhere here, `event` is a number of events that have happened, as in `Moment.event`.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, repeat
from math import prod
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from robosim.core.recording.events import Events, Kind
from robosim.core.recording.value_text import Value, decode_value
from robosim.replay.history import HistoryIndex
from robosim.replay.layers import Ints
from robosim.replay.value_events import FIRST_LIST_KEY, STOPS, apply_changes, changes_in
from robosim.replay.value_table import ValueTable

if TYPE_CHECKING:
    from robosim.replay.calls import Call

_BYTES_PER_CHANGE = 3 * 4
"""A change in a history is three integers of four bytes."""
_SHORTEST_TEXT = 12
_FULL_ENUM_NAMES_FROM = 40
"""With less room than this, `Direction.NORTH` is written as `NORTH`. Items always have less."""
_MAX_KEPT_CONTENTS = 4_000
_MAX_REPEATED_CHANGES = 500
"""Beyond this many changes, a `HistoryIndex` finds a content sooner than repeating them does."""
_BRACKETS = {"list": ("[", "]"), "array": ("[", "]"), "set": ("{", "}"), "dict": ("{", "}")}
_ALL = slice(None)
_SEQUENCES = ("list", "array")
_PLAIN_CLASSES = ("list", "set", "dict")


class Slot(NamedTuple):
    """A variable, or an item of a container."""

    label: str
    """The name, the index or the key, as it is written. It is empty for a member of a set."""
    value: int
    """The number of its value's text, for `ValueLog.value` and `ValueLog.describe`."""
    owner: int = 0
    key: int = 0
    """Where it is stored, for `ValueLog.history`. The owner is 0 for an item of a tuple."""
    is_global: bool = False


class ValueLog:
    def __init__(self, texts: list[str]) -> None:
        self.stopped_at: int | None = None
        """The event from which variables are not recorded."""
        self._texts = texts
        self._owner = 0
        self._histories: dict[int, array[int]] = defaultdict(lambda: array("i"))
        """For each owner, three numbers for each change: the event, the key and the value."""
        self._contents: dict[int, tuple[int, dict[int, int]]] = {}
        """For the owners that were asked for lately: a version, and the content then."""
        self._indexes: dict[int, HistoryIndex] = {}
        self._all_changes = tuple(array("i") for _ in range(4))
        """The event, the owner, the key and the value of every change, in order."""
        self._links = array("i")
        """Five numbers for each time that a container was put into another. See `links`."""
        self._call_owners: set[int] = set()
        self._holders: set[int] = set()
        self._held: set[int] = set()
        """The owners, other than calls, that have had a container in them; and those containers."""
        self._changes_of_held = array("i", [-1])
        """The event of each change to a container in `_held`."""
        self.table = ValueTable(texts)
        self.value = lru_cache(maxsize=1 << 17)(self._decode)
        self._cached_description = lru_cache(maxsize=1024)(self._describe)
        self._cached_version = lru_cache(maxsize=256)(self._find_version)
        self._cached_slots = lru_cache(maxsize=64)(self._slots_of_scope)

    def load_events(self, events: Events, first: int) -> None:
        """`first` is the number of the first of these events."""
        self._cached_version.cache_clear()
        stops = events.where(*STOPS)
        if len(stops) and self.stopped_at is None:
            self.stopped_at = first + int(stops[0])
        self._call_owners.update(events.number[events.where(Kind.CALL)].tolist())
        sets, owner_of_set, keys, values, self._owner = changes_in(events, self._owner)
        self._log(sets + first, owner_of_set, keys, values)
        order = owner_of_set.argsort(kind="stable")
        owner_of_set = owner_of_set[order]
        rows = np.stack((sets + first, keys, values), axis=1)[order]
        data = rows.astype(np.int32).tobytes()
        starts = np.flatnonzero(np.diff(owner_of_set, prepend=-1))
        ends = np.concatenate((starts[1:], [len(sets)]))[: len(starts)]
        for owner, start, end in zip(
            owner_of_set[starts].tolist(), starts.tolist(), ends.tolist(), strict=True
        ):
            self._histories[owner].frombytes(
                data[_BYTES_PER_CHANGE * start : _BYTES_PER_CHANGE * end]
            )

    def _log(self, events: Ints, owners: Ints, keys: Ints, values: Ints) -> None:
        if not len(events):
            return
        for column, more in zip(self._all_changes, (events, owners, keys, values), strict=True):
            column.frombytes(more.astype(np.int32).tobytes())
        self.table.load(int(max(values.max(), keys.max(initial=0, where=keys < FIRST_LIST_KEY))))
        inside, containers = self.table.owners_inside, self.table.container_owners
        columns = (column.tolist() for column in (events, owners, keys, values))
        for event, owner, key, value in zip(*columns, strict=True):
            if (value in inside or key in inside) and value and owner not in self._call_owners:
                self._holders.add(owner)
                for held in inside.get(value, ()) + inside.get(key, ()):
                    self._held.add(held)
                    if owner in containers:
                        self._links.extend((event, owner, key, value, held))
            if owner in self._held:
                self._changes_of_held.append(event)

    def links(self) -> Ints:
        """Rows of an event, an owner, a key, its value, and the owner that these hold.

        Like `history`, this must not be kept: while it exists, no more events can be loaded.
        """
        return np.frombuffer(self._links, np.int32).reshape(-1, 5)

    def history(self, owner: int) -> Ints:
        """Rows of an event, a key and a value: all the changes of an owner."""
        return np.frombuffer(self._histories.get(owner, b""), np.int32).reshape(-1, 3)

    def changes_between(self, since: int, event: int) -> tuple[Ints, Ints]:
        """The events and the owners of all the changes between two moments."""
        events, owners, *_ = self._all_changes
        part = slice(bisect_left(events, since), bisect_left(events, event))
        return np.array(events[part], np.int32), np.array(owners[part], np.int32)

    def value_of_each(self, owners: Ints, key: int, event: int) -> Ints:
        """What each of many owners has under one key, or 0."""
        count = bisect_left(self._all_changes[0], event)
        _, owner, keys, values = (np.frombuffer(c, np.int32)[:count] for c in self._all_changes)
        rows = np.flatnonzero(keys == key)
        rows = rows[(owner[rows] > 0) & (owner[rows] <= owners.max(initial=0))]
        latest = np.zeros(int(owners.max(initial=0)) + 1, np.int32)
        latest[owner[rows]] = values[rows]
        return latest.take(owners, mode="clip")

    def keys_and_values(
        self, owner: int, event: int, sort_keys: bool, part: slice = _ALL
    ) -> tuple[Ints, Ints]:
        """An owner's content as arrays. Sorting the keys puts the items of a list in order."""
        version = self.version(owner, event)
        if not version:
            return np.zeros(0, np.int32), np.zeros(0, np.int32)
        index = self.history_index(owner, version)
        rows = index.rows(version, sort_keys)[part]
        return index.keys[rows], index.values[rows]

    def history_index(self, owner: int, version: int) -> HistoryIndex:
        """An index of an owner's history, which reaches at least as far as this version."""
        index = self._indexes.pop(owner, None)
        if index is None or index.length < version:
            index = HistoryIndex(self.history(owner))
        self._indexes[owner] = index
        if len(self._indexes) > _MAX_KEPT_CONTENTS:
            del self._indexes[next(iter(self._indexes))]
        return index

    def holds_containers(self, owner: int) -> bool:
        """Whether a container has had another in it at any time, perhaps inside a tuple."""
        return owner in self._holders

    def is_recorded(self, event: int) -> bool:
        """After this is false, nothing else here may be shown: it would be out of date."""
        return self.stopped_at is None or event <= self.stopped_at + 1

    def variables(self, call: Call, event: int) -> tuple[Slot, ...]:
        """A call's locals, then those of its closure, then the globals that its function uses.

        Globals that are functions, classes or modules are left out.
        """
        scopes = (
            (call.owner, None),
            (call.closure_at(event), None),
            (call.function.globals_owner, call.function.global_names),
        )
        found: tuple[Slot, ...] = ()
        for owner, names in scopes:
            found += self._cached_slots(owner, self._after_last_change(owner, event), names)
        return found

    def _slots_of_scope(
        self, owner: int, event: int, global_names: tuple[str, ...] | None
    ) -> tuple[Slot, ...]:
        content = self.content(owner, event).items()
        if global_names is None:
            return tuple([Slot(self._text(key), value, owner, key) for key, value in content])
        return tuple(
            Slot(self._text(key), value, owner, key, True)
            for key, value in content
            if self._text(key) in global_names and self.value(value).kind != "function"
        )

    def content(self, owner: int, event: int) -> dict[int, int]:
        """The raw content of a scope or a container. Use it at once, and do not change it.

        The values are numbers of texts. So are the keys, except that those of a list or an array
        are numbers that rise from its first item to its last. A set's members are its keys.
        """
        wanted = self.version(owner, event)
        done, content = self._contents.pop(owner, (0, {}))
        if done > wanted:
            done, content = 0, {}
        if wanted - done > _MAX_REPEATED_CHANGES:
            columns = (column.tolist() for column in self.keys_and_values(owner, event, False))
            content = dict(zip(*columns, strict=True))
        elif done < wanted:
            history = self._histories[owner]
            keys, values = (history[3 * done + n : 3 * wanted : 3] for n in (1, 2))
            apply_changes({owner: content}, zip(repeat(owner), keys, values))
        self._contents[owner] = wanted, content
        if len(self._contents) > _MAX_KEPT_CONTENTS:
            del self._contents[next(iter(self._contents))]
        return content

    def version(self, owner: int, event: int) -> int:
        """How many changes an owner has had. While it stays the same, so does the content."""
        return self._cached_version(owner, event)

    def _find_version(self, owner: int, event: int) -> int:
        history = self._histories.get(owner)
        return bisect_left(memoryview(history)[::3], event) if history else 0

    def unchanged_since(self, value_id: int, event: int) -> int:
        """A moment from which nothing in a value has changed, however deep inside it.

        What was worked out for the value at that moment still holds, so it need not be done again.
        """
        if not self.table.has_loaded(value_id):
            return event
        since = 0
        for owner in self.table.owners_inside.get(value_id, ()):
            since = max(since, self._after_last_change(owner, event))
            if self.holds_containers(owner):
                changes = self._changes_of_held
                since = max(since, changes[bisect_left(changes, event) - 1] + 1)
        return since

    def _after_last_change(self, owner: int, event: int) -> int:
        version = self.version(owner, event)
        return self._histories[owner][3 * (version - 1)] + 1 if version else 0

    def changed_keys(self, owner: int, since: int, event: int) -> set[int]:
        """The keys of an owner that were set or deleted between two moments."""
        first, last = self.version(owner, since), self.version(owner, event)
        return set(self._histories[owner][3 * first + 1 : 3 * last : 3]) if first < last else set()

    def size(self, value_id: int, event: int) -> int:
        """How many items a value has. It is 0 for a simple value, and for a cell."""
        value = self.value(value_id)
        if not value.owner:
            return len(value.items)
        if not (version := self.version(value.owner, event)):
            return 0
        return len(self.history_index(value.owner, version).rows(version, value.kind in _SEQUENCES))

    def items(
        self, value_id: int, event: int, limit: int | None = None, first: int = 0
    ) -> list[Slot]:
        """Some items of a container, a tuple or an object. An array's come row by row."""
        return list(self._each_item(value_id, event, limit, first))

    def _each_item(
        self, value_id: int, event: int, limit: int | None, first: int = 0
    ) -> Iterator[Slot]:
        value, part = self.value(value_id), slice(first, None if limit is None else first + limit)
        if value.kind == "tuple":
            labels = value.fields or map(str, range(len(value.items)))
            yield from islice(map(Slot, labels, value.items), part.start, part.stop)
            return
        owner = value.owner
        keys, items = self.keys_and_values(owner, event, value.kind in _SEQUENCES, part)
        pairs = zip(keys.tolist(), items.tolist(), strict=True)
        for index, (key, item) in enumerate(pairs, first):
            if value.kind in _SEQUENCES:
                yield Slot(_index_label(index, value.shape), item, owner, key)
            elif value.kind == "set":
                yield Slot("", key, owner, key)
            elif value.kind == "object":
                yield Slot(str(self.value(key).plain), item, owner, key)
            else:
                yield Slot(self.describe(key, event, 24), item, owner, key)

    def describe(self, value_id: int, event: int, width: int = 60) -> str:
        """A value on one line, as Python would write it, in about `width` characters at most."""
        value = self.value(value_id)
        if not (value.owner or value.kind == "tuple"):
            return _simple_text(value, width)
        if self.is_recorded(event):
            event = self.unchanged_since(value_id, event)
        return self._cached_description(value_id, event, width)

    def _describe(self, value_id: int, event: int, width: int) -> str:
        value = self.value(value_id)
        if value.owner and not self.is_recorded(event):
            return f"<{value.text}>"
        opening, closing = _brackets_of(value)
        if len(value.shape) > 1:
            return f"array of {'×'.join(map(str, value.shape))}"
        size, room = self.size(value_id, event), width - len(opening + closing)
        parts: list[str] = []
        shortest_item = 6 if value.kind == "dict" else 3  # As in `1: 2, ` and `1, `.
        most_items = (max(0, room) + shortest_item - 3) // shortest_item
        widest_item = min(width - 4, _FULL_ENUM_NAMES_FROM - 1)
        for slot in self._each_item(value_id, event, most_items):
            has_label = value.kind in ("dict", "object") or value.fields
            label = f"{slot.label}{': ' if value.kind == 'dict' else '='}" if has_label else ""
            part = label + self.describe(slot.value, event, min(room - len(label), widest_item))
            room -= len(part) + len(", ")
            # The last item needs no ", " after it. Any other must leave room for "…".
            if room < (-2 if len(parts) + 1 == size else 1):
                break
            parts.append(part)
        if len(parts) < size:
            parts.append("…" if parts or value.kind in ("object", "tuple") else _items(size))
        elif value.kind == "tuple" and size == 1 and not value.fields:
            closing = ",)"
        elif value.kind == "set" and not size:
            return f"{value.text}()"
        return opening + ", ".join(parts) + closing

    def _text(self, number: int) -> str:
        return self._texts[number] if number < len(self._texts) else ""

    def _decode(self, value_id: int) -> Value:
        return decode_value(self._text(value_id))


def _simple_text(value: Value, width: int) -> str:
    text, longest = value.text, max(width, _SHORTEST_TEXT)
    if value.kind == "enum" and width < _FULL_ENUM_NAMES_FROM:
        text = text.partition(".")[2]
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _brackets_of(value: Value) -> tuple[str, str]:
    if value.kind in ("object", "tuple"):
        return f"{value.text}(", ")"
    opening, closing = ("(", ")") if value.text == "tuple" else _BRACKETS[value.kind]
    if value.text in (*_PLAIN_CLASSES, "tuple"):
        return opening, closing
    return f"{'array' if value.kind == 'array' else value.text}({opening}", f"{closing})"


def _index_label(index: int, shape: tuple[int, ...]) -> str:
    if len(shape) < 2:
        return str(index)
    return ", ".join(str(index // prod(shape[n + 1 :]) % size) for n, size in enumerate(shape))


def _items(size: int) -> str:
    return "1 item" if size == 1 else f"{size:,} items"
