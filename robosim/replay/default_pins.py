"""Choose the variables that are drawn before the user has pinned any."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from robosim.replay.drawings import Drawings
from robosim.replay.entries import Drawing
from robosim.replay.index import ReplayIndex
from robosim.replay.layers import LABEL
from robosim.replay.scopes import Variable

_FEWEST_CHANGES = 5
"""A container with fewer is likely to hold just the neighbours of a cell."""
_LIKELY_NAMES = ("current", "cur", "curr", "node", "here", "x, y", "row, col", "frontier", "queue")
_COUNTS_AS = {"heap": "sequence"}
"""A heap and a sequence look alike, so only one of the two is chosen."""
_CHANGES_READ, _ROWS_READ = 2000, 64
"""Only this much of a long history is examined, to keep the cost of a frame low."""


class DefaultPins:
    def __init__(self, index: ReplayIndex, drawings: Drawings) -> None:
        self._index, self._drawings = index, drawings
        # An answer holds until more of the run is loaded, so the number of chunks is in its key.
        self._cached_is_assigned_again = lru_cache(maxsize=256)(self._is_assigned_again)
        self._cached_is_filled_slowly = lru_cache(maxsize=256)(self._is_filled_slowly)

    def choose(self, variables: Iterable[Variable], event: int) -> list[str]:
        """At most one variable of each shape, among those that change as the strategy works."""
        chosen: dict[str, str] = {}
        # Outer calls come first, so that the maze stays the same while a helper function runs.
        ordered = sorted(variables, key=lambda v: (v.name not in _LIKELY_NAMES, v.frame.depth))
        for variable in ordered:
            if "cell" in chosen and self._index.values.value(variable.slot.value).kind == "cell":
                continue
            if not variable.name.isupper() and self._keeps_changing(variable):
                drawing = self._drawings.of(variable, event)
                if drawing and _adds_something(self._index, drawing, variable):
                    chosen.setdefault(_COUNTS_AS.get(drawing.shape, drawing.shape), variable.name)
        if "values" in chosen:  # Both would tint the same cells.
            chosen.pop("set", None)
        return list(chosen.values())

    def _keeps_changing(self, variable: Variable) -> bool:
        slot, chunk_count = variable.slot, len(self._index.chunks)
        value = self._index.values.value(slot.value)
        if variable.y_slot or value.kind in ("cell", "enum", "object"):
            call = variable.frame.call
            if variable.frame.caller and variable.frame.caller.call.function is call.function:
                return slot.owner == call.owner and slot.label not in ("goal", "start", "end")
            return self._cached_is_assigned_again(slot.owner, slot.key, chunk_count)
        return bool(value.owner) and self._cached_is_filled_slowly(slot.value, chunk_count)

    def _is_assigned_again(self, owner: int, key: int, _chunk_count: int) -> bool:
        keys = self._index.values.history(owner)[:_CHANGES_READ, 1]
        return int(np.count_nonzero(keys == key)) > 1

    def _is_filled_slowly(self, value_id: int, _chunk_count: int) -> bool:
        """Whether a container is changed after the line that made it."""
        index, values = self._index, self._index.values
        value = values.value(value_id)
        history = values.history(value.owner)
        if len(history) < _FEWEST_CHANGES:
            return False
        # The rows of a table are filled first. What counts is a change after its last row is there.
        items = history[:: len(history) // _ROWS_READ + 1, 2].tolist()
        rows = [values.value(item).owner for item in items]
        if value.kind == "list" and all(rows):
            latest = max(values.history(row)[-1:, 0].max(initial=0) for row in rows)
            return _line_of(index, latest) > _line_of(index, history[-1, 0])
        return _line_of(index, history[-1, 0]) > _line_of(index, history[0, 0])


def _adds_something(index: ReplayIndex, drawing: Drawing, variable: Variable) -> bool:
    """Whether a drawing shows what the robot and the strategy's own labels do not."""
    if drawing.shape == "cell":
        return index.used_map and not variable.is_final
    if drawing.shape == "direction":
        return not (index.used_map or variable.is_final)
    if drawing.shape == "values":
        return LABEL not in index.used
    return drawing.shape != "keys"


def _line_of(index: ReplayIndex, event: int) -> int:
    return bisect_left(index.calls.events, event)
