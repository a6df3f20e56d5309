"""The call stack and the current line, at any event of a trace."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import Counter
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from robosim.core.recording.events import RAISED, RESUMED, YIELDED, Events, Kind
from robosim.core.recording.value_text import Function, Value
from robosim.replay.layers import Ints
from robosim.replay.values import Slot, ValueLog

_LINE, _CALL, _RETURN = int(Kind.LINE), int(Kind.CALL), int(Kind.RETURN)
_ARGUMENT_WIDTH = 24
NOT_A_STOP = 2**31 - 1
"""In `CallLog.levels`: stepping never pauses at this entry."""

Outcome = Literal["returned", "returned False", "returned None", "raised"]


class Call:
    """One call of a function. A generator is one call too, however often it is resumed."""

    __slots__ = (
        "_closures",
        "_until_first_line",
        "_values",
        "caller",
        "cell",
        "function",
        "last_frame",
        "number",
        "owner",
        "start",
    )

    number: int
    """Its place in `CallLog.calls`."""
    caller: Call | None
    """For a generator, this is the call that first asked it for an item."""
    last_frame: Frame

    def __init__(
        self, function: Function, owner: int, start: int, cell: int, values: ValueLog
    ) -> None:
        self.function = function
        self.owner = owner
        """The owner of its locals, in the `ValueLog`."""
        self.start = start
        """The number of the event that began it."""
        self._until_first_line = 0
        """How many events after `start` its first line is. A small integer takes no memory."""
        self.cell = cell
        """Where the robot was when it began."""
        self._values = values
        self._closures: array[int] | tuple[()] = ()
        """Pairs of an event and an owner."""

    @property
    def first_line(self) -> int:
        """The event of its first line, or -1. Its arguments are recorded before that."""
        return self.start + self._until_first_line if self._until_first_line else -1

    @property
    def text(self) -> str:
        """The call with the arguments that it was given."""
        given, event, values = self._arguments(), self.first_line, self._values
        if given is None:
            return f"{self.function.name}(…)"
        arguments = [
            slot.label
            if slot.label == "self" or self._is_shown_by_name(slot.value)
            else f"{slot.label}={values.describe(slot.value, event, _ARGUMENT_WIDTH)}"
            for slot in given
        ]
        return f"{self.function.name}({', '.join(arguments)})"

    def _is_shown_by_name(self, value_id: int) -> bool:
        """The robot and a table are shown only by name, to leave room for other arguments."""
        values = self._values
        value = values.value(value_id)
        if value.kind != "list":
            return value.text == "<Robot>" or len(value.shape) > 1
        firsts = [values.value(slot.value) for slot in values.items(value_id, self.first_line, 1)]
        return any(
            first.kind == "list" or (first.kind == "string" and len(first.text) > 4)
            for first in firsts
        )

    def simple_arguments(self) -> list[Value]:
        """Those of its arguments that are numbers or cells."""
        values = (self._values.value(slot.value) for slot in self._arguments() or ())
        return [value for value in values if value.kind in ("number", "cell")]

    def _arguments(self) -> list[Slot] | None:
        event, values = self.first_line, self._values
        if event < 0 or not values.is_recorded(event):
            return None
        given = {slot.label: slot for slot in reversed(values.variables(self, event))}
        return [given[name] for name in self.function.parameters if name in given]

    def ending_before(self, event: int) -> Frame | None:
        """Its last frame, if the call is over when that many events have happened."""
        frame = self.last_frame
        return frame if 0 <= frame.end < event and frame.how != YIELDED else None

    def closure_at(self, event: int) -> int:
        """The owner of the names that it shares with an outer function, or 0."""
        count = bisect_left(range(0, len(self._closures), 2), event, key=self._closures.__getitem__)
        return self._closures[2 * count - 1] if count else 0

    def add_closure(self, event: int, owner: int) -> None:
        if isinstance(self._closures, tuple):
            self._closures = array("i")
        self._closures.extend((event, owner))


class Frame:
    """The time that a call spends on the stack. A generator has a frame each time it is resumed.

    Stacks share these objects, so keeping every stack takes little memory.
    """

    __slots__ = (
        "_length",
        "_shortcut",
        "_value",
        "call",
        "caller",
        "caller_line",
        "depth",
        "end_cell",
        "how",
        "start",
    )

    def __init__(self, call: Call, start: int, caller: Frame | None, caller_line: int) -> None:
        self.call, self.caller, self.caller_line = call, caller, caller_line
        self.depth: int = caller.depth + 1 if caller else 1
        self._shortcut: Frame | None = caller
        """A frame further out. Shortcuts skip 1, 3, 7, 15... calls, so `at_depth` is quick."""
        near = caller and caller._shortcut
        far = near and near._shortcut
        if caller and near and far and caller.depth - near.depth == near.depth - far.depth:
            self._shortcut = far
        self.start = start
        """The number of its first event."""
        self._length = 0
        self.how = -1
        """The variant of the `Kind.RETURN` event that ended it."""
        self.end_cell = call.cell
        """Where the robot was when it ended."""
        self._value = 0

    @property
    def end(self) -> int:
        """The number of its last event, or -1 if it has none."""
        return self.start + self._length if self._length else -1

    def at_depth(self, depth: int) -> Frame | None:
        """The frame of its stack that has this depth."""
        frame: Frame | None = self
        while frame and frame.depth > depth:
            shortcut = frame._shortcut
            frame = shortcut if shortcut and shortcut.depth >= depth else frame.caller
        return frame

    def is_on_stack(self, event: int) -> bool:
        """Whether it is on the stack when that many events have happened."""
        return self.start < event and (self.end < 0 or event <= self.end)

    def finish(self, event: int, how: int, value: int, cell: int) -> None:
        self._length, self.how, self._value, self.end_cell = event - self.start, how, value, cell

    @property
    def outcome(self) -> Outcome:
        """How it ended. This has a meaning only once it has ended."""
        if self.how == RAISED:
            return "raised"
        value = self.call._values.value(self._value)
        if value.kind != "keyword" or value.plain or self.how == YIELDED:
            return "returned"
        return "returned False" if value.plain is False else "returned None"

    @property
    def result(self) -> str:
        """What it returned, yielded or raised."""
        text = self.call._values.describe(self._value, self.end, 32)
        return {RAISED: f"raised {text}", YIELDED: f"yielded {text}"}.get(self.how, text)


class CodeMoment(NamedTuple):
    frame: Frame | None = None
    line: int = 0
    returned: Frame | None = None
    """The last frame that returned to `frame`. A new call clears this."""


class CallLog:
    def __init__(self, texts: list[str], values: ValueLog) -> None:
        self.deepest = 0
        self.stopped_at: int | None = None
        """The event at which recording ran out of its budget."""
        self.frames: list[Frame] = []
        """In the order in which they began."""
        self.calls: list[Call] = []
        self.recursive: set[Function] = set()
        """The functions that were called while they were already running."""
        self.ended_elsewhere: list[Frame] = []
        """The frames that ended with the robot on another cell than where their call began."""
        self.breakpoint_calls = array("i")
        """The events at which the strategy called `breakpoint()`."""
        self._running: Counter[int] = Counter()
        """How many frames on the stack each function has, by its `id`."""
        # These five have an entry for each line, call and return, after one for the beginning.
        self.events = array("i", [-1])
        self.lines = array("i", [0])
        self.levels = array("i", [NOT_A_STOP])
        """For stepping: twice the depth at a line, and one more than that after a return."""
        self._frames: list[Frame | None] = [None]
        self._returned: list[Frame | None] = [None]
        self._values = values
        self._function = cache(lambda number: Function.from_text(texts[number]))
        self._suspended: dict[int, Call] = {}

    def at(self, event: int) -> CodeMoment:
        """The state of the code after that many events."""
        entry = bisect_left(self.events, event) - 1
        return CodeMoment(self._frames[entry], self.lines[entry], self._returned[entry])

    def load_events(self, events: Events, first: int) -> Ints:
        """`first` is the number of the first of these events. Returns the depth after each."""
        frame, line, returned = self._frames[-1], self.lines[-1], self._returned[-1]
        depth = frame.depth if frame else 0
        at = events.where(Kind.LINE, Kind.CALL, Kind.RETURN, Kind.CLOSURE)
        fields = (
            field[at].tolist()
            for field in (events.kind, events.variant, events.robot, events.number, events.value)
        )
        for event, kind, variant, robot, number, value in zip(
            (at + first).tolist(), *fields, strict=True
        ):
            if kind == _LINE:
                line, level = number, 2 * frame.depth if frame else 0
                if frame and not frame.call._until_first_line:
                    frame.call._until_first_line = event - frame.call.start
            elif kind == _CALL:
                call = self._suspended.pop(number, None) if variant == RESUMED else None
                call = call or self._new_call(self._function(value), number, event, robot, frame)
                frame, line, returned = Frame(call, event, frame, line), 0, None
                call.last_frame, level = frame, NOT_A_STOP
                self.frames.append(frame)
                self._running[id(call.function)] += 1
            elif frame is None:
                continue
            elif kind == _RETURN:
                frame.finish(event, variant, value, robot)
                level = 2 * frame.depth - 1
                self._running[id(frame.call.function)] -= 1
                if robot != frame.call.cell:
                    self.ended_elsewhere.append(frame)
                if variant == YIELDED:
                    self._suspended[frame.call.owner] = frame.call
                line, returned, frame = frame.caller_line, frame, frame.caller
            else:
                frame.call.add_closure(event, number)
                continue
            self.events.append(event)
            self.lines.append(line)
            self.levels.append(level)
            self._frames.append(frame)
            self._returned.append(returned)
        self.breakpoint_calls.extend((events.where(Kind.BREAKPOINT) + first).tolist())
        if (stop := events.kind.tobytes().find(Kind.CODE_STOPPED)) >= 0:
            self.stopped_at = first + stop
        growth = events.are(Kind.CALL).astype(np.int32) - events.are(Kind.RETURN)
        depths: Ints = growth.cumsum(dtype=np.int32) + depth
        self.deepest = max(self.deepest, int(depths.max()))
        return depths

    def _new_call(
        self, function: Function, owner: int, event: int, cell: int, caller: Frame | None
    ) -> Call:
        call = Call(function, owner, event, cell, self._values)
        call.number, call.caller = len(self.calls), caller.call if caller else None
        self.calls.append(call)
        if self._running[id(function)]:
            self.recursive.add(function)
        return call
