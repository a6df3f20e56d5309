"""The calls whose variables can be shown now, and the variables in each."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from robosim.replay.calls import Frame
from robosim.replay.run_replay import RunReplay
from robosim.replay.values import Slot, ValueLog

_KEPT_EVERY = 16
"""The callers are kept for frames at these depths, so that a deep stack is not read again."""
_MAX_ATTRIBUTES = 40
_ROW_NAMES = {"col": "row", "column": "row", "c": "r"}
_X = re.compile(r"(?<![a-z])([ncs]?)x(?![a-z])")


class Variable(NamedTuple):
    name: str
    """Such as `visited`, `self.visited`, or `x, y` for two variables that make one cell."""
    slot: Slot
    frame: Frame
    y_slot: Slot | None = None
    """For two variables that make one cell. `slot` is then the x."""
    is_final: bool = False
    """Whether its call has ended."""


class Scopes:
    def __init__(self, values: ValueLog) -> None:
        self.values = values
        self._callers: dict[Frame, list[Frame]] = {}
        self._last_frames: tuple[object, list[Frame]] = None, []
        self._cached_variables = lru_cache(maxsize=16)(self._with_pairs)

    def frames(self, run_replay: RunReplay) -> list[Frame]:
        """Where a name is looked up, in order. It is empty if variables are not recorded now.

        First come the selected call and its nearest caller of each function. Then come the calls
        that did most of the planning, if they have ended.
        """
        moment, event = run_replay.code_moment(), run_replay.state.moment.event
        if moment is None or not run_replay.index.values.is_recorded(event):
            return []
        frame = run_replay.selected_frame() or moment.returned
        if frame is None:
            return []
        key = frame, event, len(run_replay.index.chunks)
        if key != self._last_frames[0]:
            finished = [
                planner
                for planner in self._planners(run_replay)
                if has_ended(planner, event) and planner is not frame
            ]
            self._last_frames = key, [frame, *self._callers_of(frame), *finished]
        return self._last_frames[1]

    def variables(self, frame: Frame, event: int) -> list[Variable]:
        """A call's variables. A pair such as `x` and `y` is followed by the cell that it makes."""
        slots = self.values.variables(frame.call, event)
        return self._cached_variables(slots, frame, has_ended(frame, event))

    def _with_pairs(self, slots: tuple[Slot, ...], frame: Frame, is_final: bool) -> list[Variable]:
        named: dict[str, Slot] = {}
        for slot in slots:
            named.setdefault(slot.label, slot)
        value = self.values.value
        integers = {name for name, slot in named.items() if type(value(slot.value).plain) is int}
        pairs = {}
        for x in integers:
            if (y := _name_of_y(x)) != x and y in integers:
                name = f"{y}, {x}" if x in _ROW_NAMES else f"{x}, {y}"
                last = max(x, y, key=list(named).index)
                pairs[last] = Variable(name, named[x], frame, named[y], is_final)
        found = []
        for name, slot in named.items():
            found.append(Variable(name, slot, frame, None, is_final))
            if name in pairs:
                found.append(pairs[name])
        return found

    def _planners(self, run_replay: RunReplay) -> list[Frame]:
        calls = run_replay.index.calls
        middle = calls.at(calls.events[len(calls.events) // 2] + 1).frame
        if middle is None or not run_replay.used_map:
            return []
        frames = [middle, *self._callers_of(middle)]
        # A call counts if it lasted for more than a quarter of the recorded events.
        return [frame for frame in frames if 4 * (frame.end - frame.start) > calls.events[-1]]

    def _callers_of(self, frame: Frame) -> list[Frame]:
        nearest: dict[int, Frame] = {}
        caller, keep_at = frame, None
        while caller.caller and caller not in self._callers:
            if caller is not frame and caller.depth % _KEPT_EVERY == 0:
                keep_at = caller
                break
            caller = caller.caller
            nearest.setdefault(id(caller.call.function), caller)
        if keep_at:
            self._keep_callers(keep_at)
        for outer in self._callers.get(caller, ()):
            nearest.setdefault(id(outer.call.function), outer)
        return list(nearest.values())

    def _keep_callers(self, frame: Frame) -> None:
        missing = []
        outer: Frame | None = frame
        while outer and outer not in self._callers:
            if outer.depth % _KEPT_EVERY == 0:
                missing.append(outer)
            outer = outer.caller
        for each in reversed(missing):
            self._callers[each] = self._callers_of(each)


def has_ended(frame: Frame, event: int) -> bool:
    return 0 <= frame.end < event


@lru_cache(maxsize=1024)
def _name_of_y(x: str) -> str:
    return _ROW_NAMES.get(x) or _X.sub(r"\1y", x)


def attributes_of(values: ValueLog, variable: Variable, event: int) -> list[Variable]:
    if variable.y_slot or values.value(variable.slot.value).kind != "object":
        return []
    return [
        variable._replace(name=f"{variable.name}.{slot.label}", slot=slot)
        for slot in values.items(variable.slot.value, event, _MAX_ATTRIBUTES)
    ]
