"""Go through a trace from its beginning, and keep the calls and the values up to date.

This is much quicker than asking a `ValueLog` for the values at every line.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from robosim.core.recording.events import Kind
from robosim.core.recording.trace import Trace
from robosim.core.recording.value_text import Function, Value, decode_value
from robosim.replay.value_events import FIRST_LIST_KEY, STOPS, apply_changes, changes_in

LINE, CALL, RETURN, TABLE_USE = map(int, (Kind.LINE, Kind.CALL, Kind.RETURN, Kind.TABLE_USE))
_CLOSURE = int(Kind.CLOSURE)

Key = int | str
"""The name of a variable, the text of a key or of an attribute, or the slot of a list's item."""


@dataclass(slots=True, eq=False)
class RunningCall:
    function: Function
    function_id: int
    owner: int
    start: int
    """The number of the event that began it."""
    closure: int = 0
    line: int = 0


class Playback:
    def __init__(self, trace: Trace) -> None:
        """Only the events up to the last recorded variable are read."""
        self.texts = texts = trace.texts
        self.value = cache(lambda number: decode_value(texts[number]))
        self._function = cache(lambda number: Function.from_text(texts[number]))
        kinds = trace.kinds(0, len(trace))
        stops = [kinds.find(kind) for kind in STOPS]
        length = min((stop for stop in stops if stop >= 0), default=len(kinds))
        self.was_cut_off = length < len(kinds)
        self.events = events = trace.read(trace.beginning, length)
        self._changes = changes_in(events)
        text_keys = min(len(texts), FIRST_LIST_KEY)
        self._keys: list[Key] = [texts[k] if k < text_keys else k for k in self._changes.key.data]
        steps = events.where(Kind.LINE, Kind.CALL, Kind.RETURN, Kind.TABLE_USE, Kind.CLOSURE)
        new_changes = np.diff(self._changes.event.searchsorted(steps), prepend=0)
        columns = steps, events.kind[steps], events.number[steps], events.value[steps], new_changes
        self._steps = [column.data for column in columns]
        """The events that `play` looks at, each with the number of changes since the one before."""
        self.contents: dict[int, dict[Key, int]] = defaultdict(dict)
        """The content of each owner."""
        self.calls_of: dict[int, list[RunningCall]] = defaultdict(list)
        """The running calls of each function, from the outermost to the innermost."""
        self.recursive: set[int] = set()
        """The functions that have been called while they were running."""

    def play(self) -> Iterator[tuple[int, int, RunningCall]]:
        """Yields the number, the kind and the call of each line, return and use of a table."""
        contents, calls_of = self.contents, self.calls_of
        contents.clear()
        calls_of.clear()
        stack: list[RunningCall] = []
        changes = zip(self._changes.owner.data, self._keys, self._changes.value.data, strict=True)
        for event, kind, number, value, new_changes in zip(*self._steps, strict=True):
            if new_changes:
                apply_changes(contents, islice(changes, new_changes))
            if kind == CALL:
                if calls_of[value]:
                    self.recursive.add(value)
                stack.append(RunningCall(self._function(value), value, number, event))
                calls_of[value].append(stack[-1])
            elif not stack:
                continue
            elif kind == LINE:
                stack[-1].line = number
                yield event, kind, stack[-1]
            elif kind == TABLE_USE:
                yield event, kind, stack[-1]
            elif kind == _CLOSURE:
                stack[-1].closure = number
            elif kind == RETURN:
                calls_of[stack[-1].function_id].pop()
                yield event, kind, stack.pop()
        apply_changes(contents, changes)

    def innermost_calls(self) -> list[RunningCall]:
        """One for each running function. The function that began first comes first."""
        running = sorted(filter(None, self.calls_of.values()), key=lambda calls: calls[0].start)
        return [calls[-1] for calls in running]

    def names_in(self, call: RunningCall) -> list[str]:
        names = (*self.contents[call.owner], *self.contents[call.closure])
        return [*map(str, names), *call.function.global_names]

    def variable(self, call: RunningCall, name: Key) -> Value:
        contents = self.contents
        return self.value(
            contents[call.owner].get(name)
            or contents[call.closure].get(name)
            or contents[call.function.globals_owner].get(name, 0)
        )

    def part(self, value: Value, key: Key) -> Value:
        """An item of a sequence by its index, or of a dictionary or an object by its key's text."""
        if isinstance(key, str):
            return self.value(self.contents[value.owner].get(key, 0) if value.owner else 0)
        if isinstance(value.plain, tuple) and key < 2:
            return Value("number", "", value.plain[key])
        if -len(value.items) <= key < len(value.items):
            return self.value(value.items[key])
        if value.kind in ("list", "array") and (content := self.contents[value.owner]):
            # The slots of a list are consecutive, but they are not always stored in order.
            end = 1 if key < 0 else -1
            slot = next(reversed(content) if key < 0 else iter(content))
            while isinstance(slot, int) and slot + end in content:
                slot += end
            if isinstance(slot, int):
                return self.value(content.get(slot + key + 1 if key < 0 else slot + key, 0))
        return self.value(0)
