"""The call stack, the current line and the console, at any event of a trace."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from robosim.core.recording.events import Events, Kind
from robosim.replay.layers import Ints

_LINE, _CALL = int(Kind.LINE), int(Kind.CALL)


@dataclass(eq=False, slots=True, repr=False)
class Call:
    """One function call. Stacks share these objects, so keeping every stack takes little memory."""

    text: str
    file: str
    cell: int
    """Where the robot was when the call began."""
    caller: Call | None
    caller_line: int
    depth: int
    outermost: Call | None
    """The first call of its stack; None in that call itself."""


class CodeMoment(NamedTuple):
    call: Call | None = None
    line: int = 0
    returned: tuple[Call, str] | None = None
    """The last call that returned to `call`, and its value. A new call clears this."""


class CallLog:
    def __init__(self, texts: list[str]) -> None:
        self.deepest = 0
        self.stopped_at: int | None = None
        """The event at which recording ran out of its budget."""
        self._texts = texts
        self._events = array("q", [-1])
        self._moments = [CodeMoment()]

    def at(self, event: int) -> CodeMoment:
        """The state of the code after that many events."""
        return self._moments[bisect_left(self._events, event) - 1]

    def load_events(self, events: Events, first: int) -> Ints:
        """`first` is the number of the first of these events. Returns the depth after each."""
        call, line, returned = self._moments[-1]
        depth = call.depth if call else 0
        at = events.where(Kind.LINE, Kind.CALL, Kind.RETURN)
        columns = (
            column[at].tolist()
            for column in (events.kind, events.robot, events.number, events.value)
        )
        for kind, robot, number, value in zip(*columns, strict=True):
            if kind == _LINE:
                line = number
            elif kind == _CALL:
                file = self._texts[min(number, len(self._texts) - 1)]
                below = (call.depth, call.outermost or call) if call else (0, None)
                call = Call(self._texts[value], file, robot, call, line, below[0] + 1, below[1])
                line, returned = 0, None
            elif call:
                returned = call, self._texts[value]
                line, call = call.caller_line, call.caller
            self._moments.append(CodeMoment(call, line, returned))
        self._events.extend((at + first).tolist())
        if (stop := events.kind.tobytes().find(Kind.CODE_STOPPED)) >= 0:
            self.stopped_at = first + stop
        growth = events.are(Kind.CALL).astype(np.int32) - events.are(Kind.RETURN)
        depths: Ints = growth.cumsum(dtype=np.int32) + depth
        self.deepest = max(self.deepest, int(depths.max()))
        return depths


class PrintLog:
    def __init__(self, texts: list[str]) -> None:
        self.text = ""
        self._texts = texts
        self._events = [-1]
        self._lengths = [0]

    def last_lines(self, event: int, count: int) -> list[str]:
        end = self._lengths[bisect_left(self._events, event) - 1]
        return self.text[max(0, end - 400 * count) : end].splitlines()[-count:]

    def load_events(self, events: Events, first: int) -> None:
        at = events.where(Kind.PRINT)
        pieces = [self._texts[value] for value in events.value[at].tolist()]
        self._events += (at + first).tolist()
        self._lengths += (np.cumsum([*map(len, pieces)], dtype=int) + len(self.text)).tolist()
        self.text += "".join(pieces)
