"""What the last line changed, and where a variable changes next."""

from bisect import bisect_left

import numpy as np

from robosim.replay.calls import Call, CallLog
from robosim.replay.values import Slot, ValueLog

_MAX_NESTING = 8
_MAX_HOLDERS = 200
"""In a linked structure, a great many objects can lead to the one that changed."""


class RecentChanges:
    """The changes that were made since the line before the current one began."""

    def __init__(self, values: ValueLog, calls: CallLog, event: int) -> None:
        self._values, self._event = values, event
        self._since = calls.events[max(0, bisect_left(calls.events, event) - 2)]
        changed = set(values.changes_between(self._since, event)[1].tolist())
        self._owners = _with_holders(values, changed & values.table.container_owners, event)
        self._keys: dict[int, set[int]] = {}

    def include(self, slot: Slot) -> bool:
        """Whether a slot got a new value, or something inside its value changed."""
        if slot.owner not in self._keys:
            self._keys[slot.owner] = self._values.changed_keys(slot.owner, self._since, self._event)
        inside = self._values.table.owners_inside.get(slot.value, ())
        return slot.key in self._keys[slot.owner] or not self._owners.isdisjoint(inside)

    def ignore_new_closure(self, call: Call) -> None:
        """Names from an outer function are recorded at their first use, which is not a change."""
        closure = call.closure_at(self._event)
        if not self._values.version(closure, self._since):
            self._keys[closure] = set()


def find_change(
    values: ValueLog, calls: CallLog, slot: Slot, event: int, direction: int, during: range
) -> int | None:
    """The event of a slot's next or previous change, among the events `during`.

    A change that the line before the current one made does not count: it is on show already.
    """
    if direction > 0:
        first, stop = max(event, during.start), during.stop
    else:
        first, stop = during.start, calls.events[max(0, bisect_left(calls.events, event - 1) - 1)]
    rows = values.history(slot.owner)
    rows = rows[(rows[:, 1] == slot.key) & (rows[:, 0] >= first) & (rows[:, 0] < stop)]
    # Another object with the same text is no change that anyone could see.
    before = _value_before(values, slot, first)
    rows = rows[np.diff(rows[:, 2], prepend=before) != 0]
    found, value = None, slot.value if direction > 0 else before
    if len(rows) and direction > 0:
        found = stop = int(rows[0, 0])
    elif len(rows):
        found = first = int(rows[-1, 0])
        value = int(rows[-1, 2])
    inside = _change_inside(values, value if slot.owner else slot.value, first, stop, direction)
    return found if inside is None else inside


def _value_before(values: ValueLog, slot: Slot, event: int) -> int:
    rows = values.history(slot.owner)[: values.version(slot.owner, event)]
    earlier = rows[rows[:, 1] == slot.key, 2]
    return int(earlier[-1]) if len(earlier) else 0


def _change_inside(
    values: ValueLog, value: int, first: int, stop: int, direction: int
) -> int | None:
    roots = values.table.owners_inside.get(value, ())
    links, ever_inside = values.links(), np.array(roots, np.int32)
    for _ in range(_MAX_NESTING):
        count = len(ever_inside)
        ever_inside = np.union1d(ever_inside, links[np.isin(links[:, 1], ever_inside), 4])
        if len(ever_inside) == count:
            break
    events, owners = values.changes_between(first, stop)
    for at in np.flatnonzero(np.isin(owners, ever_inside))[::direction]:
        event, owner = int(events[at]), int(owners[at])
        if owner in roots or not _with_holders(values, {owner}, event).isdisjoint(roots):
            return event
    return None


def _with_holders(values: ValueLog, owners: set[int], event: int) -> set[int]:
    """Some containers, and those that hold them at this moment, directly or not."""
    links = values.links()
    if not (owners and len(links)):
        return owners
    links = links[: bisect_left(links[:, 0], event)]
    found, newest = set(owners), owners
    for _ in range(_MAX_NESTING):
        if not (newest and len(links)):
            break
        rows = links[np.isin(links[:, 4], list(newest))][-_MAX_HOLDERS:]
        newest = {
            owner
            for _, owner, key, value, _ in rows.tolist()
            if owner not in found and _holds(values, owner, key, value, event)
        }
        found |= newest
    return found


def _holds(values: ValueLog, owner: int, key: int, value: int, event: int) -> bool:
    return _value_before(values, Slot("", value, owner, key), event) == value
